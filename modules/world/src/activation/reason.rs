//! Why a component is not active.

use rustc_hash::FxHashMap;

use super::graph::cycles;
use crate::store::{Node, Store, flag};

/// How many members of a cycle a reason names.
const NAMED_MEMBERS: usize = 8;

impl Store {
    /// What holds a component back, apart from its dependencies and its hooks.
    pub fn own_obstacle(&self, node: Node) -> Option<&'static str> {
        let kind = &self.kinds[node.kind];
        Some(match self.flags(node) {
            None => "it does not exist",
            Some(flags) if flags & flag::DISABLED != 0 => "it is disabled",
            _ if !kind.declared => "no running module declares it",
            _ if kind.schema.hosted && kind.owner.is_none() => {
                "no running module supplies it; enable one in the config"
            }
            Some(flags) if kind.schema.authority && flags & flag::FOREIGN != 0 => {
                "it needs authority, which is not held here"
            }
            _ if kind.schema.starts_in > self.ledger.mode => "it starts when the game is played",
            _ => return None,
        })
    }

    /// `met` is how many of its needs, from the first, are known to be active. It is kept between
    /// calls, or one that needs a whole chain would go over its list for each link.
    pub(super) fn can_start(&self, node: Node, met: &mut FxHashMap<Node, usize>) -> bool {
        let needs = self.graph.needs(node);
        let known = met.get(&node).copied().unwrap_or(0);
        let unmet = needs[known..]
            .iter()
            .position(|need| !self.is_active(need.target));
        met.extend(
            unmet
                .filter(|more| *more > 0)
                .map(|more| (node, known + more)),
        );
        unmet.is_none()
            && !self.is_active(node)
            && self.own_obstacle(node).is_none()
            && !self.graph.failures.contains_key(&node)
    }

    fn node_label(&self, node: Node) -> String {
        let kind = self.kinds[node.kind].name();
        format!("`{kind}` of {}", self.label(node.entity))
    }
}

/// Explains some components, finding the cycles among them once.
pub struct Reasons<'a> {
    store: &'a Store,
    cycles: Vec<String>,
    cycle_of: FxHashMap<Node, usize>,
}

impl<'a> Reasons<'a> {
    pub fn new(store: &'a Store, nodes: &[Node]) -> Self {
        let mut inactive = nodes.to_vec();
        inactive.retain(|node| !store.is_active(*node));
        let (mut texts, mut cycle_of) = (Vec::new(), FxHashMap::default());
        for mut members in cycles(&inactive, |node| store.graph.needs(node)) {
            store.sort_nodes(&mut members);
            cycle_of.extend(members.iter().map(|node| (*node, texts.len())));
            let named = members.iter().take(NAMED_MEMBERS);
            let mut names: Vec<String> = named.map(|node| store.node_label(*node)).collect();
            let more = members.len().saturating_sub(NAMED_MEMBERS);
            names.extend((more > 0).then(|| format!("and {more} more")));
            texts.push(format!("it is in a dependency cycle: {}", names.join(", ")));
        }
        Self {
            store,
            cycles: texts,
            cycle_of,
        }
    }

    /// None if the component is active.
    pub fn of(&self, node: Node) -> Option<String> {
        let store = self.store;
        if store.is_active(node) {
            return None;
        }
        if let Some(obstacle) = store.own_obstacle(node) {
            return Some(obstacle.to_owned());
        }
        if let Some(cycle) = self.cycle_of.get(&node) {
            return Some(self.cycles[*cycle].clone());
        }
        let mut missing: Vec<Node> = store.graph.needs(node).iter().map(|n| n.target).collect();
        missing.retain(|target| !store.is_active(*target));
        store.sort_nodes(&mut missing);
        Some(match (missing.first(), store.graph.failures.get(&node)) {
            (Some(target), _) => {
                let state = store
                    .row(*target)
                    .map_or("does not exist", |_| "is inactive");
                format!("it needs {}, which {state}", store.node_label(*target))
            }
            (None, Some(failure)) => failure.cause().to_owned(),
            (None, None) => "it starts when this phase settles".to_owned(),
        })
    }
}
