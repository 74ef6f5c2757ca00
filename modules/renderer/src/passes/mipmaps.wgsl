@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var blend: sampler;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let uv = vec2f(f32(index / 2u), f32(index % 2u)) * 2.0;
    return Fragment(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return textureSample(larger, blend, in.uv);
}
