//! What an instance of a node tree has besides its own clock: a pose, nested clocks and a blend.

use super::blend_in::{BlendIn, keyed_tracks};
use super::mixer::{Fade, Mixer};
use super::nesting::{Nest, Start};
use super::quirks::ArmatureQuirks;
use crate::asset::Rig;
use crate::clock::{Clock, ClockEvent, FRAMES_BEFORE_FOLDING, GroupState, Order, Phase, Playlist, Reach, Run};
use crate::pose::Shown;
use crate::{Action, Animation, Pose, Properties, Time};

#[derive(Debug, Clone)]
pub(crate) struct TreePlayer {
    pub pose: Pose,
    pub clocks: Box<[Clock]>,
    pub blend_in: Option<Box<BlendIn>>,
    pub mixer: Option<Box<Mixer>>,
    /// Passes of its own endless action that have gone by, counted only if a track of it is not one pass long.
    pub passes: u32,
    /// Whether scenes are sampled between frames too.
    pub smooth: bool,
    quirks: ArmatureQuirks,
    /// For each bone, the last motion that has driven it under these quirks. Empty before the first.
    last_motions: Vec<Option<u16>>,
}

/// What a command did to the instance's own clock.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Move {
    /// It started, or went to another time.
    pub jumped: bool,
    /// The whole passes that lie before where it has jumped to.
    pub passes: u32,
    pub stopped: bool,
    /// It started, and is to blend in for this long.
    pub blend_in: Time,
    /// It started, and is to fade in over what this held clock plays.
    pub fades_over: Option<(Clock, Fade)>,
}

impl TreePlayer {
    /// None if `animation` has no nodes.
    pub fn new(animation: &Animation) -> Option<Box<Self>> {
        let rig = animation.rig()?;
        let clock = |timeline| {
            let actions = rig.nested_actions(timeline);
            let mut clock = Clock::default();
            clock.take_order(Order::usual(actions, 0), &mut Playlist::default());
            clock.hold_with((actions.at(0).frame(0).duration, 0));
            clock
        };
        let mut pose = Pose::of_instance(animation).ok()?;
        pose.values.changed.fill(Properties::all());
        let clocks = (1..rig.timelines.len()).map(clock).collect();
        Some(
            Self {
                pose,
                clocks,
                blend_in: None,
                mixer: None,
                passes: 0,
                smooth: false,
                quirks: ArmatureQuirks::default(),
                last_motions: Vec::new(),
            }
            .into(),
        )
    }

    /// Takes the settings of the player that it replaces.
    pub fn keep_settings_of(&mut self, old: &Self) {
        self.smooth = old.smooth;
        self.set_quirks(old.quirks);
        self.pose.world.set_parent_joint(old.pose.world.parent_joint().copied());
    }

    /// When its blend ended, if that was by `now` and has not been acted on.
    pub fn blend_ended_by(&self, now: i64) -> Option<i64> {
        self.blend_in.as_ref()?.clock.passed_deadline(now)
    }

    /// Starts a nested timeline at `now`.
    pub fn play_nested(&mut self, rig: &Rig, timeline: usize, order: Order, now: i64, group: GroupState) {
        let start = Start { at: now, phase: Phase::Playing, announces: true };
        Nest { rig, clocks: &mut self.clocks, group }.play(timeline, order, 0, start);
    }

    pub fn set_quirks(&mut self, quirks: ArmatureQuirks) {
        if quirks != self.quirks {
            self.last_motions.clear();
        }
        if quirks.drops_early_colors != self.quirks.drops_early_colors {
            self.pose.sample_again();
        }
        self.quirks = quirks;
        self.pose.keeps_undriven_bones = quirks.keeps_undriven_bones;
    }

    pub fn all_clocks(&mut self) -> impl Iterator<Item = &mut Clock> {
        let mixed = self.mixer.iter_mut().flat_map(|mixer| mixer.clocks_mut());
        self.clocks.iter_mut().chain(self.blend_in.as_mut().map(|blend_in| &mut blend_in.clock)).chain(mixed)
    }

    /// Whether a nested tree or a layer has the markers of its first frame to fire.
    pub fn is_entering(&self) -> bool {
        let mixed = self.mixer.iter().flat_map(|mixer| mixer.clocks());
        self.clocks.iter().chain(mixed).any(|clock| clock.is_entering() && clock.is_running())
    }

