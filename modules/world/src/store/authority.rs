//! Which components this process may write.

use keel::prelude::*;

use super::{Kind, Node, Store, flag};

impl Store {
    pub fn has_authority(&self, node: Node) -> bool {
        let granted = self.kinds[node.kind].authority.get(&node.entity);
        granted.copied().unwrap_or(self.ledger.authoritative)
    }

    pub fn check_authority(&self, node: Node) -> Result<()> {
        if self.canonical || self.has_authority(node) {
            return Ok(());
        }
        let (entity, kind) = (self.label(node.entity), self.kinds[node.kind].name());
        let cause = format_args!("authority over `{kind}` of {entity} is not held here");
        Err(Error::invalid(cause))
    }

    pub fn set_authority(&mut self, node: Node, held: bool) {
        self.kinds[node.kind].authority.insert(node.entity, held);
        self.follow_authority(node);
    }

    /// Brings a component's flag in line with who holds authority over it now.
    pub fn follow_authority(&mut self, node: Node) {
        let foreign = !self.has_authority(node);
        let flags = self.flags(node);
        if flags.is_none_or(|flags| (flags & flag::FOREIGN != 0) == foreign) {
            return;
        }
        self.set_flag(node, flag::FOREIGN, foreign);
        self.touch(node, 0, false);
        // What drives a transform, as a body does, must learn whether it still may.
        for kind in 0..self.kinds.len() {
            let (entry, other) = (&self.kinds[kind], Node { kind, ..node });
            let concerned = kind == node.kind || node.kind == Kind::TRANSFORM;
            if concerned && entry.schema.hosted && self.row(other).is_some() {
                self.touch(other, entry.live & !entry.links, false);
            }
        }
    }
}
