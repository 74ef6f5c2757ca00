//! One step: fall, leave whatever is in the way, and report what changed.

use keel::prelude::*;
use keel::standard::physics::{Body3d, BodyKind, Contact3d, ContactPhase};

use crate::SimplePhysics;
use crate::solid::Solid;

/// A gap that still counts as touching, so that a resting contact doesn't flicker.
const MARGIN: f32 = 0.01;

impl SimplePhysics {
    pub fn step(&mut self, ctx: &Context) -> Result<()> {
        let (dt, solids) = (ctx.time().dt, Solid::all(ctx)?);
        let mut contacts = Vec::new();
        ctx.world()
            .each_active(|entity, at: &mut Transform, body: &mut Body3d| {
                if body.kind == BodyKind::Kinematic {
                    at.position += body.velocity * dt;
                } else if body.kind == BodyKind::Dynamic {
                    let gain = self.gravity * body.gravity_scale * dt;
                    at.position += (body.velocity + gain / 2.0) * dt;
                    body.velocity += gain;
                    if let Some(own) = solids.iter().find(|solid| solid.entity == entity) {
                        let others = solids.iter().filter(|solid| solid.entity != entity);
                        contacts.extend(others.filter_map(|other| collide(own, other, at, body)));
                    }
                }
            })?;
        contacts.sort_by_key(|contact| (contact.a, contact.b));
        contacts.dedup_by_key(|contact| (contact.a, contact.b));
        self.report(ctx, contacts)
    }

    /// Sends how these contacts differ from the last.
    pub fn report(&mut self, ctx: &Context, now: Vec<Contact3d>) -> Result<()> {
        let among = |list: &[Contact3d], one: &Contact3d| {
            (list.binary_search_by_key(&(one.a, one.b), |other| (other.a, other.b))).is_ok()
        };
        for ended in self.contacts.iter().filter(|contact| !among(&now, contact)) {
            let (phase, impulse) = (ContactPhase::End, 0.0);
            ctx.send(&Contact3d {
                phase,
                impulse,
                ..*ended
            })?;
        }
        for begun in now.iter().filter(|contact| !among(&self.contacts, contact)) {
            ctx.send(begun)?;
        }
        self.contacts = now;
        Ok(())
    }
}

/// Moves a body out of another solid, which does not yield.
fn collide(own: &Solid, other: &Solid, at: &mut Transform, body: &mut Body3d) -> Option<Contact3d> {
    let point = other.nearest(at.position);
    let depth = Some(own.radius() - point.distance(at.position)).filter(|d| *d > -MARGIN)?;
    let out = (at.position - point).normalize_or(Vec3::Y);
    let trigger = own.collider.trigger || other.collider.trigger;
    if !trigger && depth > 0.0 {
        let closing = (-body.velocity.dot(out)).max(0.0);
        let bounce = own.collider.restitution.max(other.collider.restitution);
        let sliding = body.velocity.reject_from_normalized(out);
        body.velocity -= sliding.clamp_length_max(closing * own.collider.friction);
        body.velocity += out * closing * (1.0 + bounce);
        at.position += out * depth;
    }
    let (a, b) = (own.entity.min(other.entity), own.entity.max(other.entity));
    Some(Contact3d {
        a,
        b,
        body_a: a,
        body_b: b,
        trigger,
        point,
        normal: if a == other.entity { out } else { -out },
        ..Contact3d::default()
    })
}
