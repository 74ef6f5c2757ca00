//! The files that assets are made of, which an export copies.

use keel::{Asset, Context, Data, Result};

use crate::importers::Importers;
use crate::library::Library;
use crate::registry::Handle;
use crate::spelling::Speller;
use crate::{builtin, memory, report};

#[derive(Data, Clone, Default)]
pub struct Sources {
    /// The name that was asked about.
    path: String,
    /// Its file; empty if it has none.
    file: String,
    /// Empty if no importer takes the file.
    kind: String,
    /// The other files that its import reads, and that of its handle.
    reads: Vec<String>,
    /// The assets that it and its parts name.
    refers: Vec<String>,
    error: Option<String>,
}

/// A name that has no file, and is no asset's by its ending either, is passed over.
pub fn of(ctx: &Context, library: &mut Library, names: Vec<Asset>) -> Result<Vec<Sources>> {
    let mut found = locate(ctx, library, names)?;
    let imported = found.iter().filter(|it| !it.kind.is_empty());
    let imported: Vec<Asset> = imported.map(|it| Asset(it.file.clone())).collect();
    library.load(ctx, &imported)?;
    let speller = Speller::new(&library.folder);
    for sources in &mut found {
        let Some(file) = library.catalog.files.get(&sources.file) else {
            continue;
        };
        sources.error.clone_from(&file.error);
        for input in file.record.inputs.keys() {
            sources.reads.extend(speller.find(input)?);
        }
        for version in file.record.parts.values() {
            sources.refers.extend(report::references(library, *version));
        }
    }
    Ok(found)
}

fn locate(ctx: &Context, library: &Library, names: Vec<Asset>) -> Result<Vec<Sources>> {
    let (importers, locator) = (Importers::running(ctx)?, library.locator());
    let handle_of = locator.handles();
    let is_file = |path: &String| library.folder.absolute(path).is_file();
    let names = names.into_iter().map(|Asset(name)| name);
    let names = names.filter(|name| !builtin::is_named_by(name) && !memory::is_named_by(name));
    let found = names.filter_map(|path| match locator.locate(&path) {
        Ok(place) => is_file(&place.file).then(|| Sources {
            kind: (importers.of(&place.file).map(|it| it.info.kind.clone())).unwrap_or_default(),
            reads: Vec::from_iter(Some(handle_of(&place.file).file()).filter(is_file)),
            file: place.file,
            path,
            ..Sources::default()
        }),
        Err(error) => {
            (importers.of(&path).is_some() || Handle::parse(&path).is_some()).then(|| Sources {
                error: Some(error.to_string()),
                path,
                ..Sources::default()
            })
        }
    });
    Ok(found.collect())
}
