@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var blend: sampler;

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return textureSample(larger, blend, in.uv);
}
