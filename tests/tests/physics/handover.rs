//! The example add-on takes over from rapier, and hands back.

use keel_tests::{json, library};

use crate::space::{Space, assert_near, number};

fn hand_to_the_add_on(space: &mut Space) {
    space.rewrite_entry(json!({"library": library("simple_physics")}));
    let running = space.game.module("physics3d");
    assert!(
        running["library"].to_string().contains("simple_physics"),
        "{running}"
    );
}

#[test]
fn each_implementation_ends_the_contacts_that_it_began() {
    let mut space = Space::new(3, json!({}));
    space.add_module("assets");
    space.project.write(
        "level.obj",
        "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n",
    );
    space.spawn(
        "level",
        json!({"transform": {}, "collider": {"shape": "mesh", "asset": "level.obj"}}),
    );
    space.crate_at("crate", [1.0, 0.5], json!({}));
    space.step(5);
    hand_to_the_add_on(&mut space);
    space.step(60);
    assert_near(space.position("crate")[1], 0.5, 0.01);
    space.reconfigure(json!({}));
    space.step(5);
    assert_eq!(space.phases(), ["begin", "end", "begin", "end", "begin"]);
}

#[test]
fn a_consumer_of_the_service_is_served_by_either() {
    let mut space = Space::new(3, json!({}));
    space.add_module("physics_probe");
    let floor = space.floor();
    hand_to_the_add_on(&mut space);
    let ray = json!({"origin": [9, 3, 0], "direction": [0, -1, 0]});
    let hits = space.game.call("probe.cast_rays", json!({"rays": [ray]}));
    assert_eq!(hits[0]["entity"], floor);
    assert_near(number(&hits[0]["distance"]), 3.0, 1e-3);
    space.spawn(
        "shot",
        json!({"transform": {"position": [0, 5]}, "probe.launch": {"impulse": [4, 0]}}),
    );
    space.step(1);
    assert_eq!(space.get("shot", "probe.launch")["seen"], true);
    assert_near(space.velocity("shot")[0], 4.0, 1e-4);

    let refusal = space.game.refusal("probe.cast_ray_all", ray.clone());
    assert!(refusal.contains("cast_ray_all"), "{refusal}");
    space.reconfigure(json!({}));
    assert_eq!(
        space.game.call("probe.cast_ray_all", ray)[0]["entity"],
        floor
    );
}
