//! The panels' windows, and their default layout.

use imgui::{Condition, Direction, StyleVar, WindowFlags};
use keel::Result;

use super::shortcuts;
use crate::gui::{Gui, theme};
use crate::panel::{About, Place, Seat};
use crate::{Editor, addons};

/// In the order of [`Place`]. What is left is the centre.
const CUTS: [(Direction, f32); 3] = [
    (Direction::Right, 0.23),
    (Direction::Down, 0.3),
    (Direction::Left, 0.225),
];

/// The editor's own panels, and then the add-ons'.
pub fn abouts(editor: Editor) -> Vec<About> {
    let own = editor.module.panels.iter().map(|seat| seat.about.clone());
    own.chain(addons::panels(editor).into_iter().map(|(about, _)| about))
        .collect()
}

pub fn draw(ui: &Gui, editor: Editor) {
    let space = ui.dock_space();
    if editor.module.workspace.borrow().docks.is_empty() {
        lay_out(ui, editor, space);
    }
    let focus = editor.module.shell.to_focus.borrow_mut().pop_front();
    for Seat { about, panel } in &editor.module.panels {
        window(ui, editor, about, focus.as_deref(), || {
            panel.borrow_mut().draw(ui, editor)
        });
    }
    for (about, id) in addons::panels(editor) {
        window(ui, editor, &about, focus.as_deref(), || {
            addons::draw_panel(ui, editor, id, &about.name)
        });
    }
    let about = shortcuts::about();
    window(ui, editor, &about, focus.as_deref(), || shortcuts::draw(ui));
}

/// Draws the panel that has the window to itself, and says whether there is one.
pub fn draw_cover(ui: &Gui, editor: Editor) -> bool {
    let covers = |seat: &&Seat| seat.about.place == Place::Cover && editor.is_open(&seat.about);
    let Some(Seat { about, panel }) = editor.module.panels.iter().find(covers) else {
        return false;
    };
    editor.module.shell.to_focus.take();
    let square = [
        StyleVar::WindowRounding(0.0),
        StyleVar::WindowBorderSize(0.0),
    ]
    .map(|var| ui.push_style_var(var));
    let flags = WindowFlags::NO_DECORATION
        | WindowFlags::NO_MOVE
        | WindowFlags::NO_SAVED_SETTINGS
        | WindowFlags::NO_DOCKING;
    let window = ui
        .window(about.title())
        .flags(flags | WindowFlags::NO_BRING_TO_FRONT_ON_FOCUS);
    let window = window
        .position([0.0, 0.0], Condition::Always)
        .size(ui.io().display_size, Condition::Always)
        .begin();
    drop(square);
    if window.is_some() {
        ui.enter(&about.name);
        show_error(ui, panel.borrow_mut().draw(ui, editor));
    }
    true
}

/// Has the next frame make the default layout.
pub fn reset(editor: Editor) {
    let mut workspace = editor.module.workspace.borrow_mut();
    workspace.docks.clear();
    workspace.open.retain(|name, _| {
        editor
            .module
            .panels
            .iter()
            .any(|seat| seat.about.name == *name && seat.about.place == Place::Cover)
    });
}

fn lay_out(ui: &Gui, editor: Editor, space: u32) {
    let (docks, abouts) = (ui.cut_dock_space(&CUTS, space), abouts(editor));

    let docked = abouts
        .iter()
        .filter_map(|about| Some((about.title(), *docks.get(about.place as usize)?)));
    ui.dock(space, &Vec::from_iter(docked));
    let places = [Place::Right, Place::Bottom, Place::Left, Place::Centre].into_iter();
    let firsts = places.filter_map(|place| {
        abouts
            .iter()
            .find(|about| about.place == place && editor.is_open(about))
    });
    // A tab can be chosen only once its window has been there for a frame.
    let mut to_focus = editor.module.shell.to_focus.borrow_mut();
    let asked = std::mem::take(&mut *to_focus);
    to_focus.extend(
        [String::new(), String::new()]
            .into_iter()
            .chain(firsts.map(|about| about.name.clone()))
            .chain(asked),
    );
    editor.module.workspace.borrow_mut().docks = docks;
}

fn window(
    ui: &Gui,
    editor: Editor,
    about: &About,
    focus: Option<&str>,
    draw: impl FnOnce() -> Result<()>,
) {
    if !editor.is_open(about) || about.place == Place::Cover {
        return;
    }
    if focus == Some(&about.name) {
        ui.focus_next_window();
    }
    let (node, mut open) = (
        editor
            .module
            .workspace
            .borrow()
            .docks
            .get(about.place as usize)
            .copied(),
        true,
    );
    let padding = about
        .canvas
        .then(|| ui.push_style_var(StyleVar::WindowPadding([0.0, 0.0])));
    let window = ui.begin_docked(&about.title(), node, &mut open, about.flags());
    drop(padding);
    ui.enter("Tabs");
    ui.mark_area(
        &about.name,
        ui.item_rect_min().into(),
        ui.item_rect_max().into(),
    );
    if window.visible {
        ui.enter(&about.name);
        let (corner, size) = (
            keel::glam::Vec2::from(ui.window_pos()),
            keel::glam::Vec2::from(ui.window_size()),
        );
        ui.mark_area("Panel", corner, corner + size);
        show_error(ui, draw());
    }
    if !open {
        editor.set_open(&about.name, false);
    }
}

fn show_error(ui: &Gui, drawn: Result<()>) {
    if let Err(error) = drawn {
        ui.paragraph(theme::ERROR, &error.to_string());
        ui.mark(&format!("Error: {error}"));
    }
}

impl Editor<'_> {
    /// [`Editor::show`], for a name that comes from outside.
    pub fn show_checked(self, panel: &str) -> Result<()> {
        let abouts = abouts(self);
        let found = abouts
            .iter()
            .find(|about| about.name.eq_ignore_ascii_case(panel.trim()));
        let unknown = || {
            keel::Error::invalid(keel::unknown_name(
                "panel",
                panel,
                abouts.iter().map(|about| about.name.as_str()),
            ))
        };
        found
            .map(|about| self.show(&about.name))
            .ok_or_else(unknown)
    }
}
