//! Shapes, scale, layers, and what a bad collider does.

use fastrand::Rng;
use keel_tests::{Value, json};

use crate::space::{Space, assert_near, in_both, xy};

const WEDGE: [[f64; 2]; 3] = [[0.0, 0.0], [2.0, 0.0], [2.0, 2.0]];

/// A slab from x = 0 to 4 whose top is at y = 1, with a front so that it shows along Z.
const SLAB: &str = "v 0 1 -2\nv 0 1 2\nv 4 1 2\nv 4 1 -2\nv 0 0 2\nv 4 0 2\nf 1 2 3 4\nf 2 5 6 3\n";

#[test]
fn each_shape_comes_to_rest_at_its_own_height() {
    in_both(|space| {
        space.floor();
        let mut shapes = vec![
            (json!({"half_extents": [0.5, 0.2]}), 0.2),
            (json!({"shape": "ball", "radius": 0.3}), 0.3),
            (
                json!({"shape": "capsule", "radius": 0.3, "half_height": 0.4}),
                0.7,
            ),
            (
                json!({"shape": "convex", "points": [[-1, -0.6], [1, -0.6], [0, 1]]}),
                0.6,
            ),
            (json!({"offset": [0, -1]}), 1.5),
        ];
        if space.dimensions == 3 {
            shapes.push((json!({"shape": "cylinder", "half_height": 0.25}), 0.25));
        }
        for (at, (shape, _)) in shapes.iter().enumerate() {
            let (place, body) = (
                json!({"position": [at * 4, 2]}),
                json!({"lock_rotation": true}),
            );
            space.spawn(
                &format!("shape{at}"),
                json!({"transform": place, "body": body, "collider": shape}),
            );
        }
        space.step(120);
        for (at, (_, height)) in shapes.iter().enumerate() {
            assert_near(space.position(&format!("shape{at}"))[1], *height, 0.01);
        }
    });
}

#[test]
fn a_polyline_holds_a_box() {
    let lines = [
        json!([[-2, 0], [2, 0]]),
        json!([[-2, 0, -0.3], [2, 0, -0.3], [2, 0, 0.3], [-2, 0, 0.3]]),
    ];
    in_both(|space| {
        let line = json!({"shape": "polyline", "points": lines[space.dimensions - 2]});
        let collider = format!("collider{}d", space.dimensions);
        space
            .game
            .spawn_entity("line", json!({"transform": {}, collider: line}));
        space.crate_at("crate", [0.0, 1.0], json!({}));
        space.step(120);
        assert_near(space.position("crate")[1], 0.5, 0.02);
    });
}

#[test]
fn a_mesh_holds_a_box_also_when_mirrored() {
    in_both(|space| {
        space.add_module("assets");
        space.project.write("slab.obj", SLAB);
        let mesh = json!({"shape": "mesh", "asset": "slab.obj"});
        space.spawn(
            "slab",
            json!({"transform": {"position": [1, 0]}, "collider": mesh}),
        );
        space.spawn(
            "mirrored",
            json!({"transform": {"position": [-1, 0], "scale": [-1, 2]}, "collider": mesh}),
        );
        space.crate_at("right", [3.0, 4.0], json!({}));
        space.crate_at("left", [-3.0, 4.0], json!({}));
        space.step(120);
        assert_near(space.position("right")[1], 1.5, 0.01);
        assert_near(space.position("left")[1], 2.5, 0.01);
        // Each touches two triangles.
        assert_eq!(space.phases(), ["begin", "begin"]);
    });
}

#[test]
fn scale_is_right_from_the_start_and_through_parents() {
    in_both(|space| {
        space.open(json!([
            {"name": "root", "components": {"transform": {"scale": [2, 2]}}},
            {"name": "middle", "parent": "root", "components": {"transform": {"position": [5, 0], "scale": [1, 3]}}},
            {"name": "leaf", "parent": "middle", "components": {"transform": {}, "collider": {"offset": [0, 1]}}},
            {"name": "egg", "components": {"transform": {"scale": [1, 4]}, "collider": {"shape": "ball"}}},
        ]));
        assert_eq!(space.top_at(10.9), Some(9.0));
        assert_eq!(space.top_at(11.1), None);
        assert_near(space.top_at(0.0).expect("the egg"), 2.0, 0.02);
        assert_eq!(space.top_at(0.6), None);
        space.set("root", "transform", json!({"scale": [1, 1]}));
        assert_eq!((space.top_at(5.0), space.top_at(10.0)), (Some(4.5), None));
    });
}

#[test]
fn a_negative_scale_mirrors() {
    in_both(|space| {
        let wedge = json!({"shape": "convex", "points": WEDGE, "offset": [1, 0]});
        space.spawn(
            "wedge",
            json!({"transform": {"scale": [-1, 1]}, "collider": wedge}),
        );
        assert_near(space.top_at(-2.5).expect("the wedge"), 1.5, 1e-3);
        assert_eq!(space.top_at(2.5), None);
    });
}

