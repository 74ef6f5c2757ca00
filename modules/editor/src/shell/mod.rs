//! The window around the panels, and the pace at which it is laid out.

mod actions;
mod bars;
mod dock;
mod menus;
mod notices;
mod questions;
mod shortcuts;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use keel::Ticket;
use keel::prelude::*;
use keel::standard::assets::Texture;
use keel::standard::input::{Input, Route};
use keel::standard::overlay::{Overlay, Picture, PictureKind, Sheet, Viewport};
use keel::standard::window::{
    CloseGuard, Cursor, CursorShape, Window, WindowKey, WindowPointer, WindowText,
};

pub use actions::{ENTITY_ACTIONS, FOCUS};
pub use questions::Question;

use crate::gui::{Desk, Events, Gui, Loan, Surface, Turn};
use crate::history::Call;
use crate::pictures::{FONT, VIEWPORT};
use crate::{Editor, EditorModule, params};

/// After anything happens the interface is laid out in each frame for this long, which lets tooltips
/// appear. Then it is only at the second interval, which keeps logs and progress fresh.
const WAKE: Duration = Duration::from_millis(700);
const DOZE: Duration = Duration::from_millis(250);
/// The most events in one frame. The rest wait for the next.
const MAX_EVENTS: usize = 32;
/// A slow frame must not part the two clicks of a double click, or make a key repeat.
const LONGEST_WAIT: Duration = Duration::from_millis(80);
/// How many frames it takes for a change of layout to reach every widget.
const SETTLING_FRAMES: u32 = 4;

#[derive(Default)]
pub struct Shell {
    surface: RefCell<Option<Surface>>,
    events: RefCell<Events>,
    desk: Desk,
    pub loan: Loan,
    sheet: RefCell<Sheet>,
    /// The last that was not zero, as a minimised window's is.
    size: Cell<Vec2>,
    /// What the viewport shows in this frame, with the version of its picture.
    pub viewport: RefCell<Option<(Viewport, u64)>>,
    /// What the game gets of the window's input in this frame.
    pub route: Cell<Route>,
    pub to_focus: RefCell<VecDeque<String>>,
    /// Requests for the viewport to frame the selection, and for the hierarchy to rename it.
    pub framing: Cell<bool>,
    pub renaming: Cell<bool>,
    /// The point that the viewport is centred on, where new entities go.
    pub looking_at: Cell<Vec3>,
    question: RefCell<Option<Question>>,
    notices: RefCell<notices::Notices>,
    title: RefCell<String>,
    woken: Cell<Option<Instant>>,
    /// When the last frame was laid out, and the editor's revision then.
    laid_out: Cell<Option<(Instant, u64)>>,
    /// The calls of `editor.widgets`, with how many more frames each waits.
    lookers: RefCell<Vec<(Ticket, u32)>>,
}

pub fn declare(module: &mut Declaration<EditorModule>) {
    module.provides::<dyn Overlay>();
    module.extends::<dyn CloseGuard>("editor", &());
    module.on(
        |module: &EditorModule, ctx: &Context, pointer: WindowPointer| {
            // A game that has locked the cursor has the pointer to itself.
            if ctx.service::<dyn Window>().cursor()? != Cursor::Locked
                || module.editor(ctx).is_editing()
            {
                module.shell.events.borrow_mut().pointer(pointer);
            }
            Ok(())
        },
    );
    module.on(|module: &EditorModule, _: &Context, key: WindowKey| {
        module.shell.events.borrow_mut().key(key);
        Ok(())
    });
    module.on(
        |module: &EditorModule, _: &Context, WindowText { text, .. }: WindowText| {
            module.shell.events.borrow_mut().text(text);
            Ok(())
        },
    );
    let doc = "Lists the named widgets in sight, with their corners, once all input so far has been handled.";
    module.command_later(
        Command::query("editor.widgets", doc).internal(),
        |module: &EditorModule, ctx: &Context, (ticket, ()): (Ticket, ())| {
            ctx.service::<dyn Window>().size()?;
            module
                .shell
                .lookers
                .borrow_mut()
                .push((ticket, SETTLING_FRAMES));
            Ok(())
        },
    );
}

