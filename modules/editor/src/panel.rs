//! What a panel is, and the list of them.

use std::any::Any;
use std::cell::RefCell;

use imgui::WindowFlags;
use keel::prelude::*;

use crate::Editor;
use crate::gui::Gui;
use crate::viewport::Sight;

/// The panels, in the order of their tabs and of the Window menu.
pub fn all() -> Vec<Seat> {
    vec![
        Seat::of::<crate::viewport::ViewportPanel>(),
        Seat::of::<crate::trees::Trees>(),
        Seat::of::<crate::hierarchy::Hierarchy>(),
        Seat::of::<crate::inspector::Inspector>(),
        Seat::of::<crate::navmesh::Navmesh>(),
        Seat::of::<crate::tiles::Tiles>(),
        Seat::of::<crate::content::Content>(),
        Seat::of::<crate::console::Console>(),
        Seat::of::<crate::timeline::Timeline>(),
        Seat::of::<crate::profiler::Profiler>(),
        Seat::of::<crate::modules::Modules>(),
        Seat::of::<crate::project::Settings>(),
        Seat::of::<crate::project::Export>(),
        Seat::of::<crate::project::Browser>(),
    ]
}

/// A part of the editor with a tab of its own.
pub trait Panel: Any {
    fn about(&self) -> About;

    /// Fills its window, while that is in sight. An error is shown in the panel.
    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()>;

    /// What outlives a reload of the editor, and comes back when the project is opened again.
    fn state(&mut self) -> Option<&mut dyn State> {
        None
    }

    /// Runs in each frame of the interface, in sight or not and outside any window: for dialogs,
    /// and for work that goes on in the background.
    fn tend(&mut self, _ui: &Gui, _editor: Editor) -> Result<()> {
        Ok(())
    }

    /// Adds items to the `File`, `Edit`, `Create`, `Game` or `Help` menu.
    fn menu(&mut self, _menu: &str, _ui: &Gui, _editor: Editor) -> Result<()> {
        Ok(())
    }

    /// Opens a file of the project if it is of the panel's kind, and says whether it was.
    fn open_asset(&mut self, _editor: Editor, _path: &str) -> Result<bool> {
        Ok(false)
    }

    /// Draws over the viewport, while the panel is open. With `true` it takes the left button from
    /// selection and the gizmo.
    fn over_viewport(&mut self, _ui: &Gui, _editor: Editor, _sight: &Sight) -> Result<bool> {
        Ok(false)
    }
}

#[derive(Clone)]
pub struct About {
    pub name: String,
    pub icon: &'static str,
    pub place: Place,
    /// Whether the default layout shows it.
    pub open: bool,
    /// Whether its content reaches its edges and never scrolls, as a canvas does.
    pub canvas: bool,
    /// Whether it has a background. One that it would cover is dear where the CPU draws.
    pub background: bool,
}

/// Where the default layout has a panel.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Right,
    Bottom,
    Left,
    Centre,
    Floating,
    /// While it is open, it has the whole window to itself.
    Cover,
}

impl About {
    pub fn new(name: &str, icon: &'static str, place: Place) -> Self {
        let (name, open) = (
            name.to_owned(),
            !matches!(place, Place::Floating | Place::Cover),
        );
        Self {
            name,
            icon,
            place,
            open,
            canvas: false,
            background: true,
        }
    }

    /// The name of its window, of which only the part after `###` identifies it.
    pub fn title(&self) -> String {
        format!("{}  {1} ###{1}", self.icon, self.name)
    }

    pub fn flags(&self) -> WindowFlags {
        let mut flags = WindowFlags::NO_COLLAPSE | WindowFlags::NO_FOCUS_ON_APPEARING;
        flags.set(
            WindowFlags::NO_SCROLLBAR | WindowFlags::NO_SCROLL_WITH_MOUSE,
            self.canvas,
        );
        flags.set(WindowFlags::NO_BACKGROUND, !self.background);
        flags
    }
}

/// Any struct that derives `Data`.
pub trait State {
    fn save(&self) -> Value;
    fn restore(&mut self, saved: &Value);
}

impl<T: Data> State for T {
    fn save(&self) -> Value {
        self.to_value()
    }

    /// What another build saved and this one cannot read is left at its default.
    fn restore(&mut self, saved: &Value) {
        if let Ok(saved) = T::from_value(saved) {
            *self = saved;
        }
    }
}

/// A panel, with what is known of it while it is busy.
pub struct Seat {
    pub about: About,
    pub panel: RefCell<Box<dyn Panel>>,
}

impl Seat {
    fn of<P: Panel + Default>() -> Self {
        let panel = P::default();
        Self {
            about: panel.about(),
            panel: RefCell::new(Box::new(panel)),
        }
    }
}

impl Editor<'_> {
    /// Works on a panel from a command, a message or another panel.
    pub fn with_panel<P: Panel, T>(self, work: impl FnOnce(&mut P) -> Result<T>) -> Result<T> {
        for mut panel in self
            .module
            .panels
            .iter()
            .filter_map(|seat| seat.panel.try_borrow_mut().ok())
        {
            if let Some(panel) = (&mut **panel as &mut dyn Any).downcast_mut() {
                self.wake();
                return work(panel);
            }
        }
        Err(Error::of(
            ErrorKind::Busy,
            "a panel cannot be called while it is being drawn",
        ))
    }

    /// Has the panel that edits this kind of file open it, and says whether there is one.
    pub fn open_asset(self, path: &str) -> Result<bool> {
        for seat in &self.module.panels {
            if let Ok(mut panel) = seat.panel.try_borrow_mut()
                && panel.open_asset(self, path)?
            {
                self.show(&seat.about.name);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
