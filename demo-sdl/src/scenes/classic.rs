//! The classic fight, from any game folder laid out like the original's.

use std::collections::HashMap;

use anyhow::Result;
use celfray_anim::{AnimationDef, Color, Library, Mode, Placement, Play, Rect, Source, Vec2};
use celfray_battle::classic::{self, Clip, Import};
use celfray_battle::{Battle, Command, Matchup, Side, State, UnitId, UnitView};

use super::battle::result;
use super::loading::Loading;
use super::{Next, Scene};
use crate::art::placed;
use crate::bout::Bout;
use crate::folder::Folder;
use crate::gfx::{Align, Screen};
use crate::hud::{self, Button};
use crate::input::Input;
use crate::puppets::Puppets;

pub const FIELD: Vec2 = Vec2::new(800.0, 480.0);
pub const RETRY: Button = Button(Rect::new(190.0, 160.0, 130.0, 42.0), 'R');
pub const MENU: Button = Button(Rect::new(335.0, 160.0, 130.0, 42.0), 'M');
pub const QUIT: Button = Button(Rect::new(480.0, 160.0, 130.0, 42.0), 'Q');
const FADE_SECONDS: f64 = 2.0;

/// The card of the hero numbered `hero`, from 1.
pub fn card(hero: u32) -> Button {
    Button(Rect::new(236.0 + (hero - 1) as f32 * 116.0, 44.0, 96.0, 96.0), char::from(b'0' + hero as u8))
}

struct Classic {
    library: Library,
    clips: Vec<Clip>,
    backdrop: String,
    bout: Bout,
    puppets: Puppets,
    /// What each art covers when it stands, facing left.
    outlines: HashMap<String, Rect>,
}

/// Starts loading the fight.
pub fn open(folder: Folder, auto: bool) -> Result<Next> {
    let [sprites, magic] = ["json/spriteConfig.json", "json/magicConfig.json"]
        .map(|path| folder.file(path).map(|bytes| (folder.describe(path), bytes)));
    let (sprites, magic) = (sprites?, magic?);
    let import = classic::import((&sprites.0, &sprites.1), (&magic.0, &magic.1))?;
    // The folder's last picture that can fill the field, or else the demo's own.
    let fills_field = |path: &String| folder.image_size(path).is_ok_and(|size| size.x >= FIELD.x && size.y >= FIELD.y);
    let backdrop =
        folder.list("map", &["png", "jpg"]).iter().filter_map(|path| folder.resolve(path)).rfind(fills_field);
    let start =
        move |library| Ok(Next::go(Classic::new(library, import, backdrop.unwrap_or("map/glade.png".into()), auto)?));
    Ok(Next::go(Loading::new(folder.clone(), &folder.list("plist", &["plist"]), start)))
}

fn bout(matchup: &Matchup, auto: bool) -> Result<Bout> {
    let mut battle = Battle::new(matchup, 0);
    battle.command(Command::Auto(auto))?;
    Ok(Bout::new(battle))
}

impl Classic {
    fn new(mut library: Library, import: Import, backdrop: String, auto: bool) -> Result<Self> {
        let mut definitions: HashMap<&str, AnimationDef> = HashMap::new();
        for clip in &import.clips {
            let action = definitions
                .entry(&clip.art)
                .or_insert_with(|| AnimationDef::new(clip.art.as_str()))
                .action(clip.action);
            // The original skips frames that no atlas has, and so does a game made for it.
            action.set_fps(classic::FPS.into())?.add_pattern(clip.pattern.as_str(), 1..=clip.frames, true)?;
            action.mode = if clip.loops { Mode::LOOP } else { Mode::ONCE };
        }
        let (mut outlines, mut measurer) = (HashMap::new(), Puppets::default());
        for (art, definition) in definitions {
            let animation = library.define(definition)?;
            let standing = measurer.pose(
                &animation,
                Play::index(animation.action_index("idle").unwrap_or(0)),
                0.0,
                Placement::default(),
            )?;
            outlines.insert(art.into(), measurer.manager.bounds(standing)?.unwrap_or_default());
        }
        let bout = bout(&Matchup::new(&import.content, None, None)?, auto)?;
        Ok(Self { library, clips: import.clips, backdrop, bout, puppets: Puppets::default(), outlines })
    }

    fn head(&self, unit: &UnitView<'_>) -> Vec2 {
        let outline = self.outlines[unit.info.art.as_str()];
        Vec2::new(unit.position.x, unit.position.y + (outline.y + outline.height) * unit.info.scale + 8.0)
    }

