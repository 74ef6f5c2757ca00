//! The project's files, as the browser and the pickers list them.

use std::collections::HashMap;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::Editor;
use crate::gui::icons;
use crate::gui::theme::{self, Rgba};

/// Kinds of entry that are no asset.
pub const FOLDER: &str = "folder";
pub const SCRIPT: &str = "script";
/// The files at the top of a project that are no scene, though they are YAML.
pub const SETTINGS: [&str; 2] = ["keel.yaml", "components.yaml"];
/// A walk stops after this many entries.
const MAX_ENTRIES: usize = 100_000;
const LOOKS: [(&str, &str, Rgba); 12] = [
    (FOLDER, icons::FOLDER, theme::rgb(0xd9b46a)),
    (SCRIPT, icons::FILE_CODE, theme::rgb(0xe58fd0)),
    ("scene", icons::FILM, theme::ACCENT),
    ("model", icons::BOX, theme::rgb(0xb8bfcd)),
    ("texture", icons::IMAGE, theme::rgb(0x6fc7d6)),
    ("tilemap", icons::GRID_3X3, theme::rgb(0x6fc7d6)),
    ("material", icons::PALETTE, theme::rgb(0xf09a5a)),
    ("shader", icons::SPARKLES, theme::rgb(0xb79cff)),
    ("behavior_tree", icons::WORKFLOW, theme::GOOD),
    ("navmesh", icons::ROUTE, theme::GOOD),
    ("font", icons::TYPE, theme::DIM),
    ("sound", icons::MUSIC, theme::WARNING),
];

#[derive(Clone, PartialEq)]
pub struct Entry {
    /// From the project's folder.
    pub path: String,
    /// An asset's kind, [`FOLDER`] or [`SCRIPT`]; empty for any other file.
    pub kind: String,
}

pub fn look(kind: &str) -> (&'static str, Rgba) {
    let found = LOOKS.iter().find(|(known, ..)| *known == kind);
    found.map_or((icons::FILE_TEXT, theme::DIM), |(_, icon, tint)| {
        (*icon, *tint)
    })
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() {
        name.to_owned()
    } else {
        format!("{folder}/{name}")
    }
}

/// What is left of a path after a folder that it is in, or empty if it is that very path.
pub fn beneath<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    path.strip_prefix(folder)
        .filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

pub fn size_in_words(bytes: u64) -> String {
    match bytes {
        0..1_000 => format!("{bytes} bytes"),
        1_000..1_000_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

/// What a folder holds, its folders first.
pub fn list(editor: Editor, folder: &str) -> Vec<Entry> {
    walk(editor, folder, 1, "")
}

/// Everything in the project whose path holds each of these words.
pub fn search(editor: Editor, words: &str) -> Vec<Entry> {
    walk(editor, "", usize::MAX, words)
}

/// Everything in a folder, at any depth.
pub fn contents(editor: Editor, folder: &str) -> Vec<Entry> {
    walk(editor, folder, usize::MAX, "")
}

fn walk(editor: Editor, folder: &str, depth: usize, words: &str) -> Vec<Entry> {
    let (project, words, mut kinds) = (editor.ctx.project(), words.to_lowercase(), HashMap::new());
    let walk = WalkDir::new(project.join(folder))
        .min_depth(1)
        .max_depth(depth)
        .follow_links(true);
    let found = walk
        .into_iter()
        .filter_entry(is_content)
        .take(MAX_ENTRIES)
        .flatten();
    let entries = found.filter_map(|found| {
        let path = found
            .path()
            .strip_prefix(project)
            .ok()?
            .to_str()?
            .replace('\\', "/");
        let plain = path.to_lowercase();
        words
            .split_whitespace()
            .all(|word| plain.contains(word))
            .then_some(())?;
        let ending = file_name(&plain)
            .split_once('.')
            .map_or("", |(_, ending)| ending);
        let kind = match ending {
            _ if found.file_type().is_dir() => FOLDER.to_owned(),
            _ if SETTINGS.contains(&plain.as_str()) => String::new(),
            "rs" | "cs" => SCRIPT.to_owned(),
            _ => kinds
                .entry(ending.to_owned())
                .or_insert_with(|| editor.asset_kind(&path))
                .clone(),
        };
        Some(Entry { path, kind })
    });
    let mut entries: Vec<Entry> = entries.collect();
    entries.sort_by_cached_key(|entry| (entry.kind != FOLDER, entry.path.to_lowercase()));
    entries
}

/// Hidden files, the assets' registry and build output are left out.
fn is_content(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_build = |folder: &Path| {
        folder.join("CACHEDIR.TAG").exists() || folder.join("project.assets.json").exists()
    };
    entry.depth() == 0
        || !(name.starts_with('.')
            || name == "asset-handles"
            || entry.file_type().is_dir() && is_build(entry.path()))
}
