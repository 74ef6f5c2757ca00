//! Range, the cone, filters and lines of sight.

use std::collections::BTreeSet;

use keel_tests::{Value, json};

use crate::yard::{NOTHING, Yard, assert_says};

#[test]
fn sees_what_is_in_range_and_in_the_cone() {
    let mut yard = Yard::new(&[]);
    yard.guard(json!({}));
    yard.target("ahead", [0., 0., -10.], json!({}));
    yard.target("on the edge", [3., 0., -3.], json!({}));
    yard.target("aside", [3.1, 0., -3.], json!({}));
    yard.target("above", [0., 4., -3.], json!({}));
    yard.target("far", [0., 0., -10.5], json!({}));
    yard.target("behind", [0., 0., 2.], json!({}));
    assert_eq!(yard.sensed(), ["on the edge", "ahead"]);
    assert_says(&yard.why("far"), "10.50 m away, and the range is 10 m");
    assert_says(&yard.why("behind"), "180.0 degrees");
    yard.set("guard", "transform", json!({"rotation": [0, 180, 0]}));
    assert_eq!(yard.sensed(), ["behind"]);
    yard.set("guard", "senses", json!({"fov": 360}));
    assert_eq!(yard.sensed().len(), 5);
    yard.set("guard", "senses", json!({"sight": false}));
    assert_eq!(yard.sensed(), NOTHING);
}

#[test]
fn holds_a_target_out_to_the_lose_range() {
    let mut yard = Yard::new(&[]);
    yard.guard(json!({"lose_range": 15}));
    yard.target("thief", [0.; 3], json!({}));
    for (distance, seen) in [(12., 0), (9., 1), (14.9, 1), (15.1, 0), (12., 0)] {
        yard.put("thief", [0., 0., -distance]);
        assert_eq!(yard.sensed().len(), seen, "at {distance}");
    }
}

#[test]
fn filters_by_team_and_type() {
    let mut yard = Yard::new(&[]);
    yard.guard(json!({}));
    yard.set(
        "guard",
        "perceivable",
        json!({"team": "red", "detectable": false}),
    );
    yard.target(
        "friend",
        [0., 0., -1.],
        json!({"team": "red", "types": ["soldier"]}),
    );
    yard.target(
        "foe",
        [0., 0., -2.],
        json!({"team": "blue", "types": ["player", "soldier"]}),
    );
    yard.target("crate", [0., 0., -3.], json!({}));
    yard.target("ghost", [0., 0., -4.], json!({"detectable": false}));
    assert_eq!(yard.sensed(), ["friend", "foe", "crate"]);
    assert_eq!(yard.percepts("guard")[1]["type"], "player");
    yard.set("guard", "senses", json!({"ignores_allies": true}));
    assert_eq!(yard.sensed(), ["foe", "crate"]);
    yard.set(
        "guard",
        "senses",
        json!({"ignores_allies": false, "sight_types": ["soldier"]}),
    );
    assert_eq!(yard.sensed(), ["foe", "friend"]);
    yard.set("guard", "senses", json!({"teams": ["red"]}));
    assert_eq!(yard.sensed(), ["friend"]);
    assert_says(&yard.why("foe"), "leaves out the team \"blue\"");
}

#[test]
fn a_wall_hides_a_target_until_one_of_its_points_shows() {
    let mut yard = Yard::new(&["physics3d"]);
    yard.guard(json!({"eye": [0, 1, 0]}));
    yard.target("thief", [0., 0., -6.], json!({"points": [[0, 0.5, 0]]}));
    yard.set(
        "guard",
        "collider3d",
        json!({"shape": "capsule", "offset": [0, 1, 0]}),
    );
    yard.set("thief", "collider3d", json!({}));
    assert_eq!(
        yard.sensed(),
        ["thief"],
        "neither's own collider is in the way"
    );
    yard.wall([0., 0., -3.], [2., 1.2, 0.1]);
    assert_eq!(yard.sensed(), NOTHING);
    assert_says(&yard.why("thief"), "(wall) is in the way");
    yard.set(
        "thief",
        "perceivable",
        json!({"points": [[0, 0.5, 0], [0, 1.8, 0]]}),
    );
    assert_eq!(yard.sensed(), ["thief"]);
    yard.set("thief", "transform", json!({"rotation": [0, 0, 90]}));
    assert_eq!(yard.sensed(), NOTHING, "its head lies down with it");
    yard.set("thief", "perceivable", json!({"world_axes": true}));
    assert_eq!(yard.sensed(), ["thief"]);
}

#[test]
fn only_solid_colliders_of_the_chosen_layers_block() {
    let mut yard = Yard::new(&["physics3d"]);
    yard.guard(json!({"blocked_by": ["stone"]}));
    yard.target("thief", [0., 0., -6.], json!({}));
    yard.wall([0., 0., -3.], [2., 2., 0.1]);
    assert_eq!(yard.sensed(), NOTHING);
    yard.set("wall", "collider3d", json!({"layer": "glass"}));
    assert_eq!(yard.sensed(), ["thief"]);
    yard.set(
        "wall",
        "collider3d",
        json!({"layer": "stone", "trigger": true}),
    );
    assert_eq!(yard.sensed(), ["thief"]);
}

