// Spreads the light that is past white. Params: the strength, and the radius as a part of the height.

const TAPS = 24;
const GOLDEN_ANGLE = 2.39996;

fn post(uv: vec2f) -> vec4f {
    let radius = param(1) * vec2f(screen.size.y / screen.size.x, 1.0);
    // Each pixel turns the spiral a little, so that its taps don't show as copies.
    let twist = 6.283 * fract(dot(uv * screen.size, vec2f(0.7549, 0.5698)));
    var glow = vec3f();
    for (var tap = 0; tap < TAPS; tap++) {
        let angle = f32(tap) * GOLDEN_ANGLE + twist;
        let out = (f32(tap) + 0.5) / TAPS;
        let light = picture(uv + vec2f(cos(angle), sin(angle)) * out * radius).rgb;
        let peak = max(max(light.r, light.g), max(light.b, 1.0));
        glow += light / peak * saturate(peak - 1.5) * (1.0 - out);
    }
    return picture(uv) + vec4f(glow * param(0) / TAPS, 0.0);
}
