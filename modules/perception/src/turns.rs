//! One step: noises spread, and the agents that are due take their turns while rays last.

use keel::Time;
use keel::prelude::*;

use crate::addons::{self, Inquiries};
use crate::agents::Agent;
use crate::blackboard::Postings;
use crate::eye::Eye;
use crate::memory::{Channel, Recall, Sign};
use crate::obstacles::{Lookout, Obstacles};
use crate::scene::Scene;
use crate::sight::Sight;
use crate::targets::{Interest, Survey};
use crate::{PerceptionModule, hearing, touch};

/// What one agent sensed.
pub struct Turn {
    pub agent: Entity,
    pub signs: Vec<Sign>,
}

/// The turns of one step.
#[derive(Default)]
pub struct Round {
    /// In order of id.
    pub turns: Vec<Turn>,
    pub inquiries: Inquiries,
    /// The first thing that went wrong. It costs no other agent its turn.
    pub failure: Option<Error>,
}

pub fn step(perception: &PerceptionModule, ctx: &Context) -> Result<()> {
    let mut scene = perception.scene.borrow_mut();
    let mut sounds = std::mem::take(&mut scene.sounds);
    if scene.agents.rows().is_empty() && sounds.is_empty() {
        return Ok(());
    }
    let time = ctx.time();
    scene.agents.sort();
    scene.targets.sort();
    if !sounds.is_empty() {
        hearing::spread(ctx, &mut scene, &mut sounds)?;
        perception.overlay.show(&sounds, &time);
    }
    let mut round = take_turns(ctx, &mut scene, &time, perception.settings.rays_per_step)?;
    drop(scene);
    addons::consult(ctx, &mut round);
    let postings = remember(ctx, &mut perception.scene.borrow_mut(), &time, round.turns)?;
    let written = postings.write(ctx);
    round.failure.map_or(written, Err)
}

fn remember(ctx: &Context, scene: &mut Scene, time: &Time, turns: Vec<Turn>) -> Result<Postings> {
    let (targets, mut postings) = (&scene.targets, Postings::default());
    for Turn {
        agent: entity,
        signs,
    } in turns
    {
        if let Some(agent) = scene.agents.get_mut(entity) {
            Recall {
                ctx,
                time,
                targets,
                entity,
            }
            .absorb(agent, signs)?;
            postings.add(entity, agent);
        }
    }
    Ok(postings)
}

/// Those who have waited longest go first, and a turn that has begun is finished.
fn take_turns(ctx: &Context, scene: &mut Scene, time: &Time, budget: u32) -> Result<Round> {
    let Scene {
        agents,
        targets,
        tally,
        ..
    } = scene;
    let (mut round, mut spent) = (Round::default(), tally.debt);
    tally.debt = spent.saturating_sub(budget);
    let slots = agents
        .rows()
        .iter()
        .enumerate()
        .map(|(slot, agent)| (agent.mind.due, slot));
    let mut queue: Vec<_> = slots.filter(|(due, _)| *due <= time.step).collect();
    if queue.is_empty() || spent >= budget {
        return Ok(round);
    }
    queue.sort_by_key(|(due, _)| *due);
    let entities: Vec<_> = queue
        .iter()
        .map(|(_, slot)| agents.entities()[*slot])
        .collect();
    let places = ctx.world().placements(&entities)?;
    let (survey, obstacles) = (Survey::take(ctx, targets)?, Obstacles::new(ctx));
    for ((_, slot), (entity, place)) in queue.into_iter().zip(entities.into_iter().zip(places)) {
        if spent >= budget {
            break;
        }
        let agent = &mut agents.rows_mut()[slot];
        let eye = Eye::new(entity, &agent.senses, &place);
        let mut lookout = obstacles.lookout(eye, &agent.senses);
        let signs =
            sense(agent, eye, place.position, &survey, &mut lookout).unwrap_or_else(|error| {
                round
                    .failure
                    .get_or_insert(error.at(format_args!("the senses of entity {entity}")));
                Vec::new()
            });
        round.inquiries.add(agent, &eye, &survey);
        round.turns.push(Turn {
            agent: entity,
            signs,
        });
        agent.mind.due = agent.next_turn(time.step + 1, time);
        agent.mind.turns = agent.mind.turns.wrapping_add(1);
        spent = spent.saturating_add(lookout.rays);
        tally.rays += u64::from(lookout.rays);
    }
    tally.turns += round.turns.len() as u64;
    tally.debt = spent.saturating_sub(budget);
    round.turns.sort_by_key(|turn| turn.agent);
    Ok(round)
}

fn sense(
    agent: &mut Agent,
    eye: Eye,
    origin: Vec3,
    survey: &Survey,
    lookout: &mut Lookout,
) -> Result<Vec<Sign>> {
    let mut unnoticed = std::mem::take(&mut agent.mind.unnoticed);
    let mut take = |channel| -> Vec<Sign> {
        unnoticed
            .extract_if(.., |sign| sign.channel == channel)
            .collect()
    };
    let (senses, mut signs) = (&*agent.senses, Vec::new());
    let interest = Interest::of(eye.agent, senses, survey.targets);
    if senses.sight {
        signs = Sight::new(eye, senses, interest).look(agent, survey, lookout)?;
    }
    if senses.hearing {
        signs.extend(hearing::listen(take(Channel::Hearing), senses, lookout)?);
    }
    if senses.touch {
        let body = Eye {
            position: origin,
            ..eye
        };
        signs.extend(touch::feel(
            agent,
            &body,
            &take(Channel::Touch),
            interest,
            survey,
        ));
    }
    if senses.damage {
        signs.extend(take(Channel::Damage));
    }
    Ok(signs)
}
