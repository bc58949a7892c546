//! Which Aseprite file, layer and frame each sprite of a sheet came from.
//!
//! Only its name tells. By default that is `title (layer) #tag 3.aseprite`, with the layer and the tag only if the
//! export splits by them.

use indexmap::IndexMap;

use crate::{Sprite, limits};

type OrderedMap<K, V> = IndexMap<K, V, foldhash::fast::RandomState>;

/// The frames of one file, or of one of its tags if the export splits by those.
pub(super) struct Source<'a> {
    pub title: &'a str,
    pub tag: Option<&'a str>,
    /// For each frame, the index of the sprite of each layer, bottom first. An empty frame has none.
    pub frames: Vec<Vec<usize>>,
}

struct SpriteName<'a> {
    title: &'a str,
    layer: Option<&'a str>,
    tag: Option<&'a str>,
    frame: usize,
}

fn parse(name: &str) -> Option<SpriteName<'_>> {
    let (stem, _) = name.rsplit_once('.')?;
    // A file of one frame gets no number.
    let numbered = stem.rsplit_once(' ').and_then(|(rest, number)| Some((rest, number.parse().ok()?)));
    let (rest, frame) = numbered.unwrap_or((stem, 0));
    let (rest, tag) = rest.split_once(" #").map_or((rest, None), |(rest, tag)| (rest, Some(tag)));
    let layered = rest.strip_suffix(')').and_then(|rest| rest.split_once(" ("));
    let (title, layer) = layered.map_or((rest, None), |(title, layer)| (title, Some(layer)));
    (frame < limits::FRAMES_PER_ACTION).then_some(SpriteName { title, layer, tag, frame })
}

/// None unless the export splits by layers.
pub(super) fn layer_of(sprite: &Sprite) -> Option<&str> {
    parse(sprite.name.as_str())?.layer
}

impl<'a> Source<'a> {
    /// The sprites as frames, one after another.
    pub fn in_file_order(sprites: &[Sprite]) -> Self {
        Self { title: "", tag: None, frames: (0..sprites.len()).map(|index| vec![index]).collect() }
    }

    /// None if the names are not of the default form.
    pub fn by_names(sprites: &'a [Sprite]) -> Option<Vec<Self>> {
        let mut sources = OrderedMap::<_, Vec<Vec<usize>>>::default();
        let mut frames_left = limits::ITEMS_PER_ANIMATION;
        let mut names = foldhash::HashSet::default();
        for (index, sprite) in sprites.iter().enumerate() {
            let SpriteName { title, tag, frame, .. } =
                parse(sprite.name.as_str()).filter(|_| names.insert(&sprite.name))?;
            let frames = sources.entry((title, tag)).or_default();
            frames_left = frames_left.checked_sub((frame + 1).saturating_sub(frames.len()))?;
            frames.resize(frames.len().max(frame + 1), Vec::new());
            frames[frame].push(index);
        }
        // Such as `run_0.png` and `run_1.png`, which are not files of one frame each.
        let has_numbers = sources.len() == 1 || sources.values().any(|frames| frames.len() > 1);
        has_numbers.then(|| sources.into_iter().map(|((title, tag), frames)| Self { title, tag, frames }).collect())
    }

    pub fn drop_empty_frames(&mut self) {
        self.frames.retain(|layers| !layers.is_empty());
    }
}
