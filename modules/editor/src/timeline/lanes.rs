//! What each watched agent was doing, step by step.

use std::collections::BTreeMap;

use keel::prelude::*;

use crate::answers::Answer;
use crate::{Editor, params};

/// Watching costs time and memory, so of a crowd only the first are watched, and any that is selected.
const UNASKED: usize = 24;

#[derive(Default)]
pub struct Lanes {
    pub watched: BTreeMap<Entity, Lane>,
    /// How many entities have a tree.
    pub agents: usize,
}

#[derive(Default)]
pub struct Lane {
    pub stretches: Vec<Stretch>,
    /// The nodes that have started and not ended, from the outermost, each with its path and its reason.
    running: Vec<(Value, String, String)>,
    /// The last step that has been read.
    read_to: Option<u64>,
}

/// The steps in which one leaf was the latest to have started.
pub struct Stretch {
    pub from: u64,
    /// Unset while it lasts.
    pub to: Option<u64>,
    /// The named nodes above it, and itself.
    pub branch: Vec<String>,
    /// Which child to take at each level to reach it.
    pub path: Vec<u32>,
    pub why: String,
    /// The event that ended it.
    pub ending: String,
}

impl Lanes {
    pub fn watch(&mut self, editor: Editor) {
        let agents = editor.world().members("behavior").unwrap_or_default();
        self.agents = agents.len();
        if editor.is_editing() {
            for (entity, _) in self
                .watched
                .extract_if(.., |entity, _| !agents.contains(entity))
            {
                _ = editor.call("bt.watch", params! { entity: entity, on: false });
            }
        }
        let selected = editor.primary().filter(|entity| agents.contains(entity));
        let room = UNASKED.saturating_sub(self.watched.len());
        let unwatched = Vec::from_iter(
            agents
                .into_iter()
                .filter(|entity| !self.watched.contains_key(entity))
                .take(room),
        );
        for entity in unwatched.into_iter().chain(selected) {
            if editor.call("bt.watch", params! { entity: entity }).is_ok() {
                self.watched.entry(entity).or_default();
            }
        }
    }

    /// For when steps have run again, perhaps differently.
    pub fn forget(&mut self) {
        self.watched
            .values_mut()
            .for_each(|lane| *lane = Lane::default());
    }
}

impl Lane {
    pub fn catch_up(&mut self, editor: Editor, entity: Entity, start: u64, end: u64) {
        let from = self.read_to.replace(end).map_or(start + 1, |last| last + 1);
        if from <= end {
            let history = editor.call(
                "bt.history",
                params! { entity: entity, from: from, to: end },
            );
            history
                .unwrap_or_default()
                .items()
                .iter()
                .for_each(|decision| self.note(decision));
        }
    }

    fn note(&mut self, decision: &Value) {
        let (frame, event, path) = (
            decision.number("frame") as u64,
            decision.text("event"),
            decision.part("path"),
        );
        let is_inside = |inner: &Value, outer: &Value| inner.items().starts_with(outer.items());
        let is_latest = self
            .running
            .last()
            .is_some_and(|(latest, ..)| latest == path);
        if event != "start" {
            self.running.retain(|(other, ..)| !is_inside(other, path));
            if let Some(last) = self
                .stretches
                .last_mut()
                .filter(|last| is_latest && last.to.is_none())
            {
                (last.to, last.ending) = (Some(frame), event.to_owned());
            }
            return;
        }
        // A parent that starts with its child has no stretch of its own, and a parallel one yields to the next.
        let is_child = self
            .running
            .last()
            .is_some_and(|(latest, ..)| is_inside(path, latest));
        self.stretches
            .pop_if(|last| is_child && last.to.is_none() && last.from == frame);
        if let Some(last) = self.stretches.last_mut() {
            last.to.get_or_insert(frame);
        }
        self.running.push((
            path.clone(),
            decision.text("node").to_owned(),
            decision.text("why").to_owned(),
        ));
        let branch = || {
            self.running
                .iter()
                .filter(|(other, ..)| is_inside(path, other))
        };
        let reasons = branch()
            .filter(|(.., why)| !why.is_empty())
            .map(|(_, name, why)| format!("{name}: {why}"));
        self.stretches.push(Stretch {
            from: frame,
            to: None,
            path: Vec::from_value(path).unwrap_or_default(),
            branch: branch().map(|(_, name, _)| name.clone()).collect(),
            why: Vec::from_iter(reasons).join("\n"),
            ending: String::new(),
        });
    }
}
