//! A node's parameters, each of which is a value or a key.

use keel::prelude::*;
use keel::schema::{self, Problem};
use keel::standard::behavior::{KeyType, NodeType};
use keel::{Field, unknown_name};

use super::key::type_name;
use super::template::Scope;
use super::{Hosted, KeyId, Operand, Template};

/// A parameter of a hosted node.
pub enum Argument {
    Packed(Vec<u8>),
    /// It is packed for each call, since it names keys or entities.
    Open(Template),
}

/// The type that a field which names a key asks for; empty for any.
fn wanted_key(field: &Field) -> Option<&str> {
    let rest = field.holds.strip_prefix("key")?;
    rest.strip_prefix(':').or(rest.is_empty().then_some(""))
}

/// The parameters that a file gives one node, checked against the node's type.
pub struct Given<'a> {
    scope: Scope<'a>,
    fields: &'a [Field],
    /// For each field; with a type if it names a key.
    given: Vec<Option<(Template, Option<KeyType>)>>,
}

impl<'a> Given<'a> {
    pub fn new(scope: Scope<'a>, fields: &'a [Field], params: &Value) -> Result<Self, Problem> {
        if !matches!(params, Value::Map(_) | Value::Null) {
            return Err(Problem::new(format!(
                "expected a map of `name: value`, found {}",
                params.summary()
            )));
        }
        let mut given = vec![None; fields.len()];
        for (name, value) in params.entries() {
            let read = match Field::find(fields, name) {
                Some(at) if given[at].is_some() => {
                    Err(Problem::new("this parameter is given twice"))
                }
                Some(at) => read_param(scope, &fields[at], value).map(|read| given[at] = read),
                None if fields.is_empty() => {
                    Err(Problem::new("this type of node takes no parameters"))
                }
                None => Err(Problem::new(unknown_name(
                    "parameter",
                    name,
                    fields.iter().map(|field| &*field.name),
                ))),
            };
            read.map_err(|problem| problem.within(&**name))?;
        }
        for (field, given) in fields
            .iter()
            .zip(&mut given)
            .filter(|(_, given)| given.is_none())
        {
            if field.required {
                return Err(Problem::new(format!("`{}` is missing", field.name)));
            } else if wanted_key(field).is_some() {
                *given = read_param(scope, field, &default_of(field))
                    .map_err(|problem| problem.within(&*field.name))?;
            }
        }
        Ok(Self {
            scope,
            fields,
            given,
        })
    }

    pub fn keys(&self) -> Vec<KeyId> {
        let mut keys = Vec::new();
        self.given
            .iter()
            .flatten()
            .for_each(|(template, _)| template.list_keys(&mut keys));
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    pub fn get(&self, name: &str) -> (Template, Option<KeyType>) {
        let at = Field::find(self.fields, name).expect("a built-in node asks for its own fields");
        (self.given[at].clone())
            .unwrap_or_else(|| (Template::Plain(default_of(&self.fields[at])), None))
    }

    pub fn operand(&self, name: &str, ty: KeyType) -> Result<Operand, Problem> {
        self.scope
            .operand(&self.get(name).0, ty)
            .map_err(|problem| problem.within(name))
    }

    pub fn number(&self, name: &str) -> Result<Operand, Problem> {
        self.operand(name, KeyType::Float)
    }

    /// A parameter that shapes the tree.
    pub fn fixed<T: Data>(&self, name: &str) -> Result<T, Problem> {
        match self.get(name).0 {
            Template::Plain(value) => super::file::read(&value),
            _ => Err(Problem::new("this takes a value, and not a key").within(name)),
        }
    }

    /// A key to read, for which a subtree may have been given a value.
    pub fn subject(&self, name: &str) -> Result<(Operand, KeyType), Problem> {
        let ty = self
            .get(name)
            .1
            .ok_or_else(|| Problem::new("name a key").within(name))?;
        Ok((self.operand(name, ty)?, ty))
    }

    /// A key to write.
    pub fn key(&self, name: &str) -> Result<(KeyId, KeyType), Problem> {
        match self.subject(name)? {
            (Operand::Key(key), ty) => Ok((key, ty)),
            _ => Err(Problem::new(
                "this needs a key, but stands for a value; give the subtree a `$key`",
            )
            .within(name)),
        }
    }

    pub fn hosted(&self, host: u64, ty: &NodeType) -> Result<Hosted, Problem> {
        let argument = |(field, given): (&Field, &Option<(Template, Option<KeyType>)>)| match given
        {
            None if wanted_key(field).is_some() => Ok(Argument::Packed(field.ty.zero())),
            None => Ok(Argument::Packed(field.default.clone())),
            Some((_, Some(_))) => {
                let name = self.scope.keys[self.key(&field.name)?.0].name.as_str();
                schema::from_value(&field.ty, &name.into()).map(Argument::Packed)
            }
            Some((template @ Template::Plain(value), _)) => {
                Ok(schema::from_value(&field.ty, value)
                    .map_or_else(|_| Argument::Open(template.clone()), Argument::Packed))
            }
            Some((template, _)) => Ok(Argument::Open(template.clone())),
        };
        let arguments: Vec<Argument> = self
            .fields
            .iter()
            .zip(&self.given)
            .map(argument)
            .collect::<Result<_, _>>()?;
        let varies = arguments
            .iter()
            .any(|argument| matches!(argument, Argument::Open(open) if !open.is_plain()));
        Ok(Hosted {
            host,
            ty: ty.clone(),
            arguments,
            varies,
            blank: ty.state.zero(),
        })
    }
}

fn default_of(field: &Field) -> Value {
    schema::to_value(&field.ty, &field.default).unwrap_or_default()
}

fn read_param(
    scope: Scope,
    field: &Field,
    value: &Value,
) -> Result<Option<(Template, Option<KeyType>)>, Problem> {
    let Some(wanted) = wanted_key(field) else {
        let template = scope.template(value)?;
        return scope
            .check(field, &template)
            .map(|()| Some((template, None)));
    };
    let name = match value {
        Value::Null => return Ok(None),
        Value::String(name) if name.is_empty() => return Ok(None),
        Value::String(name) => name.trim_start_matches('$'),
        _ => {
            return Err(Problem::new(format!(
                "expected a key's name, found {}",
                value.summary()
            )));
        }
    };
    let (template, ty) = scope.look_up(name)?;
    if !wanted.is_empty() && wanted != type_name(ty) {
        return Err(Problem::new(format!(
            "expected a key of the type {wanted}, but `{name}` has the type {}",
            type_name(ty)
        )));
    }
    Ok(Some((template, Some(ty))))
}
