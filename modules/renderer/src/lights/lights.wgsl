// The lights of a view. `lights/mod.rs` writes them.

struct Lights {
    // To metres across the first sun's rays, and to the depth of its maps.
    sun_from_world: mat4x4f,
    // Each map's centre in that space, half its side, and the side of one texel.
    cascades: array<vec4f, 3>,
    suns: array<Sun, 8>,
    sun_count: u32,
    words_per_bin: u32,
    sun_maps: u32,
    lamp_maps: u32,
}

struct Sun {
    toward: vec3f,
    color: vec3f,
}

struct Lamp {
    position: vec3f,
    range: f32,
    color: vec3f,
    first_map: u32,
    cone_axis: vec3f,
    cone_offset: f32,
    maps: u32,
    texel: f32,
}

@group(2) @binding(0) var<uniform> lights: Lights;
@group(2) @binding(1) var<storage> lamps: array<Lamp>;
@group(2) @binding(2) var<storage> lamp_bins: array<u32>;
@group(2) @binding(3) var<storage> lamp_map_from_world: array<mat4x4f>;
@group(2) @binding(4) var sun_maps: texture_depth_2d_array;
@group(2) @binding(5) var lamp_maps: texture_depth_2d_array;
@group(2) @binding(6) var shadow_sampler: sampler_comparison;
