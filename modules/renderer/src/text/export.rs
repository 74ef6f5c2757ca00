//! `render.atlas`: the glyph atlas in a file.

use std::io::Cursor;

use image::ImageFormat;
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
    let mut png = Vec::new();
    picture.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
    keel::replace_file(&path, |file| Ok(file.write_all(&png)?))?;
    Ok(Written {
        path: path.display().to_string(),
        side: picture.width(),
    })
}
