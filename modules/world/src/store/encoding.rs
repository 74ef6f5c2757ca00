//! The world as the bytes of a snapshot. They begin with their own schema, so that a later build,
//! or a later release opening a saved game, reads them by field name. The cells of each field of
//! each type come last, copied once.

use keel::prelude::*;
use keel::world::provider::ComponentSchema;
use keel::{Type, schema};

use super::cells::Cells;
use super::history::Change;
use super::readers::Reader;
use super::{Kind, KindId, Ledger, Node, Owner, Store, Unknown, flag, soundness};
use crate::activation::Failure;

/// A saved game holds these bytes, and the world has nothing to fall back on. So whatever raises
/// this must go on reading the earlier versions; a new field needs no new version.
pub const STATE_VERSION: u32 = 1;

#[derive(Data, Clone, Default)]
struct SavedWorld {
    ledger: Ledger,
    entities: Vec<Entity>,
    despawned: Vec<Entity>,
    kinds: Vec<SavedKind>,
    history: Option<Vec<Change>>,
}

#[derive(Data, Clone, Default)]
struct SavedKind {
    schema: ComponentSchema,
    typed: bool,
    declared: bool,
    managed: bool,
    owner: Option<Owner>,
    readers: Vec<Reader>,
    /// Row by row, dead rows included: copying is faster than sifting.
    entities: Vec<Entity>,
    flags: Vec<u8>,
    notes: Vec<Note>,
}

/// Something that few components have.
#[derive(Data, Clone, Default)]
struct Note {
    entity: Entity,
    extras: Value,
    authority: Option<bool>,
    failure: Option<String>,
    /// Whether the failure is an asset's.
    lacks_asset: bool,
    touched: Option<u64>,
    restart: bool,
    removed: bool,
}

impl Store {
    pub fn save(&self) -> Vec<u8> {
        let history = self.history.as_ref().map(|seen| {
            let change = |(&entity, before): (_, &Option<_>)| Change {
                entity,
                before: before.clone(),
                after: None,
            };
            seen.iter().map(change).collect()
        });
        let mut saved = SavedWorld {
            ledger: self.ledger.clone(),
            entities: self.tables.entities(),
            despawned: self.pending.despawned.iter().copied().collect(),
            kinds: (0..self.kinds.len())
                .map(|kind| self.save_kind(kind))
                .collect(),
            history,
        };
        self.save_activation(&mut saved.kinds);
        let mut bytes = SavedWorld::ty().to_bytes();
        saved.pack(&mut bytes);
        let cells = || (0..self.kinds.len()).flat_map(|kind| &self.tables.column(kind).fields);
        bytes.reserve(cells().map(Cells::saved_size).sum());
        cells().for_each(|cells| cells.save(&mut bytes));
        bytes
    }

    fn save_kind(&self, kind: KindId) -> SavedKind {
        let (entry, column) = (&self.kinds[kind], self.tables.column(kind));
        let extras = column.extras.iter().map(|(&entity, extras)| Note {
            entity,
            extras: Value::Map(extras.clone()),
            ..Note::default()
        });
        let grants = entry.authority.iter().map(|(&entity, held)| Note {
            entity,
            authority: Some(*held),
            ..Note::default()
        });
        SavedKind {
            schema: entry.schema.clone(),
            typed: entry.typed,
            declared: entry.declared,
            managed: entry.managed,
            owner: entry.owner.clone(),
            readers: entry
                .readers
                .iter()
                .filter(|r| r.simulation)
                .cloned()
                .collect(),
            entities: column.entities.clone(),
            flags: column.flags.clone(),
            notes: extras.chain(grants).collect(),
        }
    }

    fn save_activation(&self, kinds: &mut [SavedKind]) {
        let mut note = |node: &Node, fill: &dyn Fn(&mut Note)| {
            let note = kinds[node.kind].notes.push_mut(Note::default());
            note.entity = node.entity;
            fill(note);
        };
        for (node, failure) in &self.graph.failures {
            note(node, &|note| {
                note.failure = Some(failure.cause().to_owned());
                note.lacks_asset = matches!(failure, Failure::Asset(_));
            });
        }
        for (node, touch) in &self.pending.touched {
            note(node, &|note| {
                (note.touched, note.restart) = (Some(touch.fields), touch.restart)
            });
        }
        (self.pending.removed.iter()).for_each(|node| note(node, &|note| note.removed = true));
        kinds
            .iter_mut()
            .for_each(|kind| kind.notes.sort_by_key(|note| note.entity));
    }

