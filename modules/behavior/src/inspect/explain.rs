//! What one agent is doing. It is all read from the simulation, so it is right after a rewind.

use std::rc::Rc;

use keel::prelude::*;
use keel::standard::behavior::Behavior;
use keel::standard::explain::Explain;

use super::Subject;
use super::files::refused_saves;
use crate::Trees;
use crate::tick::{Mark, Stage, Standing, Turn};
use crate::tree::{Fault, PartId};

impl Explain for Trees {
    fn explain(&self, ctx: &Context, entity: Entity) -> Result<Value> {
        let agent = self.roster.borrow().find(entity);
        let stage = Stage::new(ctx, &self.roster, &self.trace);
        Ok(agent.map_or(Value::Null, |agent| stage.turn(agent).describe()))
    }
}

impl Trees {
    pub(super) fn describe_agent(
        &self,
        ctx: &Context,
        Subject { entity }: Subject,
    ) -> Result<Value> {
        let entity = ctx.world().resolve(&entity)?;
        match self.explain(ctx, entity)? {
            Value::Null => {
                let reason = ctx
                    .world()
                    .why_inactive::<Behavior>(entity)?
                    .unwrap_or_default();
                Err(Error::invalid(format_args!(
                    "entity {entity} runs no tree: {reason}"
                )))
            }
            mut described => {
                let refused = self.refused_saves_of(ctx, entity).into_iter();
                let logged = described.get("errors").map_or(&[][..], Value::items);
                let errors = refused.map(|fault| Value::String(fault.message));
                let errors = Value::List(errors.chain(logged.iter().cloned()).collect());
                described.set("errors", errors);
                Ok(described)
            }
        }
    }

    fn refused_saves_of(&self, ctx: &Context, entity: Entity) -> Vec<Fault> {
        let roster = self.roster.borrow();
        let program = (roster.find(entity)).map(|agent| Rc::clone(&roster.tree_of(agent).program));
        drop(roster);
        program.map_or_else(Vec::new, |program| refused_saves(ctx, &program.sources))
    }
}

impl Turn<'_> {
    pub(super) fn describe(&self) -> Value {
        let (roster, parts) = (self.stage.roster.borrow(), &self.program.parts);
        let mut nodes: Vec<PartId> = parts
            .iter()
            .flat_map(|part| &part.children)
            .copied()
            .chain([0])
            .collect();
        nodes.sort_unstable();
        let running = || {
            nodes
                .iter()
                .filter(|node| self.is_running(**node))
                .map(|node| &parts[*node])
        };
        let was_walked = roster.agents[self.agent].walked == self.stage.now - 1;
        let started = nodes
            .iter()
            .filter(|node| was_walked && self.mark(**node).has(Mark::STARTED));
        let keys = self
            .program
            .keys
            .iter()
            .enumerate()
            .map(|(id, key)| (&key.name, roster.read(self.agent, id).to_value()));
        let messages = |faults: &[Fault]| {
            faults
                .iter()
                .map(|fault| fault.message.clone())
                .collect::<Vec<_>>()
        };
        let tree = roster.tree_of(self.agent);
        Value::map([
            ("tree", tree.recipe.tree.to_value()),
            (
                "waiting",
                messages(&self.program.faults).first().cloned().to_value(),
            ),
            ("errors", messages(&tree.reported).to_value()),
            (
                "branch",
                Value::List(running().map(|part| part.label().into()).collect()),
            ),
            (
                "branch_paths",
                Value::List(running().map(|part| part.path.to_value()).collect()),
            ),
            (
                "started",
                Value::List(started.map(|node| parts[*node].label().into()).collect()),
            ),
            ("blackboard", Value::map(keys)),
            (
                "nodes",
                Value::List(nodes.iter().map(|node| self.describe_node(*node)).collect()),
            ),
        ])
    }

    fn describe_node(&self, node: PartId) -> Value {
        let part = &self.program.parts[node];
        let holds = |condition: &PartId| match self.mark(*condition).standing() {
            Standing::Unknown => Value::Null,
            known => {
                Value::Bool((known == Standing::Success) != self.program.parts[*condition].negated)
            }
        };
        let result =
            Some(self.mark(node).standing()).filter(|standing| *standing != Standing::Unknown);
        let complaints = self.program.complaints.borrow();
        let mut own = [&node]
            .into_iter()
            .chain(&part.conditions)
            .chain(&part.services);
        let error = own.find_map(|id| complaints.get(id)).cloned();
        Value::map([
            ("path", part.path.to_value()),
            ("name", part.label().into()),
            ("type", part.type_name.as_str().into()),
            (
                "file",
                self.program.sources[part.place.source].path.as_str().into(),
            ),
            (
                "result",
                result.map_or(Value::Null, |standing| standing.word().into()),
            ),
            (
                "conditions",
                Value::List(part.conditions.iter().map(holds).collect()),
            ),
            ("error", error.to_value()),
        ])
    }
}
