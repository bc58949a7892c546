//! Places a skeleton's bones in its own space, and turns them toward their IK targets.

use std::f32::consts::TAU;

use wide::f32x4;

use super::locals::Locals;
use crate::definition::skeleton::{BoneValues, Ik, Inherits, Skeleton, Step};
use crate::{Affine, Vec2};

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
fn matrix([[tx, ty], [rotation, skew], [scale_x, scale_y]]: BoneValues) -> Affine {
    let phases =
        f32x4::new([rotation, rotation, rotation + skew, rotation + skew]) + f32x4::new([90.0, 180.0, 0.0, 90.0]);
    let [a, b, c, d] = (sines(phases) * f32x4::new([scale_x, scale_x, scale_y, scale_y])).to_array();
    Affine { a, b, c, d, tx, ty }
}

fn origin(bone: &Affine) -> Vec2 {
    Vec2::new(bone.tx, bone.ty)
}

fn is_mirrored(bone: &Affine) -> bool {
    bone.a * bone.d < bone.b * bone.c
}

/// A bone that does not take all from its parent.
#[inline(never)]
fn place_apart(skeleton: &Skeleton, locals: &Locals, bone: usize, parent: usize, above: &Affine) -> Affine {
    let inherits = skeleton.bones[bone].inherits;
    let [position, [mut rotation, mut skew], scale] = locals.bones[bone];
    let heading = -above.b.atan2(above.a).to_degrees();
    let mut placed = if inherits.contains(Inherits::SCALE) {
        if !inherits.contains(Inherits::ROTATION) {
            // The runtimes put a backward x axis down to the parent's scale, not its rotation, only in these cases.
            let stands_alone =
                skeleton.bones[parent].parent.is_none() || !skeleton.bones[parent].inherits.contains(Inherits::SCALE);
            let is_backward = locals.bones[parent][2][0] < 0.0 && (stands_alone || above.a < 0.0);
            rotation -= heading + if is_backward { 180.0 } else { 0.0 };
        }
        *above * matrix([position, [rotation, skew], scale])
    } else {
        if inherits.contains(Inherits::ROTATION) {
            rotation = heading + if is_mirrored(above) { -rotation } else { rotation };
            skew += if is_mirrored(above) && inherits.contains(Inherits::REFLECTION) { 180.0 } else { 0.0 };
        }
        let Vec2 { x, y } = above.apply(Vec2::new(position[0], position[1]));
        matrix([[x, y], [rotation, skew], scale])
    };
    if !inherits.contains(Inherits::POSITION) {
        [placed.tx, placed.ty] = position;
    }
    placed
}

/// A turn, as the point that (1, 0) goes to.
#[derive(Clone, Copy)]
struct Turn(Vec2);

fn length(vector: Vec2) -> f32 {
    (vector.x * vector.x + vector.y * vector.y).sqrt()
}

impl Turn {
    /// None at all if either has no length.
    fn between(from: Vec2, to: Vec2) -> Self {
        let turned = Vec2::new(from.x * to.x + from.y * to.y, from.x * to.y - from.y * to.x);
        let unit = turned * length(turned).recip();
        Self(if unit.is_finite() { unit } else { Vec2::new(1.0, 0.0) })
    }

    fn part(self, weight: f32) -> Self {
        if weight == 1.0 {
            return self;
        }
        let (sin, cos) = (self.0.y.atan2(self.0.x) * weight).sin_cos();
        Self(Vec2::new(cos, sin))
    }

    fn of(self, Vec2 { x, y }: Vec2) -> Vec2 {
        Vec2::new(x * self.0.x - y * self.0.y, x * self.0.y + y * self.0.x)
    }

    /// About the bone's own origin.
    fn apply(self, bone: &mut Affine) {
        let (x_axis, y_axis) = (self.of(Vec2::new(bone.a, bone.b)), self.of(Vec2::new(bone.c, bone.d)));
        *bone = Affine { a: x_axis.x, b: x_axis.y, c: y_axis.x, d: y_axis.y, ..*bone };
    }
}

fn apply_ik(skeleton: &Skeleton, ik: &Ik, [weight, bend]: [f32; 2], bones: &mut [Affine]) {
    let root = usize::from(ik.root);
    let target = origin(&bones[usize::from(ik.target)]);
    let start = origin(&bones[root]);
    let reach = target - start;
    let Some(child) = ik.child.map(usize::from) else {
        return Turn::between(Vec2::new(bones[root].a, bones[root].b), reach).part(weight).apply(&mut bones[root]);
    };
    let upper = origin(&bones[child]) - start;
    let axis = Vec2::new(bones[child].a, bones[child].b);
    let (upper_length, lower_length, distance) =
        (length(upper), length(axis) * skeleton.bones[child].length.abs(), length(reach));
    let joint = if upper_length + lower_length <= distance || distance + lower_length <= upper_length {
        reach
    } else if distance + upper_length <= lower_length {
        reach * -1.0
    } else {
        let along = (upper_length * upper_length - lower_length * lower_length) / (2.0 * distance * distance) + 0.5;
        let aside = ((upper_length / distance).powi(2) - along * along).max(0.0).sqrt();
        let is_in_mirror = skeleton.bones[root].parent.is_some_and(|above| is_mirrored(&bones[usize::from(above)]));
        reach * along + Vec2::new(-reach.y, reach.x) * if is_in_mirror == (bend != 0.0) { -aside } else { aside }
    };
    let whole = Turn::between(upper, joint);
    let shoulder = whole.part(weight);
    let elbow_at = start + shoulder.of(upper);
    let elbow = Turn::between(whole.of(axis), target - elbow_at).part(weight);
    shoulder.apply(&mut bones[root]);
    Turn(shoulder.of(elbow.0)).apply(&mut bones[child]);
    [bones[child].tx, bones[child].ty] = [elbow_at.x, elbow_at.y];
}

/// `targets` are IKs, each with where its target is to be.
pub(super) fn place(skeleton: &Skeleton, locals: &Locals, targets: &[(u16, Vec2)], bones: &mut Vec<Affine>) {
    bones.clear();
    bones.extend(locals.bones.iter().map(|&values| matrix(values)));
    for &step in &skeleton.steps {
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
                        place_apart(skeleton, locals, index, parent, &bones[parent])
                    };
                }
                for (_, at) in targets.iter().filter(|(ik, _)| skeleton.iks[usize::from(*ik)].target == number) {
                    [bones[index].tx, bones[index].ty] = [at.x, at.y];
                }
            }
        }
    }
}
