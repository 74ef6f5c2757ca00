//! Agents that drive a character controller.

use keel_tests::json;

use crate::yard::{Point, Yard, assert_near, in_both};

const PHYSICS: &[&str] = &["physics3d", "physics2d: {settings: {gravity: [0, 0]}}"];

pub fn character(yard: &mut Yard, name: &str, [x, y]: Point, to: Point) {
    let agent = json!({"target": yard.at(to)});
    let components = match yard.flat {
        true => json!({
            "transform": {"position": [x, y, 0]}, "body2d": {"kind": "kinematic"},
            "collider2d": {"shape": "circle", "radius": 0.35}, "character2d": {}, "nav_agent": agent,
        }),
        false => json!({
            "transform": {"position": [x, 1.2, y]}, "body3d": {"kind": "kinematic"},
            "collider3d": {"shape": "capsule", "radius": 0.35, "half_height": 0.5}, "character3d": {}, "nav_agent": agent,
        }),
    };
    yard.game.spawn_entity(name, components);
}

#[test]
fn two_characters_pass_in_a_doorway_while_physics_keeps_them_on_the_ground() {
    in_both(PHYSICS, |yard| {
        yard.doorway(1.5);
        character(yard, "a", [-5.0, 3.0], [5.0, 3.0]);
        character(yard, "b", [5.0, -3.0], [-5.0, -3.0]);
        yard.settle(12);
        assert_near(yard.position("a"), [5.0, 3.0], 0.15);
        assert_near(yard.position("b"), [-5.0, -3.0], 0.15);
        if !yard.flat {
            assert!((yard.game.position("a")[1] - 0.86).abs() < 0.02);
            assert_eq!(yard.game.get("a", "character3d")["grounded"], true);
        }
    });
}

#[test]
fn a_wall_that_the_mesh_lacks_gets_it_stuck() {
    in_both(PHYSICS, |yard| {
        yard.block("glass", [0.0, 0.0], [0.1, 5.0], [0.0, 2.0], json!({}));
        character(yard, "a", [-3.0, 0.0], [3.0, 0.0]);
        yard.until("a", "stuck", 6);
        let velocity = yard.game.get("a", "nav_agent")["velocity"].take();
        assert_near(yard.point(&velocity), [0.0, 0.0], 0.1);
        yard.game.call("world.despawn", json!({"entity": "glass"}));
        yard.until("a", "arrived", 3);
    });
}

#[test]
fn a_body_that_is_flung_at_the_edge_stays_on_the_mesh() {
    let mut yard = Yard::new(PHYSICS);
    let components = json!({
        "transform": {"position": [9, 0.5, 0]}, "body3d": {"velocity": [30, 0, 2], "gravity_scale": 0},
        "collider3d": {"shape": "sphere", "radius": 0.3}, "nav_agent": {"offset": 0.5},
    });
    yard.game.spawn_entity("a", components);
    for _ in 0..30 {
        yard.game.step(1);
        let at = yard.position("a");
        assert!(yard.off_mesh(at) < 0.01, "{at:?}");
    }
    assert!(yard.position("a")[0] > 11.0);
}

#[test]
fn a_character_whose_agent_is_disabled_stands_still() {
    let mut yard = Yard::new(PHYSICS);
    character(&mut yard, "a", [-8.0, 0.0], [8.0, 0.0]);
    yard.game.step(60);
    yard.game.set("a", "nav_agent", json!({"enabled": false}));
    let stopped = yard.position("a");
    yard.game.step(30);
    assert_near(yard.position("a"), stopped, 1e-3);
    yard.game.set("a", "nav_agent", json!({"enabled": true}));
    yard.until("a", "arrived", 6);
}
