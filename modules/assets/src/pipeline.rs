//! One file's way from the disk to content. Each stage runs on a worker; the main thread only
//! carries one stage's result to the next, because extensions are called from there.

use std::collections::BTreeMap;

use keel::standard::assets::{ImportOutput, ImportSource, Imported, Importer};
use keel::{Context, Data, Error, ErrorKind, Job, Result};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::cache::{Cache, Cached};
use crate::folder::{Folder, fingerprint};
use crate::importers::Supplied;
use crate::spelling::Speller;

/// How many other files one asset may be made of, and how many bytes they may hold together.
const MAX_INPUTS: usize = 1024;
const MAX_INPUT_BYTES: usize = 1 << 30;
/// How often an import starts over because its importer was reloaded meanwhile.
const MAX_RESTARTS: u32 = 8;

/// What an import read and what it made.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Record {
    /// The importer's stamp.
    pub importer: String,
    /// The file's fingerprint.
    pub print: String,
    /// The fingerprint of each other file that was asked for; empty for a missing one.
    pub inputs: BTreeMap<String, String>,
    /// The version of the asset, under the empty name, and of those inside it.
    pub parts: BTreeMap<String, u64>,
    pub warnings: Vec<String>,
}

impl Cached for Record {
    const SHELF: &'static str = "imports";
}

/// The end of a pipeline. After a failure, the record still says what was read.
#[derive(Default)]
pub struct Outcome {
    pub record: Record,
    pub contents: Vec<(u64, Imported)>,
    pub error: Option<Error>,
    pub from_cache: bool,
}

impl Outcome {
    pub fn add(&mut self, part: String, content: Imported) {
        let version = version_of(&content);
        self.record.parts.insert(part, version);
        self.contents.push((version, content));
    }
}

/// The hash of some content, which is never zero.
pub fn version_of(content: &Imported) -> u64 {
    let mut hasher = Xxh3::new();
    hasher.update(content.kind.as_bytes());
    hasher.update(&content.bytes);
    hasher.digest().max(1)
}

pub struct Pipeline {
    importer: u64,
    job: u64,
    restarts: u32,
    stage: Stage,
}

pub enum Advance {
    Running(Pipeline),
    Ended(String, Outcome),
}

enum Stage {
    /// Reading files, or writing the cache.
    Disk(Job<Work>),
    Importer(Box<Work>),
}

/// What is handed from stage to stage.
struct Work {
    folder: Folder,
    cache: Cache,
    source: ImportSource,
    outcome: Outcome,
    ended: bool,
}

impl Pipeline {
    pub fn start(
        ctx: &Context,
        folder: &Folder,
        path: &str,
        importer: &Supplied,
        job: u64,
    ) -> Self {
        let mut work = Work {
            folder: folder.clone(),
            cache: Cache::of(folder),
            source: ImportSource::default(),
            outcome: Outcome::default(),
            ended: false,
        };
        path.clone_into(&mut work.source.path);
        work.outcome.record.importer.clone_from(&importer.stamp);
        Self {
            importer: importer.id,
            job,
            restarts: 0,
            stage: work.on_worker(ctx, Work::read),
        }
    }

    /// Goes on to the next stage if this one has ended, or with `wait` once it has.
    pub fn advance(mut self, ctx: &Context, wait: bool) -> Result<Advance> {
        let importer = ctx.extension::<dyn Importer>(self.importer);
        let mut work = match self.stage {
            Stage::Disk(job) if wait => job.wait()?,
            Stage::Disk(ref mut job) => match job.poll() {
                Some(work) => work?,
                None => return Ok(Advance::Running(self)),
            },
            Stage::Importer(work) => match importer.finish(self.job, wait) {
                Ok(output) => {
                    self.stage = work.after_importer(ctx, output);
                    return Ok(Advance::Running(self));
                }
                Err(lost) if lost.kind() == ErrorKind::Absent && self.restarts < MAX_RESTARTS => {
                    self.restarts += 1;
                    *work
                }
                Err(error) => work.failed(error),
            },
        };
        if !work.ended
            && let Err(error) = importer.begin(self.job, work.source.clone())
        {
            work = work.failed(error);
        }
        if work.ended {
            return Ok(Advance::Ended(work.source.path, work.outcome));
        }
        self.stage = Stage::Importer(Box::new(work));
        Ok(Advance::Running(self))
    }
}

