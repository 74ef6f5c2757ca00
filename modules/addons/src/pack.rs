//! `addon.pack`: from an author's folder to one archive.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use keel::prelude::*;

use crate::archive::{self, Tally};
use crate::cargo::Crate;
use crate::contents::{self, Contents};
use crate::library::{self, Library, this_platform};
use crate::manifest::{self, Build, Manifest};
use crate::outcome::{Outcome, resolve};
use crate::{Addons, interface, names};

#[derive(Data, Clone, Default)]
pub struct Params {
    /// The module's folder, with its Cargo.toml, licence and `assets`; by default the project's.
    path: String,
    /// Built libraries, one a platform. With one for this machine, the crate is not built for it.
    libraries: Vec<String>,
    /// Rust targets to build the crate for as well, such as `x86_64-pc-windows-gnu`.
    targets: Vec<String>,
    /// In place of Cargo.toml's.
    version: Option<String>,
    /// An SPDX expression, in place of Cargo.toml's.
    license: Option<String>,
    /// In place of Cargo.toml's.
    description: Option<String>,
    /// The archive, or a folder for it; by default the project's folder.
    out: String,
}

/// Each library with its file, by platform.
type Libraries = BTreeMap<String, (Library, PathBuf)>;

pub fn pack(_: &Addons, ctx: &Context, params: Params) -> Result<Outcome> {
    let folder = resolve(ctx, &params.path);
    let folder = match folder.ends_with("Cargo.toml") {
        true => folder.with_file_name(""),
        false => folder,
    };
    if !folder.is_dir() {
        let cause = "this is no folder; name the module's folder, and give a built library with `--library`";
        return Err(Error::invalid(cause).at(&params.path));
    }
    let package = Crate::open(ctx, &folder)?;
    if package.is_none() && (params.libraries.is_empty() || !params.targets.is_empty()) {
        let cause = "there is no Cargo.toml to build; name a module's crate, or give a built library with `--library`";
        return Err(Error::invalid(cause).at(folder.display()));
    }
    // All that can be refused is refused before the build, which is slow.
    let mut contents = contents::gather(&folder)?;
    let (label, mut warnings) = label(&params, package.as_ref(), &folder, &mut contents)?;
    names::check_files(contents.keys().map(String::as_str))?;
    let libraries = libraries(ctx, &params, package.as_ref())?;
    let mut manifest = Manifest {
        version: label.version,
        description: label.description,
        license: label.license,
        ..describe(ctx, &libraries)?
    };
    for (platform, (_, file)) in libraries {
        contents.insert(manifest.libraries[&platform].file.clone(), file);
    }
    manifest.files = checksums(&contents)?;
    manifest.check()?;
    warnings.extend(contents::warnings(&contents, &manifest.name));
    let out = destination(ctx, &params.out, &manifest)?;
    archive::write(&out, &manifest, &contents)?;
    let shown = out.strip_prefix(ctx.project()).unwrap_or(&out).display();
    let summary = format!(
        "Packed {} for {} as {shown}",
        manifest.title(),
        platforms(&manifest)
    );
    Ok(Outcome::new(&manifest, &out, summary, warnings))
}

/// The version, licence and description, with any warning about them.
fn label(
    params: &Params,
    package: Option<&Crate>,
    folder: &Path,
    contents: &mut Contents,
) -> Result<(Manifest, Vec<String>)> {
    let line = |typed: &Option<String>, key| {
        let text = typed.clone().or_else(|| package?.says(key))?;
        Some(Vec::from_iter(text.split_whitespace()).join(" ")).filter(|line| !line.is_empty())
    };
    let lacking = |key: &str, example: &str| {
        let other_way = package
            .map(|_| format!("put `{key} = \"{example}\"` under `[package]` in Cargo.toml, or "));
        let other_way = other_way.unwrap_or_default();
        Error::invalid(format_args!(
            "an add-on needs a {key}: {other_way}give one as in `--{key} {example}`"
        ))
    };
    let version = line(&params.version, "version").ok_or_else(|| lacking("version", "1.0.0"))?;
    let version = manifest::check_version(version.trim_start_matches(['v', 'V']))?;
    let terms = package
        .and_then(|package| package.says("license_file"))
        .map(|file| {
            let name = Path::new(&file)
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string();
            contents.insert(name.clone(), folder.join(file));
            format!("see {name}")
        });
    let has_terms = terms.is_some() || contents::has_terms(contents);
    let label = Manifest {
        version: version.to_string(),
        description: line(&params.description, "description").unwrap_or_default(),
        license: line(&params.license, "license")
            .or(terms)
            .ok_or_else(|| lacking("license", "MIT"))?,
        ..Manifest::default()
    };
    let warning = "there is no LICENSE file, so games that ship this add-on will have its licence's name and not its text";
    Ok((
        label,
        Vec::from_iter((!has_terms).then(|| warning.to_owned())),
    ))
}

