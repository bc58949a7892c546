//! Bytes into [`Document`]s. A file's format is decided by its content, never by its name.

mod action_xml;
mod animation_plist;
mod aseprite;
mod atlas_plist;
mod binary_plist;
mod dragonbones;
mod gdx_atlas;
mod numbered;
mod object_xml;
mod packer_json;
mod packer_xml;
mod reading;
mod sparrow;
mod studio;
mod unplayed;

use celfray_text::{Fault, Node, Text};

use crate::definition::Document;
use crate::{Error, Result, limits};
use reading::{Reading, Verdict, has_map};

impl Document {
    /// Reads one file, looking at no other. `path` names it in errors and gives an atlas its default texture.
    ///
    /// # Errors
    /// If the bytes are damaged, or are not animation data ([`NotAnimation`](crate::ErrorKind::NotAnimation)).
    pub fn parse(path: &str, bytes: &[u8]) -> Result<Self> {
        parse(path, bytes).map_err(|error| error.in_file(path))
    }
}

fn parse(path: &str, bytes: &[u8]) -> Result<Document> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Error::malformed(format_args!("the file is larger than {} MiB", limits::FILE_BYTES >> 20)));
    }
    if cfg!(feature = "skeletons") && bytes.starts_with(b"DBDT") {
        return dragonbones::read_binary(path, bytes);
    }
    if let Some(format) = unplayed::of_bytes(path, bytes) {
        return Err(unplayed::refusal(format));
    }
    if bytes.starts_with(b"bplist") {
        let root = binary_plist::parse(bytes)?;
        return read_tree(Reading::binary(path), Ok(root), plist);
    }
    if let Some(read) = studio::binary(path, bytes) {
        return read;
    }
    let text = Text::decode(bytes);
    let reading = Reading::text(path, &text);
    match text.as_str().trim_start().chars().next() {
        None => Err(Error::malformed("the file is empty")),
        Some('<') if matches!(text.xml_root_name(), Some("plist" | "dict")) => read_tree(reading, text.plist(), plist),
        Some('<') => read_tree(reading, text.xml(), xml),
        Some('{' | '[' | '/') => read_tree(reading, text.json(), json),
        Some('\u{feff}') => {
            Err(Error::malformed("it starts with two byte-order marks, and cocos2d-x reads no such file"))
        }
        Some(_) if gdx_atlas::recognises(text.as_str()) => {
            reading.run(|reading| gdx_atlas::read(reading, text.as_str()).map(Ok))
        }
        Some(_) => Err(studio::unknown(path)),
    }
}

fn read_tree(
    reading: Reading<'_>,
    root: Result<Node<'_>, Fault>,
    read: fn(&Reading<'_>, &Node<'_>) -> Verdict,
) -> Result<Document> {
    let document = reading.run(|reading| read(reading, root.as_ref().map_err(Fault::clone)?));
    match root.as_ref().ok().and_then(unplayed::of_tree) {
        Some(format) if document.is_err() => Err(unplayed::refusal(format)),
        _ => document,
    }
}

fn plist(reading: &Reading<'_>, root: &Node<'_>) -> Verdict {
    if has_map(root, "frames") {
        atlas_plist::read(reading, root).map(Ok)
    } else if has_map(root, "animations") {
        animation_plist::read(reading, root).map(Ok)
    } else {
        Ok(Err("this property list has neither a `frames` nor an `animations` dictionary"))
    }
}

fn xml(reading: &Reading<'_>, root: &Node<'_>) -> Verdict {
    if let Some(verdict) = studio::tree(reading, root) {
        verdict
    } else if root.key == "TextureAtlas" && root.elements_named("sprite").next().is_some() {
        packer_xml::read(reading, root).map(Ok)
    } else if root.key == "TextureAtlas" {
        sparrow::read(reading, root).map(Ok)
    } else if object_xml::recognises(root) {
        object_xml::read(reading, root).map(Ok)
    } else if action_xml::recognises(root) {
        action_xml::read(reading, root).map(Ok)
    } else {
        Ok(Err("this XML file has no <action> with a <frame>, and is not a sheet or a Cocos Studio file"))
    }
}

fn json(reading: &Reading<'_>, root: &Node<'_>) -> Verdict {
    if let Some(verdict) = studio::tree(reading, root) {
        verdict
    } else if let Some(verdict) = cfg!(feature = "skeletons").then(|| dragonbones::tree(reading, root)).flatten() {
        verdict
    } else if packer_json::recognises(root) {
        packer_json::read(reading, root).map(Ok)
    } else {
        Ok(Err("this JSON file is not a sheet, a Cocos Studio file or a DragonBones file"))
    }
}
