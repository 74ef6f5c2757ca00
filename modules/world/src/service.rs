//! The `world` service: the store, behind the checks of who may write when.

use std::cell::RefMut;

use keel::prelude::*;
use keel::world::provider::{
    ComponentSchema, Identity, Lease, Outline, Term, WorldService, Written,
};
use keel::world::{Changes, Mode, Placement};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::activation::Reasons;
use crate::store::{KindId, MAX_ID, Node, Store, check_ids, flag};
use crate::{WorldModule, commands, scene};

impl WorldModule {
    /// The store, for a change to the simulation.
    fn simulation(&self, ctx: &Context) -> Result<RefMut<'_, Store>> {
        check_simulating(ctx, false)?;
        self.store()
    }

    /// The store, for a change to a component that may be presentation data.
    fn component(&self, ctx: &Context, name: &str) -> Result<(RefMut<'_, Store>, Option<KindId>)> {
        let store = self.store()?;
        let kind = store.find_kind(name);
        check_simulating(
            ctx,
            kind.is_none_or(|kind| store.kinds[kind].schema.presentation),
        )?;
        Ok((store, kind))
    }
}

fn check_simulating(ctx: &Context, presentation: bool) -> Result<()> {
    if presentation || ctx.time().simulating {
        return Ok(());
    }
    Err(Error::invalid(
        "the simulation changes only in a step or an edit command, or no swap or replay would be \
         exact; do this in a system of `Phase::Update`, or send a message",
    ))
}

impl WorldService for WorldModule {
    fn spawn(&self, ctx: &Context, count: u32) -> Result<Entity> {
        self.simulation(ctx)?.spawn(count as usize)
    }

    fn spawn_at(&self, ctx: &Context, entities: &[Entity]) -> Result<()> {
        let mut store = self.simulation(ctx)?;
        store.check_room(entities.len())?;
        if let Some(entity) = entities.iter().find(|e| !(1..MAX_ID).contains(&e.0)) {
            return Err(Error::invalid(format_args!("{entity} is no entity's id")));
        }
        entities
            .iter()
            .try_for_each(|entity| store.spawn_at(*entity))
    }

    fn reserve_ids(&self, ctx: &Context, below: u64) -> Result<()> {
        check_ids(below)?;
        let ledger = &mut self.simulation(ctx)?.ledger;
        (ledger.reserved_ids, ledger.next_id) = (below, ledger.next_id.max(below));
        Ok(())
    }

    fn has_authority(&self, _: &Context, component: &str, entity: Entity) -> Result<bool> {
        let store = self.store()?;
        let kind = store.named_kind(component)?;
        Ok(store.has_authority(Node { kind, entity }))
    }

    fn set_authority(
        &self,
        ctx: &Context,
        component: &str,
        entity: Entity,
        held: bool,
    ) -> Result<()> {
        let mut store = self.simulation(ctx)?;
        let kind = store.typed_kind(component)?;
        store.when_free(kind, move |store| {
            store.set_authority(Node { kind, entity }, held);
            Ok(())
        })
    }

    fn set_canonical(&self, _: &Context, canonical: bool) -> Result<bool> {
        Ok(std::mem::replace(&mut self.store()?.canonical, canonical))
    }

    fn resolve(&self, _: &Context, reference: &Value) -> Result<Entity> {
        commands::existing(&*self.store()?, reference)
    }

    fn despawn(&self, ctx: &Context, entities: &[Entity]) -> Result<()> {
        let store = &mut *self.simulation(ctx)?;
        let present = entities
            .iter()
            .filter(|entity| store.tables.contains(**entity));
        store.pending.despawned.extend(present);
        Ok(())
    }

    fn identity(&self, _: &Context, entity: Entity) -> Result<Option<Identity>> {
        let store = self.store()?;
        store
            .tables
            .contains(entity)
            .then(|| store.identity(entity))
            .transpose()
    }

    fn set_identity(&self, ctx: &Context, entity: Entity, identity: Identity) -> Result<()> {
        self.simulation(ctx)?.set_identity(entity, &identity)
    }

    fn named(&self, _: &Context, name: &str) -> Result<Vec<Entity>> {
        Ok(self.store()?.index.named(name).collect())
    }

    fn tagged(&self, _: &Context, tag: &str) -> Result<Vec<Entity>> {
        Ok(self.store()?.index.tagged(tag).collect())
    }

    fn children(&self, _: &Context, entity: Entity) -> Result<Vec<Entity>> {
        Ok(self.store()?.index.children(entity).collect())
    }

    fn placements(&self, _: &Context, entities: &[Entity]) -> Result<Vec<Placement>> {
        self.store()?.placements(entities)
    }

    fn read(&self, _: &Context, shape: &[u8], entities: &[Entity]) -> Result<Vec<u8>> {
        self.store()?.read(shape, entities)
    }

    fn write(
        &self,
        ctx: &Context,
        who: &str,
        shape: &[u8],
        entities: &[Entity],
        rows: &[u8],
    ) -> Result<()> {
        let mut store = self.store()?;
        let view = store.view(shape)?;
        check_simulating(ctx, store.is_presentation(&view))?;
        let targets = store.check_write(&view, entities, rows)?;
        if !store.is_lent(view.kind) {
            return store.write(who, shape, targets, rows);
        }
        let (who, shape, rows) = (who.to_owned(), shape.to_vec(), rows.to_vec());
        store.when_free(view.kind, move |store| {
            store.write(&who, &shape, targets, &rows)
        })
    }

