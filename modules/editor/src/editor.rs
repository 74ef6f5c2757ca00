//! All that the editor knows, and its hand-over to the next build.

use std::cell::{Cell, RefCell};

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::{FileChanged, Reply};

use crate::history::History;
use crate::outline::Outline;
use crate::panel::Seat;
use crate::pictures::Pictures;
use crate::play::Play;
use crate::profiler::Samples;
use crate::recovery::Recovery;
use crate::scene::OpenScene;
use crate::selection::Selection;
use crate::shell::Shell;
use crate::workspace::Workspace;

#[derive(Default)]
pub struct EditorModule {
    pub panels: Vec<Seat>,
    pub shell: Shell,
    pub selection: RefCell<Selection>,
    pub history: RefCell<History>,
    pub scene: RefCell<OpenScene>,
    pub play: RefCell<Play>,
    pub workspace: RefCell<Workspace>,
    pub recovery: RefCell<Recovery>,
    pub outline: RefCell<Outline>,
    pub pictures: RefCell<Pictures>,
    pub samples: RefCell<Samples>,
    pub form: RefCell<crate::form::Memory>,
    pub project: RefCell<crate::project::Pending>,
    /// The last entities that were copied, for where the desktop has no clipboard.
    pub copied: RefCell<String>,
    pub revision: Cell<u64>,
    pub assets_revision: Cell<Option<u64>>,
    /// What the last build left, until this one has begun.
    pub handover: RefCell<Option<Handover>>,
    pub begun: Cell<bool>,
    /// Whether it began with no hand-over: at launch, or on joining a running game.
    pub is_first_build: Cell<bool>,
}

#[derive(Data, Clone, Default)]
pub struct Handover {
    selected: Vec<Entity>,
    selected_asset: Option<String>,
    history: History,
    scene: OpenScene,
    play: Play,
    workspace: Workspace,
    /// Whether the user has yet to say what becomes of a crashed run's work.
    offers_recovery: bool,
}

/// What panels and commands work through.
#[derive(Clone, Copy)]
pub struct Editor<'a> {
    pub ctx: &'a Context,
    pub module: &'a EditorModule,
}

pub fn declare(module: &mut Declaration<EditorModule>) {
    module.presentation_state(|module| {
        if module.begun.get() {
            module.handover.replace(Some(module.hand_over()));
        }
        module.handover.get_mut()
    });
    module.on(
        |module: &EditorModule, ctx: &Context, changed: FileChanged| {
            module.editor(ctx).notice_file(changed.path.as_ref())
        },
    );
    // One of these follows every edit, step and restore.
    for phase in [Phase::Settle, Phase::ModulesChanged] {
        module.system(phase, |module: &EditorModule, _: &Context| {
            module.revision.update(|revision| revision + 1);
            Ok(())
        });
    }
    module.system_at(
        Phase::Input,
        i32::MIN,
        |module: &EditorModule, ctx: &Context| module.editor(ctx).follow_play(),
    );
    module.system_at(
        Phase::Frame,
        i32::MAX,
        |module: &EditorModule, ctx: &Context| {
            let editor = module.editor(ctx);
            module.samples.borrow_mut().frames += 1;
            editor.follow_world().and(editor.run_interface())
        },
    );
}

impl EditorModule {
    /// The way in for every command, message and system.
    pub fn editor<'a>(&'a self, ctx: &'a Context) -> Editor<'a> {
        let editor = Editor { ctx, module: self };
        if !self.begun.replace(true) {
            match self.handover.take() {
                Some(handover) => editor.take_over(handover),
                None => editor.report(editor.begin()),
            }
        }
        editor
    }

    pub fn leave(&self, ctx: &Context) {
        if self.begun.get() {
            let editor = self.editor(ctx);
            editor.report(editor.keep_recovery(true).and(editor.store_workspace()));
            editor.give_window_back();
        }
    }

    fn hand_over(&self) -> Handover {
        let selection = self.selection.borrow();
        Handover {
            selected: selection.entities.to_vec(),
            selected_asset: selection.asset.clone(),
            history: self.history.borrow().clone(),
            scene: self.scene.borrow().clone(),
            play: self.play.borrow().clone(),
            workspace: self.current_workspace(),
            offers_recovery: self.recovery.borrow().offered,
        }
    }
}

impl<'a> Editor<'a> {
    pub fn world(self) -> World<'a> {
        self.ctx.world()
    }

    /// Changes whenever the world or an asset may have, so what was read stays good while it doesn't.
    pub fn revision(self) -> u64 {
        self.module.revision.get()
    }

    /// Runs a command that is no edit, and gives its result. One that finishes later gives null;
    /// for its ticket use `ctx.command`.
    pub fn call(self, command: &str, params: Value) -> Result<Value> {
        Ok(match self.ctx.command(command, &params)? {
            Reply::Done(result) => result,
            Reply::Later(_) => Value::Null,
        })
    }

    /// Runs a command of a module that the project may do without.
    pub fn call_if_served(self, command: &str, params: Value) -> Result<()> {
        match self.call(command, params) {
            Err(error) if error.kind() != ErrorKind::Absent => Err(error),
            _ => Ok(()),
        }
    }

    fn begin(self) -> Result<()> {
        self.module.is_first_build.set(true);
        self.load_workspace();
        self.offer_recovery();
        self.adopt_scene()
    }

    fn take_over(self, handover: Handover) {
        self.select(handover.selected);
        self.module.selection.borrow_mut().asset = handover.selected_asset;
        self.module.history.replace(handover.history);
        self.module.scene.replace(handover.scene);
        self.module.play.replace(handover.play);
        self.module.recovery.borrow_mut().offered = handover.offers_recovery;
        self.apply_workspace(handover.workspace);
    }

    /// Catches up with what others have done to the world and its files.
    fn follow_world(self) -> Result<()> {
        self.follow_play()?;
        self.absorb_changes()?;
        self.follow_file();
        let assets = Some(self.ctx.service::<dyn Assets>().revision()?);
        if !self.module.history.borrow().is_open()
            && self.module.assets_revision.replace(assets) != assets
        {
            self.module.revision.update(|revision| revision + 1);
            // No step comes to tell the world of a changed file. What follows from it is no edit to undo.
            if self.is_editing() {
                self.call("kernel.settle", Value::Null)?;
                self.drop_changes()?;
            }
        }
        self.follow_outline()?;
        self.keep_recovery(false)
    }
}

/// The parameters of a command: `params! { entity: id, component: "light" }`.
#[macro_export]
macro_rules! params {
    ($($name:ident: $value:expr),* $(,)?) => {{
        use $crate::editor::Parameter as _;
        keel::Value::Map(vec![$((stringify!($name).to_owned(), ($value).parameter())),*])
    }};
}

/// What [`params!`] takes: text, and anything that derives `Data`.
pub trait Parameter {
    fn parameter(&self) -> Value;
}

impl<T: Data> Parameter for T {
    fn parameter(&self) -> Value {
        self.to_value()
    }
}

impl Parameter for str {
    fn parameter(&self) -> Value {
        self.into()
    }
}
