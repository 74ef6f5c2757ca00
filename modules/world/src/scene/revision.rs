//! Brings what differs between two texts of a scene into the running world, and nothing else.

use keel::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Loaded;
use super::draft::{Draft, Drafter};
use super::file::SceneFile;
use super::library::{Library, Source};
use super::pairing::pair;
use super::scope::Scope;
use crate::store::{Kind, Node, PrefabLink, Store, check_ids};

/// Applies a revision whole or not at all, and returns the entity of each of the new entries.
/// `entities` has that of each old entry without an id.
pub fn revise(
    store: &mut Store,
    ctx: &Context,
    [old, new]: [SceneFile; 2],
    entities: &[Entity],
) -> Result<(Loaded, Vec<Entity>)> {
    let mut library = Library::new(ctx, store.ledger.prefabs.clone());
    let new = library.link(store, new)?;
    let old = library.link(store, old).map_err(unreadable)?;
    let mut numbers = Numbers::new(store, &new.file);
    let before = numbers.recall(store, &old, entities).map_err(unreadable)?;
    let after = numbers.carry(store, &before, &new)?;
    check_ids(numbers.next_id)?;
    let (difference, warnings) = store.trying(|store| {
        let mut drafter = Drafter::new(store, false);
        let (now, warnings) = (drafter.scene(&after)?, drafter.warnings);
        let was = Drafter::new(store, false).file(&before);
        let difference = Difference::new(store, was.map_err(unreadable)?, now);
        difference.check(store, &new.file)?;
        Ok((difference, warnings))
    })?;
    (store.ledger.next_id, store.ledger.prefabs) = (numbers.next_id, library.texts);
    store.keep_versions(&new.file.versions);
    let entities = difference.added.len() as u64;
    difference.apply(store)?;
    Ok((
        Loaded {
            entities,
            warnings,
            ..Loaded::default()
        },
        after.entities,
    ))
}

fn unreadable(error: Error) -> Error {
    error.at("the scene's former text no longer reads, so use scene.open")
}

/// Gives an entity the same id in both texts.
struct Numbers {
    next_id: u64,
    /// By the instance and the path in it.
    members: FxHashMap<(Entity, String), Entity>,
    /// The ids of either text so far, whether their entities are alive or not.
    taken: FxHashSet<Entity>,
}

impl Numbers {
    fn new(store: &Store, new: &SceneFile) -> Self {
        Self {
            next_id: store.ledger.next_id.max(new.unused_id()),
            members: FxHashMap::default(),
            taken: FxHashSet::default(),
        }
    }

    fn recall<'a>(
        &mut self,
        store: &Store,
        old: &'a Source,
        known: &[Entity],
    ) -> Result<Scope<'a>> {
        let (mut root, mut link) = (Entity::NONE, None::<PrefabLink>);
        Scope::numbered(old, |at, path| {
            let given = old.file.entries[at].id_of(path).map(Entity);
            let Some(path) = path else {
                root = self.take(known.get(at).copied().or(given));
                link = store.get_own(Kind::PREFAB, root).unwrap_or_default();
                return root;
            };
            let linked = link.as_ref().and_then(|link| link.members.get(path));
            let member = self.take(linked.copied().or(given));
            self.members.insert((root, path.to_owned()), member);
            member
        })
    }

    fn carry<'a>(&mut self, store: &Store, before: &Scope, new: &'a Source) -> Result<Scope<'a>> {
        let partners = pair(&before.source.file.entries, &new.file.entries);
        let (mut root, mut released) = (Entity::NONE, self.released(before, &partners));
        Scope::numbered(new, |at, path| {
            let kept = match path {
                None => partners[at].map(|old| before.entities[old]),
                Some(path) => self.members.get(&(root, path.to_owned())).copied(),
            };
            let given = new.file.entries[at].id_of(path);
            let kept = kept.or_else(|| released.remove(&given?));
            let given = given.map(Entity);
            let free = given.filter(|id| !self.taken.contains(id) && !store.tables.contains(*id));
            let entity = self.take(kept.or(free));
            root = path.map_or(entity, |_| root);
            entity
        })
    }

    /// The members of instances that the new text lacks, by their ids in the old. It may still have
    /// them as entries of their own.
    fn released(&self, before: &Scope, partners: &[Option<usize>]) -> FxHashMap<u64, Entity> {
        let continued: FxHashSet<usize> = partners.iter().flatten().copied().collect();
        let mut released = FxHashMap::default();
        for (at, entry) in before.source.file.entries.iter().enumerate() {
            let ended = entry.instance.iter().filter(|_| !continued.contains(&at));
            for (path, id) in ended.flat_map(|instance| &instance.ids) {
                let member = self.members.get(&(before.entities[at], path.clone()));
                released.extend(member.map(|member| (*id, *member)));
            }
        }
        released
    }

    /// That id, or else a new one.
    fn take(&mut self, entity: Option<Entity>) -> Entity {
        let entity = entity.unwrap_or(Entity(self.next_id));
        self.next_id = self.next_id.max(entity.0.saturating_add(1));
        self.taken.insert(entity);
        entity
    }
}

