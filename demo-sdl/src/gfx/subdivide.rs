//! Splits triangles that are too large for SDL's software renderer.
//!
//! It multiplies a triangle's area by its texels in 32 bits, and reads outside the texture when that overflows.

use celfray_anim::{Vec2, Vertex};

/// The most that twice a triangle's area in pixels, times the length of its texture, may be. SDL counts in half pixels.
const LARGEST_PRODUCT: f32 = (1u32 << 28) as f32;
const MOST_SPLITS: u32 = 24;

/// What is drawn into.
#[derive(Clone, Copy)]
pub struct Target {
    /// In the units of the vertices.
    pub size: Vec2,
    /// The window's pixels in one square unit.
    pub density: f32,
    /// The longer side of the texture, in texels.
    pub texture_length: f32,
}

impl Target {
    pub fn is_too_large(&self, [a, b, c]: &[Vertex; 3]) -> bool {
        let (one, other) = (b.position - a.position, c.position - a.position);
        (one.x * other.y - one.y * other.x).abs() * self.density * self.texture_length > LARGEST_PRODUCT
    }

    fn misses(&self, triangle: &[Vertex; 3]) -> bool {
        let all = |is_outside: &dyn Fn(Vec2) -> bool| triangle.iter().all(|corner| is_outside(corner.position));
        all(&|at| at.x < 0.0) || all(&|at| at.y < 0.0) || all(&|at| at.x > self.size.x) || all(&|at| at.y > self.size.y)
    }

    /// Adds those pieces of `triangle` that can be seen.
    pub fn split(&self, triangle: [Vertex; 3], depth: u32, pieces: &mut Vec<Vertex>) {
        if self.misses(&triangle) || depth > MOST_SPLITS {
            return;
        }
        if !self.is_too_large(&triangle) {
            return pieces.extend(triangle);
        }
        let [a, b, c] = triangle;
        let middle = |from: Vertex, to: Vertex| Vertex {
            position: (from.position + to.position) * 0.5,
            uv: (from.uv + to.uv) * 0.5,
            ..from
        };
        let [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
        for piece in [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]] {
            self.split(piece, depth + 1, pieces);
        }
    }
}
