//! The changes to a tree's nodes.

use keel::prelude::*;
use keel::standard::behavior::NodeKind;

use super::file::{Path, TreeFile, each, empty, list_mut, position, put, regularise};
use crate::answers::Answer;

impl TreeFile {
    /// Whether a node can take one more child. One of an unknown type is given the benefit of the doubt.
    pub fn has_room(&self, node: &Value) -> bool {
        match self.catalog.kind(node) {
            Some(NodeKind::Composite) | None => true,
            Some(NodeKind::Decorator) => node.list("children").is_empty(),
            Some(_) => false,
        }
    }

    /// Adds a child, by default the last. This and the next few give the path of the node that they leave in place.
    pub fn add(&mut self, parent: &[u32], index: Option<u32>, mut node: Value) -> Result<Path> {
        let above = self.node(parent)?;
        if !self.has_room(above) {
            return Err(Error::invalid(format_args!(
                "`{}` has no room for a child",
                above.text("type")
            )));
        }
        regularise(&mut node);
        let type_name = above.text("type").to_lowercase();
        for (field, owner) in [("score", "utility_selector"), ("weight", "random_selector")] {
            if type_name != owner {
                node.remove(field);
            }
        }
        let children = list_mut(self.node_mut(parent)?, "children")?;
        let at = index.map_or(children.len(), |index| children.len().min(index as usize));
        children.insert(at, node);
        Ok([parent, &[at as u32]].concat())
    }

    /// Deletes a node with all below it, but leaves a decorator's child in its place.
    pub fn remove(&mut self, path: &[u32]) -> Result<Path> {
        let node = self.node(path)?;
        let heir = match (self.catalog.kind(node), node.list("children")) {
            (Some(NodeKind::Decorator), [only]) => only.clone(),
            _ if path.is_empty() => empty(),
            _ => return self.take(path).map(|_| path[..path.len() - 1].to_vec()),
        };
        self.succeed(path, heir).map(|_| path.to_vec())
    }

    /// Gives a node another parent or place. `index` counts the children that it will be among.
    pub fn relink(&mut self, path: &[u32], parent: &[u32], index: Option<u32>) -> Result<Path> {
        if parent.starts_with(path) {
            return Err(Error::invalid("a node cannot go below itself"));
        }
        self.node(parent)?;
        let (mut node, mut parent, level) = (self.take(path)?, parent.to_vec(), path.len() - 1);
        if parent.starts_with(&path[..level])
            && parent.get(level).is_some_and(|at| *at > path[level])
        {
            parent[level] -= 1;
        }
        each(&mut node, &["children"], &mut |node| {
            _ = node.remove("position")
        });
        self.add(&parent, index, node)
    }

    /// Puts a decorator or a composite above a node.
    pub fn wrap(&mut self, path: &[u32], mut wrapper: Value) -> Result<Path> {
        regularise(&mut wrapper);
        let node = self.succeed(path, wrapper)?;
        self.add(path, None, node).map(|_| path.to_vec())
    }

    /// Sets fields of a node. Null takes one away.
    pub fn set(&mut self, path: &[u32], fields: &Value) -> Result<Path> {
        let (node, mut fields) = (self.node_mut(path)?, fields.clone());
        regularise(&mut fields);
        fields
            .entries()
            .iter()
            .for_each(|(key, value)| put(node, key, value.clone()));
        Ok(path.to_vec())
    }

    /// Moves a node on the canvas, and all below it.
    pub fn shift(&mut self, path: &[u32], from: Vec2, to: Vec2) -> Result<Path> {
        let whole = |point: Vec2| {
            Value::List(
                point
                    .round()
                    .to_array()
                    .map(|part| Value::Int(part as i64))
                    .to_vec(),
            )
        };
        let node = self.node_mut(path)?;
        each(node, &["children"], &mut |node| {
            if let Some(old) = position(node) {
                put(node, "position", whole(old + to - from));
            }
        });
        put(node, "position", whole(to));
        Ok(path.to_vec())
    }

    /// Leaves every node's place to the automatic layout.
    pub fn arrange(&mut self) -> Result<()> {
        each(self.node_mut(&[])?, &["children"], &mut |node| {
            _ = node.remove("position")
        });
        Ok(())
    }

    fn take(&mut self, path: &[u32]) -> Result<Value> {
        self.node(path)?;
        let (at, parent) = path
            .split_last()
            .ok_or_else(|| Error::invalid("the root has no other place"))?;
        Ok(list_mut(self.node_mut(parent)?, "children")?.remove(*at as usize))
    }

    /// Puts a node in another's place, with what belongs to that place, and gives the other.
    fn succeed(&mut self, path: &[u32], mut heir: Value) -> Result<Value> {
        let node = self.node_mut(path)?;
        for field in ["position", "score", "weight"] {
            put(&mut heir, field, node.remove(field).unwrap_or_default());
        }
        Ok(std::mem::replace(node, heir))
    }
}
