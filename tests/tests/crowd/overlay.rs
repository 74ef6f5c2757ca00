//! What the overlay shows.

use image::RgbImage;
use keel_tests::json;

use crate::tactics::{COVER, standoff};
use crate::yard::{Point, Yard};

const SIDE: u32 = 720;

fn yard() -> Yard {
    let mut yard = Yard::new(&["input", "renderer", "physics3d"]);
    let eye = json!({
        "transform": {"position": [0, 30, 0], "rotation": [-90, 0, 0]},
        "camera": {"projection": "orthographic", "height": 24},
    });
    yard.game.spawn_entity("eye", eye);
    yard.game.call("nav.overlay", json!({"on": true}));
    yard
}

fn picture(yard: &mut Yard) -> RgbImage {
    let params = json!({"path": "shot.png", "width": SIDE, "height": SIDE});
    yard.game.call("render.screenshot", params);
    image::open(yard.project.path("shot.png"))
        .expect("a picture")
        .into_rgb8()
}

/// How many pixels within half a metre of a point have a colour.
fn count(picture: &RgbImage, point: Point, has: fn([u8; 3]) -> bool) -> usize {
    let [x, y] = point.map(|part| ((part / 24.0 + 0.5) * f64::from(SIDE)) as u32);
    let near = (x - 15..x + 15).flat_map(|x| (y - 15..y + 15).map(move |y| (x, y)));
    near.filter(|(x, y)| has(picture.get_pixel(*x, *y).0))
        .count()
}

fn yellow([red, green, blue]: [u8; 3]) -> bool {
    red > 150 && green > 130 && blue < green / 2
}

fn green([red, green, blue]: [u8; 3]) -> bool {
    green > 150 && red < green / 2 && blue < green / 2
}

#[test]
fn paths_and_scores_are_drawn_while_it_is_on() {
    let mut yard = yard();
    standoff(&mut yard);
    yard.walker("a", [-9.0, -8.0], [9.0, -8.0]);
    yard.walker("b", [-4.0, 0.0], [4.0, -3.0]);
    yard.project.write("cover.query", COVER);
    yard.game.step(10);
    let query = json!({"query": "cover.query", "entity": "guard", "target": "player"});
    yard.game.call("nav.query", query);
    let on = picture(&mut yard);
    assert!(count(&on, [0.0, -8.0], yellow) > 20);
    assert!(count(&on, [4.0, 3.0], green) > 20);
    yard.game.call("nav.overlay", json!({"on": false}));
    let off = picture(&mut yard);
    assert_eq!(
        count(&off, [0.0, -8.0], yellow) + count(&off, [4.0, 3.0], green),
        0
    );
}
