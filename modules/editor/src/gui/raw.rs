//! What imgui-rs does not wrap: docking, bars at the window's edges, and lending the frame.

use std::cell::Cell;
use std::ffi::CString;
use std::ptr::{self, NonNull};

use imgui::{Direction, Ui, WindowFlags, sys};

use keel::glam::Vec2;

use super::Gui;

/// A window that has begun. Dropping it ends the window, also during a panic.
pub struct Begun<'a> {
    _frame: &'a Ui,
    pub visible: bool,
}

impl Drop for Begun<'_> {
    fn drop(&mut self) {
        // SAFETY: a `Begun` is made only by a call that begins a window, in a frame that still runs.
        unsafe { sys::igEnd() }
    }
}

/// Ends [`Gui::clip`] when it is dropped.
pub struct Clip<'a> {
    _frame: &'a Ui,
}

impl Drop for Clip<'_> {
    fn drop(&mut self) {
        // SAFETY: a `Clip` is made only by a call that pushes a rectangle, in a frame that still runs.
        unsafe { sys::igPopClipRect() }
    }
}

fn text(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

impl Gui<'_> {
    /// Begins a window that can be docked, at first in this node. The last item is then its tab.
    pub fn begin_docked(
        &self,
        title: &str,
        node: Option<u32>,
        open: &mut bool,
        flags: WindowFlags,
    ) -> Begun<'_> {
        let first_use = sys::ImGuiCond_FirstUseEver as i32;
        let [width, height] = self.io().display_size;
        // SAFETY: a frame is running, as `self` shows, and the pointers outlive the calls.
        let visible = unsafe {
            sys::igSetNextWindowPos(
                [width / 2.0, height / 2.0].into(),
                first_use,
                [0.5, 0.5].into(),
            );
            sys::igSetNextWindowSize(
                [640.0_f32.min(width), 480.0_f32.min(height)].into(),
                first_use,
            );
            node.into_iter()
                .for_each(|node| sys::igSetNextWindowDockID(node, first_use));
            sys::igBegin(text(title).as_ptr(), open, flags.bits() as i32)
        };
        Begun {
            _frame: self.ui,
            visible,
        }
    }

    /// Begins a bar along an edge, which the docked panels keep clear of.
    pub fn begin_bar(&self, name: &str, edge: Direction, size: f32) -> Begun<'_> {
        let flags = WindowFlags::NO_SCROLLBAR
            | WindowFlags::NO_SAVED_SETTINGS
            | WindowFlags::NO_FOCUS_ON_APPEARING;
        let (name, flags) = (text(name), flags.bits() as i32);
        // SAFETY: a frame is running, and the name outlives the call.
        let visible = unsafe {
            sys::igBeginViewportSideBar(
                name.as_ptr(),
                sys::igGetMainViewport(),
                edge as i32,
                size,
                flags,
            )
        };
        Begun {
            _frame: self.ui,
            visible,
        }
    }

    /// Makes the window's free area the place where panels dock, and gives its node.
    pub fn dock_space(&self) -> u32 {
        let flags =
            sys::ImGuiDockNodeFlags_NoWindowMenuButton | sys::ImGuiDockNodeFlags_NoCloseButton;
        // SAFETY: a frame is running, and both pointers may be null.
        unsafe {
            // The panels cover it, and each layer is dear where the CPU draws.
            sys::igSetNextWindowBgAlpha(0.0);
            sys::igDockSpaceOverViewport(ptr::null(), flags, ptr::null())
        }
    }

    /// Empties the dock space, and cuts parts from its edges in turn, each a share of what is left.
    /// Gives their nodes and that of the rest.
    pub fn cut_dock_space(&self, cuts: &[(Direction, f32)], space: u32) -> Vec<u32> {
        let (mut rest, mut nodes) = (space, Vec::new());
        // SAFETY: a frame is running, and each node that is split has just been made.
        unsafe {
            sys::igDockBuilderRemoveNode(space);
            sys::igDockBuilderAddNode(space, sys::ImGuiDockNodeFlags_DockSpace);
            sys::igDockBuilderSetNodeSize(space, self.io().display_size.into());
            for (edge, share) in cuts {
                nodes.push(sys::igDockBuilderSplitNode(
                    rest,
                    *edge as i32,
                    *share,
                    ptr::null_mut(),
                    &raw mut rest,
                ));
            }
        }
        nodes.push(rest);
        nodes
    }

    /// Puts windows, by their titles, in nodes of the dock space.
    pub fn dock(&self, space: u32, windows: &[(String, u32)]) {
        // SAFETY: a frame is running, and the titles outlive the calls.
        unsafe {
            for (title, node) in windows {
                sys::igDockBuilderDockWindow(text(title).as_ptr(), *node);
            }
            sys::igDockBuilderFinish(space);
        }
    }

    /// Brings the next window that begins to the front, with the keyboard.
    pub fn focus_next_window(&self) {
        // SAFETY: a frame is running.
        unsafe { sys::igSetNextWindowFocus() }
    }

    /// Keeps what is drawn inside a rectangle.
    pub fn clip(&self, min: Vec2, max: Vec2) -> Clip<'_> {
        // SAFETY: a frame is running.
        unsafe { sys::igPushClipRect(min.to_array().into(), max.to_array().into(), true) };
        Clip { _frame: self.ui }
    }

    /// Draws this window over the others, without taking the keyboard.
    pub fn raise_window(&self) {
        // SAFETY: a frame is running, and so there is a current window.
        unsafe { sys::igBringWindowToDisplayFront(sys::igGetCurrentWindow()) }
    }

    /// Centres the next window or popup, and gives it this width and the height of its content.
    pub fn centre_next_window(&self, width: f32) {
        let ([across, down], always) = (self.io().display_size, sys::ImGuiCond_Always as i32);
        // SAFETY: a frame is running.
        unsafe {
            sys::igSetNextWindowPos(
                [across / 2.0, down * 0.42].into(),
                always,
                [0.5, 0.5].into(),
            );
            sys::igSetNextWindowSize([width, 0.0].into(), always);
        }
    }

    /// The widget that is being dragged or typed in, or zero.
    pub fn active_widget(&self) -> u32 {
        // SAFETY: a frame is running.
        unsafe { sys::igGetActiveID() }
    }

    /// Whether a menu, a popup or a dialog is open.
    pub fn has_popup(&self) -> bool {
        // SAFETY: a frame is running, and the name is a C string.
        unsafe { sys::igIsPopupOpen_Str(c"".as_ptr(), sys::ImGuiPopupFlags_AnyPopup as i32) }
    }

    /// Closes the menus and popups, but no dialog.
    pub fn close_menus(&self) {
        // SAFETY: a frame is running.
        unsafe { sys::igClosePopupsExceptModals() }
    }

    /// Opens a popup, unless it is open.
    pub(super) fn open_dialog(&self, name: &str) {
        // SAFETY: a frame is running, and the name outlives the call.
        if !unsafe { sys::igIsPopupOpen_Str(text(name).as_ptr(), 0) } {
            self.open_popup(name);
        }
    }

    /// Whether something is being dragged from a source.
    pub(super) fn is_carrying(&self) -> bool {
        // SAFETY: a frame is running, and the pointer is only compared.
        unsafe { !sys::igGetDragDropPayload().is_null() }
    }
}

/// The frame, for calls that come back into the module while it is drawn.
#[derive(Default)]
pub struct Loan(Cell<Option<NonNull<Gui<'static>>>>);

impl Loan {
    pub fn lend<T>(&self, gui: &Gui, during: impl FnOnce() -> T) -> T {
        struct Return<'a>(&'a Loan, Option<NonNull<Gui<'static>>>);
        impl Drop for Return<'_> {
            fn drop(&mut self) {
                self.0.0.set(self.1);
            }
        }
        let _return = Return(self, self.0.replace(Some(NonNull::from(gui).cast())));
        during()
    }

    pub fn with<T>(&self, work: impl FnOnce(&Gui) -> T) -> Option<T> {
        // SAFETY: the pointer is set only while `lend` holds the reference, and `work` cannot keep it.
        self.0.get().map(|gui| work(unsafe { gui.as_ref() }))
    }
}
