//! Who may write what. Without a network, all authority is held here.

use super::{Component, World};
use crate::{Entity, Result};

impl World<'_> {
    /// Whether this process may write the component, which the entity need not have yet.
    pub fn has_authority<T: Component>(self, entity: Entity) -> Result<bool> {
        self.service().has_authority(T::NAME, entity)
    }

    /// Runs `work` with the word of a server: its writes need no authority. Joins still leave out
    /// what they may not write.
    pub fn canonically<T>(self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let before = self.service().set_canonical(true)?;
        let outcome = work();
        self.service().set_canonical(before).and(outcome)
    }
}
