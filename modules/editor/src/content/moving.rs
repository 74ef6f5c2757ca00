//! Renaming, moving and deleting files.
//!
//! `asset.move` keeps an old path working in every file that names it. The open scene is given the new one.

use std::fs;

use keel::Type;
use keel::prelude::*;
use walkdir::WalkDir;

use super::importing::is_part_of_model;
use super::listing::{FOLDER, SCRIPT, SETTINGS, beneath, contents, file_name, folder_of};
use crate::history::Call;
use crate::rewriting::spelling;
use crate::{Editor, params};

pub const RELOCATE: &str = "editor.relocate";

#[derive(Data, Clone, Default)]
pub struct Move {
    /// A file or a folder, from the project's folder.
    #[keel(required)]
    pub from: String,
    /// Its new path.
    #[keel(required)]
    pub to: String,
}

impl Editor<'_> {
    /// The one spelling of a path in the project.
    fn tidy_path(self, typed: &str) -> Result<String> {
        let located = self.locate(typed)?;
        let parts = located.strip_prefix(self.ctx.project())?.components();
        Ok(Vec::from_iter(parts.map(|part| part.as_os_str().to_string_lossy())).join("/"))
    }

    pub fn move_asset(self, from: &str, to: &str) -> Result<()> {
        let (from, to) = (self.tidy_path(from)?, self.tidy_path(to)?);
        if from == to {
            return Ok(());
        }
        let moved = |path: String| Some(format!("{to}{}", beneath(&path, &from)?));
        let (open, start) = (
            self.scene_path().and_then(moved),
            self.start_scene().and_then(moved),
        );
        self.check_move(&from, &to, open.is_some() || start.is_some())
            .map_err(|error| error.at(&from))?;
        let is_renamed = folder_of(&from) == folder_of(&to);
        let label = format!(
            "{} {}",
            if is_renamed { "Rename" } else { "Move" },
            file_name(&from)
        );
        if !is_renamed && self.locate(&from)?.is_file() {
            self.bring_companions(&label, &from, folder_of(&to))?;
        }
        let call = |from: &str, to: &str| Call::new(RELOCATE, params! { from: from, to: to });
        self.edit_outside(&label, call(&from, &to), call(&to, &from))?;
        // Scenes are opened by their paths alone, so these two cannot be left to the registry.
        match start.as_ref().or(open.as_ref()) {
            Some(scene) => self.open_scene(scene)?,
            None => self.rename_references(&label, &from, &to)?,
        }
        start.map_or(Ok(()), |start| self.configure(&params! { scene: start }))
    }

    /// As the project's config names it.
    pub(super) fn start_scene(self) -> Option<String> {
        let config = self.read_yaml(crate::project::FILE).ok()?.parse().ok()?;
        self.tidy_path(config.get(spelling(&config, "scene"))?.as_str()?)
            .ok()
    }

    fn check_move(self, from: &str, to: &str, holds_scene: bool) -> Result<()> {
        let (source, target) = (self.locate(from)?, self.locate(to)?);
        Err(Error::invalid(match () {
            () if !source.exists() => "there is no such file".to_owned(),
            () if target.exists() => format!("{to} is there already"),
            () if beneath(to, from).is_some() => "a folder cannot go inside itself".to_owned(),
            () if SETTINGS.contains(&from) => {
                "the project finds this file by its name, so it must stay".to_owned()
            }
            () if is_part_of_model(from) => {
                "a model or a map names this file; move that, or their folder".to_owned()
            }
            () if file_name(to).starts_with('.') => {
                "a name that begins with a dot would hide it".to_owned()
            }
            () if source.is_file()
                && !self.asset_kind(from).is_empty()
                && source.extension() != target.extension()
                && self.asset_kind(from) != self.asset_kind(to) =>
            {
                "its ending says what kind of file it is, and must stay".to_owned()
            }
            () if !self.is_editing() => "stop the game first, to move a file".to_owned(),
            () if holds_scene && self.is_unsaved() => {
                "save the open scene first, to move it or the start scene".to_owned()
            }
            () => return Ok(()),
        }))
    }

    fn rename_references(self, label: &str, from: &str, to: &str) -> Result<()> {
        for schema in self
            .world()
            .schemas()?
            .iter()
            .filter(|schema| !schema.name.starts_with('$') && schema.ty.contains(&Type::Asset))
        {
            for entity in self.world().members(&schema.name)? {
                let fields = self
                    .world()
                    .get_value(entity, &schema.name)?
                    .unwrap_or_default();
                let renamed = schema.ty.fields().iter().filter_map(|field| {
                    let mut value = fields.get(&field.name)?.clone();
                    rename(&field.ty, &mut value, from, to).then(|| (field.name.clone(), value))
                });
                let renamed = Value::map(renamed);
                if !renamed.entries().is_empty() {
                    self.edit(
                        label,
                        "world.set",
                        params! { entity: entity, component: schema.name, fields: renamed },
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Deletes a file, or a folder with all that it holds. Undo brings the files back.
    pub fn delete_asset(self, path: &str) -> Result<()> {
        let path = self.tidy_path(path)?;
        let mut needed = [
            Some(crate::project::FILE.to_owned()),
            self.scene_path(),
            self.start_scene(),
        ]
        .into_iter()
        .flatten();
        if needed.any(|needed| beneath(&needed, &path).is_some()) {
            return Err(Error::invalid(
                "the project's config, its start scene and the open scene cannot be deleted",
            )
            .at(path));
        }
        let label = format!("Delete {}", file_name(&path));
        for entry in WalkDir::new(self.locate(&path)?)
            .follow_root_links(false)
            .contents_first(true)
        {
            match entry? {
                folder if folder.file_type().is_dir() => fs::remove_dir(folder.path())?,
                link if link.path_is_symlink() => fs::remove_file(link.path())?,
                file => self.edit_file(
                    &label,
                    &self.tidy_path(&file.path().to_string_lossy())?,
                    None,
                )?,
            }
        }
        Ok(())
    }
}

/// The move itself, which undo runs the other way.
pub fn relocate(editor: Editor, Move { from, to }: Move) -> Result<()> {
    let (source, target) = (editor.locate(&from)?, editor.locate(&to)?);
    if target.exists() {
        return Err(Error::invalid("something is there already").at(to));
    }
    let assets: Vec<String> = match source.is_dir() {
        true => {
            let files = contents(editor, &from)
                .into_iter()
                .filter(|entry| !["", FOLDER, SCRIPT].contains(&entry.kind.as_str()));
            files.map(|entry| entry.path).collect()
        }
        false => Vec::from_iter((!editor.asset_kind(&from).is_empty()).then(|| from.clone())),
    };
    target.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::rename(source, target).map_err(|error| Error::new(error).at(&from))?;
    for path in assets {
        let moved = format!("{to}{}", beneath(&path, &from).unwrap_or_default());
        editor.call("asset.move", params! { from: path, to: moved })?;
    }
    if let Some(rest) = editor
        .selected_asset()
        .as_deref()
        .and_then(|selected| beneath(selected, &from))
    {
        editor.select_asset(Some(format!("{to}{rest}")));
    }
    Ok(())
}

/// Says whether the value named anything at or under `from`.
fn rename(ty: &Type, value: &mut Value, from: &str, to: &str) -> bool {
    let mut renamed = false;
    match (ty, value) {
        (Type::Asset, Value::String(name)) => {
            let rest = name
                .strip_prefix(from)
                .filter(|rest| rest.is_empty() || rest.starts_with(['/', '#']));
            if let Some(new) = rest.map(|rest| format!("{to}{rest}")) {
                (*name, renamed) = (new, true);
            }
        }
        (Type::Optional(item), value) => renamed = rename(item, value, from, to),
        (Type::List(item), Value::List(items)) if item.contains(&Type::Asset) => {
            items
                .iter_mut()
                .for_each(|value| renamed |= rename(item, value, from, to));
        }
        (Type::Map(item), Value::Map(entries)) => entries
            .iter_mut()
            .for_each(|(_, value)| renamed |= rename(item, value, from, to)),
        (Type::Record(fields), Value::Map(entries)) => {
            fields
                .iter()
                .zip(entries)
                .for_each(|(field, (_, value))| renamed |= rename(&field.ty, value, from, to));
        }
        _ => {}
    }
    renamed
}
