//! The assets as the simulation sees them: each name stands for one version of content, until an
//! edit or a restore says otherwise.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use keel::standard::assets::Imported;
use keel::{Asset, Context, Data, Error, Result, warn};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::batch::Batch;
use crate::builtin;
use crate::cache::Cache;
use crate::catalog::Catalog;
use crate::folder::{Folder, is_outside};
use crate::locator::{Locator, Place, Trace};
use crate::memory::{self, Shelf, Stored};
use crate::registry::{Handle, Registry};

/// How much replaced content stays in memory though the cache has it too.
const OLD_CONTENT_BYTES: usize = 256 << 20;

pub struct Library {
    pub folder: Folder,
    pub catalog: Catalog,
    /// Read when first needed.
    pub registry: OnceCell<Registry>,
    cache: Cache,
    /// The versions that edits and snapshots have set. Every other name has its first version, so
    /// it makes no difference who asks for an asset first, or at which step.
    pins: BTreeMap<String, u64>,
    /// A hash of the pins that differ from their first versions.
    pinned: u64,
    /// The assets from memory that the simulation made. They hide the catalog's of the same name.
    made: Shelf,
    watched: BTreeSet<PathBuf>,
    jobs: u64,
}

/// Names that have been located, and the imports that they wait for.
pub struct Loading {
    places: Vec<(String, Result<Place>)>,
    pub batch: Batch,
}

impl Library {
    pub fn new(project: &Path) -> Self {
        let folder = Folder::new(project);
        Self {
            cache: Cache::of(&folder),
            folder,
            catalog: Catalog::default(),
            registry: OnceCell::new(),
            pins: BTreeMap::new(),
            pinned: 0,
            made: Shelf::default(),
            watched: BTreeSet::new(),
            jobs: 0,
        }
    }

