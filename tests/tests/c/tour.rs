//! Every part of the header, through the module in `frozen/`. With the header beside it, it is a
//! binary from the first release. With today's, it is a source from then.

use super::*;

const FROZEN: &str = "tests/tests/c/frozen";

#[test]
fn a_module_built_with_the_first_header_runs() {
    tour(C, FROZEN);
}

#[test]
fn its_source_runs_with_this_header() {
    tour("cc -std=c11 -O2", "sdk/c");
}

#[test]
fn its_source_runs_as_cxx() {
    tour(CXX, "sdk/c");
}

fn tour(compiler: &str, headers: &str) {
    let project = Project::with_modules(&["world", "tour: {settings: {greeting: ahoy}}"]);
    let text = source(&format!("{FROZEN}/tour.c"));
    install(
        &project,
        "tour",
        compile(&project, compiler, headers, &text),
    );
    let mut game = project.launch();
    values_cross_unchanged(&mut game);
    wrong_values_are_refused(&mut game);
    joins_hooks_and_messages_work(&mut game);
    entities_and_commands_are_reached(&mut game);
    assert_holds(&game.finish(), &["ahoy from C", "goodbye from C"]);
}

fn values_cross_unchanged(game: &mut Game) {
    let defaults = json!({
        "flag": true, "tiny": -2, "small": 0, "whole": 0, "large": 0, "speed": 1.5, "exact": 0.0,
        "flat": [0.0, 0.0], "place": [1.0, 2.0, 3.0], "plane": [0.0, 0.0, 0.0, 0.0],
        "turn": [0.0, 0.0, 0.0], "tint": [0.5, 0.0, 0.0, 1.0], "other": null, "model": "",
        "label": "plain", "mood": "alert", "badge": {"rank": 3, "weight": 0.0}, "marks": [], "medals": [],
    });
    assert_eq!(game.call("tour.echo", json!({})), defaults);
    assert_eq!(game.call("tour.echo", json!({"integer": 4}))["whole"], 4);
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..50 {
        let label: String = (0..random.u8(0..3))
            .map(|_| random.char('\u{1}'..))
            .collect();
        let marks: Vec<i32> = (0..random.u8(0..=4)).map(|_| random.i32(..)).collect();
        let badge = json!({"rank": random.u8(..), "weight": random.f64()});
        let mood = random.choice(["idle", "alert", "angry"]);
        let given = json!({
            "flag": random.bool(), "tiny": random.i8(..), "small": random.u16(..), "whole": random.i32(..),
            "large": random.i64(..), "speed": 0.25, "exact": random.f64(), "flat": [1.0, 2.0],
            "place": [3.0, 4.0, 5.0], "plane": [6.0, 7.0, 8.0, 9.0], "turn": [10.0, 20.0, 30.0],
            "tint": [0.1, 0.2, 0.3, 0.4], "other": "12", "model": "a/b.obj", "label": label,
            "mood": mood, "badge": badge, "marks": marks, "medals": vec![&badge; random.usize(0..=2)],
        });
        assert_eq!(game.call("tour.echo", given.clone()), given);
    }
}

fn wrong_values_are_refused(game: &mut Game) {
    let cases = [
        (json!({"sped": 1}), "speed"),
        (json!({"speed": -1}), "at least 0"),
        (json!({"speed": 101}), "at most 100"),
        (json!({"tiny": 200}), "from -128 to 127"),
        (json!({"mood": "alret"}), "alert"),
        (
            json!({"label": "twelve bytes"}),
            "`Everything.label` has room for 11 bytes of text, and got 12",
        ),
        (
            json!({"marks": [1, 2, 3, 4, 5]}),
            "`Everything.marks` has room for 4 items, and got 5",
        ),
    ];
    for (params, cause) in cases {
        assert_holds(&game.refusal("tour.echo", params), &[cause]);
    }
    assert_holds(
        &game.refusal("tour.where", json!({})),
        &["`name` is missing"],
    );
}

fn joins_hooks_and_messages_work(game: &mut Game) {
    let marked = |all| json!({"transform": {}, "tour.marked": {}, "tour.all": all});
    let ann = game.spawn_entity("ann", marked(json!({"speed": 2})));
    game.spawn_entity("bob", json!({"transform": {}, "tour.all": {"whole": -4}}));
    game.spawn_entity("cy", marked(json!({"tiny": 9})));
    game.spawn_entity("dee", marked(json!({})));
    let status = game.call("world.status", json!({"entity": "bob"}));
    assert_holds(&status.to_string(), &["-4 is below zero"]);
    game.call("bus.watch", json!({"topic": "tour.glance"}));
    game.step(2);
    game.reload("tour");
    game.step(1);
    // The loop is left at `cy`, whose writes are kept.
    let reached = ["ann", "bob", "cy", "dee"].map(|name| game.position(name)[0]);
    assert_eq!(reached, [6.0, 0.0, 4.5, 0.0]);
    let all = game.get("ann", "tour.all");
    let written = json!(["other", "mood", "badge", "label", "marks"].map(|field| &all[field]));
    let badge = json!({"rank": 3, "weight": 1.5});
    assert_eq!(written, json!([ann, "angry", badge, "step 2", [7, 7, 7]]));
    game.set("dee", "tour.all", json!({"small": 1}));
    game.call("world.despawn", json!({"entity": "dee"}));
    let tally = game.call("tour.tally", json!({}));
    let counts = json!(["heard", "started", "stopped", "step"].map(|field| &tally[field]));
    // Each of the loop's six writes restarted its component, and the write of a live field didn't.
    assert_eq!(counts, json!([6, 3 + 6, 1 + 6, 2]));
    assert_ne!(tally["luck"], 0);
    let glances = game.call("bus.take", json!({"topic": "tour.glance"}));
    assert_eq!(glances[0], json!({"amount": 1}));
}

fn entities_and_commands_are_reached(game: &mut Game) {
    let (ann, place) = (json!({"name": "ann"}), json!([6.0, 0.0, 0.0]));
    assert_eq!(game.call("tour.where", ann.clone())["position"], place);
    game.call("tour.succeed", ann.clone());
    assert_eq!(game.get("ann", "tour.marked"), Value::Null);
    let list = game.call("world.list", json!({}));
    let newest = list.as_array().unwrap().last().unwrap()["id"].as_str();
    assert_eq!(game.get(newest.unwrap(), "transform")["position"], place);
    game.call("tour.succeed", ann.clone());
    assert_holds(
        &game.refusal("tour.where", ann.clone()),
        &["cannot tell: ", "ann"],
    );
    assert_holds(
        &game.refusal("tour.succeed", ann),
        &["nobody is called ann"],
    );
    game.call("kernel.pause", json!({"paused": false}));
    game.call("tour.halt", json!({}));
    assert_eq!(game.call("kernel.status", json!({}))["paused"], true);
}
