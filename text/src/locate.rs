//! From a node's offset to a place that a person can find.

use std::cell::OnceCell;

use crate::{Fault, Text};

/// A fault, as its reader is to report it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Located {
    /// The file, as the caller named it.
    pub file: String,
    /// From 1; 0 if there is none.
    pub line: u32,
    /// What is wrong, ready to print.
    pub cause: String,
}

/// Knows where the nodes of one tree came from. Whoever builds a tree chooses what its offsets mean: for a text
/// file they count bytes, and for a table they could number cells.
pub trait Locator {
    /// What the whole tree is called in messages.
    fn name(&self) -> &str;

    /// The place of a fault. The default knows no more than the name.
    fn locate(&self, fault: &Fault) -> Located {
        Located { file: self.name().into(), line: 0, cause: fault.cause.clone() }
    }
}

/// For a tree that was built in code.
impl Locator for &str {
    fn name(&self) -> &str {
        self
    }
}

/// For a tree that was parsed from a text.
#[derive(Debug)]
pub struct Lines<'a> {
    file: &'a str,
    text: &'a Text<'a>,
    ends: OnceCell<Vec<usize>>,
}

impl<'a> Lines<'a> {
    /// The lines of `text`, which messages call `file`.
    pub fn new(file: &'a str, text: &'a Text<'a>) -> Self {
        Self { file, text, ends: OnceCell::new() }
    }
}

impl Locator for Lines<'_> {
    fn name(&self) -> &str {
        self.file
    }

    fn locate(&self, fault: &Fault) -> Located {
        let ends = self.ends.get_or_init(|| self.text.line_ends().collect());
        let line = ends.partition_point(|&end| end < fault.offset) as u32 + 1;
        Located { file: self.file.into(), line, cause: self.text.printable(&fault.cause).into_owned() }
    }
}
