//! Pick five heroes and a stage, or another scene.

use std::rc::Rc;

use anyhow::Result;
use celfray_anim::{Color, Rect, Vec2};
use celfray_battle::{Battle, Lineup, Matchup, Side, Stat, UnitInfo};

use super::battle::BattleScene;
use super::swarm::Swarm;
use super::viewer::Viewer;
use super::{Next, Scene, classic};
use crate::art::{self, Art, placed};
use crate::folder::Folder;
use crate::gfx::{Align, Screen};
use crate::hud::{self, Button};
use crate::input::{Input, contains};
use crate::puppets::Puppets;

const TEAM: usize = 5;
const HEROES: usize = 12;
/// The level that the sample content gives the heroes of each stage.
const LEVELS: [u32; 3] = [5, 10, 14];

pub const FIGHT: Button = Button(Rect::new(960.0, 100.0, 280.0, 64.0), '\n');
pub const OTHERS: [(Button, &str); 4] = [
    (Button(Rect::new(960.0, 62.0, 136.0, 30.0), 'C'), "Classic"),
    (Button(Rect::new(1104.0, 62.0, 136.0, 30.0), 'V'), "Viewer"),
    (Button(Rect::new(960.0, 26.0, 136.0, 30.0), 'S'), "Swarm"),
    (Button(Rect::new(1104.0, 26.0, 136.0, 30.0), 'K'), "Skeleton"),
];

pub fn card(index: usize) -> Rect {
    Rect::new(52.0 + 146.0 * (index % 6) as f32, 222.0 - 142.0 * (index / 6) as f32, 92.0, 92.0)
}

pub fn stage_button(index: usize) -> Button {
    Button(Rect::new(960.0, 278.0 - 46.0 * index as f32, 280.0, 38.0), char::from(b'1' + index as u8))
}

pub struct Menu {
    art: Rc<Art>,
    stage: usize,
    /// Indices into the content's units.
    team: Vec<usize>,
    seed: u64,
    seconds: f64,
    puppets: Puppets,
}

impl Menu {
    pub fn new(art: Rc<Art>) -> Result<Self> {
        let usual = Battle::new(&Matchup::new(&art.content, None, None)?, 0);
        let team =
            usual.totals().iter().filter(|unit| unit.side == Side::Heroes).map(|hero| hero.kind.into()).collect();
        Ok(Self { art, stage: 0, team, seed: 0, seconds: 0.0, puppets: Puppets::default() })
    }

    fn battle(&mut self) -> Result<Next> {
        let content = &self.art.content;
        let names = self.team.iter().filter_map(|&index| content.units().nth(index)).map(|unit| unit.name.as_str());
        let stage = content.stages().nth(self.stage).map(|stage| stage.name.as_str());
        let matchup = Matchup::new(content, stage, Some(&Lineup::of_heroes(names, LEVELS[self.stage])))?;
        self.seed += 100;
        Ok(Next::go(BattleScene::new(self.art.clone(), &matchup, self.seed, false)?))
    }

    fn draw_card(&self, screen: &mut Screen, index: usize, unit: &UnitInfo) {
        let (area, picked) = (card(index), self.team.contains(&index));
        screen.rounded(
            hud::grown(area, 4.0),
            7.0,
            if picked {
                hud::GOLD
            } else if contains(area, screen.pointer) {
                hud::MIST
            } else {
                hud::NIGHT
            },
        );
        screen.fill(area, if picked { hud::BRONZE } else { hud::SLATE });
        screen.text(
            &unit.title,
            Vec2::new(hud::centre(area).x, area.y - 21.0),
            Align::Centre,
            15.0,
            if picked { hud::GOLD } else { hud::PAPER },
        );
        screen.text(&unit.role, Vec2::new(hud::centre(area).x, area.y - 37.0), Align::Centre, 12.0, hud::MIST);
    }
}

