//! Answers to why an agent knows what it does.

use keel::prelude::*;
use keel::standard::explain::Explain;
use keel::standard::perception::{Perceivable, Percept, Perception, Senses};

use crate::PerceptionModule;
use crate::eye::Eye;
use crate::memory::Channel;
use crate::obstacles::{Lookout, Obstacles};
use crate::scene::Scene;
use crate::sight::{Sight, Unseen};
use crate::targets::{Interest, Located};

#[derive(Data, Clone, Default)]
struct Account {
    sensed: Vec<Percept>,
    remembered: Vec<Percept>,
    /// The step of its next turn.
    next_turn: u64,
    /// For how many steps that has been put off for want of rays.
    waiting: u64,
}

impl Explain for PerceptionModule {
    fn explain(&self, ctx: &Context, entity: Entity) -> Result<Value> {
        let Some(due) = self
            .scene
            .borrow()
            .agents
            .get(entity)
            .map(|agent| agent.mind.due)
        else {
            return Ok(Value::Null);
        };
        let percepts = self.percepts(ctx, entity)?.into_iter();
        let (sensed, remembered) = percepts.partition(|percept| percept.sensed);
        let account = Account {
            sensed,
            remembered,
            next_turn: due,
            waiting: ctx.time().step.saturating_sub(due),
        };
        Ok(account.to_value())
    }
}

#[derive(Data, Clone, Default)]
pub struct Verdict {
    visible: bool,
    reason: String,
}

fn hidden(reason: String) -> Verdict {
    let visible = false;
    Verdict { visible, reason }
}

/// Puts one target to the tests of a turn.
pub fn sight(ctx: &Context, scene: &Scene, looker: Entity, entity: Entity) -> Result<Verdict> {
    let world = ctx.world();
    let Some(agent) = scene.agents.get(looker) else {
        let cause = world.why_inactive::<Senses>(looker)?.unwrap_or_default();
        return Ok(hidden(format!("the agent has no active `senses`: {cause}")));
    };
    let Some(traits) = scene.targets.get(entity) else {
        let cause = world
            .why_inactive::<Perceivable>(entity)?
            .unwrap_or_default();
        return Ok(hidden(format!(
            "the target has no active `perceivable`: {cause}"
        )));
    };
    let senses = &*agent.senses;
    if !senses.sight {
        return Ok(hidden("the agent's `sight` is off".to_owned()));
    }
    let places = world.placements(&[looker, entity])?;
    let (eye, place) = (Eye::new(looker, senses, &places[0]), places[1]);
    let target = &Located {
        entity,
        traits,
        place,
    };
    let sight = Sight::new(eye, senses, Interest::of(looker, senses, &scene.targets));
    let held = (agent.mind.memories.iter())
        .any(|known| known.target == entity && known.senses_by(Channel::Sight));
    match sight.glance(target, held) {
        Ok(()) => lines_of_sight(
            world,
            &sight,
            target,
            Obstacles::new(ctx).lookout(eye, senses),
        ),
        Err(unseen) => {
            let mut reason = describe(&unseen, &eye, senses, target);
            let is_aside = matches!(unseen, Unseen::OutsideCone) && eye.forward.z.abs() > 0.999;
            if is_aside && eye.position.z == 0.0 && place.position.z == 0.0 {
                reason += ". It looks along Z; in a 2D game, set `flat`";
            }
            Ok(hidden(reason))
        }
    }
}

fn describe(unseen: &Unseen, eye: &Eye, senses: &Senses, target: &Located) -> String {
    let (traits, offset) = (target.traits, eye.offset(target.place.position));
    match unseen {
        Unseen::Ignored if target.entity == eye.agent => "an agent does not see itself".to_owned(),
        Unseen::Ignored if !traits.detectable => "the target is not `detectable`".to_owned(),
        Unseen::Ignored => format!(
            "`teams` or `ignores_allies` leaves out the team {:?}",
            traits.team
        ),
        Unseen::WrongType => format!("`sight_types` names none of the types {:?}", traits.types),
        Unseen::TooFar { range } => format!(
            "it is {:.2} m away, and the range is {range} m",
            offset.length()
        ),
        Unseen::OutsideCone => {
            let (angle, half) = (
                offset.angle_between(eye.forward).to_degrees(),
                senses.fov / 2.0,
            );
            format!("it is {angle:.1} degrees from straight ahead, and the cone reaches {half}")
        }
    }
}

fn lines_of_sight(
    world: World,
    sight: &Sight,
    target: &Located,
    mut lookout: Lookout,
) -> Result<Verdict> {
    let blockers = lookout.blockers(&sight.aims(target).collect::<Vec<_>>())?;
    let clear = blockers.iter().filter(|blocker| blocker.is_none()).count();
    Ok(match blockers.first() {
        Some(Some(blocker)) if clear == 0 => {
            let (id, name) = (blocker.collider, world.name(blocker.collider)?);
            let called = if name.is_empty() {
                name
            } else {
                format!(" ({name})")
            };
            hidden(format!("the collider of entity {id}{called} is in the way"))
        }
        _ => Verdict {
            visible: true,
            reason: format!(
                "points in the cone: {}; in plain sight: {clear}",
                blockers.len()
            ),
        },
    })
}
