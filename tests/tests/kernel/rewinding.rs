//! A timeline's seek, after a module has been rebuilt.

use super::*;

fn record(words: &str) -> (Project, Game) {
    let project = Project::with_modules(&["world", "timeline", "game"]);
    install(&project, "game", words);
    let mut game = project.launch();
    game.call("timeline.record", json!({}));
    (project, game)
}

fn seek(game: &mut Game, frame: u64) -> String {
    game.call("timeline.seek", json!({"frame": frame}));
    game.hash()
}

#[test]
fn a_rebuilt_module_plays_the_past_its_own_way_until_the_old_build_is_back() {
    let (project, mut game) = record("game");
    spawn_walkers(&mut game);
    game.step(100);
    let first = game.hash();
    rebuild(&project, &mut game, "game", "game skewed");
    seek(&mut game, 45);
    assert_ne!(seek(&mut game, 100), first);
    let divergence = game.call("timeline.status", json!({}))["divergence"].take();
    assert_eq!(
        (&divergence["frame"], &divergence["name"]),
        (&json!(46), &json!("ann"))
    );
    rebuild(&project, &mut game, "game", "game");
    assert_eq!(seek(&mut game, 70), undisturbed(70));
    assert_eq!(seek(&mut game, 100), first);
    finish_quietly(game);
}

#[test]
fn a_seek_migrates_the_snapshots_of_an_older_build() {
    let (project, mut game) = record("first");
    game.spawn_entity(
        "hero",
        json!({"shape.stats": {"health": 50, "title": "Sir"}}),
    );
    game.step(100);
    rebuild(&project, &mut game, "game", "migrated");
    for frame in [60, 45, 100] {
        seek(&mut game, frame);
        assert_eq!(
            game.call("shape.see", json!({}))[0],
            json!({"vigour": 0.5, "title": "Sir"})
        );
    }
}
