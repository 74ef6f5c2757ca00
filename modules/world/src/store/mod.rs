//! The data of the world. Nothing in here calls another module.

mod ancestry;
mod authority;
mod cells;
mod column;
mod digest;
mod encoding;
mod hash;
mod hierarchy;
mod history;
mod kind;
mod lease;
mod loan;
mod readers;
mod retype;
mod rows;
mod runs;
mod soundness;
mod tables;
mod values;
mod view;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use keel::prelude::*;
use keel::world::Mode;
use keel::world::provider::ComponentSchema;
use rustc_hash::FxHashMap;

pub use column::flag;
pub use encoding::STATE_VERSION;
pub use history::Change;
pub use kind::{Kind, KindId, Owner, PrefabLink};
pub use retype::MAX_FIELDS;
pub use values::{Packed, Unknown};

use crate::activation::Graph;

/// The most entities in one world.
pub const MAX_ENTITIES: usize = 1 << 24;
/// Ids stay within what every JSON reader holds exactly.
pub const MAX_ID: u64 = 1 << 53;

/// Refuses to count ids on past those that a file can hold.
pub fn check_ids(next_id: u64) -> Result<()> {
    match next_id > MAX_ID {
        true => Err(Error::invalid(format_args!(
            "ids must stay below {MAX_ID}; give the scene's entities smaller ones"
        ))),
        false => Ok(()),
    }
}

/// One component of one entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node {
    pub kind: KindId,
    pub entity: Entity,
}

/// What has happened to a component since the last settle.
#[derive(Clone, Copy, Default)]
pub struct Touch {
    /// A bit for each field that was written.
    pub fields: u64,
    pub restart: bool,
}

/// The writes that wait for the phase to settle.
#[derive(Default)]
pub struct Pending {
    pub touched: FxHashMap<Node, Touch>,
    pub removed: BTreeSet<Node>,
    pub despawned: BTreeSet<Entity>,
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.touched.is_empty() && self.removed.is_empty() && self.despawned.is_empty()
    }
}

/// The simulation state that is not in a column.
#[derive(Data, Clone)]
pub struct Ledger {
    #[keel(default = 1)]
    pub next_id: u64,
    /// Ids below this are a scene file's or a server's to give.
    pub reserved_ids: u64,
    /// Values that outlive a scene switch.
    pub globals: BTreeMap<String, Value>,
    /// How many generators each random stream has given.
    pub streams: BTreeMap<String, u64>,
    /// The text from which each prefab's instances were made.
    pub prefabs: BTreeMap<String, String>,
    /// The component types of the project's own file.
    pub project_types: Vec<ComponentSchema>,
    /// Whether authority is held wherever nothing else is said.
    #[keel(default = true)]
    pub authoritative: bool,
    #[keel(default = Mode::Play)]
    pub mode: Mode,
    /// Whether a module provided assets at the last change of modules.
    pub has_assets: bool,
    /// Stands for the text of the open scene, which is too large to put in every snapshot.
    pub scene: u64,
    /// What the open scene was called when it was opened.
    pub scene_name: String,
    /// How many scenes have been opened.
    pub scenes_opened: u64,
}

pub struct Store {
    pub tables: tables::Tables,
    pub kinds: Vec<Kind>,
    /// Each type's name and former names.
    names: FxHashMap<String, KindId>,
    pub ledger: Ledger,
    pub pending: Pending,
    pub graph: Graph,
    pub index: hierarchy::Index,
    pub history: history::History,
    /// Whether writes need no authority just now.
    pub canonical: bool,
    views: FxHashMap<Box<[u8]>, Rc<view::View>>,
    leases: lease::Leases,
    known_runs: runs::KnownRuns,
}

impl Store {
    pub fn new() -> Result<Self> {
        let mut store = Self {
            tables: tables::Tables::default(),
            kinds: Vec::new(),
            names: FxHashMap::default(),
            ledger: Ledger::default(),
            pending: Pending::default(),
            graph: Graph::default(),
            index: hierarchy::Index::default(),
            history: None,
            canonical: false,
            views: FxHashMap::default(),
            leases: lease::Leases::default(),
            known_runs: runs::KnownRuns::default(),
        };
        for schema in kind::own_schemas() {
            let kind = store.kind_named(&schema.name);
            store.retype(kind, schema)?;
            store.kinds[kind].declared = true;
        }
        Ok(store)
    }

