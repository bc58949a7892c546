//! The field and all that is on it. The view says where and how large; a camera only brings that into the window.

use anyhow::Result;
use celfray_anim::{Blend, Color, Placement, Rect, Vec2};
use celfray_battle::{Battle, EventKind, Picture, PropKind, PropView, Side, State, UnitView};

use super::figures::{Figures, Shown, draw_stand_in};
use crate::art::placed;
use crate::bout::Bout;
use crate::gfx::{Align, Screen};
use crate::hud;
use crate::puppets::Puppets;
use crate::scenes::FIELD;

/// Where feet are clear of the cards and the clock.
const CLEAR_GROUND: std::ops::Range<f32> = 170.0..480.0;
const USUAL_GROUND: f32 = 262.0;
const ICON_SCALE: f32 = 0.45;

pub struct Field {
    pub figures: Figures,
    pub puppets: Puppets,
    zoom: f32,
    shift: Vec2,
}

impl Field {
    pub fn new(figures: Figures, battle: &Battle) -> Self {
        let width = battle.matchup().stage().width;
        let zoom = (FIELD.x / width).min(1.0);
        let feet: Vec<f32> = battle.view(0.0).units().map(|unit| zoom * unit.picture.position.y).collect();
        let ground = feet.iter().sum::<f32>() / feet.len().max(1) as f32;
        let lift = if CLEAR_GROUND.contains(&ground) { 0.0 } else { USUAL_GROUND - ground };
        Self { figures, puppets: Puppets::default(), zoom, shift: Vec2::new((FIELD.x - zoom * width) / 2.0, lift) }
    }

    fn at(&self, picture: &Picture<'_>) -> Vec2 {
        Vec2::new(picture.position.x, picture.position.y) * self.zoom + self.shift
    }

    fn head(&self, unit: &UnitView<'_>) -> Vec2 {
        self.at(&unit.picture) + Vec2::new(0.0, self.zoom * unit.bar_height)
    }

    fn placement(&self, picture: &Picture<'_>, tint: Color) -> Placement {
        let mut placement = placed(self.at(picture), self.zoom * picture.scale, tint);
        placement.flip_x = picture.mirrored;
        placement
    }

    pub fn draw(&mut self, screen: &mut Screen, bout: &Bout) -> Result<()> {
        let view = bout.view();
        let caster = bout.battle.frozen_by();
        self.figures.draw_backdrop(screen, bout.battle.matchup().stage())?;
        let (areas, props): (Vec<_>, Vec<_>) = view.props().partition(|prop| prop.kind == PropKind::Area);
        areas.iter().try_for_each(|area| self.pose_area(area))?;
        let mut units: Vec<_> = view.units().filter(|unit| Some(unit.id) != caster).collect();
        units.sort_by(|one, other| other.position.y.total_cmp(&one.position.y));
        units.iter().try_for_each(|unit| self.show_unit(screen, bout, unit))?;
        props.iter().try_for_each(|prop| self.show_prop(screen, prop))?;
        self.puppets.draw(screen)?;
        view.units()
            .filter(|unit| unit.state != State::Dead)
            .try_for_each(|unit| self.show_bar(screen, bout, &unit))?;
        self.puppets.draw(screen)?;
        if let Some(caster) = caster.and_then(|caster| view.unit(caster)) {
            screen.fill(screen.field(), Color::new(8, 6, 24, 165));
            let middle = self.at(&caster.picture) + Vec2::new(0.0, 70.0 * caster.scale);
            let mut light = placed(middle, 1.9 * caster.scale, Color::new(255, 226, 150, 210));
            light.blend = Blend::Add;
            self.figures.own.picture(&mut self.puppets, "light", light)?;
            self.show_unit(screen, bout, &caster)?;
            self.puppets.draw(screen)?;
        }
        bout.draw_numbers(screen, |unit| self.head(unit));
        Ok(())
    }

