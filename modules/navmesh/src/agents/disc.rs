//! An agent as the others see it, and who gives way to whom.

use keel::prelude::*;

/// A place in the order of right of way: the lower goes first, and may push the higher aside.
///
/// Among equal priorities the agent with the least way left goes first. Getting on then only
/// strengthens its claim, so in any jam one agent keeps winning until it is through.
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    /// From the top: 8 bits of priority, 24 of the way left, 24 of the id, and 8 that count loans.
    #[keel(default = u64::MAX)]
    key: u64,
}

impl Turn {
    const FARTHEST: u64 = (1 << 24) - 1;
    /// How many agents deep a push carries.
    const MAX_LOANS: u64 = 24;

    pub fn walking(entity: Entity, priority: u8, way_left: f32) -> Self {
        let way = ((way_left * 8.0) as u64).min(Self::FARTHEST - 2);
        Self::new(entity, priority, way)
    }

    /// After all who walk.
    pub fn standing(entity: Entity, priority: u8) -> Self {
        Self::new(entity, priority, Self::FARTHEST - 1)
    }

    /// After those who stand, so that stepping back to one's place never starts a scuffle.
    pub fn returning(entity: Entity, priority: u8) -> Self {
        Self::new(entity, priority, Self::FARTHEST)
    }

    /// The turn of one who is pushed by this one, so that those behind it make room too.
    pub fn lent(self) -> Self {
        match self.key & 0xff < Self::MAX_LOANS {
            true => Self { key: self.key + 1 },
            false => Self::default(),
        }
    }

    pub fn priority(self) -> u8 {
        !(self.key >> 56) as u8
    }

    fn new(entity: Entity, priority: u8, way: u64) -> Self {
        let key = u64::from(!priority) << 56 | way << 32 | (entity.0 & Self::FARTHEST) << 8;
        Self { key }
    }
}

/// An upright cylinder, seen from above.
#[derive(Clone, Copy)]
pub struct Disc {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    /// The heights of its feet and its shoulders.
    pub span: [f32; 2],
    /// Whether it is in a 2D level.
    pub flat: bool,
    /// Whether it and others keep clear of each other.
    pub solid: bool,
    pub turn: Turn,
    /// Whether it has stopped walking.
    pub resting: bool,
    /// The seconds since it, or the queue that it is in, last got on.
    pub waited: f32,
    /// Where its path ends, or ended.
    pub goal: Option<Vec2>,
}

impl Disc {
    pub fn shares_floor(&self, other: &Self) -> bool {
        self.span[0] < other.span[1] && other.span[0] < self.span[1] && self.flat == other.flat
    }

    /// Whether the other has come as near as it could to the place that this one is going to.
    pub fn joins(&self, other: &Self) -> bool {
        let near = |(own, theirs): (Vec2, Vec2)| own.distance(theirs) < self.radius + other.radius;
        other.resting && self.goal.zip(other.goal).is_some_and(near)
    }

    pub fn gives_way_to(&self, other: &Self) -> bool {
        other.turn < self.turn || self.joins(other)
    }
}
