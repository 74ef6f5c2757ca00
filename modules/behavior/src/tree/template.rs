//! Values in which `$name` stands for a key, or for a subtree's parameter.

use keel::prelude::*;
use keel::schema::{self, Problem};
use keel::standard::behavior::KeyType;
use keel::{Field, Type, unknown_name};

use super::key::{ANY_ENTITY, type_name};
use super::{Datum, Key, KeyId};

/// A value in which keys may stand, at any depth.
#[derive(Clone)]
pub enum Template {
    Plain(Value),
    Key(KeyId),
    /// `$self`.
    Own,
    List(Vec<Template>),
    Map(Vec<(String, Template)>),
}

/// A parameter of a built-in node.
#[derive(Default)]
pub enum Operand {
    Fixed(Datum),
    Key(KeyId),
    /// An entity, by name.
    Named(String),
    #[default]
    Own,
}

/// What `$name` can mean in one file.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub keys: &'a [Key],
    /// A subtree's parameters, which hide keys.
    pub params: &'a [Param],
}

pub struct Param {
    pub name: String,
    pub ty: KeyType,
    pub given: Template,
}

impl Template {
    pub fn fill(&self, hole: &impl Fn(Option<KeyId>) -> Value) -> Value {
        match self {
            Self::Plain(value) => value.clone(),
            Self::Key(key) => hole(Some(*key)),
            Self::Own => hole(None),
            Self::List(items) => Value::List(items.iter().map(|item| item.fill(hole)).collect()),
            Self::Map(entries) => {
                Value::map(entries.iter().map(|(name, item)| (name, item.fill(hole))))
            }
        }
    }

    pub fn list_keys(&self, keys: &mut Vec<KeyId>) {
        match self {
            Self::Key(key) => keys.push(*key),
            Self::List(items) => items.iter().for_each(|item| item.list_keys(keys)),
            Self::Map(entries) => entries.iter().for_each(|(_, item)| item.list_keys(keys)),
            Self::Plain(_) | Self::Own => {}
        }
    }

    pub fn is_plain(&self) -> bool {
        matches!(self, Self::Plain(_))
    }
}

