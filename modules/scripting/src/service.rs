//! The `scripting` service, and what the timeline and the editor are told of an entity's scripts.

use std::rc::Rc;

use keel::prelude::*;
use keel::script::host::Part;
use keel::script::{Diagnostic, Note, Scripting, Timer};
use keel::standard::explain::Explain;
use keel::standard::render::{DebugLines, Line};
use keel::standard::window::Cursor;
use keel::{Type, schema};

use crate::Scripts;
use crate::class::Class;
use crate::timers::{Key, Running};

/// The most lines that scripts may draw in one step.
const MAX_LINES: usize = 1 << 20;

impl Scripting for Scripts {
    fn fields(&self, ctx: &Context, entity: Entity, class: &str) -> Result<Value> {
        let class = self.class(class)?;
        match class.row(ctx, entity, Part::Public)? {
            Some(row) => Ok(schema::to_value(&class.info.public, &row)?),
            None => Ok(Value::Null),
        }
    }

    fn set_fields(&self, ctx: &Context, entity: Entity, class: &str, fields: &Value) -> Result<()> {
        check_simulating(ctx)?;
        let class = self.class(class)?;
        if !class.has(entity) {
            return ctx.world().set_value(entity, &class.component(), fields);
        }
        class.publish_one(ctx, entity)?;
        ctx.world().set_value(entity, &class.component(), fields)?;
        class.pull(ctx, &[entity])
    }

    fn send(
        &self,
        ctx: &Context,
        from: Entity,
        to: Entity,
        name: &str,
        value: Value,
    ) -> Result<()> {
        if to != Entity::NONE {
            require(ctx, to).map_err(|error| error.at(format_args!("the message `{name}`")))?;
        }
        ctx.send(&Note {
            to,
            from,
            name: name.to_owned(),
            value,
            ..Default::default()
        })
    }

    fn start_timer(&self, ctx: &Context, entity: Entity, class: &str, timer: Timer) -> Result<()> {
        if !(0.0..f32::INFINITY).contains(&timer.seconds) {
            let Timer { name, seconds, .. } = &timer;
            let cause = format_args!("the timer `{name}` cannot take {seconds} seconds");
            return Err(Error::invalid(cause));
        }
        let time = ctx.time();
        let steps = ((timer.seconds / time.dt).round() as u64).max(1);
        for key in self.timer_keys(ctx, entity, class, &timer.name)? {
            self.timers.borrow_mut().start(Running {
                key,
                due: time.step.saturating_add(steps),
                period: if timer.repeat { steps } else { 0 },
            });
        }
        Ok(())
    }

    fn cancel_timer(&self, ctx: &Context, entity: Entity, class: &str, name: &str) -> Result<()> {
        for key in self.timer_keys(ctx, entity, class, name)? {
            self.timers.borrow_mut().cancel(key);
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, lines: &[Line]) -> Result<()> {
        if !ctx.time().simulating {
            let lines = lines.to_vec();
            return ctx.send(&DebugLines {
                lines,
                ..Default::default()
            });
        }
        let mut kept = self.lines.borrow_mut();
        let room = MAX_LINES - kept.len();
        kept.extend(lines.iter().take(room));
        Ok(())
    }

    fn set_cursor(&self, ctx: &Context, cursor: Cursor) -> Result<()> {
        match ctx.command("window.set", &Value::map([("cursor", cursor.to_value())])) {
            Err(error) if error.kind() != ErrorKind::Absent => Err(error),
            _ => Ok(()),
        }
    }

    fn row(
        &self,
        ctx: &Context,
        entity: Entity,
        class: &str,
        shape: &[u8],
        part: Part,
    ) -> Result<Option<Vec<u8>>> {
        let class = self.class(class)?;
        class.check_shape(shape)?;
        class.row(ctx, entity, part)
    }

    fn set_row(
        &self,
        ctx: &Context,
        entity: Entity,
        class: &str,
        part: Part,
        row: &[u8],
    ) -> Result<()> {
        check_simulating(ctx)?;
        let class = self.class(class)?;
        match (class.has(entity), part) {
            (true, _) => {
                class.stirred.set(true);
                (class.client(ctx)?).write(class.name(), part, &[entity], row)?;
                // The caller may be no script, and then no batch of callbacks is about to end.
                match self.running.get() {
                    true => Ok(()),
                    false => class.publish_one(ctx, entity),
                }
            }
            (false, Part::Public) => class.store(ctx, &[entity], row),
            (false, Part::Private) => Err(Error::invalid(format_args!(
                "`{}` has not started on entity {entity}, so only its public fields can be set",
                class.name()
            ))),
        }
    }

    fn hold(&self, ctx: &Context) -> Result<()> {
        self.refuse_in_callback()?;
        self.hold_all(ctx)
    }

    fn report(&self, _: &Context, language: &str, diagnostics: Vec<Diagnostic>) -> Result<()> {
        let mut all = self.diagnostics.borrow_mut();
        let before = all.get(language).map_or(&[][..], Vec::as_slice);
        for diagnostic in &diagnostics {
            let place = match diagnostic {
                Diagnostic { file, .. } if file.is_empty() => String::new(),
                Diagnostic { file, line: 0, .. } => format!("{file}: "),
                at => format!("{}:{}:{}: ", at.file, at.line, at.column),
            };
            if diagnostic.error {
                keel::error!("{place}{}", diagnostic.message);
            } else if !before.contains(diagnostic) {
                keel::warn!("{place}{}", diagnostic.message);
            }
        }
        let fails = |build: &[Diagnostic]| build.iter().any(|diagnostic| diagnostic.error);
        if fails(before) && !fails(&diagnostics) {
            keel::info!("the scripts compile again");
        }
        all.insert(language.to_owned(), diagnostics);
        Ok(())
    }
}

impl Scripts {
    fn on(&self, entity: Entity) -> impl Iterator<Item = Rc<Class>> {
        self.all().into_iter().filter(move |c| c.has(entity))
    }

