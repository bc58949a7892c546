//! Names as the engine compares them and as people read them.

use std::borrow::Borrow;
use std::ffi::CStr;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A name from a file: the file's own bytes, which cocos2d-x compares, and their UTF-8 spelling.
///
/// Both are kept NUL-terminated so that they can be lent to a host as they are. Cloning is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct Name {
    spelling: Arc<str>,
    /// Present only where the file's bytes are not the spelling.
    key: Option<Arc<[u8]>>,
}

impl Name {
    /// A name whose `spelling` is written as the bytes `key`. Each ends at its first NUL.
    pub fn with_key(spelling: &str, key: &[u8]) -> Self {
        let mut name = Self::from(spelling);
        let key = key.split(|&byte| byte == 0).next().unwrap_or_default();
        name.key = (key != name.as_str().as_bytes()).then(|| [key, b"\0"].concat().into());
        name
    }

    /// A name from bytes of unknown encoding.
    pub fn from_bytes(key: &[u8]) -> Self {
        match std::str::from_utf8(key) {
            Ok(spelling) => spelling.into(),
            Err(_) => {
                let text = celfray_text::Text::decode(key);
                Self::with_key(&text.printable(text.as_str()), key)
            }
        }
    }

    /// The UTF-8 spelling.
    pub fn as_str(&self) -> &str {
        &self.spelling[..self.spelling.len() - 1]
    }

    /// The UTF-8 spelling, NUL-terminated.
    pub fn as_c_str(&self) -> &CStr {
        CStr::from_bytes_until_nul(self.spelling.as_bytes()).unwrap_or_default()
    }

    /// The file's own bytes.
    pub fn key(&self) -> &[u8] {
        self.key.as_deref().map_or(self.as_str().as_bytes(), |key| &key[..key.len() - 1])
    }

    /// The file's own bytes, NUL-terminated.
    pub fn key_as_c_str(&self) -> &CStr {
        self.key.as_deref().and_then(|key| CStr::from_bytes_until_nul(key).ok()).unwrap_or(self.as_c_str())
    }

    /// The name with `extension`, dot included, in place of its last one.
    pub(crate) fn with_extension(&self, extension: &str) -> Self {
        let swap = |name: &[u8]| {
            [&name[..name.iter().rposition(|&byte| byte == b'.').unwrap_or(name.len())], extension.as_bytes()].concat()
        };
        Self::with_key(&String::from_utf8_lossy(&swap(self.as_str().as_bytes())), &swap(self.key()))
    }

    /// Whether the name is the empty string.
    pub fn is_empty(&self) -> bool {
        self.spelling.len() == 1
    }

    /// Whether `wanted` is this name, in the file's bytes or in UTF-8.
    pub fn matches(&self, wanted: &[u8]) -> bool {
        self.as_str().as_bytes() == wanted || (self.key.is_some() && self.key() == wanted)
    }
}

impl From<&str> for Name {
    fn from(spelling: &str) -> Self {
        let end = spelling.find('\0').unwrap_or(spelling.len());
        Self { spelling: [&spelling[..end], "\0"].concat().into(), key: None }
    }
}

impl From<String> for Name {
    fn from(spelling: String) -> Self {
        spelling.as_str().into()
    }
}

impl Default for Name {
    fn default() -> Self {
        "".into()
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(out)
    }
}

/// Finds an index by either form of a name.
#[derive(Debug, Clone, Default)]
pub(crate) struct NameIndex(foldhash::HashMap<ByKey, u32>);

impl NameIndex {
    pub fn with_capacity(names: usize) -> Self {
        Self(foldhash::HashMap::with_capacity_and_hasher(names, Default::default()))
    }

    /// Files `index` under `name`, unless that name is taken; then returns the index that has it.
    pub fn add(&mut self, name: &Name, index: usize) -> Option<usize> {
        let holder = *self.0.entry(ByKey(name.clone())).or_insert(index as u32) as usize;
        if name.key.is_some() {
            self.0.entry(ByKey(Name { spelling: name.spelling.clone(), key: None })).or_insert(index as u32);
        }
        (holder != index).then_some(holder)
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0.keys().map(|key| &key.0)
    }

    pub fn get(&self, name: &[u8]) -> Option<usize> {
        self.0.get(name).map(|&index| index as usize)
    }

    /// Looks for the same bytes, then for the same spelling in another encoding.
    pub fn find(&self, name: &Name) -> Option<usize> {
        self.get(name.key()).or_else(|| name.key.as_ref().and_then(|_| self.get(name.as_str().as_bytes())))
    }
}

#[derive(Debug, Clone)]
struct ByKey(Name);

impl Borrow<[u8]> for ByKey {
    fn borrow(&self) -> &[u8] {
        self.0.key()
    }
}

impl Hash for ByKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.key().hash(state);
    }
}

impl PartialEq for ByKey {
    fn eq(&self, other: &Self) -> bool {
        self.0.key() == other.0.key()
    }
}

impl Eq for ByKey {}