    fn value(&self, _: &Context, component: &str, entity: Entity) -> Result<Value> {
        let store = self.store()?;
        let kind = store.named_kind(component)?;
        store.check_readable(kind)?;
        let node = Some(Node { kind, entity }).filter(|node| store.row(*node).is_some());
        node.map_or(Ok(Value::Null), |node| store.describe(node))
    }

    fn set_value(
        &self,
        ctx: &Context,
        component: &str,
        entity: Entity,
        fields: &Value,
    ) -> Result<()> {
        let (mut store, _) = self.component(ctx, component)?;
        store.require(entity)?;
        let packed = store.pack_known(component, fields)?;
        let kind = packed.kind;
        store.check_authority(Node { kind, entity })?;
        store.when_free(kind, move |store| store.put(entity, &packed, false))
    }

    fn members(&self, _: &Context, component: &str) -> Result<Vec<Entity>> {
        let store = self.store()?;
        let kind = store.named_kind(component)?;
        store.check_readable(kind)?;
        Ok(store.tables.column(kind).members())
    }

    fn schemas(&self, _: &Context, component: &str) -> Result<Vec<ComponentSchema>> {
        let store = self.store()?;
        let mut kinds = match component {
            "" => store.kinds_by_name(),
            name => vec![store.typed_kind(name)?],
        };
        kinds.retain(|kind| store.kinds[*kind].declared || !component.is_empty());
        Ok(kinds
            .iter()
            .map(|kind| store.kinds[*kind].schema.clone())
            .collect())
    }

    fn mode(&self, _: &Context) -> Result<Mode> {
        Ok(self.store()?.ledger.mode)
    }

    fn remove(&self, ctx: &Context, component: &str, entity: Entity) -> Result<()> {
        let (mut store, Some(kind)) = self.component(ctx, component)? else {
            return Ok(());
        };
        let node = Node { kind, entity };
        store.check_authority(node)?;
        // In turn with the writes that wait for a join, or an earlier one would undo it.
        store.when_free(kind, move |store| {
            store.pending.removed.extend(store.row(node).map(|_| node));
            Ok(())
        })
    }

    fn enabled(&self, _: &Context, component: &str, entities: &[Entity]) -> Result<Vec<bool>> {
        let store = self.store()?;
        let kind = store.named_kind(component)?;
        let flags = &store.tables.column(kind).flags;
        let enabled = |row: Option<usize>| row.is_some_and(|row| flags[row] & flag::DISABLED == 0);
        Ok(store.rows_of(kind, entities).map(enabled).collect())
    }

    fn enable(&self, ctx: &Context, component: &str, entity: Entity, enabled: bool) -> Result<()> {
        let (mut store, kind) = self.component(ctx, component)?;
        let node = match kind.filter(|kind| store.is_lent(*kind)) {
            // The write that adds the component may be waiting for the same join.
            Some(kind) => store.require(entity).map(|()| Node { kind, entity })?,
            None => store.node(entity, component)?,
        };
        store.check_authority(node)?;
        store.when_free(node.kind, move |store| store.enable(node, enabled))
    }

    fn restart(&self, ctx: &Context, component: &str, entities: &[Entity]) -> Result<()> {
        if let (mut store, Some(kind)) = self.component(ctx, component)? {
            (entities.iter()).for_each(|&entity| store.touch(Node { kind, entity }, 0, true));
        }
        Ok(())
    }

    fn instantiate(&self, ctx: &Context, prefab: &Asset) -> Result<Entity> {
        scene::instantiate(&mut *self.simulation(ctx)?, ctx, prefab)
    }

    fn global(&self, _: &Context, name: &str) -> Result<Value> {
        Ok(self
            .store()?
            .ledger
            .globals
            .get(name)
            .cloned()
            .unwrap_or_default())
    }

    fn set_global(&self, ctx: &Context, name: &str, value: Value) -> Result<()> {
        self.simulation(ctx)?.set_global(name, value)
    }

    fn why_inactive(&self, _: &Context, component: &str, entity: Entity) -> Result<Option<String>> {
        let store = self.store()?;
        let Some(node) = store.find_kind(component).map(|kind| Node { kind, entity }) else {
            return Ok(Some("it does not exist".to_owned()));
        };
        Ok(Reasons::new(&store, &[node]).of(node))
    }

    fn changes(&self, ctx: &Context, who: &str, component: &str) -> Result<Changes> {
        let mut store = self.store()?;
        let kind = store.kind_to_keep(component)?;
        store.check_readable(kind)?;
        Ok(store.take_changes(who, ctx.time().simulating, kind))
    }

    fn outline(&self, ctx: &Context, who: &str, whole: bool) -> Result<Outline> {
        self.store()?
            .take_outline(who, ctx.time().simulating, whole)
    }

    fn random(&self, ctx: &Context, stream: &str) -> Result<u64> {
        let mut store = self.simulation(ctx)?;
        let given = store.ledger.streams.entry(stream.to_owned()).or_default();
        *given += 1;
        let position = [stream.as_bytes(), &given.to_le_bytes()].concat();
        Ok(xxh3_64_with_seed(&position, ctx.launch()?.seed))
    }

    fn lease(&self, ctx: &Context, terms: &[Term], active_only: bool) -> Result<Lease> {
        let mut store = self.store()?;
        for term in terms.iter().filter(|term| term.mutable) {
            let view = store.view(&term.shape)?;
            check_simulating(ctx, store.is_presentation(&view))?;
        }
        store.lease(terms, active_only)
    }

    fn release(&self, _: &Context, who: &str, lease: u32, written: &[Written]) -> Result<()> {
        self.store()?.release(who, lease, written)
    }
}
