//! What a test can measure of a place.

use keel::glam::Vec3Swizzles;
use keel::prelude::*;
use keel::standard::navigation::PathStatus;
use keel::standard::physics::{Filter, Physics2d, Physics3d, Ray2d, Ray3d};

use super::file::{Blocker, Measure, Test};
use super::survey::{Candidate, Subject, Survey, nearest};

impl Survey<'_> {
    /// A value for each candidate. Of several subjects, the nearest counts, or any that sees it.
    /// Where there is none, a place is hidden, and as far and as wide of it as can be.
    pub fn measure(&self, test: &Test, from: &[Subject], all: &[Candidate]) -> Result<Vec<f32>> {
        let each = |none: f32, measure: &dyn Fn(&Subject, &Candidate) -> f32| {
            let nearest = |c| Some(measure(nearest(from, Candidate::point(c))?, c));
            all.iter().map(|c| nearest(c).unwrap_or(none)).collect()
        };
        Ok(match test.measure {
            Measure::Distance => each(f32::MAX, &|subject, c| subject.point.distance(c.point())),
            Measure::Direction => each(180.0, &|subject, c| self.angle(subject, c.point())),
            Measure::PathCost => each(f32::MAX, &|subject, c| self.path_cost(subject, c)),
            Measure::LineOfSight => {
                let mut seen = vec![0.0; all.len()];
                for subject in from {
                    let sights = self.sights(test, subject, all)?;
                    let open = seen.iter_mut().zip(sights).filter(|(_, open)| *open);
                    open.for_each(|(seen, _)| *seen = 1.0);
                }
                seen
            }
        })
    }

    /// The degrees by which the asker would turn from the subject to a point, or from straight
    /// ahead if it is the subject.
    fn angle(&self, subject: &Subject, point: Vec3) -> f32 {
        let (asker, mesh) = (&self.asker, &self.ground.mesh);
        let forward = if mesh.flat() { Vec3::X } else { Vec3::NEG_Z };
        let reference = match subject.entity == asker.entity {
            true => mesh.to_mesh(asker.placement.rotation * forward).xz(),
            false => (subject.point - asker.point).xz(),
        };
        let way = (point - asker.point).xz();
        match way.length() < self.ground.radius * 0.01 {
            true => 90.0,
            false => Vec2::new(way.dot(reference), way.perp_dot(reference))
                .to_angle()
                .abs()
                .to_degrees(),
        }
    }

    /// Infinite where no path leads, which no test passes.
    fn path_cost(&self, subject: &Subject, candidate: &Candidate) -> f32 {
        let (mesh, costs) = (&self.ground.mesh, &self.ground.costs);
        let start = self.ground.near(subject.point, 3.0);
        let start = start.filter(|start| mesh.reachable(*start, candidate.place, costs));
        let route = start.map(|start| mesh.route(start, candidate.point(), costs));
        let whole = route.filter(|route| route.status == PathStatus::Complete);
        whole.map_or(f32::INFINITY, |route| route.cost)
    }

    /// Whether a subject sees each candidate.
    fn sights(&self, test: &Test, subject: &Subject, all: &[Candidate]) -> Result<Vec<bool>> {
        let (ground, feet) = (&self.ground, self.ground.locate(subject.point));
        if test.blocked_by == Blocker::Mesh {
            let sees = |c: &Candidate| feet.is_some_and(|feet| ground.leads(feet, c.point()));
            return Ok(all.iter().map(sees).collect());
        }
        let raised = |point: Vec3| ground.mesh.to_world(point + Vec3::Y * test.height);
        let eye = feet.map_or(subject.placement.position, |feet| {
            raised(subject.point.with_y(feet.point.y))
        });
        let filter = Filter {
            layers: test.layers.clone(),
            exclude: vec![subject.entity, self.asker.entity],
            triggers: false,
            ..Default::default()
        };
        let ways = all.iter().map(|c| raised(c.point()) - eye);
        let hits = self
            .cast(eye, ways, &filter)
            .map_err(|error| match error.kind() {
                ErrorKind::Absent => Error::invalid(
                    "`line_of_sight` needs a physics module; run one, or write `blocked_by: mesh`",
                ),
                _ => error,
            })?;
        let open = |(hit, c): (Option<[Entity; 2]>, &Candidate)| {
            hit.is_none_or(|hit| c.entity.is_some_and(|own| hit.contains(&own)))
        };
        Ok(hits.into_iter().zip(all).map(open).collect())
    }

    /// The collider and the body in each way.
    fn cast(
        &self,
        origin: Vec3,
        ways: impl Iterator<Item = Vec3>,
        filter: &Filter,
    ) -> Result<Vec<Option<[Entity; 2]>>> {
        if self.ground.mesh.flat() {
            let rays = ways.map(|way| Ray2d {
                origin: origin.xy(),
                direction: way.xy().normalize_or(Vec2::X),
                distance: way.xy().length(),
            });
            let physics = self.ctx.service::<dyn Physics2d>();
            let hits = physics.cast_rays(&rays.collect::<Vec<_>>(), filter)?;
            return Ok(hits
                .iter()
                .map(|hit| hit.map(|hit| [hit.entity, hit.body]))
                .collect());
        }
        let rays = ways.map(|way| Ray3d {
            origin,
            direction: way.normalize_or(Vec3::X),
            distance: way.length(),
        });
        let physics = self.ctx.service::<dyn Physics3d>();
        let hits = physics.cast_rays(&rays.collect::<Vec<_>>(), filter)?;
        Ok(hits
            .iter()
            .map(|hit| hit.map(|hit| [hit.entity, hit.body]))
            .collect())
    }
}

impl Candidate {
    fn point(&self) -> Vec3 {
        self.place.point
    }
}
