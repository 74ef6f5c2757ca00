// A point counts repeats of the picture. The region is a left, a top, a width and a height.
@fragment
fn fragment(spot: Spot) -> @location(0) vec4f {
    let span = footprint(spot.place.xy * spot.region.zw);
    return spot.color * look_up(spot.region, fract(within(spot)), span, spot.form);
}
