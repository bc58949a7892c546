//! Content, and what is in it.

use std::ffi::{CString, c_char, c_void};
use std::path::Path;
use std::sync::atomic::AtomicBool;

use celfray_battle::classic::{self, Clip};
use celfray_battle::{Content, rewrite_hit_times};

use super::label;
use crate::arguments::{cfy_array, fill, offer, output, slice, text};
use crate::buffer::{buffer, cfy_buffer};
use crate::guard::{destroy, give, guard, owner, with};
use crate::status::{CFY_ERROR_IO, CFY_ERROR_NULL, Failure, Outcome, c_string, cfy_status};

pub const CFY_TICKS_PER_SECOND: u32 = 60;

/// Rules, units, skills, buffs and stages. Every pointer that it lends lives as long as it does.
pub struct cfy_content {
    poisoned: AtomicBool,
    pub content: Content,
    file: String,
    json: Vec<u8>,
    units: Vec<cfy_unit_info>,
    stages: Vec<cfy_stage_info>,
    clips: Vec<cfy_classic_clip>,
    _clip_strings: Vec<[CString; 3]>,
}
owner!(cfy_content, "content");

#[repr(C)]
pub struct cfy_unit_info {
    pub name: *const c_char,
    pub title: *const c_char,
    pub role: *const c_char,
    /// The animation that draws it.
    pub art: *const c_char,
    pub scale: f32,
}

#[repr(C)]
pub struct cfy_stage_info {
    pub name: *const c_char,
    pub title: *const c_char,
    pub art: *const c_char,
    pub waves: u32,
    /// Of the field, in pixels.
    pub width: f32,
}

/// A clip that the view of a classic fight names. The units' frames face left.
#[repr(C)]
pub struct cfy_classic_clip {
    pub art: *const c_char,
    /// "default" for a prop.
    pub action: *const c_char,
    /// Its frame names, such as "orc_run_%03d.png", numbered from 1.
    pub pattern: *const c_char,
    pub frames: u32,
    pub fps: u32,
    /// Nonzero if it loops.
    pub looping: u32,
    /// The size to draw it at, on top of its unit's own.
    pub scale: f32,
    /// Clockwise degrees to turn it by.
    pub rotation: f32,
}

#[repr(C)]
pub struct cfy_content_info {
    /// Of all that can change a battle.
    pub hash: u64,
    /// Of cfy_unit_info, in file order.
    pub units: cfy_array,
    /// Of cfy_stage_info, in file order. The first is the default.
    pub stages: cfy_array,
    /// Of cfy_classic_clip; empty unless it was imported.
    pub classic_clips: cfy_array,
}

/// Writes up to `capacity` ticks of the hit markers in an action, and returns how many there are; or returns -1 if
/// there is no such action. It must not throw.
pub type cfy_markers_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        art: *const c_char,
        action: *const c_char,
        ticks: *mut u32,
        capacity: usize,
    ) -> i32,
>;

pub(super) unsafe fn hand_over(
    out: *mut *mut cfy_content,
    content: Content,
    file: &str,
    json: &[u8],
    clips: &[Clip],
) -> Outcome {
    let strings: Vec<[CString; 3]> =
        clips.iter().map(|clip| [clip.art.as_str(), clip.action, &clip.pattern].map(c_string)).collect();
    let clips = clips.iter().zip(&strings).map(|(clip, [art, action, pattern])| cfy_classic_clip {
        art: art.as_ptr(),
        action: action.as_ptr(),
        pattern: pattern.as_ptr(),
        frames: clip.frames,
        fps: classic::FPS,
        looping: clip.loops.into(),
        scale: clip.scale,
        rotation: clip.rotation,
    });
    let units = content.units().map(|unit| cfy_unit_info {
        name: label(&unit.name),
        title: label(&unit.title),
        role: label(&unit.role),
        art: label(&unit.art),
        scale: unit.scale,
    });
    let stages = content.stages().map(|stage| cfy_stage_info {
        name: label(&stage.name),
        title: label(&stage.title),
        art: label(&stage.art),
        waves: stage.waves,
        width: stage.width,
    });
    let units = units.collect();
    let stages = stages.collect();
    let clips = clips.collect();
    let owner = cfy_content {
        poisoned: false.into(),
        content,
        file: file.into(),
        json: json.into(),
        units,
        stages,
        clips,
        _clip_strings: strings,
    };
    unsafe { output(out, "content") }?.write(give(owner));
    Ok(())
}

unsafe fn import(out: *mut *mut cfy_content, sprites: (&str, &[u8]), magic: (&str, &[u8])) -> Outcome {
    let import = classic::import(sprites, magic)?;
    unsafe { hand_over(out, import.content, sprites.0, import.json.as_bytes(), &import.clips) }
}

