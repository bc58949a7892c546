//! XML elements into nodes.

use std::borrow::Cow;
use std::io::BufRead;

use quick_xml::Reader;
use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesStart, Event};

use crate::{Fault, MAX_DEPTH, Node, Text, Value};

impl Text<'_> {
    /// Parses the text as XML and returns the root element. Text between elements is dropped.
    pub fn xml(&self) -> Result<Node<'_>, Fault> {
        let mut tags = Tags::new(&self.content);
        let root = tags.root()?;
        element(&mut tags, root, 0)
    }

    /// The name of the root element, if the text starts as XML does.
    pub fn xml_root_name(&self) -> Option<&str> {
        Tags::new(&self.content).root().ok().map(|root| root.name)
    }
}

fn element<'a>(tags: &mut Tags<'a>, tag: Tag<'a>, depth: usize) -> Result<Node<'a>, Fault> {
    tags.admit(tag.offset, depth)?;
    let mut members = Vec::new();
    // The duplicate check is quadratic, and the engine's parser makes none.
    for attribute in Attributes::new(tag.content, tag.name.len()).with_checks(false) {
        let attribute = attribute.map_err(|error| {
            Fault::new(tag.offset, format_args!("invalid XML in the attributes of <{}>: {error}", tag.name))
        })?;
        let offset = attribute.key.0.as_ptr() as usize - tags.source.as_ptr() as usize;
        tags.admit(offset, 0)?;
        members.push(Node { key: attribute.key.0.into(), offset, value: Value::Text(unescape(attribute.value)) });
    }
    while let Some(child) = tags.next_child(&tag)? {
        members.push(element(tags, child, depth + 1)?);
    }
    Ok(Node { key: tag.name.into(), offset: tag.offset, value: Value::Map(members) })
}

/// Resolves entities. A bare `&`, which the engine's parser lets through, stays as it is.
fn unescape(raw: Cow<'_, str>) -> Cow<'_, str> {
    match quick_xml::escape::unescape(&raw) {
        Ok(Cow::Owned(resolved)) => resolved.into(),
        _ => raw,
    }
}

/// An opening tag.
pub(crate) struct Tag<'a> {
    pub name: &'a str,
    pub offset: usize,
    content: &'a str,
    pub self_closing: bool,
}

/// Walks a document's tags, borrowing from it.
pub(crate) struct Tags<'a> {
    source: &'a str,
    reader: Reader<&'a [u8]>,
    values: usize,
}

impl<'a> Tags<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut reader = Reader::from_str(source);
        reader.config_mut().allow_dangling_amp = true;
        Self { source, reader, values: 0 }
    }

    /// Checks the limits for one more value.
    #[inline]
    pub fn admit(&mut self, offset: usize, depth: usize) -> Result<(), Fault> {
        self.values = crate::count_value(self.values).map_err(|cause| Fault::new(offset, cause))?;
        if depth < MAX_DEPTH {
            return Ok(());
        }
        Err(Fault::new(offset, format_args!("elements are nested more than {MAX_DEPTH} deep")))
    }

    pub fn root(&mut self) -> Result<Tag<'a>, Fault> {
        loop {
            match self.read()? {
                Event::Start(start) => return Ok(self.tag(&start, false)),
                Event::Empty(start) => return Ok(self.tag(&start, true)),
                Event::Eof => return Err(Fault::new(0, "invalid XML: there is no root element")),
                _ => {}
            }
        }
    }

    /// The next child of `parent`, or none once it closes.
    pub fn next_child(&mut self, parent: &Tag<'a>) -> Result<Option<Tag<'a>>, Fault> {
        if parent.self_closing {
            return Ok(None);
        }
        // Indentation would otherwise double the number of events.
        self.reader.config_mut().trim_text_start = true;
        loop {
            match self.read()? {
                Event::Start(start) => return Ok(Some(self.tag(&start, false))),
                Event::Empty(start) => return Ok(Some(self.tag(&start, true))),
                Event::End(_) => return Ok(None),
                Event::Eof => return Err(self.unclosed(parent)),
                _ => {}
            }
        }
    }

    /// The text inside `tag`, up to its end.
    pub fn text(&mut self, tag: &Tag<'a>) -> Result<Cow<'a, str>, Fault> {
        let mut text = Cow::Borrowed("");
        if tag.self_closing {
            return Ok(text);
        }
        self.reader.config_mut().trim_text_start = false;
        loop {
            match self.read()? {
                Event::Text(piece) => text += piece.into_inner(),
                Event::CData(piece) => text += piece.into_inner(),
                Event::GeneralRef(entity) => text += unescape(format!("&{};", &*entity).into()),
                Event::End(_) => return Ok(text),
                Event::Eof => return Err(self.unclosed(tag)),
                Event::Start(_) | Event::Empty(_) => {
                    return Err(Fault::new(tag.offset, format_args!("<{}> must hold text only", tag.name)));
                }
                _ => {}
            }
        }
    }

    /// Takes the next element, with its offset, if it is spelt `open`, text without references, `close`. Most of a
    /// property list is, and this is several times faster than three events.
    #[inline(always)]
    pub fn plain(&mut self, open: &str, close: &str) -> Option<(usize, &'a str)> {
        let rest = &self.source[self.source.len() - self.reader.get_ref().len()..];
        let inside = rest.trim_ascii_start().strip_prefix(open)?;
        let (text, after) = inside.split_at(memchr::memchr2(b'<', b'&', inside.as_bytes())?);
        let after = after.strip_prefix(close)?;
        self.reader.stream().consume(rest.len() - after.len());
        Some((self.source.len() - inside.len() - open.len(), text))
    }

    fn read(&mut self) -> Result<Event<'a>, Fault> {
        self.reader
            .read_event()
            .map_err(|error| Fault::new(self.reader.error_position() as usize, format_args!("invalid XML: {error}")))
    }

    fn tag(&self, start: &BytesStart<'a>, self_closing: bool) -> Tag<'a> {
        let offset = start.as_ptr() as usize - self.source.as_ptr() as usize;
        let content = &self.source[offset..offset + start.len()];
        Tag { name: &content[..start.name().0.len()], offset, content, self_closing }
    }

    fn unclosed(&self, tag: &Tag<'a>) -> Fault {
        Fault::new(self.source.trim_end().len(), format_args!("invalid XML: the file ends inside <{}>", tag.name))
    }
}
