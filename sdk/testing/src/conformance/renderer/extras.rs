//! What meshes can be besides plain.

use serde_json::json;

use super::studio::{BLACK, BLUE, EXACT, GREEN, LIT, RED, WHITE, eye, quarters, square, with};
use crate::conformance::case::{Case, Outcome, cases};
use crate::conformance::trial::Trial;

pub const CASES: &[Case] = cases![
    "textures": a_texture_is_upright_and_tinted,
    "textures": a_texture_keeps_to_a_slanted_surface,
    "transparency": a_clear_mesh_blends_with_what_is_behind,
    "transparency": a_cutout_has_holes,
    "billboards": a_billboard_faces_the_camera,
    "particles": particles_stream_from_their_entity,
    "skinning": a_skin_follows_its_animator,
    "shaders": a_material_and_a_pass_run_their_wgsl,
];

fn a_texture_is_upright_and_tinted(trial: &mut Trial) -> Outcome {
    trial.write(
        "four.material",
        "{format: 1, unlit: true, texture: four.png}",
    )?;
    trial.studio(json!({
        "by_mesh": with(square([-2.5, 0.0, 0.0], 4.0, WHITE), "mesh", json!({"texture": "four.png"})),
        "by_material": with(square([2.5, 0.0, 0.0], 4.0, WHITE), "mesh", json!({"material": "four.material"})),
    }))?;
    let picture = trial.picture()?;
    picture.shows_four([-2.5, 0.0], 1.0)?;
    picture.shows_four([2.5, 0.0], 1.0)?;
    trial.set("by_mesh", "mesh", json!({"color": [0, 1, 0]}))?;
    trial.shows(
        LIT,
        &[
            ("white, tinted green", [-1.5, -1.0], GREEN),
            ("red, tinted green", [-3.5, 1.0], BLACK),
        ],
    )
}

fn a_texture_keeps_to_a_slanted_surface(trial: &mut Trial) -> Outcome {
    let slanted = with(
        square([0.0; 3], 6.0, WHITE),
        "transform",
        json!({"rotation": [0, 60, 0]}),
    );
    trial.studio(json!({"door": with(slanted, "mesh", json!({"texture": "four.png"}))}))?;
    // Without perspective, the texture's middle would be a metre to the left.
    trial.shows(
        LIT,
        &[
            ("the near half", [-0.6, 1.2], RED),
            ("the far half", [0.45, 1.2], GREEN),
        ],
    )
}

fn a_clear_mesh_blends_with_what_is_behind(trial: &mut Trial) -> Outcome {
    trial.studio(json!({
        "glass": with(square([0.0, 0.0, 1.0], 4.0, RED), "mesh", json!({"color": [1, 0, 0, 0.5]})),
        "wall": square([0.0; 3], 9.0, BLUE),
        "post": square([1.0, 0.0, 2.0], 0.5, GREEN),
    }))?;
    trial.shows(
        LIT,
        &[
            (
                "red glass over blue, in linear light",
                [-1.0, 0.0],
                [188, 0, 188],
            ),
            ("a post before it", [1.7, 0.0], GREEN),
        ],
    )
}

fn a_cutout_has_holes(trial: &mut Trial) -> Outcome {
    let (solid, hole) = ([255, 0, 0, 255], [255, 0, 0, 0]);
    trial.write("fence.png", quarters([solid, hole, solid, hole])?)?;
    trial.write(
        "fence.material",
        "{format: 1, unlit: true, texture: fence.png, alpha: cutout}",
    )?;
    trial.studio(json!({
        "fence": with(square([0.0, 0.0, 0.1], 6.0, WHITE), "mesh", json!({"material": "fence.material"})),
        "wall": square([0.0; 3], 9.0, BLUE),
    }))?;
    trial.shows(
        EXACT,
        &[
            ("the fence", [-1.5, 0.0], RED),
            ("the wall through its hole", [1.5, 0.0], BLUE),
        ],
    )
}

fn a_billboard_faces_the_camera(trial: &mut Trial) -> Outcome {
    let edge_on = with(
        square([0.0; 3], 4.0, RED),
        "transform",
        json!({"rotation": [0, 90, 0]}),
    );
    trial.studio(json!({"sign": with(edge_on, "billboard", json!({}))}))?;
    trial.shows(
        EXACT,
        &[
            ("the billboard's corner", [1.7, 1.7], RED),
            ("the gap beside it", [2.3, 0.0], BLACK),
        ],
    )
}

