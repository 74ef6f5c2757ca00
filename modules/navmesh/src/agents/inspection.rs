//! What agents show of themselves: their explanation, and their part of the overlay.

use std::f32::consts::TAU;

use keel::prelude::*;
use keel::standard::explain::Explain;
use keel::standard::navigation::{NavAgent, NavAgents, NavState, PathStatus};
use keel::standard::render::Line;

use super::ground::Ground;
use super::walker::Need;
use crate::module::Navmesh;

const PATH: Color = Color::rgb(1.0, 0.85, 0.1);
const LINK: Color = Color::rgb(1.0, 0.3, 1.0);
const TROUBLE: Color = Color::rgb(1.0, 0.2, 0.15);
const THERE: Color = Color::rgb(0.3, 1.0, 0.3);

#[derive(Data, Clone, Default)]
struct Explanation {
    state: NavState,
    target: Option<Vec3>,
    follow: Option<Entity>,
    /// How far the last path that was found gets.
    status: Option<PathStatus>,
    path: Vec<Vec3>,
    remaining: f32,
    searching: bool,
    /// The seconds since it last made headway.
    held_up: f32,
    /// Why there is no mesh for it.
    error: Option<String>,
}

impl Explain for Navmesh {
    fn explain(&self, ctx: &Context, entity: Entity) -> Result<Value> {
        let Some(walker) = self.state.crowd.walker(entity) else {
            return Ok(Value::Null);
        };
        let agent: NavAgent = ctx.world().get(entity)?.unwrap_or_default();
        let (ground, progress) = (
            Ground::of(self.meshes(), ctx, &agent),
            self.progress(ctx, entity)?,
        );
        let goal = walker.goal.zip(ground.as_ref().ok());
        let searching = walker.need == Need::Path;
        let explanation = Explanation {
            state: walker.state,
            target: goal.map(|(goal, ground)| ground.point_in_world(goal, walker.left_at)),
            follow: agent.follow,
            status: (walker.goal.is_some() && !searching).then_some(walker.status),
            path: progress.path,
            remaining: progress.remaining,
            searching,
            held_up: walker.held,
            error: ground.err().map(|error| error.to_string()),
        };
        Ok(explanation.to_value())
    }
}

/// Adds each agent's circle and path, and the places of the latest spatial queries.
pub fn draw(nav: &Navmesh, ctx: &Context, lines: &mut Vec<Line>) -> Result<()> {
    let walkers = nav.state.crowd.walkers.iter().filter(|w| !w.stopped);
    let entities: Vec<Entity> = walkers.clone().map(|walker| walker.entity).collect();
    for (walker, agent) in walkers.zip(ctx.world().get_all::<NavAgent>(&entities)?) {
        let ground = agent.and_then(|agent| Ground::of(nav.meshes(), ctx, &agent).ok());
        let (Some(ground), Some(place)) = (ground, walker.place) else {
            continue;
        };
        let mut pen = Pen::new(&ground, walker.left_at, lines);
        let mut from = walker.crossing.map_or(place.point, |crossing| crossing.at);
        let whole = walker.status == PathStatus::Complete;
        let path = if whole { PATH } else { TROUBLE };
        let state = match walker.state {
            NavState::Idle => Color::WHITE,
            NavState::Arrived => THERE,
            NavState::Moving => PATH,
            NavState::Crossing | NavState::Carried => LINK,
            _ => TROUBLE,
        };
        pen.circle(from, ground.radius, state);
        let mut on_link = walker.crossing.is_some();
        for waypoint in walker.course.ahead() {
            pen.line(from, waypoint.point, if on_link { LINK } else { path });
            (from, on_link) = (waypoint.point, waypoint.link != Entity::NONE);
        }
        if let Some(goal) = walker.goal.filter(|_| walker.state != NavState::Arrived) {
            pen.circle(if whole { from } else { goal }, ground.radius * 0.3, path);
        }
    }
    crate::tactics::draw(nav, ctx, lines)
}

/// Draws in a mesh's space, a little above the ground.
pub struct Pen<'a> {
    ground: &'a Ground,
    beside: Vec3,
    lines: &'a mut Vec<Line>,
}

impl<'a> Pen<'a> {
    pub fn new(ground: &'a Ground, beside: Vec3, lines: &'a mut Vec<Line>) -> Self {
        Self {
            ground,
            beside,
            lines,
        }
    }

    pub fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        let lift = Vec3::Y * self.ground.radius * 0.3;
        let [from, to] = [from, to].map(|end| self.ground.point_in_world(end + lift, self.beside));
        self.lines.push(Line { from, to, color });
    }

    pub fn circle(&mut self, centre: Vec3, radius: f32, color: Color) {
        const SIDES: u8 = 16;
        let rim = |at: u8| {
            let spoke = Vec2::from_angle(TAU * f32::from(at) / f32::from(SIDES)) * radius;
            centre + Vec3::new(spoke.x, 0.0, spoke.y)
        };
        (0..SIDES).for_each(|at| self.line(rim(at), rim(at + 1), color));
    }
}
