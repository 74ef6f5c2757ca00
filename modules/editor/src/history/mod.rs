//! Undo and redo.
//!
//! The world records its own changes, so an edit is any command. Edits gather in an open entry until
//! the click, drag or typing that makes them ends. What happens outside the world, as to a file, is a
//! step that names the commands which redo and undo it.

mod files;

use keel::prelude::*;

pub use files::{replace_file, write_whole};

use crate::{Editor, params};

/// The oldest entries go when there are more than this many, or they take more bytes than this.
const LIMITS: (usize, u64) = (1000, 256 << 20);

/// A command with its parameters.
#[derive(Data, Clone, Default)]
pub struct Call {
    /// The command's name.
    #[keel(required)]
    pub command: String,
    /// Its parameters.
    pub params: Value,
}

#[derive(Data, Clone, Default)]
struct Step {
    redo: Call,
    undo: Call,
}

#[derive(Data, Clone, Default)]
struct Entry {
    label: String,
    /// The world's change set.
    changes: Vec<Value>,
    steps: Vec<Step>,
    /// The scene's version before and after it.
    versions: Vec<u64>,
    selected_before: Vec<Entity>,
    selected_after: Vec<Entity>,
    bytes: u64,
}

#[derive(Data, Clone, Default)]
pub struct History {
    done: Vec<Entry>,
    undone: Vec<Entry>,
    open: Option<Entry>,
    /// The widget that was held as the open entry's first frame ended; zero for none.
    holder: Option<u32>,
    /// Stands for the scene's content, so that undoing back to a save leaves nothing unsaved.
    version: u64,
    last_version: u64,
    /// The editor's revision when the world's changes were last taken.
    taken_at: u64,
}

impl Call {
    pub fn new(command: &str, params: Value) -> Self {
        Self {
            command: command.to_owned(),
            params,
        }
    }
}

impl History {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    /// The labels of what can be undone and redone, each with the next last.
    pub fn labels(&self) -> [Vec<String>; 2] {
        [&self.done, &self.undone]
            .map(|entries| entries.iter().map(|entry| entry.label.clone()).collect())
    }

    fn push(&mut self, mut entry: Entry) {
        if entry.changes.is_empty() && entry.steps.is_empty() {
            return;
        }
        if !entry.changes.is_empty() {
            self.last_version += 1;
            entry.versions = vec![self.version, self.last_version];
            self.version = self.last_version;
        }
        entry.bytes = entry.to_bytes().len() as u64;
        self.done.push(entry);
        self.undone.clear();
        let bytes = |entries: &[Entry]| entries.iter().map(|entry| entry.bytes).sum::<u64>();
        while self.done.len() > LIMITS.0 || self.done.len() > 1 && bytes(&self.done) > LIMITS.1 {
            self.done.remove(0);
        }
    }
}

