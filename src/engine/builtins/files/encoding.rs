//! The encodings that a program can ask for.

use std::borrow::Cow;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Encoding {
    /// A file of the host is decoded as a program is, whatever it was saved in.
    #[default]
    Utf8,
    Latin1,
    Octet,
    Utf16 {
        is_big_endian: bool,
    },
}

impl Encoding {
    pub fn named(name: &str) -> Option<Encoding> {
        Some(match name {
            "utf8" | "utf-8" | "UTF-8" | "text" | "default" | "ascii" => Encoding::Utf8,
            "iso_latin_1" | "iso-8859-1" | "ISO-8859-1" => Encoding::Latin1,
            "octet" => Encoding::Octet,
            "utf16be" | "unicode_be" => Encoding::Utf16 { is_big_endian: true },
            "utf16le" | "unicode_le" => Encoding::Utf16 { is_big_endian: false },
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Encoding::Utf8 => "utf8",
            Encoding::Latin1 => "iso_latin_1",
            Encoding::Octet => "octet",
            Encoding::Utf16 { is_big_endian: true } => "utf16be",
            Encoding::Utf16 { is_big_endian: false } => "utf16le",
        }
    }

    pub fn is_one_byte(self) -> bool {
        matches!(self, Encoding::Latin1 | Encoding::Octet)
    }

    /// A character that the encoding lacks becomes an escape, so writing never fails.
    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        match self {
            Encoding::Utf8 => text.as_bytes().into(),
            Encoding::Latin1 | Encoding::Octet => {
                let mut bytes = Vec::with_capacity(text.len());
                for character in text.chars() {
                    match u8::try_from(character) {
                        Ok(byte) => bytes.push(byte),
                        Err(_) => bytes.extend(format!("\\x{:X}\\", u32::from(character)).bytes()),
                    }
                }
                bytes.into()
            }
            Encoding::Utf16 { is_big_endian } => {
                let split = if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                text.encode_utf16().flat_map(split).collect()
            }
        }
    }

    /// A byte order mark decides, unless bytes were asked for. What is not UTF-8 is taken for Latin-1.
    pub fn decode(self, bytes: &[u8]) -> String {
        let each_byte = || bytes.iter().copied().map(char::from).collect();
        match (self, bytes) {
            (Encoding::Octet, _) => each_byte(),
            (_, [0xef, 0xbb, 0xbf, rest @ ..]) => String::from_utf8_lossy(rest).into_owned(),
            (_, [0xfe, 0xff, rest @ ..]) => from_utf16(rest, true),
            (_, [0xff, 0xfe, rest @ ..]) => from_utf16(rest, false),
            (Encoding::Utf16 { is_big_endian }, _) => from_utf16(bytes, is_big_endian),
            (Encoding::Latin1, _) => each_byte(),
            (Encoding::Utf8, _) => str::from_utf8(bytes).map_or_else(|_| each_byte(), str::to_owned),
        }
    }
}

fn from_utf16(bytes: &[u8], is_big_endian: bool) -> String {
    let join = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(join)))
}
