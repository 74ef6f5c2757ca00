// Tiles that keep their size on a mesh of any scale.
// Params: a tile's width and depth in metres, how much darker every other one is, and how dark the joints are.

fn surface(in: Surface) -> Surface {
    var out = in;
    let at = in.position.xz / vec2f(param(0), param(1));
    let odd = fract((floor(at.x) + floor(at.y)) * 0.5) * 2.0;
    let to_joint = (0.5 - abs(fract(at) - 0.5)) * vec2f(param(0), param(1));
    let joint = 1.0 - smoothstep(0.0, 0.04, min(to_joint.x, to_joint.y));
    out.color *= (1.0 - param(2) * odd) * (1.0 - param(3) * joint);
    return out;
}
