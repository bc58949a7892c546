//! Places a skeleton's bones in its own space, and turns them toward their IK targets.

use std::f32::consts::TAU;

use wide::f32x4;

use super::locals::Locals;
use crate::Vec2;
use crate::definition::skeleton::{BoneValues, Ik, Inherits, Matrix, MotionPlan, Skeleton, Step, pick, twice};

/// Within 2e-7.
#[inline(always)]
fn sines(degrees: f32x4) -> f32x4 {
    // Adding this leaves no bits for a fraction.
    const ROUNDER: f32 = 12_582_912.0;
    let turns = degrees * (1.0 / 360.0);
    let turns = turns - ((turns + ROUNDER) - ROUNDER);
    let size = turns.abs();
    let angle = size.fast_min(0.5 - size).flip_signs(turns) * TAU;
    let square = angle * angle;
    let fourth = square * square;
    // The halves of the series do not wait for each other.
    let early = (1.0 - square * (1.0 / 6.0)) + fourth * (1.0 / 120.0 - square * (1.0 / 5040.0));
    let late = 1.0 / 362_880.0 - square * (1.0 / 39_916_800.0);
    angle * (early + fourth * fourth * late)
}

#[inline(always)]
pub(super) fn matrix([[x, y], [rotation, skew], [scale_x, scale_y]]: BoneValues) -> Matrix {
    let phases = f32x4::splat(rotation) + f32x4::new([0.0, 0.0, skew, skew]) + f32x4::new([90.0, 180.0, 0.0, 90.0]);
    Matrix { axes: sines(phases) * f32x4::new([scale_x, scale_x, scale_y, scale_y]), origin: f32x4::new([x, y, x, y]) }
}

/// Places a bone that does not take all from its parent. `own` is the matrix of its values.
#[inline(always)]
fn place_apart(
    skeleton: &Skeleton,
    locals: &Locals,
    bone: usize,
    parent: usize,
    above: &Matrix,
    mut own: Matrix,
) -> Matrix {
    let inherits = skeleton.bones[bone].inherits;
    let origin = if inherits.contains(Inherits::POSITION) { above.of_points(own.origin) } else { own.origin };
    if inherits.contains(Inherits::SCALE) {
        if !inherits.contains(Inherits::ROTATION) {
            // The runtimes put a backward x axis down to the parent's scale, not its rotation, only in these cases.
            let stands_alone = || {
                skeleton.bones[parent].parent.is_none() || !skeleton.bones[parent].inherits.contains(Inherits::SCALE)
            };
            let is_backward = locals.bones[parent][2][0] < 0.0 && (stands_alone() || above.x_axis().x < 0.0);
            Turn::between(above.x_axis(), Vec2::new(if is_backward { -1.0 } else { 1.0 }, 0.0)).apply(&mut own);
        }
        own.axes = above.of_vectors(own.axes);
    } else if inherits.contains(Inherits::ROTATION) {
        if above.is_mirrored() {
            own.axes = mirrored_axes(locals.bones[bone], inherits);
        }
        own.axes = turned_toward(above.axes, own.axes);
    }
    Matrix { origin, ..own }
}

#[cold]
fn mirrored_axes([position, [rotation, skew], scale]: BoneValues, inherits: Inherits) -> f32x4 {
    let skew = skew + if inherits.contains(Inherits::REFLECTION) { 180.0 } else { 0.0 };
    matrix([position, [-rotation, skew], scale]).axes
}

/// `axes` turned by the angle of the vector in the first two lanes of `direction`; by none if that has no length.
#[inline(always)]
fn turned_toward(direction: f32x4, axes: f32x4) -> f32x4 {
    let (x, y) = (pick(direction, [0; 4]), pick(direction, [1; 4]));
    let square = x * x + y * y;
    if !square.as_array()[0].is_normal() {
        return axes;
    }
    // The turn, the root and the division do not wait for each other.
    let turned = axes * x + pick(axes, [1, 0, 3, 2]) * f32x4::new([-1.0, 1.0, -1.0, 1.0]) * y;
    turned * (f32x4::ONE / square) * square.sqrt()
}

/// A turn, as the point that (1, 0) goes to.
#[derive(Clone, Copy)]
struct Turn(Vec2);

#[inline(always)]
fn square(vector: Vec2) -> f32 {
    vector.x * vector.x + vector.y * vector.y
}

/// The turn from one vector to another, times both their lengths.
#[inline(always)]
fn product(from: Vec2, to: Vec2) -> Vec2 {
    Vec2::new(from.x * to.x + from.y * to.y, from.x * to.y - from.y * to.x)
}

impl Turn {
    /// None at all if it has no length.
    #[inline(always)]
    fn toward(direction: Vec2) -> Self {
        let square = square(direction);
        // The root and the division do not wait for each other.
        Self(if (f32::MIN_POSITIVE..f32::INFINITY).contains(&square) {
            direction * square.recip() * square.sqrt()
        } else {
            Vec2::new(1.0, 0.0)
        })
    }

    #[inline(always)]
    fn between(from: Vec2, to: Vec2) -> Self {
        Self::toward(product(from, to))
    }

    #[inline(never)]
    fn part(self, weight: f32) -> Self {
        let (sin, cos) = (self.0.y.atan2(self.0.x) * weight).sin_cos();
        Self(Vec2::new(cos, sin))
    }

