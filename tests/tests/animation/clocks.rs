//! Clocks and cross-fades, with no renderer.

use super::*;

fn time(game: &mut Game) -> Value {
    game.get("arm", "animator")["time"].clone()
}

fn mix(game: &mut Game) -> Vec<Value> {
    game.get("arm", "animator")["mix"]
        .as_array()
        .unwrap()
        .clone()
}

/// How many ends are announced within these steps.
fn ends(game: &mut Game, steps: u64) -> usize {
    let topic = json!({"topic": "animation.ended"});
    game.call("bus.watch", topic.clone());
    game.step(steps);
    game.call("bus.take", topic).as_array().unwrap().len()
}

#[test]
fn a_clip_repeats_or_holds_either_way_and_announces_each_end() {
    for (speed, looping, laps, last) in [
        (1.0, true, 2, 0.25),
        (2.0, true, 4, 0.5),
        (-1.0, true, 2, 0.75),
        (1.0, false, 1, 1.0),
        (-1.0, false, 1, 0.0),
        (0.0, true, 0, 0.0),
    ] {
        let (mut game, _project) = launch(
            &[],
            json!({"clip": "bend", "speed": speed, "looping": looping}),
        );
        assert_eq!(ends(&mut game, 135), laps, "{speed} {looping}");
        assert_near(&time(&mut game), last);
    }
}

#[test]
fn another_clip_fades_in_from_its_start_while_the_old_one_plays_on() {
    let (mut game, _project) = launch(&[], json!({"clip": "bend", "fade": 0.5}));
    game.step(12);
    animate(&mut game, json!({"clip": "sink", "speed": 2}));
    game.step(6);
    let [old, new] = &mix(&mut game)[..] else {
        panic!("two clips should play");
    };
    assert_eq!([&old["clip"], &new["clip"]], ["bend", "sink"]);
    assert_near(&old["time"], 0.3);
    assert_near(&new["time"], 0.2);
    assert_near(&old["weight"], 0.8);
    assert_near(&new["weight"], 0.2);
    game.step(23);
    assert_eq!(mix(&mut game).len(), 2);
    game.step(1);
    assert_eq!(mix(&mut game).len(), 1);
}

#[test]
fn writing_the_time_seeks_or_starts_a_clip_partway() {
    let (mut game, _project) = launch(&[], json!({"clip": "bend", "time": 0.5}));
    for (fields, expected) in [
        (json!({}), 0.6),
        (json!({"time": 0.1}), 0.2),
        (json!({"clip": "sink", "time": 0.7}), 0.8),
        (json!({"clip": "drop", "fade": 0}), 0.1),
    ] {
        animate(&mut game, fields);
        game.step(6);
        assert_near(&time(&mut game), expected);
    }
    assert_eq!(mix(&mut game).len(), 1);
}

#[test]
fn an_unknown_clip_is_named_once_with_the_nearest() {
    let (mut game, _project) = launch(&[], json!({"clip": "bent"}));
    game.step(5);
    let log = game.finish();
    let lines = Vec::from_iter(log.lines().filter(|line| line.contains("bent")));
    assert!(
        matches!(lines[..], [one] if one.contains("arm.gltf") && one.contains("bend")),
        "{log}"
    );
}

#[test]
fn any_changes_keep_the_mix_whole_and_the_hashes_through_reloads_and_a_rewind() {
    let play = |game: &mut Game, reloading: bool| {
        let mut random = fastrand::Rng::with_seed(7);
        let hashes = (0..40).map(|round| {
            let clip = random.choice(["bend", "sink", "drop", "toss", "", "lost"]);
            let (speed, looping) = (random.i8(-3..4), random.bool());
            animate(
                game,
                json!({"clip": clip, "speed": speed, "looping": looping}),
            );
            if reloading && round % 5 == 0 {
                game.reload(["animation", "assets"][round % 2]);
            }
            game.step(random.u64(1..6));
            let mix = mix(game);
            let weights = mix.iter().map(|one| one["weight"].as_f64().unwrap());
            assert_near(&json!(weights.sum::<f64>()), 1.0);
            assert!(mix.len() <= 8);
            game.hash()
        });
        hashes.collect::<Vec<_>>()
    };
    let (mut game, _project) = launch(&[], json!({"fade": 1}));
    game.step(1);
    let start = game.call("snapshot.take", json!({}));
    let undisturbed = play(&mut game, false);
    game.call(
        "snapshot.restore",
        json!({"snapshot": start["snapshot"], "replay": false}),
    );
    assert_eq!(play(&mut game, true), undisturbed);
}
