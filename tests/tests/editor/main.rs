//! The editor, in a real window that gets real pointer and key events.
#![cfg(target_os = "linux")]

mod hierarchy;
mod history;
mod play;
mod scenes;
mod shell;
mod viewport;
mod workstation;