fn particles_stream_from_their_entity(trial: &mut Trial) -> Outcome {
    let stream =
        json!({"rate": 100, "lifetime": 1, "speed": 2, "spread": 5, "size": 0.6, "end_size": 0.6});
    trial
        .studio(json!({"fountain": {"transform": {"position": [2, 0, 0]}, "particles": stream}}))?;
    trial.step(90)?;
    trial
        .picture()?
        .has_ink_about("the stream", [2.0, 1.0], 2.0)
}

/// A triangle on one bone, which the clip `drift` moves 6 m to the right in a second.
fn write_kite(trial: &Trial) -> Outcome {
    let corners = [-1.0, -1.0, 0.0, 1.0, -1.0, 0.0, 0.0, 1.0, 0.0];
    let (times, places) = ([0.0, 1.0], [0.0, 0.0, 0.0, 6.0, 0.0, 0.0]);
    let floats: Vec<f32> = [
        &corners[..],
        &[1.0, 0.0, 0.0, 0.0].repeat(3),
        &times,
        &places,
        &[0.0; 3],
    ]
    .concat();
    trial.write(
        "kite.bin",
        Vec::from_iter(floats.iter().flat_map(|float| float.to_le_bytes())),
    )?;
    let accessor = |float: u32, kind: u32, shape: &str, count: u32| {
        let offset = float * 4;
        json!({"bufferView": 0, "byteOffset": offset, "componentType": kind, "type": shape, "count": count})
    };
    let mut model = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"name": "bone"}, {"mesh": 0, "skin": 0}],
        "skins": [{"joints": [0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 4}}]}],
        "animations": [{
            "name": "drift",
            "samplers": [{"input": 2, "output": 3}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
        }],
        "accessors": [
            accessor(0, 5126, "VEC3", 3), accessor(9, 5126, "VEC4", 3), accessor(21, 5126, "SCALAR", 2),
            accessor(23, 5126, "VEC3", 2), accessor(29, 5121, "VEC4", 3),
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 128}],
        "buffers": [{"uri": "kite.bin", "byteLength": 128}],
    });
    (model["accessors"][0]["min"], model["accessors"][0]["max"]) =
        (json!([-1, -1, 0]), json!([1, 1, 0]));
    trial.write("kite.gltf", model.to_string())
}

fn a_skin_follows_its_animator(trial: &mut Trial) -> Outcome {
    write_kite(trial)?;
    let kite = with(
        square([0.0; 3], 1.0, RED),
        "mesh",
        json!({"asset": "kite.gltf"}),
    );
    trial.studio(json!({"kite": with(kite, "animator", json!({"clip": "drift", "fade": 0}))}))?;
    trial.step(30)?;
    trial.shows(
        EXACT,
        &[
            ("the skin, halfway through its clip", [3.0, -0.3], RED),
            ("its place at rest", [0.0, -0.3], BLACK),
        ],
    )
}

fn a_material_and_a_pass_run_their_wgsl(trial: &mut Trial) -> Outcome {
    let paint = "fn surface(in: Surface) -> Surface { var out = in; out.color = vec3f(param(0), 0.0, 0.0); return out; }";
    trial.write("paint.wgsl", paint)?;
    trial.write(
        "paint.material",
        "{format: 1, unlit: true, shader: paint.wgsl, params: [1]}",
    )?;
    trial.write(
        "flip.wgsl",
        "fn post(uv: vec2f) -> vec4f { return picture(vec2f(1.0 - uv.x, uv.y)); }",
    )?;
    trial.studio(json!({
        "eye": with(eye(), "post_process", json!({"shader": "flip.wgsl"})),
        "square": with(square([2.0, 0.0, 0.0], 2.0, WHITE), "mesh", json!({"material": "paint.material"})),
    }))?;
    trial.shows(
        LIT,
        &[
            ("the painted square, flipped", [-2.0, 0.0], RED),
            ("its own place", [2.0, 0.0], BLACK),
        ],
    )
}
