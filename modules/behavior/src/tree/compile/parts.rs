//! Gives each node, condition and service its op.

use keel::Field;
use keel::prelude::*;
use keel::schema::Problem;
use keel::standard::behavior::NodeKind;

use super::Compiler;
use crate::tree::arguments::Given;
use crate::tree::catalog::Runner;
use crate::tree::file::{ConditionText, NodeText, ServiceText, read};
use crate::tree::program::Place;
use crate::tree::template::{Param, Scope};
use crate::tree::{Op, Part, PartId};

/// Where a part stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Node { children: usize },
    Condition,
    Service,
}

impl Compiler<'_> {
    /// Reads a node, a condition or a service, and points out a parameter that stands beside `type`.
    pub(super) fn read_part<T: Data>(&self, value: &Value) -> Result<T, Problem> {
        read(value).map_err(|problem| {
            let ty = T::ty();
            let entry = (value.get("type").and_then(Value::as_str))
                .and_then(|name| self.catalog.find(name).ok());
            let params = entry.map_or(&[][..], |entry| entry.ty.params.fields());
            let is_stray = |name: &&String| {
                Field::find(ty.fields(), name).is_none() && Field::find(params, name).is_some()
            };
            match value.entries().iter().map(|(name, _)| name).find(is_stray) {
                Some(name) => {
                    Problem::new("this is a parameter; put it under `params`").within(&**name)
                }
                None => problem,
            }
        })
    }

    /// Adds a node's conditions and services.
    pub(super) fn attach(
        &mut self,
        node: PartId,
        text: &NodeText,
        place: &Place,
        params: &[Param],
    ) {
        for (at, value) in text.conditions.iter().enumerate() {
            let place = place.down("conditions").down(at);
            if self.has_room()
                && let Some(ConditionText {
                    r#type,
                    name,
                    params: given,
                    aborts,
                    not,
                }) = self.checked(&place, self.read_part(value))
            {
                let part = Part {
                    name,
                    type_name: r#type,
                    params: given,
                    aborts,
                    negated: not,
                    is_condition: true,
                    ..Part::default()
                };
                let id = self.part(part, Role::Condition, place, params);
                self.program.parts[node].conditions.push(id);
            }
        }
        for (at, value) in text.services.iter().enumerate() {
            let place = place.down("services").down(at);
            if self.has_room()
                && let Some(ServiceText {
                    r#type,
                    name,
                    params: given,
                    interval,
                }) = self.checked(&place, self.read_part(value))
            {
                let part = Part {
                    name,
                    type_name: r#type,
                    params: given,
                    interval,
                    counter: Some(0),
                    ..Part::default()
                };
                let id = self.part(part, Role::Service, place, params);
                self.program.parts[node].services.push(id);
            }
        }
    }

    /// Gives a part its op, and adds it.
    pub(super) fn part(
        &mut self,
        mut part: Part,
        role: Role,
        place: Place,
        params: &[Param],
    ) -> PartId {
        let stubs = &self.recipe.stubs;
        if let Some(result) = stubs.get(&part.name).or_else(|| stubs.get(&part.type_name)) {
            return self.push(
                Part {
                    op: Op::Fixed(*result),
                    is_stub: true,
                    ..part
                },
                place,
            );
        }
        match self.op(&part, role, params) {
            Ok((op, keys)) => (part.op, part.keys) = (op, keys),
            Err((problem, unknown_type)) => self.report(&place, problem, unknown_type),
        }
        if matches!(
            part.op,
            Op::Cooldown(_) | Op::Timeout(_) | Op::Repeat(_) | Op::Retry(_) | Op::Wait { .. }
        ) {
            part.counter = Some(0);
        }
        self.push(part, place)
    }

    /// The op and the keys that it names, or a fault and whether that is an unknown type.
    fn op(
        &self,
        part: &Part,
        role: Role,
        params: &[Param],
    ) -> Result<(Op, Vec<usize>), (Problem, bool)> {
        let entry = self.catalog.find(&part.type_name);
        let entry = entry.map_err(|error| {
            (
                Problem::new(&error).within("type"),
                error.kind() == ErrorKind::Absent,
            )
        })?;
        let in_params = |problem: Problem| (problem.within("params"), false);
        let scope = Scope {
            keys: &self.program.keys,
            params,
        };
        let mut given =
            Given::new(scope, entry.ty.params.fields(), &part.params).map_err(in_params)?;
        let op = match entry.runner {
            Runner::Builtin(build) => build(&mut given),
            Runner::Host(host) => given
                .hosted(host, &entry.ty)
                .map(|hosted| Op::Hosted(Box::new(hosted))),
        };
        let op = op.map_err(in_params)?;
        match misplaced(entry.ty.kind, &op, role) {
            Some(cause) => Err((
                Problem::new(format!("`{}` {cause}", entry.ty.name)).within("type"),
                false,
            )),
            None => Ok((op, given.keys())),
        }
    }
}

/// Why a type of this kind cannot stand here, if it cannot.
fn misplaced(kind: NodeKind, op: &Op, role: Role) -> Option<&'static str> {
    match (role, kind) {
        (Role::Condition, NodeKind::Condition) | (Role::Service, NodeKind::Service) => None,
        (Role::Service, _) if matches!(op, Op::Set(..) | Op::Add(..)) => None,
        (Role::Condition, _) => Some("is not a condition"),
        (Role::Service, _) => Some("is not a service"),
        (Role::Node { .. }, NodeKind::Composite) if !matches!(op, Op::Hosted(_)) => None,
        (Role::Node { children: 1 }, NodeKind::Decorator)
        | (Role::Node { children: 0 }, NodeKind::Action | NodeKind::Condition) => None,
        (Role::Node { .. }, NodeKind::Decorator) => {
            Some("is a decorator, and takes exactly one `child`")
        }
        (Role::Node { .. }, NodeKind::Action | NodeKind::Condition) => {
            Some("is a leaf, and takes no children")
        }
        (Role::Node { .. }, NodeKind::Service) => {
            Some("is a service; list it under a node's `services`")
        }
        (Role::Node { .. }, _) => Some("is of a kind that only the `behavior` module can supply"),
    }
}
