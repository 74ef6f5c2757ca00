//! The host of one Rust class: its instances, in order of entity id.

use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;

use super::class::describe;
use super::host::{Callback, ClassInfo, Event, Fault, HostInfo, Part, ScriptHost};
use super::stack::traced;
use super::watch::Image;
use super::{Api, Script};
use crate::{Context, Data, Declaration, Dispatch, Entity, Error, ErrorKind, Result};

/// An update that calls out ends the lease of the transforms. The next begins this many updates
/// later, and each further one waits four times as long, so a batch pays for few leases.
const PATIENCE: usize = 32;
/// A class with fewer instances left to update doesn't earn a lease back.
const LEAST_LEFT: usize = 16;

impl<M: 'static> Declaration<M> {
    /// Adds a script class. Its instances are kept and saved apart from the module's own state.
    pub fn script<S: Script>(&mut self) {
        self.uses_script_api();
        let pool = Rc::new(RefCell::new(Pool::<S> {
            slots: RefCell::default(),
            adopted: Cell::new(false),
            lacks: Default::default(),
            stirred: Cell::new(false),
        }));
        let info = HostInfo {
            sealed: true,
            ..HostInfo::default()
        }
        .to_value();
        self.export::<dyn ScriptHost>(Some(S::NAME), info, move |_, ctx, at, input| {
            <dyn ScriptHost>::dispatch(&pool, ctx, at, input)
        });
    }
}

struct Pool<S> {
    slots: RefCell<Vec<Slot<S>>>,
    adopted: Cell<bool>,
    /// Whether the class is known to have no `update`, and no `frame`.
    lacks: [Cell<bool>; 2],
    /// Whether a public field may have changed since `scripting` last asked.
    stirred: Cell<bool>,
}

struct Slot<S> {
    entity: Entity,
    halted: Cell<bool>,
    script: RefCell<S>,
}

impl<S: Script> Slot<S> {
    fn find(slots: &[Self], entity: Entity) -> Result<&Self> {
        let at = slots.binary_search_by_key(&entity, |slot| slot.entity);
        let lacking = |_| Error::invalid(format_args!("entity {entity} has no `{}`", S::NAME));
        Ok(&slots[at.map_err(lacking)?])
    }

    #[inline(always)]
    fn enter(&self) -> Result<RefMut<'_, S>> {
        self.script.try_borrow_mut().map_err(|_| running(S::NAME))
    }
}

#[cold]
fn running(class: &str) -> Error {
    let cause = format_args!("this `{class}` is the one that is running; use `self`");
    Error::of(ErrorKind::Busy, cause)
}

impl<S: Script> Pool<S> {
    fn frames(slots: &[Slot<S>], api: &mut Api) -> Result<()> {
        for slot in slots.iter().filter(|slot| !slot.halted.get()) {
            api.entity = slot.entity;
            slot.enter()?.frame(api)?;
            if api.lacks_callback.get() {
                break;
            }
        }
        Ok(())
    }

    fn updates(&self, mut slots: &[Slot<S>], api: &mut Api) -> Result<()> {
        let mut patience = PATIENCE;
        while !slots.is_empty() && !api.lacks_callback.get() {
            if slots.len() >= LEAST_LEFT {
                api.transforms.borrow()?;
                slots = self.update_while_quiet(slots, api)?;
            }
            let (mut unleased, later) = slots.split_at(patience.min(slots.len()));
            while !unleased.is_empty() && !api.lacks_callback.get() {
                unleased = self.update_while_quiet(unleased, api)?;
            }
            (slots, patience) = (later, patience * 4);
        }
        Ok(())
    }

    /// Runs updates until one calls out, and gives the slots after it.
    fn update_while_quiet<'a>(&self, slots: &'a [Slot<S>], api: &mut Api) -> Result<&'a [Slot<S>]> {
        let (mut rest, mut changed) = (slots.iter(), 0);
        api.called_out.set(false);
        for slot in rest.by_ref() {
            if slot.halted.get() {
                continue;
            }
            api.entity = slot.entity;
            api.transforms.turn_to(slot.entity);
            let Ok(mut script) = slot.script.try_borrow_mut() else {
                return Err(running(S::NAME));
            };
            let before = Image::of(&*script);
            script.update(api)?;
            changed |= before.difference(&*script);
            if api.called_out.get() {
                break;
            }
        }
        self.stirred.update(|stirred| stirred || changed != 0);
        Ok(rest.as_slice())
    }

    fn call(script: &mut S, api: &Api, event: &Event) -> Result<()> {
        match (event.callback, &event.touch, &event.note, &event.percept) {
            (Callback::Create, ..) => script.create(api),
            (Callback::Destroy, ..) => script.destroy(api),
            (Callback::CollisionBegin, Some(touch), ..) => script.collision_begin(api, touch),
            (Callback::CollisionEnd, Some(touch), ..) => script.collision_end(api, touch),
            (Callback::OverlapBegin, Some(touch), ..) => script.overlap_begin(api, touch),
            (Callback::OverlapEnd, Some(touch), ..) => script.overlap_end(api, touch),
            (Callback::Message, _, Some(note), _) => script.message(api, note),
            (Callback::Timer, ..) => script.timer(api, &event.timer),
            (Callback::Perceived, .., Some(percept)) => script.perceived(api, percept),
            (Callback::Lost, .., Some(percept)) => script.lost(api, percept),
            (Callback::Forgotten, .., Some(percept)) => script.forgotten(api, percept),
            _ => Ok(()),
        }
    }

    fn slots_mut(&self) -> Result<RefMut<'_, Vec<Slot<S>>>> {
        self.slots.try_borrow_mut().map_err(|_| running(S::NAME))
    }
}

