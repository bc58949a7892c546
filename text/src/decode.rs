//! From a file's bytes to UTF-8 text, and from a piece of that text back to the file's bytes.

use std::borrow::Cow;

use encoding_rs::{Encoding, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE};

/// A byte that no encoding explains is kept at this private-use code point plus its value.
const STRAY_BYTES: u32 = 0x10_FE00;

/// A decoded file.
#[derive(Debug)]
pub struct Text<'a> {
    pub(crate) content: Cow<'a, str>,
    file: &'a [u8],
    /// The length of the byte-order mark.
    start: usize,
    encoding: &'static Encoding,
    has_stray_bytes: bool,
}

impl<'a> Text<'a> {
    /// Decodes `file` by its byte-order mark, or else as UTF-8, as its XML declaration says, or as GBK. Bytes that fit
    /// none of these are kept, so that names still match the engine's.
    pub fn decode(file: &'a [u8]) -> Self {
        let (encoding, start) = Encoding::for_bom(file).unwrap_or_else(|| (unmarked_encoding(file), 0));
        let (content, is_damaged) = encoding.decode_without_bom_handling(&file[start..]);
        if is_damaged && encoding.is_ascii_compatible() {
            let content = keep_stray_bytes(&file[start..]).into();
            return Self { content, file, start, encoding: UTF_8, has_stray_bytes: true };
        }
        Self { content, file, start, encoding, has_stray_bytes: false }
    }

    /// The decoded text.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The bytes with which the file spells `name`, a piece of this text. For UTF-16, that is UTF-8.
    pub fn original_bytes<'n>(&self, name: &'n str) -> Cow<'n, [u8]> {
        if self.has_stray_bytes {
            return restore_stray_bytes(name).into();
        }
        match self.encoding.encode(name) {
            // GBK's decoder also reads GB18030, which its encoder cannot write.
            (_, _, true) if self.encoding == GBK => GB18030.encode(name).0,
            (bytes, ..) => bytes,
        }
    }

    /// `name` as it should be printed: what could not be decoded becomes U+FFFD.
    pub fn printable<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if self.has_stray_bytes {
            String::from_utf8_lossy(&restore_stray_bytes(name)).into_owned().into()
        } else {
            name.into()
        }
    }

    /// The file with some ranges of its text replaced, and every other byte as it was. The ranges are in order, and
    /// each begins and ends beside an ASCII character.
    pub(crate) fn splice(&self, replacements: impl IntoIterator<Item = (std::ops::Range<usize>, String)>) -> Vec<u8> {
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let mut in_text = 0;
        let mut in_file = self.start;
        let mut offset_in_file = |offset: usize| {
            if self.encoding == UTF_8 {
                in_file += self.original_bytes(&self.content[in_text..offset]).len();
                in_text = offset;
            }
            while in_text < offset {
                in_text += decoder.decode_to_utf8(&self.file[in_file..=in_file], &mut [0; 16], false).2;
                in_file += 1;
            }
            in_file
        };
        let mut edited = Vec::new();
        let mut copied = 0;
        for (range, text) in replacements {
            edited.extend_from_slice(&self.file[copied..offset_in_file(range.start)]);
            copied = offset_in_file(range.end);
            match self.encoding {
                wide if wide == UTF_16LE => edited.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
                wide if wide == UTF_16BE => edited.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
                _ => edited.extend_from_slice(&self.original_bytes(&text)),
            }
        }
        edited.extend_from_slice(&self.file[copied..]);
        edited
    }

    /// The line, from 1, on which a byte offset into the decoded text lies.
    pub fn line(&self, offset: usize) -> u32 {
        self.line_ends().take_while(|&end| end < offset).count() as u32 + 1
    }

    /// The offset of the last byte of each line ending: LF, CRLF or a lone CR.
    pub fn line_ends(&self) -> impl Iterator<Item = usize> {
        let bytes = self.content.as_bytes();
        memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'))
    }
}

/// Releases have read content and action XML in UTF-16 without a mark, so that stays. They start with ASCII.
///
/// UTF-8 that went through a Windows code page has a `?` wherever a sequence was cut short, and is valid GBK too.
/// chardetng either takes such a file for GBK, or misses GBK names of one or two characters.
fn unmarked_encoding(file: &[u8]) -> &'static Encoding {
    match file {
        [1..=127, 0, _, 0, ..] => return UTF_16LE,
        [0, 1..=127, 0, _, ..] => return UTF_16BE,
        _ if str::from_utf8(file).is_ok() => return UTF_8,
        _ => {}
    }
    let is_cut_utf8 = file.utf8_chunks().skip(1).all(|after_fault| after_fault.valid().starts_with('?'));
    declared_encoding(file).unwrap_or(if is_cut_utf8 { UTF_8 } else { GBK })
}

#[cfg(feature = "xml")]
fn declared_encoding(file: &[u8]) -> Option<&'static Encoding> {
    let first = quick_xml::Reader::from_reader(file.trim_ascii_start()).read_event().ok()?;
    let quick_xml::events::Event::Decl(declaration) = first else { return None };
    let declared = Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())?;
    (declared != UTF_8 && declared.is_ascii_compatible()).then_some(declared)
}

#[cfg(not(feature = "xml"))]
fn declared_encoding(_: &[u8]) -> Option<&'static Encoding> {
    None
}

fn keep_stray_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().filter_map(|&stray| char::from_u32(STRAY_BYTES + u32::from(stray))));
    }
    text
}

fn restore_stray_bytes(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        match u8::try_from(u32::from(character).wrapping_sub(STRAY_BYTES)) {
            Ok(stray) => bytes.push(stray),
            Err(_) => bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes
}
