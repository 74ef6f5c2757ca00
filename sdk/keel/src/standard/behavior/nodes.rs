//! Nodes written in Rust.
//!
//! The struct's fields are the node's parameters. A tree may give any of them as `$KEY`, and the
//! struct then holds the key's present value. To be told a key's *name*, as for writing to it, use
//! a `String` with `#[keel(holds = "key")]`, or `"key:TYPE"` to have its type checked.

use std::any::Any;
use std::cell::{OnceCell, RefCell};

use super::{Agent, NodeCall, NodeEvent, NodeHost, NodeKind, NodeReply, NodeType, Status};
use crate::{Context, Data, Declaration, Dispatch, Error, Result, Value};

/// A leaf that does something. Each `start` is followed by exactly one `finish` or `abort`.
/// An error is logged, and counts as a failure.
pub trait Action: Data {
    /// The `type` in a tree's file.
    const NAME: &str;
    /// What it does, for the editor.
    const DOC: &str = "";
    /// What it keeps for each agent, from one run to the next too; `()` for nothing.
    type State: Data;

    /// It starts. The first tick follows at once.
    fn start(&self, _agent: &Agent, _state: &mut Self::State) -> Result<()> {
        Ok(())
    }

    /// It does one tick's work.
    fn tick(&self, agent: &Agent, state: &mut Self::State) -> Result<Status>;

    /// It has succeeded or failed.
    fn finish(&self, _agent: &Agent, _state: &mut Self::State, _result: Status) -> Result<()> {
        Ok(())
    }

    /// It is cut short.
    fn abort(&self, _agent: &Agent, _state: &mut Self::State) -> Result<()> {
        Ok(())
    }
}

/// A test, for a node's `conditions` or as a leaf. It changes nothing but its state, and may be
/// asked more than once in a tick. An error is logged, and counts as false.
pub trait Condition: Data {
    /// The `type` in a tree's file.
    const NAME: &str;
    /// What it tests, for the editor.
    const DOC: &str = "";
    /// See [`NodeType::blackboard_only`]. Otherwise it is checked at every tick.
    const BLACKBOARD_ONLY: bool = false;
    /// What it keeps for each agent; `()` for nothing.
    type State: Data;

    /// Whether it holds.
    fn check(&self, agent: &Agent, state: &mut Self::State) -> Result<bool>;
}

/// Gates one child, or rewrites its result. Each `start` is followed by exactly one `finish` or
/// `abort`.
pub trait Decorator: Data {
    /// The `type` in a tree's file.
    const NAME: &str;
    /// What it does, for the editor.
    const DOC: &str = "";
    /// What it keeps for each agent; `()` for nothing.
    type State: Data;

    /// Whether the child may start. If not, the decorator fails without starting.
    fn allows(&self, _agent: &Agent, _state: &mut Self::State) -> Result<bool> {
        Ok(true)
    }

    /// It starts, just before its child.
    fn start(&self, _agent: &Agent, _state: &mut Self::State) -> Result<()> {
        Ok(())
    }

    /// The child has ended. Returns whether the decorator succeeds.
    fn finish(&self, _agent: &Agent, _state: &mut Self::State, succeeded: bool) -> Result<bool> {
        Ok(succeeded)
    }

    /// It is cut short, just after its child.
    fn abort(&self, _agent: &Agent, _state: &mut Self::State) -> Result<()> {
        Ok(())
    }
}

/// Work in a node's `services`, done as the node starts and then on an interval while it runs.
pub trait TreeService: Data {
    /// The `type` in a tree's file.
    const NAME: &str;
    /// What it does, for the editor.
    const DOC: &str = "";
    /// What it keeps for each agent; `()` for nothing.
    type State: Data;

    /// It does its work once.
    fn run(&self, agent: &Agent, state: &mut Self::State) -> Result<()>;
}

