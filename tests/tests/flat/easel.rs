//! A game with an orthographic camera, and ways to read its pictures.

use std::io::Cursor;

use image::{ImageFormat, RgbImage, Rgba, RgbaImage};
use keel_tests::{Game, Project, Value, json};

pub type Rgb = [u8; 3];

pub const RED: Rgb = [255, 0, 0];
pub const GREEN: Rgb = [0, 255, 0];
pub const BLUE: Rgb = [0, 0, 255];
pub const WHITE: Rgb = [255; 3];
pub const BLACK: Rgb = [0; 3];

pub const SIMULATION: [&str; 4] = [
    "assets",
    "world",
    "tilemap",
    "physics2d: {settings: {gravity: [0, 0]}}",
];

/// The camera `eye` sees from -5 to 5 on black, and a metre is ten pixels. `four.png` is 16 pixels
/// a side, in quarters: red and green above blue and white.
pub struct Easel {
    pub game: Game,
    pub project: Project,
}

impl Easel {
    pub fn new() -> Self {
        let mut easel = Self::with(&["input", "renderer: {settings: {shadow_size: 64}}"]);
        let camera = json!({"projection": "orthographic", "background": BLACK});
        let eye = json!({"transform": {"position": [0, 0, 10]}, "camera": camera});
        easel.game.spawn_entity("eye", eye);
        easel
    }

    pub fn without_renderer() -> Self {
        Self::with(&[])
    }

    fn with(modules: &[&str]) -> Self {
        let project = Project::with_modules(&[&SIMULATION, modules].concat());
        let quarter = |x: u32, y: u32| [RED, GREEN, BLUE, WHITE][(y / 8 * 2 + x / 8) as usize];
        project.write("four.png", png([16, 16], |x, y| opaque(quarter(x, y))));
        let game = project.launch();
        Self { game, project }
    }

    pub fn add(&mut self, name: &str, [x, y]: [f64; 2], mut components: Value) -> String {
        components["transform"] = json!({"position": [x, y, 0]});
        self.game.spawn_entity(name, components)
    }

    pub fn picture(&mut self) -> Picture {
        let params = json!({"path": "shot.png", "width": 100, "height": 100});
        self.game.call("render.screenshot", params);
        let file = image::open(self.project.path("shot.png"));
        Picture(file.unwrap().to_rgb8())
    }

    /// The id of what is seen at a point.
    pub fn pick(&mut self, x: f64, y: f64) -> Value {
        let (x, y) = (50.0 + x * 10.0, 50.0 - y * 10.0);
        let pixel = json!({"x": x as u32, "y": y as u32, "width": 100, "height": 100});
        self.game.call("render.pick", pixel)["entity"].take()
    }

    pub fn draw_calls(&mut self) -> u64 {
        let stats = (self.game).call("render.stats", json!({"width": 100, "height": 100}));
        stats["draw_calls"].as_u64().unwrap()
    }

    /// What the world says of why an entity's components are inactive.
    pub fn status(&mut self, entity: &str) -> String {
        let status = self.game.call("world.status", json!({"entity": entity}));
        status.to_string()
    }
}

pub fn opaque([red, green, blue]: Rgb) -> [u8; 4] {
    [red, green, blue, 255]
}

pub fn png([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let image = RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y)));
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

#[derive(PartialEq)]
pub struct Picture(pub RgbImage);

impl Picture {
    pub fn at(&self, x: f64, y: f64) -> Rgb {
        self.0[((50.0 + x * 10.0) as u32, (50.0 - y * 10.0) as u32)].0
    }

    /// Around a point, in reading order.
    pub fn quarters(&self, x: f64, y: f64, reach: f64) -> [Rgb; 4] {
        let corners = [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        corners.map(|(right, up)| self.at(x + right * reach, y + up * reach))
    }
}

#[track_caller]
pub fn assert_close(found: Rgb, expected: Rgb) {
    let close = (0..3).all(|part| found[part].abs_diff(expected[part]) <= 2);
    assert!(close, "found {found:?}, expected {expected:?}");
}
