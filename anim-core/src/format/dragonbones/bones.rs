//! An armature's bones and IKs, put in an order in which each can be placed.

use celfray_text::{Fault, Node};
use foldhash::HashMap;

use super::armature::Armature;
use super::values::transform;
use crate::NodeRole;
use crate::basics::sorting::sort_by_number;
use crate::definition::skeleton::{Bone, Ik, Inherits, Step};

/// By the file's numbers for its bones.
struct Links {
    parents: Vec<Option<u16>>,
    iks: Vec<Ik>,
}

impl Links {
    /// Parents and targets first. A bone that waits for itself is left out.
    fn order(&self) -> Vec<u16> {
        let mut waits = vec![0; self.parents.len()];
        let mut followers = vec![Vec::new(); self.parents.len()];
        let under_parents = self.parents.iter().zip(0..).filter_map(|(parent, bone)| Some(((*parent)?, bone)));
        for (first, then) in under_parents.chain(self.iks.iter().map(|ik| (ik.target, ik.root))) {
            followers[usize::from(first)].push(then);
            waits[usize::from(then)] += 1;
        }
        let mut order: Vec<u16> =
            (0..self.parents.len() as u16).filter(|&bone| waits[usize::from(bone)] == 0).collect();
        let mut done = 0;
        while let Some(&bone) = order.get(done) {
            for &follower in &followers[usize::from(bone)] {
                waits[usize::from(follower)] -= 1;
                order.extend((waits[usize::from(follower)] == 0).then_some(follower));
            }
            done += 1;
        }
        order
    }
}

fn inherits(bone: &Node<'_>) -> Result<Inherits, Fault> {
    let flags = [
        ("inheritTranslation", Inherits::POSITION),
        ("inheritRotation", Inherits::ROTATION),
        ("inheritScale", Inherits::SCALE),
        ("inheritReflection", Inherits::REFLECTION),
    ];
    flags
        .into_iter()
        .try_fold(Inherits::empty(), |all, (key, flag)| Ok(if bone.field_or(key, true)? { all | flag } else { all }))
}

impl Armature<'_> {
    fn read_links(&self, armature: &Node<'_>) -> Result<Links, Fault> {
        let listed = armature.list("bone")?;
        let mut by_name = HashMap::default();
        for (bone, index) in listed.iter().zip(0u16..) {
            by_name.entry(bone.field::<String>("name")?).or_insert(index);
        }
        let find = |node: &Node<'_>, key| self.find(node, key, "bone", &by_name);
        let parents: Vec<_> = listed.iter().map(|bone| find(bone, "parent")).collect::<Result<_, _>>()?;
        let mut iks = Vec::new();
        for ik in armature.list("ik")?.iter().take(u16::MAX.into()) {
            let Some((bone, target)) = find(ik, "bone")?.zip(find(ik, "target")?) else { continue };
            let has_two_bones = ik.field_or("chain", 0)? > 0;
            let parent = parents[usize::from(bone)].filter(|_| has_two_bones);
            let rest = [ik.field_or("weight", 1.0)?, ik.field_or("bendPositive", true)?.into()];
            let name = self.file.reading.name_or_empty(ik, "name")?;
            iks.push(Ik { name, root: parent.unwrap_or(bone), child: parent.map(|_| bone), target, rest });
        }
        Ok(Links { parents, iks })
    }

    pub(super) fn read_bones(&mut self, armature: &Node<'_>) -> Result<(), Fault> {
        let listed = armature.list("bone")?;
        let mut links = self.read_links(armature)?;
        let mut order = links.order();
        if order.len() < listed.len() {
            let placed: foldhash::HashSet<u16> = order.into_iter().collect();
            self.file.not_played(armature, "an IK whose target moves with the bones that it turns");
            links.iks.retain(|ik| placed.contains(&ik.target));
            order = links.order();
        }
        if order.len() < listed.len() {
            return Err(armature.fault("a bone lies under itself"));
        }
        self.file_bones = vec![0; listed.len()];
        order.iter().zip(0..).for_each(|(&bone, index)| self.file_bones[usize::from(bone)] = index);
        for &number in &order {
            let bone = &listed[usize::from(number)];
            let parent = links.parents[usize::from(number)].map(|parent| self.file_bones[usize::from(parent)]);
            if bone.field_or("type", "bone")? == "surface" {
                self.file.not_played(bone, "surfaces");
            }
            self.bones.entry(bone.field("name")?).or_insert(self.skeleton.bones.len() as u16);
            self.skeleton.bones.push(Bone { parent, inherits: inherits(bone)?, length: bone.field_or("length", 0.0)? });
            self.skeleton.rest_bones.push(transform(bone)?);
            self.add_node(bone, "Bone", NodeRole::SkeletonBone, parent.map_or(0, |parent| 1 + parent))?;
        }
        let renumbered = |bone: u16| self.file_bones[usize::from(bone)];
        for ik in &mut links.iks {
            ik.root = renumbered(ik.root);
            ik.child = ik.child.map(renumbered);
            ik.target = renumbered(ik.target);
        }
        links.iks.sort_by_key(|ik| ik.root);
        self.iks = links.iks.iter().zip(0..).map(|(ik, index)| (ik.name.to_string(), index)).collect();
        self.skeleton.steps = interleaved(steps(listed.len(), &links.iks), &self.skeleton.bones, &links.iks);
        self.skeleton.iks = links.iks;
        Ok(())
    }
}

/// The second bone of an IK is placed ahead of its turn.
fn steps(bones: usize, iks: &[Ik]) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut is_placed = vec![false; bones];
    let mut iks = iks.iter().zip(0..).peekable();
    for bone in 0..bones as u16 {
        let mut place =
            |bone: u16| (!std::mem::replace(&mut is_placed[usize::from(bone)], true)).then_some(Step::PlaceBone(bone));
        steps.extend(place(bone));
        while let Some((ik, index)) = iks.next_if(|(ik, _)| ik.root == bone) {
            steps.extend(ik.child.and_then(&mut place));
            steps.push(Step::ApplyIk(index));
        }
    }
    steps
}

/// The same work, with steps that do not wait for each other side by side, so that a processor overlaps them.
fn interleaved(steps: Vec<Step>, bones: &[Bone], iks: &[Ik]) -> Vec<Step> {
    let parent = |bone: u16| bones[usize::from(bone)].parent;
    let mut written_in = vec![0u32; bones.len()];
    let mut used_in = written_in.clone();
    let mut rounds = Vec::with_capacity(steps.len());
    for step in steps {
        let (reads, writes) = match step {
            Step::PlaceBone(bone) => ([parent(bone), None], [Some(bone), None]),
            Step::ApplyIk(ik) => {
                let ik = &iks[usize::from(ik)];
                ([Some(ik.target), parent(ik.root)], [Some(ik.root), ik.child])
            }
        };
        let [reads, writes] = [reads, writes].map(|bones| bones.into_iter().flatten().map(usize::from));
        let waits = reads.clone().map(|bone| written_in[bone]).chain(writes.clone().map(|bone| used_in[bone]));
        let round = 1 + waits.max().unwrap_or(0);
        reads.chain(writes.clone()).for_each(|bone| used_in[bone] = used_in[bone].max(round));
        writes.for_each(|bone| written_in[bone] = round);
        rounds.push((round, step));
    }
    sort_by_number(&mut rounds, |&(round, _)| round.into());
    rounds.into_iter().map(|(_, step)| step).collect()
}
