//! Plays any file that Celfray reads.

mod document;
pub mod mixing;
mod outfit;
pub mod panels;

use std::path::Path;

use anyhow::Result;
use celfray_anim::{
    Affine, Animation, Direction, Ending, EventKind, InstanceId, Manager, Phase, Placement, Play, Rect, Speed, Time,
    Vec2,
};

use super::{Next, Scene};
use crate::folder::Folder;
use crate::gfx::Screen;
use crate::hud::{self, Slider};
use crate::input::{Input, contains};
use document::Document;
use mixing::Mixing;
use outfit::Skin;
use panels::*;

const SPEEDS: [f32; 7] = [1.0, 2.0, 4.0, -1.0, 0.1, 0.25, 0.5];
/// Each mode's name, and what it overrides.
const MODES: [(&str, Option<(Direction, u16)>); 5] = [
    ("As saved", None),
    ("Loop", Some((Direction::Forward, 0))),
    ("Once", Some((Direction::Forward, 1))),
    ("Reverse", Some((Direction::Reverse, 0))),
    ("Ping-pong", Some((Direction::PingPong, 0))),
];
const WATCH_SECONDS: f64 = 0.25;

pub struct Viewer {
    document: Document,
    manager: Manager,
    instance: Option<InstanceId>,
    /// Index into the actions of all the document's animations, and the first of them in the list.
    chosen: usize,
    scroll: usize,
    mode: usize,
    speed: usize,
    shows_boxes: bool,
    shows_bones: bool,
    /// The first bone in the list.
    bone_scroll: usize,
    skin: Skin,
    mixing: Mixing,
    zoom: f32,
    /// The point of the animation that is in the middle of the stage.
    focus: Vec2,
    grip: Option<Vec2>,
    pointer: Vec2,
    time_bar: Slider,
    log: Vec<String>,
    seconds: f64,
    watched: f64,
}

impl Viewer {
    pub fn on_disk(file: &Path) -> Self {
        Self::of(Document::on_disk(file))
    }

    pub fn new(folder: Folder, path: &str) -> Self {
        Self::of(Document::open(folder, path))
    }

    /// Starts with a skin on, and with those bones hidden.
    pub fn dressed(mut self, skin: Option<&Path>, hidden: &[String]) -> Result<Self> {
        self.skin = skin.map_or(Skin::Off, Skin::from_file);
        self.start(true)?;
        let Some(id) = self.instance else { return Ok(self) };
        for name in hidden {
            let bone = self.manager.animation(id)?.node_index(name)?;
            outfit::set_hidden(&mut self.manager, id, bone, true)?;
        }
        Ok(self)
    }

    fn of(document: Document) -> Self {
        Self {
            document,
            manager: Manager::new(),
            instance: None,
            chosen: 0,
            scroll: 0,
            mode: 0,
            speed: 0,
            shows_boxes: true,
            shows_bones: false,
            bone_scroll: 0,
            skin: Skin::Off,
            mixing: Mixing::default(),
            zoom: 1.0,
            focus: Vec2::ZERO,
            grip: None,
            pointer: Vec2::ZERO,
            time_bar: Slider { area: TIME_BAR, held: false },
            log: Vec::new(),
            seconds: 0.0,
            watched: 0.0,
        }
    }

    fn actions(&self) -> impl Iterator<Item = (&Animation, u16)> {
        self.document
            .animations
            .iter()
            .flat_map(|animation| (0..animation.actions().len() as u16).map(move |action| (animation, action)))
    }

    fn camera(&self) -> Affine {
        Affine::scale_then_move(Vec2::ONE * self.zoom, hud::centre(STAGE) - self.focus * self.zoom)
    }

    fn start(&mut self, refit: bool) -> Result<()> {
        let Some((animation, action)) =
            self.actions().nth(self.chosen).map(|(animation, action)| (animation.clone(), action))
        else {
            return Ok(());
        };
        let is_same_tree = |&id: &InstanceId| {
            self.manager.animation(id).is_ok_and(|shown| shown.name() == animation.name() && shown.rig().is_some())
        };
        let fading = self.instance.filter(is_same_tree).filter(|_| self.mixing.fade() > Time::ZERO);
        let id = fading.map_or_else(|| self.spawn(&animation), Ok)?;
        if refit && fading.is_none() {
            self.fit(id, action, animation.actions()[usize::from(action)].duration())?;
        }
        let mut play = Play::index(action).fade(fading.map_or(Time::ZERO, |_| self.mixing.fade()));
        (play.direction, play.loops) = MODES[self.mode].1.unzip();
        // The instance has to outlast its action.
        play.ending =
            (animation.actions()[usize::from(action)].mode().ending == Ending::Despawn).then_some(Ending::Hold);
        self.manager.set_speed(id, Speed::from_factor(SPEEDS[self.speed])?)?;
        self.log.extend(self.manager.play(id, play).err().map(|error| error.cause().into()));
        Ok(())
    }

