//! Who needs whom. The edges are derived from dependency fields, and never saved.

use keel::prelude::*;
use keel::{Field, Type};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::store::{KindId, Node, Store, flag};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Need {
    pub target: Node,
    /// Whether the dependent follows the target's changes without restarting.
    pub live: bool,
}

/// Why a component did not start.
#[derive(Clone)]
pub enum Failure {
    /// An asset is not loaded, of which `assets` has warned.
    Asset(String),
    Hook(String),
}

impl Failure {
    pub fn cause(&self) -> &str {
        let (Self::Asset(cause) | Self::Hook(cause)) = self;
        cause
    }
}

#[derive(Default)]
pub struct Graph {
    needs: FxHashMap<Node, Vec<Need>>,
    /// Also for targets that don't exist, so that their arrival wakes those that wait.
    dependents: FxHashMap<Node, FxHashSet<Node>>,
    /// A start is not tried again until something that it rests on changes.
    pub failures: FxHashMap<Node, Failure>,
    pub settling: bool,
}

impl Graph {
    pub fn needs(&self, node: Node) -> &[Need] {
        self.needs.get(&node).map_or(&[], Vec::as_slice)
    }

    /// In no order: sort before anything that the simulation can see.
    pub fn dependents(&self, node: Node) -> impl Iterator<Item = Node> {
        self.dependents.get(&node).into_iter().flatten().copied()
    }

    /// Whether a dependent hears of its target's changes, rather than restarting.
    pub fn follows(&self, node: Node, target: Node) -> bool {
        let live = Need { target, live: true };
        self.needs(node).binary_search(&live).is_ok()
    }

    pub fn set_needs(&mut self, node: Node, needs: Vec<Need>) {
        for Need { target, .. } in self.needs.remove(&node).unwrap_or_default() {
            let dependents = self.dependents.entry(target).or_default();
            dependents.remove(&node);
            if dependents.is_empty() {
                self.dependents.remove(&target);
            }
        }
        for need in &needs {
            self.dependents.entry(need.target).or_default().insert(node);
        }
        if !needs.is_empty() {
            self.needs.insert(node, needs);
        }
    }

    pub fn forget(&mut self, node: Node) {
        self.set_needs(node, Vec::new());
        self.failures.remove(&node);
    }
}

/// The cycles that can be reached from `roots`, each as its members, in linear time.
pub fn cycles<'a>(roots: &[Node], needs: impl Fn(Node) -> &'a [Need]) -> Vec<Vec<Node>> {
    let (mut graph, mut indices) = (DiGraph::<Node, ()>::new(), FxHashMap::default());
    for &root in roots {
        indices.entry(root).or_insert_with(|| graph.add_node(root));
    }
    let mut next = 0;
    while next < graph.node_count() {
        let from = NodeIndex::new(next);
        for Need { target, .. } in needs(graph[from]) {
            let to = *indices
                .entry(*target)
                .or_insert_with(|| graph.add_node(*target));
            graph.add_edge(from, to, ());
        }
        next += 1;
    }
    let mut groups = kosaraju_scc(&graph);
    groups.retain(|group| group.len() > 1 || graph.contains_edge(group[0], group[0]));
    let members = |group: Vec<_>| group.into_iter().map(|index| graph[index]).collect();
    groups.into_iter().map(members).collect()
}

impl Store {
    pub fn is_active(&self, node: Node) -> bool {
        let kind = &self.kinds[node.kind];
        self.flags(node).is_some_and(|flags| match kind.managed {
            true => flags & flag::ACTIVE != 0,
            false => flags & flag::DISABLED == 0 && kind.declared,
        })
    }

    /// What a component's dependency fields name now.
    pub fn read_needs(&self, node: Node) -> Result<Vec<Need>> {
        let mut needs = Vec::new();
        self.visit_links(node, |field, ty, value| {
            let kind = self.needed_kind(field).filter(|_| *ty == Type::Entity);
            if let (Some(kind), Ok(entity)) = (kind, Entity::from_bytes(value)) {
                let entity = if entity == Entity::NONE {
                    node.entity
                } else {
                    entity
                };
                let (target, live) = (Node { kind, entity }, field.live);
                needs.push(Need { target, live });
            }
        })?;
        // A target named twice is live only if it is so both times.
        needs.sort();
        needs.dedup_by_key(|need| need.target);
        Ok(needs)
    }

    /// The assets that a component names, each with its field's bit.
    pub fn read_assets(&self, node: Node) -> Result<Vec<(Asset, u64)>> {
        let (fields, mut assets) = (self.kinds[node.kind].fields(), Vec::new());
        self.visit_links(node, |field, ty, value| {
            let asset = (*ty == Type::Asset)
                .then(|| Asset::from_bytes(value).ok())
                .flatten();
            if let Some(asset) = asset.filter(|asset| !asset.0.is_empty()) {
                assets.push((asset, 1 << field.position_in(fields).unwrap_or(0)));
            }
        })?;
        Ok(assets)
    }

    fn visit_links(&self, node: Node, mut visit: impl FnMut(&Field, &Type, &[u8])) -> Result<()> {
        let kind = &self.kinds[node.kind];
        let Some(row) = (kind.links != 0).then(|| self.row(node)).flatten() else {
            return Ok(());
        };
        let cells = &self.tables.column(node.kind).fields;
        for (at, field) in kind.fields().iter().enumerate() {
            if kind.links >> at & 1 == 1 {
                (field.ty).walk(&mut cells[at].get(row), &mut |ty, part| {
                    visit(field, ty, part)
                })?;
            }
        }
        Ok(())
    }

    pub fn rewire(&mut self, node: Node) -> Result<()> {
        let needs = self.read_needs(node)?;
        if needs != self.graph.needs(node) {
            self.graph.set_needs(node, needs);
        }
        Ok(())
    }

    pub fn rewire_all(&mut self, kind: KindId) -> Result<()> {
        if self.kinds[kind]
            .fields()
            .iter()
            .all(|field| field.needs.is_empty())
        {
            return Ok(());
        }
        let mut members = self.tables.column(kind).members().into_iter();
        members.try_for_each(|entity| self.rewire(Node { kind, entity }))
    }

    /// Puts components in the one order in which hooks see them: by type's name, then by entity.
    pub fn sort_nodes(&self, nodes: &mut Vec<Node>) {
        nodes.sort_unstable_by(|a, b| match a.kind == b.kind {
            true => a.entity.cmp(&b.entity),
            false => (self.kinds[a.kind].name(), a.kind).cmp(&(self.kinds[b.kind].name(), b.kind)),
        });
        nodes.dedup();
    }
}
