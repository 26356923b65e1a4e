//! What layout needs to know of Unicode. The `unicode` feature brings the full tables.

/// The first byte of U+0300, before which nothing combines.
const FIRST_ACCENT: u8 = 0xcc;

/// Whether a character is a combining accent of the Latin, Greek and Cyrillic alphabets.
pub(super) fn is_accent(character: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&character)
}

/// Whether a character only steers layout: a soft hyphen, joiner, direction mark, variation
/// selector or byte order mark. Fonts that have these hold pictures of their names.
#[inline]
pub(super) fn is_invisible(character: char) -> bool {
    character >= '\u{ad}'
        && matches!(character,
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}

/// Whether a character is a space at which a line may end, and which then takes no room.
pub(super) fn is_breaking_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// How many of the first bytes pass `test`. Whole blocks are tested without a branch a byte.
#[inline]
pub(super) fn count_while(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    let blocks = bytes.as_chunks::<16>().0.iter();
    let whole = 16 * blocks.take_while(|block| block.iter().fold(true, |all, &byte| all & test(byte))).count();
    whole + bytes[whole..].iter().take_while(|&&byte| test(byte)).count()
}

/// The start of `text` in which no character is a control, is invisible, or joins with another.
pub(super) fn simple_start(text: &str) -> &str {
    /// The last byte of a soft hyphen.
    const SOFT_HYPHEN: u8 = 0xad;
    match count_while(text.as_bytes(), |byte| (b' '..FIRST_ACCENT).contains(&byte) && byte != SOFT_HYPHEN) {
        length if length == text.len() => text,
        length => &text[..text.floor_char_boundary(length.saturating_sub(1))],
    }
}

/// The characters of a string with their byte offsets, each joined with the accents that follow it.
#[derive(Clone)]
pub(crate) struct Composed<'a>(core::str::CharIndices<'a>);

impl<'a> Composed<'a> {
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Self(text.char_indices())
    }

    #[cold]
    fn join_accents(&mut self, mut character: char) -> char {
        while let Some(joined) = self.0.clone().next().and_then(|(_, accent)| compose(character, accent)) {
            character = joined;
            self.0.next();
        }
        character
    }
}

impl Iterator for Composed<'_> {
    type Item = (usize, char);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (offset, character) = self.0.next()?;
        match self.0.as_str().as_bytes().first() {
            Some(FIRST_ACCENT..) => Some((offset, self.join_accents(character))),
            _ => Some((offset, character)),
        }
    }
}

#[cfg(feature = "unicode")]
use unicode_normalization::char::compose;

#[cfg(not(feature = "unicode"))]
fn compose(_: char, _: char) -> Option<char> {
    None
}

/// The last offset inside `text`, neither its start nor its end, at which a new line may start.
#[cfg(feature = "unicode")]
pub(super) fn last_break(text: &str) -> Option<usize> {
    let last_in = |start: usize| {
        let breaks = unicode_linebreak::linebreaks(&text[start..]).map(|(offset, _)| start + offset);
        // A break at a soft hyphen would have to show a hyphen.
        breaks.filter(|&offset| offset < text.len() && !text[..offset].ends_with('\u{ad}')).last()
    };
    // No rule looks back past the word before a space, so most of a long line need not be read.
    let word_before = text.rfind(' ').and_then(|space| text[..space].trim_end().rfind(' '));
    word_before.and_then(|space| last_in(space + 1)).or_else(|| last_in(0))
}

/// The last offset inside `text`, neither its start nor its end, at which a new line may start.
#[cfg(not(feature = "unicode"))]
pub(super) fn last_break(text: &str) -> Option<usize> {
    let (last, _) = text.char_indices().next_back()?;
    let mut breaks =
        text[..last].rmatch_indices(|before| is_breaking_space(before) || matches!(before, '-' | '\u{200b}'));
    breaks.next().map(|(offset, before)| offset + before.len())
}
