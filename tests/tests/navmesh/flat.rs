//! Levels in 2D.

use keel_tests::{Project, json};

use crate::level::{Level, assert_near};

#[test]
fn colliders_are_walls_and_a_trigger_is_the_floor() {
    let mut level = Level::new();
    level.spawn_entity(
        "floor",
        json!({"collider2d": {"trigger": true, "half_extents": [8, 8]}, "nav_source": {}}),
    );
    for collider in [
        json!({"half_extents": [1, 3]}),
        json!({"shape": "circle", "radius": 3}),
        json!({"shape": "capsule", "radius": 1, "half_height": 2}),
        json!({"shape": "convex", "points": [[-2, -3], [2, -3], [0, 3]]}),
        json!({"shape": "polyline", "points": [[0, -3], [0, 3]]}),
    ] {
        level.spawn_entity("wall", json!({"transform": {"position": [0, -1, 0]}, "collider2d": collider, "nav_source": {}}));
        let path = level.path([-6.0, 0.0, 2.0], [6.0, 0.0, 2.0]);
        let top = path.points.iter().map(|point| point[1]).fold(0.0, f64::max);
        assert!(
            path.is_complete() && (2.25..2.7).contains(&top),
            "{collider}: {:?}",
            path.points
        );
        assert!(path.points.iter().all(|point| point[2] == 2.0));
        level.call("world.despawn", json!({"entity": "wall"}));
    }
    let transform = json!({"position": [1, 1, 0], "rotation": [0, 0, 45]});
    level.spawn_entity(
        "gate",
        json!({"transform": transform, "nav_door": {"half_extents": [0.1, 20, 0]}}),
    );
    assert_near(
        level.path([-6.0, 0.0, 0.0], [4.0, 4.0, 0.0]).end(),
        [0.65, 0.65, 0.0],
        0.15,
    );
}

#[test]
fn walls_alone_enclose_a_floor() {
    let mut level = Level::new();
    let room = json!({"shape": "polyline", "points": [[0, 0], [9, 0], [9, 6], [0, 6], [0, 0]]});
    level.spawn_entity("room", json!({"collider2d": room, "nav_source": {}}));
    assert_eq!(
        level.path([1.0, 1.0, 0.0], [8.0, 5.0, 0.0]).points,
        [[1.0, 1.0, 0.0], [8.0, 5.0, 0.0]]
    );
}

#[test]
fn a_tilemap_is_a_maze_that_follows_its_edits() {
    let mut level = Level::of(Project::with_modules(&[
        "world", "assets", "tilemap", "navmesh",
    ]));
    let rows = [
        [1, 1, 1, 1, 1],
        [1, 0, 1, 0, 1],
        [1, 0, 1, 0, 1],
        [1, 0, 0, 0, 1],
        [1, 1, 1, 1, 1],
    ];
    level.spawn_entity("map", json!({"transform": {}, "tilemap": {"layers": [{"rows": rows, "solid": true}]}, "nav_source": {}}));
    let (from, to) = ([1.5, -1.5, 0.0], [3.5, -1.5, 0.0]);
    let path = level.path(from, to);
    assert!(
        path.is_complete() && path.cost > 5.0,
        "{} {:?}",
        path.status,
        path.points
    );
    level.set(
        "map",
        "tilemap",
        json!({"edits": [{"column": 2, "row": 1, "tile": 0}]}),
    );
    assert!(level.path(from, to).cost < 2.1);
}
