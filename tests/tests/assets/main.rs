//! The `assets` module in the real kernel, seen through its commands and an add-on.

mod fbx;
mod formats;
mod gltf;
mod handles;
mod importers;
mod limits;
mod live;
mod materials;
mod memory;
mod obj;
mod rewind;

use std::io::Cursor;

use image::{ImageFormat, RgbImage};
use keel_tests::{Game, Project, Value, json};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

fn project() -> Project {
    Project::with_modules(&["assets", "assets_probe"])
}

/// A running project with these files.
fn launch(files: &[(&str, &str)]) -> (Project, Game) {
    let project = project();
    for (name, text) in files {
        project.write(name, text);
    }
    let game = project.launch();
    (project, game)
}

#[track_caller]
fn import(game: &mut Game, path: &str) -> Value {
    game.call("asset.import", json!({"path": path}))
}

#[track_caller]
fn refusal(game: &mut Game, path: &str) -> String {
    game.refusal("asset.import", json!({"path": path}))
}

/// An asset as the service gives it to a module.
#[track_caller]
fn data(game: &mut Game, asset: &str) -> Value {
    game.call("probe.data", json!({"asset": asset}))
}

/// The total of a `*.sum` asset, if it loads.
fn total(game: &mut Game, asset: &str) -> Option<i64> {
    let sum = game.try_call("probe.data", json!({"asset": asset}));
    sum.ok()?["total"].as_i64()
}

#[track_caller]
fn await_total(game: &mut Game, asset: &str, expected: i64) {
    let what = format!("did {asset} come to {expected}");
    game.until(&what, |game| total(game, asset) == Some(expected));
}

/// An asset's entry in `asset.list`, or null.
fn listed(game: &mut Game, path: &str) -> Value {
    let list = game.call("asset.list", json!({}));
    let mut entries = list.as_array().expect("a list").iter();
    let entry = entries.find(|entry| entry["path"] == path);
    entry.cloned().unwrap_or_default()
}

fn picture(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = RgbImage::from_pixel(width, height, [255, 0, 0].into());
    picture.write_to(&mut bytes, format).expect("encodable");
    bytes.into_inner()
}

fn png(width: u32, height: u32) -> Vec<u8> {
    picture(width, height, ImageFormat::Png)
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits = bytes.chunks(3).flat_map(|chunk| {
        let bits = (0..3).fold(0, |bits, i| {
            bits << 8 | *chunk.get(i).unwrap_or(&0) as usize
        });
        (0..4).map(move |i| match i <= chunk.len() {
            true => DIGITS[bits >> (18 - 6 * i) & 63] as char,
            false => '=',
        })
    });
    digits.collect()
}

/// Every number in a value, in order.
fn numbers(value: &Value) -> Vec<f64> {
    match value.as_array() {
        Some(items) => items.iter().flat_map(numbers).collect(),
        None => vec![
            value
                .as_f64()
                .unwrap_or_else(|| panic!("{value} is no number")),
        ],
    }
}

#[track_caller]
fn assert_near(value: &Value, expected: &[f64]) {
    let found = numbers(value);
    let near = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-3 * b.abs().max(1.0);
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(near),
        "expected {expected:?}, found {found:?}"
    );
}

#[track_caller]
fn assert_shape(model: &Value, triangles: u64, min: [f64; 3], max: [f64; 3], area: f64) {
    assert_eq!(model["triangles"], triangles, "{model}");
    assert_near(&model["min"], &min);
    assert_near(&model["max"], &max);
    assert_near(&model["area"], &[area]);
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in {text:?}");
}

/// Checks that a model's normals have unit length and agree with its winding.
#[track_caller]
fn assert_faces_outward(game: &mut Game, asset: &str) {
    let model = data(game, asset);
    let (positions, normals) = (numbers(&model["positions"]), numbers(&model["normals"]));
    assert_eq!(normals.len(), positions.len());
    assert_eq!(numbers(&model["uvs"]).len() / 2, positions.len() / 3);
    for triangle in numbers(&model["indices"]).chunks(3) {
        let at = |corner: usize, axis: usize| 3 * triangle[corner] as usize + axis % 3;
        let edge = |corner, axis| positions[at(corner, axis)] - positions[at(0, axis)];
        let facing = |i: usize| edge(1, i + 1) * edge(2, i + 2) - edge(1, i + 2) * edge(2, i + 1);
        for corner in 0..3 {
            let length: f64 = (0..3).map(|i| normals[at(corner, i)].powi(2)).sum();
            let agreement: f64 = (0..3).map(|i| facing(i) * normals[at(corner, i)]).sum();
            assert!((length - 1.0).abs() < 1e-3, "{asset}: {triangle:?}");
            assert!(agreement > 0.0, "{asset}: {triangle:?} is turned over");
        }
    }
}
