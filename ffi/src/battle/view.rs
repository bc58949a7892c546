//! What a battle looks like.

use std::ffi::c_char;

use celfray_battle::{BuffView, Clip, Content, Picture, Point, PropView, Stat, State, UnitId, UnitView};

use super::fight::{cfy_battle, cfy_unit_id};
use super::{label, narrow};
use crate::arguments::{Filled, answer, cfy_array, cfy_vec2, text};
use crate::guard::{with, with_mut};
use crate::status::{CFY_ERROR_NOT_FOUND, CFY_ERROR_STALE_ID, Failure, cfy_status};

pub const CFY_UNIT_IDLE: i32 = 0;
pub const CFY_UNIT_WALK: i32 = 1;
pub const CFY_UNIT_ATTACK: i32 = 2;
pub const CFY_UNIT_CAST: i32 = 3;
pub const CFY_UNIT_HURT: i32 = 4;
pub const CFY_UNIT_STUNNED: i32 = 5;
pub const CFY_UNIT_FROZEN: i32 = 6;
pub const CFY_UNIT_AIRBORNE: i32 = 7;
pub const CFY_UNIT_DEAD: i32 = 8;

const _: () = assert!(State::Dead as i32 == CFY_UNIT_DEAD);

pub const CFY_PROP_SHOT: i32 = 0;
/// The picture of a `show` effect.
pub const CFY_PROP_VISUAL: i32 = 1;
/// Where an area skill that is winding up will land.
pub const CFY_PROP_AREA: i32 = 2;

/// How to draw a unit or a prop, by the content's `look`. This struct never grows.
#[repr(C)]
pub struct cfy_picture {
    /// The file that the content names for its art, or "".
    pub file: *const c_char,
    /// The file's own name for the action to show; "" for its default one.
    pub clip: *const c_char,
    /// Where the art's origin goes: for a unit, its feet.
    pub position: cfy_vec2,
    /// The size to draw the art at.
    pub scale: f32,
    /// Nonzero if the art is to be mirrored left to right.
    pub mirrored: u32,
    /// The part of the clip to play; both are -1 for all of it.
    pub first_frame: i32,
    pub last_frame: i32,
    /// 1 if it loops, 0 if it does not, and -1 if that is for the file to say.
    pub loops: i32,
    /// For a unit, how far above its feet its bars hang.
    pub bar_height: f32,
}

/// A unit, living or dead.
#[repr(C)]
pub struct cfy_unit {
    /// Seconds into `action`.
    pub seconds: f64,
    /// Its key in the content.
    pub name: *const c_char,
    pub title: *const c_char,
    /// The animation that draws it, which a form can change, and the clip to show: the skill's, or the state's name.
    pub art: *const c_char,
    pub action: *const c_char,
    pub id: cfy_unit_id,
    /// A CFY_SIDE constant.
    pub side: i32,
    /// A CFY_UNIT constant.
    pub state: i32,
    pub position: cfy_vec2,
    pub scale: f32,
    pub faces_right: u32,
    pub life: i32,
    pub max_life: i32,
    pub shield: i32,
    pub energy: i32,
    pub max_energy: i32,
    /// Nonzero if a command to cast would be taken.
    pub can_cast: u32,
    pub in_ultimate: u32,
    pub summoned: u32,
    /// `life`, `max_life` and `shield` stop at the end of 32 bits, and these do not.
    pub life64: i64,
    pub max_life64: i64,
    pub shield64: i64,
    pub picture: cfy_picture,
}

/// Something on the field that is not a unit.
#[repr(C)]
pub struct cfy_prop {
    /// Seconds since it appeared.
    pub seconds: f64,
    /// Its picture; for an area, the name of its skill.
    pub art: *const c_char,
    /// Stays the same while it exists, and differs from every other prop's.
    pub id: u32,
    /// A CFY_PROP constant.
    pub kind: i32,
    pub position: cfy_vec2,
    /// Where a shot is going.
    pub destination: cfy_vec2,
    pub faces_right: u32,
    /// From 0 when it appears to 1 when it lands or ends.
    pub progress: f32,
    /// How far an area reaches each way along x.
    pub radius: f32,
    pub picture: cfy_picture,
}

#[repr(C)]
pub struct cfy_buff {
    pub name: *const c_char,
    pub title: *const c_char,
    pub art: *const c_char,
    pub holder: cfy_unit_id,
    pub stacks: u32,
    /// -1 if it does not run out.
    pub ticks_left: i32,
    /// Its number, such as what it can still absorb.
    pub value: i64,
}

#[repr(C)]
pub struct cfy_view {
    /// Of cfy_unit: the heroes, then the enemies.
    pub units: cfy_array,
    /// Of cfy_prop.
    pub props: cfy_array,
    /// Of cfy_buff, by unit and then by age.
    pub buffs: cfy_array,
}

fn point(Point { x, y }: Point) -> cfy_vec2 {
    cfy_vec2 { x, y }
}

