//! From a file's bytes to UTF-8 text, and from a name in that text back to the file's bytes.

use std::borrow::Cow;

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};

/// A byte that no encoding explains is parked at this private-use code point plus its value.
const STRAY_BYTES: u32 = 0x10_FE00;

/// A decoded file.
#[derive(Debug)]
pub struct Text<'a> {
    pub(crate) content: Cow<'a, str>,
    spelling: Spelling,
}

/// How the file's own bytes relate to the decoded text.
#[derive(Debug, Clone, Copy)]
enum Spelling {
    Utf8,
    Legacy(&'static Encoding),
    StrayBytes,
}

impl<'a> Text<'a> {
    /// Decodes `bytes`. A byte-order mark decides first, then valid UTF-8, then an XML declaration,
    /// then GBK. Bytes that fit none of these are kept, so that names still match the engine's.
    pub fn decode(bytes: &'a [u8]) -> Self {
        let (marked, body) = match Encoding::for_bom(bytes) {
            Some((encoding, length)) => (Some(encoding), &bytes[length..]),
            None => (unmarked_utf16(bytes), bytes),
        };
        if let Some(wide) = marked.filter(|&encoding| encoding != UTF_8) {
            return Self { content: wide.decode_without_bom_handling(body).0, spelling: Spelling::Utf8 };
        }
        if let Ok(content) = std::str::from_utf8(body) {
            return Self { content: content.into(), spelling: Spelling::Utf8 };
        }
        let guess = (marked.is_none() && !is_damaged_utf8(body)).then_some(GBK);
        for encoding in declared_encoding(body).into_iter().chain(guess) {
            if let Some(content) = encoding.decode_without_bom_handling_and_without_replacement(body) {
                return Self { content, spelling: Spelling::Legacy(encoding) };
            }
        }
        Self { content: park_stray_bytes(body).into(), spelling: Spelling::StrayBytes }
    }

    /// The decoded text.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The bytes with which the file spells `name`, a piece of this text.
    pub fn original_bytes<'n>(&self, name: &'n str) -> Cow<'n, [u8]> {
        match self.spelling {
            Spelling::Utf8 => name.as_bytes().into(),
            Spelling::Legacy(encoding) => encoding.encode(name).0,
            Spelling::StrayBytes => {
                let mut bytes = Vec::with_capacity(name.len());
                for character in name.chars() {
                    match u8::try_from(u32::from(character).wrapping_sub(STRAY_BYTES)) {
                        Ok(stray) => bytes.push(stray),
                        Err(_) => bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
                    }
                }
                bytes.into()
            }
        }
    }

    /// `name` as it should be printed: what could not be decoded becomes U+FFFD.
    pub fn printable<'n>(&self, name: &'n str) -> Cow<'n, str> {
        match self.spelling {
            Spelling::StrayBytes => String::from_utf8_lossy(&self.original_bytes(name)).into_owned().into(),
            _ => name.into(),
        }
    }

    /// An edited copy of the text of the file `original`, in that file's encoding and with its byte-order mark.
    pub fn encode_like(original: &[u8], edited: &str) -> Vec<u8> {
        let marked = Encoding::for_bom(original);
        let mut bytes = original[..marked.map_or(0, |(_, length)| length)].to_vec();
        match marked.map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(original)) {
            Some(wide) if wide == UTF_16LE => bytes.extend(edited.encode_utf16().flat_map(u16::to_le_bytes)),
            Some(wide) if wide == UTF_16BE => bytes.extend(edited.encode_utf16().flat_map(u16::to_be_bytes)),
            _ => bytes.extend_from_slice(&Text::decode(original).original_bytes(edited)),
        }
        bytes
    }

    /// The line, from 1, on which a byte offset into the decoded text lies.
    pub fn line(&self, offset: usize) -> u32 {
        self.line_ends().take_while(|&end| end < offset).count() as u32 + 1
    }

    /// The offset of the last byte of each line ending: LF, CRLF or a lone CR.
    pub fn line_ends(&self) -> impl Iterator<Item = usize> {
        let bytes = self.content.as_bytes();
        (0..bytes.len()).filter(|&at| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')))
    }
}

/// Every format read here starts with an ASCII character, which gives UTF-16 away.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=127, 0, _, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, _, ..] => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(feature = "xml")]
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let first = quick_xml::Reader::from_reader(bytes.trim_ascii_start()).read_event().ok()?;
    let quick_xml::events::Event::Decl(declaration) = first else { return None };
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}

#[cfg(not(feature = "xml"))]
fn declared_encoding(_: &[u8]) -> Option<&'static Encoding> {
    None
}

/// UTF-8 that went through a Windows code page has a `?` wherever a sequence was cut short.
///
/// A statistical detector cannot do this job: chardetng either takes such a file for GBK, or misses GBK names of one or
/// two characters.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    bytes.utf8_chunks().skip(1).all(|after_fault| after_fault.valid().starts_with('?'))
}

fn park_stray_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().filter_map(|&stray| char::from_u32(STRAY_BYTES + u32::from(stray))));
    }
    text
}
