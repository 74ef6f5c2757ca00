//! What the menus, the toolbar and the shortcuts do.

use imgui::Key;
use keel::prelude::*;
use keel::world::Mode;

use crate::gui::{Chord, Gui, icons};
use crate::{Editor, params};

pub struct Action {
    pub name: &'static str,
    pub icon: &'static str,
    pub chord: Option<Chord>,
    pub enabled: fn(Editor) -> bool,
    pub run: fn(Editor) -> Result<()>,
}

impl Action {
    const fn new(name: &'static str, icon: &'static str, run: fn(Editor) -> Result<()>) -> Self {
        Self {
            name,
            icon,
            chord: None,
            enabled: |_| true,
            run,
        }
    }

    const fn on(self, chord: Chord) -> Self {
        Self {
            chord: Some(chord),
            ..self
        }
    }

    const fn only_if(self, enabled: fn(Editor) -> bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn menu_item(&self, ui: &Gui, editor: Editor) {
        if ui.menu_entry(self.icon, self.name, self.chord, (self.enabled)(editor)) {
            editor.report((self.run)(editor));
        }
    }

    /// Runs it if its chord was pressed.
    pub fn listen(&self, ui: &Gui, editor: Editor) {
        if self.chord.is_some_and(|chord| ui.pressed(chord)) && (self.enabled)(editor) {
            editor.report((self.run)(editor));
        }
    }
}

fn has_selection(editor: Editor) -> bool {
    editor.primary().is_some()
}

fn is_running(editor: Editor) -> bool {
    !editor.is_editing()
}

fn is_instance(editor: Editor) -> bool {
    editor.primary().is_some_and(|entity| {
        editor
            .outline()
            .get(entity)
            .is_some_and(|node| node.instance)
    })
}

pub const NEW: Action = Action::new("New 3D scene", icons::FILE_PLUS, |it| {
    it.when_saved("editor.new", Value::Null)
})
.on(Chord::ctrl(Key::N));
pub const NEW_FLAT: Action = Action::new("New 2D scene", icons::FILE_PLUS, |it| {
    it.when_saved("editor.new", params! { flat: true })
});
pub const OPEN: Action =
    Action::new("Open scene…", icons::FOLDER_OPEN, |it| it.ask_for_scene()).on(Chord::ctrl(Key::O));
pub const SAVE: Action =
    Action::new("Save scene", icons::SAVE, |it| it.save_then(None, false)).on(Chord::ctrl(Key::S));
pub const SAVE_AS: Action = Action::new("Save scene as…", icons::SAVE, |it| {
    it.save_then(None, true)
})
.on(Chord::ctrl(Key::S).shift());
pub const QUIT: Action = Action::new("Quit", icons::POWER, |it| {
    it.when_saved("kernel.quit", Value::Null)
})
.on(Chord::ctrl(Key::Q));

pub const UNDO: Action = Action::new("Undo", icons::UNDO_2, |it| it.undo())
    .on(Chord::ctrl(Key::Z))
    .only_if(|it| it.next_entry(false).is_some());
pub const REDO: Action = Action::new("Redo", icons::REDO_2, |it| it.redo())
    .on(Chord::ctrl(Key::Z).shift())
    .only_if(|it| it.next_entry(true).is_some());

pub const PLAY: Action =
    Action::new("Play", icons::PLAY, |it| it.play(Mode::Play)).on(Chord::plain(Key::F5));
pub const SIMULATE: Action =
    Action::new("Simulate", icons::ATOM, |it| it.play(Mode::Simulate)).on(Chord::plain(Key::F6));
pub const PAUSE: Action = Action::new("Pause", icons::PAUSE, |it| it.pause(!it.is_paused()))
    .on(Chord::plain(Key::F7))
    .only_if(is_running);
pub const STEP: Action =
    Action::new("Step", icons::STEP_FORWARD, |it| it.step().map(drop)).on(Chord::plain(Key::F10));
pub const STOP: Action = Action::new("Stop", icons::SQUARE, |it| it.stop(None))
    .on(Chord::plain(Key::F8))
    .only_if(is_running);

pub const GAME_ACTIONS: [Action; 5] = [PLAY, SIMULATE, PAUSE, STEP, STOP];
pub const FILE_ACTIONS: [Action; 5] = [NEW, NEW_FLAT, OPEN, SAVE, SAVE_AS];

pub const FOCUS: Action = Action::new("Focus", icons::FOCUS, |it| {
    it.module.shell.framing.set(true);
    Ok(())
})
.on(Chord::plain(Key::F))
.only_if(has_selection);

/// Groups of what can be done to the selection. Their chords count in the hierarchy and the viewport.
pub const ENTITY_ACTIONS: [&[Action]; 3] = [
    &[
        Action::new("Cut", icons::SCISSORS, |it| {
            it.copy(&it.selection())
                .and_then(|()| it.delete(&it.selection()))
        })
        .on(Chord::ctrl(Key::X))
        .only_if(has_selection),
        Action::new("Copy", icons::COPY, |it| it.copy(&it.selection()))
            .on(Chord::ctrl(Key::C))
            .only_if(has_selection),
        Action::new("Paste", icons::CLIPBOARD_PASTE, |it| it.paste().map(drop))
            .on(Chord::ctrl(Key::V)),
        Action::new("Duplicate", icons::COPY_PLUS, |it| {
            it.duplicate(&it.selection()).map(drop)
        })
        .on(Chord::ctrl(Key::D))
        .only_if(has_selection),
        Action::new("Rename", icons::PENCIL, |it| it.start_renaming())
            .on(Chord::plain(Key::F2))
            .only_if(has_selection),
        Action::new("Delete", icons::TRASH_2, |it| it.delete(&it.selection()))
            .on(Chord::plain(Key::Delete))
            .only_if(has_selection),
    ],
    &[
        Action::new("Select all", icons::LIST, |it| it.select_all()).on(Chord::ctrl(Key::A)),
        FOCUS,
    ],
    &[
        Action::new("Make prefab…", icons::PACKAGE, |it| it.ask_for_prefab())
            .only_if(has_selection),
        Action::new("Apply to prefab", icons::CHECK, |it| {
            it.save_prefab(it.primary().unwrap_or_default(), None)
        })
        .only_if(is_instance),
        Action::new("Unlink from prefab", icons::UNLINK, |it| {
            it.edit("Unlink", "prefab.unlink", params! { entity: it.primary() })
                .map(drop)
        })
        .only_if(is_instance),
    ],
];

pub fn follow_shortcuts(ui: &Gui, editor: Editor) {
    if ui.has_popup() {
        return;
    }
    GAME_ACTIONS
        .iter()
        .for_each(|action| action.listen(ui, editor));
    // The game may want these keys for itself.
    if editor.module.shell.route.get().keys {
        return;
    }
    FILE_ACTIONS
        .iter()
        .chain(&[QUIT])
        .for_each(|action| action.listen(ui, editor));
    // A text field has an undo of its own, and a drag would write over this one.
    if !ui.io().want_text_input && !ui.is_any_mouse_down() {
        [UNDO, REDO, REDO.on(Chord::ctrl(Key::Y))]
            .iter()
            .for_each(|action| action.listen(ui, editor));
    }
}
