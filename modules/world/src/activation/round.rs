//! One pass over a phase's writes: stop, update, remove, start.
//!
//! It works in waves of components that don't need each other, so nothing recurses and a hook is
//! called for many entities at once.

use keel::prelude::*;
use keel::world::provider::Hook;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Need, cycles};
use super::hooks;
use crate::WorldModule;
use crate::store::{Node, Pending, Store, flag};

pub fn run(world: &WorldModule, ctx: &Context, pending: Pending) -> Result<()> {
    let mut doomed: Vec<Entity> = pending.despawned.iter().copied().collect();
    doomed.extend(world.store()?.index.descendants(&doomed));
    let plan = Plan::new(&mut *world.store()?, &pending, &doomed)?;
    let mut round = Round {
        world,
        ctx,
        candidates: plan.idle,
    };
    round.stop(plan.stopping)?;
    round.update(plan.live)?;
    {
        let mut store = world.store()?;
        (pending.removed.into_iter()).try_for_each(|node| store.delete_row(node))?;
        (doomed.into_iter().rev()).try_for_each(|entity| store.delete(entity))?;
    }
    round.start()
}

/// What the writes mean for each component that they touched.
#[derive(Default)]
struct Plan {
    stopping: Vec<Node>,
    /// Active, and written only in live fields.
    live: Vec<Node>,
    /// Inactive, and worth another look.
    idle: Vec<Node>,
}

impl Plan {
    fn new(store: &mut Store, pending: &Pending, doomed: &[Entity]) -> Result<Self> {
        let mut plan = Self::default();
        let mut retargeted = FxHashMap::<Node, Vec<Need>>::default();
        for (&node, touch) in &pending.touched {
            if !store.is_active(node) {
                store.graph.failures.remove(&node);
                plan.idle.push(node);
                continue;
            }
            let needs = store.read_needs(node)?;
            let restart = touch.restart || touch.fields & !store.kinds[node.kind].live != 0;
            let supplied = needs.iter().all(|need| store.is_active(need.target));
            if restart || !supplied || store.own_obstacle(node).is_some() {
                plan.stopping.push(node);
                continue;
            }
            plan.live.extend((touch.fields != 0).then_some(node));
            if needs != store.graph.needs(node) {
                retargeted.insert(node, needs);
            }
        }
        plan.retarget(store, retargeted);
        plan.stopping.extend(&pending.removed);
        for kind in (0..store.kinds.len()).filter(|kind| store.kinds[*kind].managed) {
            let nodes = doomed.iter().map(|&entity| Node { kind, entity });
            plan.stopping
                .extend(nodes.filter(|node| store.is_active(*node)));
        }
        Ok(plan)
    }

    /// Points active components at their new targets, unless that closes a cycle.
    fn retarget(&mut self, store: &mut Store, mut retargeted: FxHashMap<Node, Vec<Need>>) {
        let roots: Vec<Node> = retargeted.keys().copied().collect();
        let needs = |node| {
            retargeted
                .get(&node)
                .map_or(store.graph.needs(node), Vec::as_slice)
        };
        for node in cycles(&roots, needs).into_iter().flatten() {
            retargeted.remove(&node);
            self.stopping.push(node);
        }
        for (node, needs) in retargeted {
            store.graph.set_needs(node, needs);
        }
    }
}

struct Round<'a> {
    world: &'a WorldModule,
    ctx: &'a Context,
    /// Inactive components that may be able to start.
    candidates: Vec<Node>,
}

