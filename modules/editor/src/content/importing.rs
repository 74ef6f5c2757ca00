//! Copying files into the project, each with the files that it names.

use std::fs;
use std::path::{Path, PathBuf};

use keel::prelude::*;
use keel::{Reply, Ticket};
use walkdir::WalkDir;

use super::listing::{file_name, join};
use crate::{Editor, params};

/// The files that name others, and the files that they may name.
const NAMING: [&str; 7] = ["obj", "mtl", "gltf", "glb", "fbx", "tmx", "tsx"];
const NAMED: [&str; 10] = [
    "mtl", "bin", "tsx", "png", "jpg", "jpeg", "tga", "bmp", "webp", "gif",
];
/// How many files are taken from one folder.
const MAX_FILES: usize = 10_000;
/// The limit of the `assets` module.
const MAX_BYTES: u64 = 512 << 20;
/// A larger file is too much for the undo history, and stays when its import is undone.
const MAX_UNDONE: u64 = 32 << 20;

/// An import whose file has been copied, and is being read.
pub struct Importing {
    path: String,
    ticket: Ticket,
}

impl Editor<'_> {
    /// Copies a file or a folder into a folder of the project, and gives its path there. Nothing is overwritten.
    pub fn import(self, source: &Path, folder: &str) -> Result<String> {
        let source = source
            .canonicalize()
            .map_err(|error| Error::new(error).at(source.display()))?;
        let (project, name) = (
            self.ctx.project().canonicalize()?,
            source.file_name().unwrap_or_default().to_string_lossy(),
        );
        if let Ok(inside) = source.strip_prefix(&project) {
            return Ok(inside.to_string_lossy().replace('\\', "/"));
        }
        let label = format!("Import {name}");
        if source.is_dir() {
            if project.starts_with(&source) {
                return Err(
                    Error::invalid("the project is inside this folder").at(source.display())
                );
            }
            let (files, target) = (
                files_in(&source, usize::MAX),
                self.free_path(&join(folder, &name)),
            );
            if files.is_empty() || files.len() > MAX_FILES {
                return Err(Error::invalid(format_args!(
                    "a folder to import must hold from 1 to {MAX_FILES} files"
                ))
                .at(source.display()));
            }
            return self
                .copy_in(&label, &source, &files, &target)
                .map(|()| target);
        }
        let (base, companions) = (source.parent().unwrap_or(&source), companions(&source));
        let clashes = |file: &Path| differs(&base.join(file), &project.join(folder).join(file));
        let own = PathBuf::from(&*name);
        let folder = match (clashes(&own), companions.iter().any(|file| clashes(file))) {
            (false, false) => folder.to_owned(),
            (true, false) => {
                let path = self.free_path(&join(folder, &name));
                self.copy_in(&label, base, &companions, folder)?;
                return self.copy_file(&label, &source, &path).map(|()| path);
            }
            // A model finds its companions by their names, so they cannot be given others.
            (_, true) => self.free_path(&join(
                folder,
                &source.file_stem().unwrap_or_default().to_string_lossy(),
            )),
        };
        self.copy_in(&label, base, &[companions, vec![own]].concat(), &folder)?;
        Ok(join(&folder, &name))
    }

    /// Gives a file that is to move its own copies of the files that it names.
    pub(super) fn bring_companions(self, label: &str, path: &str, folder: &str) -> Result<()> {
        let source = self.locate(path)?;
        let (base, companions) = (source.parent().unwrap_or(&source), companions(&source));
        match companions.iter().find(|file| {
            differs(
                &base.join(file),
                &self.ctx.project().join(folder).join(file),
            )
        }) {
            Some(file) => Err(Error::invalid(format_args!(
                "it needs its {}, and that folder has another",
                file.display()
            ))
            .at(path)),
            None => self.copy_in(label, base, &companions, folder),
        }
    }

    /// This path if nothing has it, or else one with a number after its stem.
    pub fn free_path(self, path: &str) -> String {
        let (stem, ending) = path.split_at(
            path.len()
                - file_name(path)
                    .find('.')
                    .map_or(0, |dot| file_name(path).len() - dot),
        );
        let mut paths = [path.to_owned()]
            .into_iter()
            .chain((2..).map(|number| format!("{stem}_{number}{ending}")));
        paths
            .find(|path| !self.ctx.project().join(path).exists())
            .unwrap_or_default()
    }

    /// Files that are there already are taken to be the same.
    fn copy_in(self, label: &str, base: &Path, files: &[PathBuf], folder: &str) -> Result<()> {
        files.iter().try_for_each(|file| {
            let path = join(folder, &file.to_string_lossy().replace('\\', "/"));
            if self.locate(&path)?.exists() {
                Ok(())
            } else {
                self.copy_file(label, &base.join(file), &path)
            }
        })
    }

    pub(super) fn copy_file(self, label: &str, source: &Path, path: &str) -> Result<()> {
        let copy = || match source.metadata()? {
            file if !file.is_file() => Err(Error::invalid("this is a device, not a file")),
            file if file.len() > MAX_BYTES => {
                Err(Error::invalid("the file is past the limit of 512 MB"))
            }
            file if file.len() <= MAX_UNDONE => {
                self.edit_file(label, path, Some(&fs::read(source)?))
            }
            _ => {
                let target = self.locate(path)?;
                target.parent().map_or(Ok(()), fs::create_dir_all)?;
                Ok(fs::copy(source, target).map(drop)?)
            }
        };
        copy().map_err(|error| error.at(source.display()))
    }
}

