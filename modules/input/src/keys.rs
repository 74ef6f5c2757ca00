//! The names of keys and pointer buttons. A key is named for its place on a US keyboard.

use std::borrow::Cow;

use keel::{Error, Result, unknown_name};

use crate::pad_keys::{self, PadKey};

/// The standard names.
const KEYS: &str = "\
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Space Enter Escape Tab Backspace Left Right Up Down Insert Delete Home End PageUp PageDown \
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight \
    MouseLeft MouseRight MouseMiddle MouseBack MouseForward \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 \
    Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash \
    CapsLock NumLock ScrollLock PrintScreen Pause ContextMenu IntlBackslash IntlRo IntlYen \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 \
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter";

/// Other spellings, in lower case, of the standard name that follows them.
const SPELLINGS: &[(&[&str], &str)] = &[
    (&[" ", "spacebar"], "Space"),
    (&["return"], "Enter"),
    (&["esc"], "Escape"),
    (&["ins"], "Insert"),
    (&["del"], "Delete"),
    (&["pgup"], "PageUp"),
    (&["pgdn"], "PageDown"),
    (&["leftarrow"], "Left"),
    (&["rightarrow"], "Right"),
    (&["uparrow"], "Up"),
    (&["downarrow"], "Down"),
    (&["shift", "leftshift", "lshift", "shiftl"], "ShiftLeft"),
    (&["rightshift", "rshift", "shiftr"], "ShiftRight"),
    (
        &["control", "leftcontrol", "lcontrol", "controll"],
        "ControlLeft",
    ),
    (&["rightcontrol", "rcontrol", "controlr"], "ControlRight"),
    (&["alt", "leftalt", "lalt", "altl", "option"], "AltLeft"),
    (&["rightalt", "ralt", "altr", "altgr"], "AltRight"),
    (&["super", "meta", "metaleft", "win", "cmd"], "SuperLeft"),
    (&["metaright"], "SuperRight"),
    (&["leftmouse", "lmb"], "MouseLeft"),
    (&["rightmouse", "rmb"], "MouseRight"),
    (&["middlemouse", "mmb"], "MouseMiddle"),
    (&["`", "grave", "tilde"], "Backquote"),
    (&["-"], "Minus"),
    (&["=", "equals"], "Equal"),
    (&["["], "BracketLeft"),
    (&["]"], "BracketRight"),
    (&["\\"], "Backslash"),
    (&[";"], "Semicolon"),
    (&["'", "apostrophe"], "Quote"),
    (&[","], "Comma"),
    (&["."], "Period"),
    (&["/"], "Slash"),
];

/// The standard name of a key, from any of its spellings.
pub fn named(typed: &str) -> Result<Cow<'static, str>> {
    let mut plain = typed.to_ascii_lowercase().replace("ctrl", "control");
    if plain.len() > 1 {
        plain.retain(|letter| !matches!(letter, ' ' | '_' | '-'));
    }
    if let Some(key) = PadKey::spelt(&plain) {
        return Ok(key.to_string().into());
    }
    let mut prefixes = ["key", "digit", "arrow"].into_iter();
    let bare = prefixes.find_map(|prefix| plain.strip_prefix(prefix));
    let bare = bare.unwrap_or(&plain);
    let spelt = || SPELLINGS.iter().find(|(others, _)| others.contains(&bare));
    (KEYS.split(' ').find(|key| key.eq_ignore_ascii_case(bare)))
        .or_else(|| spelt().map(|(_, key)| *key))
        .map(Cow::Borrowed)
        .ok_or_else(|| unknown(typed))
}

fn unknown(typed: &str) -> Error {
    let of_any_pad = |control| PadKey { pad: None, control }.to_string();
    let pad: Vec<String> = pad_keys::controls().map(of_any_pad).collect();
    let known = KEYS.split(' ').chain(pad.iter().map(String::as_str));
    Error::invalid(unknown_name("key", typed, known))
}

/// The standard name of a pointer button, which may go without its `Mouse`.
pub fn button_named(typed: &str) -> Result<Cow<'static, str>> {
    let key = named(&format!("Mouse{typed}")).or_else(|_| named(typed));
    let button = key.ok().filter(|key| is_button(key));
    let buttons = ["left", "right", "middle", "back", "forward"];
    button.ok_or_else(|| Error::invalid(unknown_name("button", typed, buttons)))
}

/// Whether a standard name is that of a pointer button.
pub fn is_button(key: &str) -> bool {
    key.starts_with("Mouse")
}
