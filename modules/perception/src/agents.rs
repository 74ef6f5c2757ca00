//! The entities that have senses, and when their turns come.

use std::rc::Rc;

use keel::Time;
use keel::prelude::*;
use keel::standard::perception::Senses;

use crate::PerceptionModule;
use crate::blackboard::Postings;
use crate::memory::{Channel, Memory, Sign};
use crate::scene::shared;

const LONGEST_RANGE: f32 = 1e6;
pub const LARGEST_CAPACITY: u32 = 256;

pub struct Agent {
    pub senses: Rc<Senses>,
    pub mind: Mind,
}

/// All of an agent that its component doesn't say.
#[derive(Data, Clone, Default)]
pub struct Mind {
    /// The step of its next turn. It lies in the past while the agent waits for rays.
    pub due: u64,
    /// Its place in the round of steps.
    pub phase: u32,
    /// How many turns it has had, which says where in a crowd it looks next.
    pub turns: u32,
    /// The most important first.
    pub memories: Vec<Memory>,
    /// What has reached it since its last turn.
    pub unnoticed: Vec<Sign>,
    /// The targets that it touches, once for each pair of colliders.
    pub touching: Vec<Entity>,
    /// Whether its blackboard was last told of a target.
    pub posted: bool,
}

impl Agent {
    pub fn capacity(&self) -> usize {
        self.senses.capacity as usize
    }

    /// The first step from `earliest` on that is the agent's.
    pub fn next_turn(&self, earliest: u64, time: &Time) -> u64 {
        let period = ((self.senses.interval / time.dt).round() as u64).max(1);
        let phase = u64::from(self.mind.phase) % period;
        earliest + (phase + period - earliest % period) % period
    }
}

impl Mind {
    /// Keeps a sign for the next turn. Each sense keeps one a target, and only its strongest.
    pub fn note(&mut self, mut sign: Sign, senses: &Senses) {
        let (capacity, signs) = (senses.capacity as usize, &mut self.unnoticed);
        let (mut count, mut weakest) = (0, None::<&mut Sign>);
        for known in signs
            .iter_mut()
            .filter(|known| known.channel == sign.channel)
        {
            if known.target == sign.target {
                if sign.channel == Channel::Damage {
                    sign.strength = (sign.strength + known.strength).min(f32::MAX);
                }
                if sign.strength >= known.strength {
                    *known = sign;
                }
                return;
            }
            count += 1;
            if weakest
                .as_ref()
                .is_none_or(|weakest| known.strength < weakest.strength)
            {
                weakest = Some(known);
            }
        }
        match weakest.filter(|_| count >= capacity) {
            Some(weakest) if sign.strength > weakest.strength => *weakest = sign,
            Some(_) => {}
            None => signs.push(sign),
        }
    }
}

impl Hooks<Senses> for PerceptionModule {
    fn on_start(&mut self, ctx: &Context, entity: Entity, senses: Senses) -> Result<()> {
        check(&senses)?;
        let (scene, time) = (self.scene.get_mut(), ctx.time());
        let previous = scene.agents.rows().last().map(|agent| &agent.senses);
        let mut agent = Agent {
            senses: shared(previous, &senses),
            mind: Mind::default(),
        };
        agent.mind.phase = scene.tally.started;
        agent.mind.due = agent.next_turn(time.step, &time);
        scene.tally.started = scene.tally.started.wrapping_add(1);
        scene.agents.insert(entity, agent);
        Ok(())
    }

    fn on_stop(&mut self, ctx: &Context, entity: Entity) {
        let mut postings = Postings::default();
        if let Some(mut agent) = self.scene.get_mut().agents.remove(entity) {
            agent.mind.memories.clear();
            postings.add(entity, &mut agent);
        }
        if let Err(error) = postings.write(ctx) {
            keel::debug!("{error}");
        }
    }

    fn on_live(&mut self, ctx: &Context, entity: Entity, senses: Senses) -> Result<bool> {
        check(&senses)?;
        if let Some(agent) = self.scene.get_mut().agents.get_mut(entity) {
            let rescheduled = senses.interval != agent.senses.interval;
            agent.senses = Rc::new(senses);
            if rescheduled {
                let time = ctx.time();
                agent.mind.due = agent.mind.due.min(agent.next_turn(time.step, &time));
            }
        }
        Ok(true)
    }
}

/// A write through a join is not held to the fields' ranges, so those that bound the work are
/// checked here too.
fn check(senses: &Senses) -> Result<()> {
    let ranges = [
        ("sight_range", senses.sight_range),
        ("lose_range", senses.lose_range),
        ("hearing_range", senses.hearing_range),
        ("touch_range", senses.touch_range),
    ];
    let addons = (senses.addons.iter()).map(|(name, range)| (name.as_str(), *range));
    let mut ranges = ranges.into_iter().chain(addons);
    let plane = |way: Vec3| if senses.flat { way.with_z(0.0) } else { way };
    let cause =
        if let Some((name, range)) = ranges.find(|(_, r)| !(0.0..=LONGEST_RANGE).contains(r)) {
            format!("`{name}` is {range}; a range is from 0 to {LONGEST_RANGE}")
        } else if !(0.0..=3600.0).contains(&senses.interval) {
            format!(
                "`interval` is {}; it must be from 0 to 3600",
                senses.interval
            )
        } else if !(1..=LARGEST_CAPACITY).contains(&senses.capacity) {
            format!(
                "`capacity` is {}; it must be from 1 to {LARGEST_CAPACITY}",
                senses.capacity
            )
        } else if !senses.eye.is_finite() {
            format!("`eye` is {}, which is no place", senses.eye)
        } else if let Some(way) = senses
            .forward
            .filter(|way| plane(*way).try_normalize().is_none())
        {
            format!("`forward` is {way}, which points nowhere; a flat agent's needs an X or a Y")
        } else {
            return Ok(());
        };
    Err(Error::invalid(cause))
}
