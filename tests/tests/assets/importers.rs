//! Importers of add-ons, the workers that run them, and the cache.

use std::fs;

use super::*;

/// How many files were imported, and how many came from the cache.
fn counts(game: &mut Game) -> [u64; 2] {
    let progress = game.call("asset.progress", json!({}));
    ["imported", "cached"].map(|key| progress[key].as_u64().expect("a count"))
}

#[test]
fn an_add_on_imports_its_own_kind_and_the_longest_extension_wins() {
    let (_project, mut game) = launch(&[
        ("data/a.sum.txt", "1 2 add=..\\B.txt picture=a.png"),
        ("b.txt", "40"),
    ]);
    let imported = import(&mut game, "data/a.sum.txt");
    assert_eq!(imported["kind"], "probe.sum");
    assert_eq!(imported["refers"], json!(["data/a.png"]));
    assert_eq!(total(&mut game, "data/a.sum.txt"), Some(43));
    assert_eq!(import(&mut game, "b.txt")["kind"], "text");
}

#[test]
fn a_panic_in_an_importer_fails_only_that_file() {
    let (_project, mut game) = launch(&[("bad.sum", "panic=oops"), ("good.sum", "1")]);
    assert_has(&refusal(&mut game, "bad.sum"), "oops");
    assert_eq!(total(&mut game, "good.sum"), Some(1));
}

#[test]
fn a_file_loads_once_its_importer_is_added() {
    let project = Project::with_modules(&["assets"]);
    project.write("a.sum", "5");
    let mut game = project.launch();
    assert_has(&refusal(&mut game, "a.sum"), "no importer");
    project.configure(&["assets", "assets_probe"]);
    await_total(&mut game, "a.sum", 5);
}

#[test]
fn the_game_runs_on_during_an_import_and_through_reloads() {
    for reloaded in ["assets_probe", "assets"] {
        let (project, mut game) = launch(&[("a.sum", "1")]);
        assert_eq!(total(&mut game, "a.sum"), Some(1));
        project.write("a.sum", "2 await=gate");
        let progress = |game: &mut Game| game.call("asset.progress", json!({}));
        game.until("did the import begin", |game| progress(game)["total"] == 1);
        assert_eq!(game.step(10), 10);
        game.reload(reloaded);
        assert_eq!(total(&mut game, "a.sum"), Some(1));
        assert_eq!(progress(&mut game)["done"], 0);
        project.write("gate", "");
        await_total(&mut game, "a.sum", 2);
    }
}

#[test]
fn progress_is_a_message_for_each_file() {
    let (_project, mut game) = launch(&[("a.sum", "1"), ("b.sum", "2")]);
    let topic = json!({"topic": "asset.progress"});
    game.call("bus.watch", topic.clone());
    game.call("probe.load", json!({"assets": ["a.sum", "b.sum", "A.sum"]}));
    game.step(1);
    let messages = game.call("bus.take", topic);
    let messages = messages.as_array().expect("a list").iter();
    let seen: Vec<Value> = messages.map(|m| json!([m["done"], m["total"]])).collect();
    assert_eq!(json!(seen), json!([[0, 2], [1, 2], [2, 2]]));
}

#[test]
fn the_cache_goes_by_the_content_of_every_file_that_was_read() {
    let project = project();
    for (main, other, expected, imports) in [
        ("1 add=b.txt", "10", 11, [1, 0]),
        ("1 add=b.txt", "10", 11, [0, 1]),
        ("1 add=b.txt", "20", 21, [1, 0]),
        ("2 add=b.txt", "20", 22, [1, 0]),
        ("1 add=b.txt", "20", 21, [0, 1]),
    ] {
        project.write("a.sum", main);
        project.write("b.txt", other);
        let mut game = project.launch();
        assert_eq!(
            (total(&mut game, "a.sum"), counts(&mut game)),
            (Some(expected), imports)
        );
    }
}

#[test]
fn a_damaged_or_unwritable_cache_only_costs_an_import() {
    let (project, mut game) = launch(&[("a.sum", "7")]);
    assert_eq!(total(&mut game, "a.sum"), Some(7));
    game.finish();
    for entry in fs::read_dir(project.path(".keel/assets/content")).expect("a cache") {
        let path = entry.expect("an entry").path();
        let mut bytes = fs::read(&path).expect("content");
        let at = bytes.len() - 20;
        bytes[at] ^= 1;
        fs::write(path, bytes).expect("damage");
    }
    let mut game = project.launch();
    assert_eq!(
        (total(&mut game, "a.sum"), counts(&mut game)),
        (Some(7), [1, 0])
    );
    game.finish();
    // Files in the folders' places stop every write, even by the superuser.
    fs::remove_dir_all(project.path(".keel")).expect("a removal");
    project.write(".keel", "");
    project.write("asset-handles", "");
    let mut game = project.launch();
    let handle = import(&mut game, "a.sum")["handle"].take();
    assert_eq!(
        total(&mut game, handle.as_str().expect("a handle")),
        Some(7)
    );
    assert_has(&game.finish(), "the handle of a.sum is not saved");
}
