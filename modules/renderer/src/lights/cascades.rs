//! The sun's shadow maps: a sharp one near the camera, and wider ones around it.

use keel::glam::camera::rh::proj::directx as projection;
use keel::glam::{Mat4, Vec2, Vec3, Vec4};
use keel::standard::render::Light;

use crate::scene::Placed;
use crate::view::View;

pub const CASCADES: usize = 3;
/// How far each reaches, as a part of the sun's shadow distance.
const REACHES: [f32; CASCADES] = [0.15, 0.45, 1.0];
/// How far ahead of the camera each one's centre is, as a part of its reach.
const AHEAD: f32 = 0.4;

pub struct Cascades {
    /// To metres across the sun's rays, and to the depth that all the maps share.
    pub sun_from_world: Mat4,
    /// Each map's centre in that space, half its side, and the side of one texel.
    pub windows: [Vec4; CASCADES],
}

impl Cascades {
    /// Each covers a ball that holds the camera and lies mostly ahead of it. A ball is the same size
    /// from every side and moves by whole texels, so that shadows do not crawl.
    pub fn fit(sun: &Placed<Light>, view: &View, map_side: u32) -> Self {
        let turn = Mat4::from_quat(sun.at.rotation.normalize().inverse());
        // From a ball's centre to the middle of the picture's farthest side, for a reach of 1.
        let spread = view.half_extents(1.0) - view.half_extents(0.0);
        let side = Vec2::new(spread.max_element(), 1.0).normalize();
        let width = side.distance(Vec2::Y * AHEAD);
        let ball = |part: f32| {
            let reach = sun.what.shadow_distance * part;
            let radius = (reach * width).hypot(view.half_extents(0.0).length() * part);
            let centre = view.at.position + view.forward() * reach * AHEAD;
            let texel = 2.0 * radius / map_side as f32;
            (
                (turn.transform_point3(centre) / texel).round() * texel,
                radius,
                texel,
            )
        };
        let (Vec3 { z, .. }, radius, _) = ball(1.0);
        // What is outside the ball, toward the sun, still casts into it.
        let (near, far) = (-z - 20.0 * radius, -z + radius);
        Self {
            sun_from_world: projection::orthographic(-1.0, 1.0, -1.0, 1.0, far, near) * turn,
            windows: (REACHES.map(ball))
                .map(|(at, radius, texel)| Vec4::new(at.x, at.y, radius, texel)),
        }
    }

    pub fn maps(&self) -> [Mat4; CASCADES] {
        self.windows.map(|window| {
            let zoom = Mat4::from_scale(Vec3::new(1.0 / window.z, 1.0 / window.z, 1.0));
            zoom * Mat4::from_translation(Vec3::new(-window.x, -window.y, 0.0))
                * self.sun_from_world
        })
    }
}