struct Difference {
    added: Vec<Draft>,
    /// As the old text has it and as the new one does.
    kept: Vec<[Draft; 2]>,
    removed: Vec<Entity>,
}

impl Difference {
    /// What the game has despawned stays away, and so does all that would hang from it.
    fn new(store: &Store, before: Vec<Draft>, after: Vec<Draft>) -> Self {
        let mut before: FxHashMap<_, _> = before.into_iter().map(|d| (d.entity, d)).collect();
        let (mut added, mut kept, mut gone) = (Vec::new(), Vec::new(), FxHashSet::default());
        for draft in after {
            match before.remove(&draft.entity) {
                None => added.push(draft),
                Some(old) if store.tables.contains(draft.entity) => kept.push([old, draft]),
                Some(_) => _ = gone.insert(draft.entity),
            }
        }
        let mut known = 0;
        while known < gone.len() {
            known = gone.len();
            added.retain(|draft| {
                !(gone.contains(&draft.identity.parent) && gone.insert(draft.entity))
            });
        }
        for [old, new] in &mut kept {
            if gone.contains(&new.identity.parent) {
                new.identity.parent = old.identity.parent;
            }
        }
        let removed = before.into_keys().collect();
        Self {
            added,
            kept,
            removed,
        }
    }

    /// The file's parents are sound by themselves, but the game may have changed others.
    fn check(&self, store: &Store, file: &SceneFile) -> Result<()> {
        store.check_room(self.added.len())?;
        let moved =
            (self.kept.iter()).filter(|[old, new]| old.identity.parent != new.identity.parent);
        let drafts: Vec<&Draft> = moved.map(|[_, new]| new).chain(&self.added).collect();
        let pairs: Vec<_> = drafts.iter().map(|draft| draft.with_parent()).collect();
        let checked = store.check_parents(&pairs, |_| true);
        checked.map_err(|(at, cause)| drafts[at].bad_parent(file, cause))
    }

    fn apply(self, store: &mut Store) -> Result<()> {
        store.pending.despawned.extend(self.removed);
        (self.added.into_iter()).try_for_each(|draft| store.realise(draft))?;
        for [old, new] in &self.kept {
            revise_identity(store, old, new)?;
            revise_components(store, old, new)?;
        }
        Ok(())
    }
}

fn revise_identity(store: &mut Store, old: &Draft, new: &Draft) -> Result<()> {
    fn follow<T: PartialEq + Clone>(current: &mut T, old: &T, new: &T) {
        if old != new {
            current.clone_from(new);
        }
    }
    if old.identity != new.identity {
        let mut identity = store.identity(new.entity)?;
        follow(&mut identity.name, &old.identity.name, &new.identity.name);
        follow(&mut identity.tags, &old.identity.tags, &new.identity.tags);
        follow(
            &mut identity.parent,
            &old.identity.parent,
            &new.identity.parent,
        );
        store.put_identity(new.entity, &identity)?;
    }
    store.set_own(Kind::PREFAB, new.entity, new.link.as_deref())
}

fn revise_components(store: &mut Store, old: &Draft, new: &Draft) -> Result<()> {
    let entity = new.entity;
    for packed in &new.components {
        let kind = packed.kind;
        match (old.component(kind), store.row(Node { kind, entity })) {
            (None, _) => store.put(entity, packed, true)?,
            (Some(old), Some(_)) => store.put_difference(entity, old, packed)?,
            // The game has removed it.
            (Some(_), None) => {}
        }
    }
    let kinds = old.components.iter().map(|packed| packed.kind);
    let lost = kinds.filter(|kind| new.component(*kind).is_none());
    (store.pending.removed).extend(lost.map(|kind| Node { kind, entity }));
    Ok(())
}
