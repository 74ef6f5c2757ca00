//! winit's events, in Keel's terms.

use std::collections::BTreeSet;

use keel::prelude::*;
use keel::standard::window::{Cursor, FileDropped, Size, WindowKey, WindowPointer, WindowText};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, Ime, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::WindowId;

/// A touchpad scrolls by pixels; this many count as one line of a wheel.
const LINE_HEIGHT: f32 = 40.0;

pub enum Event {
    Key(WindowKey),
    Pointer(WindowPointer),
    Text(WindowText),
    File(FileDropped),
    FocusChanged,
    VisibilityChanged,
    Exposed,
    CloseRequested,
    Closed,
}

#[derive(Default)]
pub struct Events {
    pub queue: Vec<Event>,
    pub size: Size,
    pub cursor: Cursor,
    pub focused: bool,
    /// Whether it is minimised.
    pub hidden: bool,
    held: BTreeSet<String>,
    position: Option<Vec2>,
}

impl Events {
    pub fn resize(&mut self, PhysicalSize { width, height }: PhysicalSize<u32>) {
        self.size = Size { width, height };
    }

    /// Reports a key only if it changes, which leaves out repeats.
    fn set_key(&mut self, key: String, legend: &str, down: bool) {
        let changed = match down {
            true => self.held.insert(key.clone()),
            false => self.held.remove(&key),
        };
        if changed {
            let legend = legend.to_owned();
            self.queue.push(Event::Key(WindowKey {
                key,
                down,
                legend,
                ..Default::default()
            }));
        }
    }

    fn type_text(&mut self, text: &str) {
        let text = text.replace(char::is_control, "");
        if !text.is_empty() {
            self.queue.push(Event::Text(WindowText {
                text,
                ..Default::default()
            }));
        }
    }

    fn set_focus(&mut self, focused: bool) {
        self.focused = focused;
        self.queue.push(Event::FocusChanged);
        if !focused {
            // Their releases will go to another window.
            for key in self.held.clone() {
                self.set_key(key, "", false);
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
            WindowEvent::CloseRequested => self.queue.push(Event::CloseRequested),
            WindowEvent::Destroyed => self.queue.push(Event::Closed),
            WindowEvent::RedrawRequested => self.queue.push(Event::Exposed),
            WindowEvent::Resized(size) => self.resize(size),
            WindowEvent::Focused(focused) => self.set_focus(focused),
            // A synthetic press is of a key that was meant for another window, as in Alt+Tab.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => {
                if let PhysicalKey::Code(code) = event.physical_key {
                    let bare = event.key_without_modifiers();
                    let legend = bare
                        .to_text()
                        .unwrap_or_default()
                        .replace(char::is_control, "");
                    self.set_key(format!("{code:?}"), &legend, event.state.is_pressed());
                }
                // With its modifiers, a shortcut such as Ctrl+S is a control character.
                if let Some(text) = event.text_with_all_modifiers()
                    && event.state.is_pressed()
                {
                    self.type_text(text);
                }
            }
            WindowEvent::Ime(Ime::Commit(text)) => self.type_text(&text),
            WindowEvent::DroppedFile(path) => {
                let path = path.to_string_lossy().into_owned();
                self.queue.push(Event::File(FileDropped {
                    path,
                    ..Default::default()
                }));
            }
            WindowEvent::Occluded(_) => self.queue.push(Event::VisibilityChanged),
            WindowEvent::MouseInput { button, state, .. } => {
                self.set_key(format!("Mouse{button:?}"), "", state.is_pressed());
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
