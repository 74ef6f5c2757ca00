//! The editor.
//!
//! `gui` owns ImGui, and `shell` lays out the window around the panels, each of which is a folder.
//! They all work through an `Editor`: the selection, the undo `history`, the open `scene` and `play`.
//! The interface calls commands and commands call back, so everything takes `&self` and borrows briefly.

mod addons;
mod answers;
mod commands;
mod console;
mod content;
mod editor;
mod entities;
mod file_dialog;
mod form;
mod gui;
mod hierarchy;
mod history;
mod inspector;
mod modules;
mod navmesh;
mod outline;
mod panel;
mod pictures;
mod placing;
mod play;
mod profiler;
mod project;
mod recovery;
mod rewriting;
mod scene;
mod selection;
mod shell;
mod tiles;
mod timeline;
mod trees;
mod viewport;
mod workspace;

use keel::prelude::*;
use keel::standard::assets::{Assets, Importer};
use keel::standard::input::Input;
use keel::standard::overlay::Probe;
use keel::standard::window::Window;

use editor::{Editor, EditorModule};

impl Module for EditorModule {
    fn declare(module: &mut Declaration<Self>) {
        module.requires_world();
        module.requires::<dyn Assets>();
        module.uses::<dyn Importer>();
        module.uses::<dyn Input>();
        module.uses::<dyn Probe>();
        module.uses::<dyn Window>();

        addons::declare(module);
        commands::declare(module);
        editor::declare(module);
        shell::declare(module);
        trees::declare(module);
        content::declare(module);
        inspector::declare(module);
        project::declare(module);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self {
            panels: panel::all(),
            ..Self::default()
        })
    }

    fn stop(&mut self, ctx: &Context) {
        self.leave(ctx);
    }
}

keel::module!(EditorModule, "editor");
