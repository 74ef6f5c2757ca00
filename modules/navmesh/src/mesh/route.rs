//! Paths, found at once or a slice at a time.

use keel::Type;
use keel::prelude::*;
use keel::schema::{Malformed, Sink};
use keel::standard::navigation::PathStatus;

use super::frontier::{Frontier, Origin, Root};
use super::surface::NONE;
use super::{Costs, Mesh, Place};

/// A path, by the points at which it bends.
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub status: PathStatus,
    /// From the start to the end.
    pub corners: Vec<Corner>,
    pub cost: f32,
    /// How many polygons the search entered.
    pub work: u32,
}

#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct Corner {
    pub point: Vec3,
    /// The link that leads from this corner to the next.
    pub link: Option<Entity>,
}

/// A search that is under way on one mesh.
struct Quest {
    frontier: Frontier,
    status: PathStatus,
    ends: [Place; 2],
}

impl Mesh {
    /// The cheapest path to a goal, or else to the nearest point that can be reached.
    pub fn route(&self, from: Place, goal: Vec3, costs: &Costs) -> Route {
        self.route_with(from, goal, costs, false)
    }

    /// The same, with more points where the ground rises or falls if `draped`.
    pub fn route_with(&self, from: Place, goal: Vec3, costs: &Costs, draped: bool) -> Route {
        let mut quest = self.quest(from, goal, costs);
        let end = quest.frontier.advance(self, costs, u32::MAX);
        self.conclude(quest, end.unwrap_or_default(), draped)
    }

    fn quest(&self, from: Place, goal: Vec3, costs: &Costs) -> Quest {
        let (status, to) = self.destination(from, goal, costs);
        let mut frontier = self
            .spare
            .lock()
            .ok()
            .and_then(|mut spare| spare.pop())
            .unwrap_or_default();
        frontier.begin(self, from, to);
        Quest {
            frontier,
            status,
            ends: [from, to],
        }
    }

    fn conclude(&self, quest: Quest, (last, arrived): (u32, bool), draped: bool) -> Route {
        let Quest {
            mut frontier,
            status,
            ends,
        } = quest;
        let mut root = &frontier.roots[last as usize];
        let (cost, work) = ((root.cost * self.surface.cell()) as f32, frontier.work);
        let point = |root: &Root| self.surface.lift(root.polygon, root.at);
        let mut corners = Vec::with_capacity(16);
        corners.push(Corner {
            point: if arrived { ends[1].point } else { point(root) },
            link: None,
        });
        while root.parent != NONE {
            let (parent, mut end) = (&frontier.roots[root.parent as usize], root.at);
            if let Origin::Landing(jump) = root.origin {
                let jump = &self.jumps[jump as usize];
                corners.push(Corner {
                    point: jump.from.point,
                    link: Some(jump.entity),
                });
                end = self.footing(jump.from);
            }
            if draped {
                let add = |point| corners.push(Corner { point, link: None });
                let (leg, trail) = ([end, parent.at], &frontier.trail);
                (self.surface).drape(leg, trail, root.trail, &mut frontier.profile, add);
            }
            let point = if parent.parent == NONE {
                ends[0].point
            } else {
                point(parent)
            };
            corners.push(Corner { point, link: None });
            root = parent;
        }
        corners.reverse();
        if let Ok(mut spare) = self.spare.lock() {
            spare.push(frontier);
        }
        let status = if arrived || status == PathStatus::OffMesh {
            status
        } else {
            PathStatus::Partial
        };
        Route {
            status,
            corners,
            cost,
            work,
        }
    }
}

/// A search that is spread over steps.
///
/// Only how far it has got is saved. After a restore, a swap or a change to the mesh it does that
/// much again without charge, so it ends at the same step, and it ends however often the mesh changes.
#[derive(Data, Clone, Default)]
pub struct Search {
    from: Vec3,
    goal: Vec3,
    draped: bool,
    spent: u32,
    progress: Progress,
}

impl Search {
    pub fn new(from: Vec3, goal: Vec3) -> Self {
        Self {
            from,
            goal,
            ..Self::default()
        }
    }

    /// Asks for the points that follow the ground's height too.
    pub fn draped(self, draped: bool) -> Self {
        Self { draped, ..self }
    }

    /// Searches on, and takes what it does from the budget.
    pub fn advance(&mut self, mesh: &Mesh, costs: &Costs, budget: &mut u32) -> Option<Route> {
        if *budget == 0 {
            return None;
        }
        let kept = self
            .progress
            .0
            .take()
            .filter(|(quest, known)| mesh.holds(quest.ends[0]) && known == costs);
        let mut quest = match kept {
            Some((quest, _)) => quest,
            None => match mesh.locate(self.from, costs) {
                Some(from) => Box::new(mesh.quest(from, self.goal, costs)),
                None => return Some(Route::default()),
            },
        };
        let end = quest
            .frontier
            .advance(mesh, costs, self.spent.saturating_add(*budget));
        *budget = budget.saturating_sub(quest.frontier.work.saturating_sub(self.spent).max(1));
        self.spent = quest.frontier.work;
        match end {
            Some(end) => return Some(mesh.conclude(*quest, end, self.draped)),
            None => self.progress.0 = Some((quest, costs.clone())),
        }
        None
    }
}

/// The part of a search that is never saved or copied.
#[derive(Default)]
struct Progress(Option<(Box<Quest>, Costs)>);

impl Clone for Progress {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Data for Progress {
    const SIZE: Option<usize> = bool::SIZE;

    fn ty() -> Type {
        bool::ty()
    }

    fn pack(&self, out: &mut impl Sink) {
        false.pack(out);
    }

    fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
        bool::unpack(input).map(|_| Self(None))
    }
}
