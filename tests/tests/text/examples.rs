//! The examples `font`, `text` and `client_text`.

use std::fs;

use keel_tests::{Game, Project, json, repository};

use crate::page::Picture;

/// Checks and runs a copy, so that the checkout gains no files.
fn launch(name: &str, more_files: &[&str]) -> (Game, Project) {
    let (project, example) = (Project::default(), repository().join("examples").join(name));
    for file in ["keel.yaml", "scenes/main.yaml"].iter().chain(more_files) {
        project.write(file, fs::read(example.join(file)).unwrap());
    }
    let checked = project.output(&["check"]);
    assert!(checked.status.success(), "{checked:?}");
    (project.launch_with(&["headless"]), project)
}

fn finish_cleanly(game: Game) {
    let log = game.finish();
    assert!(
        !log.contains("warning ") && !log.contains("error "),
        "{log}"
    );
}

#[test]
fn font_writes_an_atlas() {
    let (mut game, project) = launch("font", &["fonts/DejaVuSans.ttf"]);
    game.await_log("atlas.png");
    assert!(image::open(project.path("atlas.png")).unwrap().width() >= 1024);
    assert!(Picture::take(&mut game, &project).count([209, 66, 56]) > 200);
    finish_cleanly(game);
}

#[test]
fn text_counts_until_its_button_is_clicked() {
    let (mut game, project) = launch("text", &[]);
    game.step(90);
    assert!(Picture::take(&mut game, &project).count([255, 204, 64]) > 50);
    for down in [true, false] {
        game.call(
            "input.pointer",
            json!({"position": [1000, 110], "down": down}),
        );
    }
    game.step(30);
    assert_eq!(game.get("stopwatch", "text")["text"], "1.50 s");
    assert_eq!(game.get("toggle", "label")["text"], "Start");
    finish_cleanly(game);
}

#[test]
fn client_text_follows_the_end_of_its_chain() {
    let (mut game, project) = launch("client_text", &[]);
    let before = Picture::take(&mut game, &project);
    game.set("words", "text", json!({"text": "Goodbye"}));
    assert!(Picture::take(&mut game, &project) != before);
    finish_cleanly(game);
}
