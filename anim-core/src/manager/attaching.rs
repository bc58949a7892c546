//! Instances that hang on a node of another.

use super::composition::Manager;
use super::parts::instances::InstanceId;
use crate::{Error, Result, limits};

impl Manager {
    /// Hangs an instance on a node, or named part, of `host`. It is then drawn right after that node's picture, in its
    /// colour and only while it shows, and its own placement counts from the node. It keeps its own time.
    ///
    /// # Errors
    /// If an id is stale, `host` has no such node, or the instance would hang on itself or in too long a chain.
    pub fn attach(&mut self, id: InstanceId, host: InstanceId, node: u16) -> Result<()> {
        self.ready(host)?;
        self.hang_on(id, host, node)
    }

    /// As [`Manager::attach`], to a node of the version that `host` has now.
    pub(crate) fn hang_on(&mut self, id: InstanceId, host: InstanceId, node: u16) -> Result<()> {
        let slot = self.instances.slot(id)?;
        self.slot_with_node(host, node)?;
        let hosts = std::iter::successors(Some(host), |above| Some(self.customisations.host(above.index())?.0));
        if hosts.clone().any(|above| above == id) {
            return Err(Error::invalid("an instance cannot hang on itself, or on one that hangs on it"));
        }
        if hosts.count() + self.longest_chain_from(slot) > limits::ATTACHMENT_DEPTH {
            let limit = limits::ATTACHMENT_DEPTH;
            return Err(Error::invalid(format_args!("at most {limit} instances hang on each other in a chain")));
        }
        self.customisations.set_host(id, Some((host, node)));
        Ok(())
    }

    /// Takes an attached instance off its node. It also loses its placement, which counted from there, and so is not drawn
    /// until it is placed. The same happens when its host or that node goes.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn detach(&mut self, id: InstanceId) -> Result<()> {
        if self.host_of(id)?.is_some() {
            self.take_off_host(id);
        }
        Ok(())
    }

    /// The instance and the node that an instance is attached to.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn host_of(&self, id: InstanceId) -> Result<Option<(InstanceId, u16)>> {
        Ok(self.customisations.host(self.instances.slot(id)?))
    }

    fn longest_chain_from(&self, slot: usize) -> usize {
        1 + self.customisations.guests(slot).map(|(_, guest)| self.longest_chain_from(guest.index())).max().unwrap_or(0)
    }

    pub(super) fn take_off_host(&mut self, id: InstanceId) {
        self.customisations.set_host(id, None);
        self.placements.remove(id.index());
    }

    pub(super) fn detach_guests(&mut self, slot: usize, is_gone: impl Fn(u16) -> bool) {
        let guests: Vec<_> = self.customisations.guests(slot).filter(|&(node, _)| is_gone(node)).collect();
        guests.into_iter().for_each(|(_, guest)| self.take_off_host(guest));
    }
}
