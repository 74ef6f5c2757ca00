//! Play, simulate, pause, step and stop. Starting takes a snapshot, and Stop goes back to it.

use keel::prelude::*;
use keel::standard::window::{Cursor, Window};
use keel::world::Mode;
use keel::{Reply, Ticket};

use crate::{Editor, params};

#[derive(Data, Clone, Default)]
pub struct Play {
    /// The edited scene. An editor that joined a running game has none.
    snapshot: Option<u64>,
    /// The restore that Stop waits for.
    restoring: Option<Ticket>,
    /// The calls of `editor.stop` that wait for it.
    callers: Vec<Ticket>,
    /// The selection as play began.
    selected: Vec<Entity>,
}

impl Editor<'_> {
    pub fn mode(self) -> Mode {
        self.world().mode().unwrap_or_default()
    }

    /// Whether the world holds the scene as it is edited, and not a game in progress.
    pub fn is_editing(self) -> bool {
        let play = self.module.play.borrow();
        play.snapshot.is_none() && play.restoring.is_none() && self.mode() == Mode::Edit
    }

    pub fn is_paused(self) -> bool {
        self.ctx.time().paused
    }

    /// Starts the game or only its physics, or resumes it in that mode.
    pub fn play(self, mode: Mode) -> Result<()> {
        if mode == Mode::Edit || self.module.play.borrow().restoring.is_some() {
            return Err(Error::invalid(
                "mode: expected `play` or `simulate`, once the game has stopped",
            ));
        }
        if self.is_editing() {
            self.close_entry()?;
            self.report(self.keep_recovery(true));
            let taken = self.call("snapshot.take", Value::Null)?;
            let snapshot = Some(u64::from_value(taken.get("snapshot").unwrap_or(&taken))?);
            self.module.play.replace(Play {
                snapshot,
                selected: self.selection().to_vec(),
                ..Play::default()
            });
            self.drop_changes()?;
        }
        self.call("world.mode", params! { mode: mode })?;
        self.report(self.call_if_served("timeline.record", Value::Null));
        self.pause(false)
    }

    pub fn pause(self, paused: bool) -> Result<()> {
        if paused {
            // The game may have taken the cursor, which the editor needs now.
            _ = self.ctx.service::<dyn Window>().set_cursor(Cursor::Free);
        }
        self.wake();
        self.call(
            "kernel.pause",
            params! { paused: paused || self.is_editing() },
        )
        .map(drop)
    }

    /// Runs one step and pauses, starting the game first if need be.
    pub fn step(self) -> Result<Reply> {
        if self.is_editing() {
            self.play(Mode::Play)?;
        }
        self.pause(true)?;
        self.ctx.command("kernel.step", &params! { frames: 1_u32 })
    }

    /// Goes back to the edited scene, at the end of the frame. `caller` is finished then.
    pub fn stop(self, caller: Option<Ticket>) -> Result<()> {
        self.module.play.borrow_mut().callers.extend(caller);
        let Play {
            snapshot,
            restoring,
            ..
        } = *self.module.play.borrow();
        if self.is_editing() || restoring.is_some() {
            return Ok(());
        }
        self.pause(true)?;
        self.report(self.call_if_served("timeline.stop", Value::Null));
        self.call("world.mode", params! { mode: Mode::Edit })?;
        let Some(snapshot) = snapshot else {
            return self.reopen_scene();
        };
        if let Reply::Later(ticket) = self
            .ctx
            .command("snapshot.restore", &params! { snapshot: snapshot })?
        {
            self.module.play.borrow_mut().restoring = Some(ticket);
        }
        Ok(())
    }

    pub fn follow_play(self) -> Result<()> {
        let restoring = self.module.play.borrow().restoring;
        let restored = match restoring.map(|ticket| self.ctx.poll(ticket)) {
            Some(Ok(None)) => return Ok(()),
            Some(restored) => self.finish_stop(restored.map(drop)),
            None => Ok(()),
        };
        if self.is_editing() && !self.is_paused() {
            self.pause(true)?;
        }
        let callers = std::mem::take(&mut self.module.play.borrow_mut().callers);
        for caller in callers {
            self.ctx
                .finish(caller, restored.as_ref().map(drop).map_err(Error::new))?;
        }
        self.report(restored);
        Ok(())
    }

    fn finish_stop(self, restored: Result<()>) -> Result<()> {
        let mut play = self.module.play.borrow_mut();
        play.restoring = None;
        // The snapshot is kept, so that Stop can be tried again when what refused it is mended.
        restored.map_err(|error| error.at("cannot go back to the edited scene"))?;
        let (snapshot, selected) = (play.snapshot.take(), std::mem::take(&mut play.selected));
        drop(play);
        self.call("snapshot.drop", params! { snapshot: snapshot })?;
        // Files that were edited during play stay as they are now.
        self.call("asset.refresh", Value::Null)?;
        self.follow_outline()?;
        if self.primary().is_none() {
            let outline = self.outline();
            self.select(
                selected
                    .into_iter()
                    .filter(|entity| outline.get(*entity).is_some()),
            );
        }
        self.keep_scene()?;
        self.drop_changes()
    }
}
