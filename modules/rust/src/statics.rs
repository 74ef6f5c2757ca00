//! Finds mutable statics, which neither a reload nor a snapshot keeps. Rust has no lint for them,
//! so this reads declarations as rustfmt lays them out: one to a line.

use std::fs;
use std::path::Path;

use keel::script::Diagnostic;

const MUTABLE: [&str; 4] = ["Atomic", "Cell", "Mutex", "RwLock"];

/// Looks through the folder of the crate's root file, at any depth.
pub fn find(project: &Path, root: &Path) -> Vec<Diagnostic> {
    let (mut folders, mut found) = (
        Vec::from_iter(root.parent().map(Path::to_owned)),
        Vec::new(),
    );
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name().display().to_string());
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.extend((!name.starts_with('.') && name != "target").then_some(path));
            } else if name.ends_with(".rs") {
                let file = path.strip_prefix(project).unwrap_or(&path).display();
                let text = fs::read_to_string(&path).unwrap_or_default();
                found.extend(warnings(&file.to_string().replace('\\', "/"), &text));
            }
        }
    }
    found.sort_by_key(|warning| (warning.file.clone(), warning.line));
    found
}

fn warnings(file: &str, text: &str) -> Vec<Diagnostic> {
    let warning = |(line, number): (&str, u32)| {
        let name = mutable_static(line)?;
        Some(Diagnostic {
            file: file.to_owned(),
            line: number,
            column: line.find("static")? as u32 + 1,
            message: format!(
                "the static `{name}` is lost at each reload and is in no snapshot; \
                 make it a field, or one of the world's globals"
            ),
            error: false,
            ..Default::default()
        })
    };
    text.lines().zip(1..).filter_map(warning).collect()
}

fn mutable_static(line: &str) -> Option<&str> {
    let (before, declaration) = line.trim_start().split_once("static ")?;
    let item =
        before.is_empty() || before.starts_with("pub") || before.starts_with("thread_local!");
    let (name, ty) = declaration
        .split_once(':')
        .filter(|_| item && !before.ends_with('\''))?;
    let ty = ty.split('=').next()?;
    let inner = || MUTABLE.iter().any(|word| ty.contains(word)).then_some(name);
    name.strip_prefix("mut ").or_else(inner).map(str::trim)
}
