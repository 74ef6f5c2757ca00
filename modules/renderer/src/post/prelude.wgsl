// What follows the text of each post-process shader.

struct Screen {
    // Of the camera's picture, in pixels.
    size: vec2f,
    // The game's, in seconds.
    time: f32,
    params: array<vec4f, 4>,
}

@group(0) @binding(0) var<uniform> screen: Screen;
@group(0) @binding(1) var keel_picture: texture_2d<f32>;
@group(0) @binding(2) var keel_clamped: sampler;
@group(0) @binding(3) var keel_texture: texture_2d<f32>;
@group(0) @binding(4) var keel_repeated: sampler;

fn picture(uv: vec2f) -> vec4f {
    return textureSampleLevel(keel_picture, keel_clamped, uv, 0.0);
}

fn own_texture(uv: vec2f) -> vec4f {
    return textureSampleLevel(keel_texture, keel_repeated, uv, 0.0);
}

fn param(index: u32) -> f32 {
    return screen.params[index / 4u][index % 4u];
}

// One triangle that covers the picture.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index / 2u), f32(index % 2u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let color = post(pixel.xy / screen.size);
    return vec4f(max(color.rgb, vec3f()), saturate(color.a));
}
