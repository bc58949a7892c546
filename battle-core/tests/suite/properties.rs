//! What holds for any content and any commands. Every case is seeded.

use std::collections::BTreeSet;

use celfray_battle::{
    Battle, Command, Content, Event, EventKind, Lineup, Matchup, Outcome, Replay, State, UnitId, limits,
};
use fastrand::Rng;
use serde_json::json;

use crate::arena::load;
use crate::random_content::Maker;
use crate::random_formulas::Enricher;

fn random_battle(seed: u64, extreme: bool) -> Battle {
    let plain = Maker { dice: Rng::with_seed(seed), extreme }.content();
    let content = load(&if seed.is_multiple_of(3) { plain } else { Enricher(Rng::with_seed(!seed)).enrich(plain) });
    Battle::new(&Matchup::new(&content, None, None).unwrap(), seed)
}

/// Plays with commands that depend on the tick alone, moving by `advance`. Returns the events and hashes on the way.
fn play(
    battle: &mut Battle,
    until: u32,
    advance: impl Fn(&mut Battle, u32, &mut Vec<Event>),
) -> (Vec<Event>, Vec<u64>) {
    const STRIDE: u32 = 37;
    let (mut events, mut hashes) = (Vec::new(), Vec::new());
    while battle.outcome().is_none() && battle.tick() < until {
        if battle.tick().is_multiple_of(STRIDE) {
            let mut dice = Rng::with_seed(battle.seed() ^ u64::from(battle.tick()) << 20);
            let _ = battle.command(if dice.u8(..8) == 0 {
                Command::Auto(dice.bool())
            } else {
                Command::Cast(UnitId(dice.u32(0..7)))
            });
            hashes.push(battle.state_hash());
        }
        advance(battle, (STRIDE - battle.tick() % STRIDE).min(until - battle.tick()), &mut events);
    }
    hashes.push(battle.state_hash());
    (events, hashes)
}

fn skipping(battle: &mut Battle, ticks: u32, events: &mut Vec<Event>) {
    events.extend_from_slice(battle.advance(ticks));
}

fn stepping(battle: &mut Battle, ticks: u32, events: &mut Vec<Event>) {
    (0..ticks).for_each(|_| events.extend_from_slice(battle.step_without_skipping()));
}

#[test]
fn skipping_equals_stepping() {
    let mut kinds = BTreeSet::new();
    for seed in 0..400 {
        let battle = random_battle(seed, false);
        let (skipped, stepped) =
            (play(&mut battle.clone(), u32::MAX, skipping), play(&mut battle.clone(), u32::MAX, stepping));
        let first_difference = skipped.0.iter().zip(&stepped.0).find(|(skipped, stepped)| skipped != stepped);
        assert!(skipped == stepped, "seed {seed}: {first_difference:?}");
        kinds.extend(skipped.0.iter().map(|event| event.kind.name()));
    }
    assert_eq!(
        kinds.len(),
        EventKind::StacksLost as usize + 1,
        "the random content must reach every kind of event: {kinds:?}"
    );
}

#[test]
fn restoring_at_any_tick_gives_the_same_end() {
    for seed in 0..150 {
        let mut whole = random_battle(seed, false);
        let mut part = whole.clone();
        let (events, _) = play(&mut whole, u32::MAX, skipping);
        // Off the ticks of commands, so that none is given twice.
        let tick = Rng::with_seed(seed).u32(..whole.tick()) / 37 * 37 + 1 + seed as u32 % 36;
        let (before, _) = play(&mut part, tick, skipping);

        let saved = Replay::parse("save.json", Replay::record_with_content(&part).to_json().as_bytes()).unwrap();
        let carried = saved.verify(&saved.carried_content().unwrap().unwrap());
        assert_eq!(carried.unwrap().state_hash(), part.state_hash(), "seed {seed}");
        for mut restored in [part.clone(), saved.verify(part.matchup().content()).unwrap()] {
            let (after, _) = play(&mut restored, u32::MAX, skipping);
            assert_eq!(
                (restored.state_hash(), &after[..]),
                (whole.state_hash(), &events[before.len()..]),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn every_battle_ends_and_the_dead_never_act() {
    for seed in 0..500 {
        let mut battle = random_battle(seed, seed % 2 == 0);
        battle.command(Command::Auto(true)).unwrap();
        let mut dead = BTreeSet::new();
        while battle.outcome().is_none() {
            for event in battle.advance(211) {
                match event.kind {
                    EventKind::Death => assert!(dead.insert(event.target), "seed {seed}: {event:?}"),
                    EventKind::Revive => assert!(dead.remove(&event.target), "seed {seed}: {event:?}"),
                    EventKind::Action | EventKind::Ultimate => {
                        assert!(!dead.contains(&event.source), "seed {seed}: {event:?}")
                    }
                    EventKind::Heal | EventKind::BuffGained => {
                        assert!(!dead.contains(&event.target), "seed {seed}: {event:?}")
                    }
                    _ => {}
                }
            }
            for unit in battle.view(0.5).units() {
                assert_eq!(unit.state == State::Dead, dead.contains(&unit.id), "seed {seed}");
                assert!((0..=unit.max_life).contains(&unit.life) && unit.seconds >= 0.0, "seed {seed}: {unit:?}");
            }
            assert!(battle.view(0.5).props().all(|prop| prop.position.x.is_finite()) && battle.tick() <= limits::TICKS);
        }
    }
}

/// `scripts/test-platforms` runs this on other processors.
#[test]
fn random_battles_have_the_same_hashes_everywhere() {
    let hash_of = |seed| {
        let mut battle = random_battle(seed, seed % 4 == 0);
        battle.set_explaining(seed % 5 == 0);
        play(&mut battle, 3000, skipping).1.into_iter().fold(0, u64::wrapping_add)
    };
    assert_eq!(format!("{:016x}", (0..120).map(hash_of).fold(0, u64::wrapping_add)), "9b8f9e5949db43d2");
}

#[test]
fn mirrored_line_ups_win_equally_often() {
    let content = Content::sample();
    for team in [
        ["knight", "rogue", "pyromancer", "archer", "bard"],
        ["berserker", "monk", "frost_witch", "necromancer", "archer"],
    ] {
        let members = team.map(|unit| json!({"unit": unit, "level": 5}));
        let lineup = Lineup::from_json("mirror", json!({"heroes": members, "enemies": members}).to_string());
        let matchup = Matchup::new(&content, None, Some(&lineup)).unwrap();
        let outcomes: Vec<_> = (0..2000)
            .map(|seed| {
                let mut battle = Battle::new(&matchup, seed);
                battle.command(Command::Auto(true)).unwrap();
                battle.run_to_end();
                battle.outcome().unwrap()
            })
            .collect();
        let [wins, losses] =
            [Outcome::Win, Outcome::Loss].map(|wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count());
        // Three standard deviations of a fair coin.
        assert!(wins + losses > 1800 && wins.abs_diff(losses) < 134, "{team:?}: {wins} wins, {losses} losses");
    }
}

#[test]
fn a_steady_step_does_not_allocate() {
    for stage in Content::sample().stages() {
        let original = Battle::new(&Matchup::new(&Content::sample(), Some(&stage.name), None).unwrap(), 5);
        let mut battle = original.clone();
        battle.command(Command::Auto(true)).unwrap();
        let heap = allocation_counter::measure(|| {
            while battle.outcome().is_none() {
                battle.advance(1);
                std::hint::black_box((battle.view(0.5).units().count(), battle.view(0.5).props().count()));
            }
        });
        assert_eq!(heap.count_total, 0, "{}", stage.name);
    }
}
