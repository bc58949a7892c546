//! Random content that uses every mechanic, in combinations that no designer would choose.

use fastrand::Rng;
use serde_json::{Map, Value, json};

const EACH: usize = 6;

pub struct Maker {
    pub dice: Rng,
    /// Takes numbers from the far ends of what loads.
    pub extreme: bool,
}

impl Maker {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        // Not a usize, which rolls otherwise on a 32-bit processor.
        choices[self.dice.u64(..choices.len() as u64) as usize]
    }

    fn name(&mut self, prefix: &str) -> String {
        format!("{prefix}{}", self.dice.u64(..EACH as u64))
    }

    fn number(&mut self, usual: i32, most: i32) -> i32 {
        if self.extreme && self.dice.u8(..3) == 0 { self.pick(&[1, most]) } else { self.dice.i32(1..=usual) }
    }

    fn seconds(&mut self) -> f64 {
        f64::from(self.number(120, 216_000)) / 60.0
    }

    fn some(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> Value) -> Value {
        (0..self.dice.u64(1..=most as u64)).map(|_| make(self)).collect()
    }

    fn maybe(&mut self, object: &mut Value, key: &str, make: impl FnOnce(&mut Self) -> Value) {
        if self.dice.u8(..3) == 0 {
            object[key] = make(self);
        }
    }

    fn target(&mut self) -> Value {
        let pick = self.pick(&[
            "nearest",
            "nearest",
            "farthest",
            "random",
            "first",
            "front_row",
            "back_row",
            "lowest",
            "highest",
            "area",
            "all",
            "self",
        ]);
        let mut target = json!({"pick": pick, "side": self.pick(&["enemies", "enemies", "allies"]), "dead": self.dice.u8(..10) == 0});
        self.maybe(&mut target, "count", |maker| maker.number(3, 64).into());
        if pick == "area" {
            target["radius"] = self.number(300, 100_000).into();
        }
        target
    }

    fn effect(&mut self, depth: u8) -> Value {
        let (amount, percent) = (self.number(60, 1_000_000_000), self.number(150, 100_000));
        let mut effect = match self.dice.u8(..if depth < 2 { 15 } else { 13 }) {
            0 => json!({"type": "heal", "amount": amount}),
            1 => json!({"type": "shield", "amount": amount, "seconds": self.seconds()}),
            2 => json!({"type": "energy", "amount": amount * self.pick(&[-1, 1])}),
            3..=5 => json!({"type": "buff", "buff": self.name("b")}),
            6 => json!({"type": "dispel", "tag": "tag"}),
            7 => json!({"type": "summon", "unit": self.name("u"), "seconds": self.seconds()}),
            8 => json!({"type": "revive", "percent": percent}),
            9 => {
                json!({"type": "push", "distance": self.number(200, 100_000) * self.pick(&[-1, 1]), "seconds": self.seconds()})
            }
            10..=12 => {
                json!({"type": "damage", "kind": self.pick(&["physical", "magic", "pure"]), "amount": amount, "per_level": amount, "percent": percent})
            }
            _ => json!({
                "type": "shot", "speed": self.number(900, 100_000), "follows_shooter": self.dice.bool(),
                "lost": self.pick(&["fizzle", "retarget", "land", "hit_dead"]), "effects": self.some(2, |maker| maker.effect(depth + 1)),
            }),
        };
        self.maybe(&mut effect, "target", Self::target);
        self.maybe(&mut effect, "chance", |maker| maker.dice.u8(..=100).into());
        effect
    }

    fn effects(&mut self) -> Value {
        self.some(3, |maker| maker.effect(0))
    }

    fn skill(&mut self) -> Value {
        let mut hits = [self.seconds() / 2.0, self.seconds() / 2.0, 0.0];
        hits.sort_by(f64::total_cmp);
        let mut skill = json!({"hits": hits[self.dice.u64(..3) as usize..], "recovery": self.seconds() / 2.0, "effects": self.effects()});
        self.maybe(&mut skill, "target", Self::target);
        self.maybe(&mut skill, "range", |maker| maker.number(300, 100_000).into());
        self.maybe(&mut skill, "freeze", |maker| maker.seconds().into());
        self.maybe(&mut skill, "immune", |maker| json!([maker.pick(&["stagger", "stun"])]));
        skill
    }

    fn buff(&mut self, index: usize) -> Value {
        let controls = ["stun", "freeze", "airborne", "root", "silence", "disarm", "taunt", "charm", "invulnerable"];
        let mut buff = self
            .pick(&[
                r#"{}"#,
                r#"{"stacking": "stack", "max_stacks": 255}"#,
                r#"{"stacking": "strongest", "family": "f"}"#,
            ])
            .parse::<Value>()
            .unwrap();
        buff["tags"] = json!(["tag"]);
        if self.dice.u8(..5) > 0 {
            buff["seconds"] = self.seconds().into();
        }
        let stat = self.pick(&["life", "attack", "defence", "speed", "haste", "dodge"]);
        self.maybe(&mut buff, "controls", |maker| json!([maker.pick(&controls)]));
        self.maybe(&mut buff, "percent", |maker| json!({stat: maker.number(200, 10_100) - 100}));
        self.maybe(&mut buff, "add", |maker| json!({stat: maker.number(50, 10_000) * maker.pick(&[-1, 1])}));
        self.maybe(&mut buff, "tick", |maker| json!({"every": maker.seconds(), "effects": maker.effects()}));
        self.maybe(&mut buff, "trigger", |maker| {
            let mut trigger = json!({"on": maker.pick(&["hit", "hurt", "kill", "death", "low_life"]), "once": index > 0 && maker.dice.bool(), "effects": maker.effects()});
            if trigger["on"] == "low_life" {
                trigger["below"] = 50.into();
            }
            trigger
        });
        if index > 0 {
            self.maybe(&mut buff, "aura", |maker| json!({"buff": "b0", "side": maker.pick(&["allies", "enemies"]), "radius": maker.number(400, 100_000)}));
        }
        buff
    }

    fn unit(&mut self) -> Value {
        let big = 1_000_000_000;
        let mut unit = json!({
            "stats": {
                "life": self.number(900, big), "attack": self.number(60, big), "magic": self.number(60, big), "defence": self.number(80, big),
                "speed": self.number(200, 100_000), "crit": self.number(40, 10_000), "dodge": self.number(30, 100), "lifesteal": self.number(20, 10_000),
            },
            "growth": {"life": self.number(20, big), "attack": self.number(5, big)},
            "interval": self.seconds(), "energy": self.number(600, big) - 1, "position": self.number(500, 100_000),
            "row": self.pick(&["front", "middle", "back"]), "weight": self.dice.u8(..),
            "attack": "strike", "rotation": self.some(3, |maker| if maker.dice.bool() { "strike".into() } else { maker.name("s").into() }),
            "ultimate": self.name("s"),
        });
        self.maybe(&mut unit, "entry", |maker| maker.name("s").into());
        self.maybe(&mut unit, "passives", |maker| maker.some(2, |maker| maker.name("b").into()));
        unit
    }

    fn team(&mut self) -> Value {
        self.some(5, |maker| json!({"unit": maker.name("u"), "level": maker.number(5, 10_000)}))
    }

    fn table(&mut self, prefix: &str, make: impl Fn(&mut Self, usize) -> Value) -> Value {
        (0..EACH).map(|index| (format!("{prefix}{index}"), make(self, index))).collect::<Map<_, _>>().into()
    }

    pub fn content(&mut self) -> Value {
        let mut skills = self.table("s", |maker, _| maker.skill());
        skills["strike"] =
            json!({"range": self.number(400, 100_000), "hits": [0.2], "effects": [{"type": "damage", "percent": 100}]});
        json!({
            "version": 1,
            "rules": {
                "hurt_share": self.number(30, 100), "order": self.pick(&["weight", "lineup"]), "order_gap": self.seconds() / 4.0,
                "recast": self.dice.bool(), "death": self.pick(&["at_zero", "below_zero"]), "crit_damage": self.number(200, 9900) + 100,
                "energy_per_life": self.number(900, 1_000_000_000), "chain_limit": self.number(4, 16),
                "max_buffs": self.number(6, 62) + 2, "max_shots": self.number(30, 4096), "max_summons": self.number(4, 32),
            },
            "units": self.table("u", |maker, _| maker.unit()),
            "skills": skills,
            "buffs": self.table("b", Self::buff),
            "stages": {"s": {
                "heroes": self.team(), "waves": self.some(3, Self::team), "time_limit": self.number(40, 3600),
                "enter_seconds": self.seconds() - 1.0 / 60.0, "rest_seconds": self.seconds() - 1.0 / 60.0, "recover_life": 20, "lanes": [0, 40],
            }},
        })
    }
}
