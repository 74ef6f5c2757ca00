//! Finds agents their paths, first come first served, within a budget for each step.

use keel::glam::Vec3Swizzles;
use keel::prelude::*;
use keel::standard::navigation::{NavState, PathStatus};

use super::member::Member;
use super::walker::Need;
use crate::mesh::{Route, Search};

/// What a search is charged beyond its nodes, for finding its ends and shaping its corners.
const OVERHEAD: u32 = 20;

#[derive(Data, Clone, Default)]
pub struct Planner {
    waiting: Vec<Entity>,
    /// The search that the last step had no budget to finish.
    unfinished: Option<Task>,
}

#[derive(Data, Clone, Default)]
struct Task {
    entity: Entity,
    need: Need,
    goal: Vec3,
    search: Search,
}

impl Planner {
    /// `members` are in order of id.
    pub fn run(&mut self, members: &mut [Member], mut budget: u32) {
        self.enlist(members);
        let mut waiting = std::mem::take(&mut self.waiting).into_iter();
        while budget > 0 {
            let begin = |entity| Task::begin(find(members, entity)?);
            let Some(mut task) = self.unfinished.take().or_else(|| waiting.find_map(begin)) else {
                break;
            };
            let Some(member) = find(members, task.entity) else {
                continue;
            };
            let (mesh, costs) = (&member.ground.mesh, &member.ground.costs);
            let Some(route) = task.search.advance(mesh, costs, &mut budget) else {
                self.unfinished = Some(task);
                break;
            };
            task.deliver(member, &route);
            budget = budget.saturating_sub(OVERHEAD);
        }
        self.waiting = waiting.collect();
    }

    fn enlist(&mut self, members: &[Member]) {
        let mut listed = self.waiting.clone();
        listed.extend(self.unfinished.as_ref().map(|task| task.entity));
        listed.sort_unstable();
        let needy = members.iter().filter(|m| m.walker.need != Need::Nothing);
        let needy = needy.map(|member| member.walker.entity);
        (self.waiting).extend(needy.filter(|entity| listed.binary_search(entity).is_err()));
    }
}

/// An agent that still waits for a search.
fn find<'m, 'w>(members: &'m mut [Member<'w>], entity: Entity) -> Option<&'m mut Member<'w>> {
    let at = members.binary_search_by_key(&entity, |member| member.walker.entity);
    Some(&mut members[at.ok()?]).filter(|member| member.walker.need != Need::Nothing)
}

impl Task {
    fn begin(member: &Member) -> Option<Self> {
        let goal = Self::wanted(member)?;
        Some(Self {
            entity: member.walker.entity,
            need: member.walker.need,
            goal,
            search: Search::new(member.place().point, goal),
        })
    }

    fn wanted(member: &Member) -> Option<Vec3> {
        match member.walker.need {
            Need::Detour => member.walker.course.rejoining(),
            _ => member.walker.goal,
        }
    }

    fn deliver(&self, member: &mut Member, route: &Route) {
        let current = Self::wanted(member) == Some(self.goal) && member.walker.need == self.need;
        let (here, ground) = (member.place().point, member.ground);
        let walker = &mut *member.walker;
        if self.need == Need::Detour {
            match route.status {
                _ if !current => {}
                PathStatus::Complete => {
                    walker.course.rejoin(ground, &route.corners);
                    walker.need = Need::Nothing;
                }
                _ => walker.need = Need::Path,
            }
            return;
        }
        // A path to where a moving goal lately was is better than none, so it is taken either way.
        if current {
            walker.need = Need::Nothing;
        }
        walker.status = route.status;
        if walker.state == NavState::Blocked {
            let end = route.corners.last().map_or(here, |end| end.point).xz();
            let no_nearer = end.distance(walker.reached.unwrap_or(here.xz())) < ground.radius;
            if route.status != PathStatus::Complete && no_nearer {
                return;
            }
            walker.enter(NavState::Moving);
            walker.reached = None;
        }
        let before = walker.course.left(here);
        walker.course.clear();
        walker.course.prepend(ground, &route.corners);
        // A longer or shorter path is neither a setback nor headway.
        let change = walker.course.left(here) - before;
        walker.mark = walker.mark.map(|mark| mark + change);
    }
}
