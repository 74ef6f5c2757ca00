//! Cuts a face into triangles.

use keel::glam::{DVec2, DVec3};

/// The most corners of a face. Cutting a concave one takes up to their square in time.
pub const MAX_CORNERS: usize = 65_536;

/// The triangles of a face, as positions among its corners and with its winding.
pub fn triangulate(corners: &[DVec3]) -> Vec<[usize; 3]> {
    let fan = || (2..corners.len()).map(|i| [0, i - 1, i]).collect();
    let local = |corner: usize| corners[corner] - corners[0];
    let doubled_area = |i: usize| local(i - 1).cross(local(i));
    let normal: DVec3 = (2..corners.len()).map(doubled_area).sum();
    // A fan is right if none of its triangles is turned over.
    if (2..corners.len()).all(|i| doubled_area(i).dot(normal) >= 0.0) {
        return fan();
    }
    let Some((x, y)) = normal.try_normalize().map(|n| n.any_orthonormal_pair()) else {
        return fan();
    };
    let flat = |corner: usize| DVec2::new(local(corner).dot(x), local(corner).dot(y));
    let outline: Vec<f64> = (0..corners.len())
        .flat_map(|i| flat(i).to_array())
        .collect();
    let Ok(indices) = earcutr::earcut(&outline, &[], 2) else {
        return fan();
    };
    let triangles = indices.as_chunks().0.iter().map(|&[a, b, c]| {
        let facing = (corners[b] - corners[a]).cross(corners[c] - corners[a]);
        if facing.dot(normal) < 0.0 {
            [a, c, b]
        } else {
            [a, b, c]
        }
    });
    triangles.collect()
}
