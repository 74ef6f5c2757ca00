//! What is drawn that is no mesh: flat things, text, the HUD and debug lines.

use serde_json::{Value, json};

use super::studio::{BLACK, BLUE, EXACT, GREEN, RED, color};
use crate::conformance::case::{Case, Outcome, cases};
use crate::conformance::trial::Trial;

pub const CASES: &[Case] = cases![
    "flat": sprites_and_shapes_are_drawn_by_layer,
    "flat": tiles_come_from_their_tileset,
    "flat": a_canvas_shows_what_is_drawn_on_it,
    "text": text_is_at_its_entity,
    "hud": a_panel_and_a_label_keep_to_their_anchors,
    "lines": debug_lines_are_drawn,
];

fn at([x, y]: [f64; 2], component: &str, fields: Value) -> Value {
    json!({"transform": {"position": [x, y, 0]}, component: fields})
}

fn sprites_and_shapes_are_drawn_by_layer(trial: &mut Trial) -> Outcome {
    trial.studio(json!({
        "picture": at([-2.5, 2.5], "sprite", json!({"texture": "four.png", "size": [4, 4]})),
        "ring": at([2.5, 0.0], "disc", json!({"radius": 2, "inner_radius": 1, "color": color(GREEN), "layer": 1})),
        "plate": at([2.5, 0.0], "sprite", json!({"size": [4, 4], "color": color(BLUE)})),
        "line": at([-2.5, -3.0], "polyline", json!({"points": [[-1, 0], [1, 0]], "width": 1, "color": color(RED)})),
    }))?;
    let picture = trial.picture()?;
    picture.shows_four([-2.5, 2.5], 1.0)?;
    picture.shows(
        EXACT,
        &[
            ("a ring over a lower layer", [2.5, 1.5], GREEN),
            ("the sprite through its hole", [2.5, 0.0], BLUE),
            ("a polyline", [-2.5, -3.0], RED),
        ],
    )
}

fn tiles_come_from_their_tileset(trial: &mut Trial) -> Outcome {
    let tilesets = json!([{"texture": "four.png", "tile_size": [8, 8]}]);
    let map =
        json!({"cell_size": [2, 2], "tilesets": tilesets, "layers": [{"rows": [[3, 0], [2, 1]]}]});
    trial.studio(json!({"map": at([-2.0, 2.0], "tilemap", map)}))?;
    trial.shows(
        EXACT,
        &[
            ("tile 3", [-1.0, 1.0], BLUE),
            ("an empty cell", [1.0, 1.0], BLACK),
            ("tile 2", [-1.0, -1.0], GREEN),
            ("tile 1", [1.0, -1.0], RED),
        ],
    )
}

fn a_canvas_shows_what_is_drawn_on_it(trial: &mut Trial) -> Outcome {
    trial.studio(json!({
        "board": at([2.0, 0.0], "canvas", json!({"center": [100, 0], "size": [4, 4], "resolution": 64})),
        "picture": at([100.0, 0.0], "sprite", json!({"texture": "four.png", "size": [4, 4], "canvas": "board"})),
    }))?;
    trial.picture()?.shows_four([2.0, 0.0], 1.0)
}

fn text_is_at_its_entity(trial: &mut Trial) -> Outcome {
    trial.studio(json!({"word": at([-2.0, 2.0], "text", json!({"text": "H", "size": 2}))}))?;
    trial.picture()?.has_ink_about("a letter", [-2.0, 2.0], 1.2)
}

fn a_panel_and_a_label_keep_to_their_anchors(trial: &mut Trial) -> Outcome {
    let panel =
        json!({"anchor": "top_left", "size": [360, 180], "color": color(GREEN), "radius": 0});
    trial.studio(json!({"panel": {"panel": panel}}))?;
    trial.shows(
        EXACT,
        &[
            ("the panel", [-0.3, 2.8], GREEN),
            ("the gap beside it", [0.3, 4.0], BLACK),
            ("below it", [-2.0, 2.2], BLACK),
        ],
    )?;
    trial.studio(
        json!({"label": {"label": {"text": "H", "size": 150, "anchor": "bottom_right"}}}),
    )?;
    trial
        .picture()?
        .has_ink_about("the label", [3.5, -3.5], 1.5)
}

fn debug_lines_are_drawn(trial: &mut Trial) -> Outcome {
    trial.studio(
        json!({"block": at([2.0, 2.0], "collider3d", json!({"half_extents": [1, 1, 0.01]}))}),
    )?;
    trial.call("physics3d.overlay", json!({"on": true}))?;
    let outcome = trial.soon(|trial| {
        trial
            .picture()?
            .has_ink_about("a collider's outline", [2.0, 2.0], 1.3)
    });
    trial.call("physics3d.overlay", json!({"on": false}))?;
    outcome
}
