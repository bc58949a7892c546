//! Finds a frame by its name.

use foldhash::HashMap;

use super::entries::Entries;
use super::entry::Asset;
use super::index::By;
use crate::{Error, ErrorKind, Name, Sprite};

/// A frame, the asset that has it, and a warning if a later one has it too.
pub(super) struct Found<'a> {
    pub sprite: &'a Sprite,
    pub asset: &'a Asset,
    pub warning: Option<Error>,
}

/// Among all loaded sheets.
pub(super) fn find_loaded_frame<'a>(entries: &'a Entries, name: &Name) -> Option<Found<'a>> {
    find_among(entries.holders(By::Frame, name), || entries.holders(By::Alias, name), name)
}

/// Some sheets, in the order in which they win.
pub(super) struct NamedSheets<'a> {
    sheets: Vec<&'a Asset>,
    /// For many sheets, those that have each name. A few are quicker to ask one by one.
    by_name: Option<HashMap<&'a [u8], Vec<&'a Asset>>>,
}

impl<'a> NamedSheets<'a> {
    pub fn new(assets: impl Iterator<Item = &'a Asset>) -> Self {
        let sheets: Vec<&Asset> = assets.filter(|asset| asset.atlas.is_some()).collect();
        let by_name = (sheets.len() > 16).then(|| {
            let mut by_name = HashMap::<_, Vec<_>>::default();
            for (&sheet, atlas) in sheets.iter().filter_map(|sheet| Some((sheet, sheet.atlas.as_ref()?))) {
                for name in atlas.sprites().iter().map(|sprite| &sprite.name).chain(atlas.aliases()) {
                    by_name.entry(name.as_str().as_bytes()).or_default().push(sheet);
                }
            }
            by_name
        });
        Self { sheets, by_name }
    }

    pub fn find(&self, name: &Name) -> Option<Found<'a>> {
        let sheets = match &self.by_name {
            Some(by_name) => by_name.get(name.as_str().as_bytes())?,
            None => &self.sheets,
        };
        find_among(sheets.iter().copied(), || sheets.iter().copied(), name)
    }
}

/// Looks as `SpriteFrameCache` does: the first frame of that name, else the last alias.
fn find_among<'a, WithAliases: DoubleEndedIterator<Item = &'a Asset>>(
    with_frames: impl Iterator<Item = &'a Asset>,
    with_aliases: impl FnOnce() -> WithAliases,
    name: &Name,
) -> Option<Found<'a>> {
    let mut holders = with_frames.filter_map(|asset| Some((asset, asset.atlas.as_ref()?.named(name)?)));
    let aliased = || with_aliases().rev().find_map(|asset| Some((asset, asset.atlas.as_ref()?.aliased(name)?)));
    let (asset, sprite) = holders.next().or_else(aliased)?;
    let warning = holders.find(|(other, _)| other.path != asset.path).map(|(other, _)| {
        Error::new(
            ErrorKind::DuplicateFrame,
            format_args!("frame `{name}` is in both `{}` and `{}`; the first is used", asset.path, other.path),
        )
    });
    Some(Found { sprite, asset, warning })
}
