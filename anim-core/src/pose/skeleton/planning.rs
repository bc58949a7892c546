//! Finds what a motion leaves still, so that it is placed once.

use super::bones::{matrix, place};
use super::locals::Locals;
use crate::definition::skeleton::{MotionPlan, Skeleton, SkeletonMotion, Step};

/// `locals` are those of any frame of the motion.
#[cold]
pub(super) fn plan(skeleton: &Skeleton, motion: &SkeletonMotion, locals: &Locals) -> MotionPlan {
    let mut moves = vec![false; skeleton.bones.len()];
    motion.bones.iter().for_each(|track| moves[track.target as usize / 3] = true);
    let keyed_bones = (0..moves.len() as u16).filter(|&bone| moves[usize::from(bone)]).collect();
    motion.iks.iter().for_each(|track| moves[usize::from(skeleton.iks[track.target as usize].root)] = true);
    // An IK passes movement back to bones that come before it. Few rigs need more rounds than these.
    if (0..4).all(|_| spread(skeleton, &mut moves)) {
        moves.fill(true);
    }
    let mut start = Vec::new();
    place(skeleton, locals, &[], &mut start);
    for bone in (0..moves.len()).filter(|&bone| moves[bone]) {
        start[bone] = matrix(locals.bones[bone]);
    }
    let is_needed = |step: &Step| match *step {
        Step::PlaceBone(bone) => moves[usize::from(bone)],
        Step::ApplyIk(ik) => moves[usize::from(skeleton.iks[usize::from(ik)].root)],
    };
    MotionPlan { start, keyed_bones, steps: skeleton.steps.iter().copied().filter(is_needed).collect() }
}

/// Marks each bone that a step works out from one that moves. Says whether any was new.
fn spread(skeleton: &Skeleton, moves: &mut [bool]) -> bool {
    let mut found = false;
    for &step in &skeleton.steps {
        let (read, written) = match step {
            Step::PlaceBone(bone) => (skeleton.bones[usize::from(bone)].parent, [Some(bone), None]),
            Step::ApplyIk(ik) => {
                let ik = &skeleton.iks[usize::from(ik)];
                (Some(ik.target), [Some(ik.root), ik.child])
            }
        };
        if written.into_iter().chain([read]).flatten().any(|bone| moves[usize::from(bone)]) {
            for bone in written.into_iter().flatten() {
                found |= !std::mem::replace(&mut moves[usize::from(bone)], true);
            }
        }
    }
    found
}