impl Scope<'_> {
    pub fn template(self, value: &Value) -> Result<Template, Problem> {
        let starts_name =
            |name: &&str| name.starts_with(|first: char| first.is_alphabetic() || first == '_');
        Ok(match value {
            Value::String(text) if text.starts_with("$$") => Template::Plain(text[1..].into()),
            Value::String(text) => match text.strip_prefix('$').filter(starts_name) {
                Some(name) => self.look_up(name)?.0,
                None => Template::Plain(value.clone()),
            },
            Value::List(items) => {
                let item = |(at, item)| self.template(item).map_err(|problem| problem.within(at));
                let items: Vec<_> = items
                    .iter()
                    .enumerate()
                    .map(item)
                    .collect::<Result<_, _>>()?;
                settled(items.iter().all(Template::is_plain), Template::List(items))
            }
            Value::Map(entries) => {
                let entry = |(name, item): &(String, Value)| match self.template(item) {
                    Ok(item) => Ok((name.clone(), item)),
                    Err(problem) => Err(problem.within(&**name)),
                };
                let entries: Vec<_> = entries.iter().map(entry).collect::<Result<_, _>>()?;
                settled(
                    entries.iter().all(|(_, item)| item.is_plain()),
                    Template::Map(entries),
                )
            }
            _ => Template::Plain(value.clone()),
        })
    }

    pub fn look_up(self, name: &str) -> Result<(Template, KeyType), Problem> {
        if let Some(param) = self.params.iter().find(|param| param.name == name) {
            let ty = self.type_of(&param.given).unwrap_or(param.ty);
            return Ok((param.given.clone(), ty));
        }
        match self.keys.iter().position(|key| key.name == name) {
            Some(key) => Ok((Template::Key(key), self.keys[key].ty)),
            None if name == "self" => Ok((Template::Own, KeyType::Entity)),
            None if self.keys.is_empty() && self.params.is_empty() => Err(Problem::new(format!(
                "unknown key `{}`; declare it under `blackboard`",
                name.escape_debug()
            ))),
            None => {
                let params = self.params.iter().map(|param| param.name.as_str());
                let names = params.chain(self.keys.iter().map(|key| key.name.as_str()));
                Err(Problem::new(unknown_name("key", name, names)))
            }
        }
    }

    fn type_of(self, template: &Template) -> Option<KeyType> {
        match template {
            Template::Key(key) => Some(self.keys[*key].ty),
            Template::Own => Some(KeyType::Entity),
            _ => None,
        }
    }

    fn mismatch(self, template: &Template, expected: &str) -> Problem {
        let name = match template {
            Template::Key(key) => &self.keys[*key].name,
            _ => "self",
        };
        let ty = self.type_of(template).map(type_name).unwrap_or_default();
        Problem::new(format!(
            "expected {expected}, but the key `{name}` has the type {ty}"
        ))
    }

    pub fn operand(self, template: &Template, ty: KeyType) -> Result<Operand, Problem> {
        let fits = |found: KeyType| Datum::zero(found).widened(ty).is_some();
        match template {
            Template::Plain(Value::String(name)) if ty == KeyType::Entity => {
                Ok(Operand::Named(name.clone()))
            }
            Template::Plain(value) => {
                Datum::new(ty, value, schema::Packer::BY_ID).map(Operand::Fixed)
            }
            Template::Key(key) if fits(self.keys[*key].ty) => Ok(Operand::Key(*key)),
            Template::Own if ty == KeyType::Entity => Ok(Operand::Own),
            Template::Key(_) | Template::Own => Err(self.mismatch(template, &type_name(ty))),
            _ => Err(Problem::new(
                "here a key can stand only for the whole value",
            )),
        }
    }

    /// Checks a parameter against its field.
    pub fn check(self, field: &Field, template: &Template) -> Result<(), Problem> {
        match (field.holds.as_str(), &field.ty) {
            ("goal", Type::Any) => return self.check_goal(template),
            ("goal", Type::List(_)) => self.check_goals(template)?,
            _ => {}
        }
        if let Some(ty) = self.type_of(template) {
            return if accepts(&field.ty, ty) {
                Ok(())
            } else {
                Err(self.mismatch(template, &field.ty.label()))
            };
        }
        match template {
            Template::Plain(value) => ANY_ENTITY.field(field, value, &mut Vec::new()),
            _ => ANY_ENTITY.value(&field.ty, &self.sample(template), &mut Vec::new()),
        }
    }

    /// A value of the same shape.
    fn sample(self, template: &Template) -> Value {
        template.fill(&|key| match key {
            Some(key) => Datum::zero(self.keys[key].ty).to_value(),
            None => Entity(1).to_value(),
        })
    }

    fn check_goal(self, template: &Template) -> Result<(), Problem> {
        const EXPECTED: &str = "a point or an entity's name";
        match (self.type_of(template), self.sample(template)) {
            (Some(KeyType::Vector | KeyType::Entity | KeyType::String), _) => Ok(()),
            (Some(_), _) => Err(self.mismatch(template, EXPECTED)),
            (None, Value::Null | Value::String(_)) => Ok(()),
            (None, point @ Value::List(_)) => {
                Datum::new(KeyType::Vector, &point, ANY_ENTITY).map(drop)
            }
            (None, other) => Err(Problem::new(format!(
                "expected {EXPECTED}, found {}",
                other.summary()
            ))),
        }
    }

    fn check_goals(self, template: &Template) -> Result<(), Problem> {
        let goals = match template {
            Template::List(items) => items.clone(),
            Template::Plain(list) => list.items().iter().cloned().map(Template::Plain).collect(),
            _ => Vec::new(),
        };
        let mut goals = goals.iter().enumerate();
        goals.try_for_each(|(at, goal)| self.check_goal(goal).map_err(|fault| fault.within(at)))
    }
}

fn settled(is_plain: bool, template: Template) -> Template {
    if is_plain {
        Template::Plain(template.fill(&|_| Value::Null))
    } else {
        template
    }
}

fn accepts(field: &Type, key: KeyType) -> bool {
    match field {
        Type::Any => true,
        Type::Optional(item) => accepts(item, key),
        Type::Bool => key == KeyType::Bool,
        Type::F32 | Type::F64 => matches!(key, KeyType::Int | KeyType::Float),
        Type::U8
        | Type::U16
        | Type::U32
        | Type::U64
        | Type::I8
        | Type::I16
        | Type::I32
        | Type::I64 => key == KeyType::Int,
        Type::String | Type::Asset | Type::Enum(_) => key == KeyType::String,
        Type::Vec2 | Type::Vec3 | Type::Rotation | Type::Color => key == KeyType::Vector,
        Type::Entity => key == KeyType::Entity,
        _ => false,
    }
}
