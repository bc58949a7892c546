//! Formula constants and rule switches.

use crate::basics::WHOLE_PERCENT;
use crate::form::{Choice, Flag, Form, Large, Percent, Seconds, Whole, Worked};
use crate::formula::{Number, scope};
use crate::{Outcome, limits};

#[derive(Debug, Clone)]
pub(crate) struct Rules {
    pub defence_constant: i64,
    /// In place of the formula that uses `defence_constant`.
    pub mitigation: Option<Number>,
    pub minimum_damage: i64,
    pub crit_damage: i32,
    pub dodge_cap: i32,
    pub energy_per_action: i32,
    pub energy_per_kill: i32,
    pub energy_per_life: i32,
    /// None if no hit makes a unit flinch.
    pub hurt_share: Option<i32>,
    pub hurt_ticks: i32,
    pub order_by_weight: bool,
    pub order_gap: i32,
    pub wait_first_interval: bool,
    pub heroes_first: bool,
    /// The least life with which a unit lives.
    pub least_life: i64,
    pub double_wipe: Outcome,
    pub recast: bool,
    pub chain_limit: u8,
    pub max_buffs: Option<usize>,
    pub max_shots: Option<usize>,
    pub max_summons: Option<usize>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            defence_constant: 100,
            mitigation: None,
            minimum_damage: 1,
            crit_damage: 2 * WHOLE_PERCENT,
            dodge_cap: WHOLE_PERCENT,
            energy_per_action: 100,
            energy_per_kill: 200,
            energy_per_life: 800,
            hurt_share: None,
            hurt_ticks: 18,
            order_by_weight: false,
            order_gap: 0,
            wait_first_interval: false,
            heroes_first: false,
            least_life: 1,
            double_wipe: Outcome::Draw,
            recast: false,
            chain_limit: 4,
            max_buffs: None,
            max_shots: None,
            max_summons: None,
        }
    }
}

impl Rules {
    pub fn read(form: &mut Form<'_, '_>) -> Self {
        let mut rules = Self::default();
        let amount = Whole(0, limits::ENERGY);
        macro_rules! set {
            ($field:ident, $key:literal, $kind:expr, $about:literal $(, $convert:expr)?) => {
                if let Some(value) = form.optional($key, $about, $kind) {
                    rules.$field = $($convert)?(value);
                }
            };
        }
        let count = |value: i32| Some(value as usize);
        set!(
            defence_constant,
            "defence_constant",
            Large(1, limits::AMOUNT),
            "K in damage / (1 + defence / K). Default 100."
        );
        rules.mitigation = form.in_scope(scope::LEVEL | scope::BATTLE | scope::HIT | scope::MITIGATION, |form| {
            let about = "The damage that is left of `damage` against `defence`. Default: by `defence_constant`.";
            form.optional("mitigation", about, Worked(Large(0, limits::AMOUNT)))
        });
        set!(
            minimum_damage,
            "minimum_damage",
            Large(0, limits::AMOUNT),
            "Defence never takes a hit below this. Default 1."
        );
        set!(crit_damage, "crit_damage", Percent(100, 10_000), "A critical hit's damage, in percent. Default 200.");
        set!(dodge_cap, "dodge_cap", Percent(0, 100), "The greatest chance to dodge. Default 100.");
        set!(energy_per_action, "energy_per_action", amount, "Gained on an action's first hit time. Default 100.");
        set!(energy_per_kill, "energy_per_kill", amount, "Gained by the killer. Default 200.");
        set!(
            energy_per_life,
            "energy_per_life",
            amount,
            "Gained, pro rata, for losing all of one's life. Default 800."
        );
        set!(
            hurt_share,
            "hurt_share",
            Percent(0, 100),
            "A hit above this share of maximum life interrupts. Default: none does.",
            Some
        );
        set!(hurt_ticks, "hurt_seconds", Seconds::Positive, "How long such a hit stops a unit. Default 0.3.");
        set!(
            order_by_weight,
            "order",
            Choice(&[("lineup", false), ("weight", true)]),
            "Who on a side acts first. Default lineup."
        );
        set!(order_gap, "order_gap", Seconds::Any, "The time between first actions in that order. Default 0.");
        set!(
            wait_first_interval,
            "wait_first_interval",
            Flag,
            "Whether an interval passes before the first action. Default false."
        );
        set!(
            heroes_first,
            "first_side",
            Choice(&[("seed", false), ("heroes", true)]),
            "Which side goes first within a tick. Default seed."
        );
        set!(
            least_life,
            "death",
            Choice(&[("at_zero", 1), ("below_zero", 0)]),
            "The life at which a unit dies. Default at_zero."
        );
        let wipes = [("draw", Outcome::Draw), ("heroes", Outcome::Win), ("enemies", Outcome::Loss)];
        set!(double_wipe, "double_wipe", Choice(&wipes), "Who wins if both sides fall on one tick. Default draw.");
        set!(recast, "recast", Flag, "Whether an ultimate may cut into an ultimate. Default false.");
        set!(
            chain_limit,
            "chain_limit",
            Whole(1, 16),
            "How many triggers may set each other off. Default 4.",
            |depth| depth as u8
        );
        set!(
            max_buffs,
            "max_buffs",
            Whole(0, limits::BUFFS_PER_UNIT as i32),
            "Buffs on one unit; a further one is dropped. Default 128.",
            count
        );
        set!(
            max_shots,
            "max_shots",
            Whole(0, limits::SHOTS as i32),
            "Shots in flight; a further one lands at once. Default 4096.",
            count
        );
        set!(
            max_summons,
            "max_summons",
            Whole(0, 64),
            "Living summons on one side; a further one fails. Default: as many as fit.",
            count
        );
        rules
    }
}
