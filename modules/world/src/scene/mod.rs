//! Scenes and prefabs. A file is read and checked in full before the world changes at all.

mod draft;
mod file;
mod library;
mod scope;
mod write;

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::assets::AssetChanged;
use keel::yaml::{self, Document};

pub use file::{word, words};

use crate::store::{Kind, Node, PrefabLink, Store};
use crate::{WorldModule, activation};
use draft::{Draft, Drafter};
use file::SceneFile;
use library::Library;
use scope::{Ids, Scope};
use write::Writer;

/// A file's entities, ready to enter the world.
struct Load {
    drafts: Vec<Draft>,
    /// The entity of each entry of the file.
    entities: Vec<Entity>,
    next_id: u64,
    versions: BTreeMap<String, u32>,
    prefabs: BTreeMap<String, String>,
    warnings: Vec<String>,
}

/// What opening or adding a scene gave.
#[derive(Data, Clone, Default)]
pub struct Loaded {
    /// How many entities it made.
    pub entities: u64,
    /// What the schemas don't know. It is kept, and saved again.
    pub warnings: Vec<String>,
}

/// Where a file's entities go.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    /// In place of all others.
    Replace,
    /// Beside the others, with new ids.
    Add,
    /// Over the entities whose ids they have.
    Update,
}

impl Load {
    fn read(
        store: &mut Store,
        mut library: Library,
        file: SceneFile,
        target: Target,
    ) -> Result<Self> {
        let source = library.link(store, file)?;
        let (ids, mut next_id) = match target {
            Target::Replace => (Ids::Kept, 1),
            Target::Add => (Ids::Renewed, store.ledger.next_id),
            Target::Update => (Ids::Kept, store.ledger.next_id),
        };
        if target == Target::Add {
            store.check_room(source.size)?;
        }
        let scope = Scope::of_scene(&source, ids, &mut next_id)?;
        let mut drafter = Drafter::new(store, target != Target::Replace);
        Ok(Self {
            drafts: drafter.scene(&scope)?,
            entities: scope.entities,
            next_id,
            versions: source.file.versions.clone(),
            prefabs: library.texts,
            warnings: drafter.warnings,
        })
    }

    fn apply(self, store: &mut Store) -> Result<Loaded> {
        let (entities, warnings) = (self.drafts.len() as u64, self.warnings);
        (store.ledger.next_id, store.ledger.prefabs) = (self.next_id, self.prefabs);
        for (name, version) in self.versions {
            let untyped = store
                .find_kind(&name)
                .filter(|kind| !store.kinds[*kind].typed);
            untyped
                .into_iter()
                .for_each(|kind| store.kinds[kind].schema.version = version);
        }
        for draft in self.drafts {
            let lent = draft
                .components
                .iter()
                .find(|packed| store.is_lent(packed.kind));
            match lent {
                None => store.realise(draft)?,
                Some(_) => {
                    store.spawn_at(draft.entity)?;
                    store.after_joins(move |store| store.realise(draft));
                }
            }
        }
        Ok(Loaded { entities, warnings })
    }
}

/// Replaces every entity with those of a file.
pub fn open(world: &WorldModule, ctx: &Context, document: Document) -> Result<Loaded> {
    let load = {
        let store = &mut *world.editable()?;
        let library = Library::new(ctx, BTreeMap::new());
        let load = Load::read(store, library, SceneFile::parse(document)?, Target::Replace)?;
        store.pending.despawned.extend(store.tables.unordered());
        load
    };
    // The old entities stop and go before new ones take their ids, with any that their hooks make.
    for _ in 0..2 {
        activation::settle(world, ctx)?;
        let store = &mut *world.store()?;
        store.pending.despawned.extend(store.tables.unordered());
    }
    load.apply(&mut *world.store()?)
}

/// Adds a file's entities to those in the world.
pub fn add(store: &mut Store, ctx: &Context, document: Document) -> Result<Loaded> {
    let library = Library::new(ctx, store.ledger.prefabs.clone());
    Load::read(store, library, SceneFile::parse(document)?, Target::Add)?.apply(store)
}

pub fn instantiate(store: &mut Store, ctx: &Context, prefab: &Asset) -> Result<Entity> {
    let mut library = Library::new(ctx, store.ledger.prefabs.clone());
    library.prefab(store, prefab)?;
    let file = unwritten(vec![Value::map([("prefab", prefab.to_value())])])?;
    let load = Load::read(store, library, file, Target::Add)?;
    let root = load.entities[0];
    load.apply(store)?;
    Ok(root)
}

pub fn text(store: &mut Store, ctx: &Context) -> Result<String> {
    let mut writer = Writer::new(store, ctx);
    writer.check_reopens()?;
    Ok(yaml::write(&writer.scene()?))
}

/// Restarts or updates the components that name a changed asset, and a prefab's instances.
pub fn asset_changed(world: &WorldModule, ctx: &Context, changed: AssetChanged) -> Result<()> {
    let store = &mut *world.store()?;
    for kind in 0..store.kinds.len() {
        let members = (store.kinds[kind].links != 0).then(|| store.tables.column(kind).members());
        for entity in members.unwrap_or_default() {
            let node = Node { kind, entity };
            let assets = store.read_assets(node)?.into_iter();
            for (_, field) in assets.filter(|(asset, _)| *asset == changed.asset) {
                store.touch(node, field, false);
            }
        }
    }
    if !store.ledger.prefabs.contains_key(&changed.asset.0) {
        return Ok(());
    }
    let updated = update_instances(store, ctx, &changed.asset);
    updated.map_err(|error| Error::new(format_args!("{error}. Its instances stay as they were")))
}

/// Writes each instance as its differences from the old prefab, and lays those over the new.
fn update_instances(store: &mut Store, ctx: &Context, prefab: &Asset) -> Result<()> {
    let mut texts = store.ledger.prefabs.clone();
    texts.remove(&prefab.0);
    let mut library = Library::new(ctx, texts);
    library.prefab(store, prefab)?;
    let roots = store.tables.column(Kind::PREFAB).members();
    let mut writer = Writer::new(store, ctx);
    let entries = roots
        .iter()
        .map(|root| writer.entry(*root))
        .collect::<Result<_>>()?;
    let load = Load::read(store, library, unwritten(entries)?, Target::Update)?;
    for root in roots {
        let link: Option<PrefabLink> = store.get_own(Kind::PREFAB, root)?;
        let members = link.into_iter().flat_map(|link| link.members.into_values());
        // Those that the prefab still has are taken off this list as they are realised.
        store
            .pending
            .despawned
            .extend(members.filter(|e| store.tables.contains(*e)));
    }
    let loaded = load.apply(store)?;
    loaded
        .warnings
        .iter()
        .for_each(|warning| keel::warn!("{warning}"));
    Ok(())
}

/// A scene of entries that came from no file.
fn unwritten(entries: Vec<Value>) -> Result<SceneFile> {
    let (name, text) = ("the open scene".to_owned(), String::new());
    let scene = Value::map([("entities", entries.into())]);
    SceneFile::from_value(Document { name, text }, scene)
}
