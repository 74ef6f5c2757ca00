//! A point or a spot light, as `lighting.wgsl` reads it.

use bytemuck::{Pod, Zeroable};
use keel::glam::camera::rh::proj::directx as projection;
use keel::glam::{Mat4, Quat, Vec3};
use keel::standard::render::{Light, LightKind};

use crate::scene::Placed;

/// Nothing nearer to a lamp than this casts a shadow, in metres.
const NEAR: f32 = 0.05;
/// How far past its share of the light a map reaches, in texels, for the filter.
const MARGIN: f32 = 3.0;
/// Where a point light's maps look. `shadows.wgsl` counts them in the same order.
const FACES: [Vec3; 6] = [
    Vec3::X,
    Vec3::NEG_X,
    Vec3::Y,
    Vec3::NEG_Y,
    Vec3::Z,
    Vec3::NEG_Z,
];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Lamp {
    position: [f32; 3],
    range: f32,
    color: [f32; 3],
    first_map: u32,
    /// With `cone_offset`, takes a direction to how far into the cone it is, from 0 to 1.
    cone_axis: [f32; 3],
    cone_offset: f32,
    maps: u32,
    /// The side of a map's texel at one metre.
    texel: f32,
    padding: [f32; 2],
}

impl Lamp {
    pub fn new(Placed { at, what: light }: &Placed<Light>) -> Self {
        let mut lamp = Self {
            position: at.position.into(),
            range: light.range,
            color: (light.color.linear().truncate() * light.intensity).into(),
            cone_offset: 1.0,
            ..Self::zeroed()
        };
        if light.kind == LightKind::Spot {
            let half = light.angle.to_radians() / 2.0;
            let (edge, core) = (half.cos(), (half * (1.0 - light.feather)).cos());
            let steepness = 1.0 / (core - edge).max(1e-5);
            lamp.cone_axis = ((at.rotation * Vec3::NEG_Z).normalize() * steepness).into();
            lamp.cone_offset = -edge * steepness;
        }
        lamp
    }

    /// Adds its maps to the list: one for a spot, six for a point.
    pub fn cast_shadows(
        &mut self,
        Placed { at, what: light }: &Placed<Light>,
        side: u32,
        maps: &mut Vec<Mat4>,
    ) {
        let (angle, turns) = match light.kind {
            LightKind::Spot => (light.angle, vec![at.rotation.normalize()]),
            _ => (
                90.0,
                FACES
                    .map(|face| Quat::from_rotation_arc(Vec3::NEG_Z, face))
                    .into(),
            ),
        };
        let spread = (angle.to_radians() / 2.0).tan() * side as f32 / (side as f32 - 2.0 * MARGIN);
        let lens =
            projection::perspective(2.0 * spread.atan(), 1.0, light.range.max(2.0 * NEAR), NEAR);
        (self.first_map, self.maps) = (maps.len() as u32, turns.len() as u32);
        self.texel = 2.0 * spread / side as f32;
        let centred = Mat4::from_translation(-at.position);
        maps.extend(
            turns
                .iter()
                .map(|turn| lens * Mat4::from_quat(turn.inverse()) * centred),
        );
    }
}
