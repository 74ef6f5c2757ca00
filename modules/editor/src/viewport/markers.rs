//! Icons for what has no shape of its own, and the reach of a selected light or camera.

use std::f32::consts::TAU;

use keel::prelude::*;
use keel::standard::render::{Camera, Light, LightKind, Particles, Projection};

use super::Sight;
use crate::Editor;
use crate::gui::theme::{self, Rgba};
use crate::gui::{Gui, icons};

const RADIUS: f32 = 13.0;
/// More icons than this would hide the scene.
const MAX_SHOWN: usize = 500;
const SELECTED: Rgba = theme::rgb(0xff9e29);

pub struct Marker {
    pub entity: Entity,
    /// On the screen.
    pub spot: Vec2,
    icon: &'static str,
    tint: Rgba,
}

/// Those in sight.
pub fn find(editor: Editor, sight: &Sight) -> Result<Vec<Marker>> {
    let (world, mut kinds) = (editor.world(), Vec::new());
    world.each(|entity, _: &Camera| kinds.push((entity, icons::CAMERA, theme::rgb(0xcdb9ff))))?;
    world.each(|entity, light: &Light| {
        let icon = match light.kind {
            LightKind::Point => icons::LIGHTBULB,
            LightKind::Spot => icons::FLASHLIGHT,
            _ => icons::SUN,
        };
        kinds.push((entity, icon, theme::WARNING));
    })?;
    world.each(|entity, _: &Particles| kinds.push((entity, icons::SPARKLES, theme::TEXT)))?;
    let placements = world.placements(&Vec::from_iter(kinds.iter().map(|(entity, ..)| *entity)))?;
    let markers = kinds
        .into_iter()
        .zip(placements)
        .filter_map(|((entity, icon, tint), at)| {
            let spot = sight.project(at.position)?.round();
            (spot.cmpge(sight.origin).all() && spot.cmple(sight.origin + sight.size).all())
                .then_some(Marker {
                    entity,
                    spot,
                    icon,
                    tint,
                })
        });
    Ok(markers.take(MAX_SHOWN).collect())
}

pub fn under(markers: &[Marker], pointer: Vec2) -> Option<Entity> {
    markers
        .iter()
        .rfind(|marker| marker.spot.distance(pointer) <= RADIUS)
        .map(|marker| marker.entity)
}

pub fn draw(ui: &Gui, editor: Editor, sight: &Sight, markers: &[Marker]) -> Result<()> {
    let list = ui.get_window_draw_list();
    for [from, to] in editor
        .primary()
        .map(|entity| reach(editor.world(), entity, sight))
        .transpose()?
        .unwrap_or_default()
    {
        if let (Some(from), Some(to)) = (sight.project(from), sight.project(to)) {
            list.add_line(from.to_array(), to.to_array(), theme::faded(SELECTED, 0.8))
                .build();
        }
    }
    for Marker {
        entity,
        spot,
        icon,
        tint,
    } in markers
    {
        list.add_circle(spot.to_array(), RADIUS, theme::faded(theme::CHROME, 0.72))
            .filled(true)
            .build();
        if editor.is_selected(*entity) {
            list.add_circle(spot.to_array(), RADIUS, SELECTED)
                .thickness(2.0)
                .build();
        }
        list.add_text(
            (*spot - Vec2::from(ui.calc_text_size(icon)) / 2.0)
                .ceil()
                .to_array(),
            *tint,
            icon,
        );
        ui.mark_area(
            &editor.outline().label(*entity),
            *spot - RADIUS,
            *spot + RADIUS,
        );
    }
    Ok(())
}

/// Lines in the world that show what a camera sees, or where a light shines.
fn reach(world: World, entity: Entity, sight: &Sight) -> Result<Vec<[Vec3; 2]>> {
    let mut lines = world
        .get::<Camera>(entity)?
        .map(|camera| frustum(&camera, sight.size.x / sight.size.y))
        .unwrap_or_default();
    lines.extend(world.get::<Light>(entity)?.iter().flat_map(beam));
    let at = world.placements(&[entity])?[0];
    Ok(lines
        .into_iter()
        .map(|line| line.map(|end| at.position + at.rotation * end))
        .collect())
}

fn frustum(camera: &Camera, aspect: f32) -> Vec<[Vec3; 2]> {
    const DEPTH: f32 = 1.5;
    let is_flat = camera.projection == Projection::Orthographic;
    let half = if is_flat {
        camera.height / 2.0
    } else {
        (camera.fov.to_radians() / 2.0).tan() * DEPTH
    };
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| Vec3::new(x * half * aspect, y * half, -DEPTH));
    let start = |corner: Vec3| {
        if is_flat {
            corner.with_z(0.0)
        } else {
            Vec3::ZERO
        }
    };
    (0..4)
        .flat_map(|at| {
            [
                [corners[at], corners[(at + 1) % 4]],
                [start(corners[at]), corners[at]],
            ]
        })
        .collect()
}

fn beam(light: &Light) -> Vec<[Vec3; 2]> {
    let rim = |count: u32, step: u32| Vec2::from_angle(step as f32 / count as f32 * TAU);
    let circle = |place: &dyn Fn(Vec2) -> Vec3| {
        Vec::from_iter((0..48).map(|step| [place(rim(48, step)), place(rim(48, step + 1))]))
    };
    let tube = |near: f32, far: f32, length: f32| {
        let rays = (0..8).map(|step| {
            [
                (rim(8, step) * near).extend(0.0),
                (rim(8, step) * far).extend(-length),
            ]
        });
        rays.chain(circle(&|point| (point * far).extend(-length)))
            .collect()
    };
    let (range, half) = (light.range, light.angle.to_radians() / 2.0);
    match light.kind {
        LightKind::Point => [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)]
            .into_iter()
            .flat_map(|(u, v)| circle(&|point| (u * point.x + v * point.y) * range))
            .collect(),
        LightKind::Spot => tube(0.0, range * half.sin(), range * half.cos()),
        _ => tube(0.25, 0.25, 1.5),
    }
}
