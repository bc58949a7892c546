//! Finds the pictures and scenes that a Cocos Studio file names.

use super::images::Lookup;
use super::path::with_extension;
use crate::asset::{Images, Surroundings};
use crate::definition::{ImageDef, ImageSource, Reference};
use crate::{Animation, Error, ErrorKind, ImageRef, Name, RigKind, Sprite, Texture, TextureOrigin};

impl Lookup<'_> {
    /// The engine gives an armature's sheet the png of the same name, whatever image the sheet states.
    fn with_armature_texture(&mut self, sprite: Sprite) -> Sprite {
        let stated = &sprite.texture;
        let TextureOrigin::Sheet { path: sheet, .. } = &stated.origin else { return sprite };
        let finder = self.finder;
        let texture = self.armature_textures.entry(stated.origin.clone()).or_insert_with(|| {
            let is_plist = sheet.as_str().ends_with(".plist");
            let place = finder.place(&with_extension(sheet.as_str(), ".png"));
            let image = place.path.rsplit('/').next().unwrap_or_default().into();
            let origin = TextureOrigin::Sheet { path: sheet.clone(), image };
            let differs = is_plist && place.exists && stated.path != place.key.as_str();
            differs.then(|| Texture { path: place.key.into(), origin, ..(**stated).clone() }.into())
        });
        Sprite { texture: texture.clone().unwrap_or_else(|| stated.clone()), ..sprite }
    }
}

impl Surroundings for Lookup<'_> {
    fn image(&mut self, image: &ImageDef, kind: RigKind) -> Option<Sprite> {
        let frame = |lookup: &mut Self, name: Name| lookup.find(&ImageRef::Frame(name)).ok().flatten();
        // A skeleton leaves out the ending that other packers keep.
        let file = if kind == RigKind::Skeleton { format!("{}.png", image.name).into() } else { image.name.clone() };
        let in_atlas = |lookup: &mut Self| {
            frame(lookup, image.name.clone())
                .or_else(|| (file != image.name).then(|| frame(lookup, file.clone())).flatten())
        };
        let loose = |lookup: &mut Self| {
            let place = lookup.finder.locate(lookup.own.path.as_str(), file.as_str(), kind);
            let size = place.exists.then(|| lookup.finder.source.image_size(&place.key).ok()).flatten()?;
            let texture = Texture::new(place.key.into(), Some(size), TextureOrigin::Image(place.path.into()));
            Some(Sprite::new(image.name.clone(), texture.into(), crate::Rect::new(0.0, 0.0, size.x, size.y)))
        };
        let found = match image.source {
            ImageSource::File => loose(self).or_else(|| in_atlas(self)),
            _ => in_atlas(self).or_else(|| loose(self)),
        };
        let found =
            found.map(|sprite| if kind == RigKind::Armature { self.with_armature_texture(sprite) } else { sprite });
        // The editor's placeholders are not published.
        if found.is_none() && !image.name.as_str().starts_with("Default/") {
            let (kind, what) = match image.source {
                ImageSource::File => (ErrorKind::MissingImage, "readable image file"),
                _ => (ErrorKind::NotFound, "frame"),
            };
            Images::warn(self, Error::new(kind, format_args!("there is no {what} `{}`", image.name)));
        }
        found
    }

    fn scene(&mut self, file: &Reference, kind: RigKind) -> Option<Animation> {
        let place = self.finder.locate(self.own.path.as_str(), &file.path, kind);
        let cached = self.finder.entries.get(&place.key).map(|entry| &entry.asset);
        let asset = cached.or_else(|| self.links.uses.iter().find(|used| used.path == place.path.as_str()))?;
        let found = asset
            .animation()
            .ok()
            .filter(|animation| animation.rig().is_some_and(|rig| rig.kind() != RigKind::Skeleton))
            .cloned();
        if found.is_none() {
            let cause = format_args!("`{}` has no nodes to nest", file.path);
            Images::warn(self, Error::malformed(cause).at_line(file.line));
        }
        found
    }

    fn warn(&mut self, warning: Error) {
        Images::warn(self, warning);
    }
}
