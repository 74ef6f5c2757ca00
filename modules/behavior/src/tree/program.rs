//! A compiled tree.
//!
//! An agent's *row* is a mark for each part, then the keys and the parts' counters. That layout
//! follows from the files alone, so a row outlives the modules that supply the tree's nodes.

use std::cell::RefCell;
use std::collections::BTreeMap;

use keel::prelude::*;
use keel::schema::{Problem, Step};
use keel::standard::behavior::{NodeType, Status};

use super::file::Aborts;
use super::{Argument, Comparison, Key, KeyId, Operand, Source, Until};

pub type PartId = usize;
pub const ROOT: PartId = 0;

#[derive(Default)]
pub struct Program {
    pub sources: Vec<Source>,
    /// Each node is followed by its conditions, its services and its children.
    pub parts: Vec<Part>,
    pub keys: Vec<Key>,
    pub row_size: usize,
    /// A tree with any doesn't run.
    pub faults: Vec<Fault>,
    /// The first thing that went wrong as each part ran.
    pub complaints: RefCell<BTreeMap<PartId, String>>,
}

/// A node, or one of its conditions or services.
#[derive(Default)]
pub struct Part {
    /// As given; empty for none.
    pub name: String,
    pub type_name: String,
    pub op: Op,
    pub params: Value,
    pub children: Vec<PartId>,
    pub conditions: Vec<PartId>,
    pub services: Vec<PartId>,
    /// Which child to take at each level, from the root to the node.
    pub path: Vec<u32>,
    pub place: Place,
    /// Where its counter is in a row, if it has one.
    pub counter: Option<usize>,
    /// The keys that its parameters name.
    pub keys: Vec<KeyId>,
    pub is_stub: bool,
    pub is_condition: bool,
    pub aborts: Aborts,
    pub negated: bool,
    /// For a service, in seconds.
    pub interval: f32,
    /// Its score under a utility selector, or its weight under a random one.
    pub appeal: Operand,
    /// The conditions through which it takes over from a sibling: its own, and those that its
    /// decorators wrap.
    pub bids: Vec<PartId>,
    /// The conditions that read the world, and are watched while this node runs.
    pub polled: Vec<PartId>,
}

#[derive(Clone, Default)]
pub struct Place {
    /// Which of the sources.
    pub source: usize,
    pub steps: Vec<Step>,
}

impl Place {
    pub fn down(&self, step: impl Into<Step>) -> Self {
        let mut place = self.clone();
        place.steps.push(step.into());
        place
    }
}

#[derive(Default)]
pub enum Op {
    Sequence,
    Selector,
    Random,
    Utility {
        margin: Operand,
        interrupts: bool,
    },
    Parallel(Until),
    Subtree,
    Invert,
    Force(Status),
    Cooldown(Operand),
    Timeout(Operand),
    Repeat(Operand),
    Retry(Operand),
    Wait {
        seconds: Operand,
        deviation: Operand,
    },
    Fixed(Status),
    Set(KeyId, Operand),
    Add(KeyId, Operand),
    Compare(Operand, Comparison, Operand),
    IsSet(Operand),
    Hosted(Box<Hosted>),
    /// It has a fault.
    #[default]
    Broken,
}

/// A use of a type that another module runs.
pub struct Hosted {
    pub host: u64,
    pub ty: NodeType,
    pub arguments: Vec<Argument>,
    /// Whether agents can have different parameters.
    pub varies: bool,
    /// The state of an agent that has none yet.
    pub blank: Vec<u8>,
}

/// Something that keeps a tree from running.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Fault {
    pub file: String,
    pub line: u32,
    /// The node's path; unset for a fault outside the nodes.
    pub path: Option<Vec<u32>>,
    /// With the file and the line.
    pub message: String,
    /// Whether a module could mend it by supplying a type.
    pub unknown_type: bool,
}

impl Fault {
    /// For a message that begins with its file and line, if it has one.
    pub fn of_file(file: String, message: String) -> Self {
        let rest = message.strip_prefix(&file);
        let line = rest.and_then(|rest| rest.split(':').nth(1)?.parse().ok());
        Self {
            line: line.unwrap_or(1),
            file,
            message,
            ..Self::default()
        }
    }
}

impl Part {
    pub fn label(&self) -> &str {
        if self.name.is_empty() {
            &self.type_name
        } else {
            &self.name
        }
    }

    pub fn hosted(&self) -> Option<&Hosted> {
        match &self.op {
            Op::Hosted(hosted) => Some(hosted),
            _ => None,
        }
    }

    pub fn aborts_self(&self) -> bool {
        matches!(self.aborts, Aborts::Self_ | Aborts::Both)
    }

    pub fn aborts_others(&self) -> bool {
        matches!(self.aborts, Aborts::LowerPriority | Aborts::Both)
    }

    /// The child of a decorator or a subtree.
    fn wrapped(&self) -> Option<PartId> {
        use Op::{Parallel, Random, Selector, Sequence, Utility};
        let is_composite = matches!(
            self.op,
            Sequence | Selector | Random | Utility { .. } | Parallel(_)
        );
        self.children.first().copied().filter(|_| !is_composite)
    }
}

