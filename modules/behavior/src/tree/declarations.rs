//! The keys and parameters that a file declares.

use keel::prelude::*;
use keel::schema::Problem;
use keel::standard::behavior::KeyType;
use keel::unknown_name;

use super::file::read;
use super::key::{ANY_ENTITY, type_name};
use super::template::{Param, Scope};
use super::{Datum, Key, Template};

const MAX_KEYS: usize = 1024;

#[derive(Data, Clone, Default)]
struct KeyText {
    r#type: Option<KeyType>,
    default: Value,
    shared: bool,
    doc: String,
}

/// The entries of a `blackboard` or a `params`.
pub fn entries(declarations: &Value) -> Result<&[(String, Value)], Problem> {
    match declarations {
        Value::Map(entries) if entries.len() > MAX_KEYS => Err(too_many()),
        Value::Map(_) | Value::Null => Ok(declarations.entries()),
        _ => Err(Problem::new(format!(
            "expected a map of `name: default`, found {}",
            declarations.summary()
        ))),
    }
}

fn too_many() -> Problem {
    Problem::new(format!("a blackboard has at most {MAX_KEYS} keys"))
}

/// Adds a key, unless an outer file has. The first default counts.
pub fn declare(keys: &mut Vec<Key>, name: &str, declaration: &Value) -> Result<(), Problem> {
    let key = read_key(name, declaration)?;
    let is_full = keys.len() >= MAX_KEYS;
    match keys.iter_mut().find(|known| known.name == name) {
        Some(known) if known.ty == key.ty => known.shared |= key.shared,
        Some(known) => {
            let (here, there) = (type_name(key.ty), type_name(known.ty));
            return Err(Problem::new(format!(
                "this key has the type {here} here, and {there} elsewhere in the tree"
            )));
        }
        None if is_full => return Err(too_many()),
        None => keys.push(key),
    }
    Ok(())
}

fn read_key(name: &str, declaration: &Value) -> Result<Key, Problem> {
    if name == "self" || !name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        return Err(Problem::new(
            "a key's name starts with a letter or `_`, and is not `self`",
        ));
    }
    let text = match declaration {
        Value::Map(_) => read(declaration)?,
        default => KeyText {
            default: default.clone(),
            ..KeyText::default()
        },
    };
    let ty = match (text.r#type, &text.default) {
        (Some(ty), _) => ty,
        (_, Value::Bool(_)) => KeyType::Bool,
        (_, Value::Int(_)) => KeyType::Int,
        (_, Value::Float(_)) => KeyType::Float,
        (_, Value::String(_)) => KeyType::String,
        (_, Value::List(_)) => KeyType::Vector,
        _ => {
            return Err(Problem::new(
                "give a default, or a type as in `{type: entity}`",
            ));
        }
    };
    let default = match text.default {
        Value::Null => Datum::zero(ty).to_value(),
        default => default,
    };
    Datum::new(ty, &default, ANY_ENTITY)?;
    Ok(Key {
        name: name.to_owned(),
        ty,
        default,
        shared: text.shared,
        at: 0,
        stirs: false,
        voids: Vec::new(),
    })
}

/// One of a subtree's parameters, at its default.
pub fn read_param(name: &str, declaration: &Value) -> Result<Param, Problem> {
    let Key {
        name, ty, default, ..
    } = read_key(name, declaration)?;
    Ok(Param {
        name,
        ty,
        given: Template::Plain(default),
    })
}

/// Gives a subtree's parameters what its caller says.
pub fn pass(params: &mut [Param], args: &Value, caller: Scope) -> Result<(), Problem> {
    for (name, value) in entries(args)? {
        let give = |params: &mut [Param]| {
            let Some(at) = params.iter().position(|param| param.name == *name) else {
                return Err(Problem::new(unknown_name(
                    "parameter",
                    name,
                    params.iter().map(|param| &*param.name),
                )));
            };
            params[at].given = caller.template(value)?;
            caller.operand(&params[at].given, params[at].ty).map(drop)
        };
        give(params).map_err(|problem| problem.within(&**name))?;
    }
    Ok(())
}
