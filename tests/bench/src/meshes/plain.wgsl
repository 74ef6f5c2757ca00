const TO_SUN = vec3f(0.0, 0.5, 0.8660254);
// The square of the roughness.
const ALPHA = 0.64;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
}

@vertex
fn vertex(
    @location(0) corner: vec3f,
    @location(1) normal: vec3f,
    @location(2) x: vec4f,
    @location(3) y: vec4f,
    @location(4) z: vec4f,
    @location(5) color: vec4f,
) -> Fragment {
    let rows = mat3x4f(x, y, z);
    let at = vec4f(corner, 1.0) * rows;
    return Fragment(vec4f(at.x * 9.0 / 16.0, at.y, 0.05, -at.z), at, vec4f(normal, 0.0) * rows, color.rgb);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    let to_eye = normalize(-in.position);
    let halfway = normalize(to_eye + TO_SUN);
    let lit = saturate(dot(normal, TO_SUN));
    let seen = max(dot(normal, to_eye), 1e-3);
    let aligned = saturate(dot(normal, halfway));
    let peak = ALPHA / (aligned * aligned * (ALPHA * ALPHA - 1.0) + 1.0);
    let visibility = 0.5 / mix(2.0 * lit * seen, lit + seen, ALPHA);
    let slant = 1.0 - saturate(dot(to_eye, halfway));
    let fresnel = mix(0.04, 1.0, slant * slant * slant * slant * slant);
    return vec4f((in.color * (1.0 - fresnel) + peak * peak * visibility * fresnel) * lit, 1.0);
}
