// All of a picture, once and smoothly. A point runs from 0 to 1.
@fragment
fn fragment(spot: Spot) -> @location(0) vec4f {
    if SHRUNK {
        return spot.color * textureSample(picture, filtering, spot.place.xy);
    }
    return spot.color * textureSampleLevel(picture, filtering, spot.place.xy, 0.0);
}
