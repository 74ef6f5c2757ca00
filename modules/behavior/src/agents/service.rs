//! The `blackboards` service.
//!
//! An entity whose `behavior` has yet to start, such as one just spawned, has keys too. What is
//! written to them waits for the start.

use std::rc::Rc;

use keel::prelude::*;
use keel::standard::behavior::{Behavior, Blackboards, KeyInfo};
use keel::unknown_name;

use super::Roster;
use crate::Trees;
use crate::tree::{Datum, KeyId, Program, Recipe, Source, compile};

/// Whose keys are meant.
enum Holder {
    Agent(usize),
    Unstarted(Behavior),
}

impl Trees {
    fn holder(&self, ctx: &Context, entity: Entity) -> Result<Option<(Holder, Rc<Program>)>> {
        let roster = self.roster.borrow();
        if let Some(agent) = roster.find(entity) {
            return Ok(Some((
                Holder::Agent(agent),
                Rc::clone(&roster.tree_of(agent).program),
            )));
        }
        let Some(behavior) = ctx
            .world()
            .get::<Behavior>(entity)?
            .filter(|behavior| !behavior.tree.0.is_empty())
        else {
            return Ok(None);
        };
        let recipe = Recipe {
            tree: behavior.tree.clone(),
            ..Recipe::default()
        };
        let program = match roster
            .trees
            .iter()
            .find(|tree| tree.recipe == recipe && tree.is_used())
        {
            Some(tree) => Rc::clone(&tree.program),
            None => Rc::new(compile(&recipe, &self.catalog.borrow(), &|asset| {
                Source::load(ctx, asset)
            })),
        };
        Ok(Some((Holder::Unstarted(behavior), program)))
    }

    fn key(
        &self,
        ctx: &Context,
        entity: Entity,
        name: &str,
    ) -> Result<(Holder, Rc<Program>, KeyId)> {
        let lacking = || {
            Error::invalid(format_args!(
                "entity {entity} has no blackboard; give it a `behavior` with a `tree`"
            ))
        };
        let (holder, program) = self.holder(ctx, entity)?.ok_or_else(lacking)?;
        let key = program
            .known_key(name)
            .map_err(|error| match program.faults.first() {
                Some(fault) if program.keys.is_empty() => Error::invalid(&fault.message),
                _ => error,
            })?;
        Ok((holder, program, key))
    }

    fn read(
        &self,
        ctx: &Context,
        entity: Entity,
        holder: &Holder,
        program: &Program,
        key: KeyId,
    ) -> Result<Value> {
        let roster = self.roster.borrow();
        let behavior = match holder {
            Holder::Agent(agent) => return Ok(roster.read(*agent, key).to_value()),
            Holder::Unstarted(behavior) => behavior,
        };
        let key = &program.keys[key];
        let early = roster
            .early
            .get(&entity)
            .and_then(|early| early.get(&key.name));
        let value = early
            .or(behavior.blackboard.get(&key.name))
            .unwrap_or(&key.default);
        Ok(Datum::resolve(ctx, key.ty, value)
            .map_err(|problem| problem.within(&*key.name))?
            .to_value())
    }

    fn write(
        &self,
        ctx: &Context,
        entity: Entity,
        holder: &Holder,
        program: &Program,
        key: KeyId,
        value: &Value,
    ) -> Result<()> {
        let name = &program.keys[key].name;
        let datum = Datum::resolve(ctx, program.keys[key].ty, value)
            .map_err(|problem| problem.within(&**name))?;
        let mut roster = self.roster.borrow_mut();
        match holder {
            Holder::Agent(agent) => roster.write(*agent, key, datum),
            Holder::Unstarted(_) => {
                _ = roster
                    .early
                    .entry(entity)
                    .or_default()
                    .insert(name.clone(), datum.to_value())
            }
        }
        Ok(())
    }
}

impl Roster {
    /// The positions of a team and of one of its keys.
    fn shared_key(&self, team: &str, name: &str) -> Result<(usize, usize)> {
        let teams = self
            .teams
            .iter()
            .map(|team| team.name.as_str())
            .filter(|name| !name.is_empty());
        let team = self
            .team_named(team)
            .ok_or_else(|| Error::invalid(unknown_name("team", team, teams)))?;
        let names = || self.teams[team].keys.iter().map(|key| key.name.as_str());
        let key = names().position(|known| known == name);
        Ok((
            team,
            key.ok_or_else(|| Error::invalid(unknown_name("shared key", name, names())))?,
        ))
    }
}

fn require_simulation(ctx: &Context) -> Result<()> {
    match ctx.time().simulating {
        true => Ok(()),
        false => Err(Error::invalid(
            "only a step or an edit command may write to a blackboard",
        )),
    }
}

impl Blackboards for Trees {
    fn get(&self, ctx: &Context, agent: Entity, key: &str) -> Result<Value> {
        let (holder, program, key) = self.key(ctx, agent, key)?;
        self.read(ctx, agent, &holder, &program, key)
    }

    fn set(&self, ctx: &Context, agent: Entity, key: &str, value: &Value) -> Result<()> {
        require_simulation(ctx)?;
        let (holder, program, key) = self.key(ctx, agent, key)?;
        self.write(ctx, agent, &holder, &program, key, value)
    }

    fn set_all(&self, ctx: &Context, key: &str, agents: &[Entity], values: &[Value]) -> Result<()> {
        require_simulation(ctx)?;
        if agents.len() != values.len() {
            return Err(Error::invalid(format_args!(
                "there are {} agents and {} values",
                agents.len(),
                values.len()
            )));
        }
        // One agent's fault must not cost the others their write.
        let mut outcome = Ok(());
        for (entity, value) in agents.iter().zip(values) {
            if let Some((holder, program)) = self.holder(ctx, *entity)?
                && let Some(key) = program.key(key)
            {
                outcome = outcome.and(self.write(ctx, *entity, &holder, &program, key, value));
            }
        }
        outcome
    }

    fn keys(&self, ctx: &Context, agent: Entity) -> Result<Vec<KeyInfo>> {
        let Some((holder, program)) = self.holder(ctx, agent)? else {
            return Ok(Vec::new());
        };
        let describe = |id: KeyId| {
            let (key, value) = (
                &program.keys[id],
                self.read(ctx, agent, &holder, &program, id)?,
            );
            Ok(KeyInfo {
                name: key.name.clone(),
                r#type: key.ty,
                shared: key.shared,
                value,
                ..Default::default()
            })
        };
        (0..program.keys.len()).map(describe).collect()
    }

    fn team_get(&self, _: &Context, team: &str, key: &str) -> Result<Value> {
        let roster = self.roster.borrow();
        let (team, key) = roster.shared_key(team, key)?;
        Ok(roster.teams[team].keys[key].datum().to_value())
    }

    fn team_set(&self, ctx: &Context, team: &str, key: &str, value: &Value) -> Result<()> {
        require_simulation(ctx)?;
        let mut roster = self.roster.borrow_mut();
        let (team, at) = roster.shared_key(team, key)?;
        let datum = Datum::resolve(ctx, roster.teams[team].keys[at].ty, value)
            .map_err(|problem| problem.within(key))?;
        roster.teams[team].set(key, &datum);
        Ok(())
    }
}