impl Work {
    fn after_importer(self: Box<Self>, ctx: &Context, output: Option<ImportOutput>) -> Stage {
        match output {
            None => Stage::Importer(self),
            Some(output) if output.wanted.is_empty() => {
                self.on_worker(ctx, |work| work.store(output))
            }
            Some(output) => self.on_worker(ctx, |work| work.supply(output.wanted)),
        }
    }

    fn on_worker(
        mut self,
        ctx: &Context,
        stage: impl FnOnce(&mut Self) -> Result<()> + Send + 'static,
    ) -> Stage {
        Stage::Disk(ctx.spawn(move || match stage(&mut self) {
            Ok(()) => self,
            Err(error) => self.failed(error),
        }))
    }

    fn failed(mut self, error: Error) -> Self {
        self.outcome.error = Some(Error::invalid(self.placed(error.to_string())));
        self.ended = true;
        self
    }

    /// A message that starts with the file's path. An importer that knows the line has put it in.
    fn placed(&self, message: String) -> String {
        let place = format!("{}:", self.source.path);
        if message.starts_with(&place) {
            return message;
        }
        format!("{place} {message}")
    }

    fn read(&mut self) -> Result<()> {
        self.source.bytes = self.folder.read(&self.source.path)?;
        self.outcome.record.print = fingerprint(&self.source.bytes);
        if let Some(outcome) = self.recall() {
            (self.outcome, self.ended) = (outcome, true);
        }
        Ok(())
    }

    fn recall(&self) -> Option<Outcome> {
        let record: Record = self.cache.get(self.key())?;
        let speller = Speller::new(&self.folder);
        for (path, print) in &record.inputs {
            let bytes = self.input(&speller, path).ok()?;
            (bytes.as_deref().map(fingerprint).unwrap_or_default() == *print).then_some(())?;
        }
        let contents = (record.parts.values()).map(|&v| Some((v, self.cache.get(v)?)));
        Some(Outcome {
            contents: contents.collect::<Option<_>>()?,
            record,
            error: None,
            from_cache: true,
        })
    }

    fn supply(&mut self, wanted: Vec<String>) -> Result<()> {
        let (before, speller) = (self.source.others.len(), Speller::new(&self.folder));
        for name in wanted {
            let path = self.folder.tidy(&name);
            // Noted before it is read, so that mending an unreadable file is noticed.
            self.outcome
                .record
                .inputs
                .insert(path.clone(), String::new());
            let bytes = self.input(&speller, &path)?;
            let print = bytes.as_deref().map(fingerprint).unwrap_or_default();
            self.outcome.record.inputs.insert(path, print);
            self.source.others.insert(name, bytes);
            let total: usize = self.source.others.values().flatten().map(Vec::len).sum();
            if self.source.others.len() > MAX_INPUTS || total > MAX_INPUT_BYTES {
                return Err(Error::invalid(format_args!(
                    "the files that it names are past the limit of {MAX_INPUTS} files or {} MB",
                    MAX_INPUT_BYTES >> 20
                )));
            }
        }
        if self.source.others.len() == before {
            return Err(Error::new("its importer asks for files that it was given"));
        }
        Ok(())
    }

    fn input(&self, speller: &Speller, path: &str) -> Result<Option<Vec<u8>>> {
        let found = speller.find(path)?;
        found.map(|file| self.folder.read(&file)).transpose()
    }

    fn store(&mut self, output: ImportOutput) -> Result<()> {
        let warnings = output.warnings.into_iter().map(|text| self.placed(text));
        self.outcome.record.warnings = warnings.collect();
        for (part, content) in output.parts {
            self.outcome.add(part, content);
        }
        for (version, content) in &self.outcome.contents {
            self.cache.put(*version, content);
        }
        self.cache.put(self.key(), &self.outcome.record);
        self.ended = true;
        Ok(())
    }

    /// The path is part of it, because an asset names its neighbours from there.
    fn key(&self) -> u64 {
        let (record, path) = (&self.outcome.record, &self.source.path);
        xxh3_64(format!("{}\n{}\n{path}", record.importer, record.print).as_bytes())
    }
}
