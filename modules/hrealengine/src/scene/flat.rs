//! Sprites, circles and text.

use keel::prelude::*;

use super::Draft;
use crate::entry::Entry;
use crate::mesh;

/// The size at which Keel's font is one unit from ascender to descender.
const TEXT_SIZE: f32 = 0.825;

pub fn sprite(draft: &mut Draft, renderer: &Entry) -> Result<()> {
    let mut sprite = fields!(
        color: renderer.get("Color").color()?,
        size: Vec2::ONE,
        layer: renderer.get("OrderInLayer").whole()?,
    );
    if let Some(texture) = mesh::texture(draft.conversion, renderer)? {
        let tiling = renderer.get("TilingFactor").amount(1.0)?.max(0.001);
        sprite.set("texture", texture);
        sprite.set("tiling", Vec2::splat(tiling).to_value());
        sprite.set("smooth", true);
    }
    draft.add("sprite", sprite);
    Ok(())
}

pub fn circle(draft: &mut Draft, renderer: &Entry) -> Result<()> {
    let hole = 1.0 - renderer.get("Thickness").amount(1.0)?.min(1.0);
    let color = renderer.get("Color").color()?;
    draft.add("disc", fields!(color: color, inner_radius: hole / 2.0));
    Ok(())
}

pub fn text(draft: &mut Draft, component: &Entry) -> Result<()> {
    let text = component
        .get("TextString")
        .text()?
        .replace('\r', "")
        .replace('\t', "    ");
    let text = text.trim_end_matches('\n').to_owned();
    // The original hangs from its first baseline, and this is the anchor nearest to that.
    let anchor = match text.lines().count() {
        0 | 1 => "bottom_left",
        2 | 3 => "left",
        _ => "top_left",
    };
    if component.get("Kerning").number(0.0)? != 0.0 {
        draft.warn("its Kerning is left out, since Keel spaces letters as the font says");
    }
    let line = 1.0 + component.get("LineSpacing").number(0.0)?;
    let text = fields!(
        text: text,
        color: component.get("Color").color()?,
        size: TEXT_SIZE,
        line_height: (line / TEXT_SIZE).clamp(0.5, 10.0),
        align: Value::from("left"),
        anchor: Value::from(anchor),
    );
    draft.add("text", text);
    Ok(())
}
