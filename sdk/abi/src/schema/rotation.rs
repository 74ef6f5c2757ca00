//! Rotations as people write them: degrees about X, then Y, then Z, about fixed axes.

use glam::{DQuat, EulerRot, Quat};

pub fn from_degrees(degrees: [f64; 3]) -> Quat {
    let [x, y, z] = degrees.map(f64::to_radians);
    let exact = DQuat::from_rotation_z(z) * DQuat::from_rotation_y(y) * DQuat::from_rotation_x(x);
    // A right angle leaves residues near 1e-17 that differ between equivalent spellings.
    let clean = |part: f64| if part.abs() < 1e-12 { 0.0 } else { part as f32 };
    Quat::from_array(exact.to_array().map(clean))
}

/// The shortest angles that give back exactly this quaternion, if there are any.
pub fn to_degrees(rotation: Quat) -> Option<[f64; 3]> {
    let (z, y, x) = rotation.as_dquat().normalize().to_euler(EulerRot::ZYX);
    let [x, y, z] = [x, y, z].map(f64::to_degrees);
    let other_way = |angle: f64| angle - 360.0_f64.copysign(angle);
    let opposite = |angle: f64| angle - 180.0_f64.copysign(angle);
    // The same orientation has two sets of angles, and a full turn more flips the signs.
    let spellings = [[x, y, z], [opposite(x), -opposite(y), opposite(z)]]
        .into_iter()
        .flat_map(|[x, y, z]| {
            let turned = [[x, other_way(y), z], [other_way(x), y, z]];
            [[x, y, z], turned[0], turned[1], [x, y, other_way(z)]]
        });
    let bits = |quat: Quat| quat.to_array().map(f32::to_bits);
    spellings
        .flat_map(|angles| [1.0, 1e2, 1e4].map(|by| angles.map(|a| (a * by).round() / by + 0.0)))
        .filter(|angles| bits(from_degrees(*angles)) == bits(rotation))
        .min_by(|a, b| effort(a).total_cmp(&effort(b)))
}

fn effort(angles: &[f64; 3]) -> f64 {
    angles.iter().map(|angle| angle.abs()).sum()
}
