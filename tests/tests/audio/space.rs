//! Distance and direction.

use keel_tests::{Value, json};

use crate::studio::{CAPTURE, Studio, assert_near};

fn with_hum(position: [f64; 3]) -> Studio {
    let mut studio = Studio::running();
    let source = json!({"asset": "level.wav", "looping": true, "range": 20});
    studio.spawn_entity(
        "hum",
        json!({"transform": {"position": position}, "audio_source": source}),
    );
    studio
}

fn moved(studio: &mut Studio, entity: &str, transform: Value) -> [f64; 2] {
    studio.set(entity, "transform", transform);
    studio.settled()
}

/// Panning keeps this the same.
fn gain([left, right]: [f64; 2]) -> f64 {
    left.hypot(right) * 2.0_f64.sqrt()
}

#[test]
fn a_sound_fades_with_distance_and_comes_from_its_side() {
    let mut studio = with_hum([0.0; 3]);
    studio.spawn_entity("eye", json!({"transform": {}, "camera": {}}));
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..40 {
        let position = [(); 3].map(|()| random.f64() * 30.0 - 15.0);
        let heard = moved(&mut studio, "hum", json!({"position": position}));
        let distance = position.iter().map(|part| part * part).sum::<f64>().sqrt();
        assert_near(gain(heard), (1.0 - distance / 20.0).max(0.0).powi(2), 2e-3);
        assert!(
            (heard[1] - heard[0]) * position[0] >= 0.0,
            "{heard:?} from {position:?}"
        );
    }
    let [left, right] = moved(&mut studio, "hum", json!({"position": [10, 0, 0]}));
    assert_near(right / left, 3.0, 0.01);
    let [left, right] = moved(&mut studio, "eye", json!({"rotation": [0, 180, 0]}));
    assert_near(left / right, 3.0, 0.01);
}

#[test]
fn the_primary_camera_hears_unless_there_is_a_listener() {
    let mut studio = with_hum([0.0; 3]);
    let camera =
        |z: f64, camera: Value| json!({"transform": {"position": [0, 0, z]}, "camera": camera});
    studio.spawn_entity("far", camera(15.0, json!({})));
    studio.spawn_entity("main", camera(10.0, json!({"priority": 1})));
    studio.spawn_entity(
        "map",
        camera(0.0, json!({"priority": 2, "viewport_size": [0.2, 0.2]})),
    );
    assert_near(gain(studio.settled()), 0.25, 1e-3);

    let turned = json!({"position": [-5, 0, 0], "rotation": [0, 180, 0]});
    studio.spawn_entity("player", json!({"transform": turned, "audio_listener": {}}));
    let heard = studio.settled();
    assert_near(gain(heard), 0.5625, 1e-3);
    assert!(
        heard[1] > 2.0 * heard[0],
        "the picture's right is the right: {heard:?}"
    );
}

#[test]
fn depth_does_not_count_in_2d() {
    let mut studio = with_hum([0.0, 0.0, -3.0]);
    let camera = json!({"projection": "orthographic", "height": 10});
    studio.spawn_entity(
        "eye",
        json!({"transform": {"position": [0, 0, 100]}, "camera": camera}),
    );
    assert_near(gain(studio.settled()), 1.0, 1e-3);
    let near = moved(&mut studio, "hum", json!({"position": [-2, 0, 0]}));
    let far = moved(&mut studio, "hum", json!({"position": [-10, 0, 0]}));
    assert_near(gain(far), 0.25, 1e-3);
    assert!(1.0 < near[0] / near[1] && near[0] / near[1] < 1.3 && far[0] / far[1] > 2.9);
}

#[test]
fn a_sound_out_of_earshot_keeps_its_time() {
    let mut studio = Studio::running();
    let source = json!({"asset": "ramp.wav", "range": 5});
    studio.spawn_entity(
        "radio",
        json!({"transform": {"position": [0, 0, 50]}, "audio_source": source}),
    );
    assert!(studio.render(0.5).left.iter().all(|sample| *sample == 0.0));
    studio.set("radio", "transform", json!({"position": [0, 0, 0]}));
    assert_near(studio.ramp_time(), 0.5, 0.005);
}

#[test]
fn a_one_shot_follows_its_entity_and_outlives_it() {
    let mut studio = Studio::running();
    studio.spawn_entity("car", json!({"transform": {}}));
    studio.play(json!({"asset": "level.wav", "entity": "car", "range": 10}));
    assert_near(gain(studio.settled()), 1.0, 1e-3);
    assert_near(
        gain(moved(&mut studio, "car", json!({"position": [5, 0, 0]}))),
        0.25,
        1e-3,
    );
    studio.call("world.despawn", json!({"entity": "car"}));
    assert_near(gain(studio.settled()), 0.25, 1e-3);
}

#[test]
fn a_coin_is_heard_where_it_was_despawned() {
    let mut studio = Studio::with(&[CAPTURE, "audio_probe"]);
    let chime = json!({"asset": "level.wav", "range": 10});
    studio.spawn_entity(
        "coin",
        json!({"transform": {"position": [-5, 0, 0]}, "probe.chime": chime}),
    );
    studio.step(1);
    assert_eq!(studio.settled(), [0.0; 2], "the game is paused");
    studio.pause(false);
    let heard = studio.settled();
    assert_near(gain(heard), 0.25, 1e-3);
    assert!(heard[0] > heard[1]);
}
