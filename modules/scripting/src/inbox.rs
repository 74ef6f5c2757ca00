//! What other modules say, gathered over a phase and handed to the scripts that it concerns.

use keel::prelude::*;
use keel::script::host::{Callback, Event};
use keel::script::{Note, Touch};
use keel::standard::net::{Joined, Left, NetMessage};
use keel::standard::perception::{Awareness, PerceptionEvent};
use keel::standard::physics::{Contact2d, Contact3d, ContactPhase};
use keel::standard::ui::ButtonEvent;

use crate::Scripts;
use crate::class::Class;
use crate::lifecycle::event;

/// The most callbacks of one class in one phase. Scripts that answer a broadcast with a broadcast
/// would otherwise fill the memory within a few steps.
const MAX_EVENTS: usize = 1 << 20;

#[derive(Default)]
pub struct Inbox {
    /// One whose entity is unset is for every script.
    waiting: Vec<Event>,
    /// This phase's messages, for the scripts that start in it.
    delivered: Vec<Event>,
}

impl Inbox {
    pub fn take_delivered(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.delivered)
    }
}

pub fn declare(module: &mut Declaration<Scripts>) {
    module.on(Scripts::note);
    module.on(Scripts::button);
    module.on(Scripts::relay::<Joined>);
    module.on(Scripts::relay::<Left>);
    module.on(Scripts::relay::<NetMessage>);
    module.on(Scripts::percept);
    module.on(Scripts::contact);
    module.on(Scripts::flat_contact);
}

impl Scripts {
    fn post(&self, event: Event) {
        if !self.classes.borrow().is_empty() {
            self.inbox.borrow_mut().waiting.push(event);
        }
    }

    fn note(&self, _: &Context, note: Note) -> Result<()> {
        let event = event(note.to, Callback::Message);
        let note = Some(note);
        self.post(Event { note, ..event });
        Ok(())
    }

    fn button(&self, ctx: &Context, button: ButtonEvent) -> Result<()> {
        let note = Note {
            to: button.entity,
            from: button.entity,
            name: "button".to_owned(),
            value: button.action.to_value(),
            ..Default::default()
        };
        self.note(ctx, note)
    }

    /// Tells every script of a message, under the name of its topic.
    fn relay<T: Message>(&self, ctx: &Context, message: T) -> Result<()> {
        let note = Note {
            name: T::TOPIC.to_owned(),
            value: message.to_value(),
            ..Note::default()
        };
        self.note(ctx, note)
    }

    fn percept(&self, _: &Context, news: PerceptionEvent) -> Result<()> {
        let callback = match news.change {
            Awareness::Perceived => Callback::Perceived,
            Awareness::Lost => Callback::Lost,
            Awareness::Forgotten => Callback::Forgotten,
            _ => return Ok(()),
        };
        self.post(Event {
            percept: Some(news.percept),
            ..event(news.agent, callback)
        });
        Ok(())
    }

    /// Each side hears on its collider's entity, and on its body's if that is another.
    fn contact(&self, _: &Context, contact: Contact3d) -> Result<()> {
        let callback = match (contact.trigger, contact.phase) {
            (false, ContactPhase::Begin) => Callback::CollisionBegin,
            (false, ContactPhase::End) => Callback::CollisionEnd,
            (true, ContactPhase::Begin) => Callback::OverlapBegin,
            (true, ContactPhase::End) => Callback::OverlapEnd,
        };
        let (a, b) = ((contact.a, contact.body_a), (contact.b, contact.body_b));
        let sides = [(a, b, contact.normal), (b, a, Vec3::ZERO - contact.normal)];
        for ((collider, body), (other_collider, other), normal) in sides {
            let touch = Some(Touch {
                other,
                other_collider,
                collider,
                point: contact.point,
                normal,
                impulse: contact.impulse,
                ..Default::default()
            });
            let body = Some(body).filter(|body| ![collider, Entity::NONE].contains(body));
            for event in [collider]
                .into_iter()
                .chain(body)
                .map(|e| event(e, callback))
            {
                self.post(Event { touch, ..event });
            }
        }
        Ok(())
    }

    fn flat_contact(&self, ctx: &Context, flat: Contact2d) -> Result<()> {
        let contact = Contact3d {
            a: flat.a,
            b: flat.b,
            phase: flat.phase,
            trigger: flat.trigger,
            body_a: flat.body_a,
            body_b: flat.body_b,
            point: flat.point.extend(0.0),
            normal: flat.normal.extend(0.0),
            impulse: flat.impulse,
            ..Default::default()
        };
        self.contact(ctx, contact)
    }

    pub fn deliver(&self, ctx: &Context) -> Result<()> {
        if self.running.get() || self.inbox.borrow().waiting.is_empty() {
            return Ok(());
        }
        let mut waiting = std::mem::take(&mut self.inbox.borrow_mut().waiting);
        let outcome = self.each(ctx, |class| {
            self.notify(ctx, class, share(class, &waiting)?)
        });
        waiting.retain(|event| event.callback == Callback::Message);
        self.inbox.borrow_mut().delivered = waiting;
        outcome
    }
}

/// The events that are for one class.
fn share(class: &Class, waiting: &[Event]) -> Result<Vec<Event>> {
    let (instances, mut events) = (class.instances.borrow(), Vec::new());
    for event in waiting {
        if event.entity == Entity::NONE {
            events.extend(instances.keys().map(|&entity| Event {
                entity,
                ..event.clone()
            }));
        } else if instances.contains_key(&event.entity) {
            events.push(event.clone());
        }
        if events.len() > MAX_EVENTS {
            return Err(Error::new(format_args!(
                "`{}` had over {MAX_EVENTS} events in one phase, so they were dropped; \
                 does it answer a broadcast with a broadcast?",
                class.name()
            )));
        }
    }
    Ok(events)
}
