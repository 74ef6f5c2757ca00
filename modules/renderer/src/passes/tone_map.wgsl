@group(0) @binding(0) var light: texture_2d<f32>;

// Below this a colour is left alone, so that most come out just as they were written.
const KNEE: f32 = 0.8;

// One triangle that covers the picture.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index / 2u), f32(index % 2u)) * 4.0 - 1.0, 0.0, 1.0);
}

// Brighter light is eased toward 1 with its hue kept, and pales as it grows, as a lamp does.
@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let stored = textureLoad(light, vec2u(pixel.xy), 0);
    let color = stored.rgb;
    let peak = max(max(color.r, color.g), max(color.b, KNEE));
    let excess = peak - KNEE;
    let eased = KNEE + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE);
    let paleness = 1.0 - 1.0 / (1.0 + 0.1 * (peak - eased) * (peak - eased));
    return vec4f(mix(color, mix(color * eased / peak, vec3f(eased), paleness), stored.a), 1.0);
}
