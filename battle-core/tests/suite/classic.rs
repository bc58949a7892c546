//! The classic import against the plain loop of its rules.

use celfray_battle::{Battle, Command, Event, EventKind, Matchup, Outcome, UnitId, classic};

use crate::plain_loop::{self, Fighter, Happening};

fn random_fighters(seed: u64) -> [Fighter; 6] {
    let mut dice = fastrand::Rng::with_seed(seed);
    // Coarse numbers make ties, zero life and double wipes common.
    let (step, slowest) = (*dice.choice(&[1, 10]).unwrap(), *dice.choice(&[4, 60, 400]).unwrap());
    std::array::from_fn(|_| Fighter {
        melee: dice.bool(),
        life: dice.i32(0..=200 / step) * step,
        attack: dice.i32(1..=40 / step) * step,
        interval: dice.u32(1..=slowest),
        power: dice.i32(0..=150 / step) * step,
        attack_frames: dice.u32(1..=14),
    })
}

fn import(sprites: &str, magic: &str) -> Result<classic::Import, celfray_battle::Error> {
    classic::import(("spriteConfig.json", sprites.as_bytes()), ("magicConfig.json", magic.as_bytes()))
}

fn start(fighters: &[Fighter; 6]) -> Battle {
    let (sprites, magic) = plain_loop::config_files(fighters);
    Battle::new(&Matchup::new(&import(&sprites, magic).unwrap().content, None, None).unwrap(), 0)
}

fn happening(event: &Event, outcome: Option<Outcome>) -> Option<(u32, Happening)> {
    let Event { source: UnitId(source), target: UnitId(target), amount, life, .. } = *event;
    Some((
        event.tick,
        match event.kind {
            EventKind::Ultimate => Happening::Ultimate(source),
            EventKind::Damage => Happening::Damage { source, target, amount: amount as i32, life: life as i32 },
            EventKind::Death => Happening::Death(target),
            EventKind::End => Happening::End { heroes_win: outcome == Some(Outcome::Win) },
            _ => return None,
        },
    ))
}

#[test]
fn events_equal_the_plain_loops_tick_for_tick() {
    for seed in 0..600 {
        let fighters = random_fighters(seed);
        let mut battle = start(&fighters);
        // Never, always, and by command on some ticks.
        let wants = |tick: u32, hero: u32| [false, true, (tick + 7 * hero).is_multiple_of(23)][seed as usize % 3];
        battle.command(Command::Auto(seed % 3 == 1)).unwrap();
        let mut ours = Vec::new();
        while battle.outcome().is_none() {
            let next_tick = battle.tick() + 1;
            for hero in (1..=3).filter(|&hero| seed % 3 == 2 && wants(next_tick, hero)) {
                let _ = battle.command(Command::Cast(UnitId(hero)));
            }
            battle.advance(if seed % 3 == 2 { 1 } else { u32::MAX });
            ours.extend(battle.events().iter().filter_map(|event| happening(event, battle.outcome())));
        }
        let mut plain = Vec::new();
        plain_loop::play(&fighters, wants, &mut plain);
        assert_eq!(ours, plain, "seed {seed}: {fighters:?}");
    }
}

#[test]
fn a_fight_that_no_one_can_win_is_capped() {
    let mut battle = start(&random_fighters(1).map(|fighter| Fighter { attack: 0, interval: 300, ..fighter }));
    battle.run_to_end();
    assert_eq!((battle.outcome(), battle.tick()), (Some(Outcome::TimeOut), 300 + 3600 * 60));
}

#[test]
fn faults_in_both_files_are_named_together() {
    let (sprites, magic) = plain_loop::config_files(&random_fighters(1));
    let error = import(
        &sprites.replacen("\"life\"", "\"lfe\"", 1).replacen("\"deadNum\": 4", "\"deadNum\": 0", 1),
        "[{\"id\": 1}]",
    );
    assert_eq!(
        error.unwrap_err().to_string().lines().collect::<Vec<_>>(),
        [
            "spriteConfig.json:1: [0]: `life` is missing",
            "spriteConfig.json:3: [0].stateNum[0].deadNum: `deadNum` must be from 1 to 999, not 0",
            "magicConfig.json:1: [0]: `name` is missing",
            "magicConfig.json:1: [0]: `count` is missing",
        ]
    );
    let error = import(&sprites.replacen("\"magic2\": 1", "\"magic2\": 5", 1), magic).unwrap_err();
    assert!(error.to_string().ends_with("`magic2` is 5, but magicConfig.json has no magic with that id"), "{error}");
}

#[test]
fn a_spreadsheets_export_reads_like_the_clean_file() {
    let (sprites, magic) = plain_loop::config_files(&[Fighter { life: 100, ..random_fighters(2)[0] }; 6]);
    let messy = format!(
        "\u{feff}// exported\r\n{}",
        sprites.replace("\"life\": 100", "\"life\": \"100.0\", \"note\": null").replace("}]}", "},]}")
    );
    assert_eq!(import(&messy, magic).unwrap().json, import(&sprites, magic).unwrap().json);
}
