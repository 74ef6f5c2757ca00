//! The latest queries' places, for the overlay. They are no part of the simulation.

use std::cell::RefCell;
use std::collections::VecDeque;

use keel::prelude::*;
use keel::standard::render::Line;

use crate::agents::{Ground, Pen};
use crate::module::Navmesh;

/// How many askers' latest queries are shown.
const KEPT: usize = 8;
const FAILED: Color = Color::rgb(0.45, 0.45, 0.5);

/// In the mesh's space.
pub struct Sighting {
    pub asker: Entity,
    /// Best first.
    pub scored: Vec<(Vec3, f32)>,
    pub failed: Vec<Vec3>,
}

#[derive(Default)]
pub struct Sightings(RefCell<VecDeque<Sighting>>);

impl Sightings {
    pub fn note(&self, sighting: Sighting) {
        let mut kept = self.0.borrow_mut();
        kept.retain(|earlier| earlier.asker != sighting.asker);
        kept.push_front(sighting);
        kept.truncate(KEPT);
    }
}

/// A cross for each place that failed, and for the others a circle that grows from red to green
/// with the score. The best has a white ring.
pub fn draw(nav: &Navmesh, ctx: &Context, lines: &mut Vec<Line>) -> Result<()> {
    for sighting in nav.scratch.sightings.0.borrow().iter() {
        if !ctx.world().exists(sighting.asker)? {
            continue;
        }
        let Ok(ground) = Ground::of_entity(nav.meshes(), ctx, sighting.asker) else {
            continue;
        };
        let beside = ctx.world().placements(&[sighting.asker])?[0].position;
        let (mut pen, size) = (Pen::new(&ground, beside, lines), ground.radius);
        for point in &sighting.failed {
            for arm in [0.3, -0.3].map(|x| Vec3::new(x, 0.0, 0.3) * size) {
                pen.line(point - arm, point + arm, FAILED);
            }
        }
        for &(point, score) in &sighting.scored {
            let color = Color::rgb((2.0 - 2.0 * score).min(1.0), (2.0 * score).min(1.0), 0.1);
            pen.circle(point, size * (0.3 + 0.6 * score), color);
        }
        if let Some(&(best, _)) = sighting.scored.first() {
            pen.circle(best, size * 1.2, Color::WHITE);
            pen.line(best, best + Vec3::Y * ground.height, Color::WHITE);
        }
    }
    Ok(())
}
