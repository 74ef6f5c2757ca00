// Tiles in two shades, with rough grout between them. Save this file while the example runs.

fn surface(in: Surface) -> Surface {
    let at = in.position.xz / param(0u);
    let from_edge = 0.5 - abs(fract(at) - 0.5);
    let covered = saturate((from_edge - 0.01) / fwidth(at) + 0.5);
    let tile = min(covered.x, covered.y);
    let odd = 2.0 * fract((floor(at.x) + floor(at.y)) / 2.0);

    var out = in;
    out.color *= mix(0.4, mix(1.0, 0.78, odd), tile);
    out.roughness = mix(1.0, in.roughness, tile);
    return out;
}
