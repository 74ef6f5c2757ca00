//! The window system's handles as plain numbers, which can cross to another module.

use keel::standard::window::{Handles, Platform};
use keel::{Error, Result};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use raw_window_handle::{RawDisplayHandle as Display, RawWindowHandle as Raw};
use winit::window::Window;

pub fn of(window: &Window) -> Result<Handles> {
    let display = window.display_handle().map_err(Error::new)?.as_raw();
    let window = window.window_handle().map_err(Error::new)?.as_raw();
    let (platform, display, window, screen) = match (display, window) {
        (Display::Xlib(display), Raw::Xlib(window)) => {
            let address = display.display.map_or(0, |d| d.expose_provenance().get());
            let id = window.window as usize;
            (Platform::Xlib, address, id, display.screen)
        }
        (Display::Wayland(display), Raw::Wayland(window)) => {
            let display = display.display.expose_provenance().get();
            let surface = window.surface.expose_provenance().get();
            (Platform::Wayland, display, surface, 0)
        }
        (_, Raw::Win32(window)) => {
            let instance = window.hinstance.map_or(0, |handle| handle.get() as usize);
            (Platform::Win32, instance, window.hwnd.get() as usize, 0)
        }
        (_, Raw::AppKit(window)) => {
            let view = window.ns_view.expose_provenance().get();
            (Platform::AppKit, 0, view, 0)
        }
        (_, other) => return Err(Error::new(format_args!("cannot draw in {other:?}"))),
    };
    Ok(Handles {
        platform,
        display: display as u64,
        window: window as u64,
        screen,
        ..Default::default()
    })
}
