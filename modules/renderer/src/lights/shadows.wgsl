// How much of a light a point sees, from 0 to 1. The point is first lifted off its surface by about
// a texel, so that the surface does not shade itself.

fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    let across = (lights.sun_from_world * vec4f(position, 1.0)).xy;
    var window = lights.cascades[2];
    var layer = 2u;
    if is_well_inside(lights.cascades[1], across) {
        window = lights.cascades[1];
        layer = 1u;
    }
    if is_well_inside(lights.cascades[0], across) {
        window = lights.cascades[0];
        layer = 0u;
    }
    let lifted = (lights.sun_from_world * vec4f(position + normal * window.w * 1.5, 1.0)).xyz;
    let clip = vec3f((lifted.xy - window.xy) / window.z, lifted.z);
    // Shadows fade toward the last map's edges, so that no line shows where they end.
    let edge = select(0.0, smoothstep(0.9, 1.0, max(abs(clip.x), abs(clip.y))), layer == 2u);
    return mix(filter_shadow(sun_maps, layer, clip), 1.0, max(edge, 1.0 - smoothstep(0.0, 0.005, clip.z)));
}

fn is_well_inside(window: vec4f, across: vec2f) -> bool {
    return all(abs(across - window.xy) < vec2f(window.z - 5.0 * window.w));
}

fn lamplit(lamp: Lamp, position: vec3f, normal: vec3f) -> f32 {
    let lifted = position + normal * lamp.texel * distance(position, lamp.position) * 1.5;
    let ray = lifted - lamp.position;
    let size = abs(ray);
    var face = select(4u, 5u, ray.z < 0.0);
    face = select(face, select(2u, 3u, ray.y < 0.0), size.y > size.z);
    face = select(face, select(0u, 1u, ray.x < 0.0), size.x > max(size.y, size.z));
    let layer = lamp.first_map + select(0u, face, lamp.maps > 1u);
    let clip = lamp_map_from_world[layer] * vec4f(lifted, 1.0);
    return filter_shadow(lamp_maps, layer, clip.xyz / clip.w);
}

fn filter_shadow(maps: texture_depth_2d_array, layer: u32, clip: vec3f) -> f32 {
    let uv = clip.xy * vec2f(0.5, -0.5) + 0.5;
    let texel = 1.0 / vec2f(textureDimensions(maps));
    let down = vec2f(0.0, texel.y);
    let above = filter_row(maps, layer, uv - down, texel.x, clip.z);
    let below = filter_row(maps, layer, uv + down, texel.x, clip.z);
    return (above + filter_row(maps, layer, uv, texel.x, clip.z) + below) / 9.0;
}

fn filter_row(maps: texture_depth_2d_array, layer: u32, uv: vec2f, texel: f32, depth: f32) -> f32 {
    return textureSampleCompareLevel(maps, shadow_sampler, uv - vec2f(texel, 0.0), layer, depth)
        + textureSampleCompareLevel(maps, shadow_sampler, uv, layer, depth)
        + textureSampleCompareLevel(maps, shadow_sampler, uv + vec2f(texel, 0.0), layer, depth);
}
