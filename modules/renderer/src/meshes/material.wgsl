// From a material and its maps to a point of a surface. `material.rs` writes it.

// Which maps the material has.
override COLOR_MAP: bool;
override ROUGHNESS_METALLIC_MAPS: bool;
override NORMAL_MAP: bool;
override EMISSIVE_MAP: bool;
override OCCLUSION_MAP: bool;

struct Material {
    color: vec4f,
    emissive: vec3f,
    roughness: f32,
    metallic: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    // Below this alpha there is a hole.
    cutoff: f32,
    // 1 if the alpha of the colour map means nothing.
    least_map_alpha: f32,
    params: array<vec4f, 4>,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var map_sampler: sampler;
@group(1) @binding(2) var color_map: texture_2d<f32>;
@group(1) @binding(3) var roughness_map: texture_2d<f32>;
@group(1) @binding(4) var metallic_map: texture_2d<f32>;
@group(1) @binding(5) var normal_map: texture_2d<f32>;
@group(1) @binding(6) var emissive_map: texture_2d<f32>;
@group(1) @binding(7) var occlusion_map: texture_2d<f32>;

// In the world, and in linear colour.
struct Surface {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    color: vec3f,
    alpha: f32,
    roughness: f32,
    metallic: f32,
    emissive: vec3f,
    occlusion: f32,
}

// One of the material's `params`.
fn param(index: u32) -> f32 {
    return material.params[index / 4u][index % 4u];
}

fn read_material(from_eye: vec3f, normal: vec3f, uv: vec2f, color: vec4f) -> Surface {
    let tint = color * material.color;
    var out = Surface(
        globals.eye + from_eye, normal, uv, tint.rgb, tint.a,
        material.roughness, material.metallic, material.emissive, 1.0,
    );
    if COLOR_MAP {
        let texel = textureSample(color_map, map_sampler, uv);
        out.color *= texel.rgb;
        out.alpha *= max(texel.a, material.least_map_alpha);
    }
    if ROUGHNESS_METALLIC_MAPS {
        out.roughness *= textureSample(roughness_map, map_sampler, uv).g;
        out.metallic *= textureSample(metallic_map, map_sampler, uv).b;
    }
    if NORMAL_MAP {
        out.normal = mapped_normal(from_eye, normal, uv);
    }
    if EMISSIVE_MAP {
        out.emissive *= textureSample(emissive_map, map_sampler, uv).rgb;
    }
    if OCCLUSION_MAP {
        out.occlusion = mix(1.0, textureSample(occlusion_map, map_sampler, uv).r, material.occlusion_strength);
    }
    return out;
}

// The tangents come from how the position and the coordinates change between pixels, so a model
// needs none of its own.
fn mapped_normal(position: vec3f, normal: vec3f, uv: vec2f) -> vec3f {
    let moves = mat2x3f(dpdx(position), dpdy(position));
    let slides = mat2x2f(dpdx(uv), dpdy(uv));
    let facing = sign(determinant(slides));
    let right = along_surface(moves * vec2f(slides[1].y, -slides[0].y) * facing, normal);
    let up = along_surface(moves * vec2f(slides[1].x, -slides[0].x) * facing, normal);
    let tilt = textureSample(normal_map, map_sampler, uv).xyz * 2.0 - 1.0;
    return normalize((right * tilt.x + up * tilt.y) * material.normal_scale + normal * max(tilt.z, 0.01));
}

fn along_surface(direction: vec3f, normal: vec3f) -> vec3f {
    let along = direction - normal * dot(direction, normal);
    return along * inverseSqrt(max(dot(along, along), 1e-36));
}