    fn show_bar(&mut self, screen: &mut Screen, bout: &Bout, unit: &UnitView<'_>) -> Result<()> {
        let head = self.head(unit);
        hud::life_bar(screen, unit, Rect::new(head.x.round() - 32.0, head.y.round(), 64.0, 6.0));
        let buffs = bout.view().buffs().filter(|buff| buff.holder == unit.id);
        let mut icons: Vec<&str> = buffs.map(|buff| buff.info.art.as_str()).filter(|icon| !icon.is_empty()).collect();
        icons.sort_unstable();
        icons.dedup();
        for (icon, place) in icons.into_iter().zip(0..5u8) {
            let at = head + Vec2::new(19.0 * f32::from(place) - 24.0, 19.0);
            if self.figures.own.get("interface")?.action(icon).is_ok() {
                self.figures.own.picture(&mut self.puppets, icon, placed(at, ICON_SCALE, Color::WHITE))?;
            } else {
                let initials: String = icon.chars().take(2).collect();
                draw_stand_in(screen, at - Vec2::new(0.0, 9.0), Vec2::new(15.0, 19.0), hud::SLATE, &[&initials]);
            }
        }
        Ok(())
    }

    fn show_unit(&mut self, screen: &mut Screen, bout: &Bout, unit: &UnitView<'_>) -> Result<()> {
        let was_hit = bout
            .latest(|event| event.kind == EventKind::Damage && event.target == unit.id)
            .is_some_and(|hit| bout.seconds_since(hit.tick) < 0.1);
        let tint = match unit.state {
            State::Dead => Color { a: (255.0 * (2.0 - unit.seconds).clamp(0.0, 1.0)) as u8, ..Color::WHITE },
            State::Frozen => Color::new(130, 200, 255, 255),
            _ if was_hit => Color::new(255, 150, 140, 255),
            _ => Color::WHITE,
        };
        let placement = self.placement(&unit.picture, tint);
        let shown = self.figures.pose(&mut self.puppets, unit.art, &unit.picture.clip, unit.seconds, placement)?;
        if shown != Shown::Clip {
            // What stands behind it comes first.
            self.puppets.draw(screen)?;
        }
        let feet = self.at(&unit.picture);
        if shown == Shown::DefaultAction {
            let label = format!("no `{}`", unit.action);
            screen.text(&label, feet - Vec2::new(0.0, 18.0), Align::Centre, 14.0, Color { a: tint.a, ..hud::GOLD });
        } else if shown == Shown::Nothing {
            let color = if unit.side == Side::Heroes {
                Color::new(62, 104, 172, tint.a)
            } else {
                Color::new(160, 70, 66, tint.a)
            };
            let size = Vec2::new(64.0 * unit.scale, 0.85 * unit.bar_height.max(48.0)) * self.zoom;
            draw_stand_in(screen, feet, size, color, &[unit.art, unit.action]);
        }
        Ok(())
    }

    fn pose_area(&mut self, area: &PropView<'_>) -> Result<()> {
        let mut ring =
            placed(self.at(&area.picture), 1.0, Color::new(255, 120, 80, (90.0 + 150.0 * area.progress) as u8));
        ring.scale = Vec2::new(area.radius.min(640.0) / 124.0, 1.6) * self.zoom;
        self.figures.own.picture(&mut self.puppets, "ring", ring)
    }

    fn show_prop(&mut self, screen: &mut Screen, prop: &PropView<'_>) -> Result<()> {
        let placement = self.placement(&prop.picture, Color::WHITE);
        if self.figures.pose(&mut self.puppets, prop.art, &prop.picture.clip, prop.seconds, placement)?
            == Shown::Nothing
        {
            self.puppets.draw(screen)?;
            let size = Vec2::new(screen.text_width(prop.art, 13.0) + 14.0, 22.0);
            draw_stand_in(screen, self.at(&prop.picture) - Vec2::new(0.0, 11.0), size, hud::BRONZE, &[prop.art]);
        }
        Ok(())
    }
}