    /// When the next of its frames ends.
    pub fn next_deadline(&self) -> Option<i64> {
        let clocks = self.clocks.iter().chain(self.blend_in.as_ref().map(|blend_in| &blend_in.clock));
        let next = clocks.filter_map(Clock::deadline).min();
        self.mixer.as_ref().map_or(next, |mixer| mixer.clocks().filter_map(Clock::deadline).chain(next).min())
    }

    /// Follows a command that has changed the held `root`, while the group went from `old` to `new`.
    pub fn follow(&mut self, root: &Clock, animation: &Animation, now: i64, [old, new]: [GroupState; 2], moved: Move) {
        let Some(rig) = animation.rig() else { return };
        let action = animation.action_at(root.action);
        for (clock, timeline) in self.clocks.iter_mut().zip(1..) {
            let rate = clock.rate(old);
            clock.hold(now, rate);
            clock.group = root.group;
            clock.set_paused(root.is_paused());
            // A scene's speed does not reach the scenes in it.
            if rig.kind().is_named() {
                clock.speed = root.speed;
            }
            if moved.stopped || (moved.jumped && root.phase == Phase::Stopped) {
                clock.phase = Phase::Stopped;
                clock.set_entering(false);
            }
            let action = rig.nested_actions(timeline).at(clock.action);
            clock.change_rate(rate, new, action);
            clock.release(now, clock.rate(new), action);
        }
        if moved.jumped {
            self.passes = moved.passes * u32::from(counts_passes(rig, action));
        }
        if moved.fades_over.is_some() || (self.mixer.is_some() && (moved.jumped || moved.stopped)) {
            self.mixer.get_or_insert_default().start_own(moved.fades_over);
        }
        if let Some(mixer) = &mut self.mixer {
            mixer.follow(root, animation.action_list(), now, [old, new]);
        }
        self.mixer.take_if(|mixer| mixer.tidy());
        if moved.jumped || moved.stopped {
            let from = (moved.blend_in > Time::ZERO).then(|| self.pose.values.nodes.clone());
            // Bones that the next movement leaves alone then stay where the blend has brought them.
            if self.quirks.keeps_undriven_bones && self.pose.motion() != Some(action.motion) {
                self.blend_in = None;
            }
            self.end_blend_in();
            if let Some(from) = from {
                self.begin_blend_in(root, animation, new, moved.blend_in, from);
            }
            if let Some(blend_in) = self.blend_in.as_mut().filter(|_| self.quirks.blends_without_rest_pose) {
                blend_in.start_as_the_engine_does(rig, action, &self.last_motions);
            }
            if root.phase == Phase::Playing && self.quirks.blends_without_rest_pose {
                self.note_driven_bones(rig, action.motion);
            }
        }
        if let Some(blend_in) = &mut self.blend_in {
            let clock = &mut blend_in.clock;
            let rate = clock.rate(if moved.jumped { new } else { old });
            clock.hold(now, rate);
            clock.speed = root.speed;
            clock.set_paused(root.is_paused());
            clock.restate_carry(rate, clock.rate(new));
            clock.release(now, clock.rate(new), action);
        }
        if moved.jumped {
            let start = Start { at: now, phase: root.phase, announces: root.is_entering() };
            Nest { rig, clocks: &mut self.clocks, group: new }.enter(0, *root, action, start);
        }
    }

    fn note_driven_bones(&mut self, rig: &Rig, motion: u16) {
        self.last_motions.resize(rig.bone_nodes().len(), None);
        for track in keyed_tracks(rig, motion) {
            self.last_motions[track.bone] = Some(motion);
        }
    }

    /// Holds the held `root` at its start for `length`, and blends there from the pose `from`. Returns the blend's clock.
    pub fn begin_blend_in(
        &mut self,
        root: &Clock,
        animation: &Animation,
        group: GroupState,
        length: Time,
        from: Box<[crate::NodePose]>,
    ) -> &mut Clock {
        self.show(root, animation, 0, group);
        let mut clock = *root;
        clock.hold_with((length.0, 0));
        let to = self.pose.values.nodes.clone();
        &mut self.blend_in.insert(BlendIn { clock, length, from, to, as_in_engine: None }.into()).clock
    }

    fn end_blend_in(&mut self) {
        if let Some(blend_in) = self.blend_in.take() {
            blend_in.finish(&mut self.pose);
        }
    }

