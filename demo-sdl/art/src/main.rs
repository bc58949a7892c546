//! Draws the demo's art as SVG, renders it, and packs it into ordinary png, plist, XML and JSON files.
//!
//! Run `cargo run --release -p celfray-demo-art` after changing a drawing.

mod backdrop;
mod cast;
mod effects;
mod figures;
mod herald;
mod interface;
mod rig;
mod sheet;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use effects::Effect;
use figures::Figure;
use rig::Pose;
use sheet::{Sheet, render};

/// Pixels of a battle figure's parts for each unit of its drawing.
const DETAIL: f32 = 2.5;

fn main() -> Result<()> {
    let folder = |name: &str| -> Result<PathBuf> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets").join(name);
        Ok(fs::create_dir_all(&path).map(|()| path)?)
    };
    classic(&folder("plist")?, &folder("map")?)?;
    battle(&folder("battle")?)?;
    herald::save(&folder("skeleton")?)?;
    swarm(&folder("swarm")?)
}

fn effect_sheet(effects: &[Effect]) -> Result<Sheet> {
    let mut sheet = Sheet::default();
    for &(name, size, frames, draw) in effects {
        for frame in 0..frames {
            sheet.add(format!("{name}_{:03}.png", frame + 1), render(size, &draw(frame as f32 / frames as f32))?);
        }
    }
    Ok(sheet)
}

/// Whole pictures, laid out as the classic game's are.
fn classic(sheets: &Path, maps: &Path) -> Result<()> {
    for figure in &figures::CLASSIC {
        let mut sheet = Sheet::default();
        for (clip, frames, pose) in Pose::CLASSIC {
            for frame in 0..frames {
                let drawing = rig::draw(figure, &pose(frame as f32 / frames as f32, figure.shoots));
                let standing = format!("<g transform='translate(0 56) scale({})'>{drawing}</g>", figure.size);
                sheet.add(format!("{}_{clip}_{:03}.png", figure.name, frame + 1), render(rig::CANVAS, &standing)?);
            }
        }
        sheet.save(sheets, figure.name)?;
    }
    effect_sheet(&effects::CLASSIC)?.save(sheets, "magic")?;
    Ok(render(backdrop::CLASSIC_SIZE, &backdrop::glade())?.save_png(maps.join("glade.png"))?)
}

fn clips(folder: &Path, name: &str, atlas: &str, actions: &str) -> Result<()> {
    let atlas = if atlas.is_empty() { String::new() } else { format!("  <atlas file='{atlas}.plist'/>\n") };
    Ok(fs::write(
        folder.join(format!("{name}.xml")),
        format!("<animation name='{name}' fps='20'>\n{atlas}{actions}</animation>\n"),
    )?)
}

fn battle(folder: &Path) -> Result<()> {
    let mut sheet = Sheet::default();
    for figure in &cast::ALL {
        for (name, drawing) in
            rig::PARTS.map(|name| (name, rig::part(figure, name))).iter().filter(|part| !part.1.is_empty())
        {
            let scale = DETAIL * figure.size;
            sheet.add(
                format!("{}_{name}.png", figure.name),
                render((440, 440), &format!("<g transform='scale({} {scale})'>{drawing}</g>", -scale))?,
            );
        }
        let bust =
            format!("<g transform='scale(-2.1 2.1) translate(2 70)'>{}</g>", rig::draw(figure, &Pose::default()));
        sheet.add(format!("{}_portrait.png", figure.name), render((176, 176), &bust)?);
        let portrait = format!("  <action name='portrait'><frame name='{}_portrait.png'/></action>\n", figure.name);
        clips(folder, figure.name, "figures", &(actions(figure) + &portrait))?;
    }
    sheet.save(folder, "figures")?;

    effect_sheet(&effects::SAMPLE)?.save(folder, "effects")?;
    for (name, _, frames, _) in effects::SAMPLE {
        clips(
            folder,
            name,
            "effects",
            &format!("  <action name='default' fps='16'><frame name='{name}_%03d.png' to='{frames}'/></action>\n"),
        )?;
    }
    let (mut sheet, mut stills) = (Sheet::default(), String::new());
    for (name, size, drawing) in interface::pictures() {
        sheet.add(format!("{name}.png"), render(size, &drawing)?);
        stills += &format!("  <action name='{name}'><frame name='{name}.png'/></action>\n");
    }
    sheet.save(folder, "interface")?;
    clips(folder, "interface", "interface", &stills)?;
    fs::write(folder.join("banner.csd"), interface::banner())?;
    backdrop::STAGES
        .iter()
        .try_for_each(|(name, draw)| Ok(render(backdrop::SIZE, &draw())?.save_png(folder.join(format!("{name}.png")))?))
}

/// A figure's actions, as frames composed of its parts. It faces right, and stands on the origin.
fn actions(figure: &Figure) -> String {
    let scale = DETAIL * figure.size;
    let part = |(name, joint): (&str, rig::Joint)| {
        let [x, y, rotation] =
            [joint.x * scale, joint.y * scale, joint.degrees].map(|value| 0.0 - (value * 2.0).round() / 2.0);
        format!("<part name='{}_{name}.png' x='{x}' y='{y}' rotation='{rotation}'/>", figure.name)
    };
    let mut xml = String::new();
    for (name, frames, options, hits, pose) in Pose::ACTIONS {
        xml += &format!("  <action name='{name}' {options}>\n");
        for frame in 0..frames {
            let parts: String =
                rig::layout(figure, &pose(frame as f32 / frames as f32, figure.shoots)).into_iter().map(part).collect();
            xml += &format!(
                "    <frame>{parts}{}</frame>\n",
                if hits.contains(&frame) { "<marker name='hit'/>" } else { "" }
            );
        }
        xml += "  </action>\n";
    }
    xml
}

/// Plain strips, with no atlas.
fn swarm(folder: &Path) -> Result<()> {
    let strip = |name: &str, cell: u32, frames: u32, options: &str, boxes: &str, draw: &dyn Fn(f32) -> String| {
        let x = |frame: u32| (frame as f32 - (frames - 1) as f32 / 2.0) * cell as f32;
        let cells: String = (0..frames)
            .map(|frame| format!("<g transform='translate({} 0)'>{}</g>", x(frame), draw(frame as f32 / frames as f32)))
            .collect();
        render((cell * frames, cell), &cells)?.save_png(folder.join(format!("{name}.png")))?;
        clips(
            folder,
            name,
            "",
            &format!(
                "  <action name='default' {options}><frame name='{name}.png' count='{frames}'>{boxes}</frame></action>\n"
            ),
        )
    };
    for (name, colour) in [("red", "#f0604a"), ("blue", "#5aa8ff")] {
        strip(name, 48, 4, "", "<box name='hull' x='-20' y='-6' width='40' height='12'/>", &|time| {
            interface::plane(colour, time)
        })?;
    }
    strip("explosion", 96, 8, "mode='despawn' fps='14'", "", &|time| {
        format!("<g transform='scale(.36)'>{}</g>", effects::blast(time))
    })
}
