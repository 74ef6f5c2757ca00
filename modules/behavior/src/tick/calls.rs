//! Calls to the modules that host nodes.

use keel::prelude::*;
use keel::schema::{Packer, Problem};
use keel::standard::behavior::{NodeCall, NodeEvent, NodeHost, NodeReply, Status};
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
        let call = self.prepare(program, id, hosted, event, agents);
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

    fn prepare(
        &self,
        program: &Program,
        id: PartId,
        hosted: &Hosted,
        event: NodeEvent,
        agents: &[u32],
    ) -> NodeCall {
        let roster = self.roster.borrow();
        let each = || agents.iter().map(|agent| &roster.agents[*agent as usize]);
        // A service waits for the agent's first tick after its interval.
        let interval = self.steps(program.parts[id].interval.into());
        let dt = |period: u32| match interval > period {
            true => interval.div_ceil(period) as f32 * period as f32 * self.dt,
            false => period as f32 * self.dt,
        };
        let (entities, dt) = each().map(|agent| (agent.entity, dt(agent.period))).unzip();
        let (mut params, mut states) = (Vec::new(), Vec::new());
        for agent in if hosted.varies { agents } else { &agents[..1] } {
            for (field, argument) in hosted.ty.params.fields().iter().zip(&hosted.arguments) {
                let start = params.len();
                if let Err(problem) =
                    self.pack(&roster, *agent as usize, field, argument, &mut params)
                {
                    program.complain(
                        id,
                        format_args!("{}; it gets its default", problem.within(&*field.name)),
                    );
                    params.splice(start.., field.default.iter().copied());
                }
            }
        }
        if !hosted.blank.is_empty() {
            each().for_each(|agent| {
                states.extend_from_slice(agent.state(id).unwrap_or(&hosted.blank))
            });
        }
        NodeCall {
            node: hosted.ty.name.clone(),
            event,
            agents: entities,
            dt,
            params,
            params_vary: hosted.varies,
            states,
        }
    }

    fn pack(
        &self,
        roster: &Roster,
        agent: usize,
        field: &Field,
        argument: &Argument,
        out: &mut Vec<u8>,
    ) -> Result<(), Problem> {
        let packer = Packer {
            entity: &|text| entity_named(self.ctx, text),
        };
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

fn packed(value: &impl Data, out: &mut Vec<u8>) -> Result<(), Problem> {
    value.pack(out);
    Ok(())
}
