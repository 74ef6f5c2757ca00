//! A headless game with a camera, and ways to read its pictures.

use std::io::Cursor;

use image::{ImageFormat, RgbImage, Rgba, RgbaImage};
use keel_tests::{Game, Project, Value, json};

pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const WHITE: [u8; 3] = [255; 3];
pub const BLACK: [u8; 3] = [0, 0, 0];

pub const RENDERER: &str = "renderer: {settings: {shadow_size: 512}}";
/// The side of a picture in pixels.
pub const SIDE: u32 = 100;

/// The camera `eye` is at (0, 0, 5) and sees from -5 to 5 in the plane z = 0, so a metre there is
/// ten pixels. The sky is black.
pub struct Studio {
    pub game: Game,
    pub project: Project,
}

impl Studio {
    pub fn dark(more_modules: &[&str]) -> Self {
        let modules = [&["assets", "world", "input", RENDERER], more_modules].concat();
        let project = Project::with_modules(&modules);
        let mut game = project.launch();
        let eye = json!({
            "transform": {"position": [0, 0, 5]},
            "camera": {"fov": 90},
            "sky": {"zenith": BLACK, "horizon": BLACK, "ground": BLACK},
        });
        game.spawn_entity("eye", eye);
        Self { game, project }
    }

    /// With a `sun` that shines from behind the camera.
    pub fn lit() -> Self {
        let mut studio = Self::dark(&[]);
        studio.add("sun", json!({"light": {"shadow_distance": 20}}));
        studio
    }

    pub fn add(&mut self, name: &str, components: Value) {
        self.game.spawn_entity(name, components);
    }

    pub fn cube(&mut self, name: &str, transform: Value, color: [u8; 3]) {
        let color = color.map(|part| f64::from(part) / 255.0);
        self.add(
            name,
            json!({"transform": transform, "mesh": {"color": color}}),
        );
    }

    /// A square that faces the camera, with a material of these fields in `NAME.material`.
    pub fn panel(&mut self, name: &str, position: [f32; 3], side: f32, material: &str) {
        let file = format!("{name}.material");
        self.project
            .write(&file, format!("{{format: 1, {material}}}"));
        let transform = json!({"position": position, "scale": [side, side, 1]});
        let mesh = json!({"asset": "builtin:quad", "material": file});
        self.add(name, json!({"transform": transform, "mesh": mesh}));
    }

    pub fn stats(&mut self) -> Value {
        self.game
            .call("render.stats", json!({"width": SIDE, "height": SIDE}))
    }

    /// What is under the pixel that shows this point of the plane z = 0.
    pub fn pick(&mut self, x: f32, y: f32) -> Value {
        let (x, y) = (50.0 + x * 10.0, 50.0 - y * 10.0);
        self.game.call(
            "render.pick",
            json!({"x": x, "y": y, "width": SIDE, "height": SIDE}),
        )
    }

    pub fn id(&mut self, name: &str) -> Value {
        self.game.call("world.get", json!({"entity": name}))["id"].take()
    }

    pub fn write_png(&self, name: &str, side: u32, pixel: impl Fn(u32, u32) -> [u8; 3]) {
        self.write_rgba(name, side, |x, y| {
            let [red, green, blue] = pixel(x, y);
            [red, green, blue, 255]
        });
    }

    pub fn write_rgba(&self, name: &str, side: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) {
        let (image, mut png) = (
            RgbaImage::from_fn(side, side, |x, y| Rgba(pixel(x, y))),
            Vec::new(),
        );
        image
            .write_to(&mut Cursor::new(&mut png), ImageFormat::Png)
            .unwrap();
        self.project.write(name, png);
    }

    pub fn picture(&mut self) -> Picture {
        let params = json!({"path": "shot.png", "width": SIDE, "height": SIDE});
        self.game.call("render.screenshot", params);
        Picture(
            image::open(self.project.path("shot.png"))
                .unwrap()
                .to_rgb8(),
        )
    }

    /// Waits for a picture that comes by itself, as after a file has changed.
    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Picture) -> bool) {
        let (path, params) = (
            self.project.path("shot.png"),
            json!({"path": "shot.png", "width": SIDE, "height": SIDE}),
        );
        self.game.until(what, |game| {
            game.call("render.screenshot", params.clone());
            holds(&Picture(image::open(&path).unwrap().to_rgb8()))
        });
    }
}

#[derive(PartialEq)]
pub struct Picture(pub RgbImage);

impl Picture {
    /// The pixel that shows this point of the plane z = 0.
    pub fn at(&self, x: f32, y: f32) -> [u8; 3] {
        self.0[((50.0 + x * 10.0) as u32, (50.0 - y * 10.0) as u32)].0
    }

    pub fn count(&self, color: [u8; 3]) -> usize {
        self.0.pixels().filter(|pixel| pixel.0 == color).count()
    }

    /// The nearest colour whose parts are each 0 or 255.
    pub fn hue(&self, x: f32, y: f32) -> [u8; 3] {
        self.at(x, y).map(|part| if part > 127 { 255 } else { 0 })
    }
}

#[track_caller]
pub fn assert_close(found: [u8; 3], expected: [u8; 3], within: u8) {
    let close = (0..3).all(|part| found[part].abs_diff(expected[part]) <= within);
    assert!(close, "found {found:?}, expected {expected:?}");
}

/// An OBJ of a square that faces the camera, two metres a side.
pub const SQUARE: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n\
    vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
