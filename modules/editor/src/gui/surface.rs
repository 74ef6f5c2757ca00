//! The ImGui context: events go in, and a sheet of triangles comes out.

use std::time::Duration;

use imgui::{BackendFlags, ConfigFlags, DrawCmd, DrawData, MouseCursor, SuspendedContext};
use keel::prelude::*;
use keel::standard::assets::Texture;
use keel::standard::overlay::{Batch, Sheet, Vertex};
use keel::standard::window::{CursorShape, Window};

use super::fonts::{self, Fonts};
use super::input::{Clipboard, Events};
use super::{Desk, Gui, theme};

pub struct Surface {
    /// Suspended between frames, since a renderer in the same executable makes one of its own.
    imgui: Option<SuspendedContext>,
    fonts: Fonts,
    pub atlas: Texture,
    pub scale: f32,
    clipboard: Clipboard,
    cursor: CursorShape,
}

/// What one of ImGui's frames is given.
pub struct Turn<'a> {
    pub events: &'a mut Events,
    /// The window's, in real pixels.
    pub size: Vec2,
    pub elapsed: Duration,
    pub desk: &'a Desk,
}

impl Surface {
    pub fn new(scale: f32, layout: &str) -> Self {
        let (mut imgui, clipboard) = (imgui::Context::create(), Clipboard::default());
        imgui.set_ini_filename(None);
        imgui.set_log_filename(None);
        imgui.set_clipboard_backend(clipboard.clone());
        let io = imgui.io_mut();
        io.config_flags |= ConfigFlags::DOCKING_ENABLE;
        io.backend_flags |= BackendFlags::RENDERER_HAS_VTX_OFFSET | BackendFlags::HAS_MOUSE_CURSORS;
        io.config_input_trickle_event_queue = false;
        // A blinking cursor would have an idle window drawn again and again.
        io.config_input_text_cursor_blink = false;
        io.config_windows_move_from_title_bar_only = true;
        io.config_drag_click_to_input_text = true;
        io.config_docking_transparent_payload = true;
        (io.hover_delay_normal, io.mouse_drag_threshold) = (0.45, 4.0);
        theme::apply(imgui.style_mut());
        if !layout.is_empty() {
            imgui.load_ini_settings(layout);
        }
        let (fonts, atlas) = fonts::build(&mut imgui, scale);
        Self {
            imgui: Some(imgui.suspend()),
            fonts,
            atlas,
            scale,
            clipboard,
            cursor: CursorShape::Arrow,
        }
    }

    pub fn rescale(&mut self, scale: f32) {
        if let Some(built) = self.with(|imgui| fonts::build(imgui, scale)) {
            ((self.fonts, self.atlas), self.scale) = (built, scale);
        }
    }

    /// Where the windows are, in ImGui's own format.
    pub fn layout(&mut self) -> String {
        let mut layout = String::new();
        self.with(|imgui| imgui.save_ini_settings(&mut layout));
        layout
    }

    /// Runs a frame for the next event. It gives the triangles, unless more events wait.
    pub fn frame(
        &mut self,
        ctx: &Context,
        turn: Turn,
        draw: impl FnOnce(&Gui),
    ) -> Result<Option<Sheet>> {
        let (scale, fonts, incoming) = (self.scale, self.fonts, self.clipboard.incoming.clone());
        let window = ctx.service::<dyn Window>();
        let drawn = self.with(|imgui| {
            let io = imgui.io_mut();
            (io.display_size, io.delta_time) = (
                (turn.size / scale).into(),
                turn.elapsed.as_secs_f32().max(1e-4),
            );
            if turn.events.feed(io, scale) {
                incoming.replace(window.clipboard().unwrap_or_default());
            }
            turn.desk.marks.borrow_mut().clear();
            let ui = imgui.new_frame();
            draw(&Gui {
                ui,
                desk: turn.desk,
                fonts,
                scale,
            });
            let (cursor, data) = (shape(ui.mouse_cursor()), imgui.render());
            (cursor, turn.events.is_empty().then(|| sheet(data, scale)))
        });
        let (cursor, sheet) = drawn.unwrap_or_default();
        if let Some(text) = self.clipboard.outgoing.take() {
            window.set_clipboard(&text)?;
        }
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            window.set_cursor_shape(cursor)?;
        }
        Ok(sheet)
    }

    fn with<T>(&mut self, work: impl FnOnce(&mut imgui::Context) -> T) -> Option<T> {
        let mut imgui = self.imgui.take()?.activate().ok()?;
        let result = work(&mut imgui);
        self.imgui = Some(imgui.suspend());
        Some(result)
    }
}

fn shape(cursor: Option<MouseCursor>) -> CursorShape {
    match cursor {
        Some(MouseCursor::TextInput) => CursorShape::Text,
        Some(MouseCursor::Hand) => CursorShape::Hand,
        Some(MouseCursor::ResizeAll) => CursorShape::Move,
        Some(MouseCursor::ResizeEW) => CursorShape::ResizeAcross,
        Some(MouseCursor::ResizeNS) => CursorShape::ResizeDown,
        Some(MouseCursor::ResizeNWSE | MouseCursor::ResizeNESW) => CursorShape::ResizeCorner,
        _ => CursorShape::Arrow,
    }
}

fn sheet(data: &DrawData, scale: f32) -> Sheet {
    let mut sheet = Sheet::default();
    // imgui-rs makes a slice from a null pointer if there is no list.
    let lists = (data.draw_lists_count() > 0).then(|| data.draw_lists());
    for list in lists.into_iter().flatten() {
        for command in list.commands() {
            if let DrawCmd::Elements {
                count: count @ 1..,
                cmd_params: params,
            } = command
            {
                let [left, top, right, bottom] = params.clip_rect;
                sheet.batches.push(Batch {
                    picture: params.texture_id.id() as u32,
                    clip_min: Vec2::new(left, top) * scale,
                    clip_max: Vec2::new(right, bottom) * scale,
                    first_vertex: (sheet.vertices.len() + params.vtx_offset) as u32,
                    first_index: (sheet.indices.len() + params.idx_offset) as u32,
                    count: count as u32,
                    ..Default::default()
                });
            }
        }
        sheet.indices.extend(list.idx_buffer());
        sheet
            .vertices
            .extend(list.vtx_buffer().iter().map(|vertex| Vertex {
                position: Vec2::from(vertex.pos) * scale,
                uv: vertex.uv.into(),
                color: u32::from_le_bytes(vertex.col),
            }));
    }
    sheet
}
