//! Areas, doors and links.

use keel_tests::json;

use crate::level::{Level, Point, assert_near, assert_says};

const WEST: Point = [-8.0, 0.0, 0.0];
const EAST: Point = [8.0, 0.0, 0.0];

#[test]
fn an_area_is_crossed_only_while_that_is_cheaper() {
    let mut level = Level::with_floor(20.0, 20.0);
    level.spawn_entity(
        "mud",
        json!({"nav_area": {"area": "mud", "cost": 1.2, "half_extents": [2, 1, 5]}}),
    );
    let through = level.path(WEST, EAST);
    assert!(
        (through.length() - 16.0).abs() < 0.01 && (through.cost - 16.8).abs() < 0.05,
        "{}",
        through.cost
    );
    let round = 4.0 + 2.0 * 6_f64.hypot(5.0);
    for options in [json!({"avoid": ["mud"]}), json!({"costs": {"mud": 9}})] {
        let path = level.path_with(WEST, EAST, options);
        assert!(
            path.is_complete() && (path.cost - round).abs() < 0.1,
            "{:?}",
            path.points
        );
    }
    level.set("mud", "nav_area", json!({"cost": 5}));
    assert!((level.path(WEST, EAST).cost - round).abs() < 0.1);
    assert!(level.path(WEST, [0.0; 3]).is_complete());
    let barred = level.path_with(WEST, [-1.0, 0.0, 0.0], json!({"avoid": ["mud"]}));
    assert_eq!(barred.status, "partial");
    assert_near(barred.end(), [-2.0, 0.0, 0.0], 0.11);
    assert_says(
        &level.refusal(
            "nav.path",
            json!({"from": WEST, "to": EAST, "costs": {"mud": 0.5}}),
        ),
        &["mud", "1 or more"],
    );
}

#[test]
fn a_path_bends_across_dear_ground_as_light_does() {
    let mut level = Level::with_floor(20.0, 20.0);
    level.spawn_entity(
        "river",
        json!({"nav_area": {"cost": 3, "half_extents": [2, 1, 12]}}),
    );
    let costs = (0..1200)
        .map(|part| f64::from(part) / 100.0)
        .map(|drift| 12_f64.hypot(12.0 - drift) + 3.0 * 4_f64.hypot(drift));
    let (least, path) = (
        costs.fold(f64::MAX, f64::min),
        level.path([-8.0, 0.0, -6.0], [8.0, 0.0, 6.0]),
    );
    assert!(
        (0.995..1.02).contains(&(path.cost / least)),
        "{} for {least}: {:?}",
        path.cost,
        path.points
    );
}

#[test]
fn a_door_opens_and_shuts_at_once_with_no_bake() {
    let mut level = Level::with_floor(20.0, 10.0);
    level.block("north", [0.0, 1.5, -3.0], [0.4, 3.0, 4.0]);
    level.block("south", [0.0, 1.5, 3.0], [0.4, 3.0, 4.0]);
    level.spawn_entity(
        "door",
        json!({"transform": {"position": [0, 1, 0]}, "nav_door": {"half_extents": [0.05, 1, 1]}}),
    );
    let shut = level.path(WEST, EAST);
    assert_eq!(shut.status, "partial");
    assert!((-0.6..-0.35).contains(&shut.end()[0]), "{:?}", shut.points);
    assert!(!level.call("nav.ray", json!({"from": WEST, "to": EAST}))["hit"].is_null());
    level.set("door", "nav_door", json!({"open": true}));
    assert_eq!(level.mesh()["state"], "ready");
    assert_eq!(level.path(WEST, EAST).points, [WEST, EAST]);
    assert_eq!(
        level
            .path_with(WEST, EAST, json!({"avoid": ["door"]}))
            .status,
        "partial"
    );
}

#[test]
fn a_link_leads_one_way_or_both() {
    let mut level = Level::new();
    level.block("west", [-6.0, -0.5, 0.0], [8.0, 1.0, 8.0]);
    level.block("east", [6.0, -0.5, 0.0], [8.0, 1.0, 8.0]);
    let link = level.spawn_entity("jump", json!({"transform": {"position": [-3, 0, 2]}, "nav_link": {"to": [6, 0, 0], "area": "jump"}}));
    let path = level.path(WEST, EAST);
    assert!(path.is_complete());
    assert_eq!(path.links, json!([{"point": 1, "entity": link}]));
    assert_eq!(path.points, [WEST, [-3.0, 0.0, 2.0], [3.0, 0.0, 2.0], EAST]);
    assert_eq!(level.path(EAST, WEST).status, "partial");
    assert_eq!(
        level
            .path_with(WEST, EAST, json!({"avoid": ["jump"]}))
            .status,
        "partial"
    );
    level.set("jump", "nav_link", json!({"two_way": true}));
    assert!(level.path(EAST, WEST).is_complete());
    level.set("jump", "nav_link", json!({"to": [3, 0, 0]}));
    assert_eq!(level.mesh()["loose_links"], json!([link]));
}

#[test]
fn a_link_is_taken_only_if_it_is_cheaper() {
    let mut level = Level::with_floor(20.0, 20.0);
    level.block("wall", [0.0, 1.5, 0.0], [1.0, 3.0, 14.0]);
    level.spawn_entity(
        "vault",
        json!({"transform": {"position": [-2, 0, 0]}, "nav_link": {"to": [4, 0, 0]}}),
    );
    assert!((level.path(WEST, EAST).cost - 16.0).abs() < 0.01);
    level.set("vault", "nav_link", json!({"cost": 4}));
    let round = level.path(WEST, EAST);
    assert!(round.is_complete() && round.links == json!([]));
}
