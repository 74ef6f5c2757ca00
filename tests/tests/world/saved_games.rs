//! A running game in a file.

use keel_tests::json;

use crate::stage::{PROBED, Stage, says};

const MODULES: &[&str] = &["assets", "world", "physics3d", "world_probe", "world_play"];
const PILE: &str = "
entities:
- components: {transform: {}, collider3d: {shape: box, half_extents: [9, 0.5, 9]}}
- {name: low, prefab: crate.yaml, components: {transform: {position: [0, 1.5, 0]}}}
- {name: high, prefab: crate.yaml, components: {transform: {position: [0.6, 3, 0.2]}}}
- {name: hen, components: {transform: {}, play.wander: {reach: 1}, probe.node: {}}}
";
const CRATE: &str = "entities: [{components: {body3d: {kind: dynamic}, collider3d: {shape: box}}}]";

#[test]
fn another_process_goes_on_exactly_as_the_first() {
    let mut s = Stage::opened(MODULES, &[("pile.yaml", PILE), ("crate.yaml", CRATE)]);
    s.call("world.set_global", json!({"name": "score", "value": 3}));
    s.step(40);
    assert_eq!(
        s.call("game.save", json!({"path": "saves/one"}))["frame"],
        40
    );
    s.call("game.save", json!({"path": "saves/two"}));
    let [one, two] =
        ["one", "two"].map(|n| std::fs::read(s.project.path("saves").join(n)).unwrap());
    assert!(one == two, "saving twice gives the same bytes");
    let moving = s.position("high");
    let go_on = |s: &mut Stage| [0, 1, 60].map(|frames| (s.step(frames), s.hash()));
    let expected = go_on(&mut s);
    assert_ne!(s.position("high"), moving);
    s.relaunch();
    s.hooks();
    s.call("game.load", json!({"path": "saves/one"}));
    assert_eq!(go_on(&mut s), expected);
    s.despawn("hen");
    s.expect("stop hen");
}

#[test]
fn a_game_loads_with_a_module_absent_and_its_components_wake_later() {
    let mut s = Stage::new(PROBED, &[]);
    s.nodes(&[("a", "plain: 4")]);
    s.call("game.save", json!({"path": "one"}));
    s.project.configure(&["world"]);
    s.relaunch();
    s.call("game.load", json!({"path": "one"}));
    assert_eq!(s.why("a"), "no running module declares it");
    s.hooks();
    s.configure(PROBED);
    s.expect("start a");
    assert_eq!(s.get("a", "probe.node")["plain"], 4);
}

#[test]
fn a_damaged_file_is_refused_and_the_game_goes_on() {
    let mut s = Stage::new(PROBED, &[]);
    s.nodes(&[("a", "")]);
    s.call("game.save", json!({"path": "slot1"}));
    let good = std::fs::read(s.project.path("slot1")).unwrap();
    s.nodes(&[("b", "")]);
    let hash = s.hash();
    let mut refused = |bytes: &[u8], cause: &str| {
        s.project.write("bad", bytes);
        says(
            s.refusal("game.load", json!({"path": "bad"})),
            &["bad: ", cause],
        );
    };
    refused(b"", "not a saved game");
    refused(b"format: 1\nentities: []\n", "not a saved game");
    refused(b"keel saved game, format: 2\n", "newer");
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let (mut flipped, at) = (good.clone(), random.usize(27..good.len()));
        flipped[at] ^= 1 << random.u8(..8);
        refused(&flipped, "damaged");
        refused(&good[..at], "damaged");
    }
    says(
        s.refusal("game.load", json!({"path": "solt1"})),
        &["did you mean `slot1`"],
    );
    assert_eq!(s.hash(), hash);
}
