//! Entities that have been read and checked in full, and are not in the world yet.

use std::collections::BTreeSet;

use keel::prelude::*;
use keel::schema::{Packer, Problem};
use keel::script::PREFIX;
use keel::unknown_name;
use keel::world::provider::Identity;
use rustc_hash::{FxHashMap, FxHashSet};

use super::file::{Instance, Patch, SceneFile};
use super::scope::Scope;
use crate::store::{Kind, KindId, Node, Packed, PrefabLink, Store, Unknown};

/// Finding a line parses part of the file again, so only this many warnings are given.
const MAX_WARNINGS: usize = 200;

#[derive(Default)]
pub struct Draft {
    pub entity: Entity,
    pub identity: Identity,
    pub components: Vec<Packed>,
    pub link: Option<Box<PrefabLink>>,
    /// The entry of the outermost file that it came from.
    entry: usize,
}

impl Draft {
    pub fn with_parent(&self) -> (Entity, Entity) {
        (self.entity, self.identity.parent)
    }

    pub fn bad_parent(&self, file: &SceneFile, cause: String) -> Error {
        file.explain(self.entry, Problem::new(cause).within("parent"))
    }

    pub fn component(&self, kind: KindId) -> Option<&Packed> {
        self.components.iter().find(|packed| packed.kind == kind)
    }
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
        let pairs: Vec<_> = drafts.iter().map(Draft::with_parent).collect();
        let checked = self.store.check_parents(&pairs, |_| self.beside_world);
        checked.map_err(|(at, cause)| drafts[at].bad_parent(&scope.source.file, cause))?;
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
            members: scope.nested[&at].members.clone(),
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
                false => scope.resolve(parent, self.world(scope)),
            };
            draft.identity.parent = parent.map_err(|cause| fault(Problem::new(cause), "parent"))?;
        }
        for name in &patch.without {
            if let Err(problem) = self.leave_out(draft, name) {
                self.warn(scope, at, place(problem.within("without")), name);
            }
        }
        let mut given = Vec::new();
        for (name, fields) in &patch.components {
            let packed = self.component(name, fields, scope, &mut given);
            let packed = packed.map_err(|problem| fault(problem.within(&**name), "components"))?;
            let doubt = self.unversioned(packed.kind, &scope.source.file);
            let doubt = doubt.filter(|_| !fields.entries().is_empty());
            for problem in self.unknowns(&packed).into_iter().chain(doubt) {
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

    fn leave_out(&self, draft: &mut Draft, name: &str) -> Result<(), Problem> {
        let (kind, kinds) = (self.store.find_kind(name), &self.store.kinds);
        let Some(position) = draft.components.iter().position(|p| Some(p.kind) == kind) else {
            let names = draft.components.iter().map(|p| kinds[p.kind].name());
            return Err(Problem::new(unknown_name("component", name, names)));
        };
        draft.components.remove(position);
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
        let world = self.world(scope);
        let entity = &|text: &str| scope.resolve(text, world);
        self.store
            .pack(kind, fields, Packer::new(entity), Unknown::Keep)
    }

    /// Where else a file's names are looked up. A prefab's never are, for its instances must read
    /// the same when their scene is opened again.
    fn world(&self, scope: &Scope) -> Option<&Store> {
        (self.beside_world && scope.root.is_none()).then_some(&*self.store)
    }

    /// A typed file may be from before a migration, or from after it.
    fn unversioned(&self, kind: KindId, file: &SceneFile) -> Option<Problem> {
        let kind = &self.store.kinds[kind];
        let (name, version) = (kind.name(), kind.schema.version);
        (version > 1 && kind.migrator.is_some() && !file.versions.contains_key(name)).then(|| {
            Problem::new(format!(
                "the file doesn't say which version of `{name}` it has, and is read as {version}; \
                 add `versions: {{{name}: {version}}}`, or an earlier number to have it migrated"
            ))
        })
    }

    fn unknowns(&self, packed: &Packed) -> Vec<Problem> {
        let kind = &self.store.kinds[packed.kind];
        if self.warnings.len() >= MAX_WARNINGS {
            return Vec::new();
        }
        if let Some(class) = kind.name().strip_prefix(PREFIX).filter(|_| !kind.declared) {
            let declared = self.store.kinds.iter().filter(|kind| kind.declared);
            let classes = declared.filter_map(|kind| kind.name().strip_prefix(PREFIX));
            return vec![Problem::new(unknown_name("script class", class, classes))];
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
        let unknown = unknown.take(MAX_WARNINGS);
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
}

impl Store {
    /// Makes an entity just what its draft says, spawning it if need be.
    pub fn realise(&mut self, draft: Draft) -> Result<()> {
        let entity = draft.entity;
        if self.tables.contains(entity) {
            let mut lost = self.nodes_of(entity, &self.kinds_by_name());
            lost.retain(|node| draft.component(node.kind).is_none());
            self.pending.removed.extend::<Vec<Node>>(lost);
        }
        self.spawn_at(entity)?;
        self.put_identity(entity, &draft.identity)?;
        self.set_own(Kind::PREFAB, entity, draft.link.as_deref())?;
        draft.components.into_iter().try_for_each(|packed| {
            self.when_free(packed.kind, move |store| store.put(entity, &packed, true))
        })
    }
}
