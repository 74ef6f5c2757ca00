//! What a node knows of the agent that it runs for.

use std::any::{Any, type_name};
use std::cell::{OnceCell, Ref, RefCell, RefMut};
use std::ops::Deref;

use keel_abi::__macro::{enter, enter_mut};

use super::Blackboards;
use crate::script::Api;
use crate::world::World;
use crate::{Context, Data, Entity, Error, Result};

/// The agent that a node runs for. It has all the methods of a script's [`Api`] too.
pub struct Agent<'a> {
    pub(super) ctx: &'a Context,
    pub(super) entity: Entity,
    pub(super) dt: f32,
    pub(super) module: &'a dyn Any,
    /// Made when first used, since most ticks of most nodes need none.
    pub(super) api: OnceCell<Box<Api<'a>>>,
}

impl<'a> Deref for Agent<'a> {
    type Target = Api<'a>;

    fn deref(&self) -> &Api<'a> {
        self.api
            .get_or_init(|| Box::new(Api::new(self.ctx, self.entity)))
    }
}

impl<'a> Agent<'a> {
    /// The agent's entity.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// The seconds between the agent's ticks; in a service, between its runs.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The way to services, messages and commands.
    pub fn context(&self) -> &'a Context {
        self.ctx
    }

    /// The world.
    pub fn world(&self) -> World<'a> {
        self.ctx.world()
    }

    /// One of the agent's keys.
    pub fn key<T: Data>(&self, key: &str) -> Result<T> {
        self.ctx.service::<dyn Blackboards>().read(self.entity, key)
    }

    /// Writes one of the agent's keys.
    pub fn set_key(&self, key: &str, value: &impl Data) -> Result<()> {
        self.ctx
            .service::<dyn Blackboards>()
            .write(self.entity, key, value)
    }

    /// The module that declared the node.
    #[inline]
    pub fn module<M: 'static>(&self) -> Result<Ref<'a, M>> {
        enter(self.cell()?)
    }

    /// The same, to change it. While this is held, a call back into the module is refused.
    #[inline]
    pub fn module_mut<M: 'static>(&self) -> Result<RefMut<'a, M>> {
        enter_mut(self.cell()?)
    }

    #[inline]
    fn cell<M: 'static>(&self) -> Result<&'a RefCell<M>> {
        let other = || {
            Error::invalid(format_args!(
                "the node was not declared by `{}`",
                type_name::<M>()
            ))
        };
        self.module.downcast_ref().ok_or_else(other)
    }
}
