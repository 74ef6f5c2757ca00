//! Spatial queries.

use keel_tests::{Value, json};

use crate::yard::{Point, Yard, assert_near, distance, in_both};

pub const COVER: &str = "\
format: 1
points: {shape: grid, around: self, radius: 8, spacing: 1}
tests:
  - {measure: line_of_sight, from: target, require: hidden}
  - {measure: distance, from: target, min: 3}
  - {measure: path_cost, prefer: low}
";

/// A `guard` in the open, and a wall that hides part of the floor from the `player`.
pub fn standoff(yard: &mut Yard) {
    yard.wall("wall", [0.0, 0.0], [0.25, 2.0]);
    yard.marker("player", [-8.0, 0.0]);
    yard.agent("guard", [3.0, 6.0], json!({}));
}

fn ask(yard: &mut Yard, text: impl AsRef<[u8]>) -> Result<Vec<Value>, String> {
    let name = format!(
        "{}.query",
        std::fs::read_dir(yard.project.folder())
            .expect("a folder")
            .count()
    );
    yard.project.write(&name, text);
    let params = json!({"query": name, "entity": "guard", "target": "player"});
    let answer = yard.game.try_call("nav.query", params)?;
    Ok(answer["places"].as_array().expect("a list").clone())
}

fn points(yard: &mut Yard, text: &str) -> Vec<Point> {
    let places = ask(yard, text).expect("a good query");
    places
        .iter()
        .map(|place| yard.point(&place["position"]))
        .collect()
}

fn tag(yard: &mut Yard, name: &str, position: Point, tag: &str) -> String {
    let id = yard.marker(name, position);
    yard.game
        .call("world.update", json!({"entity": id, "tags": [tag]}));
    id
}

#[test]
fn cover_from_the_player_near_me() {
    in_both(&["physics2d", "physics3d"], |yard| {
        standoff(yard);
        let hidden = points(yard, COVER);
        assert_near(hidden[0], [4.0, 3.0], 0.01);
        assert!(hidden.len() > 15);
        assert!(
            hidden
                .iter()
                .all(|[x, y]| *x > 0.0 && y.abs() <= (x + 8.0) * 2.0 / 7.75 + 0.01)
        );
        let seen = points(yard, &COVER.replace("hidden", "visible"));
        assert_near(seen[0], [3.0, 6.0], 0.01);
        assert!(seen.iter().all(|point| !hidden.contains(point)));
    });
}

#[test]
fn without_physics_the_mesh_can_block_sight() {
    let mut yard = Yard::new(&[]);
    standoff(&mut yard);
    let refusal = ask(&mut yard, COVER).expect_err("no physics");
    assert!(
        refusal.contains(".query") && refusal.contains("blocked_by: mesh"),
        "{refusal}"
    );
    let hidden = points(
        &mut yard,
        &COVER.replace("hidden", "hidden, blocked_by: mesh"),
    );
    assert_near(hidden[0], [5.0, 4.0], 0.01);
}

#[test]
fn grids_and_rings_have_the_shape_asked_for() {
    let mut yard = Yard::new(&[]);
    yard.marker("player", [-4.0, 0.0]);
    yard.marker("guard", [0.0, 0.0]);
    assert_eq!(points(&mut yard, "points: {radius: 2}").len(), 13);
    assert_eq!(
        points(&mut yard, "points: {radius: 2, inner_radius: 1.2}").len(),
        8
    );
    let ring = points(
        &mut yard,
        "points: {shape: ring, around: target, radius: 3}",
    );
    assert_eq!(ring.len(), 19);
    assert!(
        ring.iter()
            .all(|point| (distance(*point, [-4.0, 0.0]) - 3.0).abs() < 0.01)
    );
    let rings = points(
        &mut yard,
        "points: {shape: ring, around: player, radius: 3, inner_radius: 2}",
    );
    assert_eq!(rings.len(), 19 + 13);
}

#[test]
fn weights_trade_one_preference_against_another() {
    let mut yard = Yard::new(&[]);
    yard.marker("player", [-10.0, 0.0]);
    yard.marker("guard", [0.0, 0.0]);
    let text = |weight| {
        format!(
            "points: {{radius: 4}}\ntests:\n- {{measure: direction, from: target, min: 170}}\n\
             - {{measure: distance, from: target, prefer: high}}\n- {{measure: distance, prefer: low, weight: {weight}}}"
        )
    };
    let far = ask(&mut yard, text(0.25)).expect("places");
    assert_near(yard.point(&far[0]["position"]), [4.0, 0.0], 0.01);
    let scores: Vec<f64> = far
        .iter()
        .filter_map(|place| place["score"].as_f64())
        .collect();
    assert_eq!(scores.len(), 4);
    assert_near([scores[0], scores[3]], [0.8, 0.2], 0.01);
    assert_near(points(&mut yard, &text(4.0))[0], [1.0, 0.0], 0.01);
}