impl Scene for Menu {
    fn handle(&mut self, input: &Input) -> Result<Next> {
        if let Some(hero) = (0..HEROES).find(|&hero| input.clicks(card(hero))) {
            match self.team.iter().position(|&member| member == hero) {
                Some(place) => drop(self.team.remove(place)),
                // A sixth pick takes the place of the first.
                None => {
                    self.team =
                        self.team.iter().copied().skip(usize::from(self.team.len() == TEAM)).chain([hero]).collect()
                }
            }
        }
        self.stage = (0..LEVELS.len()).find(|&stage| stage_button(stage).takes(input)).unwrap_or(self.stage);
        Ok(match OTHERS.iter().position(|(button, _)| button.takes(input)) {
            Some(0) => classic::open(Folder::BuiltIn, false)?,
            Some(1) => Next::go(Viewer::new(Folder::BuiltIn, "battle/knight.xml")),
            Some(2) => Next::go(Swarm::new(&self.art, Swarm::USUAL_COUNT)?),
            Some(_) => Next::go(Viewer::new(Folder::BuiltIn, "skeleton/herald_ske.json")),
            None if FIGHT.takes(input) && self.team.len() == TEAM => self.battle()?,
            None if *input == Input::Escape => Next::Quit,
            None => Next::Stay,
        })
    }

    fn update(&mut self, seconds: f64, _: &mut Screen) -> Result<Next> {
        self.seconds += seconds;
        Ok(Next::Stay)
    }

    fn draw(&mut self, screen: &mut Screen) -> Result<()> {
        let art = self.art.clone();
        let units: Vec<&UnitInfo> = art.content.units().take(HEROES).collect();
        art.content.stages().nth(self.stage).map_or(Ok(()), |stage| screen.backdrop(&art::backdrop(stage)))?;
        for (place, &hero) in self.team.iter().enumerate() {
            let at = placed(Vec2::new(360.0 + 140.0 * place as f32, 372.0), 0.6, Color::WHITE);
            self.puppets.pose(art.get(&units[hero].art)?, "idle", self.seconds + place as f64 * 0.3, at)?;
        }
        art.banner(
            &mut self.puppets,
            screen,
            ("stay", self.seconds),
            placed(Vec2::new(640.0, 636.0), 1.0, Color::WHITE),
            "Celfray",
        )?;

        screen.rounded(Rect::new(16.0, 16.0, 1248.0, 346.0), 14.0, hud::GLASS);
        let about = match (0..HEROES).find(|&hero| contains(card(hero), screen.pointer)).map(|hero| units[hero]) {
            Some(unit) => {
                let [life, attack, magic] = [Stat::Life, Stat::Attack, Stat::Magic].map(|stat| unit.stat(stat));
                format!("{}, {}: life {life}, attack {attack}, magic {magic}", unit.title, unit.name.replace('_', " "))
            }
            None => format!("Pick five heroes ({} of {TEAM})", self.team.len()),
        };
        screen.text(&about, Vec2::new(48.0, 331.0), Align::Left, 18.0, hud::PAPER);
        screen.text("Pick a stage", Vec2::new(960.0, 331.0), Align::Left, 18.0, hud::PAPER);
        for (index, unit) in units.iter().enumerate() {
            self.draw_card(screen, index, unit);
            art.portrait(&mut self.puppets, unit, card(index))?;
        }
        for (index, stage) in art.content.stages().enumerate() {
            stage_button(index).draw(screen, &stage.title, index == self.stage);
        }
        FIGHT.draw(screen, if self.team.len() == TEAM { "Fight!" } else { "Pick five" }, self.team.len() == TEAM);
        OTHERS.iter().for_each(|(button, label)| button.draw(screen, label, false));
        self.puppets.draw(screen)
    }

    fn summary(&self) -> Option<String> {
        Some(format!("The menu: stage {}, heroes {:?}.", self.stage + 1, self.team))
    }
}
