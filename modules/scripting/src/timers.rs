//! Timers, counted in steps.

use std::collections::{BTreeMap, BTreeSet};

use keel::prelude::*;
use keel::script::host::{Callback, Event};

use crate::lifecycle::event;

#[derive(Data, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub entity: Entity,
    pub class: String,
    pub name: String,
}

#[derive(Data, Clone, Default)]
pub struct Running {
    pub key: Key,
    pub due: u64,
    /// The steps between its calls; zero if it has one.
    pub period: u64,
}

#[derive(Default)]
pub struct Timers {
    /// Each one's step and period.
    running: BTreeMap<Key, (u64, u64)>,
    queue: BTreeSet<(u64, Key)>,
}

impl Timers {
    pub fn start(&mut self, Running { key, due, period }: Running) {
        self.cancel(key.clone());
        self.queue.insert((due, key.clone()));
        self.running.insert(key, (due, period));
    }

    pub fn cancel(&mut self, key: Key) {
        if let Some((due, _)) = self.running.remove(&key) {
            self.queue.remove(&(due, key));
        }
    }

    pub fn cancel_all(&mut self, entity: Entity, class: &str) {
        let first = Key {
            entity,
            class: class.to_owned(),
            name: String::new(),
        };
        let keys = self.running.range(first..).map(|(key, _)| key);
        let keys = keys.take_while(|key| key.entity == entity && key.class == class);
        for key in keys.cloned().collect::<Vec<_>>() {
            self.cancel(key);
        }
    }

    pub fn rename(&mut self, class: &str, to: &str) {
        for mut timer in std::mem::take(self).list() {
            if timer.key.class == class {
                to.clone_into(&mut timer.key.class);
            }
            self.start(timer);
        }
    }

    /// The callbacks that are due, by class.
    pub fn take_due(&mut self, step: u64) -> BTreeMap<String, Vec<Event>> {
        let mut events = BTreeMap::<String, Vec<Event>>::new();
        while self.queue.first().is_some_and(|(due, _)| *due <= step)
            && let Some((_, key)) = self.queue.pop_first()
        {
            events.entry(key.class.clone()).or_default().push(Event {
                timer: key.name.clone(),
                ..event(key.entity, Callback::Timer)
            });
            if let Some((_, period @ 1..)) = self.running.remove(&key) {
                let due = step.saturating_add(period);
                self.start(Running { key, due, period });
            }
        }
        events
    }

    pub fn list(&self) -> Vec<Running> {
        let running = self.running.iter().map(|(key, &(due, period))| Running {
            key: key.clone(),
            due,
            period,
        });
        running.collect()
    }
}
