//! Two fleets of strip-animated planes that collide by their frames' boxes.

use std::time::Instant;

use anyhow::Result;
use celfray_anim::{Affine, Animation, Color, InstanceId, Manager, Placement, Play, Rect, Time, Vec2};

use super::{FIELD, Next, Scene};
use crate::art::Art;
use crate::gfx::{Align, Screen};
use crate::hud::{self, Button};
use crate::input::Input;

const SKY: Vec2 = Vec2::new(12_800.0, 7200.0);
/// The side of a cell of the collision grid: no two hulls further apart than this can touch.
const CELL: f32 = 48.0;
const COLUMNS: usize = (SKY.x / CELL) as usize + 3;
const HULL: Option<&[u8]> = Some(b"hull");

pub const FEWER: Button = Button(Rect::new(856.0, 664.0, 92.0, 38.0), 'v');
pub const MORE: Button = Button(Rect::new(958.0, 664.0, 92.0, 38.0), '^');
const ZOOM: Button = Button(Rect::new(1060.0, 664.0, 92.0, 38.0), 'Z');
const MENU: Button = Button(Rect::new(1162.0, 664.0, 92.0, 38.0), 'M');

struct Fleet {
    art: Animation,
    /// 1 to fly right, -1 left.
    heading: f32,
    ids: Vec<InstanceId>,
    positions: Vec<Vec2>,
    velocities: Vec<Vec2>,
}

pub struct Swarm {
    manager: Manager,
    fleets: [Fleet; 2],
    explosion: Animation,
    count: usize,
    random: fastrand::Rng,
    /// For each cell, one of the first fleet's planes in it; and for each of those, the next in its cell.
    grid: (Vec<Option<u32>>, Vec<Option<u32>>),
    destroyed: u64,
    zoom: f32,
    /// Smoothed milliseconds: of the manager's step, and of the whole update.
    costs: [f64; 2],
}

fn cell(position: Vec2) -> usize {
    (position.y.clamp(0.0, SKY.y) / CELL) as usize * COLUMNS
        + (position.x.clamp(0.0, SKY.x) / CELL) as usize
        + COLUMNS
        + 1
}

impl Swarm {
    pub const USUAL_COUNT: usize = 30_000;

    pub fn new(art: &Art, count: usize) -> Result<Self> {
        let get = |name: &str| art.library.animation(&format!("swarm/{name}.xml")).cloned();
        let fleet =
            |art, heading| Fleet { art, heading, ids: Vec::new(), positions: Vec::new(), velocities: Vec::new() };
        let mut swarm = Self {
            manager: Manager::new(),
            fleets: [fleet(get("red")?, 1.0), fleet(get("blue")?, -1.0)],
            explosion: get("explosion")?,
            count,
            random: fastrand::Rng::with_seed(1),
            grid: Default::default(),
            destroyed: 0,
            zoom: 0.25,
            costs: [0.0; 2],
        };
        swarm.reinforce(1.0).map(|()| swarm)
    }

    /// Brings each fleet to its size. New planes appear within `depth` of their own half, from its edge.
    fn reinforce(&mut self, depth: f32) -> Result<()> {
        for (fleet, z) in self.fleets.iter_mut().zip(0..) {
            while fleet.ids.len() > self.count / 2 {
                self.manager.despawn(fleet.remove(fleet.ids.len() - 1))?;
            }
            while fleet.ids.len() < self.count / 2 {
                let position = Vec2::new(
                    SKY.x / 2.0 * (1.0 - fleet.heading * (1.0 - depth * self.random.f32())),
                    SKY.y * self.random.f32(),
                );
                let velocity =
                    Vec2::new(fleet.heading * (220.0 + 200.0 * self.random.f32()), 120.0 * self.random.f32() - 60.0);
                let mut placement = Placement::at(position);
                // One z for each texture keeps a fleet in one batch.
                (placement.rotation, placement.z) = (-velocity.y.atan2(velocity.x).to_degrees(), z);
                let id = self.manager.spawn(&fleet.art)?;
                self.manager.place(id, placement)?;
                self.manager.play(id, Play::default())?;
                self.manager.seek(id, Time::from_millis(self.random.i64(0..200)))?;
                fleet.ids.push(id);
                fleet.positions.push(position);
                fleet.velocities.push(velocity);
            }
        }
        Ok(())
    }