#[test]
fn tagged_entities_are_ranked_by_the_way_to_them() {
    let mut yard = Yard::new(&[]);
    yard.wall("wall", [1.0, 0.0], [0.25, 8.0]);
    yard.floor("island", [-17.0, 0.0], [2.0, 2.0]);
    yard.marker("player", [0.0, 0.0]);
    yard.marker("guard", [0.0, 0.0]);
    let behind = tag(&mut yard, "behind the wall", [2.0, 0.0], "medkit");
    let open = tag(&mut yard, "in the open", [-6.0, 0.0], "medkit");
    let marooned = tag(&mut yard, "marooned", [-17.0, 0.0], "medkit");
    let mut ranking = |more: &str, measure: &str| -> Vec<Value> {
        let text = format!(
            "points: {{shape: entities, tag: medkit, radius: 30{more}}}\ntests: [{{measure: {measure}, prefer: low}}]"
        );
        let places = ask(&mut yard, text).expect("places");
        places.iter().map(|place| place["entity"].clone()).collect()
    };
    assert_eq!(ranking("", "path_cost"), [&*open, &*behind]);
    assert_eq!(
        ranking(", reachable: false", "distance"),
        [behind, open, marooned]
    );
}

#[test]
fn a_tag_in_a_test_stands_for_the_nearest_who_has_it() {
    let mut yard = Yard::new(&[]);
    yard.marker("player", [0.0, 0.0]);
    yard.marker("guard", [0.0, 0.0]);
    let text = "points: {radius: 3}\ntests: [{measure: distance, from: enemy, min: 4.5}]";
    assert_eq!(
        points(&mut yard, text).len(),
        29,
        "with no enemy, all is far from one"
    );
    tag(&mut yard, "", [-4.0, 0.0], "enemy");
    tag(&mut yard, "", [4.0, 0.0], "enemy");
    let safe = points(&mut yard, text);
    assert!(
        safe.len() == 2 && safe.iter().all(|[x, _]| *x == 0.0),
        "{safe:?}"
    );
}

#[test]
fn a_faulty_file_is_named_with_its_line_and_cause() {
    let mut yard = Yard::new(&["physics3d"]);
    standoff(&mut yard);
    let faults = [
        ("path_cost", "path_cots", ".query:6", "path_cost"),
        ("spacing: 1", "spacing: 0.001", ".query:2", "4096 points"),
        ("radius: 8", "radius: 1000000", ".query:2", "4096 points"),
        ("require: hidden", "max: 0", ".query:4", "require: hidden"),
        (", min: 3", "", ".query:5", "does nothing"),
        ("min: 3", "min: 3, max: 2", ".query:5", "no place can pass"),
        (
            "prefer: low",
            "prefer: hidden",
            ".query:6",
            "`low` or `high`",
        ),
        ("shape: grid", "shape: entities", ".query:2", "`tag`"),
        ("format: 1", "format: 2", ".query:1", "upgrade"),
    ];
    for (good, bad, place, cause) in faults {
        let refusal = ask(&mut yard, COVER.replace(good, bad)).expect_err(bad);
        assert!(
            refusal.contains(place) && refusal.contains(cause),
            "{refusal}"
        );
    }
    assert!(
        ask(&mut yard, "")
            .expect_err("empty")
            .contains("`points` is missing")
    );
    yard.project.write("cover.query", COVER);
    let refusal = yard.game.refusal(
        "nav.query",
        json!({"query": "cover.query", "entity": "guard"}),
    );
    assert!(
        refusal.contains("cover.query") && refusal.contains("`target`"),
        "{refusal}"
    );

    let as_saved = format!(
        "\u{feff}{}",
        COVER
            .replace('\n', "\r\n\r\n")
            .replace("self", "Self")
            .replace("grid", "Grid")
    );
    assert_eq!(ask(&mut yard, as_saved), ask(&mut yard, COVER));
}

#[test]
fn a_query_says_why_it_finds_nothing() {
    let mut yard = Yard::new(&["physics3d"]);
    standoff(&mut yard);
    assert_eq!(
        points(&mut yard, &COVER.replace("from: target", "from: $target")),
        points(&mut yard, COVER)
    );
    for (name, text, note) in [
        (
            "far.query",
            COVER.replace("min: 3", "min: 99"),
            "`distance` from `target` rules out all",
        ),
        (
            "slip.query",
            COVER.replace("from: target", "from: playr"),
            "the name or tag `playr`",
        ),
    ] {
        yard.project.write(name, text);
        let params = json!({"query": name, "entity": "guard", "target": "player"});
        let notes = yard.game.call("nav.query", params)["notes"].to_string();
        assert!(notes.contains(note), "{notes}");
    }
}
