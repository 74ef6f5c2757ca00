//! One agent on its way.

use keel_tests::{Project, json};

use crate::yard::{Point, RADIUS, Yard, assert_near, distance, in_both};

fn speeds(trail: &[Point]) -> Vec<f64> {
    trail
        .windows(2)
        .map(|leg| distance(leg[0], leg[1]) * 60.0)
        .collect()
}

#[test]
fn an_agent_in_a_typed_scene_walks_to_its_target() {
    let project = Project::with_modules(&["assets", "world", "navmesh"]);
    project.write(
        "level.obj",
        "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n",
    );
    let scene = "
entities:
  - components: {transform: {}, mesh: {asset: level.obj}, nav_source: {}}
  - name: guard
    components:
      transform: {position: [2, 0, 2]}
      nav_agent: {radius: 0.4, speed: 3, target: [9, 0, 9]}";
    project.write("scene.yaml", scene);
    let mut game = project.launch();
    game.call("scene.open", json!({"path": "scene.yaml"}));
    game.step(240);
    let [x, y, z] = game.position("guard");
    assert_near([x, z], [9.0, 9.0], 0.11);
    assert!(y.abs() < 0.1, "{y}");
    let turn = game.get("guard", "transform")["rotation"].take();
    let [sine, cosine] = [1, 3].map(|at| turn[at].as_f64().unwrap_or(f64::NAN));
    let yaw = if cosine.is_nan() {
        sine
    } else {
        2.0 * (sine / cosine).atan().to_degrees()
    };
    assert!(
        (yaw + 135.0).abs() < 1.0,
        "it faces its way, and not {turn}"
    );
}

#[test]
fn it_goes_round_a_wall_within_its_speed_and_acceleration() {
    in_both(&[], |yard| {
        yard.wall("wall", [0.0, 0.0], [0.25, 4.0]);
        let fields = json!({"target": yard.at([5.0, 0.0]), "speed": 2, "acceleration": 4});
        let id = yard.agent("a", [-5.0, 0.0], fields);
        let trail = yard.until("a", "arrived", 10);
        assert_near(yard.position("a"), [5.0, 0.0], 0.11);
        let speeds = speeds(&trail);
        assert!(speeds.iter().all(|speed| *speed < 2.001));
        assert!(speeds.windows(2).all(|pair| pair[1] - pair[0] < 4.1 / 60.0));
        assert!(
            speeds.iter().sum::<f64>() / 60.0 < 14.3,
            "the shortest is 13.6"
        );
        assert!(trail.iter().all(|[x, y]| x.abs() > 0.5 || y.abs() > 4.2));
        yard.game.step(60);
        assert_eq!(yard.event_kinds(), ["arrived"]);
        assert_eq!(yard.events()[0]["agent"], id);
    });
}

#[test]
fn it_stops_short_as_asked_and_brakes_without_a_goal() {
    let mut yard = Yard::new(&[]);
    yard.agent(
        "a",
        [0.0, 0.0],
        json!({"target": [8, 0, 0], "stopping_distance": 3}),
    );
    yard.until("a", "arrived", 5);
    assert_near(yard.position("a"), [5.0, 0.0], 0.05);
    yard.game
        .set("a", "nav_agent", json!({"target": [-10, 0, 0]}));
    yard.game.step(60);
    let before = yard.position("a");
    yard.game.set("a", "nav_agent", json!({"target": null}));
    yard.game.step(120);
    assert_near(yard.position("a"), [before[0] - 0.67, 0.0], 0.1);
    assert_eq!(yard.state("a"), "idle");
}

#[test]
fn a_goal_on_another_island_or_off_the_mesh_says_so() {
    in_both(&[], |yard| {
        yard.floor("island", [20.0, 0.0], [3.0, 3.0]);
        yard.walker("a", [5.0, 0.0], [20.0, 0.0]);
        yard.walker("b", [0.0, 5.0], [0.0, 40.0]);
        yard.game.step(240);
        assert_near(yard.position("a"), [12.0 - RADIUS, 0.0], 0.25);
        assert_near(yard.position("b"), [0.0, 12.0 - RADIUS], 0.25);
        assert_eq!(yard.event_kinds(), ["blocked", "blocked"]);
        let reasons: Vec<_> = yard.events().iter().map(|e| e["reason"].clone()).collect();
        assert_eq!(reasons, ["unreachable", "off_mesh"]);

        yard.floor("bridge", [15.0, 0.0], [4.0, 1.5]);
        yard.until("a", "arrived", 8);
        assert_eq!(yard.event_kinds(), ["blocked", "blocked", "arrived"]);
    });
}

#[test]
fn it_finds_a_new_way_when_an_obstacle_comes_and_goes() {
    let mut yard = Yard::new(&[]);
    yard.agent("a", [-10.0, 0.0], json!({"target": [10, 0, 0], "speed": 2}));
    yard.game.step(10);
    yard.wall("wall", [4.0, 0.0], [0.5, 6.0]);
    yard.game.step(200);
    let [_, swerved] = yard.position("a");
    assert!(swerved.abs() > 2.0, "{swerved}");
    yard.game.call("world.despawn", json!({"entity": "wall"}));
    let trail = yard.until("a", "arrived", 10);
    assert!(trail.iter().all(|[_, y]| y.abs() < 4.0));
}

