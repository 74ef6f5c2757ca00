//! `addon.install`: from an archive to the project's `addons/NAME`, running none of its code.

use std::collections::BTreeSet;
use std::io::Write;

use keel::prelude::*;

use crate::archive::Archive;
use crate::change::Change;
use crate::folder::{Folder, Found};
use crate::library::{self, Library, this_platform};
use crate::manifest::{self, Manifest};
use crate::names::{folded, listed, shown};
use crate::outcome::{Outcome, resolve};
use crate::{Addons, system};

#[derive(Data, Clone, Default)]
pub struct Params {
    /// The archive.
    #[keel(required)]
    path: String,
}

pub fn install(_: &Addons, ctx: &Context, Params { path }: Params) -> Result<Outcome> {
    let open = || {
        let mut archive = Archive::open(&resolve(ctx, &path))?;
        archive.verify()?;
        let manifest = archive.manifest.clone();
        check_fit(&manifest, |file, bytes| archive.copy(file, bytes))?;
        Ok((archive, manifest))
    };
    let (mut archive, new) = open().map_err(|error: Error| error.at(&path))?;
    let folder = Folder::new(ctx.project(), &new.name);
    let mut change = Change::begin(&folder)?;
    let old = folder.manifest()?;
    let before = old.clone().unwrap_or_default();
    let plan = Plan::new(&folder, &before, &new)?;
    plan.stale.iter().for_each(|path| change.take_out(path));
    for (path, replaces) in &plan.fresh {
        if *replaces {
            change.take_out(path);
        }
        archive.copy(path, change.put_in(path)?)?;
    }
    if old.is_some() {
        change.take_out(manifest::FILE);
    }
    (change.put_in(manifest::FILE)?).write_all(archive.manifest_text.as_bytes())?;
    change.commit()?;
    let mut warnings = Vec::new();
    if !plan.kept.is_empty() {
        warnings.push(format!(
            "you have edited {}, so that stays as it is",
            listed(&plan.kept)
        ));
    }
    if !ctx.project().join("keel.yaml").is_file() {
        warnings.push(format!(
            "{} has no keel.yaml; is it the project's folder?",
            ctx.project().display()
        ));
    }
    Ok(Outcome::new(
        &new,
        &folder.root,
        summary(&folder, old.as_ref(), &new),
        warnings,
    ))
}

/// Whether this Keel on this machine can load an add-on. `read` gives the content of a file of it.
pub fn check_fit(
    manifest: &Manifest,
    read: impl FnOnce(&str, &mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    library::check_abi(&manifest.abi)?;
    let here = this_platform();
    let build = manifest.libraries.get(&here).ok_or_else(|| {
        Error::invalid(format_args!(
            "it has no library for this platform, {here}; it is for {}",
            manifest.platforms()
        ))
    })?;
    let place = library::place(&here, &manifest.name);
    if build.file != place {
        return Err(Error::invalid(format_args!(
            "its library must be `{place}`, and not {}",
            shown(&build.file)
        )));
    }
    let mut bytes = Vec::new();
    read(&place, &mut bytes)?;
    let check = || {
        let library = Library::read(&bytes)?;
        if library.platform != here {
            return Err(Error::invalid(format_args!(
                "it is for {}, and this platform is {here}",
                library.platform
            )));
        }
        library.check()?;
        system::check(&library, build)
    };
    check().map_err(|error| error.at(place))
}

/// What becomes of each file.
#[derive(Default)]
struct Plan<'a> {
    /// Those that only the old version has.
    stale: Vec<&'a str>,
    /// Those to unpack, each with whether it takes another's place. Libraries come last, so that a
    /// running game has the new assets when it swaps the code.
    fresh: Vec<(&'a str, bool)>,
    /// Those that the user has edited, and that the new version has no other content for.
    kept: Vec<&'a str>,
}

impl<'a> Plan<'a> {
    fn new(folder: &Folder, old: &'a Manifest, new: &'a Manifest) -> Result<Self> {
        let (mut plan, mut clashes) = (Self::default(), Vec::new());
        for (path, checksum) in old
            .files
            .iter()
            .filter(|(path, _)| !new.files.contains_key(*path))
        {
            match folder.look(path)? {
                Found::File(found) if found == *checksum => plan.stale.push(path),
                Found::File(_) => plan.kept.push(path),
                _ => {}
            }
        }
        // Where letter case doesn't count, a file that was renamed by case alone seems to be there.
        let leaving: BTreeSet<String> = plan.stale.iter().map(|path| folded(path)).collect();
        for (path, checksum) in &new.files {
            let before = old.files.get(path);
            match folder.look(path)? {
                Found::Nothing | Found::Folder => plan.fresh.push((path, false)),
                Found::File(_) if leaving.contains(&folded(path)) => plan.fresh.push((path, false)),
                Found::File(found) if found == *checksum => {}
                Found::File(found) if Some(&found) == before => plan.fresh.push((path, true)),
                Found::File(_) if before == Some(checksum) && !new.is_library(path) => {
                    plan.kept.push(path)
                }
                Found::File(_) | Found::Link => clashes.push(path),
            }
        }
        if !clashes.is_empty() {
            return Err(Error::invalid(format_args!(
                "installing {} would overwrite what you have edited, added or linked in {folder}: {}; \
                 move or delete that, and install again",
                new.title(),
                listed(&clashes)
            )));
        }
        plan.fresh.sort_by_key(|(path, _)| new.is_library(path));
        Ok(plan)
    }
}

fn summary(folder: &Folder, old: Option<&Manifest>, new: &Manifest) -> String {
    let (title, name) = (new.title(), &new.name);
    match old {
        Some(old) if old.version == new.version => format!("Installed {title} in {folder} again."),
        Some(old) => format!(
            "Installed {title} in {folder}, in place of {}.",
            old.version
        ),
        None => format!(
            "Installed {title} in {folder}. To run it, put `{name}: {{}}` under `modules` in keel.yaml.\n\
             It is native code, and will run with your rights."
        ),
    }
}
