//! The editor.
//!
//! `gui` owns ImGui, and `shell` lays out the window around the panels, each of which is a folder.
//! They all work through an [`Editor`]: the selection, the undo `history`, the open `scene` and `play`.
//! The interface calls commands and commands call back, so everything takes `&self` and borrows briefly.

mod addons;
mod answers;
mod commands;
mod console;
mod editor;
mod entities;
mod gui;
mod hierarchy;
mod history;
mod modules;
mod navmesh;
mod outline;
mod panel;
mod pictures;
mod placing;
mod play;
mod profiler;
mod recovery;
mod scene;
mod selection;
mod shell;
mod trees;
mod timeline;
mod viewport;
mod workspace;
mod content;
mod file_dialog;
mod form;
mod inspector;
mod project;
mod rewriting;
mod tiles;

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
