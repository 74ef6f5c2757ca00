//! The light on the floor that shows what a guard sees.

use keel::script::prelude::*;
use keel::standard::perception::Senses;
use keel::standard::physics::{Filter, Ray3d};
use keel::standard::render::Mesh;

const WEDGES: usize = 28;

/// A fan of thin wedges that follows its parent's `senses`. Each wedge ends at the first obstacle.
#[derive(Class, Clone, Default)]
pub struct SightCone {
    pub color: Color,
    painted: Option<Color>,
    wedges: Vec<Entity>,
}

impl Script for SightCone {
    fn create(&mut self, api: &Api) -> Result<()> {
        for _ in 0..WEDGES {
            let wedge = api.spawn(&"prefabs/wedge.yaml".into(), Vec3::ZERO)?;
            api.world().set_parent(wedge, Some(api.entity()))?;
            self.wedges.push(wedge);
        }
        Ok(())
    }

    fn update(&mut self, api: &Api) -> Result<()> {
        if self.painted.replace(self.color) != Some(self.color) {
            self.paint(api)?;
        }
        self.spread(api)
    }

    fn destroy(&mut self, api: &Api) -> Result<()> {
        for &wedge in &self.wedges {
            if api.world().exists(wedge)? {
                api.destroy(wedge)?;
            }
        }
        Ok(())
    }
}

impl SightCone {
    fn paint(&self, api: &Api) -> Result<()> {
        for &wedge in &self.wedges {
            let mut mesh: Mesh = api.world().get(wedge)?.unwrap_or_default();
            mesh.color = self.color;
            api.world().set(wedge, &mesh)?;
        }
        Ok(())
    }

    fn spread(&self, api: &Api) -> Result<()> {
        let world = api.world();
        let guard = world.parent(api.entity())?.unwrap_or(api.entity());
        let senses: Senses = world.get(guard)?.unwrap_or_default();
        let at = world.placements(&[guard])?[0];
        let width = senses.fov.to_radians() / WEDGES as f32;
        let turn =
            |wedge| Quat::from_rotation_y((wedge as f32 - (WEDGES - 1) as f32 / 2.0) * width);
        let ray = |wedge| Ray3d {
            origin: at.position + at.rotation * senses.eye,
            direction: at.rotation * turn(wedge) * Vec3::NEG_Z,
            distance: senses.sight_range,
        };
        let rays: Vec<_> = (0..WEDGES).map(ray).collect();
        let filter = Filter {
            layers: senses.blocked_by.clone(),
            ..Filter::default()
        };
        let hits = api.physics3d().cast_rays(&rays, &filter)?;
        let edge = Vec2::from_angle(width / 2.0);
        let shapes = hits.iter().enumerate().map(|(wedge, hit)| {
            // A little into the obstacle, which hides the steps between neighbours.
            let length = hit.map_or(senses.sight_range, |hit| hit.distance + 0.1);
            Transform {
                position: Vec3::ZERO,
                rotation: turn(wedge),
                scale: Vec3::new(2.0 * length * edge.y / edge.x, 1.0, length),
            }
        });
        world.set_all(self.wedges.iter().copied().zip(shapes))
    }
}
