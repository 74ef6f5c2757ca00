//! `examples/c_module`, and its swaps.

use super::*;

const SOURCE: &str = "examples/c_module/bumpers.c";

/// A copy of the example, with its module built.
fn copy() -> Project {
    let project = Project::default();
    for file in ["keel.yaml", "scenes/main.yaml"] {
        project.write(file, source(&format!("examples/c_module/{file}")));
    }
    build(&project, "bumpers", &source(SOURCE));
    project
}

fn launch(project: &Project) -> Game {
    project.launch_with(&["simulation", "--project", "."])
}

fn score(game: &mut Game) -> Value {
    game.call("bumpers.score", json!({}))
}

#[test]
fn pads_throw_balls_flash_and_score() {
    let project = copy();
    let mut game = launch(&project);
    game.call("bus.watch", json!({"topic": "bumpers.scored"}));
    game.step(35);
    assert_eq!(score(&mut game), json!({"total": 10}));
    assert!(game.get("ball 1", "body3d")["velocity"][1].as_f64() > Some(4.0));
    assert!(game.get("pad 1", "mesh")["color"][2].as_f64() > Some(0.7));
    // The fields that the module's structs leave out are as they were.
    assert_eq!(game.get("pad 1", "mesh")["asset"], "builtin:cube");
    let pad = game.call("world.get", json!({"entity": "pad 1"}))["id"].take();
    let sent = game.call("bus.take", json!({"topic": "bumpers.scored"}));
    assert_eq!(sent, json!([{"pad": pad, "total": 10}]));
    game.step(600);
    assert!(score(&mut game)["total"].as_u64() > Some(250));
    finish_quietly(game);
    let checked = project.output(&["check"]);
    assert!(checked.status.success(), "{checked:?}");
}

#[test]
fn new_code_carries_on_with_the_state_and_with_a_field_more() {
    let (project, text) = (copy(), source(SOURCE));
    let mut game = launch(&project);
    game.call("bumpers.set", json!({"total": 500}));
    let grown = edited(
        &text,
        &[
            (
                "    uint32_t total;\n} Score;",
                "double bonus; uint64_t sum;\n} Score;",
            ),
            (
                "KEEL_FIELD(total, \"The points so far.\")",
                "KEEL_FIELD(bonus, \"\"), KEEL_DEFAULT(1.5), KEEL_FIELD(sum, \"\"), KEEL_WAS(\"total\")",
            ),
            (
                "score->total += settings->points",
                "score->sum += 2 * settings->points",
            ),
            ("{pad, score->total}", "{pad, (uint32_t)score->sum}"),
            ("float kick;", "int hits; float kick;"),
            (
                "    KEEL_FIELD(kick,",
                "KEEL_FIELD(hits, \"\"), KEEL_FIELD(kick,",
            ),
            ("bumper.glow = 1;", "bumper.glow = 1; bumper.hits++;"),
        ],
    );
    rebuild(&project, &mut game, "bumpers", &grown);
    assert_eq!(score(&mut game), json!({"bonus": 1.5, "sum": 500}));
    game.step(35);
    assert_eq!(score(&mut game), json!({"bonus": 1.5, "sum": 520}));
    let pad = game.get("pad 1", "bumpers.pad");
    assert_eq!((&pad["hits"], &pad["kick"]), (&json!(1), &json!(6.0)));
    finish_quietly(game);
}

#[test]
fn a_reload_or_a_rewind_at_any_step_changes_no_later_hash() {
    let project = copy();
    let (mut plain, mut disturbed) = (launch(&project), launch(&project));
    let mut random = fastrand::Rng::with_seed(13);
    for _ in 0..30 {
        let steps = random.u64(1..8);
        disturbed.reload("bumpers");
        let snapshot = disturbed.call("snapshot.take", json!({}))["snapshot"].take();
        disturbed.step(9);
        disturbed.call("snapshot.restore", json!({"snapshot": snapshot}));
        assert_eq!(plain.step(steps), disturbed.step(steps));
        assert_eq!(plain.hash(), disturbed.hash());
        assert_eq!(score(&mut plain), score(&mut disturbed));
    }
    assert!(score(&mut plain)["total"].as_u64() >= Some(40));
    finish_quietly(disturbed);
}

#[test]
fn it_compiles_as_cxx_too() {
    compile(&Project::default(), CXX, "sdk/c", &source(SOURCE));
}
