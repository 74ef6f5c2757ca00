//! Importers: functions from a file's bytes to an asset, which any module can supply.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::rc::Rc;

use super::{AssetData, Imported};
use crate::{Asset, Context, Data, Declaration, Dispatch, Error, ErrorKind, Job, Result, service};

impl<M: 'static> Declaration<M> {
    /// Imports the files that end in one of `extensions`: `module.importer(&["vox"], 1, read_vox)`.
    ///
    /// `import` runs on a worker, and uses nothing but its [`Import`]. Its result is cached, so
    /// raise `version` when the same file should give something else. The longest extension that
    /// fits a file wins, and among equals the module that starts last.
    pub fn importer<T: AssetData>(
        &mut self,
        extensions: &[&str],
        version: u32,
        import: fn(&Import) -> Result<T>,
    ) {
        let spelt = |extension: &&str| extension.trim_start_matches('.').to_lowercase();
        let info = ImporterInfo {
            extensions: extensions.iter().map(spelt).collect(),
            kind: T::KIND.to_owned(),
            version,
            ..Default::default()
        };
        let jobs = RefCell::default();
        let runner = Rc::new(RefCell::new(Runner { import, jobs }));
        let name = info.extensions.join(",");
        self.export::<dyn Importer>(Some(&name), info.to_value(), move |_, ctx, at, input| {
            <dyn Importer>::dispatch(&runner, ctx, at, input)
        });
    }
}

/// One file being imported. Other files are named as that file names them: from its own folder,
/// with either slash, in any letter case.
pub struct Import {
    source: ImportSource,
    output: RefCell<ImportOutput>,
}

impl Import {
    /// The file, from the project's folder.
    pub fn path(&self) -> &str {
        &self.source.path
    }

    /// The file's content.
    pub fn bytes(&self) -> &[u8] {
        &self.source.bytes
    }

    /// The content of a file that is part of this asset, or `None` if there is no such file. The
    /// asset is imported again when that file changes.
    ///
    /// Pass an error on with `?`: the file is then fetched and the import starts over. So read
    /// other files before any slow work.
    pub fn read(&self, name: &str) -> Result<Option<&[u8]>> {
        let path = self.refer(name).0;
        let supplied = self.source.others.get(&path).map(Option::as_deref);
        supplied.ok_or_else(|| {
            self.output.borrow_mut().wanted.push(path);
            Error::new(format_args!("{name} has yet to be read"))
        })
    }

    /// Another asset that this one names, such as a texture. An absolute path belongs to the
    /// machine that made the file, so it stands for the file of that name beside this one.
    pub fn refer(&self, name: &str) -> Asset {
        let name = name.replace('\\', "/");
        let absolute = name.starts_with('/') || name.get(1..3) == Some(":/");
        let name = match name.rsplit_once('/') {
            Some((_, file)) if absolute => file,
            _ => name.trim_start_matches("./"),
        };
        let folder = self.path().rfind('/').map_or("", |at| &self.path()[..=at]);
        Asset(format!("{folder}{name}"))
    }

    /// Adds an asset that lies inside this one, and gives its name: `PATH#part`.
    pub fn embed<T: AssetData>(&self, part: &str, data: &T) -> Asset {
        let parts = &mut self.output.borrow_mut().parts;
        parts.insert(part.to_owned(), Imported::new(data));
        Asset(format!("{}#{part}", self.path()))
    }

    /// Reports that something had to be left out. The asset loads, and `asset.check` fails.
    pub fn warn(&self, cause: impl Display) {
        self.output.borrow_mut().warnings.push(cause.to_string());
    }
}

/// The extension point behind [`Declaration::importer`], for the provider of
/// [`Assets`](super::Assets) to call. Each extension's `info` is an [`ImporterInfo`].
#[service(name = "assets.importer", version = 1)]
pub trait Importer {
    /// Starts an import on a worker, under a number that the caller picks.
    fn begin(&self, ctx: &Context, job: u64, source: ImportSource) -> Result<()>;
    /// Takes an import's result, or without `wait` gives `None` while it runs. It answers `Absent`
    /// if a reload has lost the job.
    fn finish(&self, ctx: &Context, job: u64, wait: bool) -> Result<Option<ImportOutput>>;
}

/// What an [`Importer`] says about itself.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct ImporterInfo {
    /// The endings of its files, in lower case and without the first dot.
    pub extensions: Vec<String>,
    /// The [`AssetData::KIND`] that it makes.
    pub kind: String,
    /// Changes when its results do.
    pub version: u32,
}

/// What an [`Importer`] is given.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct ImportSource {
    /// The file, from the project's folder.
    pub path: String,
    /// Its content.
    pub bytes: Vec<u8>,
    /// Each file that was [wanted](ImportOutput::wanted), unset if it is missing.
    pub others: BTreeMap<String, Option<Vec<u8>>>,
}

/// What an [`Importer`] gives back.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct ImportOutput {
    /// The asset under the empty name, and those inside it under theirs.
    pub parts: BTreeMap<String, Imported>,
    /// What had to be left out.
    pub warnings: Vec<String>,
    /// Files to add to the source before beginning again. With any, the rest means nothing.
    pub wanted: Vec<String>,
}

/// Runs one import function. It lives beside its module, so it can be called while that is busy.
struct Runner<T> {
    import: fn(&Import) -> Result<T>,
    jobs: RefCell<HashMap<u64, Job<Result<ImportOutput>>>>,
}

impl<T: AssetData> Importer for Runner<T> {
    fn begin(&self, ctx: &Context, job: u64, source: ImportSource) -> Result<()> {
        let function = self.import;
        let running = ctx.spawn(move || {
            let output = RefCell::default();
            let import = Import { source, output };
            let asset = function(&import);
            let mut output = import.output.into_inner();
            if output.wanted.is_empty() {
                let asset = Imported::new(&asset.map_err(Error::invalid)?);
                output.parts.insert(String::new(), asset);
            }
            Ok(output)
        });
        self.jobs.borrow_mut().insert(job, running);
        Ok(())
    }

    fn finish(&self, _: &Context, job: u64, wait: bool) -> Result<Option<ImportOutput>> {
        let mut jobs = self.jobs.borrow_mut();
        let lost = || Error::of(ErrorKind::Absent, "the importer was reloaded");
        let mut running = jobs.remove(&job).ok_or_else(lost)?;
        if wait {
            return running.wait()?.map(Some);
        }
        let Some(outcome) = running.poll() else {
            jobs.insert(job, running);
            return Ok(None);
        };
        outcome?.map(Some)
    }
}