impl Importing {
    /// Has `assets` read a file, if it is of a kind that it reads.
    pub fn begin(editor: Editor, path: &str) -> Result<Option<Self>> {
        if !editor.asset_kind(path).is_empty()
            && let Reply::Later(ticket) = editor
                .ctx
                .command("asset.import", &params! { path: path })?
        {
            return Ok(Some(Self {
                path: path.to_owned(),
                ticket,
            }));
        }
        editor.notify(format!("Copied {}", file_name(path)));
        Ok(None)
    }

    /// Tells the user how it went once it has ended, and says whether it has.
    pub fn has_ended(&self, editor: Editor) -> bool {
        match editor.ctx.poll(self.ticket) {
            Ok(None) => return false,
            Ok(Some(_)) => editor.notify(format!("Imported {}", file_name(&self.path))),
            failed => editor.report(failed),
        }
        true
    }
}

fn has_ending(file: &Path, endings: &[&str]) -> bool {
    file.extension().is_some_and(|own| {
        endings
            .iter()
            .any(|ending| own.eq_ignore_ascii_case(ending))
    })
}

/// Whether a model names this file by its name alone, which `assets` cannot follow to another place.
pub(super) fn is_part_of_model(path: &str) -> bool {
    has_ending(Path::new(path), &NAMED[..3])
}

fn differs(source: &Path, target: &Path) -> bool {
    let size = |file: &Path| file.metadata().map(|file| file.len()).ok();
    target.exists()
        && (size(source) != size(target) || fs::read(source).ok() != fs::read(target).ok())
}

/// From the folder, without hidden ones.
fn files_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(depth)
        .sort_by_file_name()
        .into_iter();
    let found = walk
        .filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .flatten();
    let files = found
        .filter(|entry| entry.path().is_file())
        .take(MAX_FILES + 1);
    files
        .filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_owned()))
        .collect()
}

/// The files beside or below a model or a map that it needs, from its folder. They are found by their
/// names in its bytes, which serves for every format.
fn companions(file: &Path) -> Vec<PathBuf> {
    let Some(folder) = file.parent().filter(|_| has_ending(file, &NAMING)) else {
        return Vec::new();
    };
    let (mut near, mut found, mut unread) =
        (files_in(folder, 3), Vec::new(), vec![file.to_owned()]);
    near.retain(|near| has_ending(near, &NAMED));
    while let Some(file) = unread.pop().filter(|_| !near.is_empty()) {
        let mentions = mentions(&file);
        let spelt = |near: &Path| {
            near.to_string_lossy()
                .replace('\\', "/")
                .to_ascii_lowercase()
        };
        let mut named = Vec::new();
        for mention in &mentions {
            let ends = |name: &str| {
                mention.strip_suffix(name).is_some_and(|before| {
                    !before.ends_with(|last: char| last.is_alphanumeric() || last == '_')
                })
            };
            // An absolute path from another machine leaves only the name to go by.
            let by_path = near
                .iter()
                .enumerate()
                .filter(|(_, near)| ends(&spelt(near)))
                .max_by_key(|(_, near)| near.as_os_str().len());
            let position = by_path
                .map(|(at, _)| at)
                .or_else(|| near.iter().position(|near| ends(file_name(&spelt(near)))));
            let new = position
                .map(|at| near[at].clone())
                .filter(|near| !found.contains(near) && !named.contains(near));
            named.extend(new);
        }
        unread.extend(
            named
                .iter()
                .filter(|near| has_ending(near, &NAMING))
                .map(|near| folder.join(near)),
        );
        found.extend(named);
    }
    found
}

/// Each stretch of a file that ends as the name of a companion would, in lower case.
fn mentions(file: &Path) -> Vec<String> {
    let is_small = file.metadata().is_ok_and(|file| file.len() <= MAX_BYTES);
    let bytes = if is_small {
        fs::read(file).unwrap_or_default()
    } else {
        Vec::new()
    };
    let is_ending = |at: usize| {
        let has = |ending: &&str| {
            bytes
                .get(at..at + ending.len())
                .is_some_and(|own| own.eq_ignore_ascii_case(ending.as_bytes()))
        };
        bytes[at - 1] == b'.' && bytes[at].is_ascii_alphabetic() && NAMED.iter().any(has)
    };
    let stretch = |at: usize| {
        let end = at
            + bytes[at..]
                .iter()
                .take(4)
                .take_while(|byte| byte.is_ascii_alphabetic())
                .count();
        String::from_utf8_lossy(&bytes[at.saturating_sub(256)..end])
            .to_ascii_lowercase()
            .replace('\\', "/")
            .replace("%20", " ")
    };
    (1..bytes.len())
        .filter(|at| is_ending(*at))
        .take(1024)
        .map(stretch)
        .collect()
}
