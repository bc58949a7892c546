//! A mesh in a JSON file, whose weights refer to the pose that it was bound in.

use celfray_text::{Fault, Node};

use super::armature::Armature;
use super::displays::{MeshDraft, MeshSource};
use super::values::{numbers, points};
use crate::definition::skeleton::Influence;
use crate::{Affine, Vec2};

/// From six numbers with y down.
fn matrix(&[a, b, c, d, tx, ty]: &[f32; 6]) -> Affine {
    Affine { a, b: -b, c: -c, d, tx, ty: -ty }
}

pub(super) fn read(armature: &Armature<'_>, display: &Node<'_>) -> Result<MeshDraft, Fault> {
    let positions: Vec<Vec2> = points(&numbers(display, "vertices")?).collect();
    let uvs: Vec<Vec2> = numbers(display, "uvs")?.as_chunks().0.iter().map(|&[u, v]| Vec2::new(u, v)).collect();
    if uvs.len() != positions.len() {
        return Err(display.fault(format_args!("the mesh has {} vertices but {} uvs", positions.len(), uvs.len())));
    }
    let indices = display.list("triangles")?.iter().map(Node::parse).collect::<Result<_, _>>()?;
    let is_weighted = display.get("weights").is_some();
    let pulls = if is_weighted {
        read_weights(armature, display, positions.len())?
    } else {
        (0..positions.len()).map(|vertex| (vertex, 0, 1.0, Affine::IDENTITY)).collect()
    };
    let influence = |&(vertex, bone, weight, to_bone): &Pull| Influence {
        vertex: vertex as u16,
        bone,
        weight,
        position: to_bone.apply(positions[vertex]),
    };
    let source = MeshSource::Json(pulls.iter().map(|&(vertex, _, _, to_bone)| (vertex as u16, to_bone)).collect());
    Ok(MeshDraft { uvs, indices, influences: pulls.iter().map(influence).collect(), is_weighted, source })
}

/// A vertex, a bone, its weight, and the transform from the slot to that bone.
type Pull = (usize, u16, f32, Affine);

fn read_weights(armature: &Armature<'_>, display: &Node<'_>, vertices: usize) -> Result<Vec<Pull>, Fault> {
    let slot_pose = numbers(display, "slotPose")?;
    let slot_pose = matrix(slot_pose.first_chunk().ok_or_else(|| display.fault("`slotPose` needs six numbers"))?);
    let mut to_bones = foldhash::HashMap::default();
    for [bone, pose @ ..] in numbers(display, "bonePose")?.as_chunks::<7>().0 {
        to_bones.insert(*bone as usize, matrix(pose).inverse().unwrap_or(Affine::IDENTITY) * slot_pose);
    }
    let mut weights = numbers(display, "weights")?.into_iter();
    let mut next = || weights.next().ok_or_else(|| display.fault("`weights` ends before the last vertex"));
    let mut pulls = Vec::new();
    for vertex in 0..vertices {
        for _ in 0..next()? as usize {
            let number = next()? as usize;
            let (&bone, &to_bone) = (armature.file_bones.get(number).zip(to_bones.get(&number))).ok_or_else(|| {
                display.fault(format_args!("a weight names bone {number}, which the mesh is not bound to"))
            })?;
            pulls.push((vertex, bone, next()?, to_bone));
        }
    }
    Ok(pulls)
}
