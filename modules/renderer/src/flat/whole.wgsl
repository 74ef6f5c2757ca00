// All of a picture, once and smoothly. Each location costs every pixel, so it has only these.
struct WholeSpot {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn vertex_whole(@builtin(vertex_index) index: u32, quad: Quad) -> WholeSpot {
    let spot = place_corner(index, quad);
    return WholeSpot(spot.clip, vec2f(f32(index & 1u), f32(index >> 1u)), spot.color);
}

@fragment
fn fragment(spot: WholeSpot) -> @location(0) vec4f {
    if SHRUNK {
        return spot.color * textureSample(picture, filtering, spot.uv);
    }
    return spot.color * textureSampleLevel(picture, filtering, spot.uv, 0.0);
}
