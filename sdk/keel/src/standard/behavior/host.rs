//! The table between the trees and whatever runs nodes for them. Only the host of another language
//! needs it; a Rust module implements [`Action`](super::Action) and its siblings.

use super::Status;
use crate::{Context, Data, Entity, Result, Type, service};

/// An extension point: a supplier of node types.
///
/// A host keeps nothing for an agent. Each call brings the node's state and takes it back, so that
/// state is in snapshots and outlives the host's reload, matched by field name.
#[service(name = "behavior.nodes", version = 1)]
pub trait NodeHost {
    /// A number that changes whenever [`NodeHost::nodes`] does. It is asked before each step's
    /// ticks, so a replay is exact if it changes at the same step.
    fn revision(&self, ctx: &Context) -> Result<u64>;
    /// The types that it can run now.
    fn nodes(&self, ctx: &Context) -> Result<Vec<NodeType>>;
    /// Tells one node of a tree about one event, for each of some agents in turn.
    fn run(&self, ctx: &Context, call: NodeCall) -> Result<NodeReply>;
}

/// A type of node.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct NodeType {
    /// The `type` in a tree's file.
    pub name: String,
    /// Where in a tree it goes.
    pub kind: NodeKind,
    /// What it does.
    pub doc: String,
    /// A record of its parameters. A text field that `holds` `key`, or `key:TYPE`, names a key.
    pub params: Type,
    /// What it keeps for each agent. That starts as [`Type::zero`], and lasts as long as the agent.
    pub state: Type,
    /// For a condition: whether it reads nothing but the keys that its parameters name, or, if
    /// they name none, the agent's blackboard. It is then checked again only when those change.
    pub blackboard_only: bool,
}

/// Where in a tree a node goes, and which [`NodeEvent`]s it gets.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeKind {
    /// A leaf: `Start`, then `Tick` while it is running, and `Abort` if it is cut short.
    #[default]
    Action,
    /// In a node's `conditions`, or a leaf: `Check`.
    Condition,
    /// Above one child: `Check`, then `Start`, then `ChildSucceeded`, `ChildFailed` or `Abort`.
    Decorator,
    /// In a node's `services`: `Tick`.
    Service,
    /// Above any number of children. Only the trees' own module has these.
    Composite,
}

/// What happens to a node.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeEvent {
    /// It starts. For an action this is its first tick too.
    #[default]
    Start,
    /// It is ticked. An action that answers anything but `Running` has finished.
    Tick,
    /// It is cut short. The answer is not used.
    Abort,
    /// `Success` if the condition holds, or the decorator lets its child start.
    Check,
    /// A decorator's child has succeeded. The answer is its own result, and is not `Running`.
    ChildSucceeded,
    /// The same for a child that has failed.
    ChildFailed,
}

/// One event for many agents.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct NodeCall {
    /// The [`NodeType::name`].
    pub node: String,
    /// What happens.
    pub event: NodeEvent,
    /// To whom.
    pub agents: Vec<Entity>,
    /// For each agent, the seconds between its ticks; for a service, between its runs.
    pub dt: Vec<f32>,
    /// The packed parameters, with the values of keys filled in: one record for all the agents, or
    /// with `params_vary` one for each.
    pub params: Vec<u8>,
    /// Whether each agent has its own record in `params`.
    pub params_vary: bool,
    /// Each agent's packed state, one after another.
    pub states: Vec<u8>,
}

/// The answer to a [`NodeCall`].
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct NodeReply {
    /// One for each agent; `Failure` where the node's code went wrong.
    pub statuses: Vec<Status>,
    /// Each agent's packed state, as the event left it.
    pub states: Vec<u8>,
    /// What went wrong first, to be logged with the node's place; empty if nothing did.
    pub error: String,
}
