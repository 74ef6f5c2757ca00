//! The pan-and-zoom camera.

use keel::prelude::*;
use keel::standard::controllers::PanZoomCamera;
use keel::standard::input::Input;
use keel::standard::render::Camera;
use keel::world::Placement;

use super::grip::{Grip, axis, controller, seconds, wheel};
use crate::view::View;

#[derive(Data, Clone)]
pub struct Pan {
    grip: Grip,
    /// Along the camera's own X and Y.
    shift: Vec2,
    #[keel(default = 1.0)]
    zoom: f32,
}

impl Pan {
    pub fn steer(&mut self, ctx: &Context, grip: Grip, view: &View) -> Result<()> {
        let pan = controller::<PanZoomCamera>(ctx.world(), grip.camera)?;
        if pan.is_none() || grip != self.grip {
            *self = Self::default();
        }
        let (Some(pan), input) = (pan, ctx.service::<dyn Input>()) else {
            return Ok(());
        };
        self.grip = grip;
        // In perspective, what keeps up with the pointer is as far ahead as the world's origin.
        let reach = view.half_extents(view.depth_of(Vec3::ZERO).max(1.0));
        let pointer = input.pointer()?.position;
        for button in ["MouseLeft", "MouseRight", "MouseMiddle"] {
            self.shift += (view.clip(pointer - input.drag(button)?) - view.clip(pointer)) * reach;
        }
        let keys = Vec2::new(axis(input, "A", "D")?, axis(input, "S", "W")?)
            + Vec2::new(axis(input, "Left", "Right")?, axis(input, "Down", "Up")?);
        self.shift += keys.normalize_or_zero() * 2.0 * reach.y * pan.speed * seconds(ctx);

        let zoom = (self.zoom * wheel(input)?)
            .min(pan.max_zoom)
            .max(pan.min_zoom);
        self.shift += view.clip(pointer) * reach * (1.0 - self.zoom / zoom);
        self.zoom = zoom;
        Ok(())
    }

    pub fn place(&self, grip: Grip, at: &mut Placement, camera: &mut Camera) {
        if grip == self.grip {
            at.position += at.rotation * self.shift.extend(0.0);
            camera.height /= self.zoom;
            let spread = (camera.fov.to_radians() / 2.0).tan() / self.zoom;
            camera.fov = (spread.atan() * 2.0).to_degrees();
        }
    }
}
