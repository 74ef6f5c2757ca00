//! A copy of the unsaved scene, which the next run offers if this one ends badly.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use keel::prelude::*;
use keel::yaml::Document;

use crate::history::write_whole;
use crate::{Editor, params};

const FOLDER: &str = ".keel/recovery";
const SCENE: &str = "scene.yaml";
/// Holds the path of the scene that it is a copy of.
const ORIGIN: &str = "origin.txt";
/// Copies are at least this far apart, and for a large scene take at most this share of the time.
const PACE: (Duration, u32) = (Duration::from_secs(1), 20);

#[derive(Default)]
pub struct Recovery {
    /// Whether the copy is an earlier run's, which the user has yet to take or discard.
    pub offered: bool,
    /// The scene's number and the history's version that the copy was last brought up to, and whether
    /// they were unsaved.
    kept: Option<(u64, u64, bool)>,
    next_copy: Option<Instant>,
}

impl Editor<'_> {
    pub fn offer_recovery(self) {
        self.module.recovery.borrow_mut().offered = self.recovery_file(SCENE).is_file();
    }

    /// The path of the scene that can be recovered, which is empty for an untitled one.
    pub fn recoverable(self) -> Option<String> {
        let offered = self.module.recovery.borrow().offered;
        offered.then(|| fs::read_to_string(self.recovery_file(ORIGIN)).unwrap_or_default())
    }

    /// Opens the copy as unsaved changes to its scene, or throws it away.
    pub fn recover(self, discard: bool) -> Result<()> {
        let path = self
            .recoverable()
            .ok_or_else(|| Error::invalid("there is nothing to recover"))?;
        if !discard {
            self.load_scene(&Document::read(&self.recovery_file(SCENE))?.text, &path)?;
            self.mark_saved(false);
        }
        self.module.recovery.take();
        self.keep_recovery(true)
    }

    /// Brings the copy up to date when it is due, or `now`. A saved scene has none.
    pub fn keep_recovery(self, now: bool) -> Result<()> {
        let (history, mut recovery) = (
            self.module.history.borrow(),
            self.module.recovery.borrow_mut(),
        );
        let (state, start) = (
            Some((self.scene_number(), history.version(), self.is_unsaved())),
            Instant::now(),
        );
        let is_early =
            !now && (history.is_open() || recovery.next_copy.is_some_and(|due| start < due));
        if recovery.offered || recovery.kept == state || is_early || !self.is_editing() {
            return Ok(());
        }
        recovery.kept = state;
        drop((history, recovery));
        if !self.is_unsaved() {
            _ = fs::remove_dir_all(self.ctx.project().join(FOLDER));
            return Ok(());
        }
        write_whole(
            &self.recovery_file(ORIGIN),
            self.scene_path().unwrap_or_default().as_bytes(),
        )?;
        let saved = self.call("scene.save", params! { path: format!("{FOLDER}/{SCENE}") });
        self.module.recovery.borrow_mut().next_copy =
            Some(start + PACE.0.max(start.elapsed() * PACE.1));
        saved
            .map(drop)
            .map_err(|error| error.at("cannot keep a copy for recovery"))
    }

    fn recovery_file(self, name: &str) -> PathBuf {
        self.ctx.project().join(FOLDER).join(name)
    }
}
