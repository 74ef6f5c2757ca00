//! Public fields live twice: in the instance and in its component. This keeps the two alike.

use keel::Type;
use keel::prelude::*;
use keel::script::host::{Fault, Part};
use keel::world::provider::WorldService;

use crate::class::Class;

impl Class {
    /// Each entity's component; unset where it has none.
    pub fn stored(&self, ctx: &Context, entities: &[Entity]) -> Result<Vec<Option<Vec<u8>>>> {
        let rows = (ctx.service::<dyn WorldService>()).read(&self.shape, entities)?;
        let mut rows = &rows[..];
        let row = |_| match bool::unpack(&mut rows)? {
            true => Ok(Some(self.info.public.split(&mut rows)?.to_vec())),
            false => Ok(None),
        };
        entities.iter().map(row).collect()
    }

    pub fn store(&self, ctx: &Context, entities: &[Entity], rows: &[u8]) -> Result<()> {
        let world = ctx.service::<dyn WorldService>();
        world.write(&self.writer, &self.shape, entities, rows)
    }

    /// Gives instances the values of their components.
    pub fn pull(&self, ctx: &Context, entities: &[Entity]) -> Result<()> {
        let mut rows = Vec::new();
        for (entity, row) in entities.iter().zip(self.stored(ctx, entities)?) {
            let row = row.unwrap_or_else(|| self.info.public.zero());
            rows.extend_from_slice(&row);
            if let Some(instance) = self.instances.borrow_mut().get_mut(entity) {
                instance.published = row;
            }
        }
        self.last_read.take();
        (self.client(ctx)?).write(self.name(), Part::Public, entities, &rows)
    }

    /// Writes what all the instances have changed to their components.
    pub fn publish(&self, ctx: &Context) -> Result<()> {
        if self.info.public.fields().is_empty() || self.is_empty() {
            return Ok(());
        }
        let host = self.client(ctx)?;
        if host.stirred(self.name()) == Ok(false) {
            return Ok(());
        }
        let rows = host.read(self.name(), Part::Public, &[])?;
        if self.last_read.borrow().as_ref() == Some(&rows) {
            return Ok(());
        }
        let (mut rest, mut changes) = (&rows[..], Vec::new());
        let size = self.info.public.size();
        for (entity, instance) in self.instances.borrow().iter() {
            let row = match size.and_then(|size| rest.split_off(..size)) {
                Some(row) => row,
                None => self.info.public.split(&mut rest)?,
            };
            changes.extend((row != instance.published).then_some((*entity, row)));
        }
        self.write_changes(ctx, &changes)?;
        self.last_read.replace(Some(rows));
        Ok(())
    }

    /// The same for one instance.
    pub fn publish_one(&self, ctx: &Context, entity: Entity) -> Result<()> {
        let row = (self.client(ctx)?).read(self.name(), Part::Public, &[entity])?;
        self.last_read.take();
        self.write_changes(ctx, &[(entity, &row)])
    }

    /// A field that an instance has not changed keeps what another module may have written to it.
    fn write_changes(&self, ctx: &Context, changes: &[(Entity, &[u8])]) -> Result<()> {
        let entities: Vec<Entity> = changes.iter().map(|(entity, _)| *entity).collect();
        let (mut targets, mut rows) = (Vec::new(), Vec::new());
        for (&(entity, row), stored) in changes.iter().zip(self.stored(ctx, &entities)?) {
            let mut instances = self.instances.borrow_mut();
            if let (Some(instance), Some(stored)) = (instances.get_mut(&entity), stored) {
                let sides = [&instance.published[..], row, &stored];
                merge(&self.info.public, sides, &mut rows)?;
                row.clone_into(&mut instance.published);
                targets.push(entity);
            }
        }
        if targets.is_empty() || self.store(ctx, &targets, &rows).is_ok() {
            return Ok(());
        }
        // The world takes all of a write or none, so find the instances that it objects to.
        let (mut rows, mut faults) = (&rows[..], Vec::new());
        for entity in targets {
            if let Err(error) = self.store(ctx, &[entity], self.info.public.split(&mut rows)?) {
                let message = error.to_string();
                faults.push(Fault {
                    entity,
                    message,
                    ..Default::default()
                });
            }
        }
        self.suffer(ctx, &faults)
    }
}

fn merge(ty: &Type, [mut base, mut ours, mut theirs]: [&[u8]; 3], out: &mut Vec<u8>) -> Result<()> {
    if base == theirs {
        out.extend_from_slice(ours);
        return Ok(());
    }
    for ty in ty.fields().iter().map(|field| &field.ty) {
        let (ours, theirs) = (ty.split(&mut ours)?, ty.split(&mut theirs)?);
        let changed = ours != ty.split(&mut base)?;
        out.extend_from_slice(if changed { ours } else { theirs });
    }
    Ok(())
}