impl Round<'_> {
    /// Stops components and all that need them, dependents first.
    fn stop(&mut self, roots: Vec<Node>) -> Result<()> {
        let waves = stop_order(&*self.world.store()?, roots);
        for wave in waves {
            hooks::call(self.world, self.ctx, Hook::Stop, &wave)?;
            let mut store = self.world.store()?;
            wave.iter()
                .for_each(|node| store.set_flag(*node, flag::ACTIVE, false));
            self.candidates.extend(wave);
        }
        Ok(())
    }

    /// Runs the hooks of live writes, and passes the changes down.
    fn update(&mut self, mut wave: Vec<Node>) -> Result<()> {
        let mut hook = Hook::Live;
        while !wave.is_empty() {
            let store = self.world.store()?;
            wave.retain(|node| store.is_active(*node));
            store.sort_nodes(&mut wave);
            drop(store);
            let (passed, failed) = self.attempt(hook, wave)?;
            let mut restarting: Vec<Node> = failed;
            wave = Vec::new();
            let store = self.world.store()?;
            for target in passed {
                for node in store.graph.dependents(target) {
                    let live = store
                        .graph
                        .needs(node)
                        .binary_search(&Need { target, live: true });
                    if live.is_ok() {
                        &mut wave
                    } else {
                        &mut restarting
                    }
                    .push(node);
                }
            }
            drop(store);
            self.stop(restarting)?;
            hook = Hook::Dependency;
        }
        Ok(())
    }

    /// Starts whatever can start, each after all that it needs.
    fn start(mut self) -> Result<()> {
        let mut wave = std::mem::take(&mut self.candidates);
        {
            let mut store = self.world.store()?;
            wave.iter().try_for_each(|node| store.rewire(*node))?;
        }
        while !wave.is_empty() {
            let store = self.world.store()?;
            store.sort_nodes(&mut wave);
            wave.retain(|node| store.can_start(*node));
            drop(store);
            let (started, _) = self.attempt(Hook::Start, wave)?;
            let mut store = self.world.store()?;
            started
                .iter()
                .for_each(|node| store.set_flag(*node, flag::ACTIVE, true));
            wave = (started
                .iter()
                .flat_map(|node| store.graph.dependents(*node)))
            .collect();
            wave.iter()
                .for_each(|node| _ = store.graph.failures.remove(node));
        }
        Ok(())
    }

    /// Loads a wave's assets and runs a hook. Returns those that pass it on, and those that failed.
    fn attempt(&self, hook: Hook, wave: Vec<Node>) -> Result<(Vec<Node>, Vec<Node>)> {
        let (ready, mut failures) = hooks::load_assets(self.world, self.ctx, wave)?;
        let mut passed = Vec::new();
        for (node, outcome) in ready
            .iter()
            .zip(hooks::call(self.world, self.ctx, hook, &ready)?)
        {
            match outcome {
                Ok(pass_on) => passed.extend((pass_on || hook == Hook::Start).then_some(*node)),
                Err(error) => failures.push((*node, error)),
            }
        }
        let failed = failures.iter().map(|(node, _)| *node).collect();
        self.world.store()?.graph.failures.extend(failures);
        Ok((passed, failed))
    }
}

/// The active ones among `roots` and their dependents, in waves that no later wave is needed by.
fn stop_order(store: &Store, mut queue: Vec<Node>) -> Vec<Vec<Node>> {
    let mut stopping = FxHashSet::default();
    while let Some(node) = queue.pop() {
        if store.kinds[node.kind].managed && store.is_active(node) && stopping.insert(node) {
            queue.extend(store.graph.dependents(node));
        }
    }
    let waiting = |node: Node| {
        store
            .graph
            .dependents(node)
            .filter(|d| stopping.contains(d))
            .count()
    };
    let mut held: FxHashMap<Node, usize> = stopping.iter().map(|n| (*n, waiting(*n))).collect();
    let mut wave: Vec<Node> = held
        .extract_if(|_, count| *count == 0)
        .map(|(n, _)| n)
        .collect();
    let mut waves = Vec::new();
    while !wave.is_empty() || !held.is_empty() {
        if wave.is_empty() {
            // Old and new edges together can form a cycle, in which no order is right.
            wave = held.drain().map(|(node, _)| node).collect();
        }
        store.sort_nodes(&mut wave);
        let mut next = Vec::new();
        for Need { target, .. } in wave.iter().flat_map(|node| store.graph.needs(*node)) {
            if let Some(count) = held.get_mut(target) {
                *count -= 1;
                if *count == 0 {
                    held.remove(target);
                    next.push(*target);
                }
            }
        }
        waves.push(std::mem::replace(&mut wave, next));
    }
    waves
}
