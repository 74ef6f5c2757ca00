// Fades a square to nothing at its inscribed circle.

fn surface(in: Surface) -> Surface {
    var out = in;
    let from_centre = in.uv * 2.0 - 1.0;
    let left = saturate(1.0 - dot(from_centre, from_centre));
    out.alpha *= left * left * left;
    return out;
}
