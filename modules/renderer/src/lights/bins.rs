//! Which lamps may reach a pixel. A view is cut into columns, into rows and into slices of depth.
//! Each of those bins is a set of lamps, one bit each, and a pixel takes what its three share.

use keel::glam::Vec2;
use keel::standard::render::Light;

use crate::scene::Placed;
use crate::view::View;

/// How many bins each axis has. `lighting.wgsl` has the same number, and the same slices.
const BINS: usize = 32;

pub fn words(lamps: usize) -> usize {
    lamps.div_ceil(32)
}

/// The columns, the rows and then the slices.
pub fn fill(view: &View, lamps: &[&Placed<Light>]) -> Vec<u32> {
    let (words, eye_from_world) = (words(lamps.len()), view.eye_from_world());
    let mut bins = vec![0; 3 * BINS * words];
    for (index, lamp) in lamps.iter().enumerate() {
        let (centre, range) = (
            eye_from_world.transform_point3(lamp.at.position),
            lamp.what.range,
        );
        let depths = [-centre.z - range, -centre.z + range].map(|depth| depth.max(1e-4));
        let [near, far] = depths.map(|depth| view.half_extents(depth));
        let (low, high) = (centre.truncate() - range, centre.truncate() + range);
        let cell = |clip: Vec2| (clip * Vec2::new(0.5, -0.5) + 0.5) * BINS as f32;
        let (low, high) = (
            cell((low / near).min(low / far)),
            cell((high / near).max(high / far)),
        );
        let slices = depths.map(|depth| (depth + 1.0).log2() * 3.0);
        for (axis, span) in [[low.x, high.x], [high.y, low.y], slices]
            .iter()
            .enumerate()
        {
            let [first, last] = span.map(|bin| (bin as usize).min(BINS - 1));
            for bin in first..=last {
                bins[(axis * BINS + bin) * words + index / 32] |= 1 << (index % 32);
            }
        }
    }
    bins
}
