//! What a tree plays besides its own action: actions that are fading out, and layers.

use std::sync::Arc;

use crate::asset::ActionList;
use crate::clock::{Clock, ClockEvent, EventKind, GroupState, Phase, Playlist, Reach, Run};
use crate::pose::{MixStep, Played, Shown};
use crate::{Ending, Time, limits};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Source {
    Nothing,
    /// The instance's own clock.
    Own,
    Action(Clock),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Fade {
    /// Its one frame is the fade.
    pub clock: Clock,
    pub length: Time,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry {
    pub source: Source,
    /// None once it has faded in.
    pub fade: Option<Fade>,
}

#[derive(Debug, Clone)]
pub(crate) struct Layer {
    /// 0 has the instance's own action, and exists only while that fades in.
    pub number: u8,
    pub weight: f32,
    /// The nodes that it moves, with all under them; none for all.
    pub roots: Vec<u16>,
    pub mask: Option<Arc<[bool]>>,
    /// Oldest first. Only the last reports events.
    pub entries: Vec<Entry>,
    /// How long its last action took to fade in, and so takes to fade out if it restores.
    pub last_fade: Time,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Mixer {
    /// In rising order.
    pub layers: Vec<Layer>,
}

impl Fade {
    /// Held, at the rate of `like`. None if it takes no time.
    pub fn new(like: &Clock, length: Time) -> Option<Self> {
        let mut clock = *like;
        clock.phase = Phase::Playing;
        clock.set_entering(false);
        clock.hold_with((length.0, 0));
        (length > Time::ZERO).then_some(Self { clock, length })
    }

    fn share(mut self, now: i64, group: GroupState) -> f32 {
        self.clock.hold(now, self.clock.rate(group));
        1.0 - self.clock.time_left().0 as f32 / self.length.0 as f32
    }
}

impl Layer {
    pub fn new(number: u8) -> Self {
        Self { number, weight: 1.0, roots: Vec::new(), mask: None, entries: Vec::new(), last_fade: Time::ZERO }
    }

    /// The clock of the action that it was last told to play.
    pub fn clock(&self) -> Option<Clock> {
        if let Source::Action(clock) = self.entries.last()?.source { Some(clock) } else { None }
    }

    /// What was playing goes on in silence, to its own end, until `fade` has covered it.
    pub fn push(&mut self, source: Source, fade: Option<Fade>) {
        if let Some(Entry { source: Source::Action(clock), .. }) = self.entries.last_mut() {
            clock.ending = Ending::Hold;
            clock.set_entering(false);
        }
        if fade.is_none() {
            self.entries.clear();
        } else if self.entries.len() > limits::FADES {
            self.entries.remove(0);
            self.entries[0].fade = None;
        }
        self.entries.push(Entry { source, fade });
        self.drop_covered(i64::MIN);
    }

    /// Forgets what lies under a fade that has ended by `now`.
    fn drop_covered(&mut self, now: i64) {
        let has_ended = |entry: &Entry| entry.fade.is_some_and(|fade| fade.clock.passed_deadline(now).is_some());
        if let Some(index) = self.entries.iter().rposition(has_ended) {
            self.entries.drain(..index);
            self.entries[0].fade = None;
        }
        if let [Entry { source: Source::Nothing | Source::Own, fade: None }] = self.entries[..] {
            self.entries.clear();
        }
    }

    fn go(&mut self, root: &mut Run<'_, impl FnMut(ClockEvent)>, budget: u32, reach: Reach, group: GroupState) {
        let (number, limit, last) = (self.number, root.limit, self.entries.len().wrapping_sub(1));
        let mut finished_at = None;
        for (index, entry) in self.entries.iter_mut().enumerate() {
            let Source::Action(clock) = &mut entry.source else { continue };
            let report = |event: ClockEvent| {
                if index == last {
                    finished_at = (event.kind == EventKind::Finished).then_some(event.time).or(finished_at);
                    (root.report)(ClockEvent { layer: number, ..event });
                }
            };
            let playlist = &mut Playlist::default();
            Run { rate: clock.rate(group), clock, playlist, actions: root.actions, limit, budget, report }.go(reach);
        }
        let restored = self.clock().filter(|clock| clock.phase == Phase::Finished && clock.ending == Ending::Restore);
        if let Some((clock, at)) = restored.zip(finished_at) {
            let mut fade = Fade::new(&clock, self.last_fade);
            fade.iter_mut().for_each(|fade| fade.clock.release_timer(at, clock.rate(group)));
            self.drop_covered(at);
            self.push(Source::Nothing, fade);
        }
        if reach != Reach::FirstMarkers {
            self.drop_covered(limit);
        }
    }
}

impl Mixer {
    pub fn layer(&mut self, number: u8) -> &mut Layer {
        let index = self.layers.partition_point(|layer| layer.number < number);
        if self.layers.get(index).is_none_or(|layer| layer.number != number) {
            self.layers.insert(index, Layer::new(number));
        }
        &mut self.layers[index]
    }

    /// Drops the layers that hold nothing, and says whether none is left.
    pub fn tidy(&mut self) -> bool {
        self.layers.retain(|layer| !layer.entries.is_empty() || layer.weight != 1.0 || !layer.roots.is_empty());
        self.layers.is_empty()
    }

    /// The instance's own action fades in over `earlier`, or with none stands alone at once.
    pub fn start_own(&mut self, earlier: Option<(Clock, Fade)>) {
        let layer = self.layer(0);
        let Some((clock, fade)) = earlier else { return layer.entries.clear() };
        let entering = layer.entries.pop().and_then(|own| own.fade);
        layer.entries.push(Entry { source: Source::Action(clock), fade: entering });
        layer.push(Source::Own, Some(fade));
    }

    pub fn clocks(&self) -> impl Iterator<Item = &Clock> {
        self.layers.iter().flat_map(|layer| &layer.entries).flat_map(|entry| {
            let own = if let Source::Action(clock) = &entry.source { Some(clock) } else { None };
            own.into_iter().chain(entry.fade.as_ref().map(|fade| &fade.clock))
        })
    }

    pub fn clocks_mut(&mut self) -> impl Iterator<Item = &mut Clock> {
        self.layers.iter_mut().flat_map(|layer| &mut layer.entries).flat_map(|entry| {
            let own = if let Source::Action(clock) = &mut entry.source { Some(clock) } else { None };
            own.into_iter().chain(entry.fade.as_mut().map(|fade| &mut fade.clock))
        })
    }

    /// Gives every clock the speed, the group and the pause of `root`, while the group went from `old` to `new`.
    pub fn follow(&mut self, root: &Clock, actions: &ActionList, now: i64, [old, new]: [GroupState; 2]) {
        let hold = |clock: &mut Clock| {
            let rate = clock.rate(old);
            clock.hold(now, rate);
            clock.speed = root.speed;
            clock.group = root.group;
            clock.set_paused(root.is_paused());
            rate
        };
        for entry in self.layers.iter_mut().flat_map(|layer| &mut layer.entries) {
            if let Source::Action(clock) = &mut entry.source {
                let rate = hold(clock);
                clock.change_rate(rate, new, actions.at(clock.action));
                clock.release(now, clock.rate(new), actions.at(clock.action));
            }
            if let Some(Fade { clock, .. }) = &mut entry.fade {
                let rate = hold(clock);
                clock.restate_carry(rate, clock.rate(new));
                clock.release_timer(now, clock.rate(new));
            }
        }
    }

    /// Runs its clocks as far as `root` may go, each on `budget`.
    pub fn go(&mut self, root: &mut Run<'_, impl FnMut(ClockEvent)>, budget: u32, reach: Reach, group: GroupState) {
        self.layers.iter_mut().for_each(|layer| layer.go(root, budget, reach, group));
    }

    /// Lists how to mix the pose at `now`. `shown` tells what a clock shows.
    pub fn list_steps(&self, steps: &mut Vec<MixStep>, now: i64, group: GroupState, shown: impl Fn(&Clock) -> Shown) {
        for layer in self.layers.iter().filter(|layer| !layer.entries.is_empty()) {
            if steps.is_empty() && layer.number > 0 {
                steps.extend([MixStep::Fade(Played::Own, 1.0), MixStep::Lay(1.0, None)]);
            }
            steps.extend(layer.entries.iter().map(|entry| {
                let played = match &entry.source {
                    Source::Nothing => Played::Nothing,
                    Source::Own => Played::Own,
                    Source::Action(clock) => Played::Other(shown(clock)),
                };
                MixStep::Fade(played, entry.fade.map_or(1.0, |fade| fade.share(now, group)))
            }));
            steps.push(MixStep::Lay(layer.weight, layer.mask.clone()));
        }
    }
}
