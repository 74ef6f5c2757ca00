//! Sorts components into waves, each of which waits for those before it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::store::{Node, Store};

type Waves = Vec<Vec<Node>>;

/// The active ones among `roots` and their dependents, dependents first.
pub fn of_stops(store: &Store, mut queue: Vec<Node>) -> Waves {
    let mut stopping = FxHashSet::default();
    while let Some(node) = queue.pop() {
        if store.kinds[node.kind].managed && store.is_active(node) && stopping.insert(node) {
            queue.extend(store.graph.dependents(node));
        }
    }
    let targets = |node| store.graph.needs(node).iter().map(|need| need.target);
    waves(store, &stopping, targets)
}

/// The written components that follow no other, and then all that a change may reach.
pub fn of_updates(store: &Store, written: &[Node]) -> (Vec<Node>, Waves) {
    let followers = |target| {
        let dependents = store.graph.dependents(target);
        dependents.filter(move |node| store.graph.follows(*node, target) && store.is_active(*node))
    };
    let mut queue: Vec<Node> = written.iter().flat_map(|node| followers(*node)).collect();
    let mut reached = FxHashSet::default();
    while let Some(node) = queue.pop() {
        if reached.insert(node) {
            queue.extend(followers(node));
        }
    }
    let mut first = written.to_vec();
    first.retain(|node| !reached.contains(node));
    store.sort_nodes(&mut first);
    (first, waves(store, &reached, followers))
}

/// Puts each member in a wave before those of the members that `later` gives for it.
fn waves<Later: Iterator<Item = Node>>(
    store: &Store,
    members: &FxHashSet<Node>,
    later: impl Fn(Node) -> Later,
) -> Waves {
    let mut held = FxHashMap::<Node, usize>::default();
    for node in members.iter().flat_map(|node| later(*node)) {
        if members.contains(&node) {
            *held.entry(node).or_default() += 1;
        }
    }
    let free = members.iter().filter(|node| !held.contains_key(node));
    let (mut wave, mut waves): (Vec<Node>, _) = (free.copied().collect(), Vec::new());
    while !wave.is_empty() || !held.is_empty() {
        if wave.is_empty() {
            // Old and new edges together can form a cycle, in which no order is right.
            wave = held.drain().map(|(node, _)| node).collect();
        }
        store.sort_nodes(&mut wave);
        let mut next = Vec::new();
        for node in wave.iter().flat_map(|node| later(*node)) {
            if let Some(count) = held.get_mut(&node) {
                *count -= 1;
                if *count == 0 {
                    held.remove(&node);
                    next.push(node);
                }
            }
        }
        waves.push(std::mem::replace(&mut wave, next));
    }
    waves
}
