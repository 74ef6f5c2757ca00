//! The components that a server has put in its clients' hands.
//!
//! Each is kept as its owner last wrote it. Any difference from that is the server's correction.
//! It raises the epoch, so the owner is sent the component and its writes in flight are dropped.

use std::cell::RefCell;
use std::collections::HashMap;

use keel::prelude::*;
use keel::standard::net::SERVER;
use keel::world::provider::WorldService;

use crate::Network;
use crate::arrival::put;
use crate::session::Session;
use crate::wire::{Grant, Write};

#[derive(Data, Clone, Default)]
pub struct Delegation {
    pub grant: Grant,
    pub client: u64,
    /// The epoch at which this client got it. Its later writes are at worst out of date.
    since: u64,
    /// The serial of the last write that was taken.
    serial: u64,
    /// The component as its owner knows it.
    agreed: Vec<u8>,
}

/// The packed view of each delegated component.
#[derive(Default)]
pub struct Shapes(RefCell<HashMap<String, Vec<u8>>>);

impl Shapes {
    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }

    fn read(&self, ctx: &Context, grant: &Grant) -> Result<Vec<u8>> {
        let (world, entities) = (ctx.service::<dyn WorldService>(), [grant.entity]);
        let shapes = &mut *self.0.borrow_mut();
        if !shapes.contains_key(&grant.component) {
            shapes.insert(
                grant.component.clone(),
                ctx.world().schema(&grant.component)?.shape(),
            );
        }
        let mut row = world.read(&shapes[&grant.component], &entities)?;
        world.enabled(&grant.component, &entities)?.pack(&mut row);
        Ok(row)
    }
}

impl Session {
    pub fn find(&self, entity: Entity, component: &str) -> Result<usize, usize> {
        let key = |Delegation { grant, .. }: &Delegation| {
            (grant.entity, &*grant.component).cmp(&(entity, component))
        };
        self.delegations.binary_search_by(key)
    }

    /// Another scene gives the same ids to other entities.
    fn follow_scene(&mut self, ctx: &Context) -> Result<()> {
        let scene = crate::server::Scene::current(ctx)?.opened;
        if std::mem::replace(&mut self.scene, scene) != scene {
            self.delegations.clear();
        }
        Ok(())
    }

    /// Says whether the server has changed the component, and starts a new epoch if so.
    fn check(&mut self, ctx: &Context, shapes: &Shapes, at: usize) -> Result<bool> {
        let delegation = &mut self.delegations[at];
        let row = shapes.read(ctx, &delegation.grant)?;
        let corrected = row != delegation.agreed;
        if corrected {
            self.last_epoch += 1;
            (delegation.agreed, delegation.grant.epoch) = (row, self.last_epoch);
        }
        Ok(corrected)
    }
}

impl Network {
    pub fn hand_over(
        &self,
        ctx: &Context,
        entity: Entity,
        components: &[String],
        client: u64,
    ) -> Result<()> {
        let world = ctx.world();
        world.resolve(&entity.to_value())?;
        let names = components
            .iter()
            .map(|component| match world.schema(component)? {
                schema if schema.replicated => Ok(schema.name),
                _ => Err(Error::invalid(format_args!(
                    "`{component}` is not replicated, so no client can own it"
                ))),
            });
        let names: Vec<String> = names.collect::<Result<_>>()?;
        let session = &mut *self.session.borrow_mut();
        session.follow_scene(ctx)?;
        for component in names {
            ctx.service::<dyn WorldService>().set_authority(
                &component,
                entity,
                client == SERVER,
            )?;
            let at = match session.find(entity, &component) {
                Ok(at) if session.delegations[at].client == client => continue,
                Ok(at) => {
                    session.delegations.remove(at);
                    at
                }
                Err(at) => at,
            };
            if client != SERVER {
                session.last_epoch += 1;
                let grant = Grant {
                    entity,
                    component,
                    epoch: session.last_epoch,
                };
                let (since, agreed) = (grant.epoch, self.shapes.read(ctx, &grant)?);
                session.delegations.insert(
                    at,
                    Delegation {
                        grant,
                        client,
                        since,
                        serial: 0,
                        agreed,
                    },
                );
            }
        }
        Ok(())
    }

    pub fn take_back(&self, ctx: &Context, client: u64) -> Result<()> {
        let session = &mut *self.session.borrow_mut();
        session.follow_scene(ctx)?;
        for Delegation { grant, .. } in session.delegations.extract_if(.., |d| d.client == client) {
            ctx.service::<dyn WorldService>().set_authority(
                &grant.component,
                grant.entity,
                true,
            )?;
        }
        Ok(())
    }

    pub fn notice_corrections(&self, ctx: &Context) -> Result<()> {
        let session = &mut *self.session.borrow_mut();
        if session.delegations.is_empty() {
            return Ok(());
        }
        session.follow_scene(ctx)?;
        (session.delegations).retain(|d| ctx.world().exists(d.grant.entity).unwrap_or(true));
        (0..session.delegations.len())
            .try_for_each(|at| session.check(ctx, &self.shapes, at).map(drop))
    }

    pub fn take_write(&self, ctx: &Context, client: u64, write: Write) -> Result<()> {
        let Write {
            grant,
            serial,
            fields,
        } = write;
        let session = &mut *self.session.borrow_mut();
        let found = session.find(grant.entity, &grant.component).ok();
        let owns = |at: &usize| {
            let delegation = &session.delegations[*at];
            delegation.client == client
                && (delegation.since..=delegation.grant.epoch).contains(&grant.epoch)
        };
        let Some(at) = found.filter(owns) else {
            self.counters.unauthorized.add(1);
            return Ok(());
        };
        let corrected = session.check(ctx, &self.shapes, at)?;
        let delegation = &mut session.delegations[at];
        if corrected || grant.epoch != delegation.grant.epoch || serial <= delegation.serial {
            return Ok(());
        }
        if let Err(error) = ctx
            .world()
            .canonically(|| put(ctx, grant.entity, &grant.component, &fields))
        {
            keel::debug!("client {client} wrote what does not fit: {error}");
            self.counters.malformed.add(1);
            // As if corrected, so that the owner is sent what the server has.
            delegation.agreed.clear();
            return Ok(());
        }
        (delegation.serial, delegation.agreed) = (serial, self.shapes.read(ctx, &grant)?);
        Ok(())
    }
}
