//! From an asset's name to its file, even if that has been moved.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::Path;

use keel::{Data, Error, Result};

use crate::builtin;
use crate::cache::{Cache, Cached};
use crate::folder::{Folder, Listed, file_name, fingerprint};
use crate::registry::{Handle, Registry};
use crate::spelling::{Speller, folded};

/// The longest name of an asset, in bytes.
const MAX_NAME: usize = 4096;

/// Where a name leads.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Place {
    /// The path that the name or its handle gives.
    pub origin: String,
    /// Where the file is now.
    pub file: String,
    /// The asset inside the file; empty for the file's own.
    pub part: String,
}

impl Place {
    pub fn has_moved(&self) -> bool {
        folded(&self.origin) != folded(&self.file)
    }
}

/// What this machine last found for a path, kept under that path's handle. It is fresher than the
/// registry, which only commands write.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Trace {
    pub origin: String,
    pub file: String,
    pub print: String,
}

impl Cached for Trace {
    const SHELF: &'static str = "traces";
}

/// Answers for one moment: it walks the project at most once, and only if it must.
pub struct Locator<'a> {
    folder: &'a Folder,
    speller: Speller<'a>,
    cache: &'a Cache,
    registry: &'a OnceCell<Registry>,
    files: OnceCell<Vec<Listed>>,
}

impl<'a> Locator<'a> {
    pub fn new(folder: &'a Folder, cache: &'a Cache, registry: &'a OnceCell<Registry>) -> Self {
        let files = OnceCell::new();
        Self {
            folder,
            speller: Speller::new(folder),
            cache,
            registry,
            files,
        }
    }

    pub fn locate(&self, name: &str) -> Result<Place> {
        if name.len() > MAX_NAME {
            let cause = format!("an asset's name is past the limit of {MAX_NAME} bytes");
            return Err(Error::invalid(cause).at(format_args!("{name:.60}...")));
        }
        let (whole, part) = self.split(name.trim())?;
        let (origin, file) = if builtin::is_named_by(whole) {
            (whole.to_lowercase(), whole.to_lowercase())
        } else {
            let origin = match Handle::parse(whole) {
                Some(handle) => self.path_of(handle?)?,
                None => self.folder.tidy(whole),
            };
            let file = self.find(&origin)?;
            let file = file.ok_or_else(|| self.speller.missing(&origin))?;
            (origin, file)
        };
        let part = part.to_owned();
        Ok(Place { origin, file, part })
    }

    /// A lookup of each file's handle. One that the registry lacks gets the handle that it would
    /// be given.
    pub fn handles(&self) -> impl Fn(&str) -> Handle {
        let (registry, moved) = (self.registry(), OnceCell::new());
        move |file| {
            let before = || moved.get_or_init(|| self.moves()).get(file).copied();
            (registry.handle_at(file).or_else(before)).unwrap_or_else(|| registry.vacant(file))
        }
    }

    pub fn files(&self) -> &[Listed] {
        self.files.get_or_init(|| self.folder.walk())
    }

    pub fn registry(&self) -> &'a Registry {
        self.registry.get_or_init(|| Registry::read(self.folder))
    }

    /// The registered files that are no longer where the registry says, by where they are.
    fn moves(&self) -> BTreeMap<String, Handle> {
        let moves = self.registry().entries().filter_map(|(handle, entry)| {
            let file = self.find(&entry.path).ok()??;
            (file != entry.path).then_some((file, handle))
        });
        moves.collect()
    }

    /// Splits `FILE#part`, unless the `#` belongs to the name of a file or folder.
    fn split<'n>(&self, name: &'n str) -> Result<(&'n str, &'n str)> {
        let Some((whole, part)) = name.rsplit_once('#') else {
            return Ok((name, ""));
        };
        let names_file = Handle::parse(whole).is_some() || Path::new(whole).extension().is_some();
        if names_file && self.speller.find(&self.folder.tidy(name))?.is_none() {
            return Ok((whole, part));
        }
        Ok((name, ""))
    }

    pub fn path_of(&self, handle: Handle) -> Result<String> {
        let registry = self.registry();
        if let Some(entry) = registry.entry(handle)? {
            return Ok(entry.path.clone());
        }
        let traced = self.cache.get(handle.0).map(|trace: Trace| trace.origin);
        let path = traced.or_else(|| {
            let mut paths = self.files().iter().map(|file| &file.path);
            paths.find(|path| registry.vacant(path) == handle).cloned()
        });
        let cause = "no asset has this handle; was its file in `asset-handles` committed?";
        path.ok_or_else(|| Error::invalid(cause).at(handle))
    }

    fn find(&self, origin: &str) -> Result<Option<String>> {
        if let Some(file) = self.speller.find(origin)? {
            return Ok(Some(file));
        }
        let entry = self.registry().once_at(origin);
        let registered = entry.map(|entry| entry.path.as_str());
        let paths = registered.into_iter().chain([origin]);
        let traces = paths.filter_map(|path| self.cache.get(Handle::of(path).0));
        let traces: Vec<Trace> = traces.collect();
        let mut leads = registered
            .into_iter()
            .chain(traces.iter().map(|t| &*t.file));
        if let Some(file) = leads.find(|file| self.folder.absolute(file).is_file()) {
            return Ok(Some(file.to_owned()));
        }
        let seen = entry.iter().flat_map(|entry| &entry.seen);
        let prints = traces.iter().map(|trace| &*trace.print);
        let prints: Vec<&str> = prints.chain(seen.map(|seen| &*seen.content)).collect();
        if prints.is_empty() {
            return Ok(None);
        }
        self.search(origin, &prints, registered.map(file_name))
    }

    /// Looks among the files without a handle for the same content, then for the registered name.
    fn search(&self, origin: &str, prints: &[&str], name: Option<&str>) -> Result<Option<String>> {
        let ending = |path: &str| Path::new(path).extension().map(|e| e.to_ascii_lowercase());
        let free = self.files().iter().filter(|file| {
            ending(&file.path) == ending(origin) && self.registry().handle_at(&file.path).is_none()
        });
        let copies = free.clone().filter(|file| self.holds(file, prints));
        let mut found: Vec<&str> = copies.map(|file| &*file.path).collect();
        if found.is_empty() {
            let paths = free.map(|file| &*file.path);
            found.extend(paths.filter(|path| Some(file_name(path)) == name));
        }
        let keeps_name = |path: &&str| file_name(path) == file_name(origin);
        if found.iter().any(keeps_name) {
            found.retain(keeps_name);
        }
        match found[..] {
            [] => Ok(None),
            [file] => Ok(Some(file.to_owned())),
            [one, other, ..] => Err(Error::invalid(format_args!(
                "{origin}: there is no such file, and it could have become `{one}` or `{other}`; \
                 say which with `asset.move`"
            ))),
        }
    }

    fn holds(&self, file: &Listed, prints: &[&str]) -> bool {
        let size = format!("{}-", file.size);
        prints.iter().any(|print| print.starts_with(&size))
            && (self.folder.read(&file.path)).is_ok_and(|b| prints.contains(&&*fingerprint(&b)))
    }
}
