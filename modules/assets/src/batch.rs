//! Files that are imported side by side, and how far they have come.

use std::collections::BTreeSet;

use keel::{Context, Message, Result};

use crate::builtin;
use crate::folder::Folder;
use crate::importers::Importers;
use crate::pipeline::{Advance, Outcome, Pipeline};

/// How many files are under way at once, which bounds the memory that their sources take.
const WIDTH: usize = 8;

/// How far the imports that are under way have come. None is when `done` equals `total`.
#[derive(Message, Clone, Default)]
#[keel(name = "asset.progress", presentation)]
pub struct Progress {
    /// How many files are done.
    pub done: u32,
    /// How many there are.
    pub total: u32,
    /// The file that was done last.
    pub path: String,
}

pub struct Batch {
    folder: Folder,
    importers: Importers,
    waiting: BTreeSet<String>,
    running: Vec<Pipeline>,
    next_job: u64,
    pub progress: Progress,
    pub ended: Vec<(String, Outcome)>,
}

impl Batch {
    /// `jobs` counts the importers' jobs, of which the batch takes one for each file.
    pub fn new(ctx: &Context, files: BTreeSet<String>, jobs: &mut u64) -> Result<Self> {
        let progress = Progress {
            total: files.len() as u32,
            ..Progress::default()
        };
        if !files.is_empty() {
            ctx.send(&progress)?;
        }
        Ok(Self {
            folder: Folder::new(ctx.project()),
            importers: Importers::running(ctx)?,
            next_job: std::mem::replace(jobs, *jobs + files.len() as u64),
            waiting: files,
            running: Vec::new(),
            progress,
            ended: Vec::new(),
        })
    }

    pub fn has_ended(&self) -> bool {
        self.waiting.is_empty() && self.running.is_empty()
    }

    /// Moves on every file that can. With `wait`, the oldest one goes on by a stage.
    pub fn advance(&mut self, ctx: &Context, wait: bool) -> Result<()> {
        for (position, pipeline) in std::mem::take(&mut self.running).into_iter().enumerate() {
            match pipeline.advance(ctx, wait && position == 0)? {
                Advance::Running(pipeline) => self.running.push(pipeline),
                Advance::Ended(path, outcome) => self.end(ctx, path, outcome)?,
            }
        }
        while self.running.len() < WIDTH
            && let Some(path) = self.waiting.pop_first()
        {
            self.begin(ctx, path)?;
        }
        Ok(())
    }

    fn begin(&mut self, ctx: &Context, path: String) -> Result<()> {
        let mut outcome = Outcome::default();
        if builtin::is_named_by(&path) {
            match builtin::content(&path) {
                Ok(content) => outcome.add(String::new(), content),
                Err(error) => outcome.error = Some(error),
            }
        } else if let Some(importer) = self.importers.of(&path) {
            let pipeline = Pipeline::start(ctx, &self.folder, &path, importer, self.next_job);
            self.next_job += 1;
            self.running.push(pipeline);
            return Ok(());
        } else {
            outcome.error = Some(self.importers.lacking(&path));
        }
        self.end(ctx, path, outcome)
    }

    fn end(&mut self, ctx: &Context, path: String, outcome: Outcome) -> Result<()> {
        self.progress.done += 1;
        self.progress.path.clone_from(&path);
        self.ended.push((path, outcome));
        ctx.send(&self.progress)
    }
}
