struct Fragment {
    @builtin(position) clip: vec4f,
    // In metres along the grid's two axes.
    @location(0) place: vec2f,
    // From -1 to 1 across the square, over which the grid fades.
    @location(1) corner: vec2f,
    // The side of the smallest cells, and how strongly they show.
    @location(2) @interpolate(flat) cells: vec2f,
    @location(3) @interpolate(flat) across_color: vec3f,
    @location(4) @interpolate(flat) along_color: vec3f,
}

fn color_of(axis: vec3f) -> vec3f {
    return mat3x3f(vec3f(0.8, 0.1, 0.12), vec3f(0.22, 0.6, 0.08), vec3f(0.06, 0.25, 0.9)) * axis;
}

// One square under the eye: on the ground, or on the plane that an orthographic eye faces most.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    var across = vec3f(1.0, 0.0, 0.0);
    var along = vec3f(0.0, 0.0, 1.0);
    var size = max(abs(globals.eye.y), 2.0);
    let corner = vec2f(f32(index / 2u), f32(index % 2u)) * 2.0 - 1.0;
    if globals.orthographic != 0u {
        size = 1.0 / length((globals.clip_from_world * vec4f(globals.up, 0.0)).xy);
        if abs(globals.back.z) > 0.99 {
            along = vec3f(0.0, 1.0, 0.0);
        } else if abs(globals.back.x) > 0.99 {
            across = vec3f(0.0, 1.0, 0.0);
        }
    }
    let place = vec2f(dot(globals.eye, across), dot(globals.eye, along)) + corner * size * 14.0;
    let position = across * place.x + along * place.y;
    // A little toward the camera, so that it shows on a floor.
    let lifted = position + toward_eye(position) * 0.001;
    let level = log2(size) / log2(10.0) - 0.3;
    let cells = vec2f(pow(10.0, floor(level)), 1.0 - fract(level) * fract(level));
    return Fragment(globals.clip_from_world * vec4f(lifted, 1.0), place, corner, cells, color_of(across), color_of(along));
}

// How much of a pixel the lines of one spacing cover. They fade where they would crowd.
fn lines(place: vec2f, pixel: vec2f, spacing: f32) -> f32 {
    let away = abs(fract(place / spacing + 0.5) - 0.5) * spacing / pixel;
    let cover = saturate(1.0 - away) * saturate(spacing / pixel / 8.0 - 0.25);
    return max(cover.x, cover.y);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let pixel = fwidth(in.place);
    let minor = lines(in.place, pixel, in.cells.x) * in.cells.y * 0.2;
    let major = lines(in.place, pixel, in.cells.x * 10.0) * (0.2 + 0.2 * in.cells.y);
    let axes = saturate(1.3 - abs(in.place) / pixel) * 0.85;
    let grey = vec3f(select(0.65, 0.2, globals.orthographic != 0u));
    let color = mix(mix(grey, in.across_color, step(0.01, axes.y)), in.along_color, step(0.01, axes.x));
    let fade = saturate(1.0 - dot(in.corner, in.corner));
    return vec4f(color, max(max(minor, major), max(axes.x, axes.y)) * fade * fade);
}
