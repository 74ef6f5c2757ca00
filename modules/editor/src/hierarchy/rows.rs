//! The tree as a flat list. It is made again only when the tree or the search changes, so that a
//! frame costs the same for any number of entities.

use std::collections::HashSet;

use keel::Entity;

use crate::outline::Outline;

#[derive(Clone, Copy)]
pub struct Row {
    pub entity: Entity,
    pub depth: u32,
}

#[derive(Default)]
pub struct Rows {
    pub list: Vec<Row>,
    /// The outline's revision and the search that it was made for.
    made_for: Option<(u64, String)>,
}

impl Rows {
    pub fn forget(&mut self) {
        self.made_for = None;
    }

    /// `unfolded` is in order.
    pub fn update(&mut self, outline: &Outline, search: &str, unfolded: &[Entity]) {
        let wanted = (outline.revision, search.trim().to_lowercase());
        if self.made_for.as_ref() == Some(&wanted) {
            return;
        }
        let found = (!wanted.1.is_empty()).then(|| found(outline, &wanted.1));
        let mut waiting: Vec<Row> = outline
            .children(Entity::NONE)
            .rev()
            .map(|entity| Row { entity, depth: 0 })
            .collect();
        self.list.clear();
        while let Some(row) = waiting.pop() {
            if found
                .as_ref()
                .is_some_and(|found| !found.contains(&row.entity))
            {
                continue;
            }
            self.list.push(row);
            if found.is_some() || unfolded.binary_search(&row.entity).is_ok() {
                waiting.extend(outline.children(row.entity).rev().map(|entity| Row {
                    entity,
                    depth: row.depth + 1,
                }));
            }
        }
        self.made_for = Some(wanted);
    }

    pub fn position(&self, entity: Entity) -> Option<usize> {
        self.list.iter().position(|row| row.entity == entity)
    }
}

/// The entities whose name holds the text, or whose id it is, and their ancestors.
fn found(outline: &Outline, text: &str) -> HashSet<Entity> {
    let (mut found, id) = (HashSet::new(), text.parse().ok().map(Entity));
    for (entity, _) in outline
        .all()
        .filter(|(entity, node)| Some(*entity) == id || node.name.to_lowercase().contains(text))
    {
        [entity]
            .into_iter()
            .chain(outline.ancestors(entity))
            .all(|above| found.insert(above));
    }
    found
}
