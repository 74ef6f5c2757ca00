//! Buttons.

use keel::script::prelude::*;
use keel::standard::ui::ButtonAction;

/// Tells every script its `order` when it is clicked.
#[derive(Class, Clone, Default)]
pub struct MenuButton {
    /// `confirm` or `back`, which the input actions of those names also give.
    pub order: String,
}

impl Script for MenuButton {
    fn message(&mut self, api: &Api, note: &Note) -> Result<()> {
        if note.name == "button" && ButtonAction::from_value(&note.value)? == ButtonAction::Click {
            api.broadcast(&self.order, &())?;
        }
        Ok(())
    }
}
