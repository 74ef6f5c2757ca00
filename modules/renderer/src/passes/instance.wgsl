// One copy of a model. `batches.rs` writes it.

struct Instance {
    @location(4) row_x: vec4f,
    @location(5) row_y: vec4f,
    @location(6) row_z: vec4f,
    @location(7) color: vec4f,
}

fn place_point(instance: Instance, point: vec3f) -> vec4f {
    return vec4f(vec4f(point, 1.0) * mat3x4f(instance.row_x, instance.row_y, instance.row_z), 1.0);
}

// By the matrix of cofactors, which keeps a normal upright on a stretched surface.
fn place_normal(instance: Instance, normal: vec3f) -> vec3f {
    let x = instance.row_x.xyz;
    let y = instance.row_y.xyz;
    let z = instance.row_z.xyz;
    return normalize(normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y)));
}
