//! Selecting, the gizmos and the cameras.

use image::RgbImage;
use keel_tests::{Value, json};

use crate::workstation::{Point, Workstation, count, is_blue, project};

fn is_outline([red, green, blue]: [u8; 3]) -> bool {
    red > 245 && (150..170).contains(&green) && blue < 60
}

fn field(station: &mut Workstation, entity: &str, field: &str) -> [f64; 3] {
    serde_json::from_value(station.game.get(entity, "transform")[field].take()).unwrap()
}

/// Where an entity is on the screen. It is left selected.
fn spot_of(station: &mut Workstation, entity: &str) -> Point {
    station
        .game
        .call("editor.select", json!({"entities": [entity]}));
    station.centre("Viewport/Move freely")
}

/// Drags a handle away from a point, by this many times its distance from there.
fn pull_away(station: &mut Workstation, handle: &str, from: Point, times: f64) {
    let at = station.centre(handle);
    station.drag_by(handle, [0, 1].map(|axis| (at[axis] - from[axis]) * times));
}

#[test]
fn clicks_and_boxes_select_and_the_selection_is_outlined() {
    let Some(mut station) = Workstation::open("viewport selection", &[]) else {
        return;
    };
    let at = spot_of(&mut station, "crate");
    let sky = station.point("Viewport/Picture", [0.5, 0.02]);
    station.click_at(sky, 1);
    assert!(station.selection().is_empty());
    station.until_shown("no outline", |picture| {
        count(picture, is_outline) == 0 && count(picture, is_blue) > 500
    });

    station.click_at(at, 1);
    assert_eq!(station.selection(), ["crate"]);
    station.until_shown("an outline", |picture| count(picture, is_outline) > 100);
    station.holding("shift", |station| station.click("Viewport/sun"));
    assert_eq!(station.selection(), ["crate", "sun"]);

    station.click_at(sky, 1);
    station.drag_between([at[0] - 70.0, at[1] - 70.0], [at[0] + 70.0, at[1] + 60.0]);
    assert_eq!(
        station.selection(),
        ["crate", "lid"],
        "the floor is behind the box, and not inside it"
    );
    assert_eq!(station.status()["undo"], json!([]));
}

#[test]
fn each_drag_of_a_gizmo_is_one_entry() {
    let Some(mut station) = Workstation::open("viewport gizmos", &[]) else {
        return;
    };
    let (first, at) = (station.game.hash(), spot_of(&mut station, "crate"));
    pull_away(&mut station, "Viewport/Move X", at, 1.0);
    let [x, y, z] = station.game.position("crate");
    assert!(x > 0.5 && [y, z] == [0.5, 0.0], "{x} {y} {z}");
    let moved = station.centre("Viewport/Move freely");
    let arm = station.centre("Viewport/Move X");
    assert!(
        ((moved[0] - at[0]) - (arm[0] - moved[0])).abs() < 10.0,
        "the handle stays under the pointer"
    );

    station.keys("r");
    pull_away(&mut station, "Viewport/Scale Y", moved, 1.0);
    let scale = field(&mut station, "crate", "scale");
    assert!(
        scale[1] > 1.5 && [scale[0], scale[2]] == [1.0; 2],
        "{scale:?}"
    );

    // The near side of the ring, dragged to the right, turns it anticlockwise from above.
    station.keys("e");
    station.holding("ctrl", |station| {
        station.drag_by("Viewport/Rotate Y", [30.0, 0.0])
    });
    let rotation = field(&mut station, "crate", "rotation");
    assert!(
        rotation[1] > 0.0 && rotation[1] % 15.0 == 0.0 && [rotation[0], rotation[2]] == [0.0; 2],
        "{rotation:?}"
    );
    assert_eq!(station.status()["undo"], json!(["Move", "Scale", "Rotate"]));

    let last = station.game.hash();
    station.keys("ctrl+z ctrl+z ctrl+z");
    assert_eq!(station.game.hash(), first);
    station.keys("ctrl+shift+z ctrl+y ctrl+y");
    assert_eq!(station.game.hash(), last);
}

