//! The editor, in a real window that gets real pointer and key events.
#![cfg(target_os = "linux")]

mod content;
mod diagnostics;
mod export;
mod hierarchy;
mod history;
mod inspector;
mod navmesh;
mod play;
mod projects;
mod scatter;
mod scenes;
mod shell;
mod tiles;
mod timeline;
mod trees;
mod viewport;
mod walk;
mod workstation;
