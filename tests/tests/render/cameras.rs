//! Which camera is used, and flying it.

use keel_tests::json;

use crate::studio::{BLACK, RED, Studio};

fn flyable() -> Studio {
    let mut studio = Studio::lit();
    studio.cube("cube", json!({}), RED);
    (studio.game).set("eye", "fly_camera", json!({"speed": 1, "sensitivity": 0.5}));
    studio
}

#[test]
fn a_drag_turns_the_view_while_paused_and_a_reload_keeps_it() {
    let mut studio = flyable();
    let (hash, before) = (studio.game.hash(), studio.picture());
    let press = json!({"position": [300, 200], "button": "right", "down": true});
    studio.game.call("input.pointer", press);
    // 30 degrees to the right, which leaves the cube 5 tan(30) to the left.
    (studio.game).call("input.pointer", json!({"position": [360, 200]}));
    studio
        .game
        .call("input.pointer", json!({"button": "right", "down": false}));
    studio
        .game
        .call("input.pointer", json!({"position": [0, 0]}));
    studio.until("turned", |picture| picture.hue(-2.9, 0.0) == RED);
    let turned = studio.picture();
    assert_eq!(turned.hue(0.0, 0.0), BLACK);
    assert_eq!(studio.game.hash(), hash);

    studio.game.reload("renderer");
    assert!(studio.picture() == turned);

    // Writing the transform takes the view back to the entity.
    for x in [1, 0] {
        (studio.game).set("eye", "transform", json!({"position": [x, 0, 5]}));
        studio.until("went back", |picture| picture.hue(-x as f32, 0.0) == RED);
    }
    studio.until("showed the first view", |picture| *picture == before);
}

#[test]
fn keys_fly_the_view_and_leave_the_entity() {
    let mut studio = flyable();
    studio
        .game
        .call("input.key", json!({"key": "d", "down": true}));
    studio.until("flew right", |picture| picture.hue(0.0, 0.0) == BLACK);
    studio
        .game
        .call("input.key", json!({"key": "d", "down": false}));
    let picture = studio.picture();
    assert!((1..49).all(|x| picture.hue(x as f32 / 10.0, 0.0) == BLACK));
    assert_eq!(studio.game.position("eye"), [0.0, 0.0, 5.0]);
}