#[test]
fn child_colliders_make_one_body() {
    in_both(|space| {
        space.open(json!([
            {"name": "left", "parent": "table", "components": {"transform": {"position": [-2, -1]}, "collider": {}}},
            {"name": "table", "components": {"transform": {"position": [0, 4], "scale": [2, 2]}, "body": {}}},
            {"name": "right", "parent": "table", "components": {"transform": {"position": [2, -1]}, "collider": {}}},
        ]));
        space.floor();
        space.step(120);
        assert_near(space.position("table")[1], 3.0, 0.01);
        assert_eq!(space.position("left"), [-2.0, -1.0]);
        let (contacts, table) = (space.contacts(), space.id("table"));
        assert_eq!(contacts.len(), 2);
        assert!(
            contacts
                .iter()
                .all(|contact| contact["body_a"] == table && contact["a"] != table)
        );

        for leg in ["left", "right"] {
            space.set(leg, "collider", json!({"half_extents": [0.5, 0.25]}));
        }
        space.step(120);
        assert_near(space.position("table")[1], 2.5, 0.01);
    });
}

#[test]
fn layers_choose_what_touches() {
    in_both(|space| {
        space.floor();
        space.set(
            "floor",
            "collider",
            json!({"layer": "ground", "ignores": ["ghost"]}),
        );
        let colliders = [
            ("plain", json!({}), true),
            ("ghost", json!({"layer": "ghost"}), false),
            ("picky", json!({"collides_with": ["ground"]}), true),
            ("aloof", json!({"collides_with": ["water"]}), false),
        ];
        for (at, (name, collider, _)) in colliders.iter().enumerate() {
            space.spawn(
                name,
                json!({"transform": {"position": [at * 2, 1]}, "body": {}, "collider": collider}),
            );
        }
        space.step(60);
        for (name, _, lands) in colliders {
            assert_eq!(space.position(name)[1] > 0.0, lands, "{name}");
        }
    });
}

#[test]
fn one_layer_too_many_is_refused() {
    let mut space = Space::new(3, json!({}));
    for layer in 0..=32 {
        space.spawn(
            &format!("on{layer}"),
            json!({"collider": {"layer": format!("layer{layer}")}}),
        );
    }
    assert_eq!(space.inactive("on31", "collider"), None);
    space.assert_inactive("on32", "collider", "`layer32`: at most 32");
}

#[test]
fn a_bad_shape_is_inactive_with_its_reason() {
    in_both(|space| {
        space.add_module("assets");
        let cases = [
            (json!({"half_extents": [0.5, 0]}), "`half_extents`"),
            (json!({"shape": "ball", "radius": -1}), "`radius`"),
            (json!({"shape": "ball", "radius": 1e30}), "`radius`"),
            (json!({"shape": "capsule", "radius": 0}), "`radius`"),
            (json!({"shape": "convex"}), "enclose nothing"),
            (
                json!({"shape": "convex", "points": [[1, 1], [1, 1], [1, 1]]}),
                "enclose nothing",
            ),
            (
                json!({"shape": "convex", "points": [[0, 0], [1, 1], [2, 2]]}),
                "enclose nothing",
            ),
            (json!({"shape": "polyline"}), "two different `points`"),
            (json!({"shape": "mesh"}), "needs an `asset`"),
            (
                json!({"shape": "mesh", "asset": "missing.obj"}),
                "missing.obj",
            ),
        ];
        for (collider, cause) in cases {
            let entity = space.spawn(
                "bad",
                json!({"transform": {}, "body": {}, "collider": collider}),
            );
            space.step(1);
            space.assert_inactive(&entity, "collider", cause);
            assert_eq!(space.top_at(0.0), None);
        }
    });
}

#[test]
fn a_zero_scale_is_inactive_until_it_is_mended() {
    in_both(|space| {
        space.open(json!([
            {"name": "root", "components": {"transform": {"scale": [1, 0]}}},
            {"name": "leaf", "parent": "root", "components": {"transform": {}, "collider": {}}},
        ]));
        for _ in 0..2 {
            space.assert_inactive("leaf", "collider", "`scale`");
            assert_eq!(space.top_at(0.0), None);
            space.set("root", "transform", json!({"scale": [1, 1]}));
            assert_eq!(space.inactive("leaf", "collider"), None);
            assert_eq!(space.top_at(0.0), Some(0.5));
            space.step(1);
            space.set("root", "transform", json!({"scale": [0, 1]}));
        }
    });
}

