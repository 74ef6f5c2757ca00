struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

// One triangle that covers the picture, infinitely far away.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = vec2f(f32(index / 2u), f32(index % 2u)) * 4.0 - 1.0;
    let ray = globals.ray_from_clip * vec4f(corner, 1.0, 0.0);
    return Fragment(vec4f(corner, 0.0, 1.0), ray.xyz);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return written(exposed(sky(normalize(in.ray))));
}
