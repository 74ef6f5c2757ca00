//! Private fields across swaps, reloads and snapshots. Public ones are in the world already.

use std::cell::RefCell;
use std::rc::Rc;

use keel::prelude::*;
use keel::script::host::{ClassInfo, Part};
use keel::{Type, schema};

use crate::Scripts;
use crate::class::{Class, Instance, Standing};
use crate::timers::Running;

/// The private fields of a class's instances, as the code of the time packed them.
#[derive(Data, Clone, Default)]
pub struct Private {
    ty: Type,
    entities: Vec<Entity>,
    rows: Vec<u8>,
}

#[derive(Data, Clone, Default)]
struct SavedClass {
    name: String,
    private: Private,
    halted: Vec<Entity>,
}

#[derive(Data, Clone, Default)]
struct Saved {
    classes: Vec<SavedClass>,
    timers: Vec<Running>,
}

impl Scripts {
    /// The kernel saves before each swap, so this also keeps the instances for a host's successor.
    pub fn save(&self, ctx: &Context) -> Result<Vec<u8>> {
        self.hold_all(ctx)?;
        let classes = self.all().into_iter().filter(|class| !class.is_empty());
        let classes = classes.map(|class| SavedClass {
            name: class.name().to_owned(),
            private: class.private.borrow().clone(),
            halted: class.entities(|instance| instance.halted),
        });
        let (classes, timers) = (classes.collect(), self.timers.borrow().list());
        Ok(Saved { classes, timers }.to_bytes())
    }

    pub fn restore(&mut self, _: &Context, bytes: &[u8]) -> Result<()> {
        let saved = Saved::from_bytes(bytes)?;
        let classes = saved.classes.into_iter().map(SavedClass::restored);
        let classes = classes.map(|class| (class.name().to_owned(), Rc::new(class)));
        *self = Self {
            settings: self.settings,
            classes: RefCell::new(classes.collect()),
            diagnostics: self.diagnostics.take().into(),
            ..Self::default()
        };
        let timers = self.timers.get_mut();
        saved
            .timers
            .into_iter()
            .for_each(|timer| timers.start(timer));
        Ok(())
    }

    pub fn hold_all(&self, ctx: &Context) -> Result<()> {
        let held = |class: &&Rc<Class>| class.standing.get() == Standing::Held;
        for class in self.all().iter().filter(held) {
            let rows = match class.is_empty() {
                true => Vec::new(),
                false => class.client(ctx)?.read(class.name(), Part::Private, &[])?,
            };
            class.private.replace(Private {
                ty: class.info.private.clone(),
                entities: class.entities(|_| true),
                rows,
            });
        }
        Ok(())
    }

    /// Makes the instances again in each host that doesn't hold them.
    pub fn refill(&self, ctx: &Context) -> Result<()> {
        let mut classes = self.all();
        classes.retain(|class| class.standing.get() != Standing::Held && class.host.is_some());
        for class in &classes {
            let host = class.client(ctx)?;
            host.reset(class.name())?;
            host.add(class.name(), &class.entities(|_| true))?;
        }
        classes.iter().try_for_each(|class| class.fill(ctx))
    }
}

impl SavedClass {
    fn restored(self) -> Class {
        let instances = self.private.entities.iter().map(|entity| {
            let instance = Instance {
                created: true,
                halted: self.halted.binary_search(entity).is_ok(),
                ..Instance::default()
            };
            (*entity, instance)
        });
        Class {
            info: ClassInfo {
                name: self.name,
                ..ClassInfo::default()
            },
            instances: RefCell::new(instances.collect()),
            private: self.private.into(),
            standing: Standing::Restored.into(),
            ..Class::default()
        }
    }
}

impl Class {
    fn fill(&self, ctx: &Context) -> Result<()> {
        if self.standing.replace(Standing::Held) == Standing::Reloaded {
            let mut instances = self.instances.borrow_mut();
            instances.values_mut().for_each(|i| i.halted = false);
        }
        if self.is_empty() {
            return Ok(());
        }
        let (host, (entities, rows)) = (self.client(ctx)?, self.carried()?);
        host.write(self.name(), Part::Private, &entities, &rows)?;
        self.pull(ctx, &self.entities(|_| true))?;
        host.halt(self.name(), &self.entities(|instance| instance.halted))
    }

    /// The saved private fields, as the present code packs them.
    fn carried(&self) -> Result<(Vec<Entity>, Vec<u8>)> {
        let (saved, ty) = (self.private.take(), &self.info.private);
        let present = saved.entities.iter().all(|entity| self.has(*entity));
        if present && schema::same_layout(&saved.ty, ty) {
            return Ok((saved.entities, saved.rows));
        }
        let readable = self.readable(&saved.ty);
        let (mut rest, mut entities, mut rows) = (&saved.rows[..], Vec::new(), Vec::new());
        for entity in saved.entities {
            let row = saved.ty.split(&mut rest)?;
            if self.has(entity) {
                entities.push(entity);
                rows.extend(carry(&readable, ty, row));
            }
        }
        Ok((entities, rows))
    }

    /// A saved type, in which the fields that the new code cannot read have lost their names.
    fn readable(&self, saved: &Type) -> Type {
        let (class, mut fields) = (self.name(), saved.fields().to_vec());
        for field in self.info.private.fields() {
            if let Some(at) = field.position_in(&fields)
                && let Err(problem) = schema::check(&fields[at].ty, &field.ty)
            {
                let name = &field.name;
                keel::warn!("`{class}.{name}` has another type ({problem}), so it starts afresh");
                fields[at].name.clear();
                fields[at].was.clear();
            }
        }
        Type::Record(fields)
    }
}

/// Converts a row. An enum's value that is gone resets only the field that it is in.
fn carry(from: &Type, to: &Type, row: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    if schema::convert(from, to, &mut { row }, None, &mut out).is_ok() {
        return out;
    }
    out.clear();
    for field in to.fields() {
        let (alone, mut value) = (Type::Record(vec![field.clone()]), Vec::new());
        match schema::convert(from, &alone, &mut { row }, None, &mut value) {
            Ok(()) => out.extend(value),
            Err(_) => out.extend_from_slice(&field.default),
        }
    }
    out
}
