//! The list of shortcuts.

use keel::Result;

use super::actions::{Action, ENTITY_ACTIONS, FILE_ACTIONS, GAME_ACTIONS, QUIT, REDO, UNDO};
use crate::gui::{Gui, icons};
use crate::panel::{About, Place};

const VIEWPORT: [(&str, &str); 9] = [
    ("Select, move, rotate, scale", "Q, W, E, R"),
    ("Local or world axes", "X"),
    ("Snap, or don't, for one drag", "Ctrl"),
    ("Cancel a drag", "Escape"),
    ("Add to the selection", "Shift or Ctrl, and click"),
    ("Look and fly", "Right button, with W, A, S, D, Q, E"),
    ("Orbit", "Alt and left button"),
    ("Pan", "Middle button"),
    ("Zoom", "Wheel"),
];

pub fn about() -> About {
    About::new("Shortcuts", icons::KEYBOARD, Place::Floating)
}

pub fn draw(ui: &Gui) -> Result<()> {
    let row = |name: &str, keys: &str| {
        ui.text_disabled(name);
        ui.same_line_with_pos(240.0);
        ui.text(keys);
    };
    let list = |action: &Action| {
        action
            .chord
            .into_iter()
            .for_each(|chord| row(action.name, &chord.to_string()))
    };
    ui.heading("Viewport");
    VIEWPORT.iter().for_each(|(name, keys)| row(name, keys));
    ui.heading("Game");
    GAME_ACTIONS.iter().for_each(list);
    ui.heading("Entities");
    [UNDO, REDO]
        .iter()
        .chain(ENTITY_ACTIONS.into_iter().flatten())
        .for_each(list);
    ui.heading("Scene");
    FILE_ACTIONS.iter().chain(&[QUIT]).for_each(list);
    Ok(())
}