#[test]
fn neither_the_floor_nor_the_body_around_an_eye_blinds_it() {
    let mut yard = Yard::new(&["physics3d"]);
    yard.wall([0., -1., 0.], [50., 1., 50.]);
    let body = json!({"transform": {}, "body3d": {"kind": "kinematic"}, "collider3d": {"half_extents": [0.3, 2, 0.3]}});
    yard.spawn_entity("body", body);
    yard.guard(json!({}));
    yard.target("thief", [0., 0., -6.], json!({}));
    assert_eq!(
        yard.sensed(),
        ["thief"],
        "with both on the floor, and the eye in another's collider"
    );
    yard.call("world.update", json!({"entity": "guard", "parent": "body"}));
    yard.put("guard", [0., 1.6, 0.]);
    assert_eq!(yard.sensed(), ["thief"]);
    yard.wall([0., 0., -3.], [2., 3., 0.1]);
    assert_eq!(yard.sensed(), NOTHING);
}

#[test]
fn a_wall_just_ahead_hides_what_is_far_away() {
    let mut yard = Yard::new(&["physics3d"]);
    yard.guard(json!({"sight_range": 1000}));
    yard.target("ship", [0., 0., -900.], json!({}));
    assert_eq!(yard.sensed(), ["ship"]);
    yard.wall([0., 0., -0.3], [2., 2., 0.1]);
    assert_eq!(yard.sensed(), NOTHING);
}

#[test]
fn a_flat_agent_ignores_depth_and_is_blocked_in_2d() {
    let mut yard = Yard::new(&["physics2d", "physics3d"]);
    yard.guard(json!({"flat": true}));
    yard.target("right", [5., 1., 40.], json!({}));
    yard.target("left", [-5., 0., 0.], json!({}));
    yard.target("up", [0., 5., 0.], json!({}));
    yard.wall([2., 0., 0.], [0.1, 3., 50.]);
    assert_eq!(yard.sensed(), ["right"]);
    yard.set("wall", "collider2d", json!({"half_extents": [0.1, 3]}));
    assert_eq!(yard.sensed(), NOTHING);
    yard.set("guard", "transform", json!({"scale": [-1, 1, 1]}));
    assert_eq!(
        yard.sensed(),
        ["left"],
        "a mirrored sprite looks the other way"
    );
    yard.set("guard", "senses", json!({"forward": [0, 1, 0]}));
    assert_eq!(yard.sensed(), ["up"]);
}

#[test]
fn a_component_that_cannot_work_says_why() {
    let mut yard = Yard::new(&[]);
    yard.guard(json!({"flat": true, "forward": [0, 0, -1]}));
    yard.target(
        "hydra",
        [1., 0., 0.],
        json!({"points": vec![[0, 1, 0]; 17]}),
    );
    assert_says(&yard.why("hydra"), "points nowhere");
    yard.set("guard", "senses", json!({"forward": null}));
    assert_says(&yard.why("hydra"), "`points` has 17; keep at most 16");
    yard.set("guard", "senses", json!({"addons": {"smell": -1}}));
    assert_says(&yard.why("hydra"), "`smell` is -1");
}

struct Looker {
    position: [f64; 3],
    turn: f64,
    range: f64,
    fov: f64,
    flat: bool,
}

impl Looker {
    fn random(random: &mut fastrand::Rng) -> Self {
        // Clusters far apart, one of them around the origin where the cells' signs change.
        let cluster = [0.0, 3000.0, -20_000.0][random.usize(..3)];
        Self {
            position: [0; 3].map(|_| cluster + f64::from(random.i32(-160..160)) / 8.0),
            turn: random.f64() * 360.0,
            range: 0.1 * 1000_f64.powf(random.f64()),
            fov: random.f64() * 360.0,
            flat: random.bool(),
        }
    }

    fn components(&self) -> Value {
        let rotation = if self.flat {
            [0., 0., self.turn]
        } else {
            [0., self.turn, 0.]
        };
        let senses = json!({
            "interval": 0, "capacity": 256, "flat": self.flat, "sight_range": self.range, "fov": self.fov,
        });
        json!({"transform": {"position": self.position, "rotation": rotation}, "senses": senses, "perceivable": {}})
    }

    fn sees(&self, other: &Self) -> bool {
        let [x, y, z] = [0, 1, 2].map(|axis| other.position[axis] - self.position[axis]);
        let (sin, cos) = self.turn.to_radians().sin_cos();
        let (ahead, z) = if self.flat {
            (x * cos + y * sin, 0.0)
        } else {
            (-x * sin - z * cos, z)
        };
        let distance = (x * x + y * y + z * z).sqrt();
        distance <= self.range && ahead >= distance * (self.fov / 2.0).to_radians().cos()
    }
}

#[test]
fn the_index_finds_what_a_test_of_every_pair_does() {
    let mut yard = Yard::new(&[]);
    for seed in 0..3 {
        let mut random = fastrand::Rng::with_seed(seed);
        let lookers: Vec<_> = (0..150).map(|_| Looker::random(&mut random)).collect();
        yard.open(lookers.iter().map(Looker::components));
        yard.step(1);
        let id = |value: &Value| value.as_str().unwrap().parse::<usize>().unwrap() - 1;
        let pair = |event: &Value| (id(&event["agent"]), id(&event["percept"]["target"]));
        let found: BTreeSet<_> = yard.messages().iter().map(pair).collect();
        let pairs = (0..lookers.len()).flat_map(|a| (0..lookers.len()).map(move |b| (a, b)));
        let expected: BTreeSet<_> = pairs
            .filter(|(a, b)| a != b && lookers[*a].sees(&lookers[*b]))
            .collect();
        assert!(expected.len() > 200);
        assert_eq!(found, expected, "seed {seed}");
    }
}

#[test]
fn a_2d_agent_that_is_not_flat_is_told_so() {
    let mut yard = Yard::new(&[]);
    yard.guard(json!({}));
    yard.target("thief", [3., 1., 0.], json!({}));
    yard.step(1);
    assert_says(&yard.why("thief"), "set `flat`");
}
