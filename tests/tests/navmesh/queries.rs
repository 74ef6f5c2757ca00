//! Paths, nearest points, rays, slides and random points.

use keel_tests::{Project, json};

use crate::level::{Level, Path, assert_near, assert_says, distance, point};

fn two_islands() -> Level {
    let mut level = Level::with_floor(10.0, 10.0);
    level.block("island", [14.0, -0.5, 2.0], [6.0, 1.0, 6.0]);
    level
}

#[test]
fn a_goal_on_another_island_or_off_the_mesh_says_so() {
    let mut level = two_islands();
    let partial = level.path([-3.0, 0.0, -3.0], [14.0, 0.0, 2.0]);
    assert_eq!(partial.status, "partial");
    assert_near(partial.end(), [4.5, 0.0, 2.0], 0.15);
    let beyond = level.path([-3.0, 0.0, -3.0], [0.0, 0.0, 300.0]);
    assert_eq!(beyond.status, "off_mesh");
    assert_near(beyond.end(), [0.0, 0.0, 4.5], 0.15);
    assert_eq!(level.path([0.0; 3], [0.0, 30.0, 0.0]).status, "off_mesh");
    assert_eq!(level.path([0.0; 3], [1e30, 0.0, -1e30]).status, "off_mesh");
    let lost = level.path([0.0, 0.0, 300.0], [0.0; 3]);
    assert_eq!((lost.status.as_str(), lost.points.len()), ("off_mesh", 0));
    assert!(level.path([0.0; 3], [0.0; 3]).is_complete());
    assert!(
        level.path([0.0; 3], [4.95, 1.0, 0.0]).is_complete(),
        "a goal by the edge is near enough"
    );
}

#[test]
fn a_path_follows_the_ground() {
    let height = |x: f64| 1.5 * (x / 3.0).sin();
    let mut model = String::new();
    for step in 0..=60 {
        let x = f64::from(step) / 2.0;
        model += &format!("v {x} {y} -3\nv {x} {y} 3\n", y = height(x));
    }
    for first in (1..120).step_by(2) {
        model += &format!("f {first} {} {} {}\n", first + 1, first + 3, first + 2);
    }
    let mut level = Level::new();
    level.project.write("hills.obj", model);
    level.spawn_entity(
        "hills",
        json!({"mesh": {"asset": "hills.obj"}, "nav_source": {}}),
    );
    let (from, to) = ([1.0, height(1.0), -2.0], [29.0, height(29.0), 2.0]);
    let path = level.path(from, to);
    assert!((path.length() - 28_f64.hypot(4.0)).abs() < 1e-3);
    for [x, y, _] in path.samples(0.2) {
        assert!((y - height(x)).abs() < 0.05, "at {x} the path is at {y}");
    }
    assert_eq!(
        level
            .path_with(from, to, json!({"corners_only": true}))
            .points
            .len(),
        2
    );
}

#[test]
fn rays_stop_at_walls_and_slides_go_along_them() {
    let mut level = Level::with_floor(20.0, 20.0);
    level.block("wall", [3.0, 1.5, 0.0], [2.0, 3.0, 12.0]);
    assert!(level.call("nav.ray", json!({"from": [-8, 0, -8], "to": [8, 0, -8]}))["hit"].is_null());
    let hit = level.call("nav.ray", json!({"from": [-8, 0, 1], "to": [8, 0, 1]}))["hit"].clone();
    assert_near(point(&hit["point"]), [1.6, 0.0, 1.0], 0.12);
    assert_near(point(&hit["normal"]), [-1.0, 0.0, 0.0], 0.05);
    let slid = level.call("nav.slide", json!({"from": [0, 0, 0], "to": [4, 0, 3]}));
    assert_near(point(&slid["point"]), [1.6, 0.0, 3.0], 0.15);
    let cornered = level.call(
        "nav.slide",
        json!({"from": [-5, 0, -5], "to": [-50, 0, -40]}),
    );
    assert_near(point(&cornered["point"]), [-9.5, 0.0, -9.5], 0.2);
    assert_near(level.nearest([2.3, 0.0, 2.0]), [1.6, 0.0, 2.0], 0.12);
    assert_says(
        &level.refusal("nav.ray", json!({"from": [99, 0, 0], "to": [0, 0, 0]})),
        &["off the mesh"],
    );
}

#[test]
fn random_points_are_reachable_near_and_spread() {
    let mut level = two_islands();
    let mut draw = |seed: u32, within: f64| {
        point(
            &level.call(
                "nav.random",
                json!({"from": [3, 0, 0], "within": within, "seed": seed}),
            )["point"],
        )
    };
    assert_eq!(draw(7, 30.0), draw(7, 30.0));
    assert!((0..50).all(|seed| distance(draw(seed, 2.0), [3.0, 0.0, 0.0]) <= 2.0));
    let mut quarters = [0; 4];
    for [x, _, z] in (0..200).map(|seed| draw(seed, 30.0)) {
        assert!(x.abs() < 5.0 && z.abs() < 5.0);
        quarters[usize::from(x > 0.0) * 2 + usize::from(z > 0.0)] += 1;
    }
    assert!(quarters.iter().all(|count| *count > 25), "{quarters:?}");
}

#[test]
fn a_requested_path_takes_the_same_steps_whatever_is_reloaded() {
    let runs = [false, true].map(|reloading| {
        let mut level = Level::of(Project::with_modules(&[
            "world",
            "assets",
            "navmesh: {settings: {budget: 5}}",
            "nav_probe",
        ]));
        level.block("floor", [0.0, -0.5, 0.0], [30.0, 1.0, 10.0]);
        for wall in 0..6 {
            level.block(
                "",
                [
                    f64::from(wall) * 4.0 - 10.0,
                    1.5,
                    f64::from(wall % 2) * 4.0 - 2.0,
                ],
                [1.0, 3.0, 7.0],
            );
        }
        let ticket = level.call(
            "nav_probe.request",
            json!({"from": [-13, 0, 0], "to": [13, 0, 0]}),
        );
        let (frame, path) = (0..500)
            .find_map(|_| {
                if reloading {
                    level.reload("navmesh");
                }
                let frame = level.step(2);
                Some((frame, level.call("nav_probe.take", ticket.clone())))
                    .filter(|(_, path)| !path.is_null())
            })
            .expect("the search ends");
        assert_eq!(
            Path::of(&path).points,
            level.path([-13.0, 0.0, 0.0], [13.0, 0.0, 0.0]).points
        );
        assert_says(
            &level.refusal("nav_probe.take", ticket),
            &["no path request"],
        );
        frame
    });
    assert!(runs[0] > 4 && runs[0] == runs[1], "{runs:?}");
}
