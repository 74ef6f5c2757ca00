struct Material {
    color: vec4f,
    roughness: f32,
    metallic: f32,
}

@group(2) @binding(0) var<uniform> material: Material;
@group(3) @binding(0) var color_map: texture_2d<f32>;
@group(3) @binding(1) var color_sampler: sampler;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec3f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    // Not the position itself, which far from the origin is too coarse to take derivatives of.
    @location(0) from_eye: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec3f,
}

@vertex
fn vertex(in: Vertex, instance: Instance) -> Fragment {
    let position = place_point(instance, in.position);
    return Fragment(
        globals.clip_from_world * position,
        position.xyz - globals.eye,
        place_normal(instance, in.normal),
        in.uv,
        in.color * instance.color.rgb * material.color.rgb,
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    // The side that the camera sees is the one that is lit, whichever way the triangle is wound.
    let seen_side = cross(dpdy(in.from_eye), dpdx(in.from_eye));
    let normal = normalize(select(in.normal, -in.normal, dot(in.normal, seen_side) < 0.0));
    let color = in.color * textureSample(color_map, color_sampler, in.uv).rgb;
    let position = globals.eye + in.from_eye;
    return exposed(shade(Surface(position, normal, color, material.roughness, material.metallic)));
}
