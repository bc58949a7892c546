//! How the viewer is laid out and drawn.

use anyhow::Result;
use celfray_anim::{Color, Frame, InstanceId, NodeRole, Phase, Rect, Vec2};

use super::outfit::{self, Skin};
use super::{MODES, SPEEDS, Viewer};
use crate::gfx::{Align, Screen};
use crate::hud::{self, Button};

pub const STAGE: Rect = Rect::new(230.0, 120.0, 820.0, 556.0);
pub const TIME_BAR: Rect = Rect::new(40.0, 78.0, 1200.0, 10.0);
pub const ROWS: usize = 21;

const fn button(x: f32, width: f32, key: char) -> Button {
    Button(Rect::new(x, 16.0, width, 36.0), key)
}
pub const BACK: Button = button(40.0, 50.0, '<');
pub const PLAY: Button = button(100.0, 96.0, ' ');
pub const FORWARD: Button = button(206.0, 50.0, '>');
pub const MODE: Button = button(286.0, 126.0, 'L');
pub const SPEED: Button = button(422.0, 86.0, 'X');
pub const BOXES: Button = button(538.0, 86.0, 'B');
pub const BONES: Button = button(634.0, 86.0, 'N');
pub const SKIN: Button = button(730.0, 86.0, 'K');
pub const MENU: Button = button(1154.0, 86.0, 'M');

pub fn row(index: usize) -> Rect {
    Rect::new(8.0, 618.0 - 24.0 * index as f32, 214.0, 24.0)
}

