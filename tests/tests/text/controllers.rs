//! Camera controllers. With no window the pointer is over 1280 by 720 pixels, four to a picture's one.

use keel_tests::json;

use crate::page::Page;

/// With an `H`, 29 pixels high, at the origin.
fn page(controller: &str, fields: keel_tests::Value) -> Page {
    let mark = json!({"transform": {}, "text": {"text": "H", "size": 2}});
    let mut page = Page::with("mark", mark);
    page.game.set("eye", controller, fields);
    page
}

fn drag(page: &mut Page, button: &str, from: [u32; 2], to: [u32; 2]) {
    for (position, down) in [(from, true), (to, false)] {
        let params = json!({"position": position, "button": button, "down": down});
        page.game.call("input.pointer", params);
    }
}

#[test]
fn the_world_follows_a_drag_and_zooms_about_the_pointer() {
    for projection in ["orthographic", "perspective"] {
        let mut page = page("pan_zoom_camera", json!({"max_zoom": 2}));
        let height = page
            .after("eye", "camera", json!({"projection": projection}))
            .ink()
            .height();
        let hash = page.game.hash();
        drag(&mut page, "left", [640, 360], [840, 280]);
        page.until("panned", |picture| picture.ink().is_at(210, 70));
        page.game.call(
            "input.pointer",
            json!({"position": [760, 280], "scroll": [0, 20]}),
        );
        page.until("zoomed", |picture| picture.ink().is_at(230, 70));
        let zoomed = page.picture();
        assert!((zoomed.ink().height() - 2 * height).abs() <= 3);
        page.game.reload("renderer");
        assert!(page.picture() == zoomed && page.game.hash() == hash);
        let back = page.after("eye", "transform", json!({"position": [0, 0, 9]}));
        assert!(back.ink().is_at(160, 90));
    }
}

#[test]
fn an_orbit_looks_at_its_target_from_where_it_is_dragged() {
    let mut page = page(
        "orbit_camera",
        json!({"target": "mark", "sensitivity": 0.5, "min_distance": 5}),
    );
    let (front, hash) = (page.picture().ink(), page.game.hash());
    drag(&mut page, "left", [600, 300], [720, 300]);
    page.until("turned by 60 degrees", |picture| {
        (2 * picture.ink().width() - front.width()).abs() <= 3
    });
    page.game.call("input.pointer", json!({"scroll": [0, 30]}));
    page.until("came to half the distance", |picture| {
        (picture.ink().height() - 2 * front.height()).abs() <= 3
    });
    assert_eq!(page.game.hash(), hash);
    let moved = page.after("mark", "transform", json!({"position": [30, 5, 0]}));
    assert!(moved.ink().is_at(160, 90));
    drag(&mut page, "middle", [600, 300], [680, 340]);
    page.until("slid", |picture| picture.ink().is_at(180, 100));
}

#[test]
fn a_follower_trails_its_target_and_catches_up() {
    let mut page = page("follow_camera", json!({"target": "mark", "lag": 0.5}));
    page.game.step(1);
    page.game
        .set("mark", "transform", json!({"position": [5, 0, 0]}));
    page.game.step(30);
    // After one lag, 1/e of the 100 pixels is left.
    page.until("trailed", |picture| picture.ink().is_at(197, 90));
    page.game.reload("renderer");
    page.game.step(30);
    page.until("closed in", |picture| picture.ink().is_at(174, 90));

    let behind = json!({"lag": 0, "turn": true, "look": true, "offset": [0, 0, 4]});
    page.game.set("eye", "follow_camera", behind);
    page.game
        .set("mark", "transform", json!({"rotation": [0, 90, 0]}));
    page.game.step(1);
    page.until("turned with it", |picture| {
        picture.ink().is_at(160, 90) && picture.ink().width() > 20
    });
}
