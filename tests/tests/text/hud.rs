//! Panels and labels.

use keel_tests::{Project, json};

use crate::page::{BLACK, BLUE, GREEN, Ink, Page, Picture, RED, open};

#[test]
fn a_panel_keeps_to_its_anchor_and_stretches() {
    let panel = json!({"size": [200, 80], "color": [0.2, 0.6, 0.8], "radius": 0});
    let mut page = Page::with("panel", json!({"panel": panel}));
    assert_eq!(page.picture().count([51, 153, 204]), 50 * 20);
    let cases = [
        (
            json!({"anchor": "top_left", "offset": [8, 12]}),
            [2, 3, 52, 23],
        ),
        (
            json!({"anchor": "bottom_right", "offset": [-8, 0]}),
            [268, 160, 318, 180],
        ),
        (
            json!({"anchor": "top", "offset": [0, 0], "size": [-80, 80], "stretch": [1, 0]}),
            [10, 0, 310, 20],
        ),
    ];
    for (fields, [left, top, right, bottom]) in cases {
        assert_eq!(
            page.after("panel", "panel", fields).ink(),
            Ink {
                left,
                top,
                right,
                bottom
            }
        );
    }
    let rounded = page.after("panel", "panel", json!({"radius": 40}));
    assert_eq!(
        [rounded.at(10, 0), rounded.at(20, 0)],
        [BLACK, [51, 153, 204]]
    );
}

const MENU: &str = "
- {name: inner, parent: outer, components: {panel: {anchor: top_left, size: [200, 200], color: [0, 1, 0]}}}
- {name: words, parent: inner, components: {label: {text: I, size: 150, color: [0, 0, 1]}}}
- {name: outer, components: {panel: {size: [640, 400], color: [1, 0, 0]}}}
- {name: cover, components: {panel: {stretch: [1, 1], color: [0, 0, 0], layer: -1}}}
- {name: eye, components: {camera: {}}}
";

#[test]
fn what_is_in_a_panel_is_drawn_over_it_and_hidden_with_it() {
    let mut page = Page::new(&[]);
    open(&mut page.game, &page.project, MENU);
    let shown = page.picture();
    assert_eq!(
        [shown.at(200, 90), shown.at(90, 50), shown.at(105, 65)],
        [RED, GREEN, BLUE]
    );
    let picked = page.game.call(
        "render.pick",
        json!({"x": 90, "y": 50, "width": 320, "height": 180}),
    );
    assert_eq!(
        picked["entity"],
        page.game.call("world.get", json!({"entity": "inner"}))["id"]
    );
    assert_eq!(
        page.after("outer", "panel", json!({"enabled": false}))
            .ink()
            .width(),
        0
    );
    assert!(page.after("outer", "panel", json!({"enabled": true})) == shown);
    assert_eq!(
        page.after("cover", "panel", json!({"layer": 1}))
            .ink()
            .width(),
        0
    );
}

#[test]
fn a_label_wraps_in_its_panel_and_lines_up_on_its_anchor() {
    let panel = json!({"size": [400, 600], "color": [0, 0, 0, 0]});
    let label = json!({"text": "HH HH HH HH HH HH HH", "size": 64, "anchor": "bottom_right", "offset": [-20, 0]});
    let mut page = Page::with("note", json!({"panel": panel, "label": label}));
    let ink = page.picture().ink();
    assert!(
        ink.left >= 115 && (202..=205).contains(&ink.right),
        "{ink:?}"
    );
    assert!(
        ink.height() > 45 && (155..165).contains(&ink.bottom),
        "{ink:?}"
    );
    let unwrapped = page.after("note", "label", json!({"wrap": false})).ink();
    assert!(
        unwrapped.left < 60 && unwrapped.height() < 15,
        "{unwrapped:?}"
    );
}

#[test]
fn a_frame_rate_follows_its_label_and_changes_no_hash() {
    let label = json!({"text": "H ", "size": 100, "anchor": "left"});
    let mut page = Page::with("rate", json!({"label": label}));
    let (plain, hash) = (page.picture().ink(), page.game.hash());
    let fields = json!({"milliseconds": true});
    page.game.set("rate", "frame_rate", fields);
    page.until("measured", |picture| {
        picture.ink().width() > 7 * plain.width()
    });
    assert_eq!(page.game.hash(), hash);
}

#[test]
fn a_button_takes_the_colour_of_its_state() {
    let button = json!({"hover_color": [0, 1, 0], "press_color": [0, 0, 1]});
    let mut page = Page::with(
        "play",
        json!({"panel": {"color": [1, 0, 0]}, "button": button}),
    );
    for (pointer, color) in [
        (json!({"position": [10, 10]}), RED),
        (json!({"position": [640, 360]}), GREEN),
        (json!({"down": true}), BLUE),
    ] {
        page.game.call("input.pointer", pointer);
        page.game.step(1);
        assert_eq!(page.picture().at(160, 90), color);
    }
}

#[test]
fn a_label_without_the_ui_module_says_what_it_needs() {
    let project = Project::with_modules(&["assets", "world", "renderer"]);
    let mut game = project.launch();
    game.spawn_entity("eye", json!({"camera": {}, "label": {"text": "Score"}}));
    Picture::take(&mut game, &project);
    game.await_log("without the `ui` module");
}
