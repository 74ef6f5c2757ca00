//! Text in the world.

use keel_tests::json;

use crate::page::{BLUE, GREEN, Ink, Page, RED};

#[test]
fn it_has_its_size_its_place_and_the_colour_that_was_written() {
    let text = json!({"text": "H", "size": 4, "color": [0.2, 0.6, 0.8], "outline": 0.05, "outline_color": RED.map(|p| p / 255)});
    let mut page = Page::with(
        "sign",
        json!({"transform": {"position": [3, 1, 0]}, "text": text}),
    );
    let outlined = page.picture();
    assert!(outlined.count([51, 153, 204]) > 500 && outlined.count(RED) > 500);
    let ink = page.after("sign", "text", json!({"outline": 0})).ink();
    assert!(
        ink.is_at(220, 70) && (57..=61).contains(&ink.height()),
        "{ink:?}"
    );
    assert!((outlined.ink().height() - ink.height() - 8).abs() <= 1);
    let ink = page
        .after("sign", "text", json!({"anchor": "top_left"}))
        .ink();
    assert!(
        (220..232).contains(&ink.left) && (70..95).contains(&ink.top),
        "{ink:?}"
    );
    let picked = page.game.call(
        "render.pick",
        json!({"x": 240, "y": 120, "width": 320, "height": 180}),
    );
    assert_eq!(
        picked["entity"],
        page.game.call("world.get", json!({"entity": "sign"}))["id"]
    );
}

#[test]
fn an_edge_stays_sharp_at_any_size() {
    let mut page = Page::with("sign", json!({"text": {"text": "I"}}));
    for size in [2, 10, 60] {
        let picture = page.after("sign", "text", json!({"size": size}));
        let row: Vec<u8> = (0..320).map(|x| picture.at(x, 90)[0]).collect();
        let blurred = row.iter().filter(|part| (1..255).contains(*part)).count();
        assert!(row.contains(&255) && blurred <= 4, "{size}: {row:?}");
    }
}

#[test]
fn pairs_are_kerned_and_accents_combine() {
    let mut page = Page::with("sign", json!({"text": {"size": 2}}));
    let mut show = |text| page.after("sign", "text", json!({"text": text}));
    let (kerned, apart) = (show("AVAVAVAV").ink(), show("AAAAVVVV").ink());
    assert!(kerned.width() + 8 < apart.width(), "{kerned:?} {apart:?}");
    assert!(show("e\u{301}") == show("é") && show("é") != show("e"));
    assert!(show("a\r\nb") == show("a\nb") && show("a\u{2029}b") == show("a\nb"));
}

#[test]
fn lines_wrap_and_line_up() {
    let text = json!({"text": "HHH HHH HHH HHH", "size": 1, "width": 8, "line_height": 2});
    let mut page = Page::with("sign", json!({"text": text}));
    let mut lines = |align| {
        let picture = page.after("sign", "text", json!({"align": align}));
        (picture.ink_in(0..90), picture.ink_in(90..180))
    };
    let (first, last) = lines("left");
    assert!(
        first.left == last.left && (80..84).contains(&first.left),
        "{first:?} {last:?}"
    );
    assert!(first.width() > 3 * last.width() && last.top - first.top == 40);
    let (first, last) = lines("right");
    assert!((first.right - last.right).abs() <= 1 && (237..=240).contains(&last.right));
    let (first, last) = lines("center");
    assert!(
        first.is_at(160, 70) && last.is_at(160, 110),
        "{first:?} {last:?}"
    );
    let (first, last) = lines("justify");
    assert!(
        first.left < 84 && first.right > 236 && last.right < 160,
        "{first:?} {last:?}"
    );
}

#[test]
fn what_is_nearer_covers_and_text_shows_on_a_wall() {
    let sign = |z, color: [u8; 3]| {
        let text = json!({"text": "I", "size": 6, "color": color.map(|p| p / 255)});
        json!({"transform": {"position": [0, 0, z]}, "text": text})
    };
    let mut page = Page::with("near", sign(1, RED));
    page.add("far", sign(0, GREEN));
    assert_eq!(page.picture().at(160, 90), RED);
    page.add(
        "wall",
        json!({"transform": {"position": [0, 0, 0.5], "scale": [9, 9, 1]}, "mesh": {}}),
    );
    assert_eq!(page.picture().at(160, 90), RED);
    let hidden = page.after("wall", "transform", json!({"position": [0, 0, 0.6]}));
    assert_eq!(hidden.count(RED), 0);
    page.add("front", sign(2, BLUE));
    page.game
        .set("wall", "mesh", json!({"color": [1, 1, 1, 0.5]}));
    assert_eq!(page.picture().at(160, 90), BLUE);
}

#[test]
fn a_billboard_faces_the_camera() {
    let text = json!({"text": "F", "size": 3});
    let mut page = Page::with("sign", json!({"transform": {}, "text": text}));
    let facing = page.picture();
    let edge_on = page.after("sign", "transform", json!({"rotation": [0, 90, 0]}));
    assert_eq!(edge_on.ink(), Ink::default());
    assert!(page.after("sign", "text", json!({"billboard": true})) == facing);
}

#[test]
fn a_debug_label_shows_at_its_point_through_what_covers_it() {
    let labels = "text_labels: {settings: {labels: [{position: [4, 2, -5], text: HERE}, {position: [0, 0, 20], text: BEHIND}]}}";
    let mut page = Page::new(&[labels]);
    page.add(
        "wall",
        json!({"transform": {"scale": [20, 20, 1]}, "mesh": {"color": [0, 0, 0]}}),
    );
    page.until("showed the label", |picture| picture.ink().is_at(240, 50));
}
