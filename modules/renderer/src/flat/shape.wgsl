// As in `shapes.rs`.
const REACH = 1.25;

// How far a point is from the line between the origin and `end`.
fn from_line(point: vec2f, end: vec2f) -> f32 {
    return distance(point, end * saturate(dot(point, end) / max(dot(end, end), 1e-12)));
}

// Lengths are in radii. The region is the line's length, the radius of the hole, and where the
// segment before this one starts.
@fragment
fn fragment(spot: Spot) -> @location(0) vec4f {
    let point = spot.place.xy - REACH;
    let pixel = max(length(dpdx(point)), length(dpdy(point)));
    let away = from_line(point, vec2f(spot.region.x, 0.0));
    let hole = select(0.0, saturate((spot.region.y - away) / pixel + 0.5), spot.region.y > 0.0);
    let covered = saturate((1.0 - away) / pixel + 0.5) - hole;
    // Adds only what the segment before has left, so that a translucent corner is no darker.
    let behind = saturate((1.0 - from_line(point, spot.region.zw)) / pixel + 0.5);
    let before = select(0.0, behind, (spot.form & JOINED) != 0u);
    return spot.color * saturate((covered - before) / max(1.0 - before * spot.color.a, 0.0001));
}