    /// Bones stay hidden from one action of an animation to the next.
    fn spawn(&mut self, animation: &Animation) -> Result<InstanceId> {
        let old = std::mem::take(&mut self.manager);
        let old_id = self.instance.filter(|&id| old.animation(id).is_ok_and(|was| was.name() == animation.name()));
        let id = self.manager.spawn(animation)?;
        self.instance = Some(id);
        self.manager.place(id, Placement::default())?;
        self.manager.set_skin(id, self.skin.pictures())?;
        let Some(old_id) = old_id else {
            self.bone_scroll = 0;
            return Ok(id);
        };
        for (bone, _) in outfit::bones(animation) {
            outfit::set_hidden(&mut self.manager, id, bone, outfit::is_hidden(&old, old_id, bone))?;
        }
        Ok(id)
    }

    fn dress(&mut self, id: InstanceId, input: &Input) -> Result<()> {
        let bones = outfit::bones(self.manager.animation(id)?);
        let listed = bones.iter().skip(self.bone_scroll).take(if self.shows_bones { ROWS } else { 0 });
        if let Some((_, &(bone, _))) = listed.enumerate().find(|&(index, _)| input.clicks(bone_row(index))) {
            let hidden = outfit::is_hidden(&self.manager, id, bone);
            return outfit::set_hidden(&mut self.manager, id, bone, !hidden);
        }
        match input {
            Input::Wheel(turns) if self.pointer.x > STAGE.x + STAGE.width => {
                self.bone_scroll = scrolled(self.bone_scroll, *turns, bones.len());
            }
            Input::Drop(file) => self.skin = Skin::from_file(file),
            _ if SKIN.takes(input) => {
                self.skin = if matches!(self.skin, Skin::Off) { Skin::Awaited } else { Skin::Off }
            }
            _ => return Ok(()),
        }
        Ok(self.manager.set_skin(id, self.skin.pictures())?)
    }

    /// Frames all that the action covers.
    fn fit(&mut self, id: InstanceId, action: u16, length: Time) -> Result<()> {
        let mut corners = Vec::new();
        for step in 0..64 {
            self.manager.pose(id, Play::index(action), Time(length.0 / 64 * step))?;
            corners.extend(self.manager.bounds(id)?.into_iter().flat_map(Rect::corners));
        }
        // With no picture to be had, the nodes are all there is to see.
        if corners.is_empty() {
            let nodes = 0..self.manager.nodes(id)?.len() as u16;
            corners
                .extend(nodes.filter_map(|node| Some(self.manager.node_transform(id, node).ok()?.apply(Vec2::ZERO))));
            self.shows_bones = true;
        }
        let all = Rect::around(corners).unwrap_or_default();
        (self.focus, self.zoom) =
            (hud::centre(all), (0.85 * (STAGE.width / all.width).min(STAGE.height / all.height)).clamp(0.02, 3.0));
        Ok(())
    }

    fn choose(&mut self, index: usize) -> Result<()> {
        self.chosen = index.min(self.actions().count().saturating_sub(1));
        self.scroll = self.scroll.clamp((self.chosen + 1).saturating_sub(ROWS), self.chosen);
        self.start(true)
    }

    fn command(&mut self, id: InstanceId, input: &Input) -> Result<()> {
        let status = self.manager.status(id)?;
        if let Some(share) = self.time_bar.moved(input) {
            let (first, last) = status.range.into_inner();
            self.manager.set_paused(id, true)?;
            let frames =
                &self.manager.animation(id)?.actions()[usize::from(status.action)].frames()[first.into()..=last.into()];
            let starts = frame_starts(frames);
            self.manager
                .seek_frame(id, first + starts.iter().rposition(|&start| start <= share).unwrap_or(0) as u16)?;
        } else if BACK.takes(input) || FORWARD.takes(input) {
            self.manager.set_paused(id, true)?;
            self.manager.step(id, if BACK.takes(input) { -1 } else { 1 })?;
        } else if PLAY.takes(input) && status.phase == Phase::Playing {
            self.manager.set_paused(id, !status.paused)?;
        } else if PLAY.takes(input) || MODE.takes(input) {
            self.mode = (self.mode + usize::from(MODE.takes(input))) % MODES.len();
            self.start(false)?;
        } else if SPEED.takes(input) {
            self.speed = (self.speed + 1) % SPEEDS.len();
            self.manager.set_speed(id, Speed::from_factor(SPEEDS[self.speed])?)?;
        }
        Ok(())
    }
}

