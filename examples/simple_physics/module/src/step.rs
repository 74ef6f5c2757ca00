//! One step: fall, leave whatever is in the way, and report what changed.

use std::mem;

use keel::prelude::*;
use keel::standard::physics::{Body3d, BodyKind, Contact3d, ContactPhase};

use crate::SimplePhysics;
use crate::solid::Solid;

/// A gap that still counts as touching, so that a resting contact doesn't flicker.
const MARGIN: f32 = 0.01;
/// How often each pair is pushed apart in a step. A stack needs several rounds to settle.
const ROUNDS: usize = 8;

/// A solid, for the length of a step.
struct Mover {
    solid: Solid,
    is_static: bool,
    inverse_mass: f32,
    velocity: Vec3,
    /// How far contacts have pushed it.
    shift: Vec3,
}

impl SimplePhysics {
    pub fn step(&mut self, ctx: &Context) -> Result<()> {
        let (world, dt) = (ctx.world(), ctx.time().dt);
        world.each_active(|_, at: &mut Transform, body: &mut Body3d| {
            if body.kind == BodyKind::Kinematic {
                at.position += body.velocity * dt;
            } else if body.kind == BodyKind::Dynamic {
                let gain = self.gravity * body.gravity_scale * dt;
                at.position += (body.velocity + gain / 2.0) * dt;
                body.velocity = (body.velocity + gain) / (1.0 + body.linear_damping * dt);
            }
        })?;
        let mut movers: Vec<_> = Solid::all(ctx)?.into_iter().map(Mover::fixed).collect();
        let find = |movers: &[Mover], entity| {
            movers.binary_search_by_key(&entity, |mover| mover.solid.entity)
        };
        world.each_active(|entity, body: &Body3d| {
            if let (Ok(at), false) = (find(&movers, entity), body.kind == BodyKind::Static) {
                let mover = &mut movers[at];
                (mover.is_static, mover.velocity) = (false, body.velocity);
                mover.inverse_mass = inverse_mass(body, Some(&mover.solid));
            }
        })?;
        let contacts = separate(&mut movers);
        world.each_active(|entity, at: &mut Transform, body: &mut Body3d| {
            if let (Ok(found), BodyKind::Dynamic) = (find(&movers, entity), body.kind) {
                at.position += movers[found].shift;
                body.velocity = movers[found].velocity;
            }
        })?;
        self.report(ctx, contacts)
    }

    pub fn end_lost_contacts(&mut self, ctx: &Context) -> Result<()> {
        let lost = mem::take(&mut self.stopped);
        if lost.is_empty() {
            return Ok(());
        }
        let lasts = |contact: &&Contact3d| !lost.contains(&contact.a) && !lost.contains(&contact.b);
        self.report(ctx, self.contacts.iter().filter(lasts).cloned().collect())
    }

    /// Sends how these contacts, which are in order, differ from the last.
    fn report(&mut self, ctx: &Context, mut now: Vec<Contact3d>) -> Result<()> {
        let key = |contact: &Contact3d| (contact.a, contact.b, contact.trigger);
        let mut is_new = vec![true; now.len()];
        for old in mem::take(&mut self.contacts) {
            match now.binary_search_by_key(&key(&old), key) {
                Ok(at) => (now[at], is_new[at]) = (old, false),
                Err(_) => ctx.send(&Contact3d {
                    phase: ContactPhase::End,
                    impulse: 0.0,
                    ..old
                })?,
            }
        }
        for (begun, _) in now.iter().zip(is_new).filter(|(_, is_new)| *is_new) {
            ctx.send(begun)?;
        }
        self.contacts = now;
        Ok(())
    }
}

impl Mover {
    fn fixed(solid: Solid) -> Self {
        Self {
            solid,
            is_static: true,
            inverse_mass: 0.0,
            velocity: Vec3::ZERO,
            shift: Vec3::ZERO,
        }
    }

    fn take(&mut self, impulse: Vec3, shove: Vec3) {
        self.velocity += impulse * self.inverse_mass;
        self.shift += shove * self.inverse_mass;
    }
}

/// Zero for a body that does not yield.
pub fn inverse_mass(body: &Body3d, solid: Option<&Solid>) -> f32 {
    let mut masses = [body.mass, solid.map_or(0.0, Solid::mass)].into_iter();
    match body.kind {
        BodyKind::Dynamic => masses.find(|mass| *mass > 0.0).unwrap_or(1.0).recip(),
        _ => 0.0,
    }
}

/// Pushes apart all that overlaps, and gives the contacts in order.
fn separate(movers: &mut [Mover]) -> Vec<Contact3d> {
    let pairs = (0..movers.len()).flat_map(|a| (a + 1..movers.len()).map(move |b| [a, b]));
    let touching = pairs.filter_map(|[a, b]| Some(([a, b], touch(&movers[a], &movers[b])?)));
    let mut touching: Vec<_> = touching.collect();
    for _ in 0..ROUNDS {
        for (pair, (contact, depth)) in touching
            .iter_mut()
            .filter(|(_, (contact, _))| !contact.trigger)
        {
            let [a, b] = movers.get_disjoint_mut(*pair).expect("two of the list");
            contact.impulse += push_apart(a, b, contact.normal, *depth);
        }
    }
    touching
        .into_iter()
        .map(|(_, (contact, _))| contact)
        .collect()
}

/// The contact of two solids, and how deep they overlap. It measures from the centre of the one
/// that moves, so it is exact for balls, and for boxes that lie on a face.
fn touch(a: &Mover, b: &Mover) -> Option<(Contact3d, f32)> {
    if (a.is_static && b.is_static) || !a.solid.accepts(&b.solid) || !b.solid.accepts(&a.solid) {
        return None;
    }
    let from_a = b.is_static || (a.inverse_mass > 0.0 && b.inverse_mass == 0.0);
    let (own, other, sign) = if from_a {
        (&a.solid, &b.solid, -1.0)
    } else {
        (&b.solid, &a.solid, 1.0)
    };
    let centre = own.placement.position;
    let point = other.nearest(centre);
    let out = (centre - point).normalize_or(Vec3::Y);
    let depth = Some(own.reach(out) - point.distance(centre)).filter(|depth| *depth > -MARGIN)?;
    let contact = Contact3d {
        a: a.solid.entity,
        b: b.solid.entity,
        body_a: a.solid.entity,
        body_b: b.solid.entity,
        trigger: own.collider.trigger || other.collider.trigger,
        point,
        normal: out * sign,
        ..Contact3d::default()
    };
    Some((contact, depth))
}

/// Gives the impulse that it took.
fn push_apart(a: &mut Mover, b: &mut Mover, normal: Vec3, depth: f32) -> f32 {
    let give = a.inverse_mass + b.inverse_mass;
    if give == 0.0 {
        return 0.0;
    }
    let (relative, [one, other]) = (
        b.velocity - a.velocity,
        [&a.solid.collider, &b.solid.collider],
    );
    let stop = (-relative.dot(normal)).max(0.0) * (1.0 + one.restitution.max(other.restitution));
    let grip = stop * (one.friction * other.friction).sqrt();
    let impulse = (normal * stop
        - relative
            .reject_from_normalized(normal)
            .clamp_length_max(grip))
        / give;
    let shove = normal * (depth - (b.shift - a.shift).dot(normal)).max(0.0) / give;
    a.take(-impulse, -shove);
    b.take(impulse, shove);
    stop / give
}