fn read(path: &Path) -> Outcome<(String, Vec<u8>)> {
    let unreadable = |why| Failure::new(CFY_ERROR_IO, format_args!("{}: cannot read it: {why}", path.display()));
    Ok((path.display().to_string(), std::fs::read(path).map_err(unreadable)?))
}

/// Reads a content file from memory; `file` names it in errors. The message lists every problem, one to a line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_content_parse(
    file: *const c_char,
    data: *const c_void,
    size: usize,
    content: *mut *mut cfy_content,
) -> cfy_status {
    unsafe {
        guard(|| {
            let file = text(file, "file")?;
            let json = slice(data.cast(), size, "data")?;
            hand_over(content, Content::parse(file, json)?, file, json, &[])
        })
    }
}

/// As cfy_content_parse, from the file system.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_content_load(path: *const c_char, content: *mut *mut cfy_content) -> cfy_status {
    unsafe {
        guard(|| {
            let (file, json) = read(text(path, "path")?.as_ref())?;
            hand_over(content, Content::parse(&file, &json)?, &file, &json, &[])
        })
    }
}

/// The built-in sample heroes and stages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_content_sample(content: *mut *mut cfy_content) -> cfy_status {
    unsafe { guard(|| hand_over(content, Content::sample(), "sample.json", Content::SAMPLE_JSON.as_bytes(), &[])) }
}

/// Imports the classic fight from the bytes of spriteConfig.json and magicConfig.json.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_content_parse_classic(
    sprites: *const c_void,
    sprites_size: usize,
    magic: *const c_void,
    magic_size: usize,
    content: *mut *mut cfy_content,
) -> cfy_status {
    unsafe {
        guard(|| {
            let sprites = slice(sprites.cast(), sprites_size, "sprites")?;
            let magic = slice(magic.cast(), magic_size, "magic")?;
            import(content, ("spriteConfig.json", sprites), ("magicConfig.json", magic))
        })
    }
}

/// As cfy_content_parse_classic, from the folder that holds those two files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_content_load_classic(folder: *const c_char, content: *mut *mut cfy_content) -> cfy_status {
    unsafe {
        guard(|| {
            let folder = Path::new(text(folder, "folder")?);
            let sprites = read(&folder.join("spriteConfig.json"))?;
            let magic = read(&folder.join("magicConfig.json"))?;
            import(content, (&sprites.0, &sprites.1), (&magic.0, &magic.1))
        })
    }
}

/// Battles made from it are not affected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_content_destroy(content: *mut cfy_content) {
    unsafe { destroy(content) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_content_get_info(
    content: *const cfy_content,
    info: *mut cfy_content_info,
    size: usize,
) -> cfy_status {
    unsafe {
        with(content, |owner| {
            let units = cfy_array::of(&owner.units);
            let stages = cfy_array::of(&owner.stages);
            let classic_clips = cfy_array::of(&owner.clips);
            fill(info, size, "info", cfy_content_info { hash: owner.content.hash(), units, stages, classic_clips })
        })
    }
}

/// The JSON Schema of content files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_content_schema(schema: *mut *mut cfy_buffer) -> cfy_status {
    unsafe {
        guard(|| {
            output(schema, "schema")?.write(buffer(celfray_battle::json_schema()));
            Ok(())
        })
    }
}

/// A line for each likely mistake, such as a heal that is aimed at enemies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_content_get_warnings(
    content: *const cfy_content,
    warnings: *mut *mut cfy_buffer,
) -> cfy_status {
    unsafe {
        with(content, |owner| {
            let lines = owner.content.warnings().into_iter().map(|warning| format!("{}: {warning}\n", owner.file));
            output(warnings, "warnings")?.write(buffer(lines.collect::<String>()));
            Ok(())
        })
    }
}

/// Compares each skill's hit times with the markers in the art. `report` gets a line for each disagreement, so
/// it is empty if there is none. `fixed`, which may be null, gets the content's bytes with the markers' times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_content_check_hit_times(
    content: *const cfy_content,
    markers: cfy_markers_fn,
    user: *mut c_void,
    report: *mut *mut cfy_buffer,
    fixed: *mut *mut cfy_buffer,
) -> cfy_status {
    unsafe {
        with(content, |owner| {
            let markers = markers.ok_or_else(|| Failure::new(CFY_ERROR_NULL, "`markers` is null"))?;
            let report = output(report, "report")?;
            let mismatches = owner.content.check_hit_times(|art, action| {
                let mut ticks = [0; 64];
                let count =
                    markers(user, c_string(art).as_ptr(), c_string(action).as_ptr(), ticks.as_mut_ptr(), ticks.len());
                Some(ticks.into_iter().take(count.try_into().ok()?).collect())
            });
            let rewritten = rewrite_hit_times(&owner.file, &owner.json, &mismatches)?;
            report.write(buffer(
                mismatches.iter().map(|mismatch| format!("{}: {mismatch}\n", owner.file)).collect::<String>(),
            ));
            offer(fixed, || buffer(rewritten));
            Ok(())
        })
    }
}
