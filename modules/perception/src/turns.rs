//! One step: noises spread, and the agents that are due take their turns while rays last.

use keel::Time;
use keel::prelude::*;
use keel::world::Placement;

use crate::addons::{self, Inquiries};
use crate::agents::Agent;
use crate::eye::Eye;
use crate::memory::{Channel, Sign};
use crate::obstacles::{Lookout, Obstacles};
use crate::recall::Recall;
use crate::scene::Scene;
use crate::sight::Sight;
use crate::targets::{Interest, Survey};
use crate::{PerceptionModule, hearing, touch};

/// The side of the squares by which agents that are equally due are put in order. Neighbours ask
/// about the same targets and colliders, which are then still in the cache.
const NEIGHBOURHOOD: f32 = 32.0;

/// What an agent with add-on senses has sensed so far.
pub struct Turn {
    pub agent: Entity,
    pub signs: Vec<Sign>,
}

/// The turns of one step.
pub struct Round {
    recall: Recall,
    /// Those of the turn that is being taken. One list serves all, as growing one is slow in a large heap.
    signs: Vec<Sign>,
    /// Those that wait for add-ons, in order of id.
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
    let mut round = Round {
        recall: Recall::new(time),
        signs: Vec::new(),
        turns: Vec::new(),
        inquiries: Inquiries::default(),
        failure: None,
    };
    round.take_turns(ctx, &mut scene, &time, perception.settings.rays_per_step)?;
    drop(scene);
    round.turns.sort_by_key(|turn| turn.agent);
    addons::consult(ctx, &mut round);
    round.finish(perception, ctx)
}

impl Round {
    /// Those who have waited longest go first, and a turn that has begun is finished.
    fn take_turns(
        &mut self,
        ctx: &Context,
        scene: &mut Scene,
        time: &Time,
        budget: u32,
    ) -> Result<()> {
        let mut spent = scene.tally.debt;
        let queue = if spent < budget {
            queue(ctx, scene, time)?
        } else {
            Vec::new()
        };
        if !queue.is_empty() {
            let (survey, obstacles) = (Survey::take(ctx, &scene.targets)?, Obstacles::new(ctx));
            for (slot, place) in queue {
                let (entity, agent) = (
                    scene.agents.entities()[slot],
                    &mut scene.agents.rows_mut()[slot],
                );
                let rays = self.take_turn(entity, agent, &place, &survey, obstacles);
                agent.mind.due = agent.next_turn(time.step + 1, time);
                agent.mind.turns = agent.mind.turns.wrapping_add(1);
                self.recall.announce_some(ctx, survey.targets)?;
                scene.tally.turns += 1;
                scene.tally.rays += u64::from(rays);
                spent = spent.saturating_add(rays);
                if spent >= budget {
                    break;
                }
            }
        }
        scene.tally.debt = spent.saturating_sub(budget);
        Ok(())
    }

    /// Returns how many rays it took.
    fn take_turn(
        &mut self,
        entity: Entity,
        agent: &mut Agent,
        place: &Placement,
        survey: &Survey,
        obstacles: Obstacles,
    ) -> u32 {
        let eye = Eye::new(entity, &agent.senses, place);
        let mut lookout = obstacles.lookout(eye, &agent.senses);
        let signs = &mut self.signs;
        if let Err(error) = sense(agent, eye, place.position, survey, &mut lookout, signs) {
            (self.failure).get_or_insert(error.at("an agent's line of sight"));
            signs.clear();
        }
        agent.mind.unnoticed.clear();
        if agent.senses.addons.is_empty() {
            self.recall.absorb(entity, agent, signs, survey.targets);
        } else {
            self.inquiries.add(agent, &eye, survey);
            self.turns.push(Turn {
                agent: entity,
                signs: std::mem::take(signs),
            });
        }
        lookout.rays
    }

    fn finish(mut self, perception: &PerceptionModule, ctx: &Context) -> Result<()> {
        let postings = {
            let Scene {
                agents, targets, ..
            } = &mut *perception.scene.borrow_mut();
            for mut turn in self.turns {
                if let Some(agent) = agents.get_mut(turn.agent) {
                    self.recall
                        .absorb(turn.agent, agent, &mut turn.signs, targets);
                }
            }
            self.recall.announce(ctx, targets)?
        };
        let written = postings.write(ctx);
        self.failure.map_or(written, Err)
    }
}

/// The slots and places of the agents that are due, in the order of their turns.
fn queue(ctx: &Context, scene: &Scene, time: &Time) -> Result<Vec<(usize, Placement)>> {
    let (agents, entities) = (scene.agents.rows(), scene.agents.entities());
    let due = (0..agents.len()).filter(|slot| agents[*slot].mind.due <= time.step);
    let (slots, entities): (Vec<_>, Vec<_>) = due.map(|slot| (slot, entities[slot])).unzip();
    let mut queue: Vec<_> = slots
        .into_iter()
        .zip(ctx.world().placements(&entities)?)
        .collect();
    queue.sort_by_cached_key(|(slot, place)| {
        let square = (place.position / NEIGHBOURHOOD).floor().as_ivec3();
        (agents[*slot].mind.due, square.x, square.z, square.y)
    });
    Ok(queue)
}

fn sense(
    agent: &Agent,
    eye: Eye,
    origin: Vec3,
    survey: &Survey,
    lookout: &mut Lookout,
    signs: &mut Vec<Sign>,
) -> Result<()> {
    let noted = |channel| {
        let signs = agent.mind.unnoticed.iter();
        signs.filter(move |sign| sign.channel == channel)
    };
    let senses = &*agent.senses;
    let interest = Interest::of(eye.agent, senses, survey.targets);
    if senses.sight {
        Sight::new(eye, senses, interest).look(agent, survey, lookout, signs)?;
    }
    if senses.hearing {
        hearing::listen(noted(Channel::Hearing), senses, lookout, signs)?;
    }
    if senses.touch {
        let body = Eye {
            position: origin,
            ..eye
        };
        let brushed = noted(Channel::Touch).map(|sign| &sign.target);
        signs.extend(touch::feel(agent, &body, brushed, interest, survey));
    }
    if senses.damage {
        signs.extend(noted(Channel::Damage).cloned());
    }
    Ok(())
}
