//! Scenes and prefabs. A file is read and checked in full before the world changes at all.

mod draft;
mod excerpt;
mod file;
mod follow;
mod library;
mod pairing;
mod prefab;
mod revision;
mod scope;
mod write;

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::assets::AssetChanged;
use keel::world::provider::Identity;
use keel::yaml::{self, Document};

pub use excerpt::Excerpt;
pub use file::{word, words};
pub use follow::Following;
pub use prefab::Adoption;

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
    /// For an added scene, those of them that hang from none of the others.
    pub roots: Vec<Entity>,
    /// What the schemas don't know. It is kept, and saved again.
    pub warnings: Vec<String>,
}

impl Loaded {
    pub fn warn(&self) {
        for warning in &self.warnings {
            match warning.contains(": unknown script class `") {
                true => keel::error!("{warning}"),
                false => keel::warn!("{warning}"),
            }
        }
    }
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

pub fn declare(module: &mut Declaration<WorldModule>) {
    module.on(asset_changed);
    follow::declare(module);
}

impl Load {
    fn read(store: &mut Store, library: Library, file: SceneFile, target: Target) -> Result<Self> {
        store.trying(|store| Self::draft(store, library, file, target))
    }

    fn draft(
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
        store.ledger.next_id = self.next_id.max(store.ledger.reserved_ids);
        store.ledger.prefabs = self.prefabs;
        store.keep_versions(&self.versions);
        (self.drafts.into_iter()).try_for_each(|draft| store.realise(draft))?;
        Ok(Loaded {
            entities,
            warnings,
            ..Loaded::default()
        })
    }
}

impl Store {
    /// Notes which version a file has of each component that nobody declares, to migrate it later.
    fn keep_versions(&mut self, versions: &BTreeMap<String, u32>) {
        for (name, version) in versions {
            if let Some(kind) = self.find_kind(name).filter(|kind| !self.kinds[*kind].typed) {
                self.kinds[kind].schema.version = *version;
            }
        }
    }
}

/// Replaces every entity with those of a file.
pub fn open(world: &WorldModule, ctx: &Context, document: Document) -> Result<Loaded> {
    let opened = document.clone();
    let load = {
        let store = &mut *world.editable()?;
        let library = Library::new(ctx, BTreeMap::new());
        let load = Load::read(store, library, SceneFile::parse(document)?, Target::Replace)?;
        store.pending.despawned.extend(store.tables.unordered());
        load
    };
    // The old entities go before new ones take their ids: with the messages that name them, such
    // as the ends of their contacts, and with any entities that their hooks make.
    if !world.store()?.pending.despawned.is_empty() {
        ctx.command("kernel.settle", &Value::Null)?;
    }
    for _ in 0..2 {
        activation::settle(world, ctx)?;
        let store = &mut *world.store()?;
        store.pending.despawned.extend(store.tables.unordered());
    }
    let store = &mut *world.store()?;
    // The last scene's versions went with its data.
    let untyped = store.kinds.iter_mut().filter(|kind| !kind.typed);
    untyped.for_each(|kind| kind.schema.version = 0);
    store.ledger.scene = 0;
    store.ledger.scene_name.clone_from(&opened.name);
    store.ledger.scenes_opened += 1;
    let following = &mut world.session.borrow_mut().following;
    following.advance(store, opened, load.entities.clone());
    load.apply(store)
}

/// Adds a file's entities to those in the world.
pub fn add(store: &mut Store, ctx: &Context, document: Document) -> Result<Loaded> {
    let library = Library::new(ctx, store.ledger.prefabs.clone());
    let (first, file) = (store.ledger.next_id, SceneFile::parse(document)?);
    let load = Load::read(store, library, file, Target::Add)?;
    let roots = load
        .drafts
        .iter()
        .filter(|draft| draft.identity.parent.0 < first);
    let roots = roots.map(|draft| draft.entity).collect();
    Ok(Loaded {
        roots,
        ..load.apply(store)?
    })
}

pub fn instantiate(store: &mut Store, ctx: &Context, prefab: &Asset) -> Result<Entity> {
    let mut library = Library::new(ctx, store.ledger.prefabs.clone());
    let first_use = !store.ledger.prefabs.contains_key(&prefab.0);
    library.prefab(store, prefab)?;
    let file = unwritten(vec![Value::map([("prefab", prefab.to_value())])])?;
    let load = Load::read(store, library, file, Target::Add)?;
    let root = load.entities[0];
    let loaded = load.apply(store)?;
    if first_use {
        loaded.warn();
    }
    Ok(root)
}

pub fn text(store: &mut Store, ctx: &Context) -> Result<String> {
    let mut writer = Writer::new(store, ctx);
    writer.check_reopens()?;
    Ok(yaml::write(&writer.scene()?))
}

/// Restarts or updates the components that name a changed asset, and a prefab's instances.
fn asset_changed(world: &WorldModule, ctx: &Context, changed: AssetChanged) -> Result<()> {
    world.session.borrow_mut().following.retry();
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
    let mut texts = store.ledger.prefabs.clone();
    texts.remove(&changed.asset.0);
    let updated = update_instances(store, ctx, Library::new(ctx, texts), &changed.asset);
    updated.map_err(|error| Error::new(format_args!("{error}. Its instances stay as they were")))
}

/// Writes each instance as its differences from the old prefab, and lays those over the new.
fn update_instances(
    store: &mut Store,
    ctx: &Context,
    mut library: Library,
    prefab: &Asset,
) -> Result<()> {
    library.prefab(store, prefab)?;
    let mut roots = Vec::new();
    for root in store.tables.column(Kind::PREFAB).members() {
        let link: PrefabLink = store.get_own(Kind::PREFAB, root)?.unwrap_or_default();
        let source = library.prefab(store, &Asset(link.prefab))?;
        let stays = !store.pending.despawned.contains(&root);
        roots.extend((stays && source.uses.contains(&prefab.0)).then_some(root));
    }
    let mut writer = Writer::new(store, ctx);
    let entries = roots
        .iter()
        .map(|root| writer.entry(*root))
        .collect::<Result<_>>()?;
    let load = Load::read(store, library, unwritten(entries)?, Target::Update)?;
    let mut dropped = BTreeMap::new();
    for root in roots {
        let link: PrefabLink = store.get_own(Kind::PREFAB, root)?.unwrap_or_default();
        dropped.extend(link.members.into_values().map(|member| (member, root)));
    }
    load.drafts
        .iter()
        .for_each(|kept| _ = dropped.remove(&kept.entity));
    load.apply(store)?.warn();
    store.pending.despawned.extend(dropped.keys());
    // What a user hung from a member is not the prefab's to take away.
    for (&member, &parent) in &dropped {
        let children = store.index.children(member);
        for child in children
            .filter(|child| !dropped.contains_key(child))
            .collect::<Vec<_>>()
        {
            let identity = store.identity(child)?;
            store.set_identity(child, &Identity { parent, ..identity })?;
        }
    }
    Ok(())
}

/// A scene of entries that came from no file.
fn unwritten(entries: Vec<Value>) -> Result<SceneFile> {
    let (name, text) = ("the open scene".to_owned(), String::new());
    let scene = Value::map([("entities", entries.into())]);
    SceneFile::from_value(Document { name, text }, scene)
}
