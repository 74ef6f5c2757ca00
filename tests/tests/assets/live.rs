//! Files that change, break, go and come while the game runs.

use std::fs;

use super::*;

/// Returns once every change made so far has been dealt with.
fn catch_up(project: &Project, game: &mut Game) {
    let next = total(game, "clock.sum").unwrap_or(0) + 1;
    project.write("clock.sum", next.to_string());
    await_total(game, "clock.sum", next);
}

#[test]
fn a_change_shows_under_every_spelling() {
    let (project, mut game) = launch(&[("data/a.sum", "1 add=b.txt"), ("data/b.txt", "10")]);
    let handle = import(&mut game, "data/a.sum")["handle"].take();
    let spellings = [
        "DATA/A.sum",
        handle.as_str().expect("a handle"),
        "data/a.sum",
    ];
    game.call("probe.load", json!({"assets": spellings}));
    let revision = game.call("probe.revision", json!({}));
    project.write("data/b.txt", "20");
    await_total(&mut game, "data/a.sum", 21);
    assert_eq!(spellings.map(|name| total(&mut game, name)), [Some(21); 3]);
    assert_ne!(game.call("probe.revision", json!({})), revision);
    game.step(1);
    let changes = game.call("probe.tally", json!({}))["changes"].take();
    assert_eq!(changes, json!(spellings.map(|name| format!("0 {name}"))));
}

#[test]
fn a_change_that_leaves_the_content_alone_is_no_change() {
    let (project, mut game) = launch(&[("a.sum", "3")]);
    assert_eq!(total(&mut game, "a.sum"), Some(3));
    project.write("a.sum", "1 2");
    catch_up(&project, &mut game);
    game.step(1);
    assert_eq!(
        game.call("probe.tally", json!({}))["changes"],
        json!(["0 clock.sum"])
    );
}

#[test]
fn a_broken_or_removed_file_keeps_its_last_good_version_with_one_report() {
    let (project, mut game) = launch(&[("a.obj", TRIANGLE)]);
    let good = data(&mut game, "a.obj");
    for _ in 0..2 {
        project.write("a.obj", "v 0 0");
        catch_up(&project, &mut game);
        game.reload("assets");
        assert_eq!(data(&mut game, "a.obj"), good);
    }
    assert_has(&listed(&mut game, "a.obj")["error"].to_string(), "a.obj:1:");
    fs::remove_file(project.path("a.obj")).expect("a removal");
    for _ in 0..2 {
        catch_up(&project, &mut game);
        assert_eq!(data(&mut game, "a.obj"), good);
    }
    project.write("a.obj", TRIANGLE.replace("1 0 0", "2 0 0"));
    game.until("was it mended", |game| data(game, "a.obj") != good);
    assert_eq!(listed(&mut game, "a.obj")["error"], Value::Null);
    let log = game.finish();
    assert_eq!(log.matches("a.obj:1:").count(), 1, "{log}");
    assert_eq!(
        log.matches("a.obj: there is no such file").count(),
        1,
        "{log}"
    );
}

#[test]
fn a_missing_asset_warns_once_and_is_picked_up_when_it_appears() {
    let (project, mut game) = launch(&[]);
    game.call("probe.follow", json!({"asset": "new/folder/a.sum"}));
    game.step(2);
    project.write("new/folder/b.sum", "");
    catch_up(&project, &mut game);
    project.write("new/folder/a.sum", "4");
    await_total(&mut game, "new/folder/a.sum", 4);
    game.step(1);
    let tally = game.call("probe.tally", json!({}));
    assert_eq!(tally["seen"], json!([-1, -1, 4]));
    assert_has(&tally["changes"].to_string(), "2 new/folder/a.sum");
    assert_eq!(game.finish().matches("new/folder/a.sum").count(), 1);
}

#[test]
fn a_reload_loses_nothing_though_the_file_and_the_cache_are_gone() {
    let (project, mut game) = launch(&[("a.sum", "1")]);
    assert_eq!(total(&mut game, "a.sum"), Some(1));
    fs::remove_file(project.path("a.sum")).expect("a removal");
    fs::remove_dir_all(project.path(".keel/assets")).expect("a removal");
    game.reload("assets");
    assert_eq!(total(&mut game, "a.sum"), Some(1));
    project.write("a.sum", "2");
    await_total(&mut game, "a.sum", 2);
}

#[test]
fn running_a_game_writes_only_the_cache() {
    let (project, mut game) = launch(&[("a.obj", TRIANGLE)]);
    data(&mut game, "a.obj");
    listed(&mut game, "a.obj");
    game.call("asset.check", json!({}));
    game.finish();
    let entries = fs::read_dir(project.folder()).expect("a folder").flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    names.sort();
    assert_eq!(names, [".keel", "a.obj", "keel.yaml"]);
}

#[cfg(unix)]
#[test]
fn a_read_only_project_runs_and_imports() {
    use std::os::unix::fs::PermissionsExt;
    let project = project();
    project.write("a.obj", TRIANGLE);
    let set_mode = |mode| fs::set_permissions(project.folder(), fs::Permissions::from_mode(mode));
    set_mode(0o555).expect("a mode");
    assert_eq!(import(&mut project.launch(), "a.obj")["triangles"], 1);
    assert_eq!(fs::read_dir(project.folder()).expect("a folder").count(), 2);
    set_mode(0o755).expect("a mode");
}
