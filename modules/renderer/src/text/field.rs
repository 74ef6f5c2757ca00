//! A glyph as a distance field, which keeps its edge at any size.

use cosmic_text::Command;
use image::GrayImage;
use keel::glam::{IVec2, Vec2};

/// Texels to the em.
pub const FIELD_EM: f32 = 64.0;
/// How many texels from the outline a field reaches, each way. `quads.wgsl` has it too.
pub const SPREAD: u32 = 12;
/// How many straight pieces stand for a curve.
const PIECES: u16 = 8;

/// The field of a glyph, from its outline and its coverage. `corner` is the coverage's top left
/// from the pen, and the field is [`SPREAD`] larger on each side. Inside is above a half.
pub fn of(outline: &[Command], coverage: &GrayImage, corner: IVec2) -> GrayImage {
    let (margin, reach) = (SPREAD as i32, SPREAD as f32);
    let (width, height) = (
        coverage.width() + 2 * SPREAD,
        coverage.height() + 2 * SPREAD,
    );
    let origin = (corner - margin).as_vec2() + 0.5;
    let mut nearest = vec![reach * reach; (width * height) as usize];
    for [from, to] in edges(outline).into_iter().map(|e| e.map(|p| p - origin)) {
        let (least, most) = (from.min(to) - reach, from.max(to) + reach);
        let along = to - from;
        let stride = along / along.length_squared().max(1e-9);
        for y in least.y as u32..(most.y.ceil() as u32).min(height) {
            for x in least.x as u32..(most.x.ceil() as u32).min(width) {
                let point = Vec2::new(x as f32, y as f32) - from;
                let foot = along * point.dot(stride).clamp(0.0, 1.0);
                let known = &mut nearest[(y * width + x) as usize];
                *known = known.min(point.distance_squared(foot));
            }
        }
    }
    let covered = |x: i32, y: i32| {
        let texel = coverage.get_pixel_checked((x - margin) as u32, (y - margin) as u32);
        texel.map_or(0, |texel| texel[0])
    };
    GrayImage::from_fn(width, height, |x, y| {
        let distance = nearest[(y * width + x) as usize].sqrt();
        let signed = match covered(x as i32, y as i32) {
            // Where contours overlap, an outline runs through the inside and is no edge.
            255 => distance.max(0.5),
            128.. => distance,
            _ => -distance,
        };
        // The root spends most of a byte's steps near the edge.
        let root = (signed.abs() / reach).sqrt().copysign(signed);
        [(127.5 + 127.5 * root).round() as u8].into()
    })
}

/// The outline in straight pieces, with +Y down.
fn edges(outline: &[Command]) -> Vec<[Vec2; 2]> {
    let (mut edges, mut start, mut pen) = (Vec::new(), Vec2::ZERO, Vec2::ZERO);
    for command in outline {
        let given = match *command {
            Command::MoveTo(to) | Command::LineTo(to) => vec![to],
            Command::QuadTo(bend, to) => vec![bend, to],
            Command::CurveTo(first, second, to) => vec![first, second, to],
            Command::Close => Vec::new(),
        };
        let mut points = vec![pen];
        points.extend(given.iter().map(|point| Vec2::new(point.x, -point.y)));
        match command {
            Command::MoveTo(_) => {
                (start, pen) = (points[1], points[1]);
                continue;
            }
            Command::Close => points.push(start),
            _ => {}
        }
        let pieces = if points.len() > 2 { PIECES } else { 1 };
        for piece in 1..=pieces {
            let next = bezier(&points, f32::from(piece) / f32::from(pieces));
            edges.push([std::mem::replace(&mut pen, next), next]);
        }
    }
    edges
}

fn bezier(points: &[Vec2], t: f32) -> Vec2 {
    match points {
        [only] => *only,
        _ => bezier(&points[..points.len() - 1], t).lerp(bezier(&points[1..], t), t),
    }
}
