//! Font files and the glyph atlas.

use std::fs;

use keel_tests::{json, repository};

use crate::page::Page;

fn true_type() -> Vec<u8> {
    fs::read(repository().join("examples/font/fonts/DejaVuSans.ttf")).unwrap()
}

fn open_type() -> Vec<u8> {
    fs::read(repository().join("assets/fonts/Inter-Medium.otf")).unwrap()
}

#[test]
fn a_font_is_read_from_its_file_and_again_when_that_is_saved() {
    let mut page = Page::with("sign", json!({"text": {"text": "Rag", "size": 3}}));
    let built_in = page.picture();
    let missing = page.after("sign", "text", json!({"font": "gone.ttf"}));
    assert!(missing == built_in);
    page.game.await_log("gone.ttf");
    page.project.write("face.ttf", true_type());
    let chosen = page.after("sign", "text", json!({"font": "face.ttf"}));
    assert!(chosen != built_in && chosen.ink().width() > 80);
    page.project.write("face.ttf", open_type());
    page.until("used the new font", |picture| *picture == built_in);
}

#[test]
fn hebrew_runs_from_the_right_and_arabic_joins() {
    let mut page = Page::new(&[]);
    page.project.write("face.ttf", true_type());
    let text = json!({"font": "face.ttf", "size": 3, "anchor": "left"});
    page.add("sign", json!({"text": text}));
    let mut show = |text| page.after("sign", "text", json!({"text": text}));
    let (last_letter, word) = (show("ו"), show("שו"));
    assert!(last_letter.ink().width() > 2);
    let mut columns = 160..last_letter.ink().right as u32;
    assert!(columns.all(|x| last_letter.at(x, 90) == word.at(x, 90)));
    let (joined, apart) = (show("ببب").ink(), show("ب\u{200c}ب\u{200c}ب").ink());
    assert!(joined.width() + 30 < apart.width(), "{joined:?} {apart:?}");
}

#[test]
fn the_atlas_grows_and_a_picture_is_the_same_after_that_and_after_a_reload() {
    let mut page = Page::with(
        "sign",
        json!({"transform": {"rotation": [20, 30, 10]}, "text": {"text": "x"}}),
    );
    let side = |page: &mut Page| {
        let written = page
            .game
            .call("render.atlas", json!({"path": "out/atlas.png"}));
        let atlas = image::open(page.project.path("out/atlas.png"))
            .unwrap()
            .to_luma8();
        assert!(written["side"] == atlas.width() && atlas.iter().any(|texel| *texel > 128));
        atlas.width()
    };
    let (small, before) = (side(&mut page), page.picture());
    let many: String = ('\u{c0}'..'\u{17f}').chain('А'..='я').collect();
    page.after("sign", "text", json!({"text": many}));
    assert!(side(&mut page) >= 4 * small);
    assert!(page.after("sign", "text", json!({"text": "x"})) == before);

    page.add(
        "label",
        json!({"label": {"text": "Жук", "size": 90, "anchor": "top"}}),
    );
    let before = page.after("sign", "text", json!({"text": "Ärger", "size": 3}));
    let hash = page.game.hash();
    page.game.call("render.reset", json!({}));
    assert!(page.picture() == before);
    page.game.reload("renderer");
    assert!(page.picture() == before && page.game.hash() == hash);
    let refusal = page
        .game
        .refusal("render.atlas", json!({"path": "atlas.jpg"}));
    assert!(refusal.contains("end its name with `.png`"), "{refusal}");
}

#[test]
fn a_full_atlas_starts_again() {
    let text: String = ('A'..='Z').chain('a'..='z').collect();
    let mut page = Page::with("label", json!({"label": {"text": text, "size": 100}}));
    let first = page.picture();
    // Out of sight, in 80 sizes of about 150 pixels: twice what the atlas holds.
    page.add(
        "filler",
        json!({"label": {"text": text, "offset": [0, 9000]}}),
    );
    for size in 560..640 {
        page.game.set("filler", "label", json!({"size": size}));
        assert!(page.picture() == first);
    }
    assert!(
        page.after("label", "label", json!({"text": "012", "size": 600}))
            .ink()
            .width()
            > 220
    );
    assert!(!page.game.finish().contains("atlas is full"));
}

#[test]
fn any_characters_can_be_shown() {
    let (mut page, mut random) = (Page::new(&[]), fastrand::Rng::with_seed(5));
    page.project.write("face.ttf", true_type());
    page.add(
        "both",
        json!({"text": {"width": 2, "align": "justify"}, "label": {"font": "face.ttf"}}),
    );
    let ranges = [
        0..0x100,
        0x20..0x21,
        0x300..0x370,
        0x590..0x700,
        0x2000..0x2070,
        0x4e00..0x4e10,
        0x1f600..0x1f610,
    ];
    for _ in 0..12 {
        let codes = (0..200).map(|_| {
            let range = ranges[random.usize(..ranges.len())].clone();
            random.u32(range)
        });
        let text: String = codes.filter_map(char::from_u32).collect();
        page.game.set("both", "text", json!({"text": text}));
        assert!(
            page.after("both", "label", json!({"text": text}))
                .ink()
                .width()
                > 0
        );
    }
    page.after(
        "both",
        "label",
        json!({"text": "long ".repeat(20_001), "font": ""}),
    );
    page.game.await_log("is cut off at 100000 characters");
}
