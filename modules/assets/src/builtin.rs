//! The assets that need no file. Each model is centred on the origin and one metre wide.

use std::f32::consts::{PI, TAU};

use keel::glam::{Vec2, Vec3};
use keel::standard::assets::{Imported, Material, Model, Submesh, Texture};
use keel::{Error, Result, unknown_name};

const PREFIX: &str = "builtin:";
/// The pictures that only the renderer has, such as a camera's. Others see one white pixel.
const RENDERED: &str = "render:";
const NAMES: [&str; 6] = ["cube", "sphere", "capsule", "cylinder", "plane", "quad"];
/// How many sides a round shape has. A multiple of four, so that it reaches its bounds.
const SIDES: u32 = 32;
const RADIUS: f32 = 0.5;

pub fn is_named_by(name: &str) -> bool {
    [PREFIX, RENDERED].iter().any(|prefix| {
        let start = name.get(..prefix.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    })
}

/// What a name in lower case stands for.
pub fn content(name: &str) -> Result<Imported> {
    if name.starts_with(RENDERED) {
        return Ok(Imported::new(&Texture {
            width: 1,
            height: 1,
            pixels: vec![255; 4],
            ..Default::default()
        }));
    }
    model(name).map(|model| Imported::new(&model))
}

fn model(name: &str) -> Result<Model> {
    let mut model = Model::default();
    match &name[PREFIX.len()..] {
        "cube" => cube(&mut model),
        "sphere" => lathe(&mut model, &ball(0.0)),
        "capsule" => lathe(&mut model, &ball(RADIUS)),
        "cylinder" => cylinder(&mut model),
        "plane" => square(&mut model, Vec3::ZERO, Vec3::Y, Vec3::NEG_Z),
        "quad" => square(&mut model, Vec3::ZERO, Vec3::Z, Vec3::Y),
        other => return Err(Error::invalid(unknown_name("built-in model", other, NAMES)).at(name)),
    }
    model.submeshes.push(Submesh {
        first: 0,
        count: model.indices.len() as u32,
        material: Material {
            double_sided: matches!(&name[PREFIX.len()..], "plane" | "quad"),
            ..Material::default()
        },
        ..Default::default()
    });
    Ok(model)
}

fn cube(model: &mut Model) {
    let walls = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|normal| (normal, Vec3::Y));
    let lids = [(Vec3::Y, Vec3::NEG_Z), (Vec3::NEG_Y, Vec3::Z)];
    for (normal, up) in walls.into_iter().chain(lids) {
        square(model, normal * RADIUS, normal, up);
    }
}

fn square(model: &mut Model, centre: Vec3, normal: Vec3, up: Vec3) {
    let (first, right) = (model.positions.len() as u32, up.cross(normal));
    for uv in [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X] {
        let position = centre + right * (uv.x - 0.5) + up * (0.5 - uv.y);
        add_vertex(model, position, normal, uv);
    }
    model.indices.extend([0, 1, 2, 0, 2, 3].map(|i| first + i));
}

/// A point of an outline: out from the axis, and up.
struct Ring {
    point: Vec2,
    normal: Vec2,
}

/// The outline of a sphere whose halves are each drawn out by `stretch`.
fn ball(stretch: f32) -> Vec<Ring> {
    let (equator, pole) = (SIDES / 4, SIDES / 2);
    let upper = (0..=equator).map(|step| (step, stretch));
    let lower = (equator + u32::from(stretch == 0.0)..=pole).map(|step| (step, -stretch));
    let rings = upper.chain(lower).map(|(step, lift)| {
        let (out, up) = (PI * step as f32 / pole as f32).sin_cos();
        let normal = Vec2::new(out.max(0.0), up);
        let point = normal * RADIUS + Vec2::Y * lift;
        Ring { point, normal }
    });
    rings.collect()
}

fn cylinder(model: &mut Model) {
    let outline = [(0.0, 1.0), (1.0, 1.0), (1.0, -1.0), (0.0, -1.0)];
    for (edge, normal) in outline.windows(2).zip([Vec2::Y, Vec2::X, Vec2::NEG_Y]) {
        let first = model.positions.len();
        let points = [edge[0], edge[1]].map(|point| Vec2::from(point) * RADIUS);
        lathe(model, &points.map(|point| Ring { point, normal }));
        if normal != Vec2::X {
            for (uv, at) in model.uvs.iter_mut().zip(&model.positions).skip(first) {
                *uv = Vec2::new(at.x, at.z * normal.y) + 0.5;
            }
        }
    }
}

/// Turns an outline, given from the top down, about the Y axis.
fn lathe(model: &mut Model, outline: &[Ring]) {
    let first = model.positions.len() as u32;
    let mut along = vec![0.0];
    for pair in outline.windows(2) {
        along.push(along[along.len() - 1] + pair[0].point.distance(pair[1].point));
    }
    for (ring, distance) in outline.iter().zip(&along) {
        for side in 0..=SIDES {
            let (x, z) = (TAU * (side % SIDES) as f32 / SIDES as f32).sin_cos();
            let turn = |v: Vec2| Vec3::new(-x * v.x, v.y, -z * v.x);
            let uv = Vec2::new(
                side as f32 / SIDES as f32,
                distance / along[along.len() - 1],
            );
            add_vertex(model, turn(ring.point), turn(ring.normal), uv);
        }
    }
    for (row, pair) in (0..).zip(outline.windows(2)) {
        for side in 0..SIDES {
            let above = first + row * (SIDES + 1) + side;
            let below = above + SIDES + 1;
            if pair[1].point.x > 0.0 {
                model.indices.extend([above, below, below + 1]);
            }
            if pair[0].point.x > 0.0 {
                model.indices.extend([above, below + 1, above + 1]);
            }
        }
    }
}

fn add_vertex(model: &mut Model, position: Vec3, normal: Vec3, uv: Vec2) {
    model.positions.push(position);
    model.normals.push(normal);
    model.uvs.push(uv);
}
