//! Dragging entities and assets between panels.

use imgui::DragDropFlags;
use keel::Entity;

use super::Gui;

/// ImGui carries only this name; the payload stays on the desk.
const CARGO: &str = "keel";

#[derive(Clone)]
pub enum Payload {
    Entities(Vec<Entity>),
    /// A path from the project's folder, with its [`Editor::asset_kind`](crate::Editor::asset_kind).
    Asset {
        path: String,
        kind: String,
    },
}

impl Gui<'_> {
    /// Lets the last widget be dragged, with a caption beside the pointer.
    pub fn drag_source(&self, caption: &str, payload: impl FnOnce() -> Payload) {
        let is_new = !self.is_carrying();
        if let Some(_tooltip) = self.drag_drop_source_config(CARGO).begin() {
            if is_new {
                self.desk.carried.replace(Some(payload()));
            }
            self.text(caption);
        }
    }

    /// Lets the last widget take what `accept` makes something of, and gives that when it is dropped.
    pub fn drop_target<T>(&self, accept: impl FnOnce(&Payload) -> Option<T>) -> Option<T> {
        let target = self.drag_drop_target()?;
        let taken = accept(self.desk.carried.borrow().as_ref()?)?;
        target
            .accept_payload_empty(CARGO, DragDropFlags::empty())
            .map(|_| taken)
    }
}
