//! From triangles to the pixels that they cover, nearest in front.

use keel::glam::{DVec2, DVec3, Mat3, UVec2};
use keel::prelude::*;

use crate::view::View;

/// A rectangle of the picture, with the depth of what each of its pixels shows so far.
pub struct Raster<'a> {
    view: &'a View,
    origin: UVec2,
    size: UVec2,
    depths: Vec<f32>,
}

/// A pixel that a triangle has come to cover.
pub struct Fragment {
    /// Its place in the rectangle, in rows from the top.
    pub index: usize,
    /// The share of each of the triangle's corners there.
    pub weights: Vec3,
    /// Whether the corners run counter-clockwise from here.
    pub front: bool,
}

impl<'a> Raster<'a> {
    pub fn new(view: &'a View, origin: UVec2, size: UVec2) -> Self {
        let depths = vec![view.depths()[1]; size.element_product() as usize];
        Self {
            view,
            origin,
            size,
            depths,
        }
    }

    pub fn is_empty_at(&self, index: usize) -> bool {
        self.depths[index] == self.view.depths()[1]
    }

    /// Draws a triangle whose corners are as [`View::see`] gives them.
    pub fn triangle(
        &mut self,
        seen: [Vec3; 3],
        double_sided: bool,
        mut cover: impl FnMut(Fragment),
    ) {
        let (corners, near) = (
            Mat3::from_cols(seen[0], seen[1], seen[2]),
            self.view.depths()[0],
        );
        // What is left beyond the near plane has up to four corners, each a mix of the three.
        let (mut kept, mut count) = ([Vec3::ZERO; 4], 0);
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let (start, end) = (seen[from].z - near, seen[to].z - near);
            if start >= 0.0 {
                (kept[count], count) = (Vec3::AXES[from], count + 1);
            }
            if (start >= 0.0) != (end >= 0.0) {
                (kept[count], count) = (
                    Vec3::AXES[from].lerp(Vec3::AXES[to], start / (start - end)),
                    count + 1,
                );
            }
        }
        for last in 2..count {
            let mixes = Mat3::from_cols(kept[0], kept[last - 1], kept[last]);
            self.fill(corners * mixes, mixes, double_sided, &mut cover);
        }
    }

    fn fill(
        &mut self,
        seen: Mat3,
        mixes: Mat3,
        double_sided: bool,
        cover: &mut impl FnMut(Fragment),
    ) {
        let projected = [0, 1, 2].map(|corner| self.view.project(seen.col(corner)));
        // A corner at the near plane may be millions of pixels away, which is too far for `f32`.
        let [a, b, c] = projected.map(|(pixel, _)| pixel.as_dvec2() - self.origin.as_dvec2());
        let (shrinks, area) = (
            Vec3::from(projected.map(|(_, shrink)| shrink)),
            (b - a).perp_dot(c - a),
        );
        let front = area < 0.0;
        if !area.is_normal() || !(front || double_sided) {
            return;
        }
        let start = a.min(b).min(c).as_uvec2();
        let end = a.max(b).max(c).ceil().as_uvec2().min(self.size);
        for y in start.y..end.y {
            for x in start.x..end.x {
                let pixel = DVec2::new(x.into(), y.into()) + 0.5;
                let [a, b, c] = [a - pixel, b - pixel, c - pixel];
                let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) * area.signum();
                if areas.min_element() < 0.0 {
                    continue;
                }
                let shares = areas.as_vec3() * shrinks;
                let shares = shares / shares.element_sum();
                let (index, depth) = ((y * self.size.x + x) as usize, seen.row(2).dot(shares));
                if depth < self.depths[index] {
                    self.depths[index] = depth;
                    cover(Fragment {
                        index,
                        weights: mixes * shares,
                        front,
                    });
                }
            }
        }
    }
}
