//! A copy of the world's names and parents, kept up to date by its changes.

use std::cell::Ref;
use std::collections::{BTreeSet, HashMap, HashSet};

use keel::prelude::*;

use crate::Editor;

#[derive(Default)]
pub struct Outline {
    nodes: HashMap<Entity, Node>,
    /// The roots are under [`Entity::NONE`].
    children: HashMap<Entity, BTreeSet<Entity>>,
    /// Changes with any of it.
    pub revision: u64,
    /// The editor's revision when the world was last asked.
    asked_at: Option<u64>,
}

pub struct Node {
    pub name: String,
    pub parent: Entity,
    /// Whether it is the root of a prefab's instance.
    pub instance: bool,
}

impl Outline {
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    pub fn get(&self, entity: Entity) -> Option<&Node> {
        self.nodes.get(&entity)
    }

    /// In no order.
    pub fn all(&self) -> impl Iterator<Item = (Entity, &Node)> {
        self.nodes.iter().map(|(entity, node)| (*entity, node))
    }

    /// Its name, or its id if it has none.
    pub fn label(&self, entity: Entity) -> String {
        let name = self
            .get(entity)
            .map(|node| &node.name)
            .filter(|name| !name.is_empty());
        name.cloned()
            .unwrap_or_else(|| format!("Entity {}", entity.0))
    }

    pub fn children(&self, parent: Entity) -> impl DoubleEndedIterator<Item = Entity> {
        self.children.get(&parent).into_iter().flatten().copied()
    }

    /// From its parent up.
    pub fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let parent = |entity: &Entity| {
            Some(self.get(*entity)?.parent).filter(|parent| *parent != Entity::NONE)
        };
        std::iter::successors(parent(&entity), parent)
    }

    /// Those of some entities that exist, and that are not below another of them.
    pub fn topmost(&self, entities: &[Entity]) -> Vec<Entity> {
        let given: HashSet<_> = entities.iter().copied().collect();
        let is_top = |entity: &Entity| {
            self.get(*entity).is_some()
                && !self.ancestors(*entity).any(|above| given.contains(&above))
        };
        entities.iter().copied().filter(is_top).collect()
    }

    /// Names like these that no entity has, leaving some aside: `crate`, then `crate 2`.
    pub fn fresh_names(&self, wanted: &[String], aside: &[Entity]) -> Vec<String> {
        let aside: HashSet<_> = aside.iter().collect();
        let others = self
            .nodes
            .iter()
            .filter(|(entity, _)| !aside.contains(entity));
        let mut taken: HashSet<String> = others.map(|(_, node)| node.name.clone()).collect();
        let mut numbers = HashMap::new();
        let fresh = wanted.iter().map(|wanted| {
            let numbered = wanted
                .rsplit_once(' ')
                .filter(|(_, number)| number.parse::<u32>().is_ok());
            let (stem, mut name) = (
                numbered.map_or(wanted.as_str(), |(stem, _)| stem),
                wanted.clone(),
            );
            while !name.is_empty() && !taken.insert(name.clone()) {
                let number = numbers.entry(stem).or_insert(1);
                *number += 1;
                name = format!("{stem} {number}");
            }
            name
        });
        fresh.collect()
    }

    fn set(&mut self, entity: Entity, node: Option<Node>) {
        if let Some(old) = self.nodes.remove(&entity)
            && let Some(siblings) = self.children.get_mut(&old.parent)
            && siblings.remove(&entity)
            && siblings.is_empty()
        {
            self.children.remove(&old.parent);
        }
        if let Some(node) = node {
            self.children.entry(node.parent).or_default().insert(entity);
            self.nodes.insert(entity, node);
        }
    }
}

impl<'a> Editor<'a> {
    /// Let go of it before an edit.
    pub fn outline(self) -> Ref<'a, Outline> {
        self.module.outline.borrow()
    }

    pub fn follow_outline(self) -> Result<()> {
        // Someone is reading it, and the next frame will do.
        let Ok(mut outline) = self.module.outline.try_borrow_mut() else {
            return Ok(());
        };
        let is_first = match outline.asked_at.replace(self.revision()) {
            Some(asked_at) if asked_at == self.revision() => return Ok(()),
            asked_at => asked_at.is_none(),
        };
        let changes = if is_first {
            self.world().whole_outline()?
        } else {
            self.world().outline()?
        };
        if !changes.all && changes.entities.is_empty() {
            return Ok(());
        }
        if changes.all {
            (outline.nodes, outline.children) = Default::default();
        }
        let mut may_have_gone = changes.all;
        for (entity, identity) in changes.entities.into_iter().zip(changes.identities) {
            may_have_gone |= identity.is_none() && self.is_selected(entity);
            let instance = changes.instances.binary_search(&entity).is_ok();
            outline.set(
                entity,
                identity.map(|it| Node {
                    name: it.name,
                    parent: it.parent,
                    instance,
                }),
            );
        }
        outline.revision += 1;
        let selection = self.selection();
        if may_have_gone
            && selection
                .iter()
                .any(|entity| outline.get(*entity).is_none())
        {
            self.select(
                selection
                    .iter()
                    .copied()
                    .filter(|entity| outline.get(*entity).is_some()),
            );
        }
        Ok(())
    }
}
