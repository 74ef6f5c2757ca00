//! Edits to the project's files. Each is written at once, and is undone by writing the old content.

use std::fs;
use std::io;
use std::path::{Component as Part, Path, PathBuf};

use keel::prelude::*;

use super::{Call, Step};
use crate::Editor;

const REPLACE: &str = "editor.replace_file";

#[derive(Data, Clone, Default)]
pub struct Replacement {
    /// From the project's folder.
    #[keel(required)]
    path: String,
    /// What the file must hold now; unset if there must be none.
    old: Option<Vec<u8>>,
    /// What it is to hold; unset to delete it.
    new: Option<Vec<u8>>,
}

impl Editor<'_> {
    /// Writes a file of the project, or with `None` deletes it, as a part of the undo entry with this label.
    pub fn edit_file(self, label: &str, path: &str, content: Option<&[u8]>) -> Result<()> {
        self.track_file(label, path, || {
            put(&self.locate(path)?, content).map_err(|error| error.at(path))
        })
    }

    /// The same for work that writes the file by itself.
    pub fn track_file<T>(
        self,
        label: &str,
        path: &str,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        self.open_entry(label)?;
        let old = self.content(path)?;
        let (result, new) = (work(), self.content(path)?);
        let call = |old, new| {
            Call::new(
                REPLACE,
                Replacement {
                    path: path.to_owned(),
                    old,
                    new,
                }
                .to_value(),
            )
        };
        self.add_step(Step {
            redo: call(old.clone(), new.clone()),
            undo: call(new, old),
        });
        self.module.revision.update(|revision| revision + 1);
        result
    }

    /// Where a file of the project is. A path that leaves the project is refused.
    pub fn locate(self, path: &str) -> Result<PathBuf> {
        let path = PathBuf::from(path.trim().replace('\\', "/"));
        let inside = path.strip_prefix(self.ctx.project()).unwrap_or(&path);
        match inside.file_name().is_some()
            && inside
                .components()
                .all(|part| matches!(part, Part::Normal(_) | Part::CurDir))
        {
            true => Ok(self.ctx.project().join(inside)),
            false => Err(Error::invalid(format_args!(
                "\"{}\" is no file inside the project",
                path.display()
            ))),
        }
    }

    fn content(self, path: &str) -> Result<Option<Vec<u8>>> {
        match fs::read(self.locate(path)?) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|error| Error::new(error).at(path)),
        }
    }
}

/// Refuses if someone else has changed the file, whose work would be lost.
pub fn replace_file(editor: Editor, Replacement { path, old, new }: Replacement) -> Result<()> {
    if editor.content(&path)? != old {
        return Err(Error::invalid("it has been changed outside the editor").at(path));
    }
    put(&editor.locate(&path)?, new.as_deref()).map_err(|error| error.at(path))
}

fn put(path: &Path, content: Option<&[u8]>) -> Result<()> {
    match content {
        Some(content) => write_whole(path, content),
        None => Ok(fs::remove_file(path)?),
    }
}

/// Makes the file's folders, and leaves the old file if anything fails.
pub fn write_whole(path: &Path, content: &[u8]) -> Result<()> {
    keel::replace_file(path, |file| Ok(file.write_all(content)?))
}

/// Adds a step. A drag writes one file many times, and only the first and the last content matter.
pub(super) fn join(steps: &mut Vec<Step>, step: Step) {
    let file = |step: &Step| {
        step.redo
            .params
            .get("path")
            .filter(|_| step.redo.command == REPLACE)
            .cloned()
    };
    match steps
        .last_mut()
        .filter(|last| file(last).is_some() && file(last) == file(&step))
    {
        Some(last) => {
            let newest = step.redo.params.get("new").cloned().unwrap_or_default();
            last.redo.params.set("new", newest.clone());
            last.undo.params.set("old", newest);
        }
        None => steps.push(step),
    }
}

pub(super) fn changes_nothing(step: &Step) -> bool {
    step.redo.command == REPLACE && step.redo.params == step.undo.params
}
