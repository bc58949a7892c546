//! 1.x binary csb: another spelling of the JSON of armatures and layouts.

use std::borrow::Cow;

use celfray_text::{MAX_DEPTH, Node, Value};

use crate::{Error, Name, Result, limits};

const HEADER_BYTES: usize = 88;

pub(super) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"Cocostudio-UI") || bytes.starts_with(b"CocosStudio-UI")
}

fn damaged(why: &str) -> Error {
    Error::malformed(format_args!("the 1.x csb is damaged or cut short: {why}"))
}

fn record<const N: usize>(bytes: &[u8], at: usize) -> Result<&[u8; N]> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(|| damaged("it points past its end"))
}

fn word(record: &[u8], at: usize) -> usize {
    u32::from_le_bytes(record[at..].as_chunks().0[0]) as usize
}

/// Hands the file's tree to `read`.
pub(super) fn parse<T>(bytes: &[u8], read: impl FnOnce(&Node<'_>) -> Result<T>) -> Result<T> {
    let header = record::<HEADER_BYTES>(bytes, 0)?;
    let [size, compressed, _, attributes, nodes, strings] = std::array::from_fn(|index| word(header, 64 + 4 * index));
    let body = &bytes[HEADER_BYTES..];
    let data = if compressed == 0 { Cow::Borrowed(body) } else { Cow::Owned(inflate(body, size)?) };
    let mut file =
        File { data: &data, attributes, nodes, strings, budget: (16 * data.len()).min(4 * limits::FILE_BYTES) };
    read(&file.node(0, 0)?)
}

fn inflate(body: &[u8], stated_size: usize) -> Result<Vec<u8>> {
    let too_large = || {
        Error::malformed(format_args!(
            "its compressed body inflates past the limit of {} MiB",
            limits::FILE_BYTES >> 20
        ))
    };
    if stated_size > limits::FILE_BYTES {
        return Err(too_large());
    }
    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(body, limits::FILE_BYTES).map_err(|failure| {
        match failure.status {
            miniz_oxide::inflate::TINFLStatus::HasMoreOutput => too_large(),
            _ => damaged("its compressed body does not inflate"),
        }
    })
}

struct File<'a> {
    data: &'a [u8],
    /// Where each area starts.
    attributes: usize,
    nodes: usize,
    strings: usize,
    /// Bytes that may still be visited. Shared children could otherwise expand without bound.
    budget: usize,
}

impl<'a> File<'a> {
    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.budget =
            self.budget.checked_sub(bytes).ok_or_else(|| damaged("its shared offsets expand without bound"))?;
        Ok(())
    }

    fn text(&mut self, at: usize) -> Result<Cow<'a, str>> {
        let rest = self.data.get(self.strings.saturating_add(at)..).unwrap_or_default();
        let bytes = &rest[..rest.iter().position(|&byte| byte == 0).ok_or_else(|| damaged("a text has no end"))?];
        self.spend(bytes.len())?;
        Ok(str::from_utf8(bytes).map_or_else(|_| Name::from_bytes(bytes).to_string().into(), Cow::Borrowed))
    }

    fn node(&mut self, at: usize, depth: usize) -> Result<Node<'a>> {
        if depth > MAX_DEPTH {
            return Err(damaged("it is nested too deeply"));
        }
        self.spend(size_of::<Node<'_>>())?;
        let node = record::<16>(self.data, self.nodes.saturating_add(at))?;
        let [descriptor, attribute] =
            [0, 2].map(|at| usize::try_from(i16::from_le_bytes([node[at], node[at + 1]])).ok());
        let text = self.text(word(node, 8))?;
        let first_child = word(node, 12);
        let (kind, key) = match (descriptor.map(|index| record::<12>(self.data, 12 * index)).transpose()?, attribute) {
            (Some(descriptor), Some(index)) => {
                let attribute = record::<8>(
                    self.data,
                    self.attributes.saturating_add(word(descriptor, 8)).saturating_add(8 * index),
                )?;
                (attribute[0], self.text(word(attribute, 4))?)
            }
            (Some(descriptor), None) if text.is_empty() => (b'O', self.text(word(descriptor, 4))?),
            (Some(_), None) => (b'O', text.clone()),
            (None, None) => (b'A', text.clone()),
            (None, Some(_)) => (node[4], self.text(first_child)?),
        };
        let mut children = || {
            (0..usize::from(node[4]))
                .map(|index| self.node(first_child.saturating_add(16 * index), depth + 1))
                .collect::<Result<_>>()
        };
        let value = match kind {
            b'O' => Value::Map(children()?),
            b'A' => Value::List(children()?),
            b'F' | b'T' => Value::Bool(!text.starts_with('0')),
            _ if kind == b'N' || text == "null" => Value::Null,
            _ => Value::Text(text),
        };
        Ok(Node { key: if depth == 0 { "".into() } else { key }, offset: 0, value })
    }
}
