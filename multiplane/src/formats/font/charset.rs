//! What the codes in a font file mean.

use std::str::FromStr;

use encoding_rs::Encoding;

use crate::formats::Error;

/// A map from a file's codes to Unicode.
///
/// It parses from names such as `cp437`, `iso8859-2`, `koi8-r`, `windows-1251`, `jisx0208`,
/// `gb2312`, `ksc5601`, `big5` and `tcod`, which is the order of libtcod's sheets.
///
/// ```
/// use multiplane::formats::font::Charset;
///
/// assert_eq!("ibm-437".parse::<Charset>()?.character(130), Some('é'));
/// # Ok::<(), multiplane::formats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Unicode,
    /// A DOS code page, by its upper half.
    Dos(&'static str),
    /// A part of ISO 8859, which has control codes where its Windows superset has letters.
    Iso(&'static Encoding),
    /// A code is the one or two bytes of this encoding.
    Bytes(&'static Encoding),
    /// A code is a row and a column of 94, which this encoding stores with their top bits set.
    Euc(&'static Encoding),
    JisRoman,
    Tcod,
}

/// What a PC shows for the codes below a space.
const DOS_SYMBOLS: &str = "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
const CP437: &str = "\
    ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ\
    áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀\
    αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";
const CP850: &str = "\
    ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒ\
    áíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
    └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀\
    ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";
const CP852: &str = "\
    ÇüéâäůćçłëŐőîŹÄĆÉĹĺôöĽľŚśÖÜŤťŁ×č\
    áíóúĄąŽžĘę¬źČş«»░▒▓│┤ÁÂĚŞ╣║╗╝Żż┐\
    └┴┬├─┼Ăă╚╔╩╦╠═╬¤đĐĎËďŇÍÎě┘┌█▄ŢŮ▀\
    ÓßÔŃńňŠšŔÚŕŰýÝţ´\u{ad}˝˛ˇ˘§÷¸°¨˙űŘř■\u{a0}";
const TCOD_ROWS: [&str; 5] = [
    " !\"#$%&'()*+,-./0123456789:;<=>?",
    "@[\\]^_`{|}~░▒▓│─┼┤┴├┬└┌┐┘▘▝▀▖▚▐▗",
    "↑↓←→▲▼◄►↕↔☐☑○◉║═╬╣╩╠╦╚╔╗╝",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "abcdefghijklmnopqrstuvwxyz",
];

impl Charset {
    /// Each code is its own character. That also reads ASCII and Latin-1.
    pub const UNICODE: Self = Self(Kind::Unicode);
    /// The IBM PC's code page 437, with its symbols below the space.
    pub const CP437: Self = Self(Kind::Dos(CP437));

    /// The character that a code stands for.
    pub fn character(self, code: u32) -> Option<char> {
        let index = code as usize;
        match (self.0, code) {
            (Kind::Unicode, _) | (Kind::Iso(_), ..0xa0) | (Kind::Dos(_), 0x20..0x7f) => char::from_u32(code),
            (Kind::Dos(_), ..0x20) => DOS_SYMBOLS.chars().nth(index),
            (Kind::Dos(_), 0x7f) => Some('⌂'),
            (Kind::Dos(upper_half), _) => upper_half.chars().nth(index - 0x80),
            (Kind::Iso(encoding) | Kind::Bytes(encoding), _) => decode(encoding, code),
            (Kind::Euc(encoding), 0x100..) => decode(encoding, code | 0x8080),
            (Kind::JisRoman, 0x5c) => Some('¥'),
            (Kind::JisRoman, 0x7e) => Some('‾'),
            (Kind::JisRoman, 0xa1..0xe0) => char::from_u32(code - 0xa1 + 0xff61),
            (Kind::JisRoman | Kind::Euc(_), _) => char::from_u32(code).filter(char::is_ascii),
            (Kind::Tcod, _) => TCOD_ROWS.get(index / 32)?.chars().nth(index % 32),
        }
    }

    /// The first code that stands for a character.
    pub(super) fn code(self, character: char) -> Option<u32> {
        match self.0 {
            Kind::Unicode => Some(character.into()),
            _ => (0..=0xffff).find(|&code| self.character(code) == Some(character)),
        }
    }
}

fn decode(encoding: &'static Encoding, code: u32) -> Option<char> {
    let bytes = u16::try_from(code).ok()?.to_be_bytes();
    encoding.decode_without_bom_handling_and_without_replacement(&bytes[usize::from(code < 0x100)..])?.parse().ok()
}

impl FromStr for Charset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let plain = name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| plain.starts_with(prefix));
        let labelled = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
        let code_page = ["ibm", "dos", "microsoft", "windows", "cp"]
            .iter()
            .fold(&*plain, |rest, maker| rest.strip_prefix(maker).unwrap_or(rest));
        let kind = match code_page {
            "iso88591" | "latin1" | "ascii" | "utf8" => Some(Kind::Unicode),
            _ if starts(&["unicode", "iso10646", "iso646"]) => Some(Kind::Unicode),
            "437" => Some(Kind::Dos(CP437)),
            "850" => Some(Kind::Dos(CP850)),
            "852" => Some(Kind::Dos(CP852)),
            "tcod" => Some(Kind::Tcod),
            _ if starts(&["jisx0201"]) => Some(Kind::JisRoman),
            _ if starts(&["jisx0208", "jisc6226"]) => Some(Kind::Euc(encoding_rs::EUC_JP)),
            _ if starts(&["gb2312"]) => Some(Kind::Euc(encoding_rs::GBK)),
            _ if starts(&["ksc5601", "ksx1001"]) => Some(Kind::Euc(encoding_rs::EUC_KR)),
            _ if starts(&["gbk"]) => Some(Kind::Bytes(encoding_rs::GBK)),
            _ if starts(&["big5"]) => Some(Kind::Bytes(encoding_rs::BIG5)),
            _ if starts(&["tis620"]) => Some(Kind::Iso(encoding_rs::WINDOWS_874)),
            _ if starts(&["iso8859"]) => labelled(&format!("iso-8859-{}", &plain["iso8859".len()..])).map(Kind::Iso),
            "appleroman" => Some(Kind::Bytes(encoding_rs::MACINTOSH)),
            _ => labelled(name).or_else(|| labelled(&format!("cp{code_page}"))).map(Kind::Bytes),
        };
        kind.map(Self).ok_or_else(|| Error::unsupported(format_args!("the charset `{name}` is not known")))
    }
}
