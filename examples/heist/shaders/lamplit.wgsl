// Warm light from above and in front, which lifts figures and props out of the night.

fn surface(in: Surface) -> Surface {
    var out = in;
    let facing = saturate(dot(in.normal, vec3f(0.45, 0.75, 0.48)));
    out.emissive += in.color * vec3f(1.0, 0.62, 0.26) * (0.08 + 0.5 * facing * facing);
    return out;
}
