// Reads a region of a picture, and nothing of what lies around it.

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;

// How many texels a pixel of the screen spans.
fn footprint(texels: vec2f) -> f32 {
    let right = dpdx(texels);
    let down = dpdy(texels);
    return max(sqrt(max(dot(right, right), dot(down, down))), 0.0001);
}

// `inside` runs from 0 to 1 over the region.
fn look_up(region: vec4f, inside: vec2f, span: f32, form: u32) -> vec4f {
    var texel = inside * region.zw;
    // Enlarged pixel art is blended only in the one pixel that holds the border between two texels.
    // It stays sharp, and doesn't shimmer as it moves.
    let border = floor(texel + 0.5);
    let blend = select(min(span, 1.0), 1.0, (form & SMOOTH) != 0u);
    texel = border + clamp((texel - border) / blend, vec2f(-0.5), vec2f(0.5));
    var level = 0.0;
    var inset = vec2f(0.5);
    if SHRUNK {
        level = clamp(log2(span / 1.01), 0.0, f32(form & MIPMAPS));
        inset = min(vec2f(exp2(ceil(level))), region.zw) / 2.0;
    }
    texel = region.xy + min(max(texel, inset), region.zw - inset);
    let color = textureSampleLevel(picture, filtering, texel / vec2f(textureDimensions(picture)), level);
    return vec4f(color.rgb * select(1.0, color.a, (form & STRAIGHT) != 0u), color.a);
}