    /// Becomes a saved world. Presentation components stay as they are on entities that remain.
    pub fn restore(&mut self, mut bytes: &[u8]) -> Result<()> {
        let ty = Type::unpack(&mut bytes)?;
        let saved = schema::read_as(&ty, ty.split(&mut bytes)?)?;
        let before = std::mem::replace(self, Self::from_saved(saved, bytes)?);
        for (kind, entry) in before.kinds.iter().enumerate() {
            let same = self
                .find_kind(entry.name())
                .filter(|_| entry.schema.presentation);
            let Some(same) = same else { continue };
            for entity in before.tables.column(kind).members() {
                let fields = before.describe(Node { kind, entity })?;
                let packed = self.pack(same, &fields, schema::Packer::BY_ID, Unknown::Keep);
                if let Some(packed) = packed.ok().filter(|_| self.tables.contains(entity)) {
                    self.put(entity, &packed, true)?;
                }
            }
        }
        Ok(())
    }

    fn from_saved(saved: SavedWorld, mut cells: &[u8]) -> Result<Self> {
        let mut store = Self::new()?;
        soundness::check_entities(&saved.entities, saved.ledger.next_id)?;
        store.check_saved_types(saved.kinds.iter().map(|kind| &kind.schema))?;
        // Every name first, since a type's schema can refer to any other.
        let kinds: Vec<KindId> = saved
            .kinds
            .iter()
            .map(|k| store.add_kind(&k.schema.name))
            .collect();
        saved
            .entities
            .iter()
            .for_each(|entity| store.tables.add(*entity));
        for (kind, saved) in kinds.iter().zip(&saved.kinds) {
            store.kinds[*kind].managed = saved.managed;
        }
        for (&kind, saved) in kinds.iter().zip(saved.kinds) {
            store.restore_kind(kind, saved, &mut cells)?;
        }
        for entity in store.tables.column(Kind::IDENTITY).members() {
            store.index.file(entity, &store.identity(entity)?, true);
        }
        store.check_hierarchy()?;
        kinds
            .into_iter()
            .try_for_each(|kind| store.rewire_all(kind))?;
        store.ledger = saved.ledger;
        store.pending.despawned.extend(saved.despawned);
        store.history =
            (saved.history).map(|seen| seen.into_iter().map(|c| (c.entity, c.before)).collect());
        Ok(store)
    }

    /// A type for a saved one. Two can share a name, where a rename left an empty one behind.
    fn add_kind(&mut self, name: &str) -> KindId {
        if self
            .names
            .get(name)
            .is_some_and(|kind| *kind > Kind::TRANSFORM)
        {
            self.names.remove(name);
        }
        self.kind_named(name)
    }

    fn restore_kind(&mut self, kind: KindId, saved: SavedKind, cells: &mut &[u8]) -> Result<()> {
        let (fields, rows) = (saved.schema.ty.fields(), saved.entities.len());
        if saved.flags.len() != rows {
            return Err(Error::invalid("a column has the wrong length"));
        }
        let slots = saved
            .entities
            .iter()
            .map(|entity| self.tables.slot(*entity));
        let slots: Vec<Option<u32>> = slots.collect();
        let cells = fields
            .iter()
            .map(|field| Cells::restore(&field.ty, rows, cells));
        let column = self.tables.column_mut(kind);
        column.fields = cells.collect::<Result<_>>()?;
        for ((entity, slot), flags) in saved.entities.into_iter().zip(slots).zip(saved.flags) {
            if flags & flag::DEAD == 0 && slot.is_none_or(|slot| column.row(slot).is_some()) {
                return Err(soundness::impossible(
                    "a component has no entity of its own",
                ));
            }
            column.push_without_cells(entity, slot.unwrap_or(0), flags);
        }
        soundness::check_cells(column, fields)?;
        let own = (kind <= Kind::PREFAB).then(|| self.kinds[kind].schema.clone());
        self.adopt_schema(kind, saved.schema);
        let entry = &mut self.kinds[kind];
        (entry.typed, entry.declared) = (saved.typed, saved.declared);
        (entry.owner, entry.readers) = (saved.owner, saved.readers);
        saved
            .notes
            .into_iter()
            .for_each(|note| self.restore_note(kind, note));
        // The world's own types only ever gain fields, at their end.
        own.map_or(Ok(()), |schema| self.retype(kind, schema))
    }

    fn restore_note(&mut self, kind: KindId, note: Note) {
        let entity = note.entity;
        let node = Node { kind, entity };
        if let Value::Map(extras) = note.extras {
            self.tables.column_mut(kind).extras.insert(entity, extras);
        }
        self.kinds[kind]
            .authority
            .extend(note.authority.map(|held| (entity, held)));
        let failure = if note.lacks_asset {
            Failure::Asset
        } else {
            Failure::Hook
        };
        (self.graph.failures).extend(note.failure.map(|cause| (node, failure(cause))));
        self.pending.removed.extend(note.removed.then_some(node));
        if let Some(fields) = note.touched {
            self.touch(node, fields, note.restart);
        }
    }
}
