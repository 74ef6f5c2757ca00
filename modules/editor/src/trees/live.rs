//! What the selected agent is doing in the open tree, and the breakpoints.

use std::collections::HashMap;

use keel::prelude::*;

use super::file::Path;
use crate::answers::Answer;
use crate::gui::icons;
use crate::gui::theme::{self, Rgba};
use crate::{Editor, params};

#[derive(Default)]
pub struct Live {
    /// The selected entity, if it runs the open file, as its tree or as a subtree.
    pub agent: Option<Entity>,
    /// What `bt.agent` says of it.
    pub state: Value,
    /// The same of each node, by its path in the open file.
    pub nodes: HashMap<Path, Value>,
    /// The agent's outermost file, and where the open one is in that.
    tree: String,
    prefix: Path,
    breakpoints: Vec<Value>,
}

pub fn path_of(value: &Value) -> Option<Path> {
    Option::<Path>::from_value(value.part("path"))
        .ok()
        .flatten()
}

/// A node's last result in a word, with its icon and colour.
pub fn verdict(result: &str) -> Option<(&'static str, &'static str, Rgba)> {
    match result {
        "running" => Some(("Running", icons::PLAY, theme::WARNING)),
        "success" => Some(("Succeeded", icons::CHECK, theme::GOOD)),
        "failure" => Some(("Failed", icons::X, theme::ERROR)),
        "abort" => Some(("Aborted", icons::BAN, theme::DIM)),
        "blocked" => Some(("Could not start", icons::LOCK, theme::DIM)),
        _ => None,
    }
}

impl Live {
    pub fn read(editor: Editor, file: &str) -> Self {
        let breakpoints = editor
            .call("bt.breakpoints", Value::Null)
            .unwrap_or_default()
            .list("breakpoints")
            .to_vec();
        let mut live = Self {
            breakpoints,
            tree: file.to_owned(),
            ..Self::default()
        };
        let Some(agent) = editor.primary().filter(|_| !editor.is_editing()) else {
            return live;
        };
        let state = editor
            .call("bt.agent", params! { entity: agent })
            .unwrap_or_default();
        // A subtree may be used in several places, of which the running one matters most.
        let mut own = state
            .list("nodes")
            .iter()
            .filter(|node| node.text("file") == file);
        let Some(prefix) = own
            .clone()
            .find(|node| node.text("result") == "running")
            .or(own.next())
            .and_then(path_of)
        else {
            return live;
        };
        let inside = |node: &Value| {
            Some((
                path_of(node)?.strip_prefix(&prefix[..])?.to_vec(),
                node.clone(),
            ))
        };
        live.nodes = state.list("nodes").iter().filter_map(inside).collect();
        Self {
            agent: Some(agent),
            tree: state.text("tree").to_owned(),
            prefix,
            state,
            ..live
        }
    }

    pub fn result(&self, path: &[u32]) -> &str {
        self.nodes.get(path).map_or("", |node| node.text("result"))
    }

    /// Why a node failed as it last ran, if that was an error.
    pub fn error(&self, path: &[u32]) -> &str {
        self.nodes.get(path).map_or("", |node| node.text("error"))
    }

    /// Whether one of a node's conditions held when it was last checked.
    pub fn holds(&self, path: &[u32], condition: usize) -> Option<bool> {
        match self.nodes.get(path)?.list("conditions").get(condition)? {
            Value::Bool(holds) => Some(*holds),
            _ => None,
        }
    }

    pub fn has_breakpoints(&self) -> bool {
        !self.breakpoints.is_empty()
    }

    pub fn breakpoint(&self, path: &[u32], node: &Value) -> Option<&Value> {
        self.breakpoints.iter().find(|breakpoint| {
            ["", self.tree.as_str()].contains(&breakpoint.text("tree"))
                && ["", super::graph::title(node)].contains(&breakpoint.text("node"))
                && path_of(breakpoint)
                    .is_none_or(|whole| whole.strip_prefix(&self.prefix[..]) == Some(path))
        })
    }

    /// A named node's breakpoint goes by that name, and so stays with it when the tree is rearranged.
    pub fn toggle_breakpoint(
        &self,
        editor: Editor,
        path: &[u32],
        node: &Value,
        only: Option<Entity>,
    ) -> Result<()> {
        let params = match self.breakpoint(path, node).cloned() {
            Some(mut breakpoint) => {
                breakpoint.set("on", false);
                breakpoint
            }
            None => {
                let whole = node
                    .text("name")
                    .is_empty()
                    .then(|| [&self.prefix[..], path].concat());
                params! { node: node.text("name"), path: whole, tree: self.tree, entity: only }
            }
        };
        editor.call("bt.break", params).map(drop)
    }
}
