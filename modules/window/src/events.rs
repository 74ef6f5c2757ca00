//! winit's events, in Keel's terms.

use std::collections::BTreeSet;

use keel::prelude::*;
use keel::standard::window::{Cursor, Size, WindowKey, WindowPointer};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

/// A touchpad scrolls by pixels; this many count as one line of a wheel.
const LINE_HEIGHT: f32 = 40.0;

pub enum Event {
    Key(WindowKey),
    Pointer(WindowPointer),
    FocusChanged,
    Closed,
}

#[derive(Default)]
pub struct Events {
    pub queue: Vec<Event>,
    pub size: Size,
    pub cursor: Cursor,
    pub focused: bool,
    held: BTreeSet<String>,
    position: Option<Vec2>,
}

impl Events {
    pub fn resize(&mut self, PhysicalSize { width, height }: PhysicalSize<u32>) {
        self.size = Size { width, height };
    }

    /// Reports a key only if it changes, which leaves out repeats.
    fn set_key(&mut self, key: String, down: bool) {
        let changed = match down {
            true => self.held.insert(key.clone()),
            false => self.held.remove(&key),
        };
        if changed {
            self.queue.push(Event::Key(WindowKey { key, down }));
        }
    }

    fn set_focus(&mut self, focused: bool) {
        self.focused = focused;
        self.queue.push(Event::FocusChanged);
        if !focused {
            // Their releases will go to another window.
            for key in self.held.clone() {
                self.set_key(key, false);
            }
        }
    }

    fn move_cursor(&mut self, position: Vec2) {
        let from = self.position.replace(position).unwrap_or(position);
        match self.cursor {
            Cursor::Locked => self.move_pointer(Vec2::ZERO, Vec2::ZERO),
            _ => self.move_pointer(position - from, Vec2::ZERO),
        }
    }

    /// A mouse reports up to 8,000 times a second, so a run of movements is joined into one.
    fn move_pointer(&mut self, motion: Vec2, scroll: Vec2) {
        if !matches!(self.queue.last(), Some(Event::Pointer(_))) {
            self.queue.push(Event::Pointer(WindowPointer::default()));
        }
        if let Some(Event::Pointer(pointer)) = self.queue.last_mut() {
            pointer.position = self.position.unwrap_or_default();
            pointer.motion += motion;
            pointer.scroll += scroll;
        }
    }
}

impl ApplicationHandler for Events {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.queue.push(Event::Closed),
            WindowEvent::Resized(size) => self.resize(size),
            WindowEvent::Focused(focused) => self.set_focus(focused),
            // A synthetic press is of a key that was meant for another window, as in Alt+Tab.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => {
                if let PhysicalKey::Code(code) = event.physical_key {
                    self.set_key(format!("{code:?}"), event.state.is_pressed());
                }
            }
            WindowEvent::MouseInput { button, state, .. } => {
                self.set_key(format!("Mouse{button:?}"), state.is_pressed());
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.move_cursor(Vec2::new(position.x as f32, position.y as f32));
            }
            WindowEvent::MouseWheel { delta, .. } => self.move_pointer(Vec2::ZERO, lines(delta)),
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event
            && self.cursor == Cursor::Locked
            && self.focused
        {
            self.move_pointer(Vec2::new(x as f32, y as f32), Vec2::ZERO);
        }
    }
}

fn lines(delta: MouseScrollDelta) -> Vec2 {
    match delta {
        MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
        MouseScrollDelta::PixelDelta(by) => Vec2::new(by.x as f32, by.y as f32) / LINE_HEIGHT,
    }
}
