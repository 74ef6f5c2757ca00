//! What the watched agents have decided. It is presentation, and the simulation never reads it.

use keel::prelude::*;

/// How many decisions are kept for all agents by frame, and how many unread ones for each.
const MAX_DECISIONS: usize = 100_000;

#[derive(Data, Clone, Default)]
pub struct Trace {
    /// In order of id.
    pub watched: Vec<Watched>,
    /// Whether every agent has a history.
    pub records_all: bool,
    /// In order. A frame that is run again replaces its record, so the past is right after a rewind.
    pub history: Vec<Frame>,
    kept: u32,
    /// The frame whose record belongs to this run of it.
    open: u32,
    pub breakpoints: Vec<Breakpoint>,
    /// The start that last paused the game.
    pub hit: Option<Decision>,
}

#[derive(Data, Clone, Default)]
pub struct Watched {
    pub entity: Entity,
    /// To find it by when it has been despawned.
    pub name: String,
    /// What `bt.trace` has yet to give; unset if that was never asked for.
    pub unread: Option<Vec<Decision>>,
}

#[derive(Data, Clone, Default)]
pub struct Frame {
    pub frame: u32,
    pub decisions: Vec<Decision>,
}

#[derive(Data, Clone, Default)]
pub struct Decision {
    pub frame: u32,
    pub entity: Entity,
    pub node: String,
    pub event: String,
    pub path: Vec<u32>,
    pub why: String,
    /// Whether it is shown only when all are asked for.
    pub minor: bool,
}

#[derive(Data, Clone, Default, PartialEq)]
pub struct Breakpoint {
    /// A node's name; empty for any.
    pub node: String,
    /// A node's path; unset for any.
    pub path: Option<Vec<u32>>,
    /// Unset for any agent.
    pub entity: Entity,
    /// Empty for any tree.
    pub tree: String,
}

impl Breakpoint {
    fn covers(&self, entity: Entity) -> bool {
        self.entity == Entity::NONE || self.entity == entity
    }

    fn stops(&self, decision: &Decision, tree: &str) -> bool {
        self.covers(decision.entity)
            && (self.node.is_empty() || self.node == decision.node)
            && self.path.as_ref().is_none_or(|path| *path == decision.path)
            && (self.tree.is_empty() || self.tree == tree)
    }
}

impl Decision {
    /// As the commands give them.
    pub fn list<'a>(decisions: impl IntoIterator<Item = &'a Self>, all: bool) -> Vec<Value> {
        let shown = decisions
            .into_iter()
            .filter(|decision| all || !decision.minor);
        let describe = |decision: &Self| {
            let mut value = decision.to_value();
            value.remove("entity");
            value.remove("minor");
            value
        };
        shown.map(describe).collect()
    }
}

impl Trace {
    fn position(&self, entity: Entity) -> Result<usize, usize> {
        self.watched
            .binary_search_by_key(&entity, |watched| watched.entity)
    }

    pub fn watch(&mut self, entity: Entity) -> &mut Watched {
        let at = self.position(entity).unwrap_or_else(|at| {
            self.watched.insert(
                at,
                Watched {
                    entity,
                    ..Watched::default()
                },
            );
            at
        });
        &mut self.watched[at]
    }

    #[inline]
    pub fn follows(&self, entity: Entity) -> bool {
        self.records_all
            || self.position(entity).is_ok()
            || self
                .breakpoints
                .iter()
                .any(|breakpoint| breakpoint.covers(entity))
    }

    pub fn note_restore(&mut self) {
        self.open = 0;
    }

    /// Forgets what an earlier run of a frame decided.
    pub fn open(&mut self, frame: u32) {
        if std::mem::replace(&mut self.open, frame) != frame
            && let Ok(at) = self.record_of(frame)
        {
            self.kept -= std::mem::take(&mut self.history[at].decisions).len() as u32;
        }
    }

    fn record_of(&self, frame: u32) -> Result<usize, usize> {
        self.history
            .binary_search_by_key(&frame, |record| record.frame)
    }

    /// Says whether the game is to pause. A muted step has been seen before.
    pub fn note(&mut self, decision: Decision, tree: &str, muted: bool) -> bool {
        let is_first = self
            .hit
            .as_ref()
            .is_none_or(|hit| hit.frame != decision.frame);
        let breaks = !muted
            && decision.event == "start"
            && self
                .breakpoints
                .iter()
                .any(|breakpoint| breakpoint.stops(&decision, tree));
        if breaks && is_first {
            self.hit = Some(decision.clone());
        }
        let watched = self.position(decision.entity).ok();
        if !muted && let Some(unread) = watched.and_then(|at| self.watched[at].unread.as_mut()) {
            if unread.len() >= MAX_DECISIONS {
                unread.drain(..MAX_DECISIONS / 4);
            }
            unread.push(decision.clone());
        }
        if watched.is_some() || self.records_all {
            self.keep(decision);
        }
        breaks
    }

    fn keep(&mut self, decision: Decision) {
        let frame = decision.frame;
        self.open(frame);
        if self.kept as usize >= MAX_DECISIONS {
            let is_surplus = |record: &mut Frame| {
                let is_surplus =
                    self.kept as usize > MAX_DECISIONS / 4 * 3 && record.frame != frame;
                self.kept -= if is_surplus {
                    record.decisions.len() as u32
                } else {
                    0
                };
                is_surplus
            };
            self.history.extract_if(.., is_surplus).for_each(drop);
        }
        let at = self.record_of(frame).unwrap_or_else(|at| {
            self.history.insert(
                at,
                Frame {
                    frame,
                    decisions: Vec::new(),
                },
            );
            at
        });
        self.history[at].decisions.push(decision);
        self.kept += 1;
    }
}