fn scrolled(first: usize, turns: i32, count: usize) -> usize {
    first.saturating_add_signed(-3 * turns as isize).min(count.saturating_sub(ROWS))
}

impl Scene for Viewer {
    fn awaits_a_file(&self) -> bool {
        matches!(self.skin, Skin::Awaited)
    }

    fn handle(&mut self, input: &Input) -> Result<Next> {
        self.shows_boxes ^= BOXES.takes(input);
        self.shows_bones ^= BONES.takes(input);
        self.mixing.handle(input);
        match *input {
            Input::Key('^') => self.choose(self.chosen.saturating_sub(1))?,
            Input::Key('v') => self.choose(self.chosen + 1)?,
            Input::Hover(at) => self.pointer = at,
            Input::Wheel(turns) if contains(STAGE, self.pointer) => {
                self.zoom = (self.zoom * 1.15f32.powi(turns)).clamp(0.02, 40.0)
            }
            Input::Wheel(turns) if self.pointer.x < STAGE.x => {
                self.scroll = scrolled(self.scroll, turns, self.actions().count())
            }
            Input::Click(at) => self.grip = contains(STAGE, at).then_some(at),
            Input::Drag(at) => {
                if let Some(grip) = &mut self.grip {
                    self.focus = self.focus + (std::mem::replace(grip, at) - at) * self.zoom.recip();
                }
            }
            _ => {}
        }
        if let Some(index) = (0..ROWS.min(self.actions().count())).find(|&index| input.clicks(row(index))) {
            self.choose(self.scroll + index)?;
        }
        if let Some(id) = self.instance {
            self.command(id, input)?;
            self.dress(id, input)?;
        }
        Ok(if MENU.takes(input) { Next::Menu } else { Next::Stay })
    }

    fn update(&mut self, seconds: f64, screen: &mut Screen) -> Result<Next> {
        if self.seconds - self.watched >= WATCH_SECONDS {
            self.watched = self.seconds;
            let mut saved = self.document.refresh();
            if let (Skin::On(skin), Some(id)) = (&mut self.skin, self.instance) {
                saved.extend(skin.refresh());
                self.manager.set_skin(id, self.skin.pictures())?;
            }
            for path in saved {
                screen.forget(&path);
                self.log.push(format!("{} was saved", file_name(&path)));
            }
        }
        if self.instance.is_none() {
            self.start(true)?;
        }
        if let Some((id, to_animation)) = self.instance.zip(self.camera().inverse()) {
            self.mixing.apply(&mut self.manager, id, to_animation.apply(self.pointer))?;
        }
        self.manager.advance(Time::from_seconds(seconds)?)?;
        for event in self.manager.events() {
            let what = match (event.kind, self.manager.marker_of(event)) {
                (_, Some(marker)) if marker.name.is_empty() => continue,
                (_, Some(marker)) => format!("“{}” {}", marker.name, marker.payload),
                (EventKind::Loop, _) => "loop".into(),
                (kind, _) => format!("{kind:?}").to_lowercase(),
            };
            self.log.push(format!("{:.2}  #{}  {what}", self.seconds + event.offset.as_seconds(), event.frame));
        }
        self.log.drain(..self.log.len().saturating_sub(ROWS));
        self.seconds += seconds;
        Ok(Next::Stay)
    }

    fn draw(&mut self, screen: &mut Screen) -> Result<()> {
        self.draw_stage(screen)?;
        self.draw_panels(screen)
    }

    fn summary(&self) -> Option<String> {
        let shown =
            self.instance.and_then(|id| Some((self.manager.animation(id).ok()?, self.manager.status(id).ok()?)));
        let playing = shown.map(|(animation, status)| {
            format!(
                "`{}` is on frame {}, of {} actions.",
                animation.actions()[usize::from(status.action)].name(),
                status.frame,
                self.actions().count()
            )
        });
        Some(
            playing
                .into_iter()
                .chain(self.document.error.iter().map(|error| format!("Error: {error}")))
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}
