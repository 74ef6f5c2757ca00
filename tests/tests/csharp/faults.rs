//! Scripts that go wrong.

use keel_tests::json;

use crate::Playing;

const SLIPS: [(&str, &str); 7] = [
    ("throw", "InvalidOperationException: on purpose"),
    ("null", "NullReferenceException"),
    ("divide", "DivideByZeroException"),
    ("stale", "there is no entity 1"),
    ("lacking", "has no `light`"),
    ("load", "use World.OpenScene"),
    ("absent", "physics2d"),
];

#[test]
fn an_exception_stops_one_instance_until_the_next_reload() {
    let Some(mut game) = Playing::start(include_str!("scripts/Clumsy.cs"), &[]) else {
        return;
    };
    let gone = game.spawn_entity("gone", json!({"transform": {}}));
    for (slip, _) in SLIPS {
        game.script(slip, "Clumsy", json!({"slip": slip, "other": gone}));
    }
    for slip in ["thread", "print"].into_iter().chain(["fine"; 20]) {
        game.script("", "Clumsy", json!({"slip": slip}));
    }
    game.script("last", "Clumsy", json!({}));
    game.call("world.despawn", json!({"entity": gone}));
    game.step(3);
    assert_eq!(game.position("last")[0], 3.0);
    for (slip, cause) in SLIPS {
        assert_eq!(game.position(slip)[0], 1.0);
        let line = game.await_log(&format!("`Clumsy` on `{slip}`"));
        assert!(line.contains(cause), "{line}");
    }
    let place = game.place_of("case \"throw\"");
    game.await_log(&format!("at Clumsy.OnUpdate() in {place}"));
    game.await_log("not from another thread");
    game.await_log("printed");

    game.call("world.despawn", json!({"entity": "null"}));
    assert_eq!(game.global("destroyed"), 1);
    game.edit(&[("case \"throw\"", "case \"mended\"")]);
    game.step(2);
    assert_eq!(
        (game.position("throw")[0], game.position("stale")[0]),
        (3.0, 2.0)
    );
    assert_eq!(game.status()["memory"]["old_builds"], 0);
    assert!(!game.game.finish().contains("at Keel."));
}

#[cfg(unix)]
#[test]
fn a_signal_still_ends_the_game_in_order() {
    for signal in ["-INT", "-TERM"] {
        let Some(mut game) = Playing::start(include_str!("scripts/Clumsy.cs"), &[]) else {
            return;
        };
        game.script("a", "Clumsy", json!({"slip": "print"}));
        game.step(1);
        let mut kill = std::process::Command::new("kill");
        assert!(
            kill.args([signal, &game.pid().to_string()])
                .status()
                .unwrap()
                .success()
        );
        let (status, log) = game.wait();
        assert!(status.success(), "{status}: {log}");
        assert_eq!(game.project.temporary().read_dir().unwrap().count(), 0);
    }
}
