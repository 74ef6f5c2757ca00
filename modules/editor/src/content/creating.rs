//! New files.

use std::fs;

use keel::prelude::*;

use super::listing::{FOLDER, SCRIPT, join};
use crate::Editor;

/// A kind of file that can be made.
#[derive(Clone, Copy)]
pub struct Blank {
    pub name: &'static str,
    pub kind: &'static str,
    /// What it is called until the user says.
    pub stem: &'static str,
    pub ending: &'static str,
    /// `$NAME` stands for its stem.
    text: &'static str,
}

const MATERIAL: Blank = Blank {
    name: "Material",
    kind: "material",
    stem: "material",
    ending: ".material",
    text: "format: 1\n",
};
pub const BLANKS: [Blank; 5] = [
    Blank {
        name: "Folder",
        kind: FOLDER,
        stem: "folder",
        ending: "",
        text: "",
    },
    Blank {
        name: "Scene",
        kind: "scene",
        stem: "scene",
        ending: ".yaml",
        text: SCENE,
    },
    MATERIAL,
    Blank {
        name: "Behavior tree",
        kind: "behavior_tree",
        stem: "tree",
        ending: ".btree",
        text: "format: 1\nroot: {type: selector}\n",
    },
    Blank {
        name: "C# script",
        kind: SCRIPT,
        stem: "Player",
        ending: ".cs",
        text: CSHARP,
    },
];

const SCENE: &str = "format: 1
entities:
  - name: Camera
    components: {transform: {position: [0, 2.5, 8], rotation: [-12, 0, 0]}, camera: {}}
  - name: Sun
    components: {transform: {position: [0, 3, 0], rotation: [-50, -30, 0]}, light: {}}
";
const CSHARP: &str = "public class $NAME : Script
{
    protected override void OnUpdate()
    {
    }
}
";

impl Blank {
    /// Makes it at a path that is free.
    pub fn create(self, editor: Editor, path: &str) -> Result<()> {
        let located = editor.locate(path)?;
        if self.kind == FOLDER {
            return fs::create_dir_all(located).map_err(|error| Error::new(error).at(path));
        }
        let stem = located.file_stem().unwrap_or_default().to_string_lossy();
        let class = stem.replace(|letter: char| !letter.is_alphanumeric(), "_");
        let class = if class.starts_with(char::is_numeric) {
            format!("_{class}")
        } else {
            class
        };
        let label = format!("Create {}", super::file_name(path));
        editor.edit_file(
            &label,
            path,
            Some(self.text.replace("$NAME", &class).as_bytes()),
        )
    }
}

impl Editor<'_> {
    /// Makes a plain material, named after the selected entity, and gives its path.
    pub fn new_material(self) -> Result<String> {
        let name = self
            .primary()
            .and_then(|entity| self.world().name(entity).ok())
            .filter(|name| !name.is_empty());
        let stem = name.map_or(MATERIAL.stem.to_owned(), |name| {
            name.to_lowercase()
                .replace(|letter: char| !letter.is_alphanumeric(), "_")
        });
        let path = self.free_path(&join(super::ASSETS, &format!("{stem}{}", MATERIAL.ending)));
        MATERIAL.create(self, &path).map(|()| path)
    }
}
