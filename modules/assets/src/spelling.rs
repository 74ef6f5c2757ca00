//! Finds files by paths that were typed on a file system with other rules.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use keel::{Error, Result};
use unicode_normalization::UnicodeNormalization;

use crate::folder::{Folder, file_name, names_in};

/// How many missing files get the nearest name, each of which is compared with its whole folder.
const MAX_SUGGESTIONS: u32 = 32;

/// A folder's names, by their folded form.
type Names = BTreeMap<String, Vec<String>>;

/// Answers for one moment: it lists each folder at most once.
pub struct Speller<'a> {
    folder: &'a Folder,
    listed: RefCell<HashMap<PathBuf, Rc<Names>>>,
    suggestions: Cell<u32>,
}

impl<'a> Speller<'a> {
    pub fn new(folder: &'a Folder) -> Self {
        Self {
            folder,
            listed: RefCell::default(),
            suggestions: Cell::new(0),
        }
    }

    /// A path as the disk spells it, if something is there.
    pub fn find(&self, path: &str) -> Result<Option<String>> {
        let absolute = self.folder.absolute(path);
        let Some(existing) = absolute.ancestors().find(|ancestor| ancestor.exists()) else {
            return Ok(None);
        };
        let mut found = existing.to_owned();
        for wanted in absolute.strip_prefix(existing)? {
            let (wanted, names) = (wanted.to_string_lossy().into_owned(), self.names(&found));
            match names.get(&folded(&wanted)).map_or(&[][..], Vec::as_slice) {
                [] => return Ok(None),
                [name] => found.push(name),
                several if several.contains(&wanted) => found.push(wanted),
                [one, other, ..] => {
                    let cause = format!("both `{one}` and `{other}` fit; match the letter case");
                    return Err(Error::invalid(cause).at(path));
                }
            }
        }
        Ok(Some(self.folder.relative(&found)))
    }

    /// The error for a path with no file.
    pub fn missing(&self, path: &str) -> Error {
        let suggests = self.suggestions.replace(self.suggestions.get() + 1) < MAX_SUGGESTIONS;
        let absolute = self.folder.absolute(path);
        let names = absolute
            .parent()
            .filter(|_| suggests)
            .map(|p| self.names(p));
        let names = names.iter().flat_map(|names| names.values().flatten());
        let advice = keel::nearest(file_name(path), names.map(String::as_str));
        let advice = advice.map_or_else(String::new, |name| format!("; did you mean `{name}`?"));
        Error::invalid(format_args!("{path}: there is no such file{advice}"))
    }

    fn names(&self, folder: &Path) -> Rc<Names> {
        let mut listed = self.listed.borrow_mut();
        Rc::clone(listed.entry(folder.to_owned()).or_insert_with(|| {
            let mut names = Names::new();
            for name in names_in(folder) {
                names.entry(folded(&name)).or_default().push(name);
            }
            Rc::new(names)
        }))
    }
}

/// A name without what file systems disagree on: letter case, and how accents are composed.
pub fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}