#[test]
fn it_waits_at_a_shut_door() {
    let mut yard = Yard::new(&[]);
    yard.doorway(2.0);
    yard.game.spawn_entity(
        "door",
        json!({"transform": {}, "nav_door": {"half_extents": [0.25, 1, 1]}}),
    );
    yard.walker("a", [-5.0, 3.0], [5.0, 0.0]);
    yard.until("a", "blocked", 5);
    assert!(yard.position("a")[0] < 0.0);
    yard.game.set("door", "nav_door", json!({"open": true}));
    yard.until("a", "arrived", 5);
}

#[test]
fn it_keeps_off_dear_and_forbidden_ground() {
    let mut yard = Yard::new(&[]);
    let mud = json!({"area": "mud", "half_extents": [3, 1, 3]});
    yard.game
        .spawn_entity("mud", json!({"transform": {}, "nav_area": mud}));
    let filters = [
        (json!({}), true),
        (json!({"costs": {"mud": 20}}), false),
        (json!({"avoid": ["mud"]}), false),
    ];
    for (filter, wades) in filters {
        yard.walker("a", [-8.0, 0.5], [8.0, 0.5]);
        yard.game.step(5);
        yard.game.set("a", "nav_agent", filter);
        let trail = yard.until("a", "arrived", 10);
        assert_eq!(
            trail.iter().any(|[x, y]| x.abs() < 2.5 && y.abs() < 2.5),
            wades
        );
        yard.game.call("world.despawn", json!({"entity": "a"}));
    }
}

#[test]
fn it_follows_an_entity_until_that_is_gone() {
    in_both(&[], |yard| {
        yard.wall("wall", [0.0, 0.0], [0.25, 4.0]);
        yard.agent("leader", [-3.0, 0.0], json!({"speed": 2}));
        yard.agent("dog", [-8.0, 0.0], json!({"follow": "leader"}));
        yard.until("dog", "arrived", 4);
        let target = yard.at([8.0, 0.0]);
        yard.game
            .set("leader", "nav_agent", json!({"target": target}));
        yard.until("leader", "arrived", 12);
        yard.game.step(60);
        assert_eq!(yard.state("dog"), "arrived");
        assert_near(yard.position("leader"), [8.0, 0.0], 0.15);
        assert_near(yard.position("dog"), [8.0, 0.0], 1.3);
        yard.game.call("world.despawn", json!({"entity": "leader"}));
        yard.game.step(5);
        let gone = yard
            .events()
            .iter()
            .filter(|event| event["reason"] == "gone");
        assert_eq!(gone.count(), 1);
    });
}

#[test]
fn nothing_pushes_it_off_the_mesh() {
    in_both(&[], |yard| {
        yard.doorway(1.5);
        yard.wall("pillar", [6.0, 6.0], [2.0, 2.0]);
        yard.walker("a", [-3.0, 0.0], [9.0, 9.0]);
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let reach = [0.3, 0.3, 3.0, 60.0][random.usize(..4)];
            let shoved = yard
                .position("a")
                .map(|part| part + (random.f64() - 0.5) * reach);
            yard.put("a", shoved);
            yard.game.step(1);
            let at = yard.position("a");
            assert!(yard.off_mesh(at) < 0.01, "{shoved:?} left it at {at:?}");
        }
        yard.until("a", "arrived", 15);
    });
}

#[test]
fn a_steady_push_does_not_squeeze_it_through_a_wall() {
    let mut yard = Yard::new(&[]);
    yard.wall("wall", [0.0, 0.0], [0.02, 6.0]);
    yard.agent("a", [-2.0, 0.0], json!({}));
    for _ in 0..20 {
        yard.game.step(1);
        let [x, y] = yard.position("a");
        assert!(x < 0.0);
        yard.put("a", [x + 0.7, y]);
    }
}

#[test]
fn an_obstacle_that_lands_on_it_moves_it_aside() {
    let mut yard = Yard::new(&[]);
    yard.agent("a", [1.0, 0.0], json!({}));
    yard.game.step(1);
    yard.wall("crate", [0.0, 0.0], [4.0, 4.0]);
    yard.game.step(60);
    assert_near(yard.position("a"), [4.0 + RADIUS, 0.0], 0.25);
}

#[test]
fn it_climbs_a_ramp_to_the_floor_above_it() {
    let mut yard = Yard::new(&[]);
    yard.block(
        "deck",
        [6.0, 0.0],
        [4.0, 4.0],
        [2.8, 3.0],
        json!({"nav_source": {}}),
    );
    let ramp =
        json!({"position": [-2, 1.4, 0], "rotation": [0, 0, 20.556], "scale": [8.6, 0.2, 3]});
    yard.game.spawn_entity(
        "ramp",
        json!({"transform": ramp, "collider3d": {}, "nav_source": {}}),
    );
    yard.agent("a", [6.0, 0.0], json!({"target": [6, 3, 0], "offset": 0.5}));
    yard.until("a", "arrived", 15);
    let [x, y, z] = yard.game.position("a");
    assert_near([x, z], [6.0, 0.0], 0.11);
    assert!((y - 3.5).abs() < 0.15, "{y}");
}