    #[inline(always)]
    fn of(self, Vec2 { x, y }: Vec2) -> Vec2 {
        Vec2::new(x * self.0.x - y * self.0.y, x * self.0.y + y * self.0.x)
    }

    /// About the bone's own origin.
    #[inline(always)]
    fn apply(self, bone: &mut Matrix) {
        bone.axes =
            bone.axes * self.0.x + pick(bone.axes, [1, 0, 3, 2]) * f32x4::new([-1.0, 1.0, -1.0, 1.0]) * self.0.y;
    }
}

#[inline(always)]
fn apply_ik(skeleton: &Skeleton, ik: &Ik, [weight, bend]: [f32; 2], bones: &mut [Matrix]) {
    let root = usize::from(ik.root);
    let target = bones[usize::from(ik.target)].position();
    let start = bones[root].position();
    let reach = target - start;
    let Some(child) = ik.child.map(usize::from) else {
        let whole = Turn::between(bones[root].x_axis(), reach);
        return if weight == 1.0 { whole } else { whole.part(weight) }.apply(&mut bones[root]);
    };
    let upper = bones[child].position() - start;
    let axis = bones[child].x_axis();
    let (upper_square, lower_square) = (square(upper), square(axis) * skeleton.bones[child].length.powi(2));
    // By the law of cosines, as shares of `reach` times its square. Nothing is left for `aside` where no triangle can be made.
    let along = 0.5 * (upper_square - lower_square + square(reach));
    let aside = (upper_square * square(reach) - along * along).max(0.0).sqrt();
    let is_in_mirror = skeleton.bones[root].parent.is_some_and(|above| bones[usize::from(above)].is_mirrored());
    let aside = if is_in_mirror == (bend != 0.0) { -aside } else { aside };
    let is_out_of_reach = aside == 0.0 && square(reach) >= lower_square;
    let joint = if is_out_of_reach { reach } else { reach * along + Vec2::new(-reach.y, reach.x) * aside };
    let is_sound = |square: f32| (1e-6..1e12).contains(&square);
    if weight == 1.0
        && aside != 0.0
        && is_sound(square(reach))
        && is_sound(upper_square)
        && lower_square > 0.01 * upper_square
    {
        // The triangle gives both lengths, so neither turn waits for a root.
        let to_elbow = joint * square(reach).recip();
        let lower_size = square(axis) * skeleton.bones[child].length.abs();
        Turn(product(upper, to_elbow) * upper_square.recip()).apply(&mut bones[root]);
        Turn(product(axis, reach - to_elbow) * lower_size.recip()).apply(&mut bones[child]);
        bones[child].origin = twice(start + to_elbow);
        return;
    }
    let whole = Turn::between(upper, joint);
    let shoulder = if weight == 1.0 { whole } else { whole.part(weight) };
    let elbow_at = start + shoulder.of(upper);
    let lower = if weight == 1.0 {
        Turn::between(axis, target - elbow_at)
    } else {
        Turn(shoulder.of(Turn::between(whole.of(axis), target - elbow_at).part(weight).0))
    };
    shoulder.apply(&mut bones[root]);
    lower.apply(&mut bones[child]);
    bones[child].origin = twice(elbow_at);
}

/// `targets` are IKs, each with where its target is to be.
pub(super) fn place(skeleton: &Skeleton, locals: &Locals, targets: &[(u16, Vec2)], bones: &mut Vec<Matrix>) {
    bones.clear();
    bones.extend(locals.bones.iter().map(|&values| matrix(values)));
    take_steps(skeleton, &skeleton.steps, locals, targets, bones);
}

/// As [`place`], when `locals` are those of one motion alone.
#[inline(always)]
pub(super) fn place_moving(skeleton: &Skeleton, plan: &MotionPlan, locals: &Locals, bones: &mut Vec<Matrix>) {
    bones.clone_from(&plan.start);
    for bone in plan.keyed_bones.iter().map(|&bone| usize::from(bone)) {
        bones[bone] = matrix(locals.bones[bone]);
    }
    take_steps(skeleton, &plan.steps, locals, &[], bones);
}

#[inline(never)]
fn take_steps(skeleton: &Skeleton, steps: &[Step], locals: &Locals, targets: &[(u16, Vec2)], bones: &mut [Matrix]) {
    for &step in steps {
        match step {
            Step::ApplyIk(ik) => apply_ik(skeleton, &skeleton.iks[usize::from(ik)], locals.iks[usize::from(ik)], bones),
            Step::PlaceBone(number) => {
                let index = usize::from(number);
                let bone = skeleton.bones[index];
                if let Some(parent) = bone.parent.map(usize::from) {
                    let is_plain = bone.inherits.contains(Inherits::POSITION | Inherits::ROTATION | Inherits::SCALE);
                    bones[index] = if is_plain {
                        bones[parent] * bones[index]
                    } else {
                        place_apart(skeleton, locals, index, parent, &bones[parent], bones[index])
                    };
                }
                for &(ik, at) in targets {
                    if skeleton.iks[usize::from(ik)].target == number {
                        bones[index].origin = twice(at);
                    }
                }
            }
        }
    }
}

#[inline(never)]
pub(super) fn set_in_world(place: Matrix, bones: &mut [Matrix]) {
    if place.axes == f32x4::new([1.0, 0.0, 0.0, 1.0]) {
        bones.iter_mut().for_each(|bone| bone.origin += place.origin);
    } else {
        bones.iter_mut().for_each(|bone| *bone = place * *bone);
    }
}
