//! One pass over a phase's writes: stop, update, remove, start.
//!
//! It works in waves of components that don't need each other, so nothing recurses and a hook is
//! called for many entities at once.

use keel::prelude::*;
use keel::world::provider::Hook;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Need, cycles};
use super::{hooks, order};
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
        let waves = order::of_stops(&*self.world.store()?, roots);
        for wave in waves {
            hooks::call(self.world, self.ctx, Hook::Stop, &wave)?;
            let mut store = self.world.store()?;
            wave.iter()
                .for_each(|node| store.set_flag(*node, flag::ACTIVE, false));
            self.candidates.extend(wave);
        }
        Ok(())
    }

    /// Runs the hooks of live writes, and passes the changes down. A component hears once, after
    /// all that it follows.
    fn update(&mut self, written: Vec<Node>) -> Result<()> {
        let (first, later) = order::of_updates(&*self.world.store()?, &written);
        let mut told = FxHashSet::default();
        self.pass_down(Hook::Live, first, &mut told)?;
        let written: FxHashSet<Node> = match later.is_empty() {
            true => return Ok(()),
            false => written.into_iter().collect(),
        };
        for wave in later {
            let among = |set: &FxHashSet<Node>| {
                wave.iter()
                    .copied()
                    .filter(|node| set.contains(node))
                    .collect()
            };
            self.pass_down(Hook::Live, among(&written), &mut told)?;
            self.pass_down(Hook::Dependency, among(&told), &mut told)?;
        }
        Ok(())
    }

    /// Runs a hook. Where it passes the change on, live dependents join `told` and the others stop.
    fn pass_down(
        &mut self,
        hook: Hook,
        mut wave: Vec<Node>,
        told: &mut FxHashSet<Node>,
    ) -> Result<()> {
        let store = self.world.store()?;
        wave.retain(|node| store.is_active(*node));
        drop(store);
        let (passed, mut restarting) = self.attempt(hook, wave)?;
        let store = self.world.store()?;
        for target in passed {
            for node in store.graph.dependents(target) {
                match store.graph.follows(node, target) {
                    true => _ = told.insert(node),
                    false => restarting.push(node),
                }
            }
        }
        drop(store);
        self.stop(restarting)
    }

    /// Starts whatever can start, each after all that it needs.
    fn start(mut self) -> Result<()> {
        let (mut wave, mut met) = (std::mem::take(&mut self.candidates), FxHashMap::default());
        {
            let mut store = self.world.store()?;
            wave.iter().try_for_each(|node| store.rewire(*node))?;
        }
        while !wave.is_empty() {
            let store = self.world.store()?;
            store.sort_nodes(&mut wave);
            wave.retain(|node| store.can_start(*node, &mut met));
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
                Err(error) => failures.push((*node, super::Failure::Hook(error))),
            }
        }
        let failed = failures.iter().map(|(node, _)| *node).collect();
        self.world.store()?.graph.failures.extend(failures);
        Ok((passed, failed))
    }
}
