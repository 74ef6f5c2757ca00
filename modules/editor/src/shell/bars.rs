//! The toolbar and the status bar.

use imgui::{Direction, StyleColor, StyleVar};
use keel::world::Mode;

use super::actions::{Action, PAUSE, PLAY, REDO, SAVE, SIMULATE, STEP, STOP, UNDO};
use crate::Editor;
use crate::gui::theme::{self, Rgba};
use crate::gui::{Gui, icons};

/// The bars' colour while a game runs, as a reminder that edits will not last.
const RUNNING: Rgba = theme::rgb(0x172a45);

pub fn draw_toolbar(ui: &Gui, editor: Editor) {
    bar(ui, editor, "Toolbar", Direction::Up, 38.0, || {
        let _large = ui.push_style_var(StyleVar::FramePadding([7.0, 6.0]));
        ui.set_cursor_pos([theme::PADDING, 5.0]);
        for action in [SAVE, UNDO, REDO] {
            button(ui, editor, &action, false, theme::TEXT);
        }
        ui.divider();
        scene_title(ui, editor);

        let (mode, running) = (editor.mode(), !editor.is_editing());
        let transport = [
            (PLAY, mode == Mode::Play, theme::GOOD),
            (SIMULATE, mode == Mode::Simulate, theme::TEXT),
            (PAUSE, running && editor.is_paused(), theme::TEXT),
            (STEP, false, theme::TEXT),
            (
                STOP,
                false,
                if running { theme::ERROR } else { theme::TEXT },
            ),
        ];
        let width = transport.len() as f32 * (ui.frame_height() + 2.0) + 2.0;
        ui.same_line();
        ui.set_cursor_pos([
            ((ui.window_size()[0] - width) / 2.0)
                .floor()
                .max(ui.cursor_pos()[0]),
            5.0,
        ]);
        let [x, y] = ui.cursor_screen_pos();
        let tray = (
            [x - 2.0, y - 2.0],
            [x + width - 2.0, y + ui.frame_height() + 2.0],
        );
        ui.get_window_draw_list()
            .add_rect(tray.0, tray.1, theme::PANEL)
            .rounding(6.0)
            .filled(true)
            .build();
        transport
            .iter()
            .for_each(|(action, on, tint)| button(ui, editor, action, *on, *tint));
    });
}

pub fn draw_status(ui: &Gui, editor: Editor) {
    bar(ui, editor, "Status", Direction::Down, 24.0, || {
        let _small = ui.push_font(ui.fonts.small);
        ui.set_cursor_pos([theme::PADDING + 2.0, 5.0]);
        let (icon, color, state) = match (editor.is_editing(), editor.is_paused(), editor.mode()) {
            (true, ..) => (icons::PENCIL, theme::DIM, "Editing"),
            (_, true, _) => (icons::PAUSE, theme::WARNING, "Paused"),
            (.., Mode::Simulate) => (icons::ATOM, theme::GOOD, "Simulating"),
            _ => (icons::PLAY, theme::GOOD, "Playing"),
        };
        ui.text_colored(color, format!("{icon}  {state}"));
        ui.mark(state);
        if !editor.is_editing() {
            ui.same_line_with_spacing(0.0, 14.0);
            ui.text_disabled(format!(
                "Stop undoes what changes now.    Frame {}",
                editor.ctx.time().step
            ));
        }
        let counts = match (editor.selection().len(), editor.outline().count()) {
            (0, 1) => "1 entity".to_owned(),
            (0, all) => format!("{all} entities"),
            (selected, all) => format!("{selected} of {all} selected"),
        };
        ui.same_line_with_pos(
            ui.window_size()[0] - ui.calc_text_size(&counts)[0] - theme::PADDING - 2.0,
        );
        ui.text_disabled(&counts);
        ui.mark(&counts);
    });
}

fn bar(ui: &Gui, editor: Editor, name: &str, edge: Direction, size: f32, content: impl FnOnce()) {
    let color = ui.push_style_color(
        StyleColor::WindowBg,
        if editor.is_editing() {
            theme::CHROME
        } else {
            RUNNING
        },
    );
    let bare = [
        StyleVar::WindowBorderSize(0.0),
        StyleVar::WindowPadding([0.0, 0.0]),
    ]
    .map(|var| ui.push_style_var(var));
    let window = ui.begin_bar(name, edge, size);
    drop((color, bare));
    if window.visible {
        ui.enter(name);
        content();
    }
}

fn button(ui: &Gui, editor: Editor, action: &Action, on: bool, tint: Rgba) {
    let name = action.chord.map_or(action.name.to_owned(), |chord| {
        format!("{} ({chord})", action.name)
    });
    let enabled = ui.begin_enabled((action.enabled)(editor));
    let clicked = ui.tinted_toggle(action.icon, &name, on, tint);
    enabled.end();
    ui.same_line_with_spacing(0.0, 2.0);
    if clicked {
        editor.report((action.run)(editor));
    }
}

fn scene_title(ui: &Gui, editor: Editor) {
    ui.align_text_to_frame_padding();
    ui.text_disabled(format!("{}  /", editor.project_name()));
    ui.same_line();
    ui.text(editor.scene_name());
    ui.tip(&editor.scene_path().unwrap_or_default());
    if editor.is_unsaved() {
        ui.same_line();
        ui.text_colored(theme::WARNING, "•  unsaved");
        ui.mark("Unsaved");
    }
}
