//! Begins and ends, by pair of entities.
//!
//! Rapier's events are about its own colliders, which come and go as components are edited. So
//! what is reported is how a pair, after all the events of a step, differs from the last report.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::{Mutex, PoisonError};

use keel::prelude::*;
use keel::standard::physics::ContactPhase;
use serde::{Deserialize, Serialize};

use super::simulation::{Id, Simulation, Table};
use crate::dimension::rapier::parry::query;
use crate::dimension::rapier::parry::utils::PoseOpt;
use crate::dimension::rapier::prelude::{
    Collider, ColliderHandle, ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet,
    SoftBodySet, SoftBodyTearEvent,
};
use crate::dimension::{Contact, Vector};

/// The entities of two colliders, the lower first.
type Pair = (Id, Id);

#[derive(Default, Serialize, Deserialize)]
pub struct Contacts {
    /// The pairs that have begun and not ended.
    touching: Table<Pair, Touch>,
    /// Pairs of which a collider was removed or replaced since the last step.
    doubtful: BTreeSet<Pair>,
    /// Whether that happened since the last phase settled.
    unsettled: bool,
    /// Characters and the bodies that they have shoved lately. Such a body is away before rapier
    /// looks, so it may never see the two touch.
    shoves: BTreeMap<Pair, Shove>,
}

/// A shoved body touches the character for this many steps, so that a steady push is one contact.
const SHOVE_STEPS: u8 = 10;

#[derive(Serialize, Deserialize)]
struct Shove {
    colliders: [ColliderHandle; 2],
    impulse: f32,
    steps_left: u8,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Touch {
    trigger: bool,
    bodies: Pair,
    point: Vector,
    normal: Vector,
}

/// What rapier says in one step, in order: a pair, and how it met or else that it parted.
#[derive(Default)]
pub struct Events(Mutex<Vec<(Pair, Option<Meeting>)>>);

#[derive(Clone, Copy)]
struct Meeting {
    touch: Touch,
    colliders: [ColliderHandle; 2],
}

impl Simulation {
    /// Call it before a collider is removed.
    pub fn doubt_contacts_of(&mut self, handle: ColliderHandle) {
        let (narrow_phase, colliders) = (&self.rapier.narrow_phase, &self.rapier.colliders);
        let solid = narrow_phase
            .contact_pairs_with(handle)
            .map(|p| (p.collider1, p.collider2));
        let overlaps = narrow_phase
            .intersection_pairs_with(handle)
            .map(|(a, b, _)| (a, b));
        let pairs = solid.chain(overlaps);
        let pairs = pairs.filter_map(|(a, b)| Some(pair(colliders.get(a)?, colliders.get(b)?)));
        let contacts = &mut self.contacts;
        let shoves = contacts
            .shoves
            .extract_if(.., |_, shove| shove.colliders.contains(&handle));
        let pairs = pairs.chain(shoves.map(|(pair, _)| pair));
        (contacts.doubtful).extend(pairs.filter(|pair| contacts.touching.contains_key(pair)));
        contacts.unsettled = true;
    }

    /// Ends the contacts of colliders that stopped and did not start again.
    pub fn end_lost_contacts(&mut self, ctx: &Context) -> Result<()> {
        let contacts = &mut self.contacts;
        if !mem::take(&mut contacts.unsettled) {
            return Ok(());
        }
        let lost = |id: &Id| !self.colliders.records.contains_key(id);
        for pair in (contacts.doubtful).extract_if(.., |(a, b)| lost(a) || lost(b)) {
            if let Some(touch) = contacts.touching.swap_remove(&pair) {
                touch.send(ctx, pair, ContactPhase::End, 0.0)?;
            }
        }
        Ok(())
    }

    pub fn report_contacts(&mut self, ctx: &Context, events: Events) -> Result<()> {
        // A pair in doubt has parted, unless its new collider has met the other again.
        let doubtful = mem::take(&mut self.contacts.doubtful).into_iter();
        let mut news: Vec<_> = doubtful.map(|pair| (pair, None)).collect();
        news.extend((events.0.into_inner()).unwrap_or_else(PoisonError::into_inner));
        self.add_shoves(&mut news);
        news.sort_by_cached_key(|(pair, _)| *pair);
        for of_one_pair in news.chunk_by(|a, b| a.0 == b.0) {
            let met = of_one_pair.iter().rev().find_map(|(_, meeting)| *meeting);
            let (pair, last) = of_one_pair[of_one_pair.len() - 1];
            self.report_pair(ctx, pair, met, last.is_some())?;
        }
        Ok(())
    }

    /// Notes that a character's collider has run into a dynamic body's.
    pub fn note_shove(&mut self, colliders: [ColliderHandle; 2], impulse: f32) {
        let [a, b] = colliders.map(|handle| &self.rapier.colliders[handle]);
        let steps_left = SHOVE_STEPS;
        (self.contacts.shoves).insert(
            pair(a, b),
            Shove {
                colliders,
                impulse,
                steps_left,
            },
        );
    }

