//! A copy of a rig for one instance, with the nodes, parents and images that the host has given it.

use std::collections::BTreeMap;

use super::linking::link;
use super::rig::{Image, Rig};
use crate::{Error, Name, Node, NodePose, NodeRole, Result, RigKind, Vec2};

impl Rig {
    /// The copy has no keys. `added` nodes follow its own, under the root unless `parents` names another.
    pub(crate) fn reshaped(
        &self,
        added: &[Option<Name>],
        parents: &BTreeMap<u16, u16>,
        images: Vec<Image>,
    ) -> Result<Self> {
        let mut nodes = self.nodes.clone();
        nodes.extend(added.iter().map(|name| self.new_node(name.clone().unwrap_or_default())));
        for (&node, &parent) in parents {
            if self.kind == RigKind::Skeleton && usize::from(node) < self.nodes.len() {
                return Err(Error::invalid("a skeleton's own bones and slots cannot be given other parents"));
            }
            nodes[usize::from(node)].parent = Some(parent);
        }
        let order = parents_first(&nodes)?;
        let mut rig = Self { kind: self.kind, nodes, images, order, ..Self::default() };
        link(&mut rig).map_err(|error| Error::invalid(error.cause()))?;
        Ok(rig)
    }

    fn new_node(&self, name: Name) -> Node {
        if self.kind == RigKind::Armature {
            return Node::new(name, "Bone".into(), NodeRole::Joint, Some(0));
        }
        let rest = NodePose { anchor: Vec2::HALF, ..NodePose::PLAIN };
        Node { rest, ..Node::new(name, "Sprite".into(), NodeRole::Sprite, Some(0)) }
    }
}

fn parents_first(nodes: &[Node]) -> Result<Vec<u16>> {
    let mut order = Vec::with_capacity(nodes.len());
    let mut is_listed = vec![false; nodes.len()];
    for start in 0..nodes.len() as u16 {
        let line = std::iter::successors(Some(start), |&node| nodes[usize::from(node)].parent);
        let listed = order.len();
        order.extend(line.take_while(|&node| !is_listed[usize::from(node)]).take(nodes.len() + 1));
        if order.len() > nodes.len() {
            let name = &nodes[usize::from(order[order.len() - 1])].name;
            return Err(Error::invalid(format_args!("node `{name}` would lie under itself")));
        }
        order[listed..].reverse();
        for &node in &order[listed..] {
            is_listed[usize::from(node)] = true;
        }
    }
    Ok(order)
}