impl Shell {
    pub fn layout(&self) -> Option<String> {
        self.surface
            .try_borrow_mut()
            .ok()?
            .as_mut()
            .map(Surface::layout)
    }
}

impl Editor<'_> {
    /// Keeps the interface at full pace for a moment. Call it in each frame of an animation.
    pub fn wake(self) {
        self.module.shell.woken.set(Some(Instant::now()));
    }

    pub fn run_interface(self) -> Result<()> {
        let Some(elapsed) = self.frame_due().filter(|_| self.ctx.has::<dyn Window>()) else {
            return Ok(());
        };
        let (shell, window) = (&self.module.shell, self.ctx.service::<dyn Window>());
        let (size, scale) = (window.size()?, window.scale()?);
        if size.width > 0 && size.height > 0 {
            shell
                .size
                .set(Vec2::new(size.width as f32, size.height as f32));
        }
        let mut surface = shell.surface.borrow_mut();
        let surface = surface
            .get_or_insert_with(|| Surface::new(scale, &self.module.workspace.borrow().layout));
        if surface.scale != scale {
            surface.rescale(scale);
        }
        self.module.pictures.borrow_mut().begin_frame();
        for elapsed in [elapsed].into_iter().chain([Duration::ZERO; MAX_EVENTS]) {
            let (events, size) = (
                &mut *shell.events.borrow_mut(),
                shell.size.get().max(Vec2::splat(200.0)),
            );
            let turn = Turn {
                events,
                size,
                elapsed,
                desk: &shell.desk,
            };
            if let Some(sheet) = surface.frame(self.ctx, turn, |ui| self.draw(ui))? {
                self.publish(sheet, scale);
                break;
            }
        }
        shell.laid_out.set(Some((Instant::now(), self.revision())));
        self.dress_window()?;
        self.answer_lookers()
    }

    pub fn give_window_back(self) {
        // Either may be absent, or have stopped already.
        let window = self.ctx.service::<dyn Window>();
        _ = window
            .set_title(None)
            .and(window.set_cursor_shape(CursorShape::Arrow));
        _ = self.ctx.service::<dyn Input>().route(None);
    }

    /// The time since the last frame of the interface, if it is time for another.
    fn frame_due(self) -> Option<Duration> {
        let shell = &self.module.shell;
        let (last, revision) = shell.laid_out.get().unwrap_or((Instant::now(), u64::MAX));
        let (events, is_watched) = (shell.events.borrow(), !shell.lookers.borrow().is_empty());
        if !events.is_empty()
            || events.is_holding()
            || is_watched
            || revision != self.revision()
            || !self.is_paused()
        {
            self.wake();
        }
        let is_awake = shell
            .woken
            .get()
            .is_some_and(|woken| woken.elapsed() < WAKE);
        let elapsed = if events.is_empty() {
            last.elapsed()
        } else {
            last.elapsed().min(LONGEST_WAIT)
        };
        (is_awake || elapsed >= DOZE).then_some(elapsed)
    }

    fn draw(self, ui: &Gui) {
        let shell = &self.module.shell;
        shell.viewport.take();
        shell.route.set(Route {
            keys: false,
            pointer: false,
            ..shell.route.get()
        });
        if !dock::draw_cover(ui, self) {
            menus::draw(ui, self);
            bars::draw_toolbar(ui, self);
            bars::draw_status(ui, self);
            dock::draw(ui, self);
            actions::follow_shortcuts(ui, self);
        }
        for seat in &self.module.panels {
            ui.enter(&seat.about.name);
            let tended = seat.panel.borrow_mut().tend(ui, self);
            self.report(tended);
        }
        questions::draw(ui, self);
        notices::draw(ui, self);
        if ui.has_popup() && ui.is_key_pressed(imgui::Key::Escape) {
            ui.close_menus();
        }
        self.report(self.follow_gesture(ui.active_widget(), ui.is_any_mouse_down()));
    }

    /// Makes a frame's triangles the sheet, under a new revision only if anything differs.
    fn publish(self, mut sheet: Sheet, scale: f32) {
        let (viewport, version) = self.module.shell.viewport.take().unzip();
        let mut ids: Vec<u32> = sheet.batches.iter().map(|batch| batch.picture).collect();
        ids.sort_unstable();
        ids.dedup();
        let pictures = ids.into_iter().filter_map(|id| match id {
            FONT => Some(Picture {
                id,
                version: scale.to_bits().into(),
                ..Picture::default()
            }),
            VIEWPORT => Some(Picture {
                id,
                kind: PictureKind::Viewport,
                version: version?,
                crisp: true,
                ..Picture::default()
            }),
            _ => self.module.pictures.borrow().describe(id),
        });
        let shown = &mut *self.module.shell.sheet.borrow_mut();
        (sheet.revision, sheet.pictures, sheet.viewport) =
            (shown.revision, pictures.collect(), viewport);
        if sheet != *shown {
            *shown = Sheet {
                revision: sheet.revision + 1,
                ..sheet
            };
        }
    }

    fn dress_window(self) -> Result<()> {
        let (shell, window) = (&self.module.shell, self.ctx.service::<dyn Window>());
        let mark = if self.is_unsaved() { "*" } else { "" };
        let title = format!(
            "{}{mark} - {} - Keel",
            self.scene_name(),
            self.project_name()
        );
        if shell.title.replace(title.clone()) != title {
            window.set_title(Some(title))?;
        }
        if self.is_editing() && window.cursor()? != Cursor::Free {
            window.set_cursor(Cursor::Free)?;
        }
        // A new build of `input` may have forgotten the route, so it is compared with what that has.
        let (input, route) = (self.ctx.service::<dyn Input>(), Some(shell.route.get()));
        match input.current_route() {
            Ok(current) if current != route => input.route(route),
            _ => Ok(()),
        }
    }

    pub fn project_name(self) -> String {
        self.ctx
            .project()
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    fn answer_lookers(self) -> Result<()> {
        let shell = &self.module.shell;
        let is_quiet = shell.events.borrow().is_empty() && shell.to_focus.borrow().is_empty();
        let mut lookers = shell.lookers.borrow_mut();
        lookers
            .iter_mut()
            .for_each(|(_, left)| *left = if is_quiet { *left - 1 } else { SETTLING_FRAMES });
        for (ticket, _) in lookers.extract_if(.., |(_, left)| *left == 0) {
            let sheet = shell.sheet.borrow().revision;
            self.ctx.finish(
                ticket,
                Ok(params! { sheet: sheet, widgets: shell.desk.marks.borrow() }),
            )?;
        }
        Ok(())
    }
}

impl Overlay for EditorModule {
    fn sheet(&self, _: &Context, shown: Option<u64>) -> Result<Option<Sheet>> {
        let sheet = self.shell.sheet.borrow();
        Ok((shown != Some(sheet.revision) && sheet.revision > 0).then(|| sheet.clone()))
    }

    fn pixels(&self, ctx: &Context, picture: u32) -> Result<Texture> {
        match &*self.shell.surface.borrow() {
            Some(surface) if picture == FONT => Ok(surface.atlas.clone()),
            _ => self.pictures.borrow().pixels(ctx, picture),
        }
    }
}

impl CloseGuard for EditorModule {
    fn may_close(&self, ctx: &Context) -> Result<bool> {
        let editor = self.editor(ctx);
        editor.absorb_changes()?;
        if editor.is_unsaved() {
            editor.ask(Question::Unsaved(Call::new("kernel.quit", Value::Null)));
        }
        Ok(!editor.is_unsaved())
    }
}
