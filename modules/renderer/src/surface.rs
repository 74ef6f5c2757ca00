//! From the window's plain numbers to a surface.

use std::ffi::c_void;
use std::num::NonZeroIsize;
use std::ptr::{self, NonNull};

use keel::standard::window::{Handles, Platform};
use keel::{Error, Result};
use raw_window_handle::{
    AppKitDisplayHandle, AppKitWindowHandle, RawDisplayHandle, RawWindowHandle,
    WaylandDisplayHandle, WaylandWindowHandle, Win32WindowHandle, WindowsDisplayHandle,
    XlibDisplayHandle, XlibWindowHandle,
};

use crate::gpu::no_gpu;

pub fn of(instance: &wgpu::Instance, handles: Handles) -> Result<wgpu::Surface<'static>> {
    let unknown = || Error::new(format_args!("cannot draw in a window of {handles:?}"));
    let (display, window) = raw(handles).ok_or_else(unknown)?;
    let target = wgpu::SurfaceTargetUnsafe::RawHandle {
        raw_display_handle: Some(display),
        raw_window_handle: window,
    };
    // SAFETY: the window service promises handles that are good for as long as this module runs.
    unsafe { instance.create_surface_unsafe(target) }.map_err(no_gpu)
}

fn raw(handles: Handles) -> Option<(RawDisplayHandle, RawWindowHandle)> {
    let address = |number| NonNull::<c_void>::new(ptr::with_exposed_provenance_mut(number));
    let (display, window) = (handles.display as usize, handles.window as usize);
    Some(match handles.platform {
        Platform::Xlib => (
            XlibDisplayHandle::new(address(display), handles.screen).into(),
            XlibWindowHandle::new(window as _).into(),
        ),
        Platform::Wayland => (
            WaylandDisplayHandle::new(address(display)?).into(),
            WaylandWindowHandle::new(address(window)?).into(),
        ),
        Platform::Win32 => {
            let mut window = Win32WindowHandle::new(NonZeroIsize::new(window as isize)?);
            window.hinstance = NonZeroIsize::new(display as isize);
            (WindowsDisplayHandle::new().into(), window.into())
        }
        Platform::AppKit => (
            AppKitDisplayHandle::new().into(),
            AppKitWindowHandle::new(address(window)?).into(),
        ),
        _ => return None,
    })
}
