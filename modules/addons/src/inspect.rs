//! `addon.inspect` and `addon.list`: what add-ons say of themselves, running none of their code.

use std::fs;
use std::path::Path;

use keel::prelude::*;

use crate::Addons;
use crate::archive::Archive;
use crate::folder::{Folder, Found};
use crate::install::check_fit;
use crate::manifest::Manifest;
use crate::names::listed;
use crate::outcome::resolve;

#[derive(Data, Clone, Default)]
pub struct Params {
    /// An archive, or the name of an installed add-on.
    #[keel(required)]
    addon: String,
}

#[derive(Data, Clone, Default)]
pub struct Inspection {
    /// What its `addon.yaml` holds.
    manifest: Value,
    /// The same as text.
    summary: String,
    /// Why this machine cannot run it, and which installed files are edited or missing.
    warnings: Vec<String>,
}

#[derive(Data, Clone, Default)]
pub struct Listing {
    /// The manifest of each, by name.
    addons: Vec<Value>,
    /// A line for each.
    summary: String,
    /// The folders that cannot be read as add-ons.
    warnings: Vec<String>,
}

pub fn inspect(_: &Addons, ctx: &Context, Params { addon }: Params) -> Result<Inspection> {
    let file = resolve(ctx, &addon);
    let (manifest, warnings) = match Folder::find(ctx.project(), &addon) {
        Ok(folder) if !file.is_file() => installed(&folder)?,
        Err(unknown) if !file.exists() && !addon.contains(['.', '/', '\\']) => return Err(unknown),
        _ => packed(&file).map_err(|error| error.at(&addon))?,
    };
    Ok(Inspection {
        manifest: manifest.document()?,
        summary: manifest.text()?.trim_end().to_owned(),
        warnings,
    })
}

fn packed(file: &Path) -> Result<(Manifest, Vec<String>)> {
    let mut archive = Archive::open(file)?;
    archive.verify()?;
    let manifest = archive.manifest.clone();
    let fit = check_fit(&manifest, |file, bytes| archive.copy(file, bytes));
    let misfit = fit
        .err()
        .map(|cause| format!("it cannot be installed here: {cause}"));
    Ok((manifest, Vec::from_iter(misfit)))
}

fn installed(folder: &Folder) -> Result<(Manifest, Vec<String>)> {
    let manifest = whole(folder)?;
    let (mut missing, mut edited) = (Vec::new(), Vec::new());
    for (path, checksum) in &manifest.files {
        match folder.look(path)? {
            Found::File(found) if found == *checksum => {}
            Found::Nothing => missing.push(path),
            _ => edited.push(path),
        }
    }
    let groups = [("missing", missing), ("edited", edited)];
    let groups = groups.iter().filter(|(_, paths)| !paths.is_empty());
    let mut warnings: Vec<String> = groups
        .map(|(what, paths)| format!("{what} in {folder}: {}", listed(paths)))
        .collect();
    let fit = check_fit(&manifest, |file, bytes| {
        *bytes = fs::read(folder.root.join(file)).map_err(|error| Error::from(error).at(file))?;
        Ok(())
    });
    warnings.extend(
        fit.err()
            .map(|cause| format!("it cannot run here: {cause}")),
    );
    Ok((manifest, warnings))
}

fn whole(folder: &Folder) -> Result<Manifest> {
    let manifest = folder.manifest()?.filter(|_| !folder.is_changing());
    manifest.ok_or_else(|| {
        Error::new(format_args!(
            "a change to {folder} has not ended; install or remove it again"
        ))
    })
}

pub fn list(_: &Addons, ctx: &Context, (): ()) -> Result<Listing> {
    let (mut addons, mut warnings) = (Vec::new(), Vec::new());
    for folder in Folder::all(ctx.project()) {
        match whole(&folder) {
            Ok(manifest) => addons.push(manifest),
            Err(error) => warnings.push(error.to_string()),
        }
    }
    let summary = match addons.is_empty() {
        true => format!("{} has no add-ons.", ctx.project().display()),
        false => table(&addons),
    };
    let addons = addons
        .iter()
        .map(Manifest::document)
        .collect::<Result<_>>()?;
    Ok(Listing {
        addons,
        summary,
        warnings,
    })
}

fn table(addons: &[Manifest]) -> String {
    let row = |addon: &Manifest| {
        let Manifest {
            name,
            version,
            license,
            description,
            ..
        } = addon.clone();
        [name, version, license, addon.platforms(), description]
    };
    let rows: Vec<_> = addons.iter().map(row).collect();
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
            .min(60)
    };
    let line = |row: &[String; 5]| {
        let cells = row
            .iter()
            .enumerate()
            .map(|(column, cell)| format!("{cell:0$}  ", width(column)));
        String::from_iter(cells).trim_end().to_owned()
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}
