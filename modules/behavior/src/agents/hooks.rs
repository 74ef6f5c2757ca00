//! The hooks of `behavior`. They are served through the world's own table and not through `Hooks`,
//! which would hold the module while an aborted action reads its blackboard.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use keel::prelude::*;
use keel::standard::behavior::Behavior;
use keel::world::provider::{ComponentType, Hook, HookOutcome};

use super::Roster;
use crate::Trees;
use crate::inspect::Why;
use crate::tick::Stage;
use crate::tree::{Datum, KeyId, Mapping, Program, Recipe};

impl ComponentType for Trees {
    fn hook(&self, ctx: &Context, hook: Hook, entities: &[Entity]) -> Result<Vec<HookOutcome>> {
        if self.busy.get() {
            self.postponed.borrow_mut().push((hook, entities.to_vec()));
            return Ok(Vec::new());
        }
        self.on_stage(ctx, |stage| self.run_hook(stage, hook, entities))
    }

    fn migrate(&self, _: &Context, _: u32, components: Vec<Value>) -> Result<Vec<Value>> {
        Ok(components)
    }
}

impl Trees {
    fn run_hook(&self, stage: &Stage, hook: Hook, entities: &[Entity]) -> Result<Vec<HookOutcome>> {
        self.bind(stage.ctx)?;
        // A world that has started without its state starts components that never stopped.
        if matches!(hook, Hook::Start | Hook::Stop) {
            stop(stage, entities);
        }
        if hook == Hook::Stop {
            return Ok(Vec::new());
        }
        let revision = self.review_all(stage)?;
        let behaviors = stage.ctx.world().get_all::<Behavior>(entities)?;
        // Trees are loaded first, since that can run nodes, and those must find the agents in order.
        let slot = |behavior: &Option<Behavior>| match behavior {
            Some(Behavior { tree, .. }) if !tree.0.is_empty() => self.slot_of(
                stage,
                Recipe {
                    tree: tree.clone(),
                    ..Recipe::default()
                },
                revision,
            ),
            _ => Err(Error::invalid("it has no `tree`; name a .btree file")),
        };
        let slots: Vec<Result<usize>> = behaviors.iter().map(slot).collect();
        if hook == Hook::Start {
            self.roster.borrow_mut().agents.reserve(entities.len());
        }
        let mut told = BTreeSet::new();
        let outcomes =
            entities
                .iter()
                .zip(behaviors)
                .zip(slots)
                .map(|((entity, behavior), slot)| {
                    let outcome = slot.and_then(|slot| {
                        let outcome = match hook {
                            Hook::Start => {
                                start(stage, *entity, behavior.unwrap_or_default(), slot)
                            }
                            _ => update(stage, *entity, behavior.unwrap_or_default(), slot),
                        };
                        outcome.inspect_err(|error| tell_once(stage, &mut told, *entity, error))
                    });
                    HookOutcome {
                        error: outcome.err().map(|error| error.to_string()),
                        pass_on: false,
                        ..Default::default()
                    }
                });
        let outcomes = outcomes.collect();
        self.roster
            .borrow_mut()
            .agents
            .sort_by_key(|agent| agent.entity);
        Ok(outcomes)
    }
}

/// Logs why an agent stands still, unless another of its batch has had the same cause.
fn tell_once(stage: &Stage, told: &mut BTreeSet<String>, entity: Entity, error: &Error) {
    if !stage.muted && told.insert(error.to_string()) {
        let whose = match stage.ctx.world().name(entity).unwrap_or_default() {
            name if name.is_empty() => format!("entity {entity}"),
            name => format!("`{name}`"),
        };
        keel::error!("the `behavior` of {whose} is refused: {error}");
    }
}

/// Checks the values that some keys are given.
fn resolve<'a>(
    ctx: &Context,
    program: &Program,
    values: impl IntoIterator<Item = (&'a String, &'a Value)>,
) -> Result<Vec<(KeyId, Datum)>> {
    let mut resolved = Vec::new();
    for (name, value) in values {
        // A broken tree may be short of keys, and its own fault is the one to tell.
        if program.key(name).is_some() || program.damage() < 2 {
            let key = program.known_key(name)?;
            let datum = Datum::resolve(ctx, program.keys[key].ty, value);
            resolved.push((
                key,
                datum.map_err(|problem| problem.within(&**name).within("blackboard"))?,
            ));
        }
    }
    Ok(resolved)
}

pub fn start(stage: &Stage, entity: Entity, behavior: Behavior, slot: usize) -> Result<()> {
    let mut roster = stage.roster.borrow_mut();
    let program = Rc::clone(&roster.trees[slot].program);
    let defaults = program
        .keys
        .iter()
        .filter(|key| !behavior.blackboard.contains_key(&key.name));
    let defaults = resolve(
        stage.ctx,
        &program,
        defaults.map(|key| (&key.name, &key.default)),
    )?;
    let mut given = resolve(stage.ctx, &program, &behavior.blackboard)?;
    for write in &roster.early.remove(&entity).unwrap_or_default() {
        given.extend(resolve(stage.ctx, &program, [write]).unwrap_or_default());
    }
    let agent = roster.add(entity, slot);
    defaults
        .into_iter()
        .for_each(|(key, datum)| roster.write_own(agent, key, datum));
    roster.schedule(
        agent,
        stage.steps(behavior.interval.into()).max(1),
        stage.now,
    );
    roster.configure(agent, &behavior.team, behavior.blackboard, given);
    Ok(())
}

fn update(stage: &Stage, entity: Entity, behavior: Behavior, slot: usize) -> Result<()> {
    let Some(agent) = stage.roster.borrow().find(entity) else {
        return Ok(());
    };
    if stage.roster.borrow().tree_of(agent).recipe.tree != behavior.tree {
        let mapping = Mapping::none(&stage.roster.borrow().tree_of(agent).program);
        stage.transfer(agent, slot, &mapping);
    }
    let mut roster = stage.roster.borrow_mut();
    let before = roster.agents[agent].overrides();
    let changed = behavior
        .blackboard
        .iter()
        .filter(|(name, value)| before.get(*name) != Some(value));
    let changed = resolve(stage.ctx, &roster.tree_of(agent).program, changed)?;
    let period = stage.steps(behavior.interval.into()).max(1);
    if period != roster.agents[agent].period {
        roster.schedule(agent, period, stage.now);
    }
    roster.configure(agent, &behavior.team, behavior.blackboard, changed);
    Ok(())
}

fn stop(stage: &Stage, entities: &[Entity]) {
    let agents: Vec<usize> = entities
        .iter()
        .filter_map(|entity| stage.roster.borrow().find(*entity))
        .collect();
    agents
        .iter()
        .for_each(|agent| stage.turn(*agent).halt(Why::Stopped));
    if !agents.is_empty() {
        stage.roster.borrow_mut().remove(&agents);
    }
}

impl Roster {
    fn configure(
        &mut self,
        agent: usize,
        team: &str,
        overrides: BTreeMap<String, Value>,
        writes: Vec<(KeyId, Datum)>,
    ) {
        self.join_team(agent, team);
        writes
            .into_iter()
            .for_each(|(key, datum)| self.write(agent, key, datum));
        if !overrides.is_empty() || self.agents[agent].extra.is_some() {
            self.agents[agent].extra_mut().overrides = overrides;
        }
    }
}
