//! One script class, and what is known of its instances.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use keel::prelude::*;
use keel::script::PREFIX;
use keel::script::host::{ClassInfo, Fault, ScriptHost, ScriptHostClient};
use keel::world::Mode;
use keel::world::provider::ComponentSchema;
use keel::{Extension, Type};

use crate::saving::Private;

#[derive(Default)]
pub struct Class {
    pub info: ClassInfo,
    /// Unset once the code is gone.
    pub host: Option<Extension>,
    /// The view through which its component is read and written.
    pub shape: Vec<u8>,
    /// This module's name in the config, by which the world knows its writes.
    pub writer: String,
    pub instances: RefCell<BTreeMap<Entity, Instance>>,
    /// The instances that wait for their `create`.
    pub newborn: RefCell<Vec<Entity>>,
    /// The private fields as they were last saved.
    pub private: RefCell<Private>,
    pub standing: Cell<Standing>,
    /// Whether its host has run code since the public fields were last published.
    pub stirred: Cell<bool>,
    /// Every public row at that time, if none has been written since: one comparison then covers all.
    pub last_read: RefCell<Option<Vec<u8>>>,
    /// The last shape given to `Scripting::row` that had the class's layout.
    pub known_shape: RefCell<Vec<u8>>,
}

#[derive(Default)]
pub struct Instance {
    /// Its public fields when it and its component last agreed.
    pub published: Vec<u8>,
    pub created: bool,
    /// Whether a fault has stopped it.
    pub halted: bool,
}

/// Whether the host holds the instances.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Standing {
    /// It has new code, and no instances yet.
    #[default]
    Reloaded,
    /// What it holds is from before a restore.
    Restored,
    Held,
}

impl Class {
    pub fn name(&self) -> &str {
        &self.info.name
    }

    pub fn component(&self) -> String {
        format!("{PREFIX}{}", self.info.name)
    }

    /// Whether the world is to have its component type.
    pub fn offered(&self) -> bool {
        self.host.as_ref().is_some_and(|host| !host.leaving)
    }

    /// Whether its instances can change without a call from here, as a C# tree node changes them.
    pub fn exposed(&self) -> bool {
        (self.host.as_ref()).is_some_and(|host| host.info.get("sealed") != Some(&Value::Bool(true)))
    }

    pub fn has(&self, entity: Entity) -> bool {
        self.instances.borrow().contains_key(&entity)
    }

    pub fn is_empty(&self) -> bool {
        self.instances.borrow().is_empty()
    }

    pub fn entities(&self, chosen: impl Fn(&Instance) -> bool) -> Vec<Entity> {
        let instances = self.instances.borrow();
        let instances = instances.iter().filter(|(_, instance)| chosen(instance));
        instances.map(|(entity, _)| *entity).collect()
    }

    pub fn client<'a>(&self, ctx: &'a Context) -> Result<ScriptHostClient<'a>> {
        let gone = || Error::new(format_args!("the class `{}` is gone", self.name()));
        let host = self.host.as_ref().ok_or_else(gone)?;
        Ok(ctx.extension::<dyn ScriptHost>(host.id))
    }

    /// Its component type. Every field is live, so that a write never makes an instance again.
    pub fn schema(&self) -> ComponentSchema {
        let mut fields = self.info.public.fields().to_vec();
        fields.iter_mut().for_each(|field| field.live = true);
        let was = self.info.was.iter().map(|was| format!("{PREFIX}{was}"));
        ComponentSchema {
            name: self.component(),
            doc: self.info.doc.clone(),
            was: was.collect(),
            version: 1,
            hosted: true,
            authority: true,
            replicated: true,
            starts_in: Mode::Play,
            ty: Type::Record(fields),
            ..ComponentSchema::default()
        }
    }

    pub fn halt(&self, ctx: &Context, entity: Entity) -> Result<()> {
        match self.instances.borrow_mut().get_mut(&entity) {
            Some(instance) => instance.halted = true,
            None => return Ok(()),
        }
        self.client(ctx)?.halt(self.name(), &[entity])
    }

    /// Stops the instances whose callbacks failed, and says why.
    pub fn suffer(&self, ctx: &Context, faults: &[Fault]) -> Result<()> {
        self.log(ctx, faults);
        (faults.iter()).try_for_each(|fault| self.halt(ctx, fault.entity))
    }

    pub fn log(&self, ctx: &Context, faults: &[Fault]) {
        const MAX_SHOWN: usize = 10;
        let class = self.name();
        for Fault {
            entity, message, ..
        } in faults.iter().take(MAX_SHOWN)
        {
            let entity = match ctx.world().name(*entity) {
                Ok(name) if !name.is_empty() => format!("`{name}` ({entity})"),
                _ => format!("entity {entity}"),
            };
            keel::error!("`{class}` on {entity} is stopped until the next reload: {message}");
        }
        if let more @ 1.. = faults.len().saturating_sub(MAX_SHOWN) {
            keel::error!("`{class}` is stopped on {more} more entities");
        }
    }
}
