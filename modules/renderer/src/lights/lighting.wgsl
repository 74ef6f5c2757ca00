// Metallic-roughness shading. Light is scaled by pi throughout, so that a matt surface that faces
// a light of intensity 1 shows its own colour.

override AMBIENT: bool;
override SUN_SHADOWS: bool;
override MORE_SUNS: bool;
override LAMPS: bool;
override LAMP_SHADOWS: bool;

// All the light that leaves a surface toward the camera. `smooth_normal` is without the normal map.
fn shade_surface(surface: Surface, smooth_normal: vec3f, pixel: vec2f) -> vec3f {
    let to_eye = normalize(toward_eye(surface.position) + globals.back * 1e-6);
    var total = surface.emissive;
    if AMBIENT {
        total += ambient_light(surface, to_eye);
    }
    var strength = 1.0;
    if SUN_SHADOWS {
        strength = sunlit(surface.position, smooth_normal);
    }
    // A scene without a sun has a black one.
    total += lights.suns[0].color * strength * reflected(surface, to_eye, lights.suns[0].toward);
    if MORE_SUNS {
        for (var index = 1u; index < lights.sun_count; index++) {
            total += lights.suns[index].color * reflected(surface, to_eye, lights.suns[index].toward);
        }
    }
    if LAMPS {
        total += lamplight(surface, smooth_normal, to_eye, pixel);
    }
    return total;
}

// The light of the lamps that a pixel's column, row and slice share. See `bins.rs`.
fn lamplight(surface: Surface, smooth_normal: vec3f, to_eye: vec3f, pixel: vec2f) -> vec3f {
    let depth = max(dot(globals.eye - surface.position, globals.back), 0.0);
    let cell = vec3f(pixel / vec2f(globals.width, globals.height) * 32.0, log2(depth + 1.0) * 3.0);
    let bins = (min(vec3u(cell), vec3u(31u)) + vec3u(0u, 32u, 64u)) * lights.words_per_bin;
    var total = vec3f(0.0);
    var word = 0u;
    var near = 0u;
    // One loop with its test at the end, since a CPU's driver also runs the round that fails a test.
    loop {
        if near == 0u {
            near = lamp_bins[bins.x + word] & lamp_bins[bins.y + word] & lamp_bins[bins.z + word];
            word++;
        }
        if near != 0u {
            total += lit_by(lamps[(word - 1u) * 32u + firstTrailingBit(near)], surface, smooth_normal, to_eye);
            near &= near - 1u;
        }
        if near == 0u && word >= lights.words_per_bin {
            break;
        }
    }
    return total;
}

fn lit_by(lamp: Lamp, surface: Surface, smooth_normal: vec3f, to_eye: vec3f) -> vec3f {
    let offset = lamp.position - surface.position;
    let to_light = normalize(offset);
    let cone = smoothstep(0.0, 1.0, lamp.cone_offset - dot(lamp.cone_axis, to_light));
    var strength = cone * lamp_falloff(dot(offset, offset), lamp.range);
    if LAMP_SHADOWS {
        if lamp.maps > 0u && strength > 0.0 {
            strength *= lamplit(lamp, surface.position, smooth_normal);
        }
    }
    return lamp.color * strength * reflected(surface, to_eye, to_light);
}

// The inverse square, eased to nothing at the light's range.
fn lamp_falloff(distance_squared: f32, range: f32) -> f32 {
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
    let fresnel = mix(reflectance(surface), vec3f(1.0), fifth_power(1.0 - saturate(dot(to_eye, halfway))));

    let diffuse = surface.color * (1.0 - surface.metallic) * (1.0 - fresnel);
    return (diffuse + peak * peak * visibility * fresnel) * lit;
}

// The sky as a light: blurred over a hemisphere for the diffuse term, and by roughness in a mirror.
fn ambient_light(surface: Surface, to_eye: vec3f) -> vec3f {
    let diffuse = surface.color * (1.0 - surface.metallic) * blurred_sky(surface.normal);
    let bounce = reflect(-to_eye, surface.normal);
    let mirrored = mix(sky(bounce), blurred_sky(bounce), surface.roughness);
    let head_on = reflectance(surface);
    let grazing = max(vec3f(1.0 - surface.roughness), head_on);
    let fresnel = mix(head_on, grazing, fifth_power(1.0 - saturate(dot(surface.normal, to_eye))));
    return (diffuse * (1.0 - fresnel) + mirrored * fresnel) * globals.ambient * surface.occlusion;
}

fn blurred_sky(direction: vec3f) -> vec3f {
    let above = mix(globals.zenith, globals.horizon, 0.6);
    let below = mix(globals.ground, globals.horizon, 0.1);
    return mix(below, above, direction.y * 0.5 + 0.5);
}

fn fifth_power(x: f32) -> f32 {
    return x * x * x * x * x;
}