fn libraries(ctx: &Context, params: &Params, package: Option<&Crate>) -> Result<Libraries> {
    let mut libraries = Libraries::new();
    for typed in &params.libraries {
        add(&mut libraries, resolve(ctx, typed))?;
    }
    if let Some(package) = package {
        for target in &params.targets {
            add(&mut libraries, package.build(Some(target))?)?;
        }
        if !libraries.contains_key(&this_platform()) {
            add(&mut libraries, package.build(None)?)?;
        }
    }
    Ok(libraries)
}

fn add(libraries: &mut Libraries, file: PathBuf) -> Result<()> {
    let read = || {
        if !file.is_file() {
            return Err(Error::invalid("there is no such file"));
        }
        Tally::default().add("the library", file.metadata()?.len())?;
        let library = Library::read(&fs::read(&file)?)?;
        library.check()?;
        if let Some((_, other)) = libraries
            .get(&library.platform)
            .filter(|(_, other)| *other != file)
        {
            return Err(Error::invalid(format_args!(
                "{} is for {} too; give one of them",
                other.display(),
                library.platform
            )));
        }
        if let Some((first, other)) = libraries
            .values()
            .find(|(first, _)| first.symbol != library.symbol)
        {
            let (own, theirs, other) = (&library.symbol, &first.symbol, other.display());
            return Err(Error::invalid(format_args!(
                "it is another module than {other}: it has `{own}`, and that has `{theirs}`"
            )));
        }
        Ok(library)
    };
    let library = read().map_err(|error| error.at(file.display()))?;
    libraries.insert(library.platform.clone(), (library, file));
    Ok(())
}

/// All of the manifest that the libraries decide.
fn describe(ctx: &Context, libraries: &Libraries) -> Result<Manifest> {
    let here = this_platform();
    let (own, file) = libraries.get(&here).ok_or_else(|| {
        Error::invalid(format_args!(
            "packing asks the module what it provides, so one of the libraries must be for this machine ({here})"
        ))
    })?;
    let mut manifest = interface::describe(ctx, file)?;
    names::check_addon(&manifest.name).map_err(|error| error.at("the module's name"))?;
    manifest.abi = own.abi_text();
    for (platform, (library, _)) in libraries {
        let build = Build {
            file: library::place(platform, &manifest.name),
            glibc: library.glibc().map(|version| version.to_string()),
            needs: library.needs.keys().cloned().collect(),
        };
        manifest.libraries.insert(platform.clone(), build);
    }
    Ok(manifest)
}

fn checksums(contents: &Contents) -> Result<BTreeMap<String, String>> {
    let mut tally = Tally::default();
    let at = |source: &Path, error: std::io::Error| Error::from(error).at(source.display());
    for (path, source) in contents {
        tally.add(
            path,
            source.metadata().map_err(|error| at(source, error))?.len(),
        )?;
    }
    let entry = |(path, source): (&String, &PathBuf)| {
        let checksum = File::open(source).and_then(manifest::checksum);
        Ok((path.clone(), checksum.map_err(|error| at(source, error))?))
    };
    contents.iter().map(entry).collect()
}

fn destination(ctx: &Context, typed: &str, manifest: &Manifest) -> Result<PathBuf> {
    let path = resolve(ctx, typed);
    let (name, version, extension) = (&manifest.name, &manifest.version, archive::EXTENSION);
    if path.is_dir() || typed.ends_with(['/', '\\']) {
        return Ok(path.join(format!("{name}-{version}.{extension}")));
    }
    if path.exists()
        && path.extension() != Some(extension.as_ref())
        && archive::Archive::open(&path).is_err()
    {
        return Err(
            Error::invalid("this file is no add-on, and packing would overwrite it").at(typed),
        );
    }
    Ok(path)
}

fn platforms(manifest: &Manifest) -> String {
    let platforms = manifest
        .libraries
        .iter()
        .map(|(platform, build)| match &build.glibc {
            Some(floor) => format!("{platform} (glibc {floor} or later)"),
            None => platform.clone(),
        });
    Vec::from_iter(platforms).join(" and ")
}