pub fn bone_row(index: usize) -> Rect {
    Rect { x: STAGE.x + STAGE.width + 8.0, ..row(index) }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// How far along the time bar each frame starts.
pub fn frame_starts(frames: &[Frame]) -> Vec<f64> {
    let total: f64 = frames.iter().map(|frame| frame.duration().as_seconds()).sum();
    frames
        .iter()
        .scan(0.0, |start: &mut f64, frame| {
            Some(std::mem::replace(start, *start + frame.duration().as_seconds()) / total.max(1e-9))
        })
        .collect()
}

impl Viewer {
    pub(super) fn draw_stage(&mut self, screen: &mut Screen) -> Result<()> {
        let (camera, faint) = (self.camera(), Color::new(255, 255, 255, 40));
        let origin = camera.apply(Vec2::ZERO);
        screen.fill(screen.field(), Color::new(84, 88, 108, 255));
        screen.fill(Rect::new(STAGE.x, origin.y, STAGE.width, 1.0), faint);
        screen.fill(Rect::new(origin.x, STAGE.y, 1.0, STAGE.height), faint);
        screen.instances(&mut self.manager, None, camera)?;
        let Some(id) = self.instance else { return Ok(()) };
        if self.shows_boxes {
            self.manager.for_each_box(id, |found| {
                screen.outline(found.corners.map(|corner| camera.apply(corner)), hud::GREEN);
                screen.text(
                    found.name.as_str(),
                    camera.apply(found.corners[3]) + Vec2::new(2.0, 5.0),
                    Align::Left,
                    12.0,
                    hud::GREEN,
                );
            })?;
        }
        if self.shows_bones {
            super::mixing::draw_meshes(screen, &self.manager, id, camera)?;
        }
        let nodes = self.manager.animation(id)?.rig().filter(|_| self.shows_bones).map_or(&[][..], |rig| rig.nodes());
        let joint = |node: u16| {
            self.manager.node_transform(id, node).map(|transform| camera.apply(transform.apply(Vec2::ZERO)))
        };
        for (node, index) in nodes.iter().zip(0..).filter(|(node, _)| node.role != NodeRole::Slot) {
            let at = joint(index)?;
            node.parent
                .filter(|&parent| parent > 0)
                .map(joint)
                .transpose()?
                .into_iter()
                .for_each(|parent| screen.line(parent, at, 2.0, hud::BLUE));
            screen.rounded(Rect::new(at.x - 4.0, at.y - 4.0, 8.0, 8.0), 4.0, hud::GOLD);
            if nodes.len() <= 60 {
                screen.text(node.name.as_str(), at + Vec2::new(7.0, 4.0), Align::Left, 11.0, hud::PAPER);
            }
        }
        Ok(())
    }

    pub(super) fn draw_panels(&self, screen: &mut Screen) -> Result<()> {
        let (right, top) = (STAGE.x + STAGE.width, STAGE.y + STAGE.height);
        for area in [
            Rect::new(0.0, 0.0, STAGE.x, top),
            Rect::new(right, 0.0, STAGE.x, top),
            Rect::new(0.0, 0.0, 1280.0, STAGE.y),
            Rect::new(0.0, top, 1280.0, 44.0),
        ] {
            screen.fill(area, hud::NIGHT);
        }
        screen.text(file_name(&self.document.path), Vec2::new(16.0, 690.0), Align::Left, 20.0, hud::GOLD);
        screen.text(
            match self.skin {
                Skin::Awaited => "Drop a sheet here. Its pictures replace those of the same names.",
                _ => "Drop any animation file here. Saving it reloads it.",
            },
            Vec2::new(1264.0, 692.0),
            Align::Right,
            14.0,
            hud::MIST,
        );
        screen.text("Actions", Vec2::new(16.0, 652.0), Align::Left, 15.0, hud::MIST);
        let heading = if self.shows_bones { "Bones: click to hide" } else { "Events" };
        screen.text(heading, Vec2::new(right + 14.0, 652.0), Align::Left, 15.0, hud::MIST);
        let line = |screen: &mut Screen, text: &str, x: f32, index: usize, color: Color| {
            let fitted: String = text
                .chars()
                .scan(0.0, |width, letter| {
                    *width += screen.text_width(letter.encode_utf8(&mut [0; 4]), 14.0);
                    (*width < 204.0).then_some(letter)
                })
                .collect();
            screen.text(&fitted, Vec2::new(x, row(index).y + 7.0), Align::Left, 14.0, color);
        };
        for (index, (animation, action)) in self.actions().skip(self.scroll).take(ROWS).enumerate() {
            if self.scroll + index == self.chosen {
                screen.rounded(row(index), 5.0, hud::BRONZE);
            }
            let owner =
                if self.document.animations.len() > 1 { format!("{}: ", animation.name()) } else { String::new() };
            line(
                screen,
                &format!("{owner}{}", animation.actions()[usize::from(action)].name()),
                16.0,
                index,
                hud::PAPER,
            );
        }
        if let Some(id) = self.instance.filter(|_| self.shows_bones) {
            let bones = outfit::bones(self.manager.animation(id)?);
            for (index, &(bone, name)) in bones.iter().skip(self.bone_scroll).take(ROWS).enumerate() {
                let color = if outfit::is_hidden(&self.manager, id, bone) { hud::RED } else { hud::PAPER };
                line(screen, name.as_str(), right + 14.0, index, color);
            }
        } else {
            for (index, entry) in self.log.iter().rev().enumerate() {
                line(screen, entry, right + 14.0, index, hud::PAPER);
            }
        }
        self.draw_problems(screen);
        MENU.draw(screen, "Menu", false);
        self.instance.map_or(Ok(()), |id| self.draw_controls(screen, id))
    }

    fn draw_problems(&self, screen: &mut Screen) {
        let placeholders = self.manager.textures().iter().filter_map(|texture| screen.fault(texture.path.as_str()));
        let misfit = self.instance.and_then(|id| self.skin.problem(self.manager.animation(id).ok()?));
        let warnings: Vec<&str> = (misfit.as_deref().into_iter().chain(placeholders))
            .chain(self.document.warnings.iter().map(String::as_str))
            .collect();
        let more = (warnings.len() > 3).then(|| format!("and {} more warnings", warnings.len() - 3));
        let shown = warnings.iter().take(3).copied().chain(more.as_deref()).map(|text| (text, hud::GOLD));
        let folder = self.document.path.trim_end_matches(file_name(&self.document.path));
        let lines: Vec<(String, Color)> =
            (self.document.error.iter().map(|error| (error.as_str(), hud::RED)).chain(shown))
                .flat_map(|(text, color)| {
                    screen
                        .wrap(&text.replace(folder, ""), 14.0, STAGE.width - 28.0)
                        .into_iter()
                        .map(move |line| (line, color))
                })
                .collect();
        let height = 20.0 * lines.len() as f32;
        if !lines.is_empty() {
            screen.fill(Rect { height: height + 12.0, ..STAGE }, hud::GLASS);
        }
        for ((text, color), index) in lines.iter().zip(0u16..) {
            screen.text(
                text,
                Vec2::new(STAGE.x + 14.0, STAGE.y + height - 9.0 - 20.0 * f32::from(index)),
                Align::Left,
                14.0,
                *color,
            );
        }
    }

    fn draw_controls(&self, screen: &mut Screen, id: InstanceId) -> Result<()> {
        let (animation, status) = (self.manager.animation(id)?, self.manager.status(id)?);
        let (first, last) = status.range.into_inner();
        let frames = &animation.actions()[usize::from(status.action)].frames()[first.into()..=last.into()];
        let starts = frame_starts(frames);
        let marked =
            starts.iter().zip(frames).filter(|(_, frame)| frame.markers().iter().any(|marker| !marker.name.is_empty()));
        for (start, frame) in marked.clone().filter(|_| marked.clone().count() <= 12) {
            let at = Vec2::new(TIME_BAR.x + TIME_BAR.width * *start as f32, TIME_BAR.y + 22.0);
            screen.text(frame.markers()[0].name.as_str(), at, Align::Centre, 12.0, hud::GOLD);
        }
        self.time_bar.draw(
            screen,
            starts[usize::from(status.frame - first)],
            marked.map(|(&start, _)| (start, hud::GOLD)),
        );

        let speed = format!("{}x", SPEEDS[self.speed]);
        let play = if status.phase == Phase::Playing && !status.paused { "Pause" } else { "Play" };
        [(BACK, "◀"), (PLAY, play), (FORWARD, "▶"), (MODE, MODES[self.mode].0), (SPEED, &speed)]
            .into_iter()
            .for_each(|(button, label)| button.draw(screen, label, false));
        BOXES.draw(screen, "Boxes", self.shows_boxes);
        BONES.draw(screen, "Bones", self.shows_bones);
        SKIN.draw(screen, "Skin", !matches!(self.skin, Skin::Off));
        let sprite = status.sprite.map_or("", |sprite| file_name(animation.sprites()[sprite as usize].name.as_str()));
        screen.text(
            &format!("Frame {} of {first}–{last}   {sprite:.18}", status.frame),
            Vec2::new(834.0, 28.0),
            Align::Left,
            15.0,
            hud::PAPER,
        );
        self.mixing.draw(screen, &self.manager, id)
    }
}
