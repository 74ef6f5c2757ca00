//! The types of node that the interpreter runs itself.

use keel::prelude::*;
use keel::schema::Problem;
use keel::standard::behavior::{KeyType, NodeKind, NodeType, Status};

use super::Op;
use super::arguments::Given;
use super::key::type_name;

pub type Build = fn(&mut Given) -> Result<Op, Problem>;

#[derive(Data, Clone)]
struct Utility {
    /// Whether a child takes over from the running one when its score comes to be the higher.
    #[keel(default = true)]
    interrupts: bool,
    /// By how much it must be higher.
    #[keel(min = 0)]
    margin: f32,
}

#[derive(Data, Clone, Default)]
struct Parallel {
    /// `all` succeed or one fails; `any` succeeds or all fail; or the `first` of them ends.
    until: Until,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Until {
    #[default]
    All,
    Any,
    First,
}

#[derive(Data, Clone, Default)]
struct Subtree {
    /// Its file, from the project's folder.
    #[keel(required, holds = "behavior_tree")]
    tree: Asset,
    /// A value or a `$key` for any of the `params` that the file declares.
    args: Value,
}

#[derive(Data, Clone, Default)]
struct Force {
    /// What it gives when its child ends.
    result: Outcome,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Outcome {
    #[default]
    Success,
    Failure,
}

#[derive(Data, Clone)]
struct Seconds {
    /// How long.
    #[keel(default = 1.0, min = 0, unit = "s")]
    seconds: f32,
}

#[derive(Data, Clone)]
struct Wait {
    /// How long.
    #[keel(default = 1.0, min = 0, unit = "s")]
    seconds: f32,
    /// Each wait is longer or shorter by a random time up to this.
    #[keel(min = 0, unit = "s")]
    deviation: f32,
}

#[derive(Data, Clone, Default)]
struct Times {
    /// The most runs of its child; zero for no limit.
    times: u32,
}

#[derive(Data, Clone, Default)]
struct OneKey {
    /// The key's name.
    #[keel(required, holds = "key")]
    key: String,
}

#[derive(Data, Clone, Default)]
struct KeyAndValue {
    /// The key's name.
    #[keel(required, holds = "key")]
    key: String,
    /// A value of the key's type.
    #[keel(required)]
    value: Value,
}

#[derive(Data, Clone, Default)]
struct Compare {
    /// The key's name.
    #[keel(required, holds = "key")]
    key: String,
    /// How the key must stand to the value.
    #[keel(required)]
    is: Comparison,
    /// A value of the key's type.
    #[keel(required)]
    value: Value,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Comparison {
    #[default]
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

pub fn all() -> Vec<(NodeType, Build)> {
    let kinds = [
        (NodeKind::Composite, composites()),
        (NodeKind::Decorator, decorators()),
        (NodeKind::Action, actions()),
        (NodeKind::Condition, conditions()),
    ];
    let of_kind = |(kind, types): (NodeKind, Vec<(NodeType, Build)>)| {
        let blackboard_only = kind == NodeKind::Condition;
        types.into_iter().map(move |(ty, build)| {
            (
                NodeType {
                    kind,
                    blackboard_only,
                    ..ty
                },
                build,
            )
        })
    };
    kinds.into_iter().flat_map(of_kind).collect()
}

fn node<P: Data>(name: &str, doc: &str, build: Build) -> (NodeType, Build) {
    (
        NodeType {
            name: name.to_owned(),
            doc: doc.to_owned(),
            params: P::ty(),
            ..NodeType::default()
        },
        build,
    )
}

fn composites() -> Vec<(NodeType, Build)> {
    vec![
        node::<()>(
            "sequence",
            "Runs its children in order, until one fails.",
            |_| Ok(Op::Sequence),
        ),
        node::<()>(
            "selector",
            "Tries its children in order, until one succeeds.",
            |_| Ok(Op::Selector),
        ),
        node::<()>(
            "random_selector",
            "Tries its children in a random order, by `weight`.",
            |_| Ok(Op::Random),
        ),
        node::<Utility>(
            "utility_selector",
            "Tries its children from the highest `score` down.",
            |given| {
                Ok(Op::Utility {
                    margin: given.number("margin")?,
                    interrupts: given.fixed("interrupts")?,
                })
            },
        ),
        node::<Parallel>("parallel", "Runs all its children at each tick.", |given| {
            given.fixed("until").map(Op::Parallel)
        }),
    ]
}

fn decorators() -> Vec<(NodeType, Build)> {
    vec![
        node::<()>("invert", "Swaps success and failure.", |_| Ok(Op::Invert)),
        node::<Force>(
            "force_result",
            "Ends as told, however its child did.",
            |given| {
                Ok(Op::Force(
                    (given.fixed::<Outcome>("result")? == Outcome::Success).into(),
                ))
            },
        ),
        node::<Seconds>(
            "cooldown",
            "Fails for a while after its child has ended.",
            |given| given.number("seconds").map(Op::Cooldown),
        ),
        node::<Seconds>(
            "timeout",
            "Aborts a child that takes too long, and fails.",
            |given| given.number("seconds").map(Op::Timeout),
        ),
        node::<Times>(
            "repeat",
            "Runs its child again while that succeeds.",
            |given| given.number("times").map(Op::Repeat),
        ),
        node::<Times>("retry", "Runs its child again while that fails.", |given| {
            given.number("times").map(Op::Retry)
        }),
    ]
}

fn actions() -> Vec<(NodeType, Build)> {
    vec![
        node::<Subtree>("subtree", "Runs the tree in another file.", |_| {
            Ok(Op::Subtree)
        }),
        node::<Wait>("wait", "Succeeds after a while.", |given| {
            Ok(Op::Wait {
                seconds: given.number("seconds")?,
                deviation: given.number("deviation")?,
            })
        }),
        node::<()>("succeed", "Succeeds at once.", |_| {
            Ok(Op::Fixed(Status::Success))
        }),
        node::<()>("fail", "Fails at once.", |_| Ok(Op::Fixed(Status::Failure))),
        node::<()>("idle", "Runs until it is aborted.", |_| {
            Ok(Op::Fixed(Status::Running))
        }),
        node::<KeyAndValue>("set", "Writes a key. It can be a service too.", |given| {
            let (key, ty) = given.key("key")?;
            Ok(Op::Set(key, given.operand("value", ty)?))
        }),
        node::<KeyAndValue>(
            "add",
            "Adds to a number or a vector. It can be a service too.",
            |given| {
                let (key, ty) = given.key("key")?;
                require(
                    ty,
                    &[KeyType::Int, KeyType::Float, KeyType::Vector],
                    "added to",
                )?;
                Ok(Op::Add(key, given.operand("value", ty)?))
            },
        ),
    ]
}

fn conditions() -> Vec<(NodeType, Build)> {
    vec![
        node::<KeyAndValue>("equals", "Whether a key has a value.", |given| {
            compare(given, Comparison::Equal)
        }),
        node::<Compare>(
            "compare",
            "Whether a key is above, below or at a value.",
            |given| {
                let comparison = given.fixed("is")?;
                compare(given, comparison)
            },
        ),
        node::<OneKey>(
            "is_set",
            "Whether a key is anything but false, zero, empty or no entity.",
            |given| Ok(Op::IsSet(given.subject("key")?.0)),
        ),
    ]
}

fn compare(given: &mut Given, comparison: Comparison) -> Result<Op, Problem> {
    let (subject, ty) = given.subject("key")?;
    if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
        require(ty, &[KeyType::Int, KeyType::Float], "put in order")?;
    }
    let value = match given.operand("value", ty) {
        Err(_) if ty == KeyType::Int => given.number("value"),
        value => value,
    };
    Ok(Op::Compare(subject, comparison, value?))
}

fn require(ty: KeyType, allowed: &[KeyType], use_: &str) -> Result<(), Problem> {
    if allowed.contains(&ty) {
        return Ok(());
    }
    Err(Problem::new(format!(
        "a key of the type {} cannot be {use_}",
        type_name(ty)
    ))
    .within("key"))
}
