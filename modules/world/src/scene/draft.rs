//! Entities that have been read and checked in full, and are not in the world yet.

use std::collections::BTreeSet;

use keel::prelude::*;
use keel::schema::{Packer, Problem};
use keel::unknown_name;
use keel::world::provider::Identity;
use rustc_hash::{FxHashMap, FxHashSet};

use super::file::{Instance, Patch};
use super::scope::Scope;
use crate::store::{Kind, KindId, MAX_DEPTH, Node, Packed, PrefabLink, Store, Unknown};

/// Finding a line parses the file again, so only this many warnings are given.
const MAX_WARNINGS: usize = 25;

#[derive(Default)]
pub struct Draft {
    pub entity: Entity,
    pub identity: Identity,
    pub components: Vec<Packed>,
    link: Option<Box<PrefabLink>>,
    /// The entry of the outermost file that it came from.
    entry: usize,
}

pub struct Drafter<'a> {
    pub store: &'a mut Store,
    /// Whether the entities join those in the world, and so may refer to them.
    beside_world: bool,
    /// What the schemas don't know, each once, with its file and line.
    pub warnings: Vec<String>,
    warned: BTreeSet<String>,
}

impl<'a> Drafter<'a> {
    pub fn new(store: &'a mut Store, beside_world: bool) -> Self {
        Self {
            store,
            beside_world,
            warnings: Vec::new(),
            warned: BTreeSet::new(),
        }
    }

    pub fn scene(&mut self, scope: &Scope) -> Result<Vec<Draft>> {
        let drafts = self.file(scope)?;
        self.check_parents(&drafts).map_err(|(draft, cause)| {
            let problem = Problem::new(cause).within("parent");
            scope.source.file.explain(draft.entry, problem)
        })?;
        Ok(drafts)
    }

    /// The entities of one use of a file. A prefab's root comes first.
    pub fn file(&mut self, scope: &Scope) -> Result<Vec<Draft>> {
        let entries = &scope.source.file.entries;
        let others = (0..entries.len()).filter(|at| Some(*at) != scope.root);
        let mut drafts = Vec::with_capacity(scope.source.size);
        for at in scope.root.into_iter().chain(others) {
            let first = drafts.len();
            match scope.nested.get(&at) {
                Some(nested) => drafts.extend(self.file(nested)?),
                None => drafts.push(Draft::default()),
            }
            let own = &mut drafts[first];
            own.entity = scope.entities[at];
            // A prefab's other top entities hang from its root.
            let root = scope.root.filter(|root| *root != at);
            own.identity.parent = root.map_or(Entity::NONE, |root| scope.entities[root]);
            self.patch(own, &entries[at].patch, scope, at, &|problem| problem)?;
            if let Some(instance) = &entries[at].instance {
                let mut members = drafts.split_off(first);
                self.override_members(&mut members, instance, scope, at)?;
                drafts.append(&mut members);
            }
            drafts[first..]
                .iter_mut()
                .for_each(|draft| draft.entry = at);
        }
        Ok(drafts)
    }

    fn override_members(
        &mut self,
        drafts: &mut Vec<Draft>,
        instance: &Instance,
        scope: &Scope,
        at: usize,
    ) -> Result<()> {
        let mut link = PrefabLink {
            prefab: instance.prefab.0.clone(),
            members: scope.nested[&at].members.iter().cloned().collect(),
            ..PrefabLink::default()
        };
        let positions: FxHashMap<Entity, usize> =
            drafts.iter().map(|d| d.entity).zip(0..).collect();
        let mut removed = FxHashSet::default();
        for (path, patch, written) in &instance.overrides {
            let place = |problem: Problem| problem.within(&**path).within("overrides");
            let Some(position) = link.members.get(path).and_then(|e| positions.get(e)) else {
                let cause = unknown_name("member", path, link.members.keys().map(|key| &**key));
                self.warn(scope, at, place(Problem::new(cause)), &instance.prefab.0);
                link.orphans.insert(path.clone(), written.clone());
                continue;
            };
            self.patch(&mut drafts[*position], patch, scope, at, &place)?;
            removed.extend(patch.removed.then_some(drafts[*position].entity));
        }
        drafts[0].link = scope.root.is_none().then(|| Box::new(link));
        while !removed.is_empty() {
            drafts.retain(|draft| !removed.contains(&draft.entity));
            let orphaned = drafts[1..]
                .iter()
                .filter(|d| removed.contains(&d.identity.parent));
            removed = orphaned.map(|draft| draft.entity).collect();
        }
        Ok(())
    }

