@vertex
fn vertex(@location(0) position: vec3f, instance: Instance) -> @builtin(position) vec4f {
    return globals.shadow_from_world * place_point(instance, position);
}