    /// A shove has the last word on its pair, and hands it back to rapier when it runs out.
    fn add_shoves(&mut self, news: &mut Vec<(Pair, Option<Meeting>)>) {
        let rapier = &self.rapier;
        self.contacts.shoves.retain(|pair, shove| {
            let colliders @ [a, b] = shove.colliders;
            let solid = rapier.narrow_phase.contact_pair(a, b);
            let solid = solid.filter(|solid| solid.has_any_active_contact());
            shove.steps_left -= 1;
            let meeting = (shove.steps_left > 0 || solid.is_some()).then(|| {
                let touch = Touch::new(
                    &rapier.bodies,
                    &rapier.colliders[a],
                    &rapier.colliders[b],
                    None,
                );
                Meeting { touch, colliders }
            });
            news.push((*pair, meeting));
            shove.steps_left > 0
        });
    }

    fn report_pair(
        &mut self,
        ctx: &Context,
        pair: Pair,
        met: Option<Meeting>,
        stays: bool,
    ) -> Result<()> {
        if let Some(before) = self.contacts.touching.swap_remove(&pair) {
            if stays && met.is_some_and(|met| met.touch.trigger == before.trigger) {
                self.contacts.touching.insert(pair, before);
                return Ok(());
            }
            before.send(ctx, pair, ContactPhase::End, 0.0)?;
        }
        let Some(Meeting { touch, colliders }) = met else {
            return Ok(());
        };
        let impulse = match self.contacts.shoves.get(&pair) {
            _ if touch.trigger => 0.0,
            Some(shove) => shove.impulse,
            None => self.impulse(colliders),
        };
        touch.send(ctx, pair, ContactPhase::Begin, impulse)?;
        if !stays {
            // A fast body went right through a trigger.
            return touch.send(ctx, pair, ContactPhase::End, 0.0);
        }
        self.contacts.touching.insert(pair, touch);
        Ok(())
    }

    /// It searches the pairs of both colliders in turn, since a floor's are as many as lie on it.
    fn impulse(&self, colliders: [ColliderHandle; 2]) -> f32 {
        let [a, b] = colliders.map(|handle| self.rapier.narrow_phase.contact_pairs_with(handle));
        let mut pairs = a.zip(b).flat_map(<[_; 2]>::from);
        let pair = pairs.find(|pair| [pair.collider1, pair.collider2] == colliders);
        pair.map_or(0.0, ContactPair::total_impulse_magnitude)
    }
}

impl Touch {
    fn new(bodies: &RigidBodySet, a: &Collider, b: &Collider, solid: Option<&ContactPair>) -> Self {
        let (point, normal) = match solid.and_then(ContactPair::find_deepest_contact) {
            Some((manifold, deepest)) => {
                let part = manifold.subshape_pos1().prepend_to(a.position());
                (part * deepest.local_p1, manifold.data.normal)
            }
            None => nearest_point(a, b),
        };
        let owner = |collider: &Collider| {
            let body = collider.parent().map(|body| bodies[body].user_data);
            body.unwrap_or(collider.user_data) as Id
        };
        let (bodies, normal) = match a.user_data < b.user_data {
            true => ((owner(a), owner(b)), normal),
            false => ((owner(b), owner(a)), -normal),
        };
        let trigger = a.is_sensor() || b.is_sensor();
        Self {
            trigger,
            bodies,
            point,
            normal,
        }
    }

    fn send(&self, ctx: &Context, (a, b): Pair, phase: ContactPhase, impulse: f32) -> Result<()> {
        ctx.send(&Contact {
            a: Entity(a),
            b: Entity(b),
            phase,
            trigger: self.trigger,
            body_a: Entity(self.bodies.0),
            body_b: Entity(self.bodies.1),
            point: self.point,
            normal: self.normal,
            impulse,
            ..Default::default()
        })
    }
}

fn pair(a: &Collider, b: &Collider) -> Pair {
    let (a, b) = (a.user_data as Id, b.user_data as Id);
    (a.min(b), a.max(b))
}

/// Rapier keeps no point for an overlap. This one is on the trigger.
fn nearest_point(a: &Collider, b: &Collider) -> (Vector, Vector) {
    let reach = a
        .compute_aabb()
        .center()
        .distance(b.compute_aabb().center());
    match query::contact(a.position(), a.shape(), b.position(), b.shape(), reach) {
        Ok(Some(contact)) if a.is_sensor() => (contact.point1, contact.normal1),
        Ok(Some(contact)) => (contact.point2, contact.normal1),
        _ => (
            b.translation(),
            (b.translation() - a.translation()).normalize_or(Vector::Y),
        ),
    }
}

impl EventHandler for Events {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        solid: Option<&ContactPair>,
    ) {
        let (a, b) = (
            colliders.get(event.collider1()),
            colliders.get(event.collider2()),
        );
        // The pairs of a removed collider are in doubt already.
        if let (Some(a), Some(b)) = (a, b) {
            let met = event.started().then(|| Meeting {
                touch: Touch::new(bodies, a, b, solid),
                colliders: [event.collider1(), event.collider2()],
            });
            let mut events = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            events.push((pair(a, b), met));
        }
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
