//! Showing a picture from memory, on X11.

use keel::standard::assets::Texture;
use keel::standard::window::{Handles, Platform};
use keel::{Error, ErrorKind, Result};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, ImageFormat, ImageOrder};
use x11rb::rust_connection::RustConnection;

/// What a request takes besides its pixels, at most.
const HEADER_BYTES: usize = 32;
/// X11 places a picture with 16-bit numbers.
const LONGEST_SIDE: u32 = i16::MAX as u32;

/// A connection of its own, since any client of the server may draw in a window.
pub struct Presenter {
    connection: RustConnection,
    window: u32,
    context: u32,
    depth: u8,
}

impl Presenter {
    pub fn connect(handles: Handles) -> Result<Self> {
        if handles.platform != Platform::Xlib {
            let cause =
                "pictures from memory are shown only on X11; unset WAYLAND_DISPLAY to use it";
            return Err(Error::of(ErrorKind::Unsupported, cause));
        }
        let (connection, window) = (x11rb::connect(None)?.0, handles.window as u32);
        let depth = connection.get_geometry(window)?.reply()?.depth;
        if ![24, 32].contains(&depth)
            || connection.setup().image_byte_order != ImageOrder::LSB_FIRST
        {
            let cause = "pictures from memory need a little-endian display with 24-bit colour";
            return Err(Error::of(ErrorKind::Unsupported, cause));
        }
        let context = connection.generate_id()?;
        connection
            .create_gc(context, window, &CreateGCAux::new())?
            .check()?;
        Ok(Self {
            connection,
            window,
            context,
            depth,
        })
    }

    pub fn present(&self, picture: &Texture) -> Result<()> {
        let (width, height, length) = (picture.width, picture.height, picture.pixels.len());
        if width.max(height) > LONGEST_SIDE || length != width as usize * height as usize * 4 {
            return Err(Error::invalid(format_args!(
                "cannot show {length} bytes as {width} by {height} pixels: each takes four, and a side is at most {LONGEST_SIDE}"
            )));
        }
        let row = (width as usize * 4).max(1);
        let rows = ((self.connection.maximum_request_bytes() - HEADER_BYTES) / row).max(1);
        for (at, band) in picture.pixels.chunks(rows * row).enumerate() {
            let pixels = band.as_chunks().0.iter();
            let reordered: Vec<_> = pixels
                .map(|&[red, green, blue, _]| [blue, green, red, 255])
                .collect();
            let (top, height) = ((at * rows) as i16, (band.len() / row) as u16);
            let sent = self.connection.put_image(
                ImageFormat::Z_PIXMAP,
                self.window,
                self.context,
                width as u16,
                height,
                0,
                top,
                0,
                self.depth,
                reordered.as_flattened(),
            );
            sent?.check()?;
        }
        Ok(())
    }
}
