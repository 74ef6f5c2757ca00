//! What stands between an eye and other places. Without physics, nothing does.

use keel::prelude::*;
use keel::standard::perception::Senses;
use keel::standard::physics::{Filter, Physics2d, Physics3d, Ray2d, Ray3d};

use crate::eye::Eye;

/// The length that is left off each end of a ray, so that the floor hides nothing that stands on it.
const TRIM: f32 = 0.01;
/// How many of the bodies that an eye is inside it sees through.
const MOST_AROUND: usize = 3;

/// Which kinds of physics run.
#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    ctx: &'a Context,
    flat: bool,
    solid: bool,
}

/// One agent's lines of sight.
pub struct Lookout<'a> {
    ctx: &'a Context,
    eye: Eye,
    /// Unset without physics.
    filter: Option<Filter>,
    /// How many rays it has cast.
    pub rays: u32,
}

/// A place to look at, and the entity whose colliders are no obstacle to that.
#[derive(Clone, Copy)]
pub struct Aim {
    pub point: Vec3,
    pub target: Entity,
}

#[derive(Clone, Copy)]
pub struct Blocker {
    pub collider: Entity,
    body: Entity,
    pub distance: f32,
}

impl<'a> Obstacles<'a> {
    pub fn new(ctx: &'a Context) -> Self {
        let (flat, solid) = (ctx.has::<dyn Physics2d>(), ctx.has::<dyn Physics3d>());
        Self { ctx, flat, solid }
    }

    pub fn lookout(self, eye: Eye, senses: &Senses) -> Lookout<'a> {
        let present = if eye.flat { self.flat } else { self.solid };
        let filter = present.then(|| Filter {
            layers: senses.blocked_by.clone(),
            exclude: vec![eye.agent],
            triggers: false,
            ..Default::default()
        });
        Lookout {
            ctx: self.ctx,
            eye,
            filter,
            rays: 0,
        }
    }
}

impl Lookout<'_> {
    /// What is in the way of each aim, if anything.
    pub fn blockers(&mut self, aims: &[Aim]) -> Result<Vec<Option<Blocker>>> {
        let mut hits = self.cast(aims)?;
        // An eye may be inside its parent's body, or level with the floor.
        while let Some(around) = hits.iter().flatten().find(|hit| hit.distance == 0.0)
            && let Some(filter) = &mut self.filter
            && filter.exclude.len() <= MOST_AROUND
        {
            filter.exclude.push(around.body);
            hits = self.cast(aims)?;
        }
        for (hit, aim) in hits.iter_mut().zip(aims) {
            hit.take_if(|hit| hit.collider == aim.target || hit.body == aim.target);
        }
        Ok(hits)
    }

    fn cast(&mut self, aims: &[Aim]) -> Result<Vec<Option<Blocker>>> {
        let Some(filter) = self.filter.as_ref().filter(|_| !aims.is_empty()) else {
            return Ok(vec![None; aims.len()]);
        };
        self.rays += aims.len() as u32;
        let rays = aims.iter().map(|aim| {
            let offset = self.eye.offset(aim.point);
            let (direction, length) = (offset.normalize_or(Vec3::X), offset.length());
            let trim = TRIM.min(length / 2.0);
            Ray3d {
                origin: self.eye.position + direction * trim,
                direction,
                distance: length - 2.0 * trim,
            }
        });
        let blocker = |collider, body, distance| Blocker {
            collider,
            body,
            distance,
        };
        Ok(if self.eye.flat {
            let rays: Vec<_> = rays.map(flatten).collect();
            let hits = self
                .ctx
                .service::<dyn Physics2d>()
                .cast_rays(&rays, filter)?;
            let hits = hits.into_iter();
            hits.map(|hit| hit.map(|hit| blocker(hit.entity, hit.body, hit.distance)))
                .collect()
        } else {
            let rays: Vec<_> = rays.collect();
            let hits = self
                .ctx
                .service::<dyn Physics3d>()
                .cast_rays(&rays, filter)?;
            let hits = hits.into_iter();
            hits.map(|hit| hit.map(|hit| blocker(hit.entity, hit.body, hit.distance)))
                .collect()
        })
    }
}

fn flatten(ray: Ray3d) -> Ray2d {
    Ray2d {
        origin: ray.origin.truncate(),
        direction: ray.direction.truncate(),
        distance: ray.distance,
    }
}
