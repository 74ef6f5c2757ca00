//! `render.atlas`: the glyph atlas in a file.

use std::io::{Cursor, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use image::{GrayImage, ImageFormat};
use keel::prelude::*;

use crate::Renderer;
use crate::motion::Moment;

#[derive(Data, Clone, Default)]
pub struct Params {
    /// The PNG to write, from the project's folder.
    #[keel(required)]
    path: String,
}

#[derive(Data, Clone, Default)]
pub struct Written {
    /// The file, as an absolute path.
    path: String,
    /// The atlas's width and height.
    #[keel(unit = "px")]
    side: u32,
}

/// First adds the scene's glyphs, as a picture of the default size would.
pub fn atlas(renderer: &mut Renderer, ctx: &Context, params: Params) -> Result<Written> {
    let path = ctx.project().join(params.path.replace('\\', "/"));
    if ImageFormat::from_path(&path).ok() != Some(ImageFormat::Png) {
        return Err(
            Error::invalid("an atlas is a PNG; end its name with `.png`").at(path.display()),
        );
    }
    (renderer.text).compose(ctx, &Moment::default(), &[], [1280, 720])?;
    let picture = &renderer.text.press.atlas.picture;
    save(picture, &path).map_err(|e| e.at(format_args!("cannot write {}", path.display())))?;
    Ok(Written {
        path: path.display().to_string(),
        side: picture.width(),
    })
}

fn save(picture: &GrayImage, path: &Path) -> Result<()> {
    let mut png = Vec::new();
    picture.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(&png)?;
    Ok(file.commit()?)
}
