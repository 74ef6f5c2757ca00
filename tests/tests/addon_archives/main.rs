//! `keel module`: packing add-ons, and installing, inspecting and removing them.
#![cfg(target_os = "linux")]

mod bundle;
mod changing;
mod packing;
mod refusing;
mod running;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use keel_tests::Project;

/// Files' contents, by path.
type Files = BTreeMap<String, Vec<u8>>;

/// All that a command printed, once it has ended well or badly.
#[track_caller]
fn printed(command: &mut Command, success: bool) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(i32::from(!success)), "{text}");
    assert!(!text.contains("panicked"), "{text}");
    text
}

/// `keel module WORDS`.
fn module(project: &Project, words: &str) -> Command {
    let mut command = project.keel(&["module"]);
    command.args(words.split(' '));
    command
}

#[track_caller]
fn done(project: &Project, words: &str) -> String {
    printed(&mut module(project, words), true)
}

#[track_caller]
fn refused(project: &Project, words: &str) -> String {
    printed(&mut module(project, words), false)
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// Every file and link under a folder.
fn files_in(folder: &Path) -> Files {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let files = entries
        .filter(|entry| !entry.file_type().is_dir())
        .map(|file| {
            let path = file
                .path()
                .strip_prefix(folder)
                .unwrap()
                .display()
                .to_string();
            (path, std::fs::read(file.path()).unwrap_or_default())
        });
    files.collect()
}

/// A failure prints paths, and not megabytes.
#[track_caller]
fn assert_same(found: &Files, expected: &Files) {
    assert_eq!(
        Vec::from_iter(found.keys()),
        Vec::from_iter(expected.keys())
    );
    for (path, content) in found {
        assert!(*content == expected[path], "{path} differs");
    }
}
