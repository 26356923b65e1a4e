//! The line of text that shows off a font.

const PANGRAM: &str = "Sphinx of black quartz, judge my vow";

/// A pangram, or the first of `characters` if the font does not have all its letters.
pub fn line(has: impl Fn(char) -> bool, characters: impl Iterator<Item = char>) -> String {
    let can_write = |text: &String| text.chars().filter(char::is_ascii_alphabetic).all(&has);
    let own = || characters.filter(|character| !character.is_control() && *character != ' ').take(32).collect();
    [PANGRAM.into(), PANGRAM.to_uppercase()].into_iter().find(can_write).unwrap_or_else(own)
}
