//! The files of Cocos Studio, from 1.x to 3.x.

mod armature;
mod armature_json;
mod armature_keys;
mod armature_xml;
mod binary_tree;
mod classes;
mod csb;
mod flat;
mod keys;
mod layout;
mod node_tree;
mod project;

use celfray_text::Node;

use super::reading::Reading;
use super::reading::{Verdict, has_map};
use crate::definition::{Content, Document, RigDef};
use crate::{Error, ErrorKind, Result};

fn document(format: &'static str, mut rigs: Vec<RigDef>) -> Document {
    rigs.iter_mut().for_each(|rig| rig.format = format.into());
    Document { format, content: Some(Content::Rigs(rigs)), ..Document::default() }
}

/// Reads any of the four things that are called csb; none if `bytes` are not one.
pub(super) fn binary(path: &str, bytes: &[u8]) -> Option<Result<Document>> {
    if binary_tree::recognises(bytes) {
        let read = |reading: &Reading<'_>, root: &Node<'_>| {
            tree(reading, root).unwrap_or(Ok(Err("this Cocos Studio 1.x file is neither an armature nor a layout")))
        };
        return Some(binary_tree::parse(bytes, |root| Reading::binary(path).run(|reading| read(reading, root))));
    }
    if flat::recognises(bytes) {
        return Some(csb::read(bytes));
    }
    is_protobuf(bytes).then(|| {
        Err(Error::malformed(
            "this csb is in the protobuf format of Cocos Studio 2.0.0 to 2.0.2, which Celfray does not read; \
             load its .csd source instead, or open the project in Cocos Studio 2.1 or later and publish it again",
        ))
    })
}

/// Why a file that no reader knows is wrong, given what it is called.
pub(super) fn unknown(path: &str) -> Error {
    if path.rsplit('.').next().is_some_and(|extension| extension.eq_ignore_ascii_case("csb")) {
        return Error::malformed("this csb is damaged or encrypted: it starts like no kind of csb");
    }
    Error::new(ErrorKind::NotAnimation, "this is not a plist, XML, JSON or csb file")
}

/// Reads a JSON or XML tree; none if it is not Cocos Studio's.
pub(super) fn tree(reading: &Reading<'_>, root: &Node<'_>) -> Option<Verdict> {
    let read = if root.get("Content").is_some_and(|content| has_map(content, "Content")) {
        project::read
    } else if has_map(root, "nodeTree") {
        node_tree::read
    } else if has_map(root, "widgetTree") {
        layout::read
    } else if root.get("armature_data").is_some() {
        armature_json::read
    } else if root.key == "skeleton" && has_map(root, "armatures") {
        armature_xml::read
    } else {
        return None;
    };
    Some(read(reading, root))
}

/// Whether `bytes` are whole protobuf fields, a node tree among them.
fn is_protobuf(mut bytes: &[u8]) -> bool {
    fn varint(bytes: &mut &[u8]) -> Option<u64> {
        let end = bytes.iter().take(10).position(|byte| byte & 0x80 == 0)?;
        Some(bytes.split_off(..=end)?.iter().rev().fold(0, |value, byte| value << 7 | u64::from(byte & 0x7F)))
    }
    let mut has_tree = false;
    while let Some(key) = varint(&mut bytes) {
        let length = match (key >> 3, key & 7) {
            (1..=10, 0) => varint(&mut bytes).map(|_| 0),
            (1..=10, 2) => varint(&mut bytes).and_then(|length| length.try_into().ok()),
            (1..=10, 5) => Some(4),
            _ => None,
        };
        if length.and_then(|length| bytes.split_off(..length)).is_none() {
            return false;
        }
        has_tree |= key == 9 << 3 | 2;
    }
    has_tree && bytes.is_empty()
}
