//! The same games in both languages, and the code in the manual.

use std::fs;

use keel_tests::{Game, Project, Value, json, repository};

use crate::{Playing, has_dotnet, hashes};

const MODULES: &[&str] = &["assets", "input", "physics3d"];

/// Each step's hash, and all that the scripts told each other.
fn play(game: &mut Game, mut between: impl FnMut(&mut Game, usize)) -> (Vec<String>, Value) {
    let topic = json!({"topic": "script.message"});
    game.call("bus.watch", topic.clone());
    game.call("scene.open", json!({"path": "scenes/main.yaml"}));
    let hashes = hashes(game, 300, |game, step| {
        if step % 100 >= 98 {
            game.call("input.key", json!({"key": "Space", "down": step % 2 == 0}));
        }
        between(game, step);
    });
    (hashes, game.call("bus.take", topic))
}

#[test]
fn both_languages_play_one_game_alike_through_every_kind_of_reload() {
    let folder = repository().join("tests/fixtures/script_game");
    let names = ["scenes/main.yaml", "scenes/coin.yaml"];
    let texts = names.map(|name| fs::read_to_string(folder.join(name)).unwrap());
    let scenes = [0, 1].map(|at| (names[at], &*texts[at]));
    let source = include_str!("scripts/Twin.cs");
    let Some(mut csharp) = Playing::with_files(source, MODULES, &scenes) else {
        return;
    };
    let rust = Project::with_modules(&[MODULES, &["world", "scripting", "script_game"]].concat());
    scenes
        .iter()
        .for_each(|(name, text)| _ = rust.write(name, text));
    let expected = play(&mut rust.launch(), |_, _| {});
    for event in ["minted", "coin", "gone", "bounce", "left"] {
        assert!(
            expected.1.to_string().contains(&format!("\"{event}\"")),
            "{event}"
        );
    }

    let found = play(&mut csharp.game, |game, step| match step % 40 {
        9 => _ = game.reload("csharp"),
        19 => _ = game.reload("scripting"),
        31 => {
            csharp
                .project
                .write("scripts/Game.cs", format!("{source}// {step}"));
            game.call("csharp.build", json!({}));
        }
        _ => {}
    });
    assert_eq!(found.1, expected.1);
    assert_eq!(found.0, expected.0);
    csharp.finish_clean();
}

#[test]
fn vectors_rotations_and_random_numbers_have_rusts_bits() {
    let Some(mut game) = Playing::start(include_str!("scripts/Maths.cs"), &["csharp_maths"]) else {
        return;
    };
    game.spawn_entity("both", json!({"script.Maths": {}, "script.RustMaths": {}}));
    let [found, expected] =
        ["script.Maths", "script.RustMaths"].map(|class| game.get("both", class));
    for at in 0..10_000 {
        assert!(found["results"][at].is_number());
        assert_eq!(found["results"][at], expected["results"][at], "result {at}");
    }
}

#[test]
fn the_first_game_can_be_won_and_the_manuals_code_compiles() {
    if !has_dotnet() {
        return;
    }
    let example = repository().join("examples/first_game_csharp");
    let read = |name: &str| fs::read_to_string(example.join(name)).unwrap();
    let input = "input: {settings: {axes: {sideways: {positive: [D]}, forward: {positive: [W]}}}}";
    let project =
        Project::with_modules(&["assets", "world", input, "physics3d", "scripting", "csharp"]);
    for name in ["scenes/main.yaml", "assets/coin.yaml"] {
        project.write(name, read(name));
    }
    let manual = fs::read_to_string(repository().join("docs/csharp.md")).unwrap();
    let blocks = manual.split("```csharp\n").skip(1);
    let blocks: Vec<&str> = blocks
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    for name in ["Player", "Coin", "Mint"] {
        let script = read(&format!("scripts/{name}.cs"));
        assert!(
            blocks.contains(&&*script),
            "the manual lacks the example's {name}"
        );
    }
    for (at, block) in blocks.iter().enumerate() {
        project.write(format!("scripts/{at}.cs"), block);
    }

    let mut game = project.launch_with(&["keel.yaml", "--scene", "scenes/main.yaml"]);
    game.call("csharp.build", json!({}));
    game.call("input.key", json!({"key": "W", "down": true}));
    game.step(80);
    assert_eq!(game.get("score", "label")["text"], "Score: 5");
    game.call("input.key", json!({"key": "W", "down": false}));
    let starts_again = (0..100).any(|_| {
        game.step(5);
        game.get("score", "label")["text"] == "Score: 0"
    });
    assert!(starts_again, "the ball has rolled off the table");
    let log = game.finish();
    assert!(!log.contains("error") && !log.contains("warn"), "{log}");
}
