//! The words of the renderer's cases.
//!
//! The camera `eye` is at (0, 0, 5), and sees from -5 to 5 in the plane z = 0, against black.

use std::fs;
use std::io::Cursor;

use png::{ColorType, Decoder, Encoder, Transformations};
use serde_json::{Value, json};

use crate::conformance::case::{Outcome, Stop, ensure};
use crate::conformance::trial::{Trial, failed, list};

pub type Rgb = [u8; 3];

pub const BLACK: Rgb = [0, 0, 0];
pub const RED: Rgb = [255, 0, 0];
pub const GREEN: Rgb = [0, 255, 0];
pub const BLUE: Rgb = [0, 0, 255];
pub const WHITE: Rgb = [255; 3];
/// The side of a picture, in pixels.
pub const SIDE: u32 = 100;
/// How far each part of an unlit colour may be off.
pub const EXACT: u8 = 3;
/// The same for a lit one, which a highlight or a tone curve may change.
pub const LIT: u8 = 20;

pub fn color(rgb: Rgb) -> Value {
    json!(rgb.map(|part| f64::from(part) / 255.0))
}

/// An unlit square that faces the camera.
pub fn square(position: [f64; 3], side: f64, rgb: Rgb) -> Value {
    json!({
        "transform": {"position": position, "scale": [side, side, 1]},
        "mesh": {"asset": "builtin:quad", "material": "unlit.material", "color": color(rgb)},
    })
}

/// The components with some fields of one of them set.
pub fn with(mut components: Value, component: &str, fields: Value) -> Value {
    if components[component].is_null() {
        components[component] = json!({});
    }
    for (name, value) in fields.as_object().into_iter().flatten() {
        components[component][name] = value.clone();
    }
    components
}

pub fn eye() -> Value {
    let sky = json!({"zenith": BLACK, "horizon": BLACK, "ground": BLACK, "ambient": 0});
    json!({"transform": {"position": [0, 0, 5]}, "camera": {"fov": 90}, "sky": sky})
}

impl Trial {
    /// Opens a scene of `eye` and these entities, one of which may take its place.
    pub fn studio(&mut self, entities: Value) -> Outcome {
        if !self.path("unlit.material").exists() {
            self.write("unlit.material", "{format: 1, unlit: true}")?;
            self.write(
                "four.png",
                quarters([RED, GREEN, BLUE, WHITE].map(|[r, g, b]| [r, g, b, 255]))?,
            )?;
        }
        let mut scene = json!({"eye": eye()});
        for (name, components) in entities.as_object().into_iter().flatten() {
            scene[name] = components.clone();
        }
        self.load(&scene)
    }

    pub fn picture(&mut self) -> Outcome<Picture> {
        self.picture_of(SIDE, SIDE)
    }

    /// A renderer must draw a scene that asks for more than it has, but is not judged by the result.
    pub fn picture_of(&mut self, width: u32, height: u32) -> Outcome<Picture> {
        self.call(
            "render.screenshot",
            json!({"path": ".shots/shot.png", "width": width, "height": height}),
        )?;
        if let Some(capability) = self.capability
            && !list(&self.call("render.capabilities", json!({}))?).contains(&json!(capability))
        {
            return Err(Stop::Unsupported(
                "`render.capabilities` does not list it".into(),
            ));
        }
        let picture = Picture::decode(fs::read(self.path(".shots/shot.png")).map_err(failed)?)?;
        let found = [picture.width, picture.height];
        ensure!(
            found == [width, height],
            "the picture's size is {found:?}, and should be {:?}",
            [width, height]
        );
        Ok(picture)
    }

    /// Checks the colours at points of the plane z = 0, in a new picture.
    pub fn shows(&mut self, within: u8, points: &[(&str, [f64; 2], Rgb)]) -> Outcome {
        self.picture()?.shows(within, points)
    }
}

#[derive(PartialEq)]
pub struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<Rgb>,
}

impl Picture {
    fn decode(file: Vec<u8>) -> Outcome<Self> {
        let no_png = |error| Stop::Failed(format!("the screenshot is not a PNG: {error}"));
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(no_png)?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut bytes).map_err(no_png)?;
        let pixels = bytes
            .chunks_exact(frame.color_type.samples())
            .map(|pixel| match *pixel {
                [red, green, blue, ..] => [red, green, blue],
                _ => [pixel[0]; 3],
            });
        Ok(Self {
            width: frame.width,
            height: frame.height,
            pixels: pixels.collect(),
        })
    }

    /// The pixel that shows a point of the plane z = 0.
    pub fn at(&self, [x, y]: [f64; 2]) -> Rgb {
        let (width, height) = (f64::from(self.width), f64::from(self.height));
        let (column, row) = (
            width / 2.0 + x * height / 10.0,
            height / 2.0 - y * height / 10.0,
        );
        self.pixels[row as usize * self.width as usize + column as usize]
    }

    pub fn shows(&self, within: u8, points: &[(&str, [f64; 2], Rgb)]) -> Outcome {
        for (what, point, expected) in points {
            let found = self.at(*point);
            ensure!(
                (0..3).all(|part| found[part].abs_diff(expected[part]) <= within),
                "{what}, at {point:?}, is {found:?}, and should be {expected:?} within {within}"
            );
        }
        Ok(())
    }

    /// Checks that `four.png` is upright about a point.
    pub fn shows_four(&self, [x, y]: [f64; 2], apart: f64) -> Outcome {
        let points = [
            ("the texture's top left", [x - apart, y + apart], RED),
            ("its top right", [x + apart, y + apart], GREEN),
            ("its bottom left", [x - apart, y - apart], BLUE),
            ("its bottom right", [x + apart, y - apart], WHITE),
        ];
        self.shows(LIT, &points)
    }

    /// Checks that there is ink, and that all of it is within `reach` of a point along each axis.
    pub fn has_ink_about(&self, what: &str, [x, y]: [f64; 2], reach: f64) -> Outcome {
        let metres = |pixel: u32| (f64::from(pixel) + 0.5) * 10.0 / f64::from(SIDE) - 5.0;
        let points = (0..SIDE * SIDE).map(|at| [metres(at % SIDE), metres(at / SIDE)]);
        let ink: Vec<_> = points
            .filter(|point| self.at(*point).iter().any(|part| *part > 60))
            .collect();
        ensure!(
            ink.len() >= 10,
            "{what} should be about {:?}, and nothing is drawn",
            [x, y]
        );
        if let Some([far_x, far_y]) = ink
            .iter()
            .find(|at| (at[0] - x).abs().max((at[1] - y).abs()) > reach)
        {
            let cause = format!(
                "{what} reaches ({far_x:.1}, {far_y:.1}), and should be within {reach} of {:?}",
                [x, y]
            );
            return Err(Stop::Failed(cause));
        }
        Ok(())
    }
}

/// A PNG, 16 pixels a side, whose quarters have these colours in reading order.
pub fn quarters(colors: [[u8; 4]; 4]) -> Outcome<Vec<u8>> {
    let pixels: Vec<u8> = (0..256)
        .flat_map(|at| colors[at / 128 * 2 + at % 16 / 8])
        .collect();
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 16, 16);
    encoder.set_color(ColorType::Rgba);
    let mut writer = encoder.write_header().map_err(failed)?;
    writer
        .write_image_data(&pixels)
        .and_then(|()| writer.finish())
        .map_err(failed)?;
    Ok(file)
}