fn of_clip(content: &Content, art: &str, clip: Clip<'_>) -> cfy_picture {
    let (first_frame, last_frame) = clip.frames.map_or((-1, -1), |(first, last)| (first.into(), last.into()));
    cfy_picture {
        file: content.art_file(art).map_or(c"".as_ptr(), label),
        clip: label(clip.name),
        position: point(Point::default()),
        scale: 1.0,
        mirrored: 0,
        first_frame,
        last_frame,
        loops: clip.loops.map_or(-1, i32::from),
        bar_height: 0.0,
    }
}

fn picture(content: &Content, art: &str, picture: Picture<'_>) -> cfy_picture {
    cfy_picture {
        position: point(picture.position),
        scale: picture.scale,
        mirrored: picture.mirrored.into(),
        ..of_clip(content, art, picture.clip)
    }
}

fn unit(content: &Content, unit: UnitView<'_>) -> cfy_unit {
    cfy_unit {
        picture: cfy_picture { bar_height: unit.bar_height, ..picture(content, unit.art, unit.picture) },
        seconds: unit.seconds,
        name: label(&unit.info.name),
        title: label(&unit.info.title),
        art: label(unit.art),
        action: label(unit.action),
        id: unit.id.0,
        side: unit.side as i32,
        state: unit.state as i32,
        position: point(unit.position),
        scale: unit.scale,
        faces_right: unit.faces_right.into(),
        life: narrow(unit.life),
        life64: unit.life,
        max_life: narrow(unit.max_life),
        max_life64: unit.max_life,
        shield: narrow(unit.shield),
        shield64: unit.shield,
        energy: unit.energy,
        max_energy: unit.max_energy,
        can_cast: unit.can_cast.into(),
        in_ultimate: unit.in_ultimate.into(),
        summoned: unit.summoned.into(),
    }
}

fn prop(content: &Content, prop: PropView<'_>) -> cfy_prop {
    cfy_prop {
        picture: picture(content, prop.art, prop.picture),
        seconds: prop.seconds,
        art: label(prop.art),
        id: prop.id,
        kind: prop.kind as i32,
        position: point(prop.position),
        destination: point(prop.destination),
        faces_right: prop.faces_right.into(),
        progress: prop.progress,
        radius: prop.radius,
    }
}

fn buff(BuffView { holder, info, stacks, ticks_left, value, .. }: BuffView<'_>) -> cfy_buff {
    let ticks_left = ticks_left.map_or(-1, u32::cast_signed);
    cfy_buff {
        name: label(&info.name),
        title: label(&info.title),
        art: label(&info.art),
        holder: holder.0,
        stacks: stacks.into(),
        ticks_left,
        value,
    }
}

/// Lends what the battle looks like, until this is next called. `ahead` is the fraction of a tick since its last
/// one; once it is over, any number of ticks will do, and lets the last deaths play out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_get_view(
    battle: *mut cfy_battle,
    ahead: f64,
    view: *mut cfy_view,
    size: usize,
) -> cfy_status {
    unsafe {
        with_mut(battle, |cfy_battle { battle, units, props, buffs, .. }| {
            if ahead.is_nan() || ahead < 0.0 {
                return Err(Failure::argument(format_args!("`ahead` must be 0 or more, not {ahead}")));
            }
            let filled = Filled::new(view, size, "view")?;
            let view = battle.view(ahead);
            let content = battle.matchup().content();
            filled.write(cfy_view {
                units: cfy_array::refill(units, view.units().map(|each| unit(content, each))),
                props: cfy_array::refill(props, view.props().map(|each| prop(content, each))),
                buffs: cfy_array::refill(buffs, view.buffs().map(buff)),
            })
        })
    }
}

/// How the content's `art` table shows an action that is the game's own, such as "victory". It sets `file`, `clip`, the frames
/// and `loops`. `clip` may be `action` itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_find_clip(
    battle: *const cfy_battle,
    art: *const c_char,
    action: *const c_char,
    picture: *mut cfy_picture,
) -> cfy_status {
    unsafe {
        with(battle, |owner| {
            let content = owner.battle.matchup().content();
            let art = text(art, "art")?;
            let name = text(action, "action")?.into();
            let clip = content.clip(art, &name);
            let found = of_clip(content, art, clip);
            answer(picture, "picture", if *clip.name == name { cfy_picture { clip: action, ..found } } else { found })
        })
    }
}

/// A unit's stat with all its buffs, by its name in content files, such as "attack".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_get_stat(
    battle: *const cfy_battle,
    unit: cfy_unit_id,
    stat: *const c_char,
    value: *mut f64,
) -> cfy_status {
    unsafe {
        with(battle, |owner| {
            let name = text(stat, "stat")?;
            let stat = Stat::NAMED.iter().find(|(known, _)| *known == name);
            let stat =
                stat.ok_or_else(|| Failure::new(CFY_ERROR_NOT_FOUND, format_args!("there is no stat `{name}`")))?.1;
            let found = owner.battle.view(0.0).unit(UnitId(unit));
            let found = found
                .ok_or_else(|| Failure::new(CFY_ERROR_STALE_ID, format_args!("unit {unit} is not on the field")))?;
            answer(value, "value", found.stat(stat))
        })
    }
}
