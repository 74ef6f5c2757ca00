//! ImGui, with the editor's look and its own widgets.

mod drag;
mod fonts;
pub mod icons;
mod input;
mod keys;
mod painting;
#[expect(
    unsafe_code,
    reason = "the parts of ImGui that imgui-rs leaves unwrapped"
)]
mod raw;
mod rows;
mod surface;
pub mod theme;
mod widgets;

use std::cell::RefCell;
use std::ops::Deref;

use keel::prelude::*;

pub use drag::Payload;
pub use input::Events;
pub use keys::Chord;
pub use raw::Loan;
pub use surface::{Surface, Turn};

/// One frame of the interface. It is an [`imgui::Ui`], whose buttons, menus, check boxes and
/// selectables it replaces with ones that `editor.widgets` lists. Lengths are in the desktop's
/// pixels, so that nothing needs scaling.
pub struct Gui<'a> {
    ui: &'a imgui::Ui,
    desk: &'a Desk,
    pub fonts: fonts::Fonts,
    /// How many real pixels make one of the desktop's.
    pub scale: f32,
}

/// What the interface keeps from one frame to the next.
#[derive(Default)]
pub struct Desk {
    pub marks: RefCell<Vec<Mark>>,
    /// The panel that is being drawn.
    panel: RefCell<String>,
    carried: RefCell<Option<Payload>>,
}

/// A widget that is in sight, for those who drive the editor from outside.
#[derive(Data, Clone, Default)]
pub struct Mark {
    panel: String,
    name: String,
    /// Its top left, in the window's real pixels.
    min: Vec2,
    /// Its bottom right.
    max: Vec2,
}

impl Deref for Gui<'_> {
    type Target = imgui::Ui;

    fn deref(&self) -> &imgui::Ui {
        self.ui
    }
}

impl Gui<'_> {
    /// Says which panel the next marks belong to.
    pub fn enter(&self, panel: &str) {
        panel.clone_into(&mut self.desk.panel.borrow_mut());
    }

    /// Names the last widget in `editor.widgets`, if it is in sight.
    pub fn mark(&self, name: &str) {
        let (min, max) = (self.item_rect_min(), self.item_rect_max());
        if self.is_rect_visible(min, max) {
            self.mark_area(name, min.into(), max.into());
        }
    }

    /// Names a part of the window, such as a shape on a canvas.
    pub fn mark_area(&self, name: &str, min: Vec2, max: Vec2) {
        self.desk.marks.borrow_mut().push(Mark {
            panel: self.desk.panel.borrow().clone(),
            name: name.to_owned(),
            min: min * self.scale,
            max: max * self.scale,
        });
    }

    /// Names the last widget by its label, without icons; or by its `##` part if nothing else is left.
    fn mark_label(&self, label: &str) {
        let (shown, id) = label.split_once("##").unwrap_or((label, ""));
        let shown = shown.trim_matches(|letter: char| {
            letter == ' ' || ('\u{e000}'..='\u{f8ff}').contains(&letter)
        });
        self.mark(if shown.is_empty() {
            id.trim_start_matches('#')
        } else {
            shown
        });
    }

    /// Where the pointer is.
    pub fn pointer(&self) -> Vec2 {
        self.io().mouse_pos.into()
    }
}
