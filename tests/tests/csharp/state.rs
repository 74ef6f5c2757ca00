//! Private fields, across reloads and snapshots.

use keel_tests::{Game, json};

use crate::{Playing, hashes};

fn restore(game: &mut Game, snapshot: &keel_tests::Value) {
    game.call(
        "snapshot.restore",
        json!({"snapshot": snapshot["snapshot"]}),
    );
}

#[test]
fn no_reload_or_restore_changes_what_follows() {
    let Some(mut playing) = Playing::start(include_str!("scripts/Hoard.cs"), &[]) else {
        return;
    };
    let scene = "entities:
      - {name: hoard, components: {script.Hoard: {}}}
      - {name: friend, components: {transform: {}, script.Friend: {}}}
      - {name: asleep, components: {transform: {}, script.Friend: {enabled: false}}}
      - {name: late, components: {transform: {}, script.Friend: {}}}";
    playing.call("scene.load", json!({"text": scene}));
    let start = playing.call("snapshot.take", json!({}));
    let expected = hashes(&mut playing, 120, |_, _| {});
    assert_ne!(expected[118], expected[119], "{}", playing.log());
    assert!(playing.get("hoard", "script.Hoard")["woken"].as_u64() > Some(50));

    let mut random = fastrand::Rng::with_seed(6);
    let Playing {
        game,
        project,
        source,
    } = &mut playing;
    restore(game, &start);
    let found = hashes(game, 120, |game, step| match random.u8(..16) {
        0 => _ = game.reload("csharp"),
        1 => _ = game.reload("scripting"),
        2 => {
            project.write("scripts/Game.cs", format!("{source}// {step}"));
            game.call("csharp.build", json!({}));
        }
        3..10 => {
            let here = game.call("snapshot.take", json!({}));
            game.step(random.u64(1..4));
            restore(game, &here);
        }
        _ => {}
    });
    assert_eq!(found, expected, "{}", playing.log());
    playing.finish_clean();
}

#[test]
fn fields_follow_their_names_into_new_code_and_the_newest_code_runs_after_a_rewind() {
    let Some(mut game) = Playing::start(include_str!("scripts/Growing.cs"), &[]) else {
        return;
    };
    game.script("a", "Growing", json!({"speed": 10}));
    game.step(2);
    let before = game.call("snapshot.take", json!({}));
    game.step(1);
    game.edit(&[
        ("int steps;", "string added = \"new\"; double steps;"),
        ("int renamed;", "[Was(\"renamed\")] int other;"),
        ("(renamed, retyped,", "(other, retyped,"),
        ("{renamed}", "{added} {other}"),
        ("int retyped;", "Value retyped = 5;"),
        ("Calm, Angry", "Asleep, Calm, Angry"),
        (
            "public int Coins;",
            "public bool Open = true; public long Coins; public Purse() { }",
        ),
        ("List<int> first = [];", ""),
        ("second = first =", "second ="),
        ("public int Speed", "[Was(\"Speed\")] public int Pace"),
        ("+= Speed", "+= Pace * 0.25"),
    ]);
    game.step(1);
    assert_eq!(
        game.get("a", "script.Growing")["report"],
        "32.5 new 7 5 Angry 9 3"
    );
    assert!(
        game.await_log("`Growing.retyped`")
            .contains("starts afresh")
    );
    restore(&mut game, &before);
    game.step(1);
    assert_eq!(
        game.get("a", "script.Growing")["report"],
        "22.5 new 7 5 Angry 9 3"
    );
}

#[test]
fn what_cannot_be_kept_is_named() {
    let Some(mut game) = Playing::start(include_str!("scripts/Leaky.cs"), &[]) else {
        return;
    };
    game.script("a", "Leaky", json!({}));
    game.call("snapshot.take", json!({}));
    let log = game.game.finish();
    let warned = [
        "`Leaky.dice` holds a `System.Random`",
        "`Leaky.hooks.Call` holds a `System.Action`",
        "`Leaky.Total` is a mutable static",
        "`Leaky.Everyone` is a mutable static",
        "`Leaky.Other` is public",
        "a `System.Text.StringBuilder` in a field",
    ];
    for warning in warned {
        assert_eq!(log.matches(warning).count(), 1, "{warning} in {log}");
    }
    assert_eq!(log.matches("warn").count(), warned.len(), "{log}");
}
