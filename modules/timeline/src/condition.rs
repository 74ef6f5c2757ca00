//! Runs steps until something changes or comes true.

use keel::prelude::*;
use keel::standard::explain::Explain;
use keel::{Field, Ticket, unknown_name};

use crate::errand::{Errand, pause};
use crate::{Timeline, why};

#[derive(Data, Clone)]
pub struct Condition {
    /// An id or a unique name, for `component` and `explain`.
    entity: Value,
    /// Watches this component of the entity.
    component: Option<String>,
    /// A part of the component or of each message, such as `position.1`.
    field: Option<String>,
    /// Watches a part of what timeline.why gives, such as `behavior.started`.
    explain: Option<String>,
    /// Watches the messages on this topic.
    topic: Option<String>,
    /// Holds when it is this, has these fields, or lists this. Without a test, any change holds.
    is: Value,
    /// Holds when it is a number above this.
    above: Option<f64>,
    /// Holds when it is a number below this.
    below: Option<f64>,
    /// The most steps to run.
    #[keel(default = 3600, min = 1, max = 10_000_000)]
    frames: u64,
}

pub struct Watch {
    ticket: Ticket,
    condition: Condition,
    subject: Subject,
    path: Vec<String>,
    /// What was seen before the first step.
    before: Value,
    last_step: u64,
}

enum Subject {
    Component(Entity, String),
    Explanation(Entity, u64),
    /// The parameters of `bus.take`.
    Topic(Value),
}

impl Subject {
    /// It takes the name of an explanation off the path.
    fn new(ctx: &Context, condition: &Condition, path: &mut Vec<String>) -> Result<Self> {
        let entity = || match &condition.entity {
            Value::Null => Err(Error::invalid("entity: expected an id or a unique name")),
            reference => why::entity(ctx, reference),
        };
        match (&condition.component, &condition.explain, &condition.topic) {
            (Some(component), None, None) => {
                let schema = ctx.world().schema(component)?;
                if let Some(first) = path.first_mut().filter(|first| *first != "enabled") {
                    let fields = schema.ty.fields();
                    let unknown = || {
                        Error::invalid(unknown_name(
                            "field",
                            first,
                            fields.iter().map(|f| &*f.name),
                        ))
                    };
                    *first = fields[Field::find(fields, first).ok_or_else(unknown)?]
                        .name
                        .clone();
                }
                Ok(Self::Component(entity()?, schema.name))
            }
            (None, Some(_), None) => {
                let (name, known) = (path.remove(0), ctx.extensions::<dyn Explain>()?);
                let unknown = || {
                    Error::invalid(unknown_name(
                        "explanation",
                        &name,
                        known.iter().map(|e| &*e.name),
                    ))
                };
                let extension = known.iter().find(|extension| extension.name == name);
                Ok(Self::Explanation(
                    entity()?,
                    extension.ok_or_else(unknown)?.id,
                ))
            }
            (None, None, Some(topic)) => {
                let tap = Value::map([
                    ("topic", topic.as_str().into()),
                    ("reader", "timeline".into()),
                ]);
                ctx.command("bus.watch", &tap).map(|_| Self::Topic(tap))
            }
            _ => Err(Error::invalid(
                "give one of `component`, `explain` and `topic` to watch",
            )),
        }
    }

    /// What there is to see now: one value, or each message since the last look.
    fn look(&self, ctx: &Context) -> Result<Vec<Value>> {
        Ok(match self {
            Self::Component(entity, _) | Self::Explanation(entity, _)
                if !ctx.world().exists(*entity)? =>
            {
                vec![Value::Null]
            }
            Self::Component(entity, name) => {
                vec![ctx.world().get_value(*entity, name)?.unwrap_or_default()]
            }
            Self::Explanation(entity, id) => {
                vec![ctx.extension::<dyn Explain>(*id).explain(*entity)?]
            }
            Self::Topic(tap) => ctx.command_now("bus.take", tap)?.items().to_vec(),
        })
    }
}

