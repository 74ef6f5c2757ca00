//! Suns, lamps, shadows and the sky. The colours are dull ones, which tone curves leave alone.

use serde_json::{Value, json};

use super::studio::{BLACK, LIT, Rgb, color, eye, with};
use crate::conformance::case::{Case, Outcome, cases};
use crate::conformance::trial::Trial;

pub const CASES: &[Case] = cases![
    a_sun_lights_a_surface_by_its_angle,
    colour_intensity_and_exposure_scale_the_light,
    the_sky_is_the_backdrop_unless_there_is_a_background,
    the_sky_lights_what_no_sun_does,
    "lamps": a_point_light_fades_with_distance,
    "lamps": a_spot_light_keeps_to_its_cone,
    "shadows": a_sun_casts_shadows,
];

const CLAY: Rgb = [180, 140, 100];

/// A wall of clay in the plane z = 0.
fn wall() -> Value {
    json!({"transform": {"scale": [9, 9, 1]}, "mesh": {"asset": "builtin:quad", "color": color(CLAY)}})
}

/// It shines from behind the camera, turned about Y.
fn sun(degrees: i32) -> Value {
    json!({"transform": {"rotation": [0, degrees, 0]}, "light": {"shadows": false}})
}

/// Clay under a share of full light.
fn clay(share: f64) -> Rgb {
    CLAY.map(|part| (f64::from(part) * share.powf(1.0 / 2.2)) as u8)
}

fn a_sun_lights_a_surface_by_its_angle(trial: &mut Trial) -> Outcome {
    for (degrees, share) in [(0, 1.0), (60, 0.5), (120, 0.0)] {
        trial.studio(json!({"wall": wall(), "sun": sun(degrees)}))?;
        trial.shows(
            LIT,
            &[(
                &format!("a wall lit from {degrees} degrees"),
                [0.0, 0.0],
                clay(share),
            )],
        )?;
    }
    let ball = json!({"transform": {"scale": [4, 4, 4]}, "mesh": {"asset": "builtin:sphere", "color": color(CLAY)}});
    trial.studio(json!({"ball": ball, "sun": sun(90)}))?;
    trial.shows(
        LIT,
        &[
            ("a ball's sunny side", [1.5, 0.0], clay(0.5)),
            ("its dark side", [-1.5, 0.0], BLACK),
        ],
    )
}

fn colour_intensity_and_exposure_scale_the_light(trial: &mut Trial) -> Outcome {
    trial.studio(
        json!({"wall": wall(), "sun": with(sun(0), "light", json!({"intensity": 0.25}))}),
    )?;
    trial.shows(
        LIT,
        &[("a wall in a quarter of the light", [0.0, 0.0], clay(0.25))],
    )?;
    trial.set("eye", "camera", json!({"exposure": 2}))?;
    trial.shows(LIT, &[("the same, two stops brighter", [0.0, 0.0], CLAY)])?;
    trial.set("sun", "light", json!({"color": [0, 1, 0]}))?;
    trial.shows(
        LIT,
        &[("the same in green light", [0.0, 0.0], [0, CLAY[1], 0])],
    )
}

fn the_sky_is_the_backdrop_unless_there_is_a_background(trial: &mut Trial) -> Outcome {
    let [zenith, horizon, ground] = [[30, 60, 180], [170, 170, 120], [90, 50, 20]];
    let sky = json!({"zenith": color(zenith), "horizon": color(horizon), "ground": color(ground)});
    trial.studio(json!({"eye": with(eye(), "sky", sky)}))?;
    for (what, pitch, expected) in [
        ("the zenith", 90, zenith),
        ("the horizon", 0, horizon),
        ("the ground", -90, ground),
    ] {
        trial.set("eye", "transform", json!({"rotation": [pitch, 0, 0]}))?;
        trial.shows(LIT, &[(what, [0.0, 0.05], expected)])?;
    }
    trial.set("eye", "camera", json!({"background": color(CLAY)}))?;
    trial.shows(LIT, &[("the background", [0.0, 0.0], CLAY)])
}

fn the_sky_lights_what_no_sun_does(trial: &mut Trial) -> Outcome {
    let sky =
        json!({"zenith": [1, 1, 1], "horizon": [1, 1, 1], "ground": [1, 1, 1], "ambient": 0.5});
    trial.studio(json!({"eye": with(eye(), "sky", sky), "wall": wall()}))?;
    trial.shows(
        LIT,
        &[(
            "a wall in half of a white sky's light",
            [0.0, 0.0],
            clay(0.5),
        )],
    )
}

fn lamp(fields: Value) -> Value {
    let light = json!({"intensity": 4, "range": 100, "shadows": false});
    with(
        json!({"transform": {"position": [0, 0, 2]}, "light": light}),
        "light",
        fields,
    )
}

fn a_point_light_fades_with_distance(trial: &mut Trial) -> Outcome {
    trial.studio(json!({"wall": wall(), "lamp": lamp(json!({"kind": "point"}))}))?;
    let aside = clay(0.5 * 0.5f64.sqrt());
    trial.shows(
        LIT,
        &[
            ("the wall before the lamp", [0.0, 0.0], CLAY),
            ("the wall to its side", [2.0, 0.0], aside),
        ],
    )?;
    trial.set("lamp", "light", json!({"range": 1.9}))?;
    trial.shows(
        LIT,
        &[("the wall past the lamp's range", [0.0, 0.0], BLACK)],
    )
}

fn a_spot_light_keeps_to_its_cone(trial: &mut Trial) -> Outcome {
    trial.studio(json!({"wall": wall(), "lamp": lamp(json!({"kind": "spot", "angle": 60}))}))?;
    trial.shows(
        LIT,
        &[
            ("the wall in the cone", [0.0, 0.0], CLAY),
            ("the wall outside it", [1.5, 0.0], BLACK),
        ],
    )
}

fn a_sun_casts_shadows(trial: &mut Trial) -> Outcome {
    trial.studio(json!({
        "wall": wall(),
        "sun": with(sun(45), "light", json!({"shadows": true, "shadow_distance": 20})),
        "block": {"transform": {"position": [0, 0, 2]}, "mesh": {}},
    }))?;
    let sunny = clay(0.5f64.sqrt());
    trial.shows(
        LIT,
        &[
            ("the block's shadow", [-2.0, 0.0], BLACK),
            ("the wall in the sun", [2.0, 0.0], sunny),
        ],
    )?;
    trial.set("block", "mesh", json!({"shadows": false}))?;
    trial.shows(
        LIT,
        &[(
            "the wall behind a block that casts none",
            [-2.0, 0.0],
            sunny,
        )],
    )
}
