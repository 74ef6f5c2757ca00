//! The importers that running modules supply, this one's included.

use keel::standard::assets::{Importer, ImporterInfo};
use keel::{Context, Data, Error, Result};

use crate::folder::file_name;

pub struct Importers(Vec<Supplied>);

pub struct Supplied {
    pub id: u64,
    /// Differs between importers that could give different results.
    pub stamp: String,
    pub info: ImporterInfo,
}

impl Importers {
    pub fn running(ctx: &Context) -> Result<Self> {
        let supplied = ctx.extensions::<dyn Importer>()?.into_iter().map(|found| {
            let info = ImporterInfo::from_value(&found.info)?;
            let stamp = format!("{} {} {}", found.module, found.name, info.version);
            let id = found.id;
            Ok(Supplied { id, stamp, info })
        });
        supplied.collect::<Result<_>>().map(Self)
    }

    /// The importer with the longest extension that fits, and of those the last.
    pub fn of(&self, path: &str) -> Option<&Supplied> {
        let name = file_name(path).to_lowercase();
        let fits = |ending: &&String| name.strip_suffix(*ending).is_some_and(|s| s.ends_with('.'));
        let fitting = self.0.iter().filter_map(|importer| {
            let endings = importer.info.extensions.iter();
            Some((endings.filter(fits).map(String::len).max()?, importer))
        });
        Some(fitting.max_by_key(|(length, _)| *length)?.1)
    }

    /// The error for a file that no importer takes.
    pub fn lacking(&self, path: &str) -> Error {
        let endings = self.0.iter().flat_map(|importer| &importer.info.extensions);
        let mut endings: Vec<&str> = endings.map(String::as_str).collect();
        endings.sort_unstable();
        endings.dedup();
        let endings = endings.join(", ");
        Error::invalid(format_args!(
            "{path}: no importer reads this kind of file; the running modules read {endings}"
        ))
    }
}
