//! Bytes into [`Document`]s. A file's format is decided by its content, never by its name.

mod action_xml;
mod animation_plist;
mod aseprite;
mod atlas_plist;
mod binary_plist;
mod object_xml;
mod packer_json;
mod reading;
mod sparrow;
mod studio;

use celfray_text::{Node, Text};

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
    if bytes.starts_with(b"bplist") {
        let root = binary_plist::parse(bytes)?;
        return Reading::binary(path).run(|reading| plist(reading, &root));
    }
    if let Some(read) = studio::binary(path, bytes) {
        return read;
    }
    let text = Text::decode(bytes);
    match text.as_str().trim_start().chars().next() {
        None => Err(Error::malformed("the file is empty")),
        Some('<') if matches!(text.xml_root_name(), Some("plist" | "dict")) => {
            Reading::text(path, &text).run(|reading| plist(reading, &text.plist()?))
        }
        Some('<') => Reading::text(path, &text).run(|reading| xml(reading, &text.xml()?)),
        Some('{' | '[' | '/') => Reading::text(path, &text).run(|reading| json(reading, &text.json()?)),
        Some(_) => Err(studio::unknown(path)),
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
    } else if root.key == "TextureAtlas" && root.elements().all(|element| element.key != "sprite") {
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
    } else if root.get("frames").is_some() && has_map(root, "meta") {
        packer_json::read(reading, root).map(Ok)
    } else {
        Ok(Err("this JSON file is neither a sheet nor a Cocos Studio file"))
    }
}
