//! The battle's random numbers.

use crate::basics::WHOLE_PERCENT;

/// SplitMix64: small, fast, and the same everywhere.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Dice {
    state: u64,
    /// The rolls that a test has chosen and that are yet to come.
    #[cfg(feature = "scripted-dice")]
    pub script: Option<&'static [u32]>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self {
            state: seed,
            #[cfg(feature = "scripted-dice")]
            script: None,
        }
    }

    pub fn state(&self) -> u64 {
        self.state
    }

    /// A number from 0 to `bound` - 1.
    pub fn below(&mut self, bound: u32) -> u32 {
        #[cfg(feature = "scripted-dice")]
        if let Some(script) = &mut self.script {
            let roll = *script.split_off_first().expect("the battle rolled more often than its script says");
            assert!(roll < bound, "the scripted roll {roll} is not below {bound}");
            return roll;
        }
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        (((mixed >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// Certain and impossible chances use no roll, so adding one to content shifts no other.
    pub fn passes(&mut self, chance: i32) -> bool {
        chance >= WHOLE_PERCENT || (chance > 0 && (self.below(WHOLE_PERCENT as u32) as i32) < chance)
    }
}