    fn draw_field(&mut self, screen: &mut Screen) -> Result<()> {
        // The classic game gives each clip a scale and a rotation.
        let look = |art: &str, action: &str, at: celfray_battle::Point| {
            let clip = self.clips.iter().find(|clip| clip.art == art && clip.action == action);
            let mut placement = placed(Vec2::new(at.x, at.y), clip.map_or(1.0, |clip| clip.scale), Color::WHITE);
            placement.rotation = clip.map_or(0.0, |clip| clip.rotation);
            placement
        };
        for unit in self.bout.view().units() {
            let (art, mut placement) =
                (self.library.animation(&unit.info.art)?, look(&unit.info.art, unit.action, unit.position));
            (placement.scale, placement.flip_x, placement.z) =
                (placement.scale * unit.info.scale, unit.faces_right, -unit.position.y as i32);
            if unit.state == State::Dead {
                let lying = unit.seconds - art.action("dead")?.duration().as_seconds();
                placement.tint.a = (255.0 * (1.0 - lying / FADE_SECONDS).clamp(0.0, 1.0)) as u8;
            }
            self.puppets.pose(art, unit.action.as_str(), unit.seconds, placement)?;
        }
        for prop in self.bout.view().props() {
            self.puppets.pose(
                self.library.animation(prop.art)?,
                Play::default(),
                prop.seconds,
                look(prop.art, "default", prop.position),
            )?;
        }
        screen.backdrop(&self.backdrop)?;
        self.puppets.draw(screen)?;
        for unit in self.bout.view().units().filter(|unit| unit.state != State::Dead) {
            hud::life_bar(
                screen,
                &unit,
                Rect::new(self.head(&unit).x.round() - 28.0, self.head(&unit).y.round(), 56.0, 5.0),
            );
        }
        self.bout.draw_numbers(screen, |unit| self.head(unit) - Vec2::new(0.0, 14.0));
        Ok(())
    }

    fn draw_cards(&mut self, screen: &mut Screen) -> Result<()> {
        let heroes = || self.bout.view().units().filter(|unit| unit.side == Side::Heroes);
        for hero in heroes() {
            let (area, outline) = (card(hero.id.0).0, self.outlines[hero.info.art.as_str()]);
            hud::card_back(screen, area, &hero, self.bout.seconds_since(0));
            let fit = (area.width - 8.0) / outline.width.max(outline.height).max(1.0);
            let mut portrait =
                placed(hud::centre(area) + hud::centre(outline) * Vec2::new(fit, -fit), fit, Color::WHITE);
            portrait.flip_x = true;
            self.puppets.pose(self.library.animation(&hero.info.art)?, "idle", 0.0, portrait)?;
        }
        self.puppets.draw(screen)?;
        heroes().for_each(|hero| hud::card_front(screen, card(hero.id.0).0, &hero));
        Ok(())
    }
}

impl Scene for Classic {
    fn handle(&mut self, input: &Input) -> Result<Next> {
        if let Some(hero) = (1..=3).find(|&hero| card(hero).takes(input)) {
            // A card that is not lit does nothing.
            let _ = self.bout.battle.command(Command::Cast(UnitId(hero)));
        }
        let chosen = |button: Button| self.bout.result_seconds().is_some() && button.takes(input);
        let next = if chosen(QUIT) {
            Next::Quit
        } else if chosen(MENU) {
            Next::Menu
        } else {
            Next::Stay
        };
        if chosen(RETRY) {
            self.bout = bout(self.bout.battle.matchup(), self.bout.battle.is_auto())?;
        }
        Ok(next)
    }

    fn update(&mut self, seconds: f64, _: &mut Screen) -> Result<Next> {
        self.bout.update(seconds).map(|()| Next::Stay)
    }

    fn draw(&mut self, screen: &mut Screen) -> Result<()> {
        self.draw_field(screen)?;
        self.draw_cards(screen)?;
        let battle = &self.bout.battle;
        if self.bout.result_seconds().is_some() {
            screen.fill(screen.field(), hud::GLASS);
            screen.text(
                result::title(battle),
                Vec2::new(400.0, 310.0),
                Align::Centre,
                60.0,
                if battle.stars() > 0 { hud::GOLD } else { hud::RED },
            );
            screen.text(&self.bout.sentence(), Vec2::new(400.0, 260.0), Align::Centre, 17.0, hud::PAPER);
            [(RETRY, "Retry"), (MENU, "Menu"), (QUIT, "Quit")]
                .into_iter()
                .for_each(|(button, label)| button.draw(screen, label, false));
        } else if !battle.is_fighting() && battle.outcome().is_none() {
            screen.text(
                "When a portrait lights up, click it or press its number",
                Vec2::new(400.0, 162.0),
                Align::Centre,
                15.0,
                hud::PAPER,
            );
        }
        Ok(())
    }

    fn summary(&self) -> Option<String> {
        Some(self.bout.sentence())
    }

    fn is_unfinished(&self) -> bool {
        self.bout.result_seconds().is_none()
    }

    fn size(&self) -> Vec2 {
        FIELD
    }
}
