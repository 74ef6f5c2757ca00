//! The project: choosing one, and its config.

mod browser;
mod export;
mod launching;
mod new;
mod recent;
mod settings;

use keel::prelude::*;
use keel::{Reply, Ticket};

pub use browser::Browser;
pub use export::Export;
pub use settings::Settings;

use crate::commands::serve;
use crate::{Editor, EditorModule};
use launching::Launch;

pub const FILE: &str = "keel.yaml";
/// The names of the panels.
pub const SETTINGS: &str = "Project settings";
const BROWSER: &str = "Projects";
const LABEL: &str = "Change project settings";

/// What has been asked for, and has not ended.
#[derive(Default)]
pub struct Pending {
    launch: Option<Launch>,
    /// Whether the scene had changes that the user gave up for the launch, and has again if it fails.
    leaves_changes: bool,
    /// The kernel's reading of a new config, and the file as it was before.
    reload: Option<(Ticket, Vec<u8>)>,
}

#[derive(Data, Clone, Default)]
struct Open {
    /// The project's folder.
    #[keel(required)]
    path: String,
}

#[derive(Data, Clone, Default)]
struct Configure {
    /// Laid over the file map by map. Null takes a key away.
    #[keel(required)]
    patch: Value,
}

pub fn declare(module: &mut Declaration<EditorModule>) {
    let doc = "Starts an editor on another project and then ends this one, without asking about unsaved changes.";
    serve(
        module,
        "editor.open_project",
        doc,
        |editor, Open { path }| {
            let launch = Launch::open(&editor.ctx.project().join(path))?;
            let pending = &mut *editor.module.project.borrow_mut();
            (pending.launch, pending.leaves_changes) = (Some(launch), editor.is_unsaved());
            editor.wake();
            Ok(())
        },
    );
    let doc = "Changes keys of the project's keel.yaml, and keeps its comments. Naming another `scene` opens that.";
    serve(
        module,
        "editor.configure",
        doc,
        |editor, Configure { patch }| editor.configure(&patch),
    );
}

impl Editor<'_> {
    pub fn has_project_file(self) -> bool {
        self.ctx.project().join(FILE).is_file()
    }

    pub fn is_choosing_project(self) -> bool {
        self.module.workspace.borrow().open.get(BROWSER) == Some(&true)
    }

    pub fn configure(self, patch: &Value) -> Result<()> {
        if !matches!(patch, Value::Map(_)) {
            return Err(Error::invalid("patch: expected a map of the config's keys"));
        }
        let before =
            std::fs::read(self.locate(FILE)?).map_err(|error| Error::new(error).at(FILE))?;
        self.patch_file(LABEL, FILE, patch)?;
        if let Reply::Later(ticket) = self.ctx.command("config.reload", &Value::Null)? {
            self.module.project.borrow_mut().reload = Some((ticket, before));
        }
        self.wake();
        Ok(())
    }

    /// Puts back a config that the kernel has refused, since the project would not open with it.
    fn follow_reload(self) -> Result<()> {
        let Some((ticket, before)) = self.module.project.borrow_mut().reload.take() else {
            return Ok(());
        };
        match self.ctx.poll(ticket) {
            Ok(None) => self.module.project.borrow_mut().reload = Some((ticket, before)),
            Ok(Some(_)) => self.notify(format!("Saved {FILE}")),
            Err(error) => {
                match self.next_entry(false).as_deref() {
                    Some(LABEL) => self.undo()?,
                    _ => self.edit_file(LABEL, FILE, Some(&before))?,
                }
                return Err(error.at("the settings were not changed"));
            }
        }
        Ok(())
    }
}