impl Editor<'_> {
    /// Runs a command that changes the world, as a part of the undo entry with this label. During
    /// play it is no entry, and lasts until Stop.
    pub fn edit(self, label: &str, command: &str, params: Value) -> Result<Value> {
        self.open_entry(label)?;
        let result = self.call(command, params);
        self.follow_outline()?;
        result
    }

    /// Runs a command that changes something outside the world, and keeps another that undoes it.
    pub fn edit_outside(self, label: &str, redo: Call, undo: Call) -> Result<Value> {
        let result = self.edit(label, &redo.command, redo.params.clone())?;
        self.add_step(Step { redo, undo });
        Ok(result)
    }

    /// The label of the entry that Undo would take back, or with `redo` that Redo would bring back.
    pub fn next_entry(self, redo: bool) -> Option<String> {
        let history = self.module.history.borrow();
        let entry = if redo {
            history.undone.last()
        } else {
            history.done.last()
        };
        entry
            .filter(|entry| entry.changes.is_empty() || self.is_editing())
            .map(|entry| entry.label.clone())
    }

    pub fn undo(self) -> Result<()> {
        self.travel(false)
    }

    pub fn redo(self) -> Result<()> {
        self.travel(true)
    }

    /// Ends the open entry, once the widget or the button that began it has been let go.
    pub fn follow_gesture(self, widget: u32, button_down: bool) -> Result<()> {
        let mut history = self.module.history.borrow_mut();
        let goes_on = !history.is_open()
            || *history.holder.get_or_insert(widget) == widget && (widget != 0 || button_down);
        drop(history);
        if goes_on { Ok(()) } else { self.close_entry() }
    }

    pub fn close_entry(self) -> Result<()> {
        let Some(mut entry) = self.module.history.borrow_mut().open.take() else {
            return self.absorb_changes();
        };
        entry.changes = self.take_changes()?;
        entry.selected_after = self.selection().to_vec();
        entry.steps.retain(|step| !files::changes_nothing(step));
        self.module.history.borrow_mut().push(entry);
        self.wake();
        Ok(())
    }

    /// Makes an entry of what was done to the world from outside, as by `keel call`.
    pub fn absorb_changes(self) -> Result<()> {
        let history = self.module.history.borrow();
        let is_current = history.is_open() || history.taken_at == self.revision();
        drop(history);
        if is_current || !self.is_editing() || self.notice_other_scene()? {
            return Ok(());
        }
        let (changes, selected) = (self.take_changes()?, self.selection().to_vec());
        let (label, selected_before) = ("Outside edit".to_owned(), selected.clone());
        let entry = Entry {
            label,
            changes,
            selected_before,
            selected_after: selected,
            ..Entry::default()
        };
        self.module.history.borrow_mut().push(entry);
        Ok(())
    }

    /// Forgets the world's changes so far, and records those to come while the scene is edited.
    pub fn drop_changes(self) -> Result<()> {
        self.call("world.record", params! { on: self.is_editing() })?;
        self.module.history.borrow_mut().taken_at = self.revision();
        Ok(())
    }

    /// Starts afresh, for another scene.
    pub fn clear_history(self) -> Result<()> {
        self.module.history.take();
        self.drop_changes()
    }

    /// Begins an entry before its first edit, with the selection as it is now.
    pub fn open_entry(self, label: &str) -> Result<()> {
        let history = self.module.history.borrow();
        if (history.open.as_ref())
            .is_some_and(|open| open.label == label || history.holder.is_none())
        {
            return Ok(());
        }
        drop(history);
        self.close_entry()?;
        let (label, selected_before) = (label.to_owned(), self.selection().to_vec());
        let mut history = self.module.history.borrow_mut();
        (history.open, history.holder) = (
            Some(Entry {
                label,
                selected_before,
                ..Entry::default()
            }),
            None,
        );
        Ok(())
    }

    fn add_step(self, step: Step) {
        if let Some(open) = &mut self.module.history.borrow_mut().open {
            files::join(&mut open.steps, step);
        }
    }

    fn take_changes(self) -> Result<Vec<Value>> {
        if !self.is_editing() {
            return Ok(Vec::new());
        }
        let changes = self.call("world.changes", Value::Null);
        self.module.history.borrow_mut().taken_at = self.revision();
        match changes {
            Ok(Value::List(changes)) => Ok(changes),
            // A new build of the world, or a restore, has ended the recording.
            _ => self.drop_changes().map(|()| Vec::new()),
        }
    }

    fn travel(self, redo: bool) -> Result<()> {
        self.close_entry()?;
        let verb = if redo { "redo" } else { "undo" };
        let mut history = self.module.history.borrow_mut();
        let entries = if redo {
            &mut history.undone
        } else {
            &mut history.done
        };
        let Some(entry) = entries.pop_if(|entry| entry.changes.is_empty() || self.is_editing())
        else {
            let cause = if entries.is_empty() {
                "there is nothing to"
            } else {
                "stop the game first, to"
            };
            return Err(Error::invalid(format_args!("{cause} {verb}")));
        };
        drop(history);
        let applied = self.apply_entry(&entry, redo);
        self.drop_changes()?;
        self.follow_outline()?;
        applied.map_err(|error| {
            error.at(format_args!(
                "cannot {verb} \"{}\", so it has left the history",
                entry.label
            ))
        })?;
        let mut history = self.module.history.borrow_mut();
        if let Some(version) = entry.versions.get(usize::from(redo)) {
            let (selected, outline) = (
                if redo {
                    &entry.selected_after
                } else {
                    &entry.selected_before
                },
                self.outline(),
            );
            self.select(
                selected
                    .iter()
                    .copied()
                    .filter(|entity| outline.get(*entity).is_some()),
            );
            history.version = *version;
        }
        if redo {
            history.done.push(entry)
        } else {
            history.undone.push(entry)
        }
        self.wake();
        Ok(())
    }

    fn apply_entry(self, entry: &Entry, redo: bool) -> Result<()> {
        let run = |call: &Call| self.call(&call.command, call.params.clone()).map(drop);
        match redo {
            true => entry.steps.iter().try_for_each(|step| run(&step.redo))?,
            false => entry
                .steps
                .iter()
                .rev()
                .try_for_each(|step| run(&step.undo))?,
        }
        if !entry.changes.is_empty() {
            self.call(
                "world.apply",
                params! { changes: entry.changes, invert: !redo },
            )?;
        }
        Ok(())
    }
}
