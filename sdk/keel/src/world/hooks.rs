//! Declaring component types, and attaching behaviour to them.

use std::cell::RefCell;
use std::marker::PhantomData;

use keel_abi::__macro::enter_mut;

use super::Component;
use super::provider::{ComponentType, Declared, Hook, HookOutcome, WorldService};
use crate::declaration::Dispatcher;
use crate::{Context, Data, Declaration, Dispatch, Entity, Error, Result, Service, Value};

/// Makes and drops what a component stands for, such as a rigid body.
///
/// Hooks run when a phase settles. A swap that hands state over fires none of them, so what they
/// make belongs in the module's state. After a start without state, `on_start` runs for them all.
pub trait Hooks<T: Component> {
    /// The component is enabled and all that it needs is active. An error leaves it inactive, with
    /// that reason, until it is written again.
    fn on_start(&mut self, ctx: &Context, entity: Entity, component: T) -> Result<()>;

    /// The component is stopping, after its dependents. It and all that it needs can still be read.
    fn on_stop(&mut self, ctx: &Context, entity: Entity);

    /// Another module wrote a `live` field. Returns whether dependents should hear of it. An error
    /// stops the component.
    fn on_live(&mut self, _ctx: &Context, _entity: Entity, _component: T) -> Result<bool> {
        Ok(true)
    }

    /// The target of a `live` dependency changed. Returns the same as [`Hooks::on_live`].
    fn on_dependency(&mut self, _ctx: &Context, _entity: Entity, _component: T) -> Result<bool> {
        Ok(true)
    }
}

impl<M: 'static> Declaration<M> {
    /// Requires the world, for a module that declares no component of its own.
    pub fn requires_world(&mut self) {
        self.requires::<dyn WorldService>();
    }

    /// Declares a component type, and requires the world. Any number of modules may declare one.
    pub fn component<T: Component>(&mut self) {
        self.component_type::<T>(false, |_, ctx, function, input| {
            serve::<T>(ctx, function, input, &|_, _| Ok(Vec::new()))
        });
    }

    /// Declares a component type and supplies its [`Hooks`], which only one module may.
    pub fn hooks<T: Component>(&mut self)
    where
        M: Hooks<T>,
    {
        self.component_type::<T>(true, |module, ctx, function, input| {
            serve::<T>(ctx, function, input, &|hook, entities| {
                run_hooks::<M, T>(&mut *enter_mut(module)?, ctx, hook, entities)
            })
        });
    }

    fn component_type<T: Component>(&mut self, hooks: bool, dispatch: Dispatcher<M>) {
        self.requires_world();
        let exports = &mut self.manifest.exports;
        let earlier = exports.iter().position(|export| {
            export.table.service == <dyn ComponentType>::NAME
                && export.extension.as_deref() == Some(T::NAME)
        });
        match earlier {
            Some(position) if hooks => drop(exports.remove(position)),
            Some(_) => return,
            None => {}
        }
        let schema = T::schema();
        let info = Declared {
            schema,
            hooks,
            ..Default::default()
        }
        .to_value();
        self.export::<dyn ComponentType>(Some(T::NAME), info, dispatch);
    }
}

type RunHooks<'a> = &'a dyn Fn(Hook, &[Entity]) -> Result<Vec<HookOutcome>>;

struct Provider<'a, T>(RunHooks<'a>, PhantomData<T>);

fn serve<T: Component>(ctx: &Context, at: u32, input: &[u8], hooks: RunHooks) -> Result<Vec<u8>> {
    let provider = RefCell::new(Provider::<T>(hooks, PhantomData));
    <dyn ComponentType>::dispatch(&provider, ctx, at, input)
}

impl<T: Component> ComponentType for Provider<'_, T> {
    fn hook(&self, _: &Context, hook: Hook, entities: &[Entity]) -> Result<Vec<HookOutcome>> {
        self.0(hook, entities)
    }

    fn migrate(&self, _: &Context, from: u32, mut components: Vec<Value>) -> Result<Vec<Value>> {
        (components.iter_mut()).try_for_each(|fields| T::migrate(from, fields))?;
        Ok(components)
    }
}

fn run_hooks<M: Hooks<T>, T: Component>(
    module: &mut M,
    ctx: &Context,
    hook: Hook,
    entities: &[Entity],
) -> Result<Vec<HookOutcome>> {
    let run = match hook {
        Hook::Start => |module: &mut M, ctx: &Context, entity, component| {
            module.on_start(ctx, entity, component).map(|()| true)
        },
        Hook::Live => M::on_live,
        Hook::Dependency => M::on_dependency,
        Hook::Stop => {
            entities.iter().for_each(|e| module.on_stop(ctx, *e));
            return Ok(Vec::new());
        }
    };
    let components = ctx.world().get_all::<T>(entities)?;
    let outcomes = entities.iter().zip(components).map(|(entity, component)| {
        let component = component.ok_or_else(|| Error::new("the component is gone"));
        let outcome = component.and_then(|component| run(module, ctx, *entity, component));
        HookOutcome {
            pass_on: outcome == Ok(true),
            error: outcome.err().map(|error| error.to_string()),
            ..Default::default()
        }
    });
    Ok(outcomes.collect())
}