impl<M: 'static> Declaration<M> {
    /// Adds an action to every tree's vocabulary. The module runs without `behavior` too.
    pub fn action<A: Action>(&mut self) {
        self.node(
            describe::<A, A::State>(A::NAME, NodeKind::Action, A::DOC),
            act::<A>,
        );
    }

    /// Adds a condition.
    pub fn condition<C: Condition>(&mut self) {
        let description = NodeType {
            blackboard_only: C::BLACKBOARD_ONLY,
            ..describe::<C, C::State>(C::NAME, NodeKind::Condition, C::DOC)
        };
        self.node(description, |node: &C, _, agent, state| {
            node.check(agent, state).map(Status::from)
        });
    }

    /// Adds a decorator.
    pub fn decorator<D: Decorator>(&mut self) {
        self.node(
            describe::<D, D::State>(D::NAME, NodeKind::Decorator, D::DOC),
            decorate::<D>,
        );
    }

    /// Adds a service for trees.
    pub fn tree_service<S: TreeService>(&mut self) {
        let description = describe::<S, S::State>(S::NAME, NodeKind::Service, S::DOC);
        self.node(description, |node: &S, _, agent, state| {
            node.run(agent, state).map(|()| Status::Success)
        });
    }

    fn node<P: Data, S: Data>(
        &mut self,
        description: NodeType,
        handle: impl Fn(&P, NodeEvent, &Agent, &mut S) -> Result<Status> + Copy + 'static,
    ) {
        self.uses_script_api();
        let name = description.name.clone();
        self.export::<dyn NodeHost>(Some(&name), Value::Null, move |module, ctx, at, input| {
            let run = |call: &NodeCall| run_each(ctx, module, call, handle);
            let host = RefCell::new(OneNode {
                description: &description,
                run: &run,
            });
            <dyn NodeHost>::dispatch(&host, ctx, at, input)
        });
    }
}

fn describe<P: Data, S: Data>(name: &str, kind: NodeKind, doc: &str) -> NodeType {
    NodeType {
        name: name.to_owned(),
        kind,
        doc: doc.to_owned(),
        params: P::ty(),
        state: S::ty(),
        blackboard_only: false,
        ..Default::default()
    }
}

/// Hosts one type. It lives beside its module, so a node may call back into that.
struct OneNode<'a> {
    description: &'a NodeType,
    run: &'a dyn Fn(&NodeCall) -> Result<NodeReply>,
}

impl NodeHost for OneNode<'_> {
    fn revision(&self, _: &Context) -> Result<u64> {
        Ok(0)
    }

    fn nodes(&self, _: &Context) -> Result<Vec<NodeType>> {
        Ok(vec![self.description.clone()])
    }

    fn run(&self, _: &Context, call: NodeCall) -> Result<NodeReply> {
        (self.run)(&call)
    }
}

#[inline]
fn run_each<P: Data, S: Data>(
    ctx: &Context,
    module: &dyn Any,
    call: &NodeCall,
    handle: impl Fn(&P, NodeEvent, &Agent, &mut S) -> Result<Status>,
) -> Result<NodeReply> {
    let (mut params, mut states) = (&call.params[..], &call.states[..]);
    let mut reply = NodeReply {
        statuses: Vec::with_capacity(call.agents.len()),
        states: Vec::with_capacity(states.len()),
        error: String::new(),
        ..Default::default()
    };
    let mut node = P::unpack(&mut params)?;
    for (at, (&entity, &dt)) in call.agents.iter().zip(&call.dt).enumerate() {
        if call.params_vary && at > 0 {
            node = P::unpack(&mut params)?;
        }
        let mut state = S::unpack(&mut states)?;
        let agent = Agent {
            ctx,
            entity,
            dt,
            module,
            api: OnceCell::new(),
        };
        let status = handle(&node, call.event, &agent, &mut state).unwrap_or_else(|error| {
            if reply.error.is_empty() {
                reply.error = error.to_string();
            }
            Status::Failure
        });
        reply.statuses.push(status);
        state.pack(&mut reply.states);
    }
    Ok(reply)
}

#[inline]
fn act<A: Action>(
    node: &A,
    event: NodeEvent,
    agent: &Agent,
    state: &mut A::State,
) -> Result<Status> {
    let ticked = match event {
        NodeEvent::Start => node
            .start(agent, state)
            .and_then(|()| node.tick(agent, state)),
        NodeEvent::Tick => node.tick(agent, state),
        NodeEvent::Abort => return node.abort(agent, state).map(|()| Status::Failure),
        _ => return Err(unexpected(event)),
    };
    if matches!(ticked, Ok(Status::Running)) {
        return ticked;
    }
    let finished = node.finish(agent, state, *ticked.as_ref().unwrap_or(&Status::Failure));
    ticked.and_then(|status| finished.map(|()| status))
}

fn decorate<D: Decorator>(
    node: &D,
    event: NodeEvent,
    agent: &Agent,
    state: &mut D::State,
) -> Result<Status> {
    let answer = match event {
        NodeEvent::Check => node.allows(agent, state),
        NodeEvent::Start => node.start(agent, state).map(|()| true),
        NodeEvent::Abort => node.abort(agent, state).map(|()| false),
        NodeEvent::ChildSucceeded => node.finish(agent, state, true),
        NodeEvent::ChildFailed => node.finish(agent, state, false),
        NodeEvent::Tick => Err(unexpected(event)),
    };
    answer.map(Status::from)
}

fn unexpected(event: NodeEvent) -> Error {
    Error::invalid(format_args!("a node of this kind gets no {event:?}"))
}
