//! What an instance of a node tree has besides its own clock: a pose, nested clocks and a blend.

use super::event::Event;
use super::groups::GroupState;
use super::instance::{Flags, Instance, Phase};
use super::lead_in::LeadIn;
use super::nesting::{Nest, Start};
use super::order::Order;
use super::quirks::ArmatureQuirks;
use super::run::{Reach, Run};
use crate::asset::Rig;
use crate::{Action, Animation, Pose, Properties, RigKind, Time};

#[derive(Debug, Clone)]
pub(crate) struct Troupe {
    pub pose: Pose,
    pub(super) clocks: Box<[Instance]>,
    pub(super) lead_in: Option<Box<LeadIn>>,
    /// Whether scenes are sampled between frames too.
    pub(super) smooth: bool,
    pub(super) quirks: ArmatureQuirks,
    /// The action that the last play started, if there has been one.
    played: Option<u16>,
}

/// What a command did to the instance's own clock.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Move {
    /// It started, or went to another time.
    pub jumped: bool,
    pub stopped: bool,
    /// It started, and is to blend in for this long.
    pub blend_in: Time,
}

impl Troupe {
    /// The troupe for `root`, an instance of `animation`; none if that has no nodes.
    pub(super) fn new(animation: &Animation, root: &Instance) -> Option<Box<Self>> {
        let rig = animation.rig()?;
        let clock = |timeline| {
            let (mut clock, actions) = (
                Instance { generation: root.generation, binding: root.binding, ..Instance::default() },
                rig.clock(timeline),
            );
            clock.take_order(Order::usual(actions, 0), &mut Default::default());
            clock.set_time_left(actions.action_at(0).frame(0).duration);
            clock
        };
        let mut pose = Pose::new(animation).ok()?;
        pose.values.changed.fill(Properties::all());
        let clocks = (1..rig.timelines.len()).map(clock).collect();
        Some(
            Self { pose, clocks, lead_in: None, smooth: false, quirks: ArmatureQuirks::default(), played: None }.into(),
        )
    }

    pub(super) fn set_quirks(&mut self, quirks: ArmatureQuirks) {
        self.quirks = quirks;
        self.pose.keeps_undriven_bones = quirks.keeps_undriven_bones;
    }

    pub(super) fn all_clocks(&mut self) -> impl Iterator<Item = &mut Instance> {
        self.clocks.iter_mut().chain(self.lead_in.as_mut().map(|lead_in| &mut lead_in.clock))
    }

    /// When the next of its frames ends.
    pub(super) fn next_due(&self) -> Option<i64> {
        let clocks = self.clocks.iter().chain(self.lead_in.as_ref().map(|lead_in| &lead_in.clock));
        clocks.filter(|clock| clock.is_running()).map(|clock| clock.due).min()
    }

    /// Follows a command that has changed the held `root`, while the group went from `old` to `new`.
    pub(super) fn follow(
        &mut self,
        root: &Instance,
        animation: &Animation,
        now: i64,
        [old, new]: [GroupState; 2],
        moved: Move,
    ) {
        let Some(rig) = animation.rig() else { return };
        let action = animation.action_at(root.action);
        for (clock, timeline) in self.clocks.iter_mut().zip(1..) {
            let rate = old.rate(clock);
            clock.hold(now, rate);
            clock.group = root.group;
            clock.flags.set(Flags::PAUSED, root.flags.contains(Flags::PAUSED));
            // A scene's speed does not reach the scenes in it.
            if rig.kind() == RigKind::Armature {
                clock.speed = root.speed;
            }
            if moved.stopped || (moved.jumped && root.phase == Phase::Stopped) {
                clock.phase = Phase::Stopped;
                clock.flags.remove(Flags::ENTERING);
            }
            let action = rig.clock(timeline).action_at(clock.action);
            clock.change_rate(rate, new, action);
            clock.release(now, new.rate(clock), action);
        }
        if moved.jumped || moved.stopped {
            let from = (moved.blend_in > Time::ZERO).then(|| self.pose.nodes().into());
            self.end_lead_in();
            if let Some(from) = from {
                self.begin_lead_in(root, animation, new, moved.blend_in, from);
            }
            if let Some(lead_in) = self.lead_in.as_mut().filter(|_| self.quirks.blends_without_rest_pose) {
                lead_in.start_as_the_engine_does(rig, action, self.played == Some(root.action));
            }
            if root.phase == Phase::Playing {
                self.played = Some(root.action);
            }
        }
        if let Some(lead_in) = &mut self.lead_in {
            let (clock, rate) = (&mut lead_in.clock, if moved.jumped { new } else { old });
            let rate = rate.rate(clock);
            clock.hold(now, rate);
            clock.speed = root.speed;
            clock.flags.set(Flags::PAUSED, root.flags.contains(Flags::PAUSED));
            clock.restate_carry(rate, new.rate(clock));
            clock.release(now, new.rate(clock), action);
        }
        if moved.jumped {
            let start = Start { at: now, phase: root.phase, announces: root.flags.contains(Flags::ENTERING) };
            Nest { rig, clocks: &mut self.clocks, group: new }.enter(0, *root, action, start);
        }
    }

