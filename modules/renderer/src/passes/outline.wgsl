@group(0) @binding(0) var mask: texture_depth_2d;

override RED: f32;
override GREEN: f32;
override BLUE: f32;

// One triangle that covers the viewport.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index / 2u), f32(index % 2u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn covered(pixel: vec2i) -> f32 {
    return f32(textureLoad(mask, clamp(pixel, vec2i(0), vec2i(textureDimensions(mask)) - 1), 0) > 0.0);
}

// A pixel outside the mask is on the line as far as its neighbours are inside.
@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2i(position.xy);
    let near = 1 + i32(textureDimensions(mask).y > 900u);
    let far = 2 * near;
    let sides = covered(at + vec2i(far, 0)) + covered(at - vec2i(far, 0)) + covered(at + vec2i(0, far)) + covered(at - vec2i(0, far));
    let corners = covered(at + near) + covered(at - near) + covered(at + vec2i(near, -near)) + covered(at - vec2i(near, -near));
    return vec4f(RED, GREEN, BLUE, saturate((sides + corners) * 0.7) * (1.0 - covered(at)));
}
