//! A replay file that is written as the game goes: a snapshot now and then, and the inputs since.
//! Nothing is synced, since what a process has written outlives it.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use keel::Job;
use keel::prelude::*;
use keel::timeline::Moment;

use crate::files::format::{self, Opening, Passage};
use crate::sources::Sources;

/// How many steps may go unwritten within one frame.
const MAX_LAG: u64 = 30;
/// A new file is begun no more often than this, however fast the steps or the restores come.
const REST: Duration = Duration::from_secs(1);
/// A file lasts a step for each so many bytes of its snapshot, which bounds what saving costs.
const BYTES_A_STEP: usize = 8 << 10;
const FILE_STEPS: (u64, u64) = (60, 1800);
const MAX_INPUT_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Logbook {
    /// Unset if it is off.
    folder: Option<PathBuf>,
    /// The moment up to which all is written; unset while no file leads to the present.
    written: Option<Moment>,
    /// The last step at which it was looked after.
    tended: u64,
    /// The newest whole file, and that file open if the present follows from it.
    path: Option<PathBuf>,
    file: Option<File>,
    /// The next file, which a worker is beginning, and what is to follow in it.
    next: Option<(Job<Result<File>>, Vec<u8>)>,
    began: Option<Instant>,
    /// The step from which a new file is due.
    due: u64,
    input_bytes: usize,
}

impl Logbook {
    /// A project that cannot be written to only goes without.
    pub fn open(ctx: &Context, on: bool) -> Self {
        if !on {
            return Self::default();
        }
        let runs = super::runs(ctx);
        super::wreck::survey(&runs);
        let folder = ctx.run_folder(&runs).inspect_err(|error| {
            keel::debug!("a crash could not be resumed: {}: {error}", runs.display());
        });
        _ = folder
            .as_ref()
            .map(|folder| fs::write(folder.join(".gitignore"), "*\n"));
        Self {
            folder: folder.ok(),
            ..Self::default()
        }
    }

    pub fn first_unwritten(&self) -> Option<u64> {
        self.written.map(|moment| moment.step)
    }

    pub fn is_behind(&self, step: u64) -> bool {
        self.folder.is_some() && (self.began.is_none() || step.abs_diff(self.tended) >= MAX_LAG)
    }

    /// The game has jumped.
    pub fn interrupt(&mut self) {
        (self.written, self.file) = (None, None);
    }

    /// The code has changed, so the steps so far may not run again as they did.
    pub fn outdate(&mut self) {
        self.due = 0;
    }

    /// Brings the file up to the present. Says whether less of the journal is needed for it.
    pub fn write(&mut self, ctx: &Context, sources: &Sources) -> bool {
        let before = self.first_unwritten();
        if self.folder.is_some()
            && let Err(error) = self.try_write(ctx, sources)
        {
            keel::warn!("a crash from here on cannot be resumed: {error}");
            *self = Self::default();
        }
        before != self.first_unwritten()
    }

    fn try_write(&mut self, ctx: &Context, sources: &Sources) -> Result<()> {
        self.tended = ctx.time().step;
        self.append(ctx)?;
        if let Some(begun) = self.next.as_mut().and_then(|(job, _)| job.poll()) {
            let backlog = self.next.take().map(|(_, backlog)| backlog);
            self.adopt(begun??, &backlog.unwrap_or_default())?;
        }
        let due =
            self.written.is_none() || self.tended >= self.due || self.input_bytes > MAX_INPUT_BYTES;
        if due && self.next.is_none() && self.began.is_none_or(|began| began.elapsed() >= REST) {
            self.begin(ctx, sources)?;
        }
        Ok(())
    }

    fn append(&mut self, ctx: &Context) -> Result<()> {
        let Some(written) = self.written else {
            return Ok(());
        };
        let (last, inputs) = (self.tended, ctx.journal(written)?);
        if last == written.step && inputs.is_empty() {
            return Ok(());
        }
        let after = |at: Moment| Moment {
            inputs: at.inputs + 1,
            ..at
        };
        self.written = inputs.last().map(|input| after(input.at)).max(Some(Moment {
            step: last,
            inputs: 0,
        }));
        let mut record = Vec::new();
        format::append(
            &Passage {
                last,
                inputs,
                traces: Vec::new(),
            },
            &mut record,
        );
        self.input_bytes += record.len();
        self.next
            .iter_mut()
            .for_each(|(_, backlog)| backlog.extend_from_slice(&record));
        Ok(self
            .file
            .as_mut()
            .map_or(Ok(()), |file| file.write_all(&record))?)
    }

    fn draft(&self) -> PathBuf {
        self.folder.clone().unwrap_or_default().join("draft")
    }

    fn begin(&mut self, ctx: &Context, sources: &Sources) -> Result<()> {
        let (snapshot, draft) = (ctx.snapshot()?, self.draft());
        let states = snapshot.modules.iter().flat_map(|module| &module.state);
        let steps = states.map(|state| state.len()).sum::<usize>() / BYTES_A_STEP;
        self.due = snapshot.at.step + (steps as u64).clamp(FILE_STEPS.0, FILE_STEPS.1);
        (self.written, self.input_bytes) = (Some(snapshot.at), 0);
        let opening = Opening {
            makings: sources.makings(ctx),
            snapshot,
            last: None,
        };
        let work = move || {
            let mut file = File::create(draft)?;
            file.write_all(&opening.encode())?;
            Ok(file)
        };
        match self.began.replace(Instant::now()) {
            // A crash in the first steps must find a file.
            None => self.adopt(work()?, &[])?,
            Some(_) => self.next = Some((ctx.spawn(work), Vec::new())),
        }
        Ok(())
    }

    /// A new name each time: replacing a file makes some file systems write it out at once.
    fn adopt(&mut self, mut file: File, backlog: &[u8]) -> Result<()> {
        file.write_all(backlog)?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_micros();
        let path = self
            .draft()
            .with_file_name(format!("{now:020}.{}", super::EXTENSION));
        fs::rename(self.draft(), &path)?;
        self.file = self.written.map(|_| file);
        self.path.replace(path).map(fs::remove_file);
        Ok(())
    }

    /// Waits for the worker, which must not write into a folder that is being removed.
    pub fn close(&mut self) {
        self.next.take().map(|(job, _)| job.wait());
    }
}
