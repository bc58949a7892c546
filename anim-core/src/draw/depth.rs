//! The order in which instances are drawn: by z, then by age.

use crate::{Group, Manager, Phase};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Ranked {
    /// z in the high half, biased to sort unsigned, and the generation in the low half.
    key: u64,
    pub slot: u32,
}

/// Sorts the visible instances, and remembers the result: most frames change no z.
#[derive(Debug, Default)]
pub(super) struct DepthOrder {
    /// The visible instances, in slot order, when they were last sorted.
    gathered: Vec<Ranked>,
    sorted: Vec<Ranked>,
    scratch: Vec<Ranked>,
}

impl DepthOrder {
    pub fn update(&mut self, manager: &Manager, group: Option<Group>) -> &[Ranked] {
        let placed = manager.instances.slots().iter().zip(manager.placements.slots()).zip(0..);
        let visible = placed.filter_map(|((instance, placement), slot)| {
            let placement = placement.as_ref()?;
            let z = placement.z.cast_unsigned() ^ (1 << 31);
            (placement.visible
                & (instance.clock.phase != Phase::Despawning)
                & group.is_none_or(|group| group == instance.clock.group))
            .then_some(Ranked { key: u64::from(z) << 32 | u64::from(instance.generation), slot })
        });
        if !visible.clone().eq(self.gathered.iter().copied()) {
            self.gathered.clear();
            self.gathered.extend(visible);
            self.sorted.clone_from(&self.gathered);
            self.scratch.clone_from(&self.gathered);
            self.sort();
        }
        &self.sorted
    }

    /// A radix sort over only those bytes of the key that differ and are out of order.
    fn sort(&mut self) {
        if self.sorted.len() < 128 {
            return self.sorted.sort_unstable_by_key(|ranked| ranked.key);
        }
        let first = self.sorted[0].key;
        let mut differing = self.sorted.iter().fold(0, |bits, ranked| bits | ranked.key ^ first);
        if self.sorted.is_sorted_by_key(|ranked| ranked.key as u32) {
            differing &= u64::MAX << 32;
        }
        for shift in (0..64).step_by(8).filter(|shift| (differing >> shift) as u8 != 0) {
            let digit = |ranked: &Ranked| usize::from((ranked.key >> shift) as u8);
            let mut next = [0; 256];
            self.sorted.iter().for_each(|ranked| next[digit(ranked)] += 1);
            let mut total = 0;
            for start in &mut next {
                total += std::mem::replace(start, total);
            }
            for ranked in &self.sorted {
                self.scratch[next[digit(ranked)]] = *ranked;
                next[digit(ranked)] += 1;
            }
            std::mem::swap(&mut self.sorted, &mut self.scratch);
        }
    }
}
