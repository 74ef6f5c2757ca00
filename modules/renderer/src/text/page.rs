//! All the text of one picture, as quads. Nothing here needs a GPU.

use keel::glam::UVec2;
use keel::prelude::*;
use keel::standard::ui::{Label, Panel, Ui};

use super::Text;
use super::atlas::Atlas;
use super::baking::{self, Plate};
use super::hud::Hud;
use super::signs::{self, Sign};
use crate::motion::Moment;
use crate::scene::enabled;
use crate::view::View;

#[derive(Default)]
pub struct Page {
    pub plates: Vec<Plate>,
    pub signs: Vec<Sign>,
    pub hud: Hud,
}

impl Text {
    /// When the atlas runs out of room, it starts again with only the glyphs of this picture.
    pub(super) fn compose(
        &mut self,
        ctx: &Context,
        moment: &Moment,
        views: &[View],
        size: [u32; 2],
    ) -> Result<Page> {
        let screen = UVec2::from(size).as_vec2();
        self.press.turn_page(ctx)?;
        let page = self.lay_out(ctx, moment, views, screen)?;
        if !std::mem::take(&mut self.press.atlas.overflowed) {
            return Ok(page);
        }
        self.press.atlas = Atlas::default();
        let page = self.lay_out(ctx, moment, views, screen)?;
        if std::mem::take(&mut self.press.atlas.overflowed) {
            keel::warn!(
                "some letters are left out, as the glyph atlas is full; show fewer different ones at once"
            );
        }
        Ok(page)
    }

    fn lay_out(
        &mut self,
        ctx: &Context,
        moment: &Moment,
        views: &[View],
        screen: Vec2,
    ) -> Result<Page> {
        let (press, mut hud) = (&mut self.press, Hud::new(screen));
        let plates = baking::read(ctx, press)?;
        let baked = plates.iter().map(|plate| plate.source).collect();
        let signs = signs::read(ctx, moment, press, &baked)?;
        for view in views.iter().filter(|view| view.camera.target.is_empty()) {
            for label in &self.labels {
                hud.add_debug_label(ctx, press, view, label);
            }
        }
        if ctx.has::<dyn Ui>() {
            hud.add_menus(ctx, press, &self.meter, screen)?;
        } else if !self.asked_for_ui && has_menus(ctx.world())? {
            self.asked_for_ui = true;
            keel::warn!(
                "panels and labels are not drawn without the `ui` module; add it to the config"
            );
        }
        Ok(Page { plates, signs, hud })
    }
}

fn has_menus(world: World) -> Result<bool> {
    Ok(!enabled::<Panel>(world)?.is_empty() || !enabled::<Label>(world)?.is_empty())
}
