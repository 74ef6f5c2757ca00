//! When callbacks run.
//!
//! Events are delivered just before the world settles, so what they despawn goes at once. `create`
//! runs just after, so every script that started together can be reached from it.

use std::rc::Rc;

use keel::prelude::*;
use keel::script::host::{Callback, Event, Fault, ScriptHostClient};
use keel::standard::render::DebugLines;
use keel::world::Mode;
use keel::world::provider::Hook;

use crate::Scripts;
use crate::class::{Class, Instance};

pub type Postponed = (Rc<Class>, Hook, Vec<Entity>);

const BEFORE_WORLD: i32 = -10;
const AFTER_WORLD: i32 = 10;

pub fn declare(module: &mut Declaration<Scripts>) {
    module.system_at(Phase::PreUpdate, i32::MIN, Scripts::begin_step);
    module.system(Phase::Update, Scripts::update);
    module.system_at(Phase::PostUpdate, i32::MAX, Scripts::end_step);
    module.system(Phase::Frame, Scripts::frame);
    module.system_at(Phase::Settle, BEFORE_WORLD, Scripts::deliver);
    module.system_at(Phase::Settle, AFTER_WORLD, Scripts::create);
    module.system_at(Phase::ModulesChanged, AFTER_WORLD, Scripts::follow_code);
}

pub fn event(entity: Entity, callback: Callback) -> Event {
    Event {
        entity,
        callback,
        ..Event::default()
    }
}

impl Scripts {
    fn begin_step(&self, _: &Context) -> Result<()> {
        self.lines.borrow_mut().clear();
        self.stepping.set(true);
        Ok(())
    }

    fn end_step(&self, _: &Context) -> Result<()> {
        self.stepping.set(false);
        Ok(())
    }

    fn update(&self, ctx: &Context) -> Result<()> {
        if self.classes.borrow().is_empty() {
            return Ok(());
        }
        let mut due = self.timers.borrow_mut().take_due(ctx.time().step);
        let timers = self.each(ctx, |class| {
            self.notify(ctx, class, due.remove(class.name()).unwrap_or_default())
        });
        timers.and(self.each(ctx, |class| {
            let faults = self.call(ctx, class, |host| host.tick(class.name(), false))?;
            self.stir(class);
            class.suffer(ctx, &faults)
        }))
    }

    fn frame(&self, ctx: &Context) -> Result<()> {
        let mut outcome = Ok(());
        for class in self.all().iter().filter(|class| !class.is_empty()) {
            outcome = outcome.and(self.frame_of(ctx, class));
        }
        let lines = self.lines.borrow().clone();
        if !lines.is_empty() && ctx.world().mode()? == Mode::Play {
            ctx.send(&DebugLines {
                lines,
                ..Default::default()
            })?;
        }
        outcome
    }

    fn frame_of(&self, ctx: &Context, class: &Class) -> Result<()> {
        let faults = self.call(ctx, class, |host| host.tick(class.name(), true))?;
        if faults.is_empty() {
            return Ok(());
        }
        class.log(ctx, &faults);
        // Stopping an instance changes the simulation, so it goes through the journal.
        let entities: Vec<Entity> = faults.iter().map(|fault| fault.entity).collect();
        let mut params = Value::map([("class", class.name().into())]);
        params.set("entities", entities.to_value());
        ctx.command("script.halt", &params).map(drop)
    }

    pub fn follow_code(&self, ctx: &Context) -> Result<()> {
        (self.classes.borrow_mut()).retain(|_, class| class.host.is_some() || !class.is_empty());
        self.refill(ctx)?;
        self.create(ctx)
    }

    fn create(&self, ctx: &Context) -> Result<()> {
        if self.running.get() {
            return Ok(());
        }
        if !self.stepping.get() {
            let exposed = self.all().into_iter().filter(|class| class.exposed());
            exposed.for_each(|class| class.stirred.set(true));
        }
        let notes = self.inbox.borrow_mut().take_delivered();
        self.each(ctx, |class| {
            let mut newborn = class.newborn.take();
            newborn.sort();
            newborn.retain(
                |entity| match class.instances.borrow_mut().get_mut(entity) {
                    Some(instance) => !std::mem::replace(&mut instance.created, true),
                    None => false,
                },
            );
            let creates = newborn.iter().map(|e| event(*e, Callback::Create));
            // These were sent to a script in the phase that spawned it.
            let early = (notes.iter()).filter(|note| newborn.binary_search(&note.entity).is_ok());
            self.notify(ctx, class, creates.chain(early.cloned()).collect())
        })
    }

