//! Points, boxes, transforms and colours. Engine space has y up and clockwise degrees.

use std::ops::{Add, Mul, Sub};

/// A point or a size.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

impl Vec2 {
    /// (0, 0).
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// (0.5, 0.5): the middle, as an anchor.
    pub const HALF: Self = Self::new(0.5, 0.5);
    /// (1, 1).
    pub const ONE: Self = Self::new(1.0, 1.0);

    /// The point (x, y).
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Whether neither coordinate is infinite or NaN.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() & self.y.is_finite()
    }

    /// The scale that mirrors on the chosen axes.
    pub(crate) fn mirror(flip_x: bool, flip_y: bool) -> Self {
        Self::new(if flip_x { -1.0 } else { 1.0 }, if flip_y { -1.0 } else { 1.0 })
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul for Vec2 {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle, from its corner with the least x and y.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    /// The rectangle with that corner and size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    /// The smallest rectangle that holds every point; none without points.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        let (low, high) = points.into_iter().map(|point| (point, point)).reduce(|(low, high), (point, _)| {
            (Vec2::new(low.x.min(point.x), low.y.min(point.y)), Vec2::new(high.x.max(point.x), high.y.max(point.y)))
        })?;
        Some(Self::new(low.x, low.y, high.x - low.x, high.y - low.y))
    }

    /// Its corners, in order round it.
    pub fn corners(self) -> [Vec2; 4] {
        let right = self.x + self.width;
        let top = self.y + self.height;
        [Vec2::new(self.x, self.y), Vec2::new(right, self.y), Vec2::new(right, top), Vec2::new(self.x, top)]
    }

    pub(crate) fn is_finite(self) -> bool {
        Vec2::new(self.x, self.y).is_finite() && self.size().is_finite()
    }
}

/// The transform that maps (x, y) to (a·x + c·y + tx, b·x + d·y + ty).
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Affine {
    pub a: f32,
    pub b: f32,
    pub c: f32,
    pub d: f32,
    pub tx: f32,
    pub ty: f32,
}

impl Affine {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::scale_then_move(Vec2::ONE, Vec2::ZERO);

    /// Scales about the origin, then moves.
    pub const fn scale_then_move(scale: Vec2, offset: Vec2) -> Self {
        Self { a: scale.x, b: 0.0, c: 0.0, d: scale.y, tx: offset.x, ty: offset.y }
    }

    /// Scales, turns clockwise by `degrees`, then moves, as a cocos2d-x node does.
    pub fn place(position: Vec2, scale: Vec2, degrees: f32) -> Self {
        if degrees == 0.0 {
            return Self::scale_then_move(scale, position);
        }
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self { a: scale.x * cos, b: -scale.x * sin, c: scale.y * sin, d: scale.y * cos, tx: position.x, ty: position.y }
    }

    /// As [`Affine::place`], with the clockwise degrees of the y axis (`x`) and of the x axis (`y`) apart.
    pub fn place_skewed(position: Vec2, scale: Vec2, degrees: Vec2) -> Self {
        let turned = Self::place(position, scale, degrees.y);
        if degrees.x == degrees.y {
            return turned;
        }
        let (sin, cos) = degrees.x.to_radians().sin_cos();
        Self { c: scale.y * sin, d: scale.y * cos, ..turned }
    }

    /// The transform that undoes this one; none if this one flattens.
    pub fn inverse(&self) -> Option<Self> {
        let Self { a, b, c, d, tx, ty } = *self;
        let scale = (a * d - b * c).recip();
        let linear = Self { a: d * scale, b: -b * scale, c: -c * scale, d: a * scale, tx: 0.0, ty: 0.0 };
        Some(linear.after_scale_and_move(Vec2::ONE, Vec2::new(-tx, -ty))).filter(Self::is_finite)
    }

    /// Where `point` goes.
    pub fn apply(&self, point: Vec2) -> Vec2 {
        Vec2::new(self.a * point.x + self.c * point.y + self.tx, self.b * point.x + self.d * point.y + self.ty)
    }

    /// This transform, applied after [`Affine::scale_then_move`].
    pub(crate) fn after_scale_and_move(&self, scale: Vec2, offset: Vec2) -> Self {
        let Vec2 { x: tx, y: ty } = self.apply(offset);
        Self { a: self.a * scale.x, b: self.b * scale.x, c: self.c * scale.y, d: self.d * scale.y, tx, ty }
    }

    pub(crate) fn is_finite(&self) -> bool {
        [self.a, self.b, self.c, self.d, self.tx, self.ty].iter().all(|term| term.is_finite())
    }
}

/// `outer * inner` applies `inner` first.
impl Mul for Affine {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        let Vec2 { x: tx, y: ty } = self.apply(Vec2::new(inner.tx, inner.ty));
        Self {
            a: self.a * inner.a + self.c * inner.b,
            b: self.b * inner.a + self.d * inner.b,
            c: self.a * inner.c + self.c * inner.d,
            d: self.b * inner.c + self.d * inner.d,
            tx,
            ty,
        }
    }
}

/// A colour with straight (not premultiplied) alpha, unless stated otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Color {
    /// Opaque white: the tint that changes nothing.
    pub const WHITE: Self = Self::new(255, 255, 255, 255);

    /// The colour with those channels.
    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    pub(crate) fn premultiplied(self) -> Self {
        if self.a == 255 { self } else { self * Self::new(self.a, self.a, self.a, 255) }
    }
}

/// Tints one colour with another.
impl Mul for Color {
    type Output = Self;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "a channel is a fraction of 255")]
    fn mul(self, other: Self) -> Self {
        if other == Self::WHITE {
            return self;
        }
        let scale = |a: u8, b: u8| (u16::from(a) * u16::from(b) / 255) as u8;
        Self::new(scale(self.r, other.r), scale(self.g, other.g), scale(self.b, other.b), scale(self.a, other.a))
    }
}

/// Source and destination blend factors, as OpenGL numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct BlendFunc {
    pub source: u16,
    pub destination: u16,
}

impl BlendFunc {
    /// Ordinary blending of premultiplied colour: (ONE, ONE_MINUS_SRC_ALPHA).
    pub const PREMULTIPLIED: Self = Self::new(1, 771);
    /// Ordinary blending of straight colour: (SRC_ALPHA, ONE_MINUS_SRC_ALPHA).
    pub const STRAIGHT: Self = Self::new(770, 771);

    /// The pair of factors.
    pub const fn new(source: u16, destination: u16) -> Self {
        Self { source, destination }
    }
}
