fn displace(in: Vertex) -> Vertex {
    var out = in;
    out.position.y += 0.0 * globals.time;
    return out;
}

fn surface(in: Surface) -> Surface {
    var out = in;
    out.color = vec3f(0.0);
    out.emissive = vec3f(0.0, param(0), 0.0);
    return out;
}
