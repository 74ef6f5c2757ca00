// Arrays, since a `vec3f` would be padded.
struct Vertex {
    position: array<f32, 3>,
    normal: array<f32, 3>,
    rest: array<f32, 6>,
}

struct Tie {
    bones: vec4u,
    weights: vec4f,
}

@group(0) @binding(0) var<storage> bound: array<Vertex>;
@group(0) @binding(1) var<storage> ties: array<Tie>;
@group(0) @binding(2) var<storage> bones: array<mat4x4f>;
@group(0) @binding(3) var<storage, read_write> posed: array<Vertex>;

@compute @workgroup_size(64)
fn skin(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let at = id.y * groups.x * 64u + id.x;
    if at >= arrayLength(&ties) {
        return;
    }
    let tie = ties[at];
    let blend = bones[tie.bones.x] * tie.weights.x + bones[tie.bones.y] * tie.weights.y
        + bones[tie.bones.z] * tie.weights.z + bones[tie.bones.w] * tie.weights.w;
    let vertex = bound[at];
    let position = blend * vec4f(vertex.position[0], vertex.position[1], vertex.position[2], 1.0);

    // The cofactors keep a normal square to its surface under uneven scales.
    let x = blend[0].xyz;
    let y = blend[1].xyz;
    let z = blend[2].xyz;
    let turned = cross(y, z) * vertex.normal[0] + cross(z, x) * vertex.normal[1]
        + cross(x, y) * vertex.normal[2];
    let normal = turned * sign(dot(x, cross(y, z))) / max(length(turned), 1e-20);
    posed[at] = Vertex(
        array(position.x, position.y, position.z),
        array(normal.x, normal.y, normal.z),
        vertex.rest,
    );
}
