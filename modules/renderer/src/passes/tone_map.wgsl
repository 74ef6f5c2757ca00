@group(0) @binding(0) var light: texture_2d<f32>;

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return tone_mapped(textureLoad(light, vec2u(in.uv * vec2f(textureDimensions(light))), 0));
}
