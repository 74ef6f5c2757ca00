const ROOM = vec2f(1280.0, 720.0);
const SIDE = 8.0;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Spot {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) position: vec2f) -> Spot {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u));
    let corner = position + (uv - 0.5) * vec2f(SIDE, -SIDE);
    return Spot(vec4f(corner / ROOM * 2.0 - 1.0, 0.0, 1.0), uv);
}

@fragment
fn fragment(spot: Spot) -> @location(0) vec4f {
    return textureSample(picture, filtering, spot.uv);
}
