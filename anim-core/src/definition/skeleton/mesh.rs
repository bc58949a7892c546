//! A mesh, laid out to be skinned four vertices at a time.
//!
//! Vertices that the same bones move are put together, in blocks of four. A block has an entry for each bone that moves any
//! of them, so one bone's matrix serves four vertices.

use std::collections::BTreeMap;
use std::sync::Arc;

use wide::f32x4;

use super::matrix::{Matrix, pick};
use crate::Vec2;

/// One bone's pull on one vertex.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Influence {
    pub vertex: u16,
    /// 0 in a mesh without weights, which its slot moves.
    pub bone: u16,
    pub weight: f32,
    /// In the bone's space.
    pub position: Vec2,
}

#[derive(Debug, Clone, Copy, Default)]
struct Entry {
    /// Positions times weights.
    x: f32x4,
    y: f32x4,
    weight: f32x4,
    bone: u16,
}

#[derive(Debug, Clone, Copy, Default)]
struct Block {
    u: f32x4,
    v: f32x4,
    entries: u32,
}

/// What a key adds to the `x` and `y` of each entry; none if nothing.
pub(crate) type Deform = Option<Arc<[[f32x4; 2]]>>;

#[derive(Debug, Clone, Default)]
pub(crate) struct SkinnedMesh {
    pub is_weighted: bool,
    /// Three to a triangle, in the blocks' order.
    pub indices: Vec<u16>,
    /// Where each of the file's vertices stands in the blocks.
    pub places: Vec<u16>,
    blocks: Vec<Block>,
    entries: Vec<Entry>,
    /// For each of the file's influences, four times its entry plus its lane, and its weight.
    lanes: Vec<(u32, f32)>,
}

impl SkinnedMesh {
    /// `uvs` run from the picture's top left. Every index and vertex number is below their count.
    pub fn new(uvs: &[Vec2], indices: &[u16], influences: &[Influence], is_weighted: bool) -> Self {
        let mut by_vertex = vec![Vec::new(); uvs.len()];
        influences
            .iter()
            .enumerate()
            .for_each(|(index, influence)| by_vertex[usize::from(influence.vertex)].push(index));
        let mut order: Vec<usize> = (0..uvs.len()).collect();
        order.sort_by_cached_key(|&vertex| {
            let mut bones: Vec<u16> = by_vertex[vertex].iter().map(|&index| influences[index].bone).collect();
            bones.sort_unstable();
            bones
        });
        let mut mesh = Self {
            is_weighted,
            places: vec![0; uvs.len()],
            lanes: vec![(0, 0.0); influences.len()],
            ..Self::default()
        };
        for vertices in order.chunks(4) {
            let mut block = Block::default();
            let mut entry_of = BTreeMap::new();
            for (lane, &vertex) in vertices.iter().enumerate() {
                mesh.places[vertex] = (4 * mesh.blocks.len() + lane) as u16;
                block.u.as_mut_array()[lane] = uvs[vertex].x;
                block.v.as_mut_array()[lane] = uvs[vertex].y;
                for &index in &by_vertex[vertex] {
                    let Influence { bone, weight, position, .. } = influences[index];
                    let number = *entry_of.entry(bone).or_insert_with(|| {
                        mesh.entries.push(Entry { bone, ..Entry::default() });
                        mesh.entries.len() - 1
                    });
                    let entry = &mut mesh.entries[number];
                    entry.x.as_mut_array()[lane] += weight * position.x;
                    entry.y.as_mut_array()[lane] += weight * position.y;
                    entry.weight.as_mut_array()[lane] += weight;
                    mesh.lanes[index] = ((4 * number + lane) as u32, weight);
                }
            }
            block.entries = entry_of.len() as u32;
            mesh.blocks.push(block);
        }
        mesh.indices = indices.iter().map(|&index| mesh.places[usize::from(index)]).collect();
        mesh
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    /// From an offset for each of the file's influences.
    pub fn deform(&self, offsets: impl Iterator<Item = Vec2>) -> Deform {
        let mut added = vec![[f32x4::ZERO; 2]; self.entries.len()];
        let mut moves = false;
        for (&(place, weight), offset) in self.lanes.iter().zip(offsets) {
            let [x, y] = &mut added[place as usize / 4];
            x.as_mut_array()[place as usize % 4] += weight * offset.x;
            y.as_mut_array()[place as usize % 4] += weight * offset.y;
            moves |= offset != Vec2::ZERO;
        }
        moves.then(|| added.into())
    }

    /// Calls `write` with the x, y, u and v of each block. `added` is empty, or has an item for each entry.
    #[inline(always)]
    pub fn skin(&self, bones: &[Matrix], added: &[[f32x4; 2]], write: impl FnMut([f32x4; 4])) {
        if added.is_empty() {
            self.skin_from(self.entries.iter().map(|entry| (entry, entry.x, entry.y)), bones, write);
        } else {
            let entries = self.entries.iter().zip(added);
            self.skin_from(entries.map(|(entry, [x, y])| (entry, entry.x + *x, entry.y + *y)), bones, write);
        }
    }

    #[inline(always)]
    fn skin_from<'a>(
        &self,
        mut entries: impl Iterator<Item = (&'a Entry, f32x4, f32x4)>,
        bones: &[Matrix],
        mut write: impl FnMut([f32x4; 4]),
    ) {
        for block in &self.blocks {
            let (mut x, mut y) = (f32x4::ZERO, f32x4::ZERO);
            for (entry, own_x, own_y) in entries.by_ref().take(block.entries as usize) {
                let Matrix { axes, origin } = bones[usize::from(entry.bone)];
                x += own_x * pick(axes, [0; 4]) + own_y * pick(axes, [2; 4]) + entry.weight * pick(origin, [0; 4]);
                y += own_x * pick(axes, [1; 4]) + own_y * pick(axes, [3; 4]) + entry.weight * pick(origin, [1; 4]);
            }
            write([x, y, block.u, block.v]);
        }
    }
}
