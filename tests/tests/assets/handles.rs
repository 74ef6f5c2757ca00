//! Handles and old paths through moves, renames and merges.

use std::fs;

use super::*;

fn handle(game: &mut Game, path: &str) -> String {
    let handle = import(game, path)["handle"].take();
    handle.as_str().expect("a handle").to_owned()
}

fn rename(project: &Project, from: &str, to: &str) {
    let to = project.path(to);
    fs::create_dir_all(to.parent().expect("a folder")).expect("a folder");
    fs::rename(project.path(from), to).expect("a rename");
}

/// Launches as on another machine, which has the registry but not the cache.
fn launch_elsewhere(project: &Project) -> Game {
    _ = fs::remove_dir_all(project.path(".keel"));
    project.launch()
}

#[test]
fn a_handle_and_the_old_path_survive_a_rename_made_while_keel_was_not_running() {
    let (project, mut game) = launch(&[("a.sum", "1"), ("other.sum", "2")]);
    let first = handle(&mut game, "a.sum");
    game.finish();
    rename(&project, "a.sum", "deep/b.sum");
    let mut game = launch_elsewhere(&project);
    assert_eq!(
        [total(&mut game, &first), total(&mut game, "a.sum")],
        [Some(1); 2]
    );
    assert_eq!(listed(&mut game, "deep/b.sum")["handle"], first);
    assert_eq!(handle(&mut game, "deep/b.sum"), first);
    assert_eq!(
        game.finish()
            .matches("a.sum has moved to deep/b.sum")
            .count(),
        1
    );

    project.write("deep/b.sum", "3");
    let mut game = launch_elsewhere(&project);
    assert_eq!(
        [total(&mut game, &first), total(&mut game, "a.sum")],
        [Some(3); 2]
    );
    project.write("a.sum", "4");
    await_total(&mut game, "a.sum", 4);
    assert_ne!(handle(&mut game, "a.sum"), first);
    assert_eq!(total(&mut game, &first), Some(3));
}

#[test]
fn a_file_that_was_moved_and_edited_is_found_by_its_name() {
    let (project, mut game) = launch(&[("a.sum", "1")]);
    let handle = handle(&mut game, "a.sum");
    game.finish();
    rename(&project, "a.sum", "new/a.sum");
    project.write("new/a.sum", "22");
    assert_eq!(total(&mut launch_elsewhere(&project), &handle), Some(22));
}

#[test]
fn a_folder_moved_under_a_running_game_is_followed_without_a_registry() {
    let (project, mut game) = launch(&[("old/a.sum", "1")]);
    assert_eq!(total(&mut game, "old/a.sum"), Some(1));
    rename(&project, "old", "new");
    game.await_log("old/a.sum has moved to new/a.sum");
    project.write("new/a.sum", "2");
    await_total(&mut game, "old/a.sum", 2);
    game.finish();
    assert_eq!(total(&mut project.launch(), "old/a.sum"), Some(2));
}

#[test]
fn two_equal_candidates_are_not_guessed_between() {
    let (project, mut game) = launch(&[("a.sum", "1"), ("twin.sum", "1")]);
    let (handle, twin) = (handle(&mut game, "a.sum"), handle(&mut game, "twin.sum"));
    assert_ne!(handle, twin);
    game.finish();
    rename(&project, "a.sum", "b.sum");
    project.write("c.sum", "1");
    let mut game = launch_elsewhere(&project);
    assert_has(
        &refusal(&mut game, &handle),
        "could have become `b.sum` or `c.sum`",
    );
    game.call("asset.move", json!({"from": handle, "to": "c.sum"}));
    assert_eq!(import(&mut game, &handle)["path"], "c.sum");
}

#[test]
fn move_renames_a_file_and_never_overwrites_one() {
    let (project, mut game) = launch(&[("a.sum", "1"), ("b.sum", "2")]);
    for (from, to, expected) in [
        ("a.sum", "b.sum", "b.sum: something is there already"),
        ("a.sum", "../out.sum", "outside the project"),
        ("gone.sum", "c.sum", "gone.sum: there is no such file"),
    ] {
        assert_has(
            &game.refusal("asset.move", json!({"from": from, "to": to})),
            expected,
        );
    }
    let moved = game.call("asset.move", json!({"from": "a.sum", "to": "new\\c.sum"}));
    assert_eq!(
        [project.read("new/c.sum"), project.read("b.sum")],
        ["1", "2"]
    );
    assert_eq!(handle(&mut game, "new/c.sum"), moved["handle"]);
    let verdict = game.call("asset.check", json!({"path": "a.sum"}));
    assert_eq!(verdict["ok"], true);
    assert_has(
        &verdict["warnings"].to_string(),
        "a.sum has moved to new/c.sum",
    );
}

#[test]
fn a_damaged_entry_is_reported_and_left_as_it_is() {
    let (project, mut game) = launch(&[("a.sum", "1")]);
    let handle = handle(&mut game, "a.sum");
    game.finish();
    let entry = format!("asset-handles/{}.yaml", &handle["asset:".len()..]);
    let conflict = "path: a.sum\npath: b.sum\n";
    project.write(&entry, conflict);
    let mut game = project.launch();
    assert_has(&refusal(&mut game, &handle), &entry);
    import(&mut game, "a.sum");
    assert_eq!(project.read(&entry), conflict);
    assert_has(
        &game.call("asset.check", json!({}))["errors"].to_string(),
        &entry,
    );
}

#[test]
fn branches_that_add_move_and_edit_assets_merge_in_git() {
    let project = project();
    let git = |arguments: &str| {
        let mut git = project.command("git");
        git.args(["-c", "user.name=t", "-c", "user.email=t@example.invalid"]);
        let output = git.args(arguments.split(' ')).output().expect("git runs");
        assert!(output.status.success(), "git {arguments}: {output:?}");
    };
    if project.command("git").arg("--version").output().is_err() {
        return keel_tests::skip("branches_merge_in_git", "git is not installed");
    }
    let commit = |files: &[(&str, &str)]| {
        let mut game = project.launch();
        let handles = files.iter().map(|(name, text)| {
            project.write(name, text);
            handle(&mut game, name)
        });
        let handles: Vec<String> = handles.collect();
        game.finish();
        git("add .");
        git("commit -m work");
        handles
    };
    git("init -b one");
    let base = commit(&[("moved.sum", "1"), ("edited.sum", "0\n1\n2\n3\n0\n")]);
    git("branch two");
    rename(&project, "moved.sum", "there.sum");
    let one = commit(&[
        ("there.sum", "1"),
        ("edited.sum", "10\n1\n2\n3\n0\n"),
        ("a.sum", "7"),
        ("both.sum", "9"),
    ]);
    git("switch two");
    let two = commit(&[
        ("edited.sum", "0\n1\n2\n3\n20\n"),
        ("b.sum", "8"),
        ("both.sum", "9"),
    ]);
    git("merge one -m merge");
    let mut game = launch_elsewhere(&project);
    let handles = [&base[0], &base[1], &one[2], &two[1], &one[3], &two[2]];
    assert_eq!(
        handles.map(|h| total(&mut game, h)),
        [1, 36, 7, 8, 9, 9].map(Some)
    );
    assert_eq!(game.call("asset.check", json!({}))["errors"], json!([]));
}
