// What every shader knows of a picture. `globals.rs` writes it. Colours are linear.

struct Globals {
    clip_from_world: mat4x4f,
    // Takes (x, y, 1, 0) in clip space to the direction in which that pixel looks.
    ray_from_clip: mat4x4f,
    shadow_from_world: mat4x4f,
    // The directions of the picture's right and top in the world, and its size in pixels.
    right: vec3f,
    width: f32,
    up: vec3f,
    height: f32,
    eye: vec3f,
    exposure: f32,
    zenith: vec3f,
    ambient: f32,
    horizon: vec3f,
    // The side of a shadow texel in metres, if the first light casts shadows; else zero.
    shadow_texel: f32,
    ground: vec3f,
    light_count: u32,
    lights: array<Light, 64>,
}

struct Light {
    // The direction toward a directional light, or the position of a point light.
    place: vec3f,
    range: f32,
    color: vec3f,
    directional: u32,
}

@group(0) @binding(0) var<uniform> globals: Globals;

// The sky's colour in a unit direction.
fn sky(direction: vec3f) -> vec3f {
    let lowness = 1.0 - saturate(direction.y);
    let above = mix(globals.zenith, globals.horizon, lowness * lowness * lowness * lowness);
    return mix(above, globals.ground, smoothstep(0.0, 0.3, -direction.y));
}

// Light as it is stored: exposed, and within what a 16-bit float holds.
fn exposed(light: vec3f) -> vec4f {
    return vec4f(clamp(light * globals.exposure, vec3f(0.0), vec3f(60000.0)), 1.0);
}
