//! Text in textures.

use keel_tests::json;

use crate::page::{BLACK, Page, open};

/// The board fills 160 by 80 pixels in the middle. Its texture and its text come after it.
const CHAIN: &str = "
- {name: board, components: {transform: {scale: [8, 4, 1]}, mesh: {asset: 'builtin:quad', texture: 'render:sign'}}}
- {name: texture, components: {text_texture: {name: sign, source: words, width: 256, height: 128, background: [0, 0, 0]}}}
- {name: words, components: {transform: {position: [7, 4, 0]}, text: {text: H, size: 0.5, color: [1, 0, 0]}}}
- name: eye
  components:
    transform: {position: [0, 0, 10]}
    camera: {projection: orthographic, height: 9, background: [0, 0, 0]}
    light: {shadows: false}
    sky: {ambient: 0}
";

#[test]
fn a_mesh_shows_a_text_through_a_texture_and_follows_each_link() {
    let mut page = Page::new(&[]);
    open(&mut page.game, &page.project, CHAIN);
    let first = page.picture();
    let ink = first.ink();
    assert!(
        ink.is_at(160, 90) && (28..=32).contains(&ink.height()),
        "{ink:?}"
    );
    let longer = page.after("words", "text", json!({"text": "HHH"})).ink();
    assert!(longer.width() > 3 * ink.width(), "{longer:?}");
    let cornered = page
        .after("words", "text", json!({"text": "H", "anchor": "top_left"}))
        .ink();
    assert!(
        (80..88).contains(&cornered.left) && cornered.top < 65,
        "{cornered:?}"
    );

    let off = page.after(
        "words",
        "text",
        json!({"enabled": false, "anchor": "center"}),
    );
    assert_eq!(off.ink().width(), 0);
    assert!(page.after("words", "text", json!({"enabled": true})) == first);
    page.game.reload("renderer");
    assert!(page.picture() == first);
    let blue = page.after(
        "texture",
        "text_texture",
        json!({"background": [0, 0, 1], "width": 64}),
    );
    assert!(blue.at(85, 55)[2] > 200 && blue.at(75, 55) == BLACK);
}
