//! What the disk has given so far: names, the files behind them, and their content. A reload hands
//! it over whole, and a rewind leaves it alone.

use std::collections::{BTreeMap, BTreeSet};

use keel::standard::assets::Imported;
use keel::{Data, Error, Result, error, unknown_name, warn};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::locator::Place;
use crate::memory::Shelf;
use crate::pipeline::{Outcome, Record};
use crate::registry::Handle;

#[derive(Data, Clone, Default)]
pub struct Catalog {
    /// Each asset that was asked for, spelt as it was.
    pub names: BTreeMap<String, Name>,
    pub files: BTreeMap<String, File>,
    /// By version, in hex.
    contents: BTreeMap<String, Imported>,
    /// The paths that have changed since they were read, oldest first.
    pub changed: Vec<String>,
    /// How many files importers have read, and how many the cache has spared them.
    pub imported: u64,
    pub cached: u64,
    /// The assets from memory that were made outside the simulation.
    pub shown: Shelf,
    /// A hash of the names whose latest version is not their first.
    pub edition: u64,
}

#[derive(Data, Clone, Default)]
pub struct Name {
    /// Unset while it leads to no file.
    pub place: Option<Place>,
    /// The version that it first had, or zero, which holds until an edit says otherwise.
    pub first: u64,
    pub first_error: Option<String>,
    /// The last good version that the disk gave, or zero.
    pub latest: u64,
    /// What is wrong with it on the disk now.
    pub error: Option<String>,
}

#[derive(Data, Clone, Default)]
pub struct File {
    /// After a failure, its parts are the last good ones.
    pub record: Record,
    pub error: Option<String>,
}

impl Name {
    fn is_lost(&self) -> bool {
        self.place.is_none() && self.error.is_some()
    }
}

impl Catalog {
    pub fn content(&self, version: u64) -> Option<&Imported> {
        self.contents.get(&key(version))
    }

    pub fn keep(&mut self, version: u64, content: Imported) {
        self.contents.insert(key(version), content);
    }

    /// Takes in an import, and reports its faults unless they are known.
    pub fn admit(&mut self, path: String, outcome: Outcome) {
        let (mut record, error) = (outcome.record, outcome.error.map(|e| e.to_string()));
        let old = self.files.remove(&path).unwrap_or_default();
        if let Some(error) = &error {
            record.parts.clone_from(&old.record.parts);
            match (old.error.as_ref() == Some(error), record.parts.is_empty()) {
                (true, _) => {}
                (false, true) => error!("{error}"),
                (false, false) => error!("{error} (the last good version stays)"),
            }
        } else if outcome.from_cache {
            self.cached += 1;
        } else if !record.importer.is_empty() {
            self.imported += 1;
        }
        let fresh = |warning: &&String| !old.record.warnings.contains(warning);
        (record.warnings.iter().filter(fresh)).for_each(|warning| warn!("{warning}"));
        for (version, content) in outcome.contents {
            self.keep(version, content);
        }
        self.files.insert(path, File { record, error });
    }

    /// Points a name at its place, whose file has been admitted. Says whether a name that was
    /// known before has a new version.
    pub fn bind(&mut self, name: &str, place: Result<Place>) -> bool {
        let old = self.names.remove(name);
        let mut bound = old.clone().unwrap_or_default();
        let file = place.as_ref().ok().and_then(|p| self.files.get(&p.file));
        let version = place.clone().and_then(|place| version_at(&place, file));
        // A file's own fault was reported when it was admitted.
        let broken = file.and_then(|file| file.error.clone());
        let fault = version.as_ref().err().map(Error::to_string);
        // The advice for a file that is still missing may change with the files around it.
        let is_known = fault == bound.error || (place.is_err() && bound.is_lost());
        if let Some(fault) = &fault
            && broken.is_none()
            && !is_known
        {
            warn!("{fault}");
        }
        let place = place.ok();
        if let Some(advice) = place.as_ref().and_then(|p| advice_on_move(name, p))
            && place != bound.place
        {
            warn!("{advice}");
        }
        (bound.place, bound.error) = (place, broken.or(fault));
        bound.latest = version.unwrap_or(bound.latest);
        if old.is_none() {
            (bound.first, bound.first_error) = (bound.latest, bound.error.clone());
        }
        let change = |known: &Name| {
            (known.latest != known.first).then(|| xxh3_64_with_seed(name.as_bytes(), known.latest))
        };
        self.edition ^= old.as_ref().and_then(change).unwrap_or(0) ^ change(&bound).unwrap_or(0);
        let is_new = old.is_some_and(|old| old.latest != bound.latest);
        self.names.insert(name.to_owned(), bound);
        is_new
    }

    /// Forgets the files that no name leads to, since nothing keeps those up to date.
    pub fn drop_stray_files(&mut self) {
        let places = self.names.values().filter_map(|name| name.place.as_ref());
        let used: BTreeSet<&String> = places.map(|place| &place.file).collect();
        self.files.retain(|path, _| used.contains(path));
    }

    /// Lets go of the old versions that are `spare`, once they take more memory than `allowance`.
    pub fn trim(&mut self, allowance: usize, spare: impl Fn(u64) -> bool) {
        let parts = self.files.values().flat_map(|f| f.record.parts.values());
        let latest = self.names.values().map(|name| &name.latest);
        let current: BTreeSet<u64> = parts.chain(latest).copied().collect();
        let mut kept = 0;
        self.contents.retain(|key, content| {
            let version = u64::from_str_radix(key, 16).unwrap_or_default();
            if current.contains(&version) || !spare(version) {
                return true;
            }
            kept += content.bytes.len();
            kept <= allowance
        });
    }
}

/// What to tell someone whose scene names a path that the file has left.
pub fn advice_on_move(name: &str, place: &Place) -> Option<String> {
    let Place { origin, file, .. } = place;
    (place.has_moved() && Handle::parse(name).is_none())
        .then(|| format!("{origin} has moved to {file}; name it by that path or by its handle"))
}

fn version_at(place: &Place, file: Option<&File>) -> Result<u64> {
    let parts = file.iter().flat_map(|file| &file.record.parts);
    let mut named = (parts.clone()).filter(|(part, _)| part.eq_ignore_ascii_case(&place.part));
    named.next().map(|(_, version)| *version).ok_or_else(|| {
        let known = parts.map(|(part, _)| &**part).filter(|p| !p.is_empty());
        Error::invalid(unknown_name("part", &place.part, known)).at(&place.file)
    })
}

fn key(version: u64) -> String {
    format!("{version:016x}")
}