impl Program {
    pub fn key(&self, name: &str) -> Option<KeyId> {
        self.keys.iter().position(|key| key.name == name)
    }

    pub fn known_key(&self, name: &str) -> Result<KeyId> {
        self.key(name).ok_or_else(|| {
            let names = self.keys.iter().map(|key| key.name.as_str());
            let file = self.sources[0].document().name;
            Error::invalid(keel::unknown_name("key", name, names)).at(file)
        })
    }

    /// A node and all that it wraps, down to the first composite or leaf.
    pub fn chain(&self, node: PartId) -> impl Iterator<Item = PartId> {
        std::iter::successors(Some(node), |node| self.parts[*node].wrapped())
    }

    /// The siblings that may take over from a running child.
    pub fn rivals(&self, parent: PartId, running: PartId) -> impl Iterator<Item = PartId> {
        let Part { op, children, .. } = &self.parts[parent];
        children.iter().copied().filter(move |child| match op {
            Op::Selector => *child < running && !self.parts[*child].bids.is_empty(),
            Op::Utility { interrupts, .. } => *interrupts && *child != running,
            _ => false,
        })
    }

    /// Lower is nearer to running.
    pub fn damage(&self) -> u8 {
        let damage = |fault: &Fault| if fault.unknown_type { 1 } else { 2 };
        self.faults.iter().map(damage).max().unwrap_or(0)
    }

    /// Logs what went wrong as a part ran, with its file and line, the first time.
    pub fn complain(&self, part: PartId, cause: impl std::fmt::Display) {
        self.complaints.borrow_mut().entry(part).or_insert_with(|| {
            let mut cause = cause.to_string();
            let is_meant = |key: &&Key| cause.contains(&format!("unknown entity `{}`", key.name));
            if let Some(key) = self.keys.iter().find(is_meant) {
                cause = format!("unknown entity `{0}`; for the key, write `${0}`", key.name);
            }
            let label = self.parts[part].label();
            let problem = Problem::new(format!("`{label}`: {cause}"));
            let message = self.fault(&self.parts[part].place, &problem).message;
            keel::error!("{message}");
            message
        });
    }

    /// Gives a problem its file and line.
    pub fn fault(&self, place: &Place, problem: &Problem) -> Fault {
        let document = self.sources[place.source].document();
        let steps = [&place.steps[..], &problem.path].concat();
        let line = document.line_of(&steps).unwrap_or(1);
        Fault {
            message: format!("{}:{line}: {problem}", document.name),
            file: document.name,
            line: line as u32,
            ..Fault::default()
        }
    }

    /// Lays out the row, and works out what each part watches.
    pub(super) fn link(&mut self) {
        self.lay_out();
        for id in 0..self.parts.len() {
            let conditions = self
                .chain(id)
                .flat_map(|node| &self.parts[node].conditions)
                .copied();
            self.parts[id].bids = conditions
                .filter(|id| self.parts[*id].aborts_others())
                .collect();
        }
        for id in 0..self.parts.len() {
            self.find_polled(id);
            self.watch_keys(id);
        }
    }

    fn lay_out(&mut self) {
        let (mut size, mut texts) = (self.parts.len(), 0);
        for key in &mut self.keys {
            let (end, length) = match super::key::schema_of(key.ty).size() {
                Some(length) => (&mut size, length),
                None => (&mut texts, 1),
            };
            key.at = *end;
            *end += length;
        }
        for counter in self
            .parts
            .iter_mut()
            .filter_map(|part| part.counter.as_mut())
        {
            *counter = size;
            size += size_of::<u32>();
        }
        self.row_size = size;
    }

    /// A node's `polled` already holds what its ancestors watch.
    fn find_polled(&mut self, node: PartId) {
        let reads_world =
            |parts: &[Part], id: PartId| parts[id].hosted().is_some_and(|h| !h.ty.blackboard_only);
        let mut polled = std::mem::take(&mut self.parts[node].polled);
        let own = self.parts[node].conditions.iter().copied();
        polled.extend(
            own.filter(|id| self.parts[*id].aborts_self() && reads_world(&self.parts, *id)),
        );
        for child in self.parts[node].children.clone() {
            let bids = self
                .rivals(node, child)
                .flat_map(|rival| &self.parts[rival].bids)
                .copied();
            let bids = bids.filter(|id| reads_world(&self.parts, *id));
            self.parts[child].polled = polled.iter().copied().chain(bids).collect();
        }
        self.parts[node].polled = polled;
    }

    fn watch_keys(&mut self, id: PartId) {
        let part = &self.parts[id];
        let is_remembered = part.is_condition
            && part
                .hosted()
                .is_some_and(|hosted| hosted.ty.blackboard_only);
        let decides = match part.op {
            Op::Utility { .. } | Op::Cooldown(_) | Op::Timeout(_) | Op::Wait { .. } => true,
            _ => part.aborts != Aborts::None,
        };
        let keys = match is_remembered && part.keys.is_empty() {
            true => (0..self.keys.len()).collect(),
            false => part.keys.clone(),
        };
        for key in keys {
            self.keys[key].stirs |= decides;
            self.keys[key].voids.extend(is_remembered.then_some(id));
        }
        if let Operand::Key(key) = part.appeal {
            self.keys[key].stirs = true;
        }
    }
}
