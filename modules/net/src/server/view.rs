//! What one client has, and what it must be sent to have what it should.

use std::collections::BTreeMap;

use keel::prelude::*;

use super::mirror::Mirror;
use super::shadow::Shadow;
use crate::motion::Packets;
use crate::wire::{Grant, Named, Update};

#[derive(Default)]
pub struct View {
    /// In order of id.
    pub seen: Vec<Entity>,
    /// The epoch of each component that it knows it owns.
    granted: BTreeMap<(Entity, String), u64>,
}

impl View {
    /// Fills in the update, and returns the packets of motion. `owned` is in order of entity.
    pub fn bring_up(
        &mut self,
        mirror: &Mirror,
        shadows: &[(Entity, &Shadow)],
        wanted: &[bool],
        owned: &[&Grant],
        update: &mut Update,
    ) -> Vec<Vec<u8>> {
        let (mut motion, transform) = (Packets::default(), mirror.kind(Transform::NAME));
        let now = Vec::with_capacity(self.seen.len());
        let mut before = std::mem::replace(&mut self.seen, now)
            .into_iter()
            .peekable();
        let mut grants = owned;
        for (&(entity, shadow), _) in shadows.iter().zip(wanted).filter(|(_, wanted)| **wanted) {
            update.despawned.extend(std::iter::from_fn(|| {
                before.next_if(|other| *other < entity)
            }));
            self.seen.push(entity);
            if before.next_if_eq(&entity).is_none() || shadow.change.whole {
                introduce(entity, shadow, update);
                continue;
            }
            grants = &grants[grants
                .iter()
                .take_while(|grant| grant.entity < entity)
                .count()..];
            // An owner is never sent its own writes.
            let echo = |kind: u16| {
                let mut own = grants.iter().take_while(|grant| grant.entity == entity);
                own.any(|grant| grant.component == mirror.types[usize::from(kind)].wire.name)
            };
            let change = &shadow.change;
            update
                .identities
                .extend(change.renamed.then(|| named(entity, shadow)));
            update
                .rows
                .extend(change.rows.iter().filter(|row| !echo(row.kind)).cloned());
            if !transform.is_some_and(echo) {
                update.rests.extend(change.rest.clone());
                change
                    .pose
                    .into_iter()
                    .for_each(|pose| motion.push(update.time, entity, pose));
            }
        }
        update.despawned.extend(before);
        self.grant(mirror, owned, update);
        motion.packets
    }

    /// Each change of owner or epoch comes with the whole component, as the server has it.
    fn grant(&mut self, mirror: &Mirror, owned: &[&Grant], update: &mut Update) {
        let seen = |entity: &Entity| self.seen.binary_search(entity).is_ok();
        let now = owned
            .iter()
            .filter(|grant| seen(&grant.entity) && mirror.kind(&grant.component).is_some());
        let now = now
            .map(|grant| ((grant.entity, grant.component.clone()), grant.epoch))
            .collect();
        let mut before = std::mem::replace(&mut self.granted, now);
        before
            .retain(|(entity, _), _| seen(entity) && update.spawned.binary_search(entity).is_err());
        let given = self
            .granted
            .iter()
            .filter(|(key, epoch)| before.get(key) != Some(epoch));
        let revoked = before.keys().filter(|key| !self.granted.contains_key(key));
        for ((entity, component), &epoch) in given.chain(revoked.map(|key| (key, &0))) {
            update.rows.extend(
                mirror
                    .kind(component)
                    .map(|kind| mirror.shadows[entity].row(*entity, kind)),
            );
            update.grants.push(Grant {
                entity: *entity,
                component: component.clone(),
                epoch,
            });
        }
    }
}

fn named(entity: Entity, shadow: &Shadow) -> Named {
    Named {
        entity,
        identity: shadow.identity.clone(),
    }
}

fn introduce(entity: Entity, shadow: &Shadow, update: &mut Update) {
    update.spawned.push(entity);
    update.identities.push(named(entity, shadow));
    update.rows.extend(
        shadow
            .cells
            .iter()
            .map(|(kind, _)| shadow.row(entity, *kind)),
    );
}