    /// Makes entities with consecutive ids, and returns the first.
    pub fn spawn(&mut self, count: usize) -> Result<Entity> {
        let first = self.ledger.next_id;
        self.check_room(count)?;
        check_ids(first + count as u64)?;
        (first..first + count as u64).try_for_each(|id| self.spawn_at(Entity(id)))?;
        Ok(Entity(first))
    }

    pub fn check_room(&self, count: usize) -> Result<()> {
        if self.tables.len() + count > MAX_ENTITIES {
            let limit = format_args!("a world holds at most {MAX_ENTITIES} entities");
            return Err(Error::invalid(limit));
        }
        Ok(())
    }

    /// Makes sure that an entity with this id exists.
    pub fn spawn_at(&mut self, entity: Entity) -> Result<()> {
        self.pending.despawned.remove(&entity);
        if !self.tables.contains(entity) {
            self.remember(entity)?;
            self.tables.add(entity);
            self.tell_readers("", Kind::IDENTITY, &[entity]);
            self.ledger.next_id = self.ledger.next_id.max(entity.0 + 1);
        }
        Ok(())
    }

    pub fn require(&self, entity: Entity) -> Result<()> {
        match self.tables.contains(entity) {
            true => Ok(()),
            false => Err(Error::invalid(format_args!("there is no entity {entity}"))),
        }
    }

    /// Takes an entity out at once. Its components have stopped.
    pub fn delete(&mut self, entity: Entity) -> Result<()> {
        self.remember(entity)?;
        for kind in 0..self.kinds.len() {
            if self.row(Node { kind, entity }).is_some() {
                self.forget(Node { kind, entity });
            }
            self.kinds[kind].authority.remove(&entity);
        }
        self.unindex(entity)?;
        self.tell_readers("", Kind::IDENTITY, &[entity]);
        // A child that a stop hook attached goes in the next round.
        self.pending.despawned.extend(self.index.children(entity));
        self.tables.delete(entity);
        Ok(())
    }

    /// Takes a component out at once. It has stopped.
    pub fn delete_row(&mut self, node: Node) -> Result<()> {
        if let Some(row) = self.row(node) {
            self.remember(node.entity)?;
            self.forget(node);
            self.tables.column_mut(node.kind).remove(row);
        }
        Ok(())
    }

    fn forget(&mut self, node: Node) {
        self.tell_readers("", node.kind, &[node.entity]);
        if self.kinds[node.kind].managed {
            self.graph.forget(node);
        }
    }

    pub fn row(&self, node: Node) -> Option<usize> {
        let column = self.tables.column(node.kind);
        column.row(self.tables.slot(node.entity)?)
    }

    pub fn flags(&self, node: Node) -> Option<u8> {
        let column = self.tables.column(node.kind);
        Some(column.flags[column.row(self.tables.slot(node.entity)?)?])
    }

    pub fn set_flag(&mut self, node: Node, flag: u8, on: bool) {
        if let Some(row) = self.row(node) {
            self.tables.column_mut(node.kind).set_flag(row, flag, on);
        }
    }

    /// Has the next settle look at a component, if its type takes part in activation.
    pub fn touch(&mut self, node: Node, fields: u64, restart: bool) {
        if self.kinds[node.kind].managed {
            let touch = self.pending.touched.entry(node).or_default();
            touch.fields |= fields;
            touch.restart |= restart;
        }
    }

    pub fn set_mode(&mut self, mode: Mode) {
        let before = std::mem::replace(&mut self.ledger.mode, mode);
        for kind in 0..self.kinds.len() {
            let first = self.kinds[kind].schema.starts_in;
            if (first <= before) != (first <= mode) {
                self.touch_all(kind);
            }
        }
    }

    pub fn touch_all(&mut self, kind: KindId) {
        if self.kinds[kind].managed {
            for entity in self.tables.column(kind).members() {
                self.touch(Node { kind, entity }, 0, false);
            }
        }
    }
}
