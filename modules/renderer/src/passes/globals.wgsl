// What every shader knows of a view. `globals.rs` writes it. Colours are linear.

struct Globals {
    clip_from_world: mat4x4f,
    // Takes (x, y, 1, 0) in clip space to the direction in which that pixel sees the sky.
    ray_from_clip: mat4x4f,
    // The camera's axes in the world, and the view's size in pixels.
    right: vec3f,
    width: f32,
    up: vec3f,
    height: f32,
    back: vec3f,
    orthographic: u32,
    eye: vec3f,
    exposure: f32,
    zenith: vec3f,
    ambient: f32,
    horizon: vec3f,
    // The game's clock, in seconds.
    time: f32,
    ground: vec3f,
}

@group(0) @binding(0) var<uniform> globals: Globals;

// From a point to the camera, along the line of sight.
fn toward_eye(position: vec3f) -> vec3f {
    let offset = globals.eye - position;
    return select(offset, globals.back * dot(offset, globals.back), globals.orthographic != 0u);
}

// The sky's colour in a unit direction.
fn sky(direction: vec3f) -> vec3f {
    let lowness = 1.0 - saturate(direction.y);
    let above = mix(globals.zenith, globals.horizon, lowness * lowness * lowness * lowness);
    return mix(above, globals.ground, smoothstep(0.0, 0.3, -direction.y));
}

// Light as it is stored: exposed, within what a 16-bit float holds, and marked for tone mapping.
fn exposed(light: vec3f) -> vec4f {
    return vec4f(clamp(light * globals.exposure, vec3f(0.0), vec3f(60000.0)), 1.0);
}
