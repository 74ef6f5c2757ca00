//! The check for nondeterminism, and episodes.

use super::*;

#[test]
fn the_check_passes_a_sound_scene_and_leaves_it_as_it_was() {
    let (project, mut game) = recording();
    let hashes = play(&mut game, 60, 1);
    seek(&mut game, 20);
    let verdict = game.call("timeline.check", json!({"frames": 150}));
    assert_eq!(verdict["module"], Value::Null, "{verdict}");
    assert_eq!(watch(&mut game, 40), hashes[20..]);
    assert_eq!(status(&mut game)["earlier"], Value::Null);
    finish_quietly(game);
    keel_testing::assert_deterministic(project.folder());
}

#[test]
fn the_check_names_the_module_that_does_not_repeat_itself() {
    let project = project();
    let cases = [
        ("forgetful", "run at step 1, `transform` of `a`"),
        ("clock", "at step 1, its saved state differs"),
        ("restless", "restored at step 0, `transform` of `a`"),
    ];
    for (flaw, cause) in cases {
        configure(&project, &format!("flaw: {flaw}"), "");
        let (passed, text) = run(&project, &["check", "--determinism", "--frames", "20"]);
        assert!(!passed);
        assert_holds(&text, &["`timeline_subject` does not repeat itself", cause]);
    }
}

#[test]
#[should_panic(expected = "`timeline_subject` does not repeat itself")]
fn the_one_line_check_fails_its_test() {
    let project = project();
    configure(&project, "flaw: forgetful", "");
    keel_testing::assert_deterministic(project.folder());
}

/// Sets the walkers off by a seed, steps, and reads where they are.
fn episode(game: &mut Game, seed: u64) -> (Value, String) {
    let walkers =
        json!({"component": "subject.walker", "field": "jitter", "values": [1, seed % 7]});
    game.call("world.write", walkers);
    game.step(20);
    (
        game.call(
            "world.read",
            json!({"component": "transform", "field": "position"}),
        ),
        game.hash(),
    )
}

fn resident_kilobytes(game: &Game) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", game.pid())).ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix("RssAnon:"))?
        .trim()
        .trim_end_matches(" kB")
        .parse()
        .ok()
}

#[test]
fn a_thousand_episodes_in_parallel_processes_match_fresh_ones_with_flat_memory() {
    const SEEDS: u64 = 10;
    let project = project();
    let fresh = (0..SEEDS).map(|seed| {
        episode(
            &mut project.launch_with(&["keel.yaml", "--seed", &seed.to_string()]),
            seed,
        )
    });
    let fresh: Vec<_> = fresh.collect();
    assert!(fresh[0].1 != fresh[7].1, "the seed matters");
    let worker = |first: u64| {
        let mut game = project.launch();
        let start = game.call("snapshot.take", json!({}))["snapshot"].take();
        let mut early = None;
        for round in 0..250 {
            let seed = (first + round * 3) % SEEDS;
            game.call("snapshot.restore", json!({"snapshot": start, "seed": seed}));
            assert_eq!(
                episode(&mut game, seed),
                fresh[seed as usize],
                "round {round}"
            );
            early = early.or_else(|| resident_kilobytes(&game).filter(|_| round >= 50));
        }
        let late = resident_kilobytes(&game);
        assert!(
            late <= early.map(|early| early + 2048),
            "from {early:?} to {late:?} kB"
        );
        game.finish();
    };
    std::thread::scope(|scope| (0..4).for_each(|first| _ = scope.spawn(move || worker(first))));
}
