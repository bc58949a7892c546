//! Text that hosts borrow.

use std::ffi::{CStr, c_char};
use std::fmt;
use std::ops::Deref;

/// A name or a title from the content. It is kept NUL-terminated so that it can be lent to any host.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Label(Box<str>);

impl Label {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0[..self.0.len() - 1]
    }

    /// The text, NUL-terminated.
    pub fn as_c_str(&self) -> &CStr {
        CStr::from_bytes_until_nul(self.0.as_bytes()).unwrap_or_default()
    }

    /// As [`Label::as_c_str`], without looking for the end.
    pub fn as_c_ptr(&self) -> *const c_char {
        self.0.as_ptr().cast()
    }

    /// `text` if there is some, else `fallback`.
    pub(crate) fn or(text: Option<String>, fallback: &str) -> Self {
        text.as_deref().unwrap_or(fallback).into()
    }
}

impl From<&str> for Label {
    fn from(text: &str) -> Self {
        Self(format!("{text}\0").into())
    }
}

impl Default for Label {
    fn default() -> Self {
        "".into()
    }
}

impl Deref for Label {
    type Target = str;
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self)
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(out)
    }
}