    /// Holds the held `root` at its start for `length`, and blends there from the pose `from`. Returns the blend's clock.
    pub(super) fn begin_lead_in(
        &mut self,
        root: &Instance,
        animation: &Animation,
        group: GroupState,
        length: Time,
        from: Box<[crate::NodePose]>,
    ) -> &mut Instance {
        self.show(root, animation, 0, group);
        let mut clock = *root;
        clock.set_time_left(length.0);
        &mut self.lead_in.insert(LeadIn { clock, length, from, to: self.pose.nodes().into() }.into()).clock
    }

    fn end_lead_in(&mut self) {
        if let Some(lead_in) = self.lead_in.take() {
            lead_in.finish(&mut self.pose);
        }
    }

    /// As [`Run::go`], for the whole troupe.
    pub(super) fn go(&mut self, root: &mut Run<'_, impl FnMut(Event)>, reach: Reach, group: GroupState) {
        let (now, animation) = (root.limit, root.animation);
        let Some(rig) = animation.rig() else { return };
        let blended_at =
            self.lead_in.as_ref().filter(|lead_in| lead_in.clock.is_due(now)).map(|lead_in| lead_in.clock.due);
        if let Some(at) = blended_at.filter(|_| reach != Reach::FirstMarkers) {
            self.end_lead_in();
            root.instance.release(at, root.rate, animation.action_at(root.instance.action));
            root.start_if_entering(at);
        }
        let mut nest = Nest { rig, clocks: &mut self.clocks, group };
        if reach == Reach::FirstMarkers {
            root.go(reach);
            return nest.announce(1..rig.timelines.len(), now, root);
        }
        root.budget = root.budget.saturating_mul(rig.timelines.len() as u32);
        while root.instance.is_due(now) {
            let at = root.instance.due;
            if let Some(entry) = root.cross() {
                nest.follow(0, root.instance.playhead.frame, animation.action_at(root.instance.action), entry, root);
            } else if root.instance.phase == Phase::Despawning {
                nest.run_under(0, at, root);
                for clock in nest.clocks.iter_mut() {
                    clock.hold(at, group.rate(clock));
                    clock.phase = Phase::Stopped;
                }
            }
            if reach == Reach::NextFrame {
                break;
            }
        }
        // A cue may yet come at this very instant, after a frame of no length.
        if !root.instance.is_due(now) {
            nest.run_under(0, now, root);
        }
    }

    /// Brings the pose to `now`, and says whether it moves between frames.
    pub(super) fn show(&mut self, root: &Instance, animation: &Animation, now: i64, group: GroupState) -> bool {
        let Some(rig) = animation.rig() else { return false };
        let mut flowing = false;
        let nested = self.clocks.iter().zip(1..).map(|(clock, timeline)| (clock, rig.clock(timeline)));
        for (timeline, (clock, actions)) in [(root, animation)].into_iter().chain(nested).enumerate() {
            let action = actions.action_at(clock.action);
            let flows = self.smooth || flows(rig, timeline, action);
            let frame = if flows { between_frames(*clock, action, now, group) } else { clock.playhead.frame.into() };
            self.pose.show(timeline, action.motion, frame, clock.playhead.passes == 0);
            flowing |= flows && clock.is_running();
        }
        if let Some(lead_in) = &self.lead_in {
            lead_in.show(&mut self.pose, now, group.rate(&lead_in.clock));
            flowing |= lead_in.clock.is_running();
        }
        flowing
    }
}

fn flows(rig: &Rig, timeline: usize, action: &Action) -> bool {
    rig.timelines[timeline].motions[usize::from(action.motion)].flows
}

/// The frame on show, and the part of the way to the one that follows it.
fn between_frames(mut clock: Instance, action: &Action, now: i64, group: GroupState) -> f32 {
    clock.hold(now, group.rate(&clock));
    let (playhead, backward) = (clock.playhead, clock.flags.contains(Flags::BACKWARD));
    let duration = action.frame(playhead.frame).duration;
    let shown = if backward { clock.due } else { duration - clock.due };
    let share = shown as f32 / duration.max(1) as f32;
    let turns = playhead.direction.bounces() && (playhead.frame == playhead.first || playhead.frame == playhead.last);
    let rises = if turns { playhead.frame == playhead.first } else { playhead.rising != backward };
    (f32::from(playhead.frame) + if rises { share } else { -share }).clamp(playhead.first.into(), playhead.last.into())
}
