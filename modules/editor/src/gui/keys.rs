//! Shortcuts.

use std::fmt;

use imgui::{Key, WindowFocusedFlags};

use super::Gui;

/// A key with its modifiers. Ctrl is Command on a Mac.
#[derive(Clone, Copy)]
pub struct Chord {
    key: Key,
    ctrl: bool,
    shift: bool,
}

impl Chord {
    pub const fn plain(key: Key) -> Self {
        Self {
            key,
            ctrl: false,
            shift: false,
        }
    }

    pub const fn ctrl(key: Key) -> Self {
        Self {
            ctrl: true,
            ..Self::plain(key)
        }
    }

    pub const fn shift(self) -> Self {
        Self {
            shift: true,
            ..self
        }
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ctrl = if cfg!(target_os = "macos") {
            "Cmd+"
        } else {
            "Ctrl+"
        };
        let [ctrl, shift] = [(self.ctrl, ctrl), (self.shift, "Shift+")]
            .map(|(held, name)| if held { name } else { "" });
        let key = format!("{:?}", self.key);
        write!(formatter, "{ctrl}{shift}{}", key.trim_end_matches("Arrow"))
    }
}

impl Gui<'_> {
    pub fn holds_ctrl(&self) -> bool {
        self.io().key_ctrl || self.io().key_super
    }

    /// Whether a chord was pressed, wherever the keyboard is.
    pub fn pressed(&self, chord: Chord) -> bool {
        let modifiers = (self.holds_ctrl(), self.io().key_shift, self.io().key_alt);
        modifiers == (chord.ctrl, chord.shift, false) && self.is_key_pressed_no_repeat(chord.key)
    }

    /// Whether the panel that is being drawn has the keyboard, and no field or menu is taking it.
    pub fn has_keys(&self) -> bool {
        let focused = self.is_window_focused_with_flags(WindowFocusedFlags::ROOT_AND_CHILD_WINDOWS);
        focused && !self.io().want_text_input && !self.has_popup()
    }

    /// Whether a chord was pressed in the panel that is being drawn.
    pub fn shortcut(&self, chord: Chord) -> bool {
        self.pressed(chord) && self.has_keys()
    }
}
