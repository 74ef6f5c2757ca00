//! Agents among agents.

use std::f64::consts::TAU;

use keel_tests::json;

use crate::yard::{RADIUS, Yard, assert_near, distance, in_both, tightest};

/// Two agents that are nearer than this overlap by a tenth.
const TOUCHING: f64 = RADIUS * 1.8;

#[test]
fn two_that_meet_exactly_head_on_pass_without_touching() {
    in_both(&[], |yard| {
        yard.walker("a", [-6.0, 0.0], [6.0, 0.0]);
        yard.walker("b", [6.0, 0.0], [-6.0, 0.0]);
        assert!(yard.settle(5) > RADIUS * 2.0);
        assert_near(yard.position("a"), [6.0, 0.0], 0.11);
        assert_near(yard.position("b"), [-6.0, 0.0], 0.11);
    });
}

#[test]
fn those_that_start_on_one_spot_part_and_arrive_the_same_way_each_time() {
    let run = || {
        let mut yard = Yard::new(&[]);
        let goals = (0..12).map(|at| [8.0, f64::from(at) * 1.2 - 7.0]);
        for (at, goal) in goals.clone().enumerate() {
            yard.walker(&at.to_string(), [0.0, 0.0], goal);
        }
        yard.game.step(20);
        assert!(yard.settle(10) > TOUCHING);
        yard.game.step(120);
        goals
            .zip(yard.positions())
            .for_each(|(goal, at)| assert_near(at, goal, 0.3));
        yard.game.hash()
    };
    assert_eq!(run(), run());
}

#[test]
fn a_circle_swaps_sides() {
    let mut yard = Yard::new(&[]);
    for at in 0..32 {
        let (sine, cosine) = (TAU * f64::from(at) / 32.0).sin_cos();
        yard.walker(
            &at.to_string(),
            [cosine * 9.0, sine * 9.0],
            [cosine * -9.0, sine * -9.0],
        );
    }
    assert!(yard.settle(20) > TOUCHING);
}

#[test]
fn two_groups_get_through_one_doorway() {
    for (flat, width) in [(false, 1.2), (false, 2.0), (true, 1.5)] {
        let mut yard = Yard::bare(flat, &[]);
        yard.floor("floor", [0.0, 0.0], [12.0, 12.0]);
        yard.doorway(width);
        let goals = yard.two_groups(20);
        assert!(yard.settle(60) > TOUCHING);
        yard.game.step(240);
        (yard.positions().into_iter().zip(goals)).for_each(|(at, goal)| assert_near(at, goal, 1.0));
    }
}

#[test]
fn in_a_corridor_for_one_a_whole_file_backs_out() {
    let mut yard = Yard::new(&[]);
    for side in [-1.0, 1.0] {
        yard.wall("side", [0.0, side * 6.6], [4.0, 6.0]);
        for at in (0..4).map(f64::from) {
            yard.walker("", [side * (0.6 + at), 0.0], [side * -9.0, at * 1.5 - 2.0]);
        }
    }
    assert!(yard.settle(45) > TOUCHING);
}

#[test]
fn many_with_one_goal_gather_round_it_and_keep_still() {
    let mut yard = Yard::new(&[]);
    for at in 0..60 {
        let start = [f64::from(at / 10) - 11.0, f64::from(at % 10) - 5.0];
        yard.walker(&at.to_string(), start, [4.0, 0.0]);
    }
    assert!(yard.settle(20) > TOUCHING);
    yard.game.step(300);
    let rest = yard.positions();
    rest.iter().for_each(|at| assert_near(*at, [4.0, 0.0], 6.0));
    yard.game.step(60);
    assert_eq!(yard.positions(), rest);
    assert_eq!(yard.event_kinds(), ["arrived"; 60]);
}

#[test]
fn one_who_stands_in_a_doorway_makes_way_and_steps_back() {
    let mut yard = Yard::new(&[]);
    yard.doorway(1.2);
    yard.agent("idler", [0.0, 0.0], json!({}));
    yard.walker("a", [-4.0, 0.0], [6.0, 0.0]);
    assert!(yard.settle(12) > TOUCHING);
    yard.game.step(300);
    assert_near(yard.position("idler"), [0.0, 0.0], 0.15);
}

