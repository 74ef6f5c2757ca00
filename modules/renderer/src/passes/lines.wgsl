struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) color: vec3f) -> Fragment {
    // A little toward the camera, so that a line that lies on a surface shows.
    let lifted = position + toward_eye(position) * 0.002;
    return Fragment(globals.clip_from_world * vec4f(lifted, 1.0), color);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return vec4f(in.color, 0.0);
}
