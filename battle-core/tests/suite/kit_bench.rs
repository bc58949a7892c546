//! The bench that skills are tried on.
//!
//! Everyone is idle, with 1,000 life, 100 attack and 100 magic. The heroes H, P and Q stand at 600, 500 and 400, with
//! 1,000, 400 and 700 life, and the enemies A, B and C at 680, 780 and 1,000. H uses the skill `S` once, on tick 1.

use celfray_battle::{Battle, Event, EventKind, Matchup, Stat, UnitView};
use serde_json::{Value, json};

use crate::arena::{load, merge, unit};

pub const H: u32 = 1;
pub const P: u32 = 2;
pub const Q: u32 = 3;
pub const A: u32 = 4;
pub const B: u32 = 5;
pub const C: u32 = 6;

const NAMES: [&str; 6] = ["H", "P", "Q", "A", "B", "C"];

pub struct Bench {
    pub content: Value,
    seed: u64,
}

pub fn kind_of_unit() -> Value {
    json!({"stats": {"life": 1000, "attack": 100, "magic": 100}, "interval": 1, "attack": "idle"})
}

pub fn give(buff: &str) -> Value {
    json!({"type": "buff", "buff": buff})
}

pub fn give_self(buff: &str) -> Value {
    json!({"type": "buff", "buff": buff, "target": {"pick": "self"}})
}

pub fn physical(percent: impl Into<Value>) -> Value {
    json!({"type": "damage", "percent": percent.into()})
}

pub fn magic(percent: impl Into<Value>) -> Value {
    json!({"type": "damage", "kind": "magic", "percent": percent.into()})
}

pub fn pure(amount: impl Into<Value>) -> Value {
    json!({"type": "damage", "kind": "pure", "amount": amount.into()})
}

pub fn area(radius: u32) -> Value {
    json!({"pick": "area", "radius": radius})
}

pub fn around_self(radius: u32) -> Value {
    json!({"pick": "area", "radius": radius, "from": "self"})
}

/// `effect` with more fields.
pub fn with(mut effect: Value, more: Value) -> Value {
    merge(&mut effect, &more);
    effect
}

pub fn stun(seconds: f64) -> Value {
    json!({"type": "buff", "buff": "stun", "seconds": seconds})
}

/// H uses that skill.
pub fn skill(skill: Value) -> Bench {
    let team = |names: &[&str], posts: [u32; 3]| -> Value {
        names.iter().zip(posts).map(|(name, x)| json!({"unit": name, "post": [x, 0]})).collect()
    };
    let content = json!({
        "version": 2,
        "rules": {"energy_per_action": 0, "energy_per_life": 0, "energy_per_kill": 0, "first_side": "heroes"},
        "units": NAMES.iter().map(|&name| (name, kind_of_unit())).collect::<Value>(),
        "skills": {"idle": {"effects": []}, "strike": {"hits": [0.5], "effects": [physical(100)]}, "S": skill},
        "buffs": {"stun": {"seconds": 2, "controls": ["stun"]}},
        "stages": {"bench": {"enter_seconds": 0, "heroes": team(&NAMES[..3], [600, 500, 400]), "waves": [team(&NAMES[3..], [680, 780, 1000])]}},
    });
    Bench { content, seed: 1 }
        .unit(H, json!({"opening": ["S"]}))
        .member(P, json!({"life": 400}))
        .member(Q, json!({"life": 700}))
}

/// H has that passive, `passive`.
pub fn passive(buff: Value) -> Bench {
    skill(json!({"effects": []})).buff("passive", buff).unit(H, json!({"passives": ["passive"]}))
}

impl Bench {
    pub fn patch(mut self, patch: Value) -> Self {
        merge(&mut self.content, &patch);
        self
    }

    pub fn buff(self, name: &str, buff: Value) -> Self {
        self.patch(json!({"buffs": {name: buff}}))
    }

    pub fn skill(self, name: &str, skill: Value) -> Self {
        self.patch(json!({"skills": {name: skill}}))
    }

    pub fn unit(self, id: u32, patch: Value) -> Self {
        self.patch(json!({"units": {NAMES[id as usize - 1]: patch}}))
    }

    pub fn member(mut self, id: u32, patch: Value) -> Self {
        let stage = &mut self.content["stages"]["bench"];
        let index = id as usize - 1;
        merge(if id < A { &mut stage["heroes"][index] } else { &mut stage["waves"][0][index - 3] }, &patch);
        self
    }

    /// It deals 100 physical damage to its nearest enemy at 0.5 s, 1.5 s and so on: on ticks 31, 91 and so on.
    pub fn strikes(self, id: u32) -> Self {
        self.unit(id, json!({"attack": "strike"}))
    }

    /// It uses `skill` once, on tick 1.
    pub fn uses(self, id: u32, skill: Value) -> Self {
        let name = format!("of_{id}");
        self.skill(&name, skill).unit(id, json!({"opening": [name]}))
    }

    /// It applies `effect` to its nearest enemy once, `seconds` after tick 1.
    pub fn does(self, id: u32, seconds: f64, effect: Value) -> Self {
        self.uses(id, json!({"hits": [seconds], "effects": [effect]}))
    }

    pub fn start(&self) -> Battle {
        Battle::new(&Matchup::new(&load(&self.content), None, None).unwrap(), self.seed)
    }

    /// To `seconds` after tick 1.
    pub fn run(&self, seconds: f64) -> Fight {
        Fight::of(self.start(), seconds)
    }

    /// With that many seeds.
    pub fn runs(&self, seeds: u64, seconds: f64) -> impl Iterator<Item = Fight> + use<> {
        let matchup = self.start().matchup().clone();
        (0..seeds).map(move |seed| Fight::of(Battle::new(&matchup, seed), seconds))
    }
}

pub struct Fight(pub Battle);

impl Fight {
    fn of(mut battle: Battle, seconds: f64) -> Self {
        battle.advance(1 + (seconds * 60.0).round() as u32);
        Self(battle)
    }

    pub fn events(&self, kind: EventKind, target: u32) -> impl Iterator<Item = &Event> {
        self.0.events().iter().filter(move |event| event.kind == kind && event.target.0 == target)
    }

    pub fn ticks(&self, kind: EventKind, target: u32) -> Vec<u32> {
        self.events(kind, target).map(|event| event.tick).collect()
    }

    /// The life that each hit has cost it.
    pub fn hits(&self, target: u32) -> Vec<i64> {
        self.events(EventKind::Damage, target).map(|event| event.amount).collect()
    }

    pub fn heals(&self, target: u32) -> Vec<i64> {
        self.events(EventKind::Heal, target).map(|event| event.amount).collect()
    }

    /// What A, B and C have lost.
    pub fn losses(&self) -> [i64; 3] {
        [A, B, C].map(|id| self.hits(id).iter().sum())
    }

    pub fn unit(&self, id: u32) -> UnitView<'_> {
        unit(&self.0, id)
    }

    pub fn stat(&self, id: u32, stat: Stat) -> f64 {
        self.unit(id).stat(stat)
    }

    pub fn x(&self, id: u32) -> f32 {
        self.unit(id).position.x
    }

    pub fn has(&self, id: u32, buff: &str) -> bool {
        self.0.view(0.0).buffs().any(|held| held.holder.0 == id && held.info.name.as_str() == buff)
    }

    /// Which of A, B and C have that buff.
    pub fn holders(&self, buff: &str) -> [bool; 3] {
        [A, B, C].map(|id| self.has(id, buff))
    }
}
