//! What an agent remembers from step to step. Its orders and its measures stay in its component.

use keel::glam::Vec3Swizzles;
use keel::prelude::*;
use keel::standard::navigation::{NavAgent, NavState, PathStatus};

use super::course::Course;
use super::disc::Turn;
use super::ground::Ground;
use crate::mesh::Place;

/// Points are in the mesh's space unless they say otherwise.
#[derive(Data, Clone, Default)]
pub struct Walker {
    pub entity: Entity,
    /// Its component has stopped since the last step.
    pub stopped: bool,
    pub state: NavState,
    pub place: Option<Place>,
    /// Where in the world its entity was left. Any other position is someone else's doing.
    pub left_at: Vec3,
    /// How it tries to move, and how it did.
    pub drive: Vec2,
    pub velocity: Vec2,
    /// The turn of whoever pushed it in the last step.
    pub lent: Turn,

    /// The goal that its course is for, or is being found for.
    pub goal: Option<Vec3>,
    pub course: Course,
    pub status: PathStatus,
    pub need: Need,
    /// The revision of the meshes, and the digest of its filter, that the course is good for.
    pub revision: u64,
    pub filter: u64,
    pub crossing: Option<Crossing>,

    /// The way that it had left when it last made headway, and the seconds since.
    pub mark: Option<f32>,
    pub held: f32,
    /// The same, but only since the queue that it is in last got on.
    pub waited: f32,
    pub impatience: f32,

    /// Where it stands when it has nowhere to go, and whether it is stepping back there.
    pub post: Vec2,
    pub returning: bool,
    /// The end of the course that it has finished.
    pub reached: Option<Vec2>,
}

/// The search that an agent waits for.
#[derive(Data, Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Need {
    #[default]
    Nothing,
    /// A way back to its course.
    Detour,
    Path,
}

#[derive(Data, Clone, Copy, Default)]
pub struct Crossing {
    pub at: Vec3,
    pub to: Vec3,
    /// How far its entity's origin is above its feet.
    pub lift: f32,
}

impl Walker {
    pub fn is_walking(&self) -> bool {
        matches!(self.state, NavState::Moving | NavState::Stuck)
    }

    /// Whether something else has moved its entity, by more than rounding would.
    pub fn was_moved(&self, position: Vec3) -> bool {
        let rounding = 1e-5 + position.abs().max_element() * f32::EPSILON * 4.0;
        !position.abs_diff_eq(self.left_at, rounding)
    }

    /// Finds its place after the mesh has changed or its entity was moved. A nudge slides it along
    /// the mesh, so that nothing squeezes it through a wall. A leap puts it wherever there is mesh.
    pub fn find_footing(&mut self, ground: &Ground, agent: &NavAgent, position: Vec3) {
        let feet = ground.mesh.to_mesh(position) - Vec3::Y * agent.offset;
        if let Some(old) = self.place.filter(|place| !ground.mesh.holds(*place)) {
            self.place = ground.near(old.point, 50.0);
        }
        let Some(place) = self.place else {
            self.place = feet.is_finite().then(|| ground.near(feet, 3.0)).flatten();
            return self.start_anew();
        };
        if !self.was_moved(position) || !feet.is_finite() {
            return;
        }
        let shift = ground.mesh.to_mesh(position) - ground.mesh.to_mesh(self.left_at);
        if shift.xz().length() > ground.radius * 2.0 || shift.y.abs() > ground.height * 0.5 {
            let landing = ground.locate(feet);
            self.place = landing.or_else(|| Some(ground.slide(place, feet.xz())));
            return self.start_anew();
        }
        let slid = ground.slide(place, feet.xz());
        self.post += (slid.point - place.point).xz();
        self.place = Some(slid);
    }

    /// Forgets what was true only of where it was. One that had arrived sets off again.
    fn start_anew(&mut self) {
        self.post = self.place.unwrap_or_default().point.xz();
        if self.is_walking() || self.state == NavState::Blocked {
            self.course.clear();
            (self.need, self.mark) = (Need::Path, None);
        }
        if self.state == NavState::Arrived {
            self.goal = None;
        }
        self.reached = None;
    }

    /// Leaves it without a mesh, and so without a trip until it has one again.
    pub fn strand(&mut self) {
        *self = Self {
            entity: self.entity,
            state: NavState::OffMesh,
            ..Self::default()
        };
    }

    pub fn enter(&mut self, state: NavState) {
        (self.state, self.mark, self.held, self.waited) = (state, None, 0.0, 0.0);
        self.returning = false;
    }
}
