// What the shaders of sprites, tiles and shapes share. `quad.rs` says what each field holds.
// Colours that leave a fragment shader are multiplied by their alpha.

const MIPMAPS = 15u;
const SMOOTH = 16u;
const STRAIGHT = 32u;
const JOINED = 64u;

// False where no picture is drawn smaller than it is, so that no mipmap is needed.
override SHRUNK: bool;

struct Quad {
    @location(0) corner: vec3f,
    @location(1) across: vec3f,
    @location(2) down: vec3f,
    @location(3) extent: vec2f,
    @location(4) region: vec4f,
    @location(5) color: vec4f,
    @location(6) form: u32,
}

struct Spot {
    @builtin(position) clip: vec4f,
    // The point of the quad, and then its extent.
    @location(0) place: vec4f,
    @location(1) @interpolate(flat) region: vec4f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) form: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Spot {
    return place_corner(index, quad);
}

fn place_corner(index: u32, quad: Quad) -> Spot {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let clip = project(quad.corner + quad.across * corner.x + quad.down * corner.y);
    let place = vec4f(corner * quad.extent, quad.extent);
    return Spot(clip, place, quad.region, vec4f(quad.color.rgb, 1.0) * quad.color.a, quad.form);
}

// With several samples to a pixel, the middle of one at the edge can lie outside the quad.
fn within(spot: Spot) -> vec2f {
    return clamp(spot.place.xy, vec2f(0.0), spot.place.zw * 0.999999);
}
