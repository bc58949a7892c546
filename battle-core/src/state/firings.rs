//! How often the triggers that have a limit have fired. It outlasts their buffs, and their holders' deaths.

use super::reserved::Reserved;
use crate::basics::UnitId;

/// One trigger of one buff, on one unit.
pub(crate) type TriggerKey = (UnitId, u16, u8);

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Fired {
    pub in_wave: i64,
    pub in_battle: i64,
}

/// In the order in which they first fired.
#[derive(Debug, Clone, Default)]
pub(crate) struct Firings(Reserved<(TriggerKey, Fired)>);

impl Firings {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Reserved(Vec::with_capacity(capacity)))
    }

    pub fn all(&self) -> &[(TriggerKey, Fired)] {
        &self.0.0
    }

    pub fn of(&self, key: TriggerKey) -> Fired {
        self.all().iter().find(|(known, _)| *known == key).map(|&(_, fired)| fired).unwrap_or_default()
    }

    pub fn count(&mut self, key: TriggerKey) {
        let before = self.of(key);
        let fired = Fired { in_wave: before.in_wave + 1, in_battle: before.in_battle + 1 };
        match self.0.0.iter_mut().find(|(known, _)| *known == key) {
            Some(entry) => entry.1 = fired,
            None => self.0.0.push((key, fired)),
        }
    }

    /// Only the first `heroes` units come to the next wave.
    pub fn start_wave(&mut self, heroes: usize) {
        self.0.0.retain(|((unit, ..), _)| unit.0 as usize <= heroes);
        self.0.0.iter_mut().for_each(|(_, fired)| fired.in_wave = 0);
    }
}