#[test]
fn one_of_a_higher_priority_holds_the_doorway_and_the_other_is_stuck() {
    let mut yard = Yard::new(&[]);
    yard.doorway(1.2);
    yard.agent("sentry", [0.0, 0.0], json!({"priority": 90}));
    yard.walker("a", [-4.0, 0.0], [6.0, 0.0]);
    yard.until("a", "stuck", 8);
    yard.game.step(240);
    assert_near(yard.position("sentry"), [0.0, 0.0], 1e-3);
    yard.game
        .set("sentry", "nav_agent", json!({"target": [3, 0, 5]}));
    yard.settle(6);
    assert_eq!(yard.event_kinds(), ["stuck", "arrived", "arrived"]);
}

#[test]
fn the_lower_priority_gives_more_way() {
    let mut yard = Yard::new(&[]);
    yard.doorway(1.2);
    yard.agent(
        "page",
        [-1.0, 0.0],
        json!({"target": [3, 0, 3], "priority": 1}),
    );
    let king = yard.agent("king", [1.0, 0.0], json!({"target": [-4, 0, 0]}));
    yard.settle(12);
    assert_eq!(yard.events()[0]["agent"], king);
}

#[test]
fn agents_on_other_floors_and_those_not_solid_ignore_each_other() {
    let mut yard = Yard::new(&[]);
    yard.block(
        "deck",
        [0.0, 0.0],
        [8.0, 3.0],
        [2.1, 2.2],
        json!({"nav_source": {}}),
    );
    yard.walker("below", [-6.0, 0.0], [6.0, 0.0]);
    yard.agent(
        "ghost",
        [6.0, 0.0],
        json!({"target": [-6, 0, 0], "solid": false}),
    );
    let above =
        json!({"transform": {"position": [6, 2.2, 0]}, "nav_agent": {"target": [-6, 2.2, 0]}});
    yard.game.spawn_entity("above", above);
    for _ in 0..50 {
        yard.game.step(5);
        assert!(yard.positions().iter().all(|[_, y]| y.abs() < 1e-3));
        assert!(yard.game.position("above")[1] > 2.0 && yard.game.position("below")[1] < 0.2);
    }
    assert_eq!(yard.event_kinds(), ["arrived"; 3]);
}

#[test]
fn the_small_keep_clear_of_a_giant() {
    let mut yard = Yard::new(&[]);
    yard.agent(
        "giant",
        [6.0, 0.0],
        json!({"radius": 2, "target": [-7, 0, 0], "speed": 2}),
    );
    for at in (0..5).map(f64::from) {
        yard.walker("", [-6.0, at - 2.0], [9.0, at - 2.0]);
    }
    for _ in 0..100 {
        yard.game.step(6);
        let all = yard.positions();
        assert!(all[1..].iter().all(|small| distance(*small, all[0]) > 2.3));
    }
    assert_eq!(yard.event_kinds(), ["arrived"; 6]);
}

#[test]
fn random_crowds_among_random_pillars_all_arrive_on_the_mesh() {
    for seed in 0..4 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut anywhere = || [(); 2].map(|()| random.f64() * 22.0 - 11.0);
        let mut yard = Yard::new(&[]);
        (0..8).for_each(|_| yard.wall("", anywhere(), [0.4, 1.2]));
        let mut spots = Vec::new();
        while spots.len() < 120 {
            spots.push(anywhere());
            if tightest(&spots) < 1.0 || yard.off_mesh(spots[spots.len() - 1]) > 1e-3 {
                spots.pop();
            }
        }
        spots
            .chunks(2)
            .for_each(|trip| _ = yard.walker("", trip[0], trip[1]));
        assert!(yard.settle(30) > TOUCHING, "seed {seed}");
        assert!(
            yard.positions()
                .into_iter()
                .all(|at| yard.off_mesh(at) < 0.01),
            "seed {seed}"
        );
    }
}

#[test]
fn hundreds_that_are_put_on_one_spot_spread_out_and_come_to_rest() {
    let mut yard = Yard::new(&[]);
    let entity = "  - components: {transform: {}, nav_agent: {}}\n";
    let text = format!("entities:\n{}", entity.repeat(200));
    yard.game
        .call("scene.load", json!({"text": text, "add": true}));
    yard.game.step(900);
    let rest = yard.positions();
    assert!(tightest(&rest) > TOUCHING, "{}", tightest(&rest));
    yard.game.step(30);
    assert_eq!(yard.positions(), rest);
}
