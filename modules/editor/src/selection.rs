//! What is selected: some entities, or one asset.

use std::collections::HashSet;
use std::rc::Rc;

use keel::prelude::*;

use crate::Editor;

#[derive(Default)]
pub struct Selection {
    /// In the order in which they were chosen.
    pub entities: Rc<[Entity]>,
    pub asset: Option<String>,
    set: HashSet<Entity>,
}

impl Editor<'_> {
    pub fn selection(self) -> Rc<[Entity]> {
        Rc::clone(&self.module.selection.borrow().entities)
    }

    /// The entity that was chosen last.
    pub fn primary(self) -> Option<Entity> {
        self.selection().last().copied()
    }

    pub fn is_selected(self, entity: Entity) -> bool {
        self.module.selection.borrow().set.contains(&entity)
    }

    pub fn select(self, entities: impl IntoIterator<Item = Entity>) {
        let mut set = HashSet::new();
        let entities = entities
            .into_iter()
            .filter(|entity| set.insert(*entity))
            .collect();
        self.module.selection.replace(Selection {
            entities,
            asset: None,
            set,
        });
        self.wake();
    }

    /// Adds an entity to the selection, or takes it out.
    pub fn toggle_selected(self, entity: Entity) {
        let (selection, added) = (
            self.selection(),
            (!self.is_selected(entity)).then_some(entity),
        );
        self.select(
            selection
                .iter()
                .copied()
                .filter(|other| *other != entity)
                .chain(added),
        );
    }

    /// The file that was chosen after the entities were, which the inspector then shows.
    pub fn selected_asset(self) -> Option<String> {
        self.module.selection.borrow().asset.clone()
    }

    pub fn select_asset(self, path: Option<String>) {
        self.module.selection.borrow_mut().asset = path;
        self.wake();
    }
}
