//! What every reader needs besides the tree: names in the file's bytes, lines, and warnings.

use std::cell::{OnceCell, RefCell};
use std::fmt::Display;

use celfray_text::{Fault, Node, Text, is_misspelling, suggestion};

use crate::definition::{Document, PageDef, Reference};
use crate::{Error, ErrorKind, Name, Rect, Result, Time, Vec2};

/// A file with more warnings than this has one fault many times over.
const MAX_WARNINGS: usize = 100;

/// One file being read.
pub(super) struct Reading<'a> {
    path: &'a str,
    text: Option<&'a Text<'a>>,
    line_ends: OnceCell<Vec<u32>>,
    warnings: RefCell<Vec<Error>>,
}

impl<'a> Reading<'a> {
    pub fn text(path: &'a str, text: &'a Text<'a>) -> Self {
        Self { text: Some(text), ..Self::binary(path) }
    }

    pub fn binary(path: &'a str) -> Self {
        Self { path, text: None, line_ends: OnceCell::new(), warnings: RefCell::default() }
    }

    pub fn run(self, read: impl FnOnce(&Self) -> Verdict) -> Result<Document> {
        let verdict = read(&self).map_err(|fault| self.error(fault))?;
        let document = verdict.map_err(|why| Error::new(ErrorKind::NotAnimation, why))?;
        Ok(Document { warnings: self.warnings.into_inner(), ..document })
    }

    fn error(&self, fault: Fault) -> Error {
        Error::malformed(self.printable(&fault.cause)).in_file(self.path).at_line(self.line_at(fault.offset))
    }

    /// Warns of something that will not play as its author meant.
    pub fn warn(&self, node: &Node<'_>, cause: impl Display) {
        let mut warnings = self.warnings.borrow_mut();
        if warnings.len() < MAX_WARNINGS {
            warnings.push(self.error(node.fault(cause)));
        }
    }

    /// Warns of something unusual that plays as it should. These get half of the room, so that they hide no fault.
    pub fn remark(&self, node: &Node<'_>, cause: impl Display) {
        let mut warnings = self.warnings.borrow_mut();
        if warnings.len() < MAX_WARNINGS / 2 {
            warnings.push(self.error(node.fault(cause)).harmless());
        }
    }

    /// Warns of the unknown `node`, which is a fault if it seems to be meant for one of `known`.
    pub fn warn_of_unknown(&self, node: &Node<'_>, known: &[&str], what: impl Display) {
        let cause = format!("{what}{}", suggestion(&node.key, known.iter().copied()));
        if known.iter().any(|name| is_misspelling(&node.key, name)) {
            self.warn(node, cause)
        } else {
            self.remark(node, cause)
        }
    }

    pub fn is_binary(&self) -> bool {
        self.text.is_none()
    }

    pub fn line(&self, node: &Node<'_>) -> u32 {
        self.line_at(node.offset)
    }

    fn line_at(&self, offset: usize) -> u32 {
        let Some(text) = self.text else { return 0 };
        let ends = self.line_ends.get_or_init(|| text.line_ends().map(|end| end as u32).collect());
        ends.partition_point(|&end| (end as usize) < offset) as u32 + 1
    }

    pub fn name(&self, spelling: &str) -> Name {
        match self.text {
            Some(text) if !spelling.is_ascii() => {
                Name::with_key(&text.printable(spelling), &text.original_bytes(spelling))
            }
            _ => spelling.into(),
        }
    }

    /// The name in the member `key`, which has to be there.
    pub fn name_in(&self, node: &Node<'_>, key: &str) -> Result<Name, Fault> {
        Ok(self.name(&node.field::<String>(key)?))
    }

    /// The name in the member `key`; empty if there is none.
    pub fn name_or_empty(&self, node: &Node<'_>, key: &str) -> Result<Name, Fault> {
        Ok(self.name(&node.field_or(key, String::new())?))
    }

    /// None for an empty name too.
    pub fn optional_name(&self, node: &Node<'_>, key: &str) -> Result<Option<Name>, Fault> {
        let spelling = node.field_or(key, String::new())?;
        Ok((!spelling.is_empty()).then(|| self.name(&spelling)))
    }

    fn printable(&self, spelling: &str) -> String {
        self.text.map_or(spelling.into(), |text| text.printable(spelling)).into_owned()
    }

    /// Another file, named by the text of `node`.
    pub fn reference(&self, node: &Node<'_>) -> Result<Reference, Fault> {
        Ok(Reference { path: self.printable(node.parse()?), line: self.line(node) })
    }

    /// The file's name without its folder and last extension.
    pub fn stem(&self) -> &str {
        let file = self.path.rsplit(['/', '\\']).next().unwrap_or_default();
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }

    /// The page whose image `stated` names, or else the png beside this file. A `size` of 0 is none.
    pub fn page(&self, stated: Option<&Node<'_>>, size: Vec2) -> Result<PageDef, Fault> {
        let name = stated.map_or(Ok(""), Node::parse::<&str>)?;
        match stated {
            Some(node) if name.starts_with("data:") => {
                Err(node.fault("its image is inside it, as a `data:` address; export the image as a file of its own"))
            }
            _ => Ok(self.page_named(name, size)),
        }
    }

    pub fn page_named(&self, name: &str, size: Vec2) -> PageDef {
        let stated = if name.is_empty() { format!("{}.png", self.stem()) } else { self.printable(name) };
        let alone = stated.rsplit(['/', '\\']).next().filter(|alone| alone.len() < stated.len()).map(str::to_owned);
        let is_absolute = stated.starts_with(['/', '\\']) || stated.as_bytes().get(1) == Some(&b':');
        let (image, other_image) = match alone {
            Some(alone) if is_absolute => (alone, Some(stated)),
            alone => (stated, alone),
        };
        PageDef {
            image,
            other_image,
            size: (size.x > 0.0 && size.y > 0.0).then_some(size),
            scale: None,
            first_sprite: 0,
        }
    }
}

/// Blames `node` for an error that knows no place.
pub(super) fn at<T>(node: &Node<'_>, result: Result<T>) -> Result<T, Fault> {
    result.map_err(|error| node.fault(format_args!("`{}`: {}", node.key, error.cause())))
}

/// A node that holds a length of time in seconds.
pub(super) fn seconds(node: &Node<'_>) -> Result<Time, Fault> {
    at(node, Time::from_printed_seconds(node.parse()?))
}

/// A node that holds a count of frame times.
pub(super) fn frame_times(node: &Node<'_>) -> Result<f64, Fault> {
    Some(node.parse::<f64>()?).filter(|units| *units >= 0.0).ok_or_else(|| node.mismatch("0 or more"))
}

/// Two numbers that are members of `node`, each `default` if it is absent.
pub(super) fn pair(node: &Node<'_>, [x, y]: [&str; 2], default: f32) -> Result<Vec2, Fault> {
    Ok(Vec2::new(node.field_or(x, default)?, node.field_or(y, default)?))
}

/// A reader's verdict: the document, or why this sound file is not animation data.
pub(super) type Verdict = Result<Result<Document, &'static str>, Fault>;

pub(super) fn has_map(root: &Node<'_>, key: &str) -> bool {
    root.get(key).is_some_and(Node::is_map)
}

pub(super) fn rect(node: &Node<'_>) -> Result<Rect, Fault> {
    Ok(Rect::new(node.field("x")?, node.field("y")?, node.field("w")?, node.field("h")?))
}
