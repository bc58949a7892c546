//! Rendering, trimming and packing.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use resvg::tiny_skia::{IntRect, Pixmap, PixmapPaint, Transform};

/// Renders SVG elements on a canvas whose origin is its centre, y down.
pub fn render((width, height): (u32, u32), elements: &str) -> Result<Pixmap> {
    let view = format!("{} {} {width} {height}", -(width as f32) / 2.0, -(height as f32) / 2.0);
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='{view}'>{elements}</svg>"
    );
    let mut pixmap = Pixmap::new(width, height).context("an empty canvas")?;
    resvg::render(
        &resvg::usvg::Tree::from_str(&svg, &Default::default(), &Default::default())?,
        Transform::identity(),
        &mut pixmap.as_mut(),
    );
    Ok(pixmap)
}

#[derive(Default)]
pub struct Sheet {
    frames: Vec<(String, Pixmap)>,
}

fn visible_part(image: &Pixmap) -> Option<IntRect> {
    let inked = image.pixels().iter().zip(0..).filter(|(pixel, _)| pixel.alpha() > 0);
    let points = inked.map(|(_, index): (_, i32)| (index % image.width() as i32, index / image.width() as i32));
    let [left, top, right, bottom] = points
        .map(|(x, y)| [x, y, x, y])
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
    IntRect::from_ltrb(left, top, right + 1, bottom + 1)
}

impl Sheet {
    pub fn add(&mut self, name: String, image: Pixmap) {
        self.frames.push((name, image));
    }

    /// Writes `name.png` and a format 2 `name.plist`.
    pub fn save(&self, folder: &Path, name: &str) -> Result<()> {
        let mut packer = etagere::AtlasAllocator::new(etagere::size2(1024, 4096));
        let mut texture = Pixmap::new(1024, 4096).context("an empty texture")?;
        let (mut frames, mut used_height) = (String::new(), 1);
        for (frame, image) in &self.frames {
            let part = visible_part(image).with_context(|| format!("{frame} is blank"))?;
            let (width, height) = (part.width() as i32, part.height() as i32);
            let place = packer
                .allocate(etagere::size2(width + 2, height + 2))
                .with_context(|| format!("no room for {frame}"))?
                .rectangle;
            let (x, y) = (place.min.x + 1, place.min.y + 1);
            let trimmed = image.clone_rect(part).context("a bad trim")?;
            texture.draw_pixmap(x, y, trimmed.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
            used_height = used_height.max(place.max.y as u32);

            let (full_width, full_height) = (image.width() as i32, image.height() as i32);
            let offset =
                ((2 * part.x() + width - full_width) as f32 / 2.0, (full_height - 2 * part.y() - height) as f32 / 2.0);
            writeln!(
                frames,
                "    <key>{frame}</key>\n    <dict><key>frame</key><string>{{{{{x},{y}}},{{{width},{height}}}}}</string>\
                 <key>offset</key><string>{{{},{}}}</string><key>rotated</key><false/>\
                 <key>sourceSize</key><string>{{{full_width},{full_height}}}</string></dict>",
                offset.0, offset.1
            )?;
        }
        let used = IntRect::from_xywh(0, 0, 1024, used_height).and_then(|used| texture.clone_rect(used));
        used.context("a bad crop")?.save_png(folder.join(format!("{name}.png")))?;
        let plist = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n  <key>frames</key><dict>\n{frames}  </dict>\n  \
             <key>metadata</key><dict><key>format</key><integer>2</integer><key>size</key><string>{{1024,{used_height}}}</string>\
             <key>textureFileName</key><string>{name}.png</string></dict>\n</dict></plist>\n"
        );
        Ok(std::fs::write(folder.join(format!("{name}.plist")), plist)?)
    }
}
