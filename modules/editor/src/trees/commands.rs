//! The commands that do what the graph does.

use keel::prelude::*;

use super::Trees;
use super::file::Path;
use crate::EditorModule;
use crate::commands::serve;

#[derive(Data, Clone, Default)]
struct File {
    /// A `.btree` file, from the project's folder.
    #[keel(required)]
    path: String,
}

#[derive(Data, Clone, Default)]
struct Add {
    /// A `.btree` file, from the project's folder.
    #[keel(required)]
    path: String,
    /// Which child to take at each level. Empty for the root.
    parent: Path,
    /// Its place among the children. Without it, the last.
    index: Option<u32>,
    /// As it is written in a file.
    #[keel(required)]
    node: Value,
}

#[derive(Data, Clone, Default)]
struct Relink {
    /// A `.btree` file, from the project's folder.
    #[keel(required)]
    path: String,
    /// The node: which child to take at each level.
    #[keel(required)]
    at: Path,
    /// Its new parent, by the path that this has before the move.
    parent: Path,
    /// Its place among the children. Without it, the last.
    index: Option<u32>,
}

#[derive(Data, Clone, Default)]
struct Remove {
    /// A `.btree` file, from the project's folder.
    #[keel(required)]
    path: String,
    /// The node: which child to take at each level.
    #[keel(required)]
    at: Path,
}

#[derive(Data, Clone, Default)]
struct Change {
    /// A `.btree` file, from the project's folder.
    #[keel(required)]
    path: String,
    /// The node: which child to take at each level. Empty for the root.
    at: Path,
    /// Fields of a node, as they are written in a file.
    #[keel(required)]
    node: Value,
}

#[derive(Data, Clone, Default)]
struct Declare {
    /// A `.btree` file, from the project's folder.
    #[keel(required)]
    path: String,
    /// The key's name.
    #[keel(required)]
    key: String,
    /// A default, or a map with a `type`. With neither this nor `rename`, the key is deleted.
    declaration: Value,
    /// A new name, for the key and its uses in this file.
    rename: Option<String>,
}

fn checked(node: Value) -> Result<Value> {
    match node {
        Value::Map(_) => Ok(node),
        other => Err(Error::invalid(format_args!(
            "node: expected a map, such as `{{type: wait}}`, found {}",
            other.summary()
        ))),
    }
}

pub fn declare(module: &mut Declaration<EditorModule>) {
    serve(
        module,
        "editor.tree_open",
        "Shows a behavior tree's graph.",
        |editor, File { path }| {
            editor.tree_text(&path)?;
            editor.show(super::NAME);
            editor.with_panel(|trees: &mut Trees| {
                trees.open(&path);
                Ok(())
            })
        },
    );
    serve(
        module,
        "editor.tree_add",
        "Adds a node to a tree, and gives its path.",
        |editor,
         Add {
             path,
             parent,
             index,
             node,
         }| {
            editor.edit_tree("Add node", &path, |file| {
                file.add(&parent, index, checked(node)?)
            })
        },
    );
    let doc = "Gives a node another parent or place, and gives its new path.";
    serve(
        module,
        "editor.tree_move",
        doc,
        |editor,
         Relink {
             path,
             at,
             parent,
             index,
         }| {
            editor.edit_tree("Move node", &path, |file| file.relink(&at, &parent, index))
        },
    );
    serve(
        module,
        "editor.tree_remove",
        "Deletes a node. A decorator's child stays.",
        |editor, Remove { path, at }| {
            editor.edit_tree("Delete node", &path, |file| file.remove(&at).map(drop))
        },
    );
    serve(
        module,
        "editor.tree_set",
        "Sets fields of a node. Null takes one away.",
        |editor, Change { path, at, node }| {
            editor.edit_tree("Edit node", &path, |file| {
                file.set(&at, &checked(node)?).map(drop)
            })
        },
    );
    serve(
        module,
        "editor.tree_wrap",
        "Puts a decorator or a composite above a node.",
        |editor, Change { path, at, node }| {
            editor.edit_tree("Wrap node", &path, |file| {
                file.wrap(&at, checked(node)?).map(drop)
            })
        },
    );
    serve(
        module,
        "editor.tree_arrange",
        "Lays a tree out automatically.",
        |editor, File { path }| editor.edit_tree("Arrange tree", &path, |file| file.arrange()),
    );
    let doc = "Declares, renames or deletes a key of a tree's blackboard.";
    serve(
        module,
        "editor.tree_key",
        doc,
        |editor,
         Declare {
             path,
             key,
             declaration,
             rename,
         }| {
            editor.edit_tree("Edit key", &path, |file| {
                if declaration != Value::Null || rename.is_none() {
                    file.declare(&key, declaration)?;
                }
                rename.map_or(Ok(()), |new| file.rename_key(&key, &new))
            })
        },
    );
}
