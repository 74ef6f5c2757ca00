//! Saving a file, and what becomes of the old code.

use keel_tests::json;

use crate::Playing;

const COUNTER: &str = "
public class Counter : Script
{
    public int Shown;
    readonly List<int> added = [];

    protected override void OnUpdate()
    {
        added.Add(1);
        Shown = added.Sum();
    }
}";

fn counting() -> Option<Playing> {
    let mut game = Playing::start(COUNTER, &[])?;
    game.script("a", "Counter", json!({}));
    Some(game)
}

fn count(game: &mut Playing) -> u64 {
    game.step(1);
    game.get("a", "script.Counter")["shown"].as_u64().unwrap()
}

#[test]
fn two_hundred_reloads_keep_the_fields_and_leave_nothing_behind() {
    let Some(mut game) = counting() else { return };
    let mut heaps = Vec::new();
    for round in 1..=200 {
        assert_eq!(count(&mut game), round * (round + 1) / 2);
        game.edit(&[(&format!("Add({round})"), &format!("Add({})", round + 1))]);
        if round % 50 == 0 {
            let status = game.status();
            assert_eq!(
                (&status["loads"], &status["memory"]["old_builds"]),
                (&json!(round + 1), &json!(0))
            );
            heaps.push(status["memory"]["heap"].as_u64().unwrap());
        }
    }
    assert!(heaps[3] < heaps[0] + (2 << 20), "{heaps:?}");
    game.finish_clean();
}

#[test]
fn a_build_that_pins_itself_gets_a_warning_and_is_still_replaced() {
    let Some(mut game) = counting() else { return };
    let pins = [
        "AppDomain.CurrentDomain.ProcessExit += (_, _) => added.Clear();",
        "new System.Threading.Thread(() => { while (true) System.Threading.Thread.Sleep(1000); }).Start();",
    ];
    for (round, pin) in (1..).zip(pins) {
        let pinning = format!("{pin} Shown =");
        game.edit(&[("Shown =", &pinning)]);
        assert_eq!(count(&mut game), 2 * round - 1);
        game.edit(&[(&pinning, "Shown =")]);
        assert_eq!(count(&mut game), 2 * round);
        assert_eq!(game.status()["memory"]["old_builds"], round);
    }
    let log = game.game.finish();
    assert_eq!(log.matches("cannot be unloaded").count(), 2, "{log}");
}

#[test]
fn a_save_is_enough_and_a_broken_one_leaves_the_old_code_running() {
    let Some(mut game) = counting() else { return };
    game.save(&[
        ("Add(1)", "Add(10)"),
        ("\n", "\r\n"),
        ("public class", "\u{feff}public class"),
    ]);
    game.source = game.source.trim_start().to_owned();
    game.save(&[]);
    game.await_log("the new C# is running");
    assert_eq!(count(&mut game), 10);

    game.save(&[("Add(10)", "Add(ten)")]);
    let error = game.await_log("'ten'");
    assert!(
        error.contains(&format!("{}:19: ", game.place_of("ten"))),
        "{error}"
    );
    assert_eq!(game.refusal("csharp.build", json!({})).lines().count(), 1);
    assert_eq!(count(&mut game), 20);
    game.reload("csharp");
    assert_eq!(
        count(&mut game),
        30,
        "a successor carries on with the last good build"
    );

    game.project.write(
        "More Code/Ten.CS",
        "static class Big { public const int Ten = 100; }",
    );
    game.project.write("obj/Stray.cs", "not C#");
    game.edit(&[("(ten)", "(Big.Ten)")]);
    assert_eq!(count(&mut game), 130);

    game.save(&[(
        "public int Shown;",
        "public int Shown = World.Tagged(\"x\").Count;",
    )]);
    let refusal = game.refusal("csharp.build", json!({}));
    assert!(
        refusal.contains("`Counter` cannot be made") && refusal.contains("use OnCreate"),
        "{refusal}"
    );
    assert_eq!(count(&mut game), 230);
    assert_eq!(game.status()["memory"]["old_builds"], 0);
}

#[test]
fn a_missing_class_keeps_its_public_fields_until_it_returns() {
    let Some(mut game) = counting() else { return };
    game.set("a", "script.Counter", json!({"shown": 41}));
    game.edit(&[("class Counter", "class Other")]);
    game.await_log("`Counter` is gone");
    assert_eq!(count(&mut game), 41);
    game.edit(&[("class Other", "class Counter"), ("= added.Sum()", "++")]);
    assert_eq!(count(&mut game), 42);

    std::fs::remove_file(game.project.path("scripts/Game.cs")).unwrap();
    game.call("csharp.build", json!({}));
    assert_eq!(count(&mut game), 42);
    game.touch();
    assert_eq!(count(&mut game), 43);
}

#[test]
fn a_renaming_that_is_undone_keeps_the_instances() {
    let Some(mut game) = counting() else { return };
    let renamed = "[Was(\"Counter\")] public class Tally";
    assert_eq!(count(&mut game), 1);
    game.edit(&[("public class Counter", renamed)]);
    game.step(1);
    game.edit(&[(renamed, "public class Counter")]);
    assert_eq!(count(&mut game), 3);
    game.finish_clean();
}

#[test]
fn a_scene_that_names_a_class_that_has_gone_gets_an_error() {
    let Some(mut game) = counting() else { return };
    game.edit(&[("class Counter", "class Counted")]);
    let scene = "entities: [{components: {script.Counter: {}}}]";
    game.project.write("next.yaml", scene);
    game.call("scene.open", json!({"path": "next.yaml"}));
    let line = game.await_log("unknown script class `Counter`; did you mean `Counted`?");
    assert!(line.starts_with("error"), "{line}");
}

#[test]
fn an_edit_after_a_rewind_runs_on_the_old_state_and_outlasts_the_next_rewind() {
    let Some(mut game) = Playing::start(COUNTER, &["timeline"]) else {
        return;
    };
    game.script("a", "Counter", json!({}));
    game.call("timeline.record", json!({}));
    game.step(20);
    game.call("timeline.seek", json!({"frame": 5}));
    game.edit(&[("Add(1)", "Add(100)")]);
    assert_eq!(count(&mut game), 105);
    game.call("timeline.seek", json!({"frame": 2}));
    assert_eq!(count(&mut game), 300);
}
