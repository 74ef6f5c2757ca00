//! Touch: contacts between colliders, and plain nearness.

use keel::prelude::*;
use keel::standard::physics::{Contact2d, Contact3d, ContactPhase};

use crate::PerceptionModule;
use crate::agents::Agent;
use crate::eye::Eye;
use crate::memory::{Channel, Sign};
use crate::scene::Scene;
use crate::targets::{Interest, Survey, keep_best};

/// A collider's entity, and its body's.
type Side = [Entity; 2];

pub fn declare(module: &mut Declaration<PerceptionModule>) {
    macro_rules! follow {
        ($Contact:ty) => {
            module.on(
                |perception: &PerceptionModule, _: &Context, contact: $Contact| {
                    let mut scene = perception.scene.borrow_mut();
                    if !contact.trigger && !scene.agents.rows().is_empty() {
                        let (a, b) = ([contact.a, contact.body_a], [contact.b, contact.body_b]);
                        record(&mut scene, a, b, contact.phase);
                        record(&mut scene, b, a, contact.phase);
                    }
                    Ok(())
                },
            );
        };
    }
    follow!(Contact2d);
    follow!(Contact3d);
}

fn record(scene: &mut Scene, own: Side, other: Side, phase: ContactPhase) {
    let distinct = |[collider, body]: Side| [Some(collider), (body != collider).then_some(body)];
    for entity in distinct(own).into_iter().flatten() {
        let Some(agent) = scene.agents.get_mut(entity) else {
            continue;
        };
        for target in distinct(other).into_iter().flatten() {
            let touching = &mut agent.mind.touching;
            if phase == ContactPhase::End {
                if let Some(at) = touching.iter().position(|known| *known == target) {
                    touching.remove(at);
                }
            } else if scene.targets.slot(target).is_some() {
                touching.push(target);
                // It is felt even if it ends before the agent's turn.
                let sign = Sign {
                    target,
                    channel: Channel::Touch,
                    ..Sign::default()
                };
                agent.mind.note(sign, &agent.senses);
            }
        }
    }
}

/// The targets that the agent touches, or `brushed` since its last turn. `body` is at its origin.
pub fn feel<'a>(
    agent: &'a Agent,
    body: &Eye,
    brushed: impl Iterator<Item = &'a Entity>,
    interest: Interest,
    survey: &Survey,
) -> Vec<Sign> {
    let touched = brushed.chain(&agent.mind.touching);
    let mut felt: Vec<_> = touched.filter_map(|target| survey.find(*target)).collect();
    if agent.senses.touch_range > 0.0 {
        felt.extend(survey.near(body, agent.senses.touch_range, agent.mind.turns, |_| true));
    }
    felt.retain(|target| interest.covers(target.entity, target.traits));
    felt.sort_unstable_by_key(|target| target.entity);
    felt.dedup_by_key(|target| target.entity);
    keep_best(&mut felt, agent.capacity(), |target| target.rank(body));
    felt.iter()
        .map(|target| Sign::of(target, Channel::Touch))
        .collect()
}
