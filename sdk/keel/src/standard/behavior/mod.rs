//! Behavior trees and blackboards.
//!
//! A node of your own is one struct, whose fields are its parameters, and one of the traits
//! [`Action`], [`Condition`], [`Decorator`] and [`TreeService`]:
//!
//! ```
//! use keel::prelude::*;
//! use keel::standard::behavior::{Action, Agent, Status};
//!
//! #[derive(Data, Clone, Default)]
//! struct Count {
//!     /// A tree may give a number, or `$KEY` for a key of the blackboard.
//!     to: u32,
//! }
//!
//! impl Action for Count {
//!     const NAME: &str = "demo.count";
//!     const DOC: &str = "Counts ticks.";
//!     type State = u32;
//!
//!     fn tick(&self, _: &Agent, count: &mut u32) -> Result<Status> {
//!         *count += 1;
//!         Ok(if *count < self.to { Status::Running } else { Status::Success })
//!     }
//! }
//!
//! fn declare<M: 'static>(module: &mut Declaration<M>) {
//!     module.action::<Count>();
//! }
//! ```

mod agent;
mod blackboard;
mod host;
mod nodes;

use std::collections::BTreeMap;

pub use agent::Agent;
pub use blackboard::{Blackboards, BlackboardsClient, KeyInfo, KeyType};
pub use host::{NodeCall, NodeEvent, NodeHost, NodeHostClient, NodeKind, NodeReply, NodeType};
pub use nodes::{Action, Condition, Decorator, TreeService};

use crate::world::Component as _;
use crate::world::provider::ComponentSchema;
use crate::{Asset, Component, Data, Value};

/// Makes its entity an agent: it runs a tree, and has a blackboard.
#[keel_macros::open]
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[keel(name = "behavior", hosted, starts_in = "play")]
pub struct Behavior {
    /// The `.btree` file. Naming another aborts the running branch, and keeps the keys of both.
    #[keel(live, holds = "behavior_tree")]
    pub tree: Asset,
    /// The time between ticks; zero for every step. Agents are spread evenly over the steps.
    #[keel(live, min = 0, max = 3600, unit = "s")]
    pub interval: f32,
    /// Agents of one team have their `shared` keys in common. Empty for none.
    #[keel(live)]
    pub team: String,
    /// Values that this agent's keys start with, in place of the tree's defaults.
    #[keel(live)]
    pub blackboard: BTreeMap<String, Value>,
}

/// How a node's tick ended.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// It is done.
    #[default]
    Success,
    /// It gave up.
    Failure,
    /// It goes on at the next tick.
    Running,
}

impl From<bool> for Status {
    fn from(success: bool) -> Self {
        if success {
            Self::Success
        } else {
            Self::Failure
        }
    }
}

pub(crate) fn schemas() -> Vec<ComponentSchema> {
    vec![Behavior::schema()]
}
