//! Calls to the modules that host nodes.

use std::collections::BTreeSet;

use keel::prelude::*;
use keel::schema::{Packer, Problem};
use keel::standard::behavior::{NodeCall, NodeEvent, NodeHost, NodeKind, NodeReply, Status};
use keel::{Field, Type};

use super::Stage;
use crate::agents::{Roster, entity_named};
use crate::tree::{Argument, Datum, Hosted, PartId, Program, Template};

impl Stage<'_> {
    /// Tells a hosted part of an event, and gives each agent's answer.
    pub(super) fn call(
        &self,
        program: &Program,
        id: PartId,
        event: NodeEvent,
        agents: &[u32],
    ) -> Vec<Status> {
        let Some(hosted) = program.parts[id].hosted() else {
            return vec![Status::Failure; agents.len()];
        };
        let (call, lacking) = self.prepare(program, id, hosted, event, agents);
        if !lacking.is_empty() && !is_due(hosted.ty.kind, event) {
            return self.call_without(program, id, event, agents, &lacking);
        }
        let reply = self.ctx.extension::<dyn NodeHost>(hosted.host).run(call);
        match reply.and_then(|reply| self.keep_states(id, hosted, agents, reply)) {
            Ok(reply) => {
                if !reply.error.is_empty() {
                    program.complain(id, reply.error);
                }
                reply.statuses
            }
            Err(error) => {
                // The kernel has told of a module that is gone.
                if error.kind() != ErrorKind::Absent {
                    program.complain(id, error);
                }
                vec![Status::Failure; agents.len()]
            }
        }
    }

    /// Fails the agents whose parameters cannot be filled in, since a default would mean something
    /// else: "any target", say, for one that is gone.
    #[cold]
    fn call_without(
        &self,
        program: &Program,
        id: PartId,
        event: NodeEvent,
        agents: &[u32],
        lacking: &BTreeSet<u32>,
    ) -> Vec<Status> {
        let (failed, others): (Vec<u32>, Vec<u32>) =
            agents.iter().partition(|agent| lacking.contains(agent));
        let kind = program.parts[id].hosted().map(|hosted| hosted.ty.kind);
        if (kind, event) == (Some(NodeKind::Action), NodeEvent::Tick) {
            self.call(program, id, NodeEvent::Abort, &failed);
        }
        let answers = (!others.is_empty()).then(|| self.call(program, id, event, &others));
        let mut answers = answers.into_iter().flatten();
        let answer = |agent| (!lacking.contains(agent)).then(|| answers.next())?;
        let answers = agents.iter().map(answer);
        answers
            .map(|answer| answer.unwrap_or(Status::Failure))
            .collect()
    }

    /// The call, and the agents that have a default in place of a parameter.
    fn prepare(
        &self,
        program: &Program,
        id: PartId,
        hosted: &Hosted,
        event: NodeEvent,
        agents: &[u32],
    ) -> (NodeCall, BTreeSet<u32>) {
        let roster = self.roster.borrow();
        let each = || agents.iter().map(|agent| &roster.agents[*agent as usize]);
        // A service waits for the agent's first tick after its interval.
        let interval = self.steps(program.parts[id].interval.into());
        let dt = |period: u32| match interval > period {
            true => interval.div_ceil(period) as f32 * period as f32 * self.dt,
            false => period as f32 * self.dt,
        };
        let (entities, dt) = each().map(|agent| (agent.entity, dt(agent.period))).unzip();
        let (mut params, mut states, mut lacking) = (Vec::new(), Vec::new(), BTreeSet::new());
        for agent in if hosted.varies { agents } else { &agents[..1] } {
            for (field, argument) in hosted.ty.params.fields().iter().zip(&hosted.arguments) {
                let start = params.len();
                if let Err(problem) =
                    self.pack(&roster, *agent as usize, field, argument, &mut params)
                {
                    program.complain(id, problem.within(&*field.name));
                    lacking.insert(*agent);
                    params.splice(start.., field.default.iter().copied());
                }
            }
        }
        if !hosted.varies && !lacking.is_empty() {
            lacking.extend(agents);
        }
        if !hosted.blank.is_empty() {
            each().for_each(|agent| {
                states.extend_from_slice(agent.state(id).unwrap_or(&hosted.blank))
            });
        }
        let call = NodeCall {
            node: hosted.ty.name.clone(),
            event,
            agents: entities,
            dt,
            params,
            params_vary: hosted.varies,
            states,
            ..Default::default()
        };
        (call, lacking)
    }

    fn pack(
        &self,
        roster: &Roster,
        agent: usize,
        field: &Field,
        argument: &Argument,
        out: &mut Vec<u8>,
    ) -> Result<(), Problem> {
        let entity = |text: &str| entity_named(self.ctx, text);
        let packer = Packer::new(&entity);
        let datum = |key: Option<usize>| {
            key.map_or(Datum::Entity(roster.agents[agent].entity), |key| {
                roster.own(agent, key)
            })
        };
        let template = match argument {
            Argument::Packed(bytes) => {
                out.extend_from_slice(bytes);
                return Ok(());
            }
            Argument::Open(template) => template,
        };
        let Template::Key(key) = template else {
            return packer.value(&field.ty, &template.fill(&|key| datum(key).to_value()), out);
        };
        let inner = match &field.ty {
            Type::Optional(inner) => inner,
            plain => plain,
        };
        let (min, max) = (field.min.unwrap_or(f64::MIN), field.max.unwrap_or(f64::MAX));
        let value = match (datum(Some(*key)), inner) {
            (Datum::Entity(entity), _) if field.ty == Type::Entity => return packed(&entity, out),
            // An empty key is nobody, which is not the same as a parameter that is left out.
            (Datum::Entity(entity), Type::Entity) => return packed(&Some(entity), out),
            (Datum::Vector(vector), _) if field.ty == Type::Vec3 => return packed(&vector, out),
            (Datum::Vector(vector), Type::Vec2) => vector.truncate().to_value(),
            (Datum::Int(number), _) => {
                Value::Int(number.max(min.ceil() as i64).min(max.floor() as i64))
            }
            (Datum::Float(number), Type::F32) => Value::Float(f64::from(number).max(min).min(max)),
            (other, _) => other.to_value(),
        };
        packer.value(&field.ty, &value, out)
    }

    fn keep_states(
        &self,
        id: PartId,
        hosted: &Hosted,
        agents: &[u32],
        reply: NodeReply,
    ) -> Result<NodeReply> {
        if reply.statuses.len() != agents.len() {
            return Err(Error::new(format_args!(
                "its host answered for {} of {} agents",
                reply.statuses.len(),
                agents.len()
            )));
        }
        if !hosted.blank.is_empty() {
            let (mut roster, mut states) = (self.roster.borrow_mut(), &reply.states[..]);
            for agent in agents {
                roster.agents[*agent as usize].set_state(id, hosted.ty.state.split(&mut states)?);
            }
        }
        Ok(reply)
    }
}

/// Whether a node must hear of an event whatever its parameters, so that each start has its end.
fn is_due(kind: NodeKind, event: NodeEvent) -> bool {
    match event {
        NodeEvent::Check | NodeEvent::Tick => false,
        NodeEvent::Start => kind == NodeKind::Decorator,
        _ => true,
    }
}

fn packed(value: &impl Data, out: &mut Vec<u8>) -> Result<(), Problem> {
    value.pack(out);
    Ok(())
}
