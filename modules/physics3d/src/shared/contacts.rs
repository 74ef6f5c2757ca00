//! Begins and ends, by pair of entities.
//!
//! Rapier's events are about its own colliders, which come and go as components are edited. So
//! they only put a pair in doubt: what is reported is how the pair differs from the last report.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::{Mutex, PoisonError};

use keel::prelude::*;
use keel::standard::physics::ContactPhase;
use serde::{Deserialize, Serialize};

use super::simulation::{Id, Simulation};
use crate::dimension::rapier::parry::query;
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
    touching: BTreeMap<Pair, Touch>,
    /// Pairs of which a collider was removed or replaced since the last step.
    doubtful: BTreeSet<Pair>,
    /// Whether that happened since the last phase settled.
    unsettled: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Touch {
    trigger: bool,
    bodies: Pair,
    point: Vector,
    normal: Vector,
}

/// The pairs that rapier speaks of in one step, each with how it met, if it did.
#[derive(Default)]
pub struct Events(Mutex<Vec<(Pair, Option<Touch>)>>);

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
        (contacts.doubtful).extend(pairs.filter(|pair| contacts.touching.contains_key(pair)));
        contacts.unsettled = true;
    }

    /// Ends the contacts of colliders that stopped and did not start again.
    pub fn end_lost_contacts(&mut self, ctx: &Context) -> Result<()> {
        let contacts = &mut self.contacts;
        if !mem::take(&mut contacts.unsettled) {
            return Ok(());
        }
        let lost = |id| !self.colliders.records.contains_key(id);
        for pair in &contacts.doubtful {
            if (lost(&pair.0) || lost(&pair.1))
                && let Some(touch) = contacts.touching.remove(pair)
            {
                touch.send(ctx, *pair, ContactPhase::End, 0.0)?;
            }
        }
        Ok(())
    }

    pub fn report_contacts(&mut self, ctx: &Context, events: Events) -> Result<()> {
        let mut events = (events.0.into_inner()).unwrap_or_else(PoisonError::into_inner);
        let doubtful = mem::take(&mut self.contacts.doubtful);
        events.extend(doubtful.into_iter().map(|pair| (pair, None)));
        events.sort_by_key(|(pair, _)| *pair);
        for about_one_pair in events.chunk_by(|a, b| a.0 == b.0) {
            let met = about_one_pair.iter().find_map(|(_, touch)| *touch);
            self.report_pair(ctx, about_one_pair[0].0, met)?;
        }
        Ok(())
    }

    fn report_pair(&mut self, ctx: &Context, pair: Pair, met: Option<Touch>) -> Result<()> {
        let now = self.trigger_and_impulse(pair);
        let touching = &mut self.contacts.touching;
        if let Some(before) = touching.remove(&pair) {
            if now.is_some_and(|(trigger, _)| trigger == before.trigger) {
                touching.insert(pair, before);
                return Ok(());
            }
            before.send(ctx, pair, ContactPhase::End, 0.0)?;
        }
        let Some(touch) = met else {
            return Ok(());
        };
        touch.send(ctx, pair, ContactPhase::Begin, now.map_or(0.0, |now| now.1))?;
        if now.is_none() {
            // A fast body went right through a trigger.
            return touch.send(ctx, pair, ContactPhase::End, 0.0);
        }
        touching.insert(pair, touch);
        Ok(())
    }

    /// How a pair touches now, if it does.
    fn trigger_and_impulse(&self, (a, b): Pair) -> Option<(bool, f32)> {
        let records = &self.colliders.records;
        let (a, b) = (records.get(&a)?.handle, records.get(&b)?.handle);
        let narrow_phase = &self.rapier.narrow_phase;
        match narrow_phase.contact_pair(a, b) {
            Some(pair) => {
                (pair.has_any_active_contact()).then(|| (false, pair.total_impulse_magnitude()))
            }
            None => narrow_phase.intersection_pair(a, b)?.then_some((true, 0.0)),
        }
    }
}

impl Touch {
    fn new(bodies: &RigidBodySet, a: &Collider, b: &Collider, solid: Option<&ContactPair>) -> Self {
        let (point, normal) = match solid.and_then(ContactPair::find_deepest_contact) {
            Some((manifold, deepest)) => (a.position() * deepest.local_p1, manifold.data.normal),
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
            let met = event.started().then(|| Touch::new(bodies, a, b, solid));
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