    pub fn locator(&self) -> Locator<'_> {
        Locator::new(&self.folder, &self.cache, &self.registry)
    }

    /// Has the content of these assets in memory, or knows why not.
    pub fn load(&mut self, ctx: &Context, assets: &[Asset]) -> Result<()> {
        let names = assets.iter().map(|asset| &*asset.0);
        let names = names.filter(|name| !memory::is_named_by(name));
        self.read(ctx, names.clone())?;
        names.for_each(|name| self.fetch(name));
        Ok(())
    }

    /// Imports those of the names that have never been asked for.
    pub fn read<'a>(&mut self, ctx: &Context, names: impl Iterator<Item = &'a str>) -> Result<()> {
        let is_new = |name: &&str| !name.is_empty() && !self.catalog.names.contains_key(*name);
        let new: BTreeSet<&str> = names.filter(is_new).collect();
        if !new.is_empty() {
            let mut loading = self.begin(ctx, new, &BTreeSet::new())?;
            while !loading.batch.has_ended() {
                loading.batch.advance(ctx, true)?;
            }
            self.end(loading);
        }
        Ok(())
    }

    /// Locates names, and starts to import those of their files that are new or `stale`.
    pub fn begin(
        &mut self,
        ctx: &Context,
        names: BTreeSet<&str>,
        stale: &BTreeSet<String>,
    ) -> Result<Loading> {
        if !names.iter().all(|name| builtin::is_named_by(name)) {
            self.watch(ctx, self.folder.root().to_owned());
        }
        let locator = self.locator();
        let locate = |name: &str| (name.to_owned(), locator.locate(name));
        let places: Vec<_> = names.into_iter().map(locate).collect();
        let files = places.iter().filter_map(|(_, place)| place.as_ref().ok());
        let files = files.map(|place| place.file.clone());
        let due = |file: &String| stale.contains(file) || !self.catalog.files.contains_key(file);
        let files: BTreeSet<String> = files.filter(due).collect();
        files.iter().for_each(|file| self.watch_file(ctx, file));
        let batch = Batch::new(ctx, files, &mut self.jobs)?;
        Ok(Loading { places, batch })
    }

    /// Takes in what was imported, and gives the known names that have a new version on the disk.
    pub fn end(&mut self, loading: Loading) -> BTreeSet<String> {
        for (path, outcome) in loading.batch.ended {
            self.catalog.admit(path, outcome);
        }
        let mut renewed = BTreeSet::new();
        for (name, place) in loading.places {
            if let Ok(place) = &place {
                self.leave_trace(place);
            }
            if self.catalog.bind(&name, place) {
                renewed.insert(name);
            }
        }
        renewed
    }

    /// The version that the simulation sees, or zero.
    pub fn version(&self, name: &str) -> u64 {
        if let Some(stored) = self.stored(name) {
            return stored.version;
        }
        let first = || Some(self.catalog.names.get(name)?.first);
        (self.pins.get(name).copied().or_else(first)).unwrap_or_default()
    }

    /// The content of a loaded asset.
    pub fn content(&self, name: &str) -> Result<&Imported> {
        if memory::is_named_by(name) {
            let missing = || Error::invalid("no module has made this asset").at(name);
            return Ok(&self.stored(name).ok_or_else(missing)?.content);
        }
        self.catalog.content(self.version(name)).ok_or_else(|| {
            let known = self.catalog.names.get(name);
            let cause = known.and_then(|name| name.first_error.as_ref().or(name.error.as_ref()));
            Error::invalid(cause.map_or("no asset is named", String::as_str))
        })
    }

    pub fn revision(&self) -> u64 {
        self.pinned ^ self.made.revision ^ self.catalog.shown.revision.rotate_left(1)
    }

    /// Makes, replaces or removes an asset from memory. Says whether the simulation must hear of it.
    pub fn store(&mut self, ctx: &Context, name: &str, content: Option<Imported>) -> Result<bool> {
        if ctx.time().simulating {
            return self.made.store(name, content);
        }
        // A component may be waiting for the name, but none follows what presentation does with it.
        let is_new = self.stored(name).is_none();
        Ok(self.catalog.shown.store(name, content)? && is_new)
    }

    fn stored(&self, name: &str) -> Option<&Stored> {
        self.made.get(name).or(self.catalog.shown.get(name))
    }

    pub fn pin(&mut self, versions: impl IntoIterator<Item = (String, u64)>) {
        self.pins.extend(versions);
        let first = |name: &str| self.catalog.names.get(name).map(|name| name.first);
        let changed = self.pins.iter().filter(|(n, v)| first(n) != Some(**v));
        let hashes = changed.map(|(name, version)| xxh3_64_with_seed(name.as_bytes(), *version));
        self.pinned = hashes.fold(0, u64::wrapping_add);
    }

    pub fn pinned_names(&self) -> Vec<String> {
        self.pins.keys().cloned().collect()
    }

    /// Frees what no name has any longer and the cache can give back.
    pub fn trim(&mut self) {
        let used = self.catalog.names.keys().map(|name| self.version(name));
        let used: BTreeSet<u64> = used.collect();
        let spare = |version| !used.contains(&version) && self.cache.has::<Imported>(version);
        self.catalog.trim(OLD_CONTENT_BYTES, spare);
        self.catalog.drop_stray_files();
    }

    /// Every name's version, then all that the simulation made. Failures are left out, so that
    /// another process tries the file again.
    pub fn save(&self) -> Vec<u8> {
        let names = self.catalog.names.keys().chain(self.pins.keys());
        let versions = names.map(|name| (name.clone(), self.version(name)));
        let versions: BTreeMap<String, u64> = versions.filter(|(_, v)| *v != 0).collect();
        let mut saved = versions.to_bytes();
        self.made.pack(&mut saved);
        saved
    }

    pub fn restore(&mut self, mut saved: &[u8]) -> Result<()> {
        let versions = BTreeMap::<String, u64>::unpack(&mut saved)?;
        self.made = Shelf::from_bytes(saved)?;
        self.pins.clear();
        self.pin(versions);
        Ok(())
    }

    /// Watches all that the instance before this one did.
    pub fn resume_watching(&mut self, ctx: &Context) {
        if !self.catalog.names.keys().all(|n| builtin::is_named_by(n)) {
            self.watch(ctx, self.folder.root().to_owned());
        }
        let files: Vec<String> = self.catalog.files.keys().cloned().collect();
        files.iter().for_each(|file| self.watch_file(ctx, file));
    }

    /// Brings back a version that only a snapshot or the journal knows, or else gives up on it.
    fn fetch(&mut self, name: &str) {
        let version = self.version(name);
        if version == 0 || self.catalog.content(version).is_some() {
            return;
        }
        if let Some(content) = self.cache.get(version) {
            self.catalog.keep(version, content);
            return;
        }
        warn!("{name}: the content that was saved is gone; using the file as it is now");
        let latest = self.catalog.names.get(name).map_or(0, |name| name.latest);
        self.pin([(name.to_owned(), latest)]);
    }

    fn leave_trace(&self, place: &Place) {
        let file = self.catalog.files.get(&place.file);
        let trace = Trace {
            origin: place.origin.clone(),
            file: place.file.clone(),
            print: file.map(|f| f.record.print.clone()).unwrap_or_default(),
        };
        let key = Handle::of(&place.origin).0;
        let is_traceable = !trace.print.is_empty() && !is_outside(&place.origin);
        if is_traceable && self.cache.get(key).as_ref() != Some(&trace) {
            self.cache.put(key, &trace);
        }
    }

    /// A watch takes in all below it, so a folder that holds the project itself is left alone.
    fn watch_file(&mut self, ctx: &Context, file: &str) {
        if let Some(folder) = Path::new(file).parent()
            && is_outside(file)
            && !self.folder.root().starts_with(folder)
        {
            self.watch(ctx, folder.to_owned());
        }
    }

    fn watch(&mut self, ctx: &Context, folder: PathBuf) {
        if !self.watched.contains(&folder)
            && let Err(error) = ctx.watch(&folder)
        {
            warn!("changes in {} will not show: {error}", folder.display());
        }
        self.watched.insert(folder);
    }
}
