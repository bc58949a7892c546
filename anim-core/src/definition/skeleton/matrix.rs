//! An [`Affine`] laid out for vector arithmetic.

use std::ops::Mul;

use wide::f32x4;

use crate::{Affine, Vec2};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Matrix {
    /// a, b, c and d.
    pub axes: f32x4,
    /// tx and ty, twice.
    pub origin: f32x4,
}

/// The lanes of `from` in another order.
#[inline(always)]
pub(crate) fn pick(from: f32x4, [first, second, third, fourth]: [usize; 4]) -> f32x4 {
    let lanes = from.to_array();
    f32x4::new([lanes[first], lanes[second], lanes[third], lanes[fourth]])
}

#[inline(always)]
pub(crate) fn twice(Vec2 { x, y }: Vec2) -> f32x4 {
    f32x4::new([x, y, x, y])
}

impl Matrix {
    /// Where two vectors go.
    #[inline(always)]
    pub fn of_vectors(&self, vectors: f32x4) -> f32x4 {
        pick(self.axes, [0, 1, 0, 1]) * pick(vectors, [0, 0, 2, 2])
            + pick(self.axes, [2, 3, 2, 3]) * pick(vectors, [1, 1, 3, 3])
    }

    /// Where two points go.
    #[inline(always)]
    pub fn of_points(&self, points: f32x4) -> f32x4 {
        self.of_vectors(points) + self.origin
    }

    #[inline(always)]
    pub fn position(&self) -> Vec2 {
        Vec2::new(self.origin.as_array()[0], self.origin.as_array()[1])
    }

    #[inline(always)]
    pub fn x_axis(&self) -> Vec2 {
        Vec2::new(self.axes.as_array()[0], self.axes.as_array()[1])
    }

    #[inline(always)]
    pub fn is_mirrored(&self) -> bool {
        let [a, b, c, d] = self.axes.to_array();
        a * d < b * c
    }
}

impl Mul for Matrix {
    type Output = Self;

    #[inline(always)]
    fn mul(self, inner: Self) -> Self {
        Self { axes: self.of_vectors(inner.axes), origin: self.of_points(inner.origin) }
    }
}

impl From<Affine> for Matrix {
    #[inline(always)]
    fn from(Affine { a, b, c, d, tx, ty }: Affine) -> Self {
        Self { axes: f32x4::new([a, b, c, d]), origin: f32x4::new([tx, ty, tx, ty]) }
    }
}

impl From<Matrix> for Affine {
    #[inline(always)]
    fn from(matrix: Matrix) -> Self {
        let ([a, b, c, d], [tx, ty, ..]) = (matrix.axes.to_array(), matrix.origin.to_array());
        Self { a, b, c, d, tx, ty }
    }
}
