//! The window's events, as ImGui takes them.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use imgui::{ClipboardBackend, Io, Key, MouseButton};
use keel::standard::window::{WindowKey, WindowPointer};

enum Event {
    Pointer(WindowPointer),
    Key(WindowKey),
    Text(String),
}

/// Events wait here, and each gets a frame of its own: however slowly the window is drawn, a click
/// finds its widget hovered, and text finds its field open.
#[derive(Default)]
pub struct Events {
    queue: VecDeque<Event>,
    /// What each key that is down was taken for, by its place.
    held: BTreeMap<String, Option<Key>>,
}

impl Events {
    pub fn pointer(&mut self, pointer: WindowPointer) {
        self.queue.push_back(Event::Pointer(pointer));
    }

    pub fn key(&mut self, key: WindowKey) {
        self.queue.push_back(Event::Key(key));
    }

    pub fn text(&mut self, text: String) {
        self.queue.push_back(Event::Text(text));
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    /// Hands ImGui the next event, and says whether it may paste.
    pub fn feed(&mut self, io: &mut Io, scale: f32) -> bool {
        match self.queue.pop_front() {
            Some(Event::Pointer(pointer)) => {
                io.add_mouse_pos_event((pointer.position / scale).into());
                io.add_mouse_wheel_event(pointer.scroll.into());
            }
            Some(Event::Text(text)) => text
                .chars()
                .for_each(|letter| io.add_input_character(letter)),
            Some(Event::Key(key)) => return self.press(io, key),
            None => {}
        }
        false
    }

    fn press(
        &mut self,
        io: &mut Io,
        WindowKey {
            key: place,
            down,
            legend,
            ..
        }: WindowKey,
    ) -> bool {
        let chord = self.holds("Control") || self.holds("Super");
        // Ctrl+Z is the key that says Z, while W, A, S and D stay where they are on any keyboard.
        let labelled = letter(&legend).filter(|_| chord);
        let key = match down {
            true => *self
                .held
                .entry(place.clone())
                .or_insert(labelled.or_else(|| key_at(&place))),
            false => self.held.remove(&place).flatten(),
        };
        let buttons = [
            ("MouseLeft", MouseButton::Left),
            ("MouseRight", MouseButton::Right),
            ("MouseMiddle", MouseButton::Middle),
        ];
        if let Some((_, button)) = buttons.into_iter().find(|(name, _)| *name == place) {
            io.add_mouse_button_event(button, down);
        }
        for (name, modifier) in [
            ("Control", Key::ModCtrl),
            ("Shift", Key::ModShift),
            ("Alt", Key::ModAlt),
            ("Super", Key::ModSuper),
        ] {
            io.add_key_event(modifier, self.holds(name));
        }
        key.into_iter().for_each(|key| io.add_key_event(key, down));
        down && chord && key == Some(Key::V)
    }

    fn holds(&self, modifier: &str) -> bool {
        self.held.keys().any(|place| place.starts_with(modifier))
    }
}

/// The key that is so many after another in ImGui's list.
fn after(first: Key, count: u32) -> Option<Key> {
    Key::VARIANTS
        .into_iter()
        .find(|key| *key as u32 == first as u32 + count)
}

fn letter(text: &str) -> Option<Key> {
    let letter = text
        .parse::<char>()
        .ok()
        .filter(char::is_ascii_alphabetic)?;
    after(Key::A, letter.to_digit(36)? - 10)
}

fn key_at(place: &str) -> Option<Key> {
    let number = |prefix| place.strip_prefix(prefix)?.parse::<u32>().ok();
    Some(match place {
        "Tab" => Key::Tab,
        "ArrowLeft" => Key::LeftArrow,
        "ArrowRight" => Key::RightArrow,
        "ArrowUp" => Key::UpArrow,
        "ArrowDown" => Key::DownArrow,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "Home" => Key::Home,
        "End" => Key::End,
        "Insert" => Key::Insert,
        "Delete" => Key::Delete,
        "Backspace" => Key::Backspace,
        "Space" => Key::Space,
        "Enter" | "NumpadEnter" => Key::Enter,
        "Escape" => Key::Escape,
        "Comma" => Key::Comma,
        "Period" => Key::Period,
        "Minus" => Key::Minus,
        "Equal" => Key::Equal,
        "Backquote" => Key::GraveAccent,
        _ => {
            let function = number("F").filter(|number| (1..=12).contains(number));
            let function = function.and_then(|number| after(Key::F1, number - 1));
            let digit = number("Digit").and_then(|digit| after(Key::Alpha0, digit));
            function
                .or(digit)
                .or_else(|| letter(place.strip_prefix("Key")?))?
        }
    })
}

/// Stands between ImGui, which calls without a context, and the window's clipboard.
#[derive(Clone, Default)]
pub struct Clipboard {
    pub incoming: Rc<RefCell<String>>,
    pub outgoing: Rc<RefCell<Option<String>>>,
}

impl ClipboardBackend for Clipboard {
    fn get(&mut self) -> Option<String> {
        Some(self.incoming.borrow().replace('\0', ""))
    }

    fn set(&mut self, text: &str) {
        self.outgoing.replace(Some(text.to_owned()));
    }
}