    fn timer_keys(
        &self,
        ctx: &Context,
        entity: Entity,
        class: &str,
        name: &str,
    ) -> Result<Vec<Key>> {
        check_simulating(ctx)?;
        let classes = self.on(entity).filter(|c| ["", c.name()].contains(&class));
        let keys = classes.map(|class| Key {
            entity,
            class: class.name().to_owned(),
            name: name.to_owned(),
        });
        let keys: Vec<Key> = keys.collect();
        let cause = format_args!("entity {entity} has no running script for the timer `{name}`");
        match keys.is_empty() {
            true => Err(Error::invalid(cause)),
            false => Ok(keys),
        }
    }
}

impl Class {
    /// From the instance, or for a script that has not started, from its component.
    fn row(&self, ctx: &Context, entity: Entity, part: Part) -> Result<Option<Vec<u8>>> {
        if self.has(entity) {
            return (self.client(ctx)?.read(self.name(), part, &[entity])).map(Some);
        }
        require(ctx, entity)?;
        let stored = self.stored(ctx, &[entity])?.pop().flatten();
        Ok(stored.map(|public| match part {
            Part::Public => public,
            Part::Private => self.info.private.zero(),
        }))
    }

    fn check_shape(&self, shape: &[u8]) -> Result<()> {
        if *self.known_shape.borrow() == shape {
            return Ok(());
        }
        let (theirs, ours) = (Vec::<Type>::from_bytes(shape)?, &self.info);
        if !matches!(&theirs[..], [public, private]
            if schema::same_layout(public, &ours.public) && schema::same_layout(private, &ours.private))
        {
            return Err(Error::invalid(format_args!(
                "the running `{}` has other fields than this struct; reach it by `fields`",
                self.name()
            )));
        }
        self.known_shape.replace(shape.to_vec());
        Ok(())
    }
}

impl Explain for Scripts {
    fn explain(&self, ctx: &Context, entity: Entity) -> Result<Value> {
        let mut scripts = Value::Null;
        for class in self.on(entity) {
            let (info, mut fields) = (&class.info, Vec::new());
            for (part, ty) in [(Part::Public, &info.public), (Part::Private, &info.private)] {
                let row = class.row(ctx, entity, part)?.unwrap_or_default();
                fields.extend_from_slice(schema::to_value(ty, &row)?.entries());
            }
            fields.retain(|(name, _)| !name.starts_with('$'));
            let halted = class.instances.borrow()[&entity].halted;
            fields.extend(halted.then(|| ("$stopped".to_owned(), true.into())));
            scripts.set(class.name(), Value::Map(fields));
        }
        Ok(scripts)
    }
}

fn require(ctx: &Context, entity: Entity) -> Result<()> {
    match ctx.world().exists(entity)? {
        true => Ok(()),
        false => Err(Error::invalid(format_args!("there is no entity {entity}"))),
    }
}

fn check_simulating(ctx: &Context) -> Result<()> {
    let cause = "scripts and timers change only in a step; from `frame`, send a message";
    match ctx.time().simulating {
        true => Ok(()),
        false => Err(Error::invalid(cause)),
    }
}
