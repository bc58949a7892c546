//! Turns random content into random content of version 2: formulas for numbers, and the later fields.

use fastrand::Rng;
use serde_json::{Value, json};

pub struct Enricher(pub Rng);

const ANYWHERE: [&str; 12] = [
    "target.life_share * 3",
    "self.energy % 7 - 2",
    "count(enemies, unit.has(tag)) + level",
    "target.distance / 90",
    "self.stacks(b1) + target.value(b2) / 9",
    "time % 3",
    "self.casting",
    "summoner.attack / (target.defence + 1)",
    "pow(self.life, level) / target.life",
    "target.ahead and not target.summoned",
    "sum(allies, unit.shield) / 20",
    "level",
];
const IN_EFFECTS: [&str; 4] = ["dealt / 9", "random(0, 3)", "number + hit - targets", "not target.already_hit"];
const EVENTS: [&str; 10] =
    ["damaged", "fatal", "dodge", "healed", "act", "interrupted", "wave", "gained", "end", "absorb"];

impl Enricher {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.u64(..choices.len() as u64) as usize]
    }

    fn formula(&mut self) -> Value {
        self.pick(&ANYWHERE).into()
    }

    fn name(&mut self, prefix: &str) -> String {
        format!("{prefix}{}", self.0.u8(..6))
    }

    fn maybe(&mut self, object: &mut Value, key: &str, make: impl FnOnce(&mut Self) -> Value) {
        if self.0.u8(..5) == 0 {
            object[key] = make(self);
        }
    }

    fn target(&mut self, target: &mut Value) {
        self.maybe(target, "where", Self::formula);
        self.maybe(target, "side", |_| "both".into());
        self.maybe(target, "from", |_| "self".into());
        self.maybe(target, "else", |_| json!({"pick": "highest", "by": "target.life_lost * 2"}));
    }

    fn effects(&mut self, effects: &mut Value) {
        for effect in effects.as_array_mut().unwrap() {
            match self.0.u8(..16) {
                0 => *effect = json!({"type": "move", "offset": self.0.i32(-90..90), "seconds": self.formula()}),
                1 => *effect = json!({"type": "value", "buff": self.name("b"), "add": self.formula()}),
                2 => *effect = json!({"type": "lose_life", "percent": 20, "can_kill": self.0.bool()}),
                3 => *effect = json!({"type": "dispel", "buff": self.name("b"), "stacks": 1}),
                4 => {
                    *effect = json!({"type": "group", "times": 2, "effects": [effect], "else": [{"type": "heal", "amount": 9}]})
                }
                5 => {
                    *effect = json!({"type": "dispel", "tag": "tag", "copy": self.0.bool(), "to": {"pick": "random", "side": "both"}})
                }
                _ => {}
            }
            self.maybe(effect, "if", |rich| if rich.0.bool() { rich.formula() } else { rich.pick(&IN_EFFECTS).into() });
            for key in ["amount", "seconds", "distance", "speed"] {
                if effect.get(key).is_some() {
                    self.maybe(effect, key, Self::formula);
                }
            }
            if effect["type"] == "summon" {
                self.maybe(effect, "at", |_| "target".into());
                self.maybe(effect, "keeps_side_standing", |_| true.into());
            }
            effect.get_mut("target").into_iter().for_each(|target| self.target(target));
            effect.get_mut("effects").into_iter().for_each(|inner| self.effects(inner));
        }
    }

    fn buff(&mut self, buff: &mut Value, is_from_aura: bool) {
        let stat = self.pick(&[
            "attack",
            "life",
            "speed",
            "damage_taken",
            "accuracy",
            "tenacity",
            "healing_taken",
            "energy_gain",
        ]);
        self.maybe(buff, "add", |rich| json!({stat: rich.formula()}));
        self.maybe(buff, "controls", |rich| json!([rich.pick(&["fear", "undying", "untargetable"])]));
        self.maybe(buff, "if", Self::formula);
        self.maybe(buff, "blocks", |_| "damage / 3".into());
        self.maybe(buff, "live", |_| true.into());
        self.maybe(buff, "outlasts_wave", |_| true.into());
        self.maybe(buff, "form", |rich| json!({"attack": rich.name("s"), "ultimate": rich.name("s"), "art": "other"}));
        if !is_from_aura {
            self.maybe(buff, "until", Self::formula);
            self.maybe(buff, "absorbs", |_| "not is_pure".into());
            buff["value"] = 50.into();
        }
        buff.get_mut("tick").into_iter().for_each(|tick| self.effects(&mut tick["effects"]));
        let Some(mut trigger) = buff.as_object_mut().unwrap().remove("trigger") else { return };
        self.effects(&mut trigger["effects"]);
        let mut later = json!({"on": self.pick(&EVENTS), "effects": trigger["effects"]});
        self.maybe(&mut later, "per_battle", |_| 2.into());
        self.maybe(&mut later, "by", |rich| rich.pick(&["giver", "other"]).into());
        self.maybe(&mut later, "cooldown", Self::formula);
        self.maybe(&mut trigger, "of", |rich| rich.pick(&["allies", "enemies"]).into());
        buff["triggers"] = json!([trigger, later]);
    }

    pub fn enrich(&mut self, mut content: Value) -> Value {
        content["version"] = 2.into();
        self.maybe(&mut content["rules"], "mitigation", |_| "damage * damage / (damage + defence)".into());
        self.maybe(&mut content["rules"], "max_summons", |_| 9.into());
        for skill in content["skills"].as_object_mut().unwrap().values_mut() {
            self.effects(&mut skill["effects"]);
            skill.get_mut("target").into_iter().for_each(|target| self.target(target));
        }
        for (name, buff) in content["buffs"].as_object_mut().unwrap() {
            self.buff(buff, name == "b0");
        }
        for unit in content["units"].as_object_mut().unwrap().values_mut() {
            self.maybe(unit, "priority", |rich| json!([{"skill": rich.name("s"), "if": rich.formula()}]));
        }
        content["stages"]["s"]["heroes"][0]["skills"] = json!({"s1": 3, "b1": 2});
        content["stages"]["s"]["heroes"][0]["life"] = 500.into();
        content
    }
}