#[test]
fn a_nan_stops_its_own_component_and_nothing_else() {
    let cases = [
        (
            "position",
            "collider",
            "transform",
            json!({"position": [0, 3]}),
        ),
        ("scale", "collider", "transform", json!({"scale": [1, 1]})),
        (
            "half_extents",
            "collider",
            "collider",
            json!({"half_extents": [0.5, 0.5]}),
        ),
        ("velocity", "body", "body", json!({"velocity": [0, 0]})),
    ];
    in_both(|space| {
        space.add_module("physics_probe");
        space.floor();
        space.crate_at("bystander", [0.0, 0.5], json!({}));
        for (field, stopped, component, mended) in &cases {
            let victim = space.crate_at("victim", [0.0, 1.5], json!({}));
            space.step(10);
            space
                .game
                .call("probe.poison", json!({"entity": victim, "field": field}));
            space.step(3);
            space.assert_inactive("victim", stopped, &format!("`{field}` holds NaN"));
            assert_near(space.position("bystander")[1], 0.5, 0.01);
            space.set("victim", component, mended.clone());
            space.step(90);
            assert_near(space.position("victim")[1], 1.5, 0.02);
            assert_eq!(space.open_contacts(), 2);
            space.despawn("victim");
        }
    });
}

#[test]
fn no_size_mass_or_speed_brings_the_module_down() {
    let seeds = std::env::var("KEEL_SEEDS").map_or(1, |count| count.parse().expect("a count"));
    in_both(|space| {
        for seed in 0..seeds {
            space.open(json!([]));
            space.block("shelf", [-1e5, 0.0], [1.0, 0.5]);
            let apart = json!({"layer": "apart", "collides_with": ["apart"]});
            space.spawn(
                "bystander",
                json!({"transform": {"position": [-1e5, 1]}, "body": {}, "collider": apart}),
            );
            space.set("shelf", "collider", json!({"layer": "apart"}));
            let mut random = Rng::with_seed(seed);
            let mut before = Value::Null;
            for _ in 0..25 {
                before = space.spawn("", extreme(&mut random, before)).into();
                space.step(3);
            }
            assert_eq!(
                space.game.module(&space.module())["state"],
                "running",
                "seed {seed}: {}",
                space.game.log()
            );
            assert_near(space.position("bystander")[1], 1.0, 0.02);
        }
    });
}

/// Components whose numbers are often far too small or too large.
fn extreme(random: &mut Rng, other: Value) -> Value {
    let shape = ["box", "ball", "capsule", "convex", "polyline"][random.usize(..5)];
    let kind = ["dynamic", "dynamic", "kinematic"][random.usize(..3)];
    let joint = ["fixed", "hinge", "slider", "ball", "spring"][random.usize(..5)];
    let jointed = random.bool();
    let mut n = || match random.u32(..4) {
        0 => 10f64.powi(random.i32(-9..=9)),
        _ => random.f64() * 2.0,
    };
    json!({
        "transform": {"position": [n(), n()], "scale": [-n(), n()], "rotation": n()},
        "body": {"kind": kind, "velocity": [n(), n()], "angular_velocity": n(), "mass": n(), "continuous": true},
        "collider": {
            "shape": shape, "half_extents": [n(), n()], "radius": n(), "half_height": n(),
            "points": [[n(), n()], [n(), -n()], [-n(), n()]], "density": n(), "friction": n(),
        },
        "joint": {"enabled": jointed, "kind": joint, "other": other, "anchor": [n(), n()], "stiffness": n()},
        "character": {"velocity": [n(), n()], "step_height": n()},
    })
}

#[test]
fn each_of_many_boxes_is_where_its_corners_say() {
    let mut space = Space::new(2, json!({}));
    let points = json!([[-20, -1], [20, 0], [10, 0], [10.02, 9]]);
    space.spawn("tiles", json!({"transform": {"position": [0, 1]}, "collider": {"shape": "boxes", "points": points}}));
    space.spawn(
        "ball",
        json!({"transform": {"position": [-5, 1.5]}, "body": {}, "collider": {"shape": "ball"}}),
    );
    space.step(1);
    let [x, y] = xy(&space.contacts()[0]["point"]);
    assert_near(x, -5.0, 1e-3);
    assert_near(y, 1.0, 1e-3);

    let (body, character) = (json!({"kind": "kinematic"}), json!({"velocity": [12, 0]}));
    space.spawn("hero", json!({"transform": {"position": [0, 2]}, "body": body, "collider": {}, "character": character}));
    let bullet = json!({"velocity": [300, 0], "continuous": true, "gravity_scale": 0});
    space.spawn("bullet", json!({"transform": {"position": [0, 7]}, "body": bullet, "collider": {"shape": "ball", "radius": 0.02}}));
    space.step(60);
    assert_near(space.position("hero")[0], 9.49, 0.005);
    assert_near(space.position("hero")[1], 1.51, 0.005);
    assert_near(space.position("bullet")[0], 9.98, 0.01);

    space.set("tiles", "collider", json!({"points": [[0, 0], [0, 1]]}));
    space.assert_inactive("tiles", "collider", "no width");
}
