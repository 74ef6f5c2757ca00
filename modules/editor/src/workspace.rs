//! How the user has arranged the editor, which is kept with the project's cache.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::yaml::{self, Document};

use crate::history::write_whole;
use crate::panel::{About, Place};
use crate::{Editor, EditorModule};

const FILE: &str = ".keel/editor.yaml";
const FORMAT: u32 = 1;

#[derive(Data, Clone, Default)]
pub struct Workspace {
    /// Where the windows are, in ImGui's format.
    pub layout: String,
    /// The dock node of each [`Place`] that has one. Empty until the default layout is made.
    pub docks: Vec<u32>,
    /// The panels that were opened or closed.
    pub open: BTreeMap<String, bool>,
    panels: BTreeMap<String, Value>,
}

impl EditorModule {
    pub fn current_workspace(&self) -> Workspace {
        let mut workspace = self.workspace.borrow().clone();
        workspace.layout = self.shell.layout().unwrap_or(workspace.layout);
        for seat in &self.panels {
            if let Some(state) = seat
                .panel
                .try_borrow_mut()
                .ok()
                .as_mut()
                .and_then(|panel| panel.state())
            {
                workspace
                    .panels
                    .insert(seat.about.name.clone(), state.save());
            }
        }
        workspace
    }
}

impl Editor<'_> {
    /// Opens a panel, and brings it to the front.
    pub fn show(self, panel: &str) {
        self.set_open(panel, true);
        self.focus(panel);
    }

    /// Brings a panel to the front and gives it the keys, if it is open.
    pub fn focus(self, panel: &str) {
        self.module
            .shell
            .to_focus
            .borrow_mut()
            .push_back(panel.to_owned());
    }

    pub fn set_open(self, panel: &str, open: bool) {
        self.module
            .workspace
            .borrow_mut()
            .open
            .insert(panel.to_owned(), open);
        self.wake();
    }

    pub fn is_open(self, about: &About) -> bool {
        self.module
            .workspace
            .borrow()
            .open
            .get(&about.name)
            .copied()
            .unwrap_or(about.open)
    }

    pub fn apply_workspace(self, workspace: Workspace) {
        for seat in &self.module.panels {
            if let (Some(state), Some(saved)) = (
                seat.panel.borrow_mut().state(),
                workspace.panels.get(&seat.about.name),
            ) {
                state.restore(saved);
            }
        }
        self.module.workspace.replace(workspace);
    }

    /// It is only a cache, so one that is missing or damaged gives the default.
    pub fn load_workspace(self) {
        let read =
            Document::read(&self.ctx.project().join(FILE)).and_then(|file| file.parse_as(FORMAT));
        self.apply_workspace(read.unwrap_or_default());
    }

    /// Under a cover, the folder may be no project at all, and is left as it is.
    pub fn store_workspace(self) -> Result<()> {
        let covered = |about: &About| about.place == Place::Cover && self.is_open(about);
        let workspace = self.module.current_workspace();
        if workspace.docks.is_empty() || self.module.panels.iter().any(|seat| covered(&seat.about))
        {
            return Ok(());
        }
        let mut file = Value::map([("format", FORMAT.into())]);
        workspace
            .to_value()
            .entries()
            .iter()
            .for_each(|(key, value)| file.set(key, value.clone()));
        write_whole(
            &self.ctx.project().join(FILE),
            yaml::write(&file).as_bytes(),
        )
        .map_err(|error| error.at(FILE))
    }
}
