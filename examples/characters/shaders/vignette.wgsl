// Darkens the corners. Params: by how much.

fn post(uv: vec2f) -> vec4f {
    let color = picture(uv);
    let shade = param(0) * smoothstep(0.3, 0.8, distance(uv, vec2f(0.5)));
    return vec4f(color.rgb * (1.0 - shade), color.a);
}