fn fault(entity: Entity, error: &Error) -> Fault {
    let message = error.to_string();
    Fault {
        entity,
        message,
        ..Default::default()
    }
}

impl<S: Script> ScriptHost for Pool<S> {
    fn classes(&self, _: &Context) -> Result<Vec<ClassInfo>> {
        Ok(vec![ClassInfo {
            adopted: self.adopted.get(),
            ..describe::<S>()
        }])
    }

    fn reset(&self, _: &Context, _: &str) -> Result<()> {
        self.slots_mut()?.clear();
        self.adopted.set(true);
        Ok(())
    }

    fn add(&self, _: &Context, _: &str, entities: &[Entity]) -> Result<()> {
        let mut slots = self.slots_mut()?;
        let last = slots.last().map(|slot| slot.entity);
        slots.extend(entities.iter().map(|&entity| Slot {
            entity,
            halted: Cell::new(false),
            script: RefCell::default(),
        }));
        if last > entities.first().copied() {
            slots.sort_by_key(|slot| slot.entity);
        }
        Ok(())
    }

    fn remove(&self, _: &Context, _: &str, entities: &[Entity]) -> Result<()> {
        (self.slots_mut()?).retain(|slot| entities.binary_search(&slot.entity).is_err());
        Ok(())
    }

    fn halt(&self, _: &Context, _: &str, entities: &[Entity]) -> Result<()> {
        let slots = self.slots.borrow();
        let halt = |&entity: &Entity| Slot::find(&slots, entity).map(|slot| slot.halted.set(true));
        entities.iter().try_for_each(halt)
    }

    fn read(&self, _: &Context, _: &str, part: Part, entities: &[Entity]) -> Result<Vec<u8>> {
        let (slots, public, mut rows) = (self.slots.borrow(), part == Part::Public, Vec::new());
        if entities.is_empty() {
            rows.reserve(slots.len() * S::SIZE.unwrap_or(0));
            for slot in slots.iter() {
                slot.enter()?.pack_part(public, &mut rows);
            }
        }
        for &entity in entities {
            (Slot::find(&slots, entity)?.enter()?).pack_part(public, &mut rows);
        }
        Ok(rows)
    }

    fn write(
        &self,
        _: &Context,
        _: &str,
        part: Part,
        entities: &[Entity],
        mut rows: &[u8],
    ) -> Result<()> {
        let slots = self.slots.borrow();
        self.stirred.set(true);
        for &entity in entities {
            (Slot::find(&slots, entity)?.enter()?).unpack_part(part == Part::Public, &mut rows)?;
        }
        Ok(())
    }

    fn tick(&self, ctx: &Context, _: &str, frame: bool) -> Result<Vec<Fault>> {
        let (all, lacks) = (self.slots.borrow(), &self.lacks[usize::from(frame)]);
        let (mut slots, mut faults) = (&all[..], Vec::new());
        while let (false, Some(first)) = (lacks.get(), slots.first()) {
            let mut api = Api::of_class(ctx, first.entity, S::NAME);
            let outcome = traced(|| match frame {
                true => Self::frames(slots, &mut api),
                false => self.updates(slots, &mut api),
            });
            lacks.set(api.lacks_callback.get());
            let Err(error) = outcome else {
                break;
            };
            self.stirred.set(true);
            faults.push(fault(api.entity, &error));
            slots = &slots[slots.partition_point(|slot| slot.entity <= api.entity)..];
        }
        Ok(faults)
    }

    fn stirred(&self, _: &Context, _: &str) -> Result<bool> {
        Ok(self.stirred.take())
    }

    fn notify(&self, ctx: &Context, _: &str, events: &[Event]) -> Result<Vec<Fault>> {
        let (slots, mut faults) = (self.slots.borrow(), Vec::new());
        let mut api = Api::of_class(ctx, Entity::NONE, S::NAME);
        self.stirred.set(true);
        for event in events {
            let slot = Slot::find(&slots, event.entity)?;
            if slot.halted.get() && event.callback != Callback::Destroy {
                continue;
            }
            api.entity = event.entity;
            if let Err(error) = traced(|| Self::call(&mut *slot.enter()?, &api, event)) {
                slot.halted.set(true);
                faults.push(fault(event.entity, &error));
            }
        }
        Ok(faults)
    }
}