/// The part of a value that a path leads to; null if there is none. A key may itself hold dots.
fn part<'a>(value: &'a Value, path: &[String]) -> &'a Value {
    let Some(first) = path.first() else {
        return value;
    };
    let item = first
        .parse()
        .ok()
        .and_then(|at: usize| value.items().get(at));
    let keyed =
        || (1..=path.len()).find_map(|count| Some((value.get(&path[..count].join("."))?, count)));
    let found = item.map(|item| (item, 1)).or_else(keyed);
    found.map_or(&Value::Null, |(inner, count)| part(inner, &path[count..]))
}

/// Refuses a path that nearly names a key. Any other missing key may yet appear.
fn check_spelling(value: &Value, path: &[String]) -> Result<()> {
    let found = |length: &usize| *part(value, &path[..*length]) != Value::Null;
    let length = (0..=path.len()).rfind(found).unwrap_or(0);
    let (map, typed) = (part(value, &path[..length]), path[length..].join("."));
    let keys = || map.entries().iter().map(|(key, _)| key.as_str());
    match path.get(length) {
        Some(next)
            if !keys().any(|key| key == next || key == typed)
                && keel::nearest(next, keys()).is_some() =>
        {
            Err(Error::invalid(unknown_name("key", next, keys())))
        }
        _ => Ok(()),
    }
}

fn matches(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (Value::Map(_), Value::Map(fields)) => (fields.iter())
            .all(|(key, wanted)| found.get(key).is_some_and(|found| matches(found, wanted))),
        (Value::List(found), Value::List(wanted)) => {
            found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| matches(a, b))
        }
        (Value::List(found), _) => found.iter().any(|item| matches(item, wanted)),
        (Value::Float(found), _) => wanted
            .as_f64()
            .is_some_and(|wanted| wanted as f32 == *found as f32),
        (Value::Int(found), Value::Float(wanted)) => *found as f64 == *wanted,
        _ => found == wanted,
    }
}

impl Watch {
    fn holds(&self, found: &Value) -> bool {
        let Condition {
            is, above, below, ..
        } = &self.condition;
        if *is == Value::Null && above.or(*below).is_none() {
            // Bytes, since a number that is none differs from itself.
            return matches!(self.subject, Subject::Topic(_))
                || found.to_bytes() != self.before.to_bytes();
        }
        (*is == Value::Null || matches(found, is))
            && above.is_none_or(|above| found.as_f64().is_some_and(|number| number > above))
            && below.is_none_or(|below| found.as_f64().is_some_and(|number| number < below))
    }

    pub fn close(self, ctx: &Context) -> Ticket {
        if let Subject::Topic(tap) = &self.subject {
            _ = ctx.command("bus.unwatch", tap);
        }
        self.ticket
    }
}

impl Timeline {
    pub fn until(&mut self, ctx: &Context, (ticket, condition): (Ticket, Condition)) -> Result<()> {
        self.stand_still(ctx)?;
        let parts = condition
            .explain
            .iter()
            .chain(&condition.field)
            .flat_map(|path| path.split('.'));
        let mut path: Vec<String> = parts.map(str::to_owned).collect();
        let subject = Subject::new(ctx, &condition, &mut path)?;
        let before = subject.look(ctx)?.pop().unwrap_or_default();
        if matches!(subject, Subject::Explanation(..)) {
            check_spelling(&before, &path)?;
        }
        let (before, last_step) = (
            part(&before, &path).clone(),
            ctx.time().step + condition.frames,
        );
        self.errand = Some(Errand::Watch(Box::new(Watch {
            ticket,
            condition,
            subject,
            path,
            before,
            last_step,
        })));
        pause(ctx, true)?;
        ctx.hurry(last_step, false)
    }

    pub fn watch_step(&mut self, ctx: &Context, step: u64) -> Result<()> {
        let Some(Errand::Watch(watch)) = &self.errand else {
            return Ok(());
        };
        let seen = watch.subject.look(ctx)?;
        let mut parts = seen.iter().map(|value| part(value, &watch.path));
        let found = parts.clone().find(|found| watch.holds(found));
        if found.is_some() || step >= watch.last_step {
            let value = found.or(parts.next_back()).cloned().unwrap_or_default();
            let answer = [
                ("frame", step.into()),
                ("met", found.is_some().into()),
                ("value", value),
            ];
            self.conclude(ctx, Ok(Value::map(answer)));
        }
        Ok(())
    }
}
