//! Whether this machine has what a library is linked to. It looks where the system's loader would,
//! and reads the files that it finds.

use std::collections::{BTreeMap, BTreeSet};
use std::env::{self, consts::OS};
use std::fs;
use std::path::{Path, PathBuf};

use keel::{Error, Result};
use object::Object;
use object::read::elf::ElfFile64;

use crate::library::{Glibc, Library, text};
use crate::manifest::Build;
use crate::names::{listed, shown};

/// The symbol versions that a library defines.
type Versions = BTreeSet<String>;

/// Past any real module. Each is a search of the disk.
const MAX_NEEDS: usize = 256;

/// The file decides. What the manifest `states` can only ask for more.
pub fn check(library: &Library, states: &Build) -> Result<()> {
    let names: BTreeSet<&String> = library.needs.keys().chain(&states.needs).collect();
    if names.len() > MAX_NEEDS {
        return Err(Error::invalid(format_args!(
            "it needs more system libraries than the limit of {MAX_NEEDS}"
        )));
    }
    let (folders, mut found, mut missing) = (folders(library), BTreeMap::new(), Vec::new());
    for name in names {
        match find(name, &folders) {
            Some(versions) => _ = found.insert(name, versions),
            None => missing.push(name),
        }
    }
    if !missing.is_empty() {
        return Err(Error::invalid(format_args!(
            "this machine lacks a system library that it needs: {}; install that first",
            listed(&missing)
        )));
    }
    let floor = library
        .glibc()
        .max(states.glibc.as_deref().and_then(Glibc::parse));
    if let Some((floor, present)) = floor.zip(Glibc::newest(found.values().flatten()))
        && floor > present
    {
        return Err(Error::invalid(format_args!(
            "it needs glibc {floor}, and this machine has {present}; it must be built on an older system"
        )));
    }
    for (name, wanted) in &library.needs {
        // The loader accepts a library that has no versions at all.
        if let Some(version) = wanted
            .difference(&found[name])
            .next()
            .filter(|_| !found[name].is_empty())
        {
            let (version, name) = (shown(version), shown(name));
            return Err(Error::invalid(format_args!(
                "it needs version {version} of the system library {name}, and this machine's is older"
            )));
        }
    }
    Ok(())
}

fn find(name: &str, folders: &[PathBuf]) -> Option<Versions> {
    let mut files = folders
        .iter()
        .map(|folder| folder.join(name))
        .filter(|file| file.is_file());
    // Windows and macOS have libraries of their own that are no files.
    let is_built_in = |prefixes: [&str; 2]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let is_there = match OS {
        "windows" => is_built_in(["api-ms-", "ext-ms-"]) || files.next().is_some(),
        "macos" => is_built_in(["/usr/lib/", "/System/"]) || files.next().is_some(),
        _ => return files.find_map(|file| versions_of(&file)),
    };
    is_there.then(Versions::new)
}

/// None for what the loader passes over, such as a library for another processor.
fn versions_of(file: &Path) -> Option<Versions> {
    let cache = object::ReadCache::new(fs::File::open(file).ok()?);
    let elf = ElfFile64::<object::Endianness, _>::parse(&cache).ok()?;
    let processor = format!("{:?}", elf.architecture());
    if !processor.eq_ignore_ascii_case(env::consts::ARCH) {
        return None;
    }
    let (sections, endian, mut versions) = (elf.elf_section_table(), elf.endian(), Versions::new());
    if let Some((mut defined, strings)) = sections.gnu_verdef(endian, &cache).ok()? {
        let strings = sections.strings(endian, &cache, strings).ok()?;
        while let Some((_, mut names)) = defined.next().ok()? {
            versions.insert(text(names.next().ok()??.name(endian, strings).ok()?));
        }
    }
    Some(versions)
}

fn folders(library: &Library) -> Vec<PathBuf> {
    let listed_in =
        |variable| Vec::from_iter(env::split_paths(&env::var_os(variable).unwrap_or_default()));
    let mut folders = Vec::new();
    if cfg!(windows) {
        folders.extend(
            env::current_exe()
                .ok()
                .and_then(|keel| Some(keel.parent()?.to_owned())),
        );
        for windows in listed_in("SystemRoot") {
            folders.extend([windows.join("System32"), windows]);
        }
        folders.extend(listed_in("PATH"));
    } else {
        folders.extend(listed_in("LD_LIBRARY_PATH"));
        folders.extend(library.run_path.iter().map(PathBuf::from));
        folders.extend(folders_named_in("/proc/self/maps"));
        folders.extend(folders_named_in("/etc/ld.so.cache"));
        folders.extend(["/lib64", "/usr/lib64", "/lib", "/usr/lib"].map(PathBuf::from));
    }
    // That leaves out `$ORIGIN`, which is of no use: the kernel loads a copy of the library.
    folders.retain(|folder| folder.is_absolute());
    folders
}

/// The folders of the shared libraries whose paths a file holds.
fn folders_named_in(file: &str) -> BTreeSet<PathBuf> {
    let content = text(&fs::read(file).unwrap_or_default());
    let words = content.split(['\0', ' ', '\n']);
    let libraries = words.filter(|word| word.starts_with('/') && word.contains(".so"));
    libraries
        .filter_map(|path| Some(Path::new(path).parent()?.to_owned()))
        .collect()
}