    /// Lays what a file says over a draft. `place` leads from the entry to the patch.
    fn patch(
        &mut self,
        draft: &mut Draft,
        patch: &Patch,
        scope: &Scope,
        at: usize,
        place: &dyn Fn(Problem) -> Problem,
    ) -> Result<()> {
        let fault =
            |problem: Problem, key: &str| scope.source.file.explain(at, place(problem.within(key)));
        patch
            .name
            .iter()
            .for_each(|name| draft.identity.name.clone_from(name));
        patch
            .tags
            .iter()
            .for_each(|tags| draft.identity.tags.clone_from(tags));
        if let Some(parent) = &patch.parent {
            let parent = match parent.is_empty() {
                true => Ok(Entity::NONE),
                false => scope.resolve(parent, self.beside_world.then_some(&*self.store)),
            };
            draft.identity.parent = parent.map_err(|cause| fault(Problem::new(cause), "parent"))?;
        }
        let dropped: Vec<KindId> = patch
            .without
            .iter()
            .filter_map(|n| self.store.find_kind(n))
            .collect();
        draft
            .components
            .retain(|packed| !dropped.contains(&packed.kind));
        let mut given = Vec::new();
        for (name, fields) in &patch.components {
            let packed = self.component(name, fields, scope, &mut given);
            let packed = packed.map_err(|problem| fault(problem.within(&**name), "components"))?;
            for problem in self.unknowns(&packed) {
                self.warn(
                    scope,
                    at,
                    place(problem.within(&**name).within("components")),
                    name,
                );
            }
            match draft
                .components
                .iter_mut()
                .find(|base| base.kind == packed.kind)
            {
                Some(base) => base.overlay(packed, self.store.kinds[base.kind].fields()),
                None => draft.components.push(packed),
            }
        }
        Ok(())
    }

    fn component(
        &mut self,
        name: &str,
        fields: &Value,
        scope: &Scope,
        given: &mut Vec<KindId>,
    ) -> Result<Packed, Problem> {
        let kind = self.store.kind_to_keep(name)?;
        if given.contains(&kind) {
            let name = self.store.kinds[kind].name();
            return Err(Problem::new(format!("`{name}` is given twice")));
        }
        given.push(kind);
        let world = self.beside_world.then_some(&*self.store);
        let entity = &|text: &str| scope.resolve(text, world);
        self.store
            .pack(kind, fields, Packer { entity }, Unknown::Keep)
    }

    fn unknowns(&self, packed: &Packed) -> Vec<Problem> {
        let kind = &self.store.kinds[packed.kind];
        if self.warnings.len() >= MAX_WARNINGS {
            return Vec::new();
        }
        if !kind.typed {
            let cause = match keel::nearest(kind.name(), self.store.known()) {
                Some(_) => unknown_name("component", kind.name(), self.store.known()),
                None => format!(
                    "unknown component `{}`: no running module declares it",
                    kind.name()
                ),
            };
            return vec![Problem::new(cause)];
        }
        let unknown = packed.unknown();
        (unknown.map(|name| Problem::new(self.store.unknown_field(packed.kind, name)).within(name)))
            .collect()
    }

    fn warn(&mut self, scope: &Scope, at: usize, problem: Problem, subject: &str) {
        let fresh = self.warned.insert(format!("{subject} {}", problem.message));
        if fresh && self.warnings.len() < MAX_WARNINGS {
            self.warnings
                .push(scope.source.file.explain(at, problem).to_string());
        }
    }

    /// Checks that each parent exists, and that no chain of them is a cycle or too long.
    fn check_parents<'d>(&self, drafts: &'d [Draft]) -> Result<(), (&'d Draft, String)> {
        let children = || {
            drafts
                .iter()
                .filter(|draft| draft.identity.parent != Entity::NONE)
        };
        if children().next().is_none() {
            return Ok(());
        }
        let parents: FxHashMap<Entity, Entity> = drafts
            .iter()
            .map(|d| (d.entity, d.identity.parent))
            .collect();
        let in_world = |entity| {
            let exists = self.beside_world && self.store.tables.contains(entity);
            exists.then(|| self.store.index.parent(entity).unwrap_or(Entity::NONE))
        };
        let mut depths = FxHashMap::from_iter([(Entity::NONE, 0)]);
        for draft in children() {
            let (mut chain, mut entity) = (Vec::new(), draft.entity);
            while !depths.contains_key(&entity) && chain.len() <= MAX_DEPTH + 1 {
                if chain.contains(&entity) {
                    return Err((draft, "this makes a parent cycle".to_owned()));
                }
                chain.push(entity);
                let parent = parents.get(&entity).copied().or_else(|| in_world(entity));
                entity = parent.ok_or_else(|| (draft, format!("there is no entity {entity}")))?;
            }
            let above = depths.get(&entity).copied().unwrap_or(MAX_DEPTH);
            if above + chain.len() > MAX_DEPTH + 1 {
                return Err((draft, format!("parents nest at most {MAX_DEPTH} deep")));
            }
            depths.extend(chain.into_iter().rev().zip(above + 1..));
        }
        Ok(())
    }
}

impl Store {
    /// Makes an entity just what its draft says, spawning it if need be.
    pub fn realise(&mut self, draft: Draft) -> Result<()> {
        let entity = draft.entity;
        if self.tables.contains(entity) {
            let mut lost = self.nodes_of(entity, &self.kinds_by_name());
            lost.retain(|node| draft.components.iter().all(|kept| kept.kind != node.kind));
            self.pending.removed.extend::<Vec<Node>>(lost);
        }
        self.spawn_at(entity)?;
        self.put_identity(entity, &draft.identity)?;
        self.set_own(Kind::PREFAB, entity, draft.link.as_deref())?;
        (draft.components.iter()).try_for_each(|packed| self.put(entity, packed, true))
    }
}
