//! The classic rules, tick by tick and with nothing clever: the oracle for the engine, and the
//! baseline of its benchmark.

/// One unit of `spriteConfig.json`.
#[derive(Debug, Clone, Copy)]
pub struct Fighter {
    pub melee: bool,
    pub life: i32,
    pub attack: i32,
    pub interval: u32,
    pub power: i32,
    pub attack_frames: u32,
}

/// Units are numbered from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Happening {
    Ultimate(u32),
    Damage { source: u32, target: u32, amount: i32, life: i32 },
    Death(u32),
    End { heroes_win: bool },
}

const POSTS: [(f64, f64); 6] = [(355., 317.), (190., 290.), (80., 300.), (445., 300.), (550., 313.), (720., 355.)];

/// The two config files that describe `fighters`.
pub fn config_files(fighters: &[Fighter; 6]) -> (String, &'static str) {
    let unit = |(index, fighter): (usize, &Fighter)| {
        let Fighter { life, attack, power, attack_frames, .. } = fighter;
        format!(
            r#"{{"id": {}, "name": "u{index}", "type": {}, "life": {life}, "attack": {attack}, "attackSpeed": {}, "power": {power},
            "magicGroup": [{{"magic1": 1, "magic2": 1}}],
            "stateNum": [{{"idleNum": 1, "runNum": 4, "attackNum": {attack_frames}, "deadNum": 4}}]}}"#,
            index + 1,
            if fighter.melee { 1 } else { 2 },
            f64::from(fighter.interval) / 60.0
        )
    };
    let units: Vec<String> = fighters.iter().enumerate().map(unit).collect();
    (format!("[{}]", units.join(",\n")), r#"[{"id": 1, "name": "bolt", "count": 3}]"#)
}

/// Plays a fight into `log`. A hero with the energy casts if `wants_to_cast(tick, hero)`.
pub fn play(fighters: &[Fighter; 6], wants_to_cast: impl Fn(u32, u32) -> bool, log: &mut Vec<(u32, Happening)>) {
    let mut life = fighters.map(|fighter| fighter.life);
    let (mut alive, mut energy, mut timer, mut locked_until) = ([true; 6], [0i64; 6], [0; 6], [0; 6]);
    let mut target = [3, 3, 3, 0, 0, 0];
    let mut shots: Vec<(u32, usize)> = Vec::new();
    for tick in 301.. {
        let mut hurt = |source: usize, target: usize, log: &mut Vec<(u32, Happening)>| {
            let amount = fighters[source].attack;
            life[target] -= amount;
            log.push((
                tick,
                Happening::Damage { source: source as u32 + 1, target: target as u32 + 1, amount, life: life[target] },
            ));
        };
        for hero in 0..3 {
            if alive[hero] && energy[hero] >= fighters[hero].power.into() && wants_to_cast(tick, hero as u32 + 1) {
                energy[hero] = 0;
                locked_until[hero] = tick + 5 * fighters[hero].attack_frames;
                log.push((tick, Happening::Ultimate(hero as u32 + 1)));
                (3..6).filter(|&enemy| alive[enemy]).for_each(|enemy| hurt(hero, enemy, log));
            }
        }
        shots.retain(|&(due, shooter)| {
            if due == tick {
                hurt(shooter, target[shooter], log);
                energy[shooter] += 2 * i64::from(fighters[shooter].attack);
            }
            due != tick
        });
        for unit in (0..6).filter(|&unit| alive[unit]) {
            timer[unit] = if tick < locked_until[unit] { 0 } else { timer[unit] + 1 };
            if timer[unit] >= fighters[unit].interval {
                timer[unit] = 0;
                if fighters[unit].melee {
                    hurt(unit, target[unit], log);
                    energy[unit] += 2 * i64::from(fighters[unit].attack);
                } else {
                    let (from, to) = (POSTS[unit], POSTS[target[unit]]);
                    shots.push((tick + 1 + ((from.0 - to.0).hypot(from.1 - to.1) / 5.0).ceil() as u32, unit));
                }
            }
        }
        for unit in 0..6 {
            if alive[unit] && life[unit] < 0 {
                alive[unit] = false;
                log.push((tick, Happening::Death(unit as u32 + 1)));
            }
        }
        let (first_hero, first_enemy) = ((0..3).find(|&unit| alive[unit]), (3..6).find(|&unit| alive[unit]));
        let (Some(first_hero), Some(first_enemy)) = (first_hero, first_enemy) else {
            return log.push((tick, Happening::End { heroes_win: first_enemy.is_none() }));
        };
        for unit in (0..6).filter(|&unit| alive[unit]) {
            target[unit] = if unit < 3 { first_enemy } else { first_hero };
        }
    }
}