    fn collide(&mut self) -> Result<()> {
        let ([red, blue], (first, next)) = (&mut self.fleets, &mut self.grid);
        first.clear();
        first.resize(cell(SKY) + COLUMNS + 2, None);
        next.clear();
        next.extend(red.positions.iter().zip(0..).map(|(&position, plane)| first[cell(position)].replace(plane)));
        let mut lost = Vec::new();
        for index in (0..blue.ids.len()).rev() {
            let (id, at) = (blue.ids[index], blue.positions[index]);
            let cells = [cell(at) - COLUMNS, cell(at), cell(at) + COLUMNS]
                .into_iter()
                .flat_map(|middle| middle - 1..=middle + 1);
            let mut near = cells
                .flat_map(|cell| std::iter::successors(first[cell], |&plane| next[plane as usize]))
                .map(|plane| plane as usize);
            // A plane that has just been destroyed has a stale id, and so hits nothing.
            let Some(other) =
                near.find(|&other| self.manager.overlaps(id, HULL, red.ids[other], HULL).unwrap_or(false))
            else {
                continue;
            };
            let mut placement = Placement::at((at + red.positions[other]) * 0.5);
            (placement.scale, placement.z) = (Vec2::ONE * 1.8, 2);
            self.manager.despawn(blue.remove(index))?;
            self.manager.despawn(red.ids[other])?;
            let explosion = self.manager.spawn(&self.explosion)?;
            self.manager.place(explosion, placement)?;
            self.manager.play(explosion, Play::default())?;
            lost.push(other);
        }
        self.destroyed += 2 * lost.len() as u64;
        lost.sort_unstable();
        for &plane in lost.iter().rev() {
            red.remove(plane);
        }
        Ok(())
    }
}

impl Fleet {
    fn remove(&mut self, index: usize) -> InstanceId {
        self.positions.swap_remove(index);
        self.velocities.swap_remove(index);
        self.ids.swap_remove(index)
    }
}

impl Scene for Swarm {
    fn handle(&mut self, input: &Input) -> Result<Next> {
        if MORE.takes(input) || FEWER.takes(input) {
            self.count = if MORE.takes(input) { self.count + 10_000 } else { self.count.saturating_sub(10_000) }
                .clamp(2000, 200_000);
            self.reinforce(0.9)?;
        }
        match *input {
            Input::Wheel(turns) => self.zoom = (self.zoom * 1.2f32.powi(turns)).clamp(0.1, 2.0),
            _ if ZOOM.takes(input) => self.zoom = if self.zoom > 0.6 { 0.1 } else { self.zoom * 2.5 },
            _ => {}
        }
        Ok(if MENU.takes(input) { Next::Menu } else { Next::Stay })
    }

    fn update(&mut self, seconds: f64, _: &mut Screen) -> Result<Next> {
        let start = Instant::now();
        self.manager.advance(Time::from_seconds(seconds)?)?;
        let stepped = start.elapsed();
        let wrap = |value: f32, size: f32| {
            value
                + if value < 0.0 {
                    size
                } else if value > size {
                    -size
                } else {
                    0.0
                }
        };
        for fleet in &mut self.fleets {
            for (position, &velocity) in fleet.positions.iter_mut().zip(&fleet.velocities) {
                let moved = *position + velocity * seconds as f32;
                *position = Vec2::new(wrap(moved.x, SKY.x), wrap(moved.y, SKY.y));
            }
            self.manager.set_positions(&fleet.ids, &fleet.positions)?;
        }
        self.collide()?;
        self.reinforce(0.02)?;
        for (cost, spent) in self.costs.iter_mut().zip([stepped, start.elapsed()]) {
            *cost += (1000.0 * spent.as_secs_f64() - *cost) * 0.1;
        }
        Ok(Next::Stay)
    }

    fn draw(&mut self, screen: &mut Screen) -> Result<()> {
        screen.fill(screen.field(), Color::new(22, 38, 66, 255));
        screen.instances(
            &mut self.manager,
            None,
            Affine::scale_then_move(Vec2::ONE * self.zoom, (FIELD - SKY * self.zoom) * 0.5),
        )?;
        let planes = self.fleets[0].ids.len() + self.fleets[1].ids.len();
        let rows = [
            ("Planes", planes.to_string()),
            ("Explosions", (self.manager.len() - planes).to_string()),
            ("Destroyed", self.destroyed.to_string()),
            ("Animation", format!("{:.2} ms", self.costs[0])),
            ("Whole update", format!("{:.2} ms", self.costs[1])),
        ];
        screen.rounded(Rect::new(18.0, 546.0, 290.0, 158.0), 12.0, Color { a: 235, ..hud::NIGHT });
        for ((name, value), y) in rows.iter().zip([674.0, 646.0, 618.0, 590.0, 562.0]) {
            screen.text(name, Vec2::new(36.0, y), Align::Left, 18.0, hud::MIST);
            screen.text(value, Vec2::new(290.0, y), Align::Right, 18.0, hud::GOLD);
        }
        [(FEWER, "Fewer"), (MORE, "More"), (ZOOM, "Zoom"), (MENU, "Menu")]
            .into_iter()
            .for_each(|(button, label)| button.draw(screen, label, false));
        Ok(())
    }

    fn summary(&self) -> Option<String> {
        let planes = self.fleets[0].ids.len() + self.fleets[1].ids.len();
        Some(format!("{planes} planes fly, {} explode, and {} are gone.", self.manager.len() - planes, self.destroyed))
    }
}
