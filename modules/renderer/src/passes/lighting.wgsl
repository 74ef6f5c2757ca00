// Metallic-roughness shading. Light is scaled by pi throughout, so that a matt surface that faces
// a light of intensity 1 shows its own colour.

@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

struct Surface {
    position: vec3f,
    normal: vec3f,
    color: vec3f,
    roughness: f32,
    metallic: f32,
}

// All the light that leaves a surface toward the camera.
fn shade(surface: Surface) -> vec3f {
    let to_eye = normalize(globals.eye - surface.position);
    var total = ambient(surface, to_eye);
    for (var index = 0u; index < globals.light_count; index++) {
        let light = globals.lights[index];
        var to_light = light.place;
        var strength = 1.0;
        if light.directional == 0u {
            let offset = light.place - surface.position;
            to_light = normalize(offset);
            strength = falloff(dot(offset, offset), light.range);
        } else if index == 0u && globals.shadow_texel > 0.0 {
            strength = sunlit(surface);
        }
        if strength > 0.0 {
            total += light.color * strength * reflected(surface, to_eye, to_light);
        }
    }
    return total;
}

// The inverse square, eased to nothing at the light's range.
fn falloff(distance_squared: f32, range: f32) -> f32 {
    let reach = distance_squared / max(range * range, 1e-6);
    let ease = saturate(1.0 - reach * reach);
    return ease * ease / max(distance_squared, 0.01);
}

// What a surface mirrors when seen head on.
fn reflectance(surface: Surface) -> vec3f {
    return mix(vec3f(0.04), surface.color, surface.metallic);
}

// Lambert's diffuse term, and a highlight by GGX with Smith's masking and Schlick's Fresnel term.
fn reflected(surface: Surface, to_eye: vec3f, to_light: vec3f) -> vec3f {
    let halfway = normalize(to_eye + to_light + surface.normal * 1e-4);
    let lit = saturate(dot(surface.normal, to_light));
    let seen = max(dot(surface.normal, to_eye), 1e-3);
    let aligned = saturate(dot(surface.normal, halfway));

    let alpha = max(surface.roughness * surface.roughness, 0.004);
    let peak = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    let visibility = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
    let fresnel = mix(reflectance(surface), vec3f(1.0), fifth(1.0 - saturate(dot(to_eye, halfway))));

    let diffuse = surface.color * (1.0 - surface.metallic) * (1.0 - fresnel);
    return (diffuse + peak * peak * visibility * fresnel) * lit;
}

// The sky as a light: blurred over a hemisphere for the diffuse term, and by roughness in a mirror.
fn ambient(surface: Surface, to_eye: vec3f) -> vec3f {
    let diffuse = surface.color * (1.0 - surface.metallic) * blurred_sky(surface.normal);
    let bounce = reflect(-to_eye, surface.normal);
    let mirrored = mix(sky(bounce), blurred_sky(bounce), surface.roughness);
    let head_on = reflectance(surface);
    let grazing = max(vec3f(1.0 - surface.roughness), head_on);
    let fresnel = mix(head_on, grazing, fifth(1.0 - saturate(dot(surface.normal, to_eye))));
    return (diffuse * (1.0 - fresnel) + mirrored * fresnel) * globals.ambient;
}

fn blurred_sky(direction: vec3f) -> vec3f {
    let above = mix(globals.zenith, globals.horizon, 0.6);
    let below = mix(globals.ground, globals.horizon, 0.1);
    return mix(below, above, direction.y * 0.5 + 0.5);
}

// How much of the sun a point sees, from 0 to 1.
fn sunlit(surface: Surface) -> f32 {
    let lifted = surface.position + surface.normal * globals.shadow_texel * 1.5;
    let clip = (globals.shadow_from_world * vec4f(lifted, 1.0)).xyz;
    let uv = clip.xy * vec2f(0.5, -0.5) + 0.5;
    let texel = 1.0 / vec2f(textureDimensions(shadow_map));
    var seen = 0.0;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            let at = uv + vec2f(f32(x), f32(y)) * texel;
            seen += textureSampleCompareLevel(shadow_map, shadow_sampler, at, clip.z);
        }
    }
    // Shadows fade toward the map's edges, so that no line shows where they end.
    let edge = max(smoothstep(0.9, 1.0, max(abs(clip.x), abs(clip.y))), smoothstep(0.995, 1.0, clip.z));
    return mix(seen / 9.0, 1.0, edge);
}

fn fifth(x: f32) -> f32 {
    return x * x * x * x * x;
}
