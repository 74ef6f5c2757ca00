//! The editor, in a real window that gets real pointer and key events.
#![cfg(target_os = "linux")]

mod shell;
mod workstation;
