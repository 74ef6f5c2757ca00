@group(0) @binding(0) var light: texture_2d<f32>;

// Below this a colour is left alone, so that most come out just as they were written.
const KNEE: f32 = 0.8;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

// One triangle that covers the viewport.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let uv = vec2f(f32(index / 2u), f32(index % 2u)) * 2.0;
    return Fragment(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

// Brighter light is eased toward 1 with its hue kept, and pales as it grows, as a lamp does.
// Alpha says how much of a pixel is lit. The rest is left as it was written.
@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let stored = textureLoad(light, vec2u(in.uv * vec2f(textureDimensions(light))), 0);
    let color = stored.rgb;
    let peak = max(max(color.r, color.g), max(color.b, KNEE));
    let excess = peak - KNEE;
    let eased = KNEE + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE);
    let paleness = 1.0 - 1.0 / (1.0 + 0.1 * (peak - eased) * (peak - eased));
    return vec4f(mix(color, mix(color * eased / peak, vec3f(eased), paleness), stored.a), 1.0);
}