    /// Does `work` for each class that has instances, and publishes what their code changed. One
    /// class's error costs the others nothing.
    pub fn each(&self, ctx: &Context, mut work: impl FnMut(&Class) -> Result<()>) -> Result<()> {
        let mut outcome = Ok(());
        for class in self.all().iter().filter(|class| !class.is_empty()) {
            outcome = outcome.and(work(class));
            for (class, hook, entities) in self.postponed.take() {
                outcome = outcome.and(self.run_hook(ctx, class, hook, &entities));
            }
        }
        outcome.and(self.publish(ctx))
    }

    fn publish(&self, ctx: &Context) -> Result<()> {
        let mut outcome = Ok(());
        for class in self.all().iter().filter(|class| class.stirred.take()) {
            outcome = outcome.and(class.publish(ctx));
        }
        outcome
    }

    /// A script may hold others of its host by reference, and change them without a call.
    fn stir(&self, class: &Class) {
        let id = |class: &Class| class.host.as_ref().map(|host| host.id);
        let classes = self.classes.borrow();
        let kin = classes.values().filter(|other| id(other) == id(class));
        kin.for_each(|other| other.stirred.set(true));
    }

    pub fn notify(&self, ctx: &Context, class: &Class, mut events: Vec<Event>) -> Result<()> {
        events.retain(|event| {
            let instances = class.instances.borrow();
            let hears =
                |i: &Instance| i.created && (!i.halted || event.callback == Callback::Destroy);
            instances.get(&event.entity).is_some_and(hears)
        });
        if events.is_empty() {
            return Ok(());
        }
        let faults = self.call(ctx, class, |host| host.notify(class.name(), &events))?;
        self.stir(class);
        class.suffer(ctx, &faults)
    }

    fn call(
        &self,
        ctx: &Context,
        class: &Class,
        callbacks: impl FnOnce(ScriptHostClient) -> Result<Vec<Fault>>,
    ) -> Result<Vec<Fault>> {
        if !self.settings.callbacks {
            return Ok(Vec::new());
        }
        let host = class.client(ctx)?;
        self.running.set(true);
        let faults = callbacks(host);
        self.running.set(false);
        faults
    }

    pub fn run_hook(
        &self,
        ctx: &Context,
        class: Rc<Class>,
        hook: Hook,
        entities: &[Entity],
    ) -> Result<()> {
        let mut entities = entities.to_vec();
        if self.running.get() {
            self.postponed.borrow_mut().push((class, hook, entities));
            return Ok(());
        }
        self.refill(ctx)?;
        entities.sort();
        entities.retain(|entity| class.has(*entity) != (hook == Hook::Start));
        match hook {
            _ if entities.is_empty() => Ok(()),
            Hook::Start => start(ctx, &class, &entities),
            Hook::Stop => self.stop(ctx, &class, &entities),
            Hook::Live => class.pull(ctx, &entities),
            _ => Ok(()),
        }
    }

    fn stop(&self, ctx: &Context, class: &Class, entities: &[Entity]) -> Result<()> {
        let outcome = class.client(ctx).map_or(Ok(()), |host| {
            let events = entities.iter().map(|e| event(*e, Callback::Destroy));
            let destroyed = self.notify(ctx, class, events.collect());
            (destroyed.and(self.publish(ctx))).and(host.remove(class.name(), entities))
        });
        class.last_read.take();
        for entity in entities {
            class.instances.borrow_mut().remove(entity);
            self.timers.borrow_mut().cancel_all(*entity, class.name());
        }
        outcome
    }
}

fn start(ctx: &Context, class: &Class, entities: &[Entity]) -> Result<()> {
    class.client(ctx)?.add(class.name(), entities)?;
    let fresh = entities.iter().map(|entity| (*entity, Instance::default()));
    class.instances.borrow_mut().extend(fresh);
    class.newborn.borrow_mut().extend(entities);
    class.pull(ctx, entities)
}
