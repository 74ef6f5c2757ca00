// Below this a colour is left alone, so that most come out just as they were written.
const KNEE: f32 = 0.8;

// Brighter light is eased toward 1 with its hue kept, and pales as it grows, as a lamp does.
// Alpha says how much of a pixel is lit. The rest is left as it was written.
fn tone_mapped(stored: vec4f) -> vec4f {
    let color = stored.rgb;
    let peak = max(max(color.r, color.g), max(color.b, KNEE));
    let excess = peak - KNEE;
    let eased = KNEE + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE);
    let paleness = 1.0 - 1.0 / (1.0 + 0.1 * (peak - eased) * (peak - eased));
    return vec4f(mix(color, mix(color * eased / peak, vec3f(eased), paleness), stored.a), 1.0);
}

// Whether the pass draws straight for the display. See `Medium` in `targets.rs`.
override FOR_DISPLAY: bool = false;

// What a pass writes for an opaque pixel.
fn written(stored: vec4f) -> vec4f {
    if FOR_DISPLAY {
        return tone_mapped(stored);
    }
    return stored;
}