#[test]
fn a_child_walks_in_the_worlds_space_5_km_out() {
    let mut yard = Yard::bare(false, &[]);
    yard.floor("floor", [5000.0, -5000.0], [10.0, 10.0]);
    yard.wall("wall", [5000.0, -5000.0], [0.25, 3.0]);
    let frame = json!({"position": [4995, 0, -5000], "rotation": [0, 90, 0], "scale": [2, 2, 2]});
    yard.game.spawn_entity("frame", json!({"transform": frame}));
    yard.agent("a", [0.0, 0.0], json!({"target": [5005, 0, -5000]}));
    yard.game
        .call("world.update", json!({"entity": "a", "parent": "frame"}));
    yard.until("a", "arrived", 8);
    let placement = yard.game.call("world.placement", json!({"entity": "a"}));
    assert_near(yard.point(&placement["position"]), [5005.0, -5000.0], 0.11);
}

#[test]
fn without_a_level_it_says_so_once_and_starts_when_one_comes() {
    let mut yard = Yard::bare(false, &[]);
    yard.walker("a", [0.0, 0.0], [3.0, 0.0]);
    yard.game.step(10);
    assert_eq!(yard.state("a"), "off_mesh");
    assert!(
        yard.game
            .await_log("agents cannot walk")
            .contains("nav_source")
    );
    yard.floor("floor", [0.0, 0.0], [5.0, 5.0]);
    yard.until("a", "arrived", 5);
    assert_eq!(yard.game.finish().matches("agents cannot walk").count(), 1);
}

#[test]
fn a_small_budget_delays_paths_and_loses_none() {
    let mut yard = Yard::new(&[]);
    yard.project
        .configure(&["assets", "world", "navmesh: {settings: {budget: 2}}"]);
    yard.game.until("reconfigured", |game| {
        game.module("navmesh")["generation"] != 1
    });
    yard.doorway(3.0);
    let goals = yard.two_groups(5);
    let starts = yard.positions();
    yard.game.step(3);
    assert_near(yard.positions()[9], starts[9], 1e-4);
    yard.settle(30);
    assert_near(yard.positions()[9], goals[9], 0.5);
}

#[test]
fn it_explains_itself() {
    let mut yard = Yard::new(&["timeline"]);
    yard.wall("wall", [0.0, 0.0], [0.25, 4.0]);
    yard.walker("a", [-5.0, 1.0], [5.0, 1.0]);
    yard.game.step(5);
    let why = yard.game.call("timeline.why", json!({"entity": "a"}))["navigation"].take();
    assert_eq!(
        (&why["state"], &why["status"]),
        (&json!("moving"), &json!("complete"))
    );
    assert_eq!(yard.point(&why["target"]), [5.0, 1.0]);
    assert_near(yard.point(&why["path"][0]), [-0.5, 4.4], 0.5);
    assert!(
        why["remaining"]
            .as_f64()
            .is_some_and(|left| (12.0..13.0).contains(&left)),
        "{why}"
    );
}

#[test]
fn a_cost_below_one_is_refused_until_it_is_mended() {
    let mut yard = Yard::new(&[]);
    yard.walker("a", [0.0, 0.0], [3.0, 0.0]);
    yard.game
        .set("a", "nav_agent", json!({"costs": {"road": 0.5}}));
    let status = yard
        .game
        .call("world.status", json!({"entity": "a"}))
        .to_string();
    assert!(
        status.contains("0.5 in `costs` must be 1 or more"),
        "{status}"
    );
    yard.game
        .set("a", "nav_agent", json!({"costs": {"road": 1}}));
    yard.until("a", "arrived", 3);
}

#[test]
fn one_that_runs_after_a_faster_one_is_not_stuck() {
    let mut yard = Yard::new(&[]);
    yard.agent(
        "hare",
        [-8.0, 0.0],
        json!({"target": [11, 0, 0], "speed": 2}),
    );
    yard.agent(
        "hound",
        [-11.0, 0.0],
        json!({"follow": "hare", "speed": 1, "stuck_after": 1}),
    );
    yard.game.step(480);
    assert_near(yard.position("hound"), [-3.2, 0.0], 0.2);
    assert!(yard.events().is_empty());
}

#[test]
fn a_game_in_pixels_needs_only_its_own_sizes() {
    let mut yard = Yard::bare(true, &[]);
    yard.floor("floor", [0.0, 0.0], [400.0, 300.0]);
    yard.wall("wall", [0.0, 0.0], [16.0, 120.0]);
    for side in [-300.0, 300.0] {
        yard.agent(
            "",
            [side, 10.0],
            json!({"target": [-side, 10, 0], "radius": 12, "speed": 150}),
        );
    }
    assert!(yard.settle(8) > 23.0);
    assert_near(yard.positions()[0], [300.0, 10.0], 1.0);
}
