// The shadow maps in a grid, the sun's first. Nearer to the light is brighter.

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index / 2u), f32(index % 2u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let count = f32(max(lights.sun_maps + lights.lamp_maps, 1u));
    let columns = min(ceil(sqrt(count * globals.width / globals.height)), count);
    let side = min(globals.width / columns, globals.height / ceil(count / columns));
    let cell = floor(pixel.xy / side);
    let uv = fract(pixel.xy / side);
    let index = u32(cell.y * columns + cell.x);
    if cell.x >= columns || index >= lights.sun_maps + lights.lamp_maps || any(uv * side < vec2f(1.0)) {
        return vec4f(0.0, 0.0, 0.05, 0.0);
    }
    if index < lights.sun_maps {
        // The view lies in the last tenth of the sun's depths.
        let depth = 10.0 * textureLoad(sun_maps, vec2u(uv * vec2f(textureDimensions(sun_maps))), index, 0);
        return vec4f(vec3f(depth * depth), 0.0);
    }
    let texel = vec2u(uv * vec2f(textureDimensions(lamp_maps)));
    let depth = 20.0 * textureLoad(lamp_maps, texel, index - lights.sun_maps, 0);
    return vec4f(vec3f(depth / (depth + 0.5)), 0.0);
}
