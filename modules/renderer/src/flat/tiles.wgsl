// `tiles.rs` packs these.
@group(2) @binding(0) var cells: texture_2d<u32>;

// A point counts cells. The region is a tile's width and height, the margin and the spacing.
@fragment
fn fragment(spot: Spot) -> @location(0) vec4f {
    let size = spot.region.xy;
    let span = footprint(spot.place.xy * size);
    let point = within(spot);
    let cell = textureLoad(cells, vec2u(point), 0).r;
    if ((cell >> 17u) & 0xfffu) != (spot.form >> 16u) {
        discard;
    }
    var inside = fract(point);
    inside = select(inside, 1.0 - inside, vec2(cell & 0x80000000u, cell & 0x40000000u) != vec2(0u));
    inside = select(inside, inside.yx, (cell & 0x20000000u) != 0u);

    let margin = spot.region.z;
    let pitch = size + spot.region.w;
    let counts = max(floor((vec2f(textureDimensions(picture)) - margin + spot.region.w + 0.5) / pitch), vec2f(1.0));
    let tile = f32(cell & 0x1ffffu);
    let row = floor((tile + 0.5) / counts.x);
    if row >= counts.y {
        // The tileset has no such tile.
        return vec4f(1.0, 0.0, 1.0, 1.0) * spot.color.a;
    }
    let corner = margin + vec2f(tile - row * counts.x, row) * pitch;
    return spot.color * look_up(vec4f(corner, size), inside, span, spot.form);
}
