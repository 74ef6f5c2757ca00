//! The project's handles: one small file for each, so that branches which add or move different
//! assets never touch the same file.

use std::collections::BTreeMap;
use std::fmt;
use std::fs;

use keel::yaml::{self, Document};
use keel::{Data, Error, Result, Value};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::folder::{Folder, names_in};
use crate::spelling::folded;

pub const FOLDER: &str = "asset-handles";
const FORMAT: u32 = 1;
/// Two branches that edit one asset each write their own `content` line, and both may stay.
const GIT_ATTRIBUTES: &str = "*.yaml merge=union\n";

/// A name for an asset that outlasts its path: `asset:` and sixteen hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Handle(pub u64);

impl Handle {
    const PREFIX: &str = "asset:";

    /// A handle comes from the first path, so two people who add the same file agree on it.
    pub fn of(path: &str) -> Self {
        Self(xxh3_64_with_seed(path.as_bytes(), 0))
    }

    /// Reads a name that starts like a handle.
    pub fn parse(name: &str) -> Option<Result<Self>> {
        let number = u64::from_str_radix(name.strip_prefix(Self::PREFIX)?, 16);
        let malformed = |_| Error::invalid("a handle is `asset:` and sixteen hex digits").at(name);
        Some(number.map(Self).map_err(malformed))
    }

    pub fn file(self) -> String {
        format!("{FOLDER}/{:016x}.yaml", self.0)
    }
}

impl fmt::Display for Handle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{:016x}", Self::PREFIX, self.0)
    }
}

#[derive(Data, Clone, Default, PartialEq)]
pub struct Entry {
    #[keel(required)]
    pub path: String,
    /// Earlier paths, which scenes may still use.
    pub was: Vec<String>,
    /// What to look for if the file is moved behind Keel's back.
    pub seen: Vec<Seen>,
}

#[derive(Data, Clone, Default, PartialEq)]
pub struct Seen {
    pub content: String,
}

#[derive(Default)]
pub struct Registry {
    entries: BTreeMap<Handle, Result<Entry>>,
    by_path: BTreeMap<String, Handle>,
    /// By present and former paths, folded.
    by_any_path: BTreeMap<String, Handle>,
}

impl Registry {
    pub fn read(folder: &Folder) -> Self {
        let mut registry = Self::default();
        for name in names_in(&folder.absolute(FOLDER)) {
            let digits = name.strip_suffix(".yaml").unwrap_or_default();
            if let Ok(handle) = u64::from_str_radix(digits, 16).map(Handle) {
                let document = Document::read(&folder.absolute(FOLDER).join(&name));
                registry.insert(handle, document.and_then(|text| text.parse_as(FORMAT)));
            }
        }
        registry
    }

    /// A handle's entry, or what is wrong with its file.
    pub fn entry(&self, handle: Handle) -> Result<Option<&Entry>> {
        let entry = self.entries.get(&handle).map(Result::as_ref);
        entry.transpose().map_err(Error::clone)
    }

    pub fn entries(&self) -> impl Iterator<Item = (Handle, &Entry)> {
        let entries = self.entries.iter();
        entries.filter_map(|(handle, entry)| Some((*handle, entry.as_ref().ok()?)))
    }

    pub fn faults(&self) -> impl Iterator<Item = &Error> {
        self.entries.values().filter_map(|e| e.as_ref().err())
    }

    pub fn handle_at(&self, path: &str) -> Option<Handle> {
        self.by_path.get(path).copied()
    }

    /// The entry of the asset that has or once had this path.
    pub fn once_at(&self, path: &str) -> Option<&Entry> {
        let former = || self.by_any_path.get(&folded(path)).copied();
        self.entry(self.handle_at(path).or_else(former)?).ok()?
    }

    /// The handle that a file without one gets. That of its path may have moved away with another.
    pub fn vacant(&self, path: &str) -> Handle {
        let mut handle = Handle::of(path);
        while matches!(self.entries.get(&handle), Some(Ok(_))) {
            handle = Handle(xxh3_64_with_seed(path.as_bytes(), handle.0));
        }
        handle
    }

    /// Writes down where a handle's file is and what it holds. A damaged entry is left as it is.
    pub fn record(
        &mut self,
        folder: &Folder,
        handle: Handle,
        path: &str,
        print: &str,
    ) -> Result<()> {
        let old = self.entry(handle)?.cloned().unwrap_or_default();
        let mut was = old.was.clone();
        was.push(old.path.clone());
        was.retain(|former| !former.is_empty() && former != path);
        let (path, content) = (path.to_owned(), print.to_owned());
        let seen = vec![Seen { content }];
        let entry = Entry { path, was, seen };
        if entry != old {
            write(folder, handle, &entry).map_err(|error| error.at(handle.file()))?;
            self.by_path.remove(&old.path);
            self.insert(handle, Ok(entry));
        }
        Ok(())
    }

    fn insert(&mut self, handle: Handle, entry: Result<Entry>) {
        if let Ok(entry) = &entry {
            self.by_path.entry(entry.path.clone()).or_insert(handle);
            for path in entry.was.iter().chain([&entry.path]) {
                self.by_any_path.insert(folded(path), handle);
            }
        }
        self.entries.insert(handle, entry);
    }
}

fn write(folder: &Folder, handle: Handle, entry: &Entry) -> Result<()> {
    folder.check_writable()?;
    let registry = folder.absolute(FOLDER);
    if !registry.is_dir() {
        fs::create_dir(&registry)?;
        fs::write(registry.join(".gitattributes"), GIT_ATTRIBUTES)?;
    }
    let mut entries = vec![("format".to_owned(), FORMAT.to_value())];
    entries.extend_from_slice(entry.to_value().entries());
    let text = yaml::write(&Value::Map(entries));
    let path = folder.absolute(&handle.file());
    keel::replace_file(&path, |file| Ok(file.write_all(text.as_bytes())?))
}
