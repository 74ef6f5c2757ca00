// The entry points for meshes. They call `displace` and `surface`, which a material's shader may
// define.

override CUTOUT: bool;
override BLENDED: bool;
override UNLIT: bool;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
}

// One copy of a model. `objects.rs` writes it.
struct Instance {
    @location(4) row_x: vec4f,
    @location(5) row_y: vec4f,
    @location(6) row_z: vec4f,
    @location(7) color: vec4f,
}

// Each location costs every triangle, so the texture coordinates ride in the others' fourth parts.
struct Fragment {
    @builtin(position) clip: vec4f,
    // Not the position itself, which far from the origin is too coarse to take derivatives of.
    @location(0) from_eye_u: vec4f,
    @location(1) normal_v: vec4f,
    @location(2) color: vec4f,
}

struct NumberedFragment {
    @builtin(position) clip: vec4f,
    @location(0) from_eye_u: vec4f,
    @location(1) normal_v: vec4f,
    @location(2) color: vec4f,
    @location(3) @interpolate(flat) instance: u32,
}

@vertex
fn vertex(in: Vertex, instance: Instance) -> Fragment {
    return place_vertex(in, instance);
}

@vertex
fn vertex_pick(in: Vertex, instance: Instance, @builtin(instance_index) index: u32) -> NumberedFragment {
    let out = place_vertex(in, instance);
    return NumberedFragment(out.clip, out.from_eye_u, out.normal_v, out.color, index);
}

fn place_vertex(modelled: Vertex, instance: Instance) -> Fragment {
    let in = displace(modelled);
    let position = vec4f(in.position, 1.0) * mat3x4f(instance.row_x, instance.row_y, instance.row_z);
    // The matrix of cofactors keeps a normal upright on a stretched surface. A mirror reverses it.
    let x = instance.row_x.xyz;
    let y = instance.row_y.xyz;
    let z = instance.row_z.xyz;
    let normal = in.normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    return Fragment(
        globals.clip_from_world * vec4f(position, 1.0),
        vec4f(position - globals.eye, in.uv.x),
        vec4f(normalize(normal) * select(1.0, -1.0, dot(x, cross(y, z)) < 0.0), in.uv.y),
        in.color * instance.color,
    );
}

fn seen_normal(in: Fragment, front: bool) -> vec3f {
    return normalize(select(-in.normal_v.xyz, in.normal_v.xyz, front));
}

fn seen_surface(in: Fragment, front: bool) -> Surface {
    let uv = vec2f(in.from_eye_u.w, in.normal_v.w);
    let seen = surface(read_material(in.from_eye_u.xyz, seen_normal(in, front), uv, in.color));
    if CUTOUT {
        if seen.alpha < material.cutoff {
            discard;
        }
    }
    return seen;
}

@fragment
fn fragment_shaded(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let seen = seen_surface(in, front);
    if UNLIT {
        return written(vec4f(seen.color + seen.emissive, select(0.0, saturate(seen.alpha), BLENDED)));
    } else {
        let light = exposed(shade_surface(seen, seen_normal(in, front), in.clip.xy));
        return written(vec4f(light.rgb, select(1.0, saturate(seen.alpha), BLENDED)));
    }
}

@fragment
fn fragment_shadow(in: Fragment, @builtin(front_facing) front: bool) {
    _ = seen_surface(in, front);
}

// The instance, counted from 1, and the point.
@fragment
fn fragment_pick(in: NumberedFragment, @builtin(front_facing) front: bool) -> @location(0) vec4u {
    let seen = seen_surface(Fragment(in.clip, in.from_eye_u, in.normal_v, in.color), front);
    if BLENDED && seen.alpha < 0.05 {
        discard;
    }
    return vec4u(in.instance + 1u, bitcast<vec3u>(globals.eye + in.from_eye_u.xyz));
}

@fragment
fn fragment_normals(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return shown_as(seen_surface(in, front).normal * 0.5 + 0.5);
}

@fragment
fn fragment_uvs(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return shown_as(vec3f(fract(seen_surface(in, front).uv), 0.0));
}

// The light that a picture stores as these numbers.
fn shown_as(srgb: vec3f) -> vec4f {
    return vec4f(select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045)), 0.0);
}
