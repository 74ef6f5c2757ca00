// Glyphs and panels. `quads.rs` puts GROUP and FAINTEST, the most alpha that is left out, before this.

@group(GROUP) @binding(0) var atlas: texture_2d<f32>;
@group(GROUP) @binding(1) var gatherer: sampler;

const COVERAGE = 0u;
const FIELD = 1u;
// How many texels from its outline a field reaches.
const SPREAD = 12.0;

struct Fragment {
    @builtin(position) clip: vec4f,
    // From the quad's top left, in texels of the atlas or, for a panel, in pixels.
    @location(0) point: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    // The start and the size, in the same units.
    @location(2) @interpolate(flat) cell: vec4f,
    @location(3) @interpolate(flat) amount: f32,
    @location(4) @interpolate(flat) fill: u32,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) corner: vec4f,
    @location(1) across: vec4f,
    @location(2) down: vec4f,
    @location(3) color: vec4f,
    @location(4) cell: vec4f,
    @location(5) amount: f32,
    @location(6) fill: u32,
) -> Fragment {
    let part = vec2f(f32(index % 2u), f32(index / 2u));
    let clip = corner + across * part.x + down * part.y;
    return Fragment(clip, part * cell.zw, color, cell, amount, fill);
}

// How far inside a glyph a point is, in texels. A texel holds the root of its distance, so the
// four around the point are blended here and not by the sampler.
fn depth_in(cell: vec4f, point: vec2f) -> f32 {
    let inside = clamp(point, vec2f(0.5), cell.zw - 0.51) - 0.5;
    let meeting = (cell.xy + floor(inside) + 1.0) / vec2f(textureDimensions(atlas));
    let roots = textureGather(0, atlas, gatherer, meeting) * 2.0 - 1.0;
    let distances = roots * abs(roots) * SPREAD;
    let rows = mix(distances.wx, distances.zy, fract(inside.x));
    return mix(rows.x, rows.y, fract(inside.y));
}

// Four samples in a pixel, so that thin strokes don't break up when they are far away.
fn field(in: Fragment, dx: vec2f, dy: vec2f) -> f32 {
    let blur = clamp(0.6 * sqrt(length(dx) * length(dy)), 1e-4, 1.9 * (SPREAD - in.amount));
    var sum = 0.0;
    var offset = vec2f(0.125, 0.375);
    for (var tap = 0; tap < 4; tap++) {
        let depth = depth_in(in.cell, in.point + dx * offset.x + dy * offset.y);
        sum += saturate((depth + in.amount) / blur + 0.5);
        offset = vec2f(-offset.y, offset.x);
    }
    return sum / 4.0;
}

fn rounded(point: vec2f, size: vec2f, wanted: f32) -> f32 {
    let radius = clamp(wanted, 0.0, min(size.x, size.y) / 2.0);
    let beyond = abs(point - size / 2.0) - size / 2.0 + radius;
    let distance = length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
    return saturate(0.5 - distance);
}

// Blending in linear light makes pale letters look bold and dark ones thin. This evens them out.
fn weighted(coverage: f32, color: vec3f) -> f32 {
    let paleness = sqrt(dot(color, vec3f(0.2126, 0.7152, 0.0722)));
    return coverage + coverage * (1.0 - coverage) * mix(0.7, -0.6, saturate(paleness));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let dx = dpdx(in.point);
    let dy = dpdy(in.point);
    var alpha = in.color.a;
    switch in.fill {
        case COVERAGE: { alpha *= weighted(textureLoad(atlas, vec2u(in.cell.xy + floor(in.point)), 0).r, in.color.rgb); }
        case FIELD: { alpha *= weighted(field(in, dx, dy), in.color.rgb); }
        default: { alpha *= rounded(in.point, in.cell.zw, in.amount); }
    }
    if alpha <= FAINTEST {
        discard;
    }
    return vec4f(in.color.rgb, alpha);
}