#[test]
fn local_axes_snapping_parents_and_escape() {
    let Some(mut station) = Workstation::open("viewport axes", &[]) else {
        return;
    };
    station.game.set(
        "crate",
        "transform",
        json!({"rotation": [0, 0, 90], "scale": [2, 2, 2]}),
    );
    let at = spot_of(&mut station, "lid");
    station.click("Viewport/Snap");
    station.click("Viewport/World axes");
    pull_away(&mut station, "Viewport/Move X", at, 1.0);
    let [x, y, z] = station.game.position("lid");
    assert!(
        x > 0.0 && x % 0.25 == 0.0 && [y, z] == [0.6, 0.0],
        "half metres along its own X, in a doubled parent: {x} {y} {z}"
    );

    let (before, from) = (station.game.hash(), station.centre("Viewport/Move Z"));
    station.pull(from, [from[0] - 60.0, from[1] + 60.0], 1);
    assert_ne!(station.game.hash(), before);
    station.keys("Escape");
    station.xdotool("mouseup 1");
    assert_eq!(station.game.hash(), before);
    assert_eq!(station.status()["undo"], json!(["Outside edit", "Move"]));
    assert_eq!(station.selection(), ["lid"]);
}

#[test]
fn the_camera_frames_orbits_and_flies_without_touching_the_scene() {
    let Some(mut station) = Workstation::open("viewport camera", &[]) else {
        return;
    };
    station
        .game
        .set("crate", "transform", json!({"position": [3, 0.5, 1]}));
    let (hash, middle) = (station.game.hash(), station.centre("Viewport/Picture"));
    let off = |at: Point| (at[0] - middle[0]).hypot(at[1] - middle[1]);
    assert!(off(spot_of(&mut station, "crate")) > 50.0);
    station.move_to(middle);
    station.keys("f");
    assert!(off(spot_of(&mut station, "crate")) < 30.0);
    station.until_shown("a large crate", |picture| count(picture, is_blue) > 15_000);

    let (arm, corner) = (
        station.centre("Viewport/Move X"),
        station.point("Viewport/Picture", [0.1, 0.8]),
    );
    station.holding("alt", |station| {
        station.drag_between(corner, [corner[0] + 200.0, corner[1]])
    });
    assert!(off(spot_of(&mut station, "crate")) < 30.0 && station.centre("Viewport/Move X") != arm);
    station.pull(corner, [corner[0] + 100.0, corner[1]], 2);
    station.xdotool("mouseup 2");
    assert!((spot_of(&mut station, "crate")[0] - middle[0] - 100.0).abs() < 10.0);
    station.pull(corner, corner, 3);
    station.holding("e", |station| (0..3).for_each(|_| _ = station.widgets()));
    station.xdotool("mouseup 3");
    assert!(
        station.centre("Viewport/Move freely")[1] > middle[1] + 30.0,
        "E rose, and chose no tool"
    );
    assert_eq!(station.game.hash(), hash);
}

#[test]
fn a_flat_scene_opens_in_2d() {
    let scene = "entities:
      - {name: eye, components: {transform: {position: [0, 3, 10]}, camera: {projection: orthographic}}}
      - {name: tile, components: {transform: {scale: [2, 2, 1]}, sprite: {color: [0.1, 0.2, 1]}}}";
    let Some(mut station) = Workstation::on("viewport 2d", project(scene, &[])) else {
        return;
    };
    let at = spot_of(&mut station, "tile");
    assert!(!station.sees("Viewport/Move Z"));
    station.game.call("editor.select", json!({}));
    station.click_at(at, 1);
    assert_eq!(station.selection(), ["tile"]);
    station.until_shown("its outline", |picture| count(picture, is_outline) > 100);
    station.drag_by("Viewport/Move XY", [40.0, -40.0]);
    let [x, y, z] = station.game.position("tile");
    assert!(x > 0.5 && (x - y).abs() < 0.01 && z == 0.0, "{x} {y} {z}");
    station.keys("e");
    assert!(!station.sees("Viewport/Rotate X"));
    station.drag_by("Viewport/Rotate Z", [20.0, 20.0]);
    assert_ne!(
        station.game.get("tile", "transform")["rotation"][2],
        Value::from(0.0)
    );
}

#[test]
fn the_show_menu_switches_icons_and_colliders() {
    let Some(mut station) = Workstation::open("viewport overlays", &["physics3d"]) else {
        return;
    };
    let edges = |picture: &RgbImage| {
        count(picture, |[red, green, blue]| {
            red < 70 && green > 215 && blue < 90
        })
    };
    for (item, shown) in [("Colliders", true), ("Colliders", false)] {
        station.click("Viewport/Show");
        station.click(&format!("Viewport/{item}"));
        station.until_shown("the colliders as asked", |picture| {
            (edges(picture) > 200) == shown
        });
    }
    assert!(station.sees("Viewport/sun"));
    station.click("Viewport/Show");
    station.click("Viewport/Lights and cameras");
    assert!(!station.sees("Viewport/sun"));
}
