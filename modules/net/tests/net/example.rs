//! `examples/commons`.

use keel_tests::{Game, Project, Value, json, repository};

use crate::table::{active, has, joined, peek, status};

fn launch(project: &Project, preset: &str, net: &Value) -> Game {
    let example = repository().join("examples/commons");
    let config = json!({
        "extends": [example.join("keel.yaml"), preset],
        "project": example,
        "modules": {"net": {"settings": net}, "timeline": {"enabled": false}},
    });
    let name = format!("{}.yaml", fastrand::u64(..));
    project.write(&name, config.to_string());
    Game::spawn(&mut project.keel(&["run", "--rpc", &name]))
}

#[test]
fn each_player_walks_a_hero_and_the_servers_wardens_follow() {
    let project = Project::default();
    let mut server = launch(
        &project,
        "server",
        &json!({"listen": "127.0.0.1:0", "timeout": 60}),
    );
    let net = json!({"connect": status(&mut server)["address"], "timeout": 60});
    let [mut first, mut second] = [(); 2].map(|()| launch(&project, "simulation", &net));
    let (hero, other) = (
        format!("player {}", joined(&mut first)),
        format!("player {}", joined(&mut second)),
    );
    first.until("got its hero", |first| {
        active(first, &hero, "script.Hero") && has(first, &other)
    });
    assert!(!active(&mut first, &other, "script.Hero"));
    assert!(peek(&mut first, "west warden", "behavior").is_null());

    first.call("input.key", json!({"key": "A"}));
    second.until("saw it walk to the wall", |second| {
        peek(second, &hero, "transform")["position"][0].as_f64() < Some(1.5) && has(second, &hero)
    });
    assert!(first.position(&hero)[0] > 1.2);
    // A warden stays with the first player that it sees.
    second.until("saw a warden come", |second| {
        let wardens =
            ["west warden", "east warden", "north warden"].map(|name| second.position(name));
        let heroes = [&hero, &other].map(|name| second.position(name));
        let near =
            |[x, y, _]: &[f64; 3]| wardens.iter().any(|at| (at[0] - x).hypot(at[1] - y) < 1.6);
        heroes.iter().any(near)
    });

    let log = first.finish();
    second.until("saw it leave", |second| !has(second, &hero));
    for log in [log, second.finish(), server.finish()] {
        assert!(!log.contains("error") && !log.contains("warn"), "{log}");
    }
}