    /// As [`Run::go`], for all its clocks.
    pub fn go(
        &mut self,
        animation: &Animation,
        root: &mut Run<'_, impl FnMut(ClockEvent)>,
        reach: Reach,
        group: GroupState,
    ) {
        let now = root.limit;
        let Some(rig) = animation.rig() else { return };
        let blended_at = self.blend_ended_by(now);
        if let Some(at) = blended_at.filter(|_| reach != Reach::FirstMarkers) {
            self.end_blend_in();
            root.clock.release(at, root.rate, animation.action_at(root.clock.action));
            root.start_if_entering(at);
        }
        let mut nest = Nest { rig, clocks: &mut self.clocks, group };
        if reach == Reach::FirstMarkers {
            root.go(reach);
            nest.announce(1..rig.timelines.len(), now, root);
            return self.mixer.iter_mut().for_each(|mixer| mixer.go(root, 1, reach, group));
        }
        let budget = root.budget;
        root.budget = root.budget.max(u32::from(FRAMES_BEFORE_FOLDING).min(root.budget) * rig.timelines.len() as u32);
        while let Some(at) = root.clock.passed_deadline(now) {
            if let Some(entry) = root.cross() {
                if entry.starts_pass {
                    let counts = !entry.starts_action && counts_passes(rig, animation.action_at(root.clock.action));
                    self.passes =
                        if counts { self.passes.wrapping_add(entry.folded as u32).wrapping_add(1) } else { 0 };
                }
                nest.follow(0, root.clock.playhead.frame, animation.action_at(root.clock.action), entry, root);
            } else if root.clock.phase == Phase::Despawning {
                nest.run_under(0, at, root);
                for clock in nest.clocks.iter_mut() {
                    clock.hold(at, clock.rate(group));
                    clock.phase = Phase::Stopped;
                }
                root.limit = at;
                self.mixer.take().into_iter().for_each(|mut mixer| mixer.go(root, budget, Reach::Limit, group));
                root.limit = now;
            }
            if reach == Reach::NextFrame {
                break;
            }
        }
        // A cue may yet come at this very instant, after a frame of no length.
        if root.clock.passed_deadline(now).is_none() {
            nest.run_under(0, now, root);
            self.mixer.iter_mut().for_each(|mixer| mixer.go(root, budget, Reach::Limit, group));
            self.mixer.take_if(|mixer| mixer.tidy());
        }
    }

    /// Brings the pose to `now`, and says whether it moves between frames.
    pub fn show(&mut self, root: &Clock, animation: &Animation, now: i64, group: GroupState) -> bool {
        let Some(rig) = animation.rig() else { return false };
        let smooth = self.smooth;
        let shown = |clock: &Clock, timeline: usize, action: &Action, passes: u32| -> Shown {
            let flows = smooth || flows(rig, timeline, action);
            let frame =
                if flows { clock.between_frames(now, clock.rate(group), action) } else { clock.playhead.frame.into() };
            let playhead = clock.playhead;
            // A skeleton's last keys tween on into each further pass.
            let is_between_passes = rig.skeleton().is_some() && playhead.done < playhead.passes.saturating_sub(1);
            (
                action.motion,
                frame,
                (playhead.passes == 0).then_some(passes).or(is_between_passes.then_some(playhead.done.into())),
            )
        };
        let mut flowing = false;
        let nested = self.clocks.iter().zip(1..).map(|(clock, timeline)| (clock, rig.nested_actions(timeline)));
        for (timeline, (clock, actions)) in [(root, &**animation.action_list())].into_iter().chain(nested).enumerate() {
            let action = actions.at(clock.action);
            let (motion, frame, passes) = shown(clock, timeline, action, if timeline == 0 { self.passes } else { 0 });
            self.pose.show(timeline, motion, frame, passes);
            flowing |= clock.is_running() && (smooth || flows(rig, timeline, action));
        }
        if !self.pose.mix.is_empty() {
            self.pose.mix.clear();
            self.pose.world.forget();
        }
        if let Some(mixer) = &self.mixer {
            mixer.list_steps(&mut self.pose.mix, now, group, |clock| {
                shown(clock, 0, animation.action_at(clock.action), 0)
            });
            flowing |= mixer.clocks().any(Clock::is_running);
        }
        if self.quirks.drops_early_colors && rig.armature().is_some_and(|armature| armature.has_early_colors) {
            self.pose.values.whiten();
        }
        if let Some(blend_in) = &self.blend_in {
            blend_in.show(&mut self.pose, now, blend_in.clock.rate(group));
            flowing |= blend_in.clock.is_running();
        }
        self.pose.apply_overrides();
        flowing
    }
}

fn counts_passes(rig: &Rig, action: &Action) -> bool {
    rig.timelines[0].motions[usize::from(action.motion)].spans_passes
}

fn flows(rig: &Rig, timeline: usize, action: &Action) -> bool {
    rig.timelines[timeline].motions[usize::from(action.motion)].flows
}
