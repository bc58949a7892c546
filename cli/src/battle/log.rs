//! A battle's events and result, as JSON lines or as sentences.

use std::collections::BTreeMap;
use std::io::{self, Write};

use celfray_battle::{Battle, Cause, Event, EventKind, Limit, Outcome, Side, TICKS_PER_SECOND, UnitId};
use celfray_tools::answers::result_json;
use serde_json::{Value as Json, json};

use crate::console::say;

pub struct Log {
    json: bool,
    /// Kept, because the dead leave the view with their wave.
    titles: BTreeMap<UnitId, String>,
}

fn seconds(tick: u32) -> f64 {
    f64::from(tick) / f64::from(TICKS_PER_SECOND)
}

pub fn result_sentence(battle: &Battle) -> String {
    let result = match battle.outcome() {
        Some(Outcome::Win) => format!("The heroes win with {} of 3 stars", battle.stars()),
        Some(Outcome::Loss) => "The enemies win".into(),
        Some(Outcome::Draw) => "Both sides fall".into(),
        Some(Outcome::TimeOut) => match battle.ended_by() {
            Some(Limit::Work) => "The battle is stopped at Celfray's limit on work".into(),
            Some(_) => "The battle is stopped at Celfray's limit on its length".into(),
            None => "Time runs out".into(),
        },
        None => "The battle is unfinished".into(),
    };
    format!(
        "{result} after {:.1} s (tick {}, hash {:016x}).",
        seconds(battle.tick()),
        battle.tick(),
        battle.state_hash()
    )
}

impl Log {
    pub fn new(json: bool) -> Self {
        Self { json, titles: BTreeMap::new() }
    }

    pub fn events(&mut self, battle: &Battle, out: &mut dyn Write) -> io::Result<()> {
        if self.json {
            return (0..battle.events().len()).try_for_each(|index| say!(out, "{}", event_json(battle, index)));
        }
        if battle.events().iter().any(|event| matches!(event.kind, EventKind::Wave | EventKind::Summon)) {
            self.titles
                .extend(battle.view(0.0).units().map(|unit| (unit.id, format!("{} #{}", unit.info.title, unit.id.0))));
        }
        for (index, event) in battle.events().iter().enumerate() {
            let working = battle.explanation(index);
            let Some(sentence) = self.sentence(battle, event, working.is_some()) else { continue };
            say!(out, "{:7.2} s  {sentence}", seconds(event.tick))?;
            working.into_iter().try_for_each(|working| say!(out, "{:13}{working}", ""))?;
        }
        Ok(())
    }

    fn sentence(&self, battle: &Battle, event: &Event, is_explained: bool) -> Option<String> {
        let unit = |id| self.titles.get(&id).map_or("someone", String::as_str);
        let name = |cause| battle.matchup().content().name_of(cause).map_or("the rules", |name| name.as_str());
        let Event { amount, life, .. } = event;
        let source = unit(event.source);
        let target = unit(event.target);
        let cause = name(event.cause);
        let buff = name(event.buff);
        Some(match event.kind {
            EventKind::Wave => format!("wave {amount} of {} enters", battle.wave().1),
            EventKind::Ultimate => format!("{source} casts {cause}"),
            EventKind::Damage => {
                let verb = if event.critical { "critically hits" } else { "hits" };
                let shielded =
                    if event.absorbed > 0 { format!(", {} shielded", event.absorbed) } else { String::new() };
                format!("{source} {verb} {target} for {amount} ({cause}{shielded}), leaving {life}")
            }
            EventKind::Dodge => format!("{target} dodges {cause}"),
            EventKind::Immune => {
                format!("{target} is immune to {}", if event.buff == Cause::Rules { cause } else { buff })
            }
            EventKind::Heal => format!("{target} regains {amount} life ({cause})"),
            EventKind::Shield => format!("{target} gains a shield of {amount} ({cause})"),
            EventKind::BuffGained => format!("{target} gains {buff} ({cause})"),
            EventKind::BuffLost if event.cause == Cause::Rules => format!("{buff} on {target} ends"),
            EventKind::BuffLost => format!("{target} loses {buff} ({cause})"),
            EventKind::Push => format!("{source} moves {target} by {amount} pixels"),
            EventKind::Interrupt => format!("{target} is interrupted in {cause}"),
            EventKind::Death => format!("{target} dies"),
            EventKind::Summon => format!("{source} summons {target}"),
            EventKind::Revive => format!("{target} revives with {amount} life"),
            EventKind::NoRoom => format!("there is no room for what {cause} brings"),
            EventKind::Move => format!("{target} leaps {amount} pixels ({cause})"),
            EventKind::StacksLost => format!("{buff} on {target} falls to {amount} stacks ({cause})"),
            EventKind::Value => format!("{buff} on {target} now has the value {amount}"),
            EventKind::Capped => format!("{amount} for {target} is past a limit, and is cut to it"),
            EventKind::Energy if is_explained => format!("{target}'s energy changes by {amount} ({cause})"),
            _ => return None,
        })
    }

    /// The JSON log has all this in its last line.
    pub fn summary(&self, battle: &Battle, out: &mut dyn Write) -> io::Result<()> {
        if self.json {
            return Ok(());
        }
        writeln!(out)?;
        say!(out, "{:24} {:>8} {:>8} {:>8} {:>6}", "hero", "damage", "healing", "taken", "kills")?;
        for hero in battle.totals().iter().filter(|totals| totals.side == Side::Heroes) {
            let title = &self.titles[&hero.unit];
            let fate = if hero.alive { "" } else { "  dead" };
            say!(
                out,
                "{title:24} {:8} {:8} {:8} {:6}{fate}",
                hero.damage,
                hero.healing,
                hero.damage_taken,
                hero.kills
            )?;
        }
        writeln!(out)?;
        say!(out, "{}", result_sentence(battle))
    }
}

fn event_json(battle: &Battle, index: usize) -> String {
    let event = &battle.events()[index];
    let name = |cause| battle.matchup().content().name_of(cause).map(|name| json!(name.as_str()));
    let id = |unit: UnitId| (unit != UnitId::NONE).then(|| json!(unit.0));
    let is_damage = event.kind == EventKind::Damage;
    let subject = match event.kind {
        EventKind::Action | EventKind::Ultimate => event.source,
        EventKind::Death | EventKind::Interrupt => event.target,
        _ => UnitId::NONE,
    };
    let fields = [
        ("event", Some(json!(event.kind.name()))),
        ("unit", id(subject)),
        ("source", id(event.source)),
        ("target", id(event.target)),
        ("amount", (is_damage || event.amount != 0).then(|| json!(event.amount))),
        (
            "life",
            matches!(event.kind, EventKind::Damage | EventKind::Heal | EventKind::Revive).then(|| json!(event.life)),
        ),
        ("cause", name(event.cause)),
        ("buff", name(event.buff)),
        ("kind", is_damage.then(|| json!(event.damage_kind.name()))),
        ("absorbed", (event.absorbed > 0).then(|| json!(event.absorbed))),
        ("critical", event.critical.then_some(Json::Bool(true))),
        ("working", battle.explanation(index).map(Json::from)),
    ];
    // Written by hand to keep `tick` and `event` in front, where a reader looks.
    let mut line = format!("{{\"tick\":{}", event.tick);
    line.extend(fields.into_iter().filter_map(|(key, value)| Some(format!(",\"{key}\":{}", value?))));
    if event.kind == EventKind::End
        && let Json::Object(result) = result_json(battle)
    {
        line.extend(result.iter().filter(|(key, _)| *key != "tick").map(|(key, value)| format!(",\"{key}\":{value}")));
    }
    line + "}"
}
