//! The `flee` node.

use std::f32::consts::TAU;

use keel::glam::Vec3Swizzles;
use keel::prelude::*;
use keel::standard::behavior::{Action, Agent, Status};
use keel::standard::navigation::PathStatus;

use super::errand::{self, Goal};
use crate::agents::Ground;
use crate::mesh::{Place, Route};

/// How many directions are weighed.
const WAYS: u8 = 12;

#[derive(Data, Clone)]
pub struct Flee {
    /// The threat: a point or an entity. With none, the node succeeds.
    #[keel(required, holds = "goal")]
    from: Value,
    /// How far away is safe.
    #[keel(default = 10.0, min = 0, unit = "m")]
    distance: f32,
    /// Unset for the agent's own.
    #[keel(min = 0, unit = "m/s")]
    speed: Option<f32>,
}

#[derive(Data, Clone, Default)]
pub struct Flight {
    /// Where the threat was when the way was picked.
    picked_for: Option<Vec3>,
}

impl Action for Flee {
    const NAME: &str = "flee";
    const DOC: &str = "Runs until a threat is far enough away. It fails if the agent is cornered.";
    type State = Flight;

    fn start(&self, _: &Agent, flight: &mut Flight) -> Result<()> {
        flight.picked_for = None;
        Ok(())
    }

    fn tick(&self, agent: &Agent, flight: &mut Flight) -> Result<Status> {
        errand::lend(agent, self.speed, Some(0.0))?;
        let Some(threat) = Goal::read(agent, &self.from)? else {
            return Ok(Status::Success);
        };
        let Some((ground, place)) = errand::footing(agent)? else {
            return Ok(Status::Failure);
        };
        let threat = ground.mesh.to_mesh(threat.position(agent)?);
        if place.point.distance(threat) >= self.distance {
            return Ok(Status::Success);
        }
        let still = |old: Vec3| old.distance(threat) < self.distance * 0.1;
        match (errand::status(agent)?, flight.picked_for.is_some_and(still)) {
            (Status::Success, _) | (_, false) => {}
            (status, true) => return Ok(status),
        }
        let Some(refuge) = self.refuge(&ground, place, threat) else {
            return Ok(Status::Failure);
        };
        flight.picked_for = Some(threat);
        Goal::Point(ground.mesh.to_world(refuge)).send(agent)?;
        Ok(Status::Running)
    }

    fn finish(&self, agent: &Agent, _: &mut Self::State, _: Status) -> Result<()> {
        errand::end(agent)
    }

    fn abort(&self, agent: &Agent, _: &mut Self::State) -> Result<()> {
        errand::end(agent)
    }
}

impl Flee {
    /// The best end of the paths to a ring round the threat, if any is farther from it than here.
    fn refuge(&self, ground: &Ground, place: Place, threat: Vec3) -> Option<Vec3> {
        let away = (place.point - threat).xz().normalize_or(Vec2::X);
        let safe = self.distance + ground.radius * 2.0;
        let route = |way: u8| {
            let spoke = Vec2::from_angle(TAU * f32::from(way) / f32::from(WAYS)).rotate(away);
            let goal = (threat.xz() + spoke * safe).extend(place.point.y).xzy();
            ground.mesh.route(place, goal, &ground.costs)
        };
        // No way is better than a straight one directly away, over plain ground.
        let direct = route(0);
        if let [start, end] = direct.corners[..]
            && end.point.distance(threat) >= self.distance
            && direct.status == PathStatus::Complete
            && direct.cost <= start.point.distance(end.point) * 1.01
        {
            return Some(end.point);
        }
        let routes = std::iter::once(direct).chain((1..WAYS).map(route));
        let ends = routes.filter_map(|route| {
            let end = route.corners.last()?.point;
            let gain = end.distance(threat) - place.point.distance(threat);
            let shortfall = (self.distance - end.distance(threat)).max(0.0);
            let nearing = place.point.xz().distance(threat.xz()) - closest(&route, threat.xz());
            let worthwhile = gain > ground.radius || shortfall == 0.0;
            worthwhile.then_some((end, route.cost + 10.0 * shortfall + 5.0 * nearing))
        });
        ends.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(end, _)| end)
    }
}

/// How near a route comes to a point, seen from above.
fn closest(route: &Route, point: Vec2) -> f32 {
    let legs = route.corners.windows(2).map(|leg| {
        let (start, way) = (leg[0].point.xz(), (leg[1].point - leg[0].point).xz());
        let along = (point - start).dot(way) / way.length_squared().max(f32::MIN_POSITIVE);
        point.distance(start + way * along.clamp(0.0, 1.0))
    });
    legs.reduce(f32::min).unwrap_or(0.0)
}
