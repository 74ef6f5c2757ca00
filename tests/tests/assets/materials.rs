//! The maps and modes that each format gives a material.

use super::*;

fn material(files: &[(&str, &str)]) -> Value {
    let (_project, mut game) = launch(files);
    let imported = import(&mut game, files[0].0);
    imported
        .get("material")
        .unwrap_or(&imported["materials"][0])
        .clone()
}

#[track_caller]
fn assert_fields(material: &Value, expected: Value) {
    for (field, value) in expected.as_object().expect("a map") {
        match value {
            Value::Number(_) | Value::Array(_) => assert_near(&material[field], &numbers(value)),
            Value::Object(_) => assert_fields(&material[field], value.clone()),
            _ => assert_eq!(&material[field], value, "{field}"),
        }
    }
}

#[test]
fn gltf_gives_every_map_that_uses_its_first_coordinates() {
    let mut document = gltf::document();
    let names = ["color", "packed", "normal", "glow", "shade"];
    document["meshes"][0]["primitives"][0]["material"] = json!(0);
    document["images"] = json!(names.map(|name| json!({"uri": format!("{name}.png")})));
    document["textures"] = json!([0, 1, 2, 3, 4].map(|at| json!({"source": at, "sampler": 0})));
    document["samplers"] =
        json!([{"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648}]);
    document["materials"] = json!([{
        "pbrMetallicRoughness": {
            "baseColorTexture": {"index": 0},
            "metallicRoughnessTexture": {"index": 1}, "roughnessFactor": 0.5,
        },
        "normalTexture": {"index": 2, "scale": 2},
        "emissiveTexture": {"index": 3}, "emissiveFactor": [1, 0.214, 0],
        "occlusionTexture": {"index": 4, "strength": 0.25},
        "alphaMode": "MASK", "alphaCutoff": 0.3, "doubleSided": true,
        "extensions": {
            "KHR_materials_unlit": {},
            "KHR_materials_emissive_strength": {"emissiveStrength": 4},
        },
    }]);
    let expected = json!({
        "texture": "color.png", "roughness_texture": "packed.png", "metallic_texture": "packed.png",
        "roughness": 0.5, "metallic": 1, "normal_texture": "normal.png", "normal_scale": 2,
        "emissive_texture": "glow.png", "emissive": [1, 0.5, 0, 1], "emissive_strength": 4,
        "occlusion_texture": "shade.png", "occlusion_strength": 0.25,
        "alpha": "cutout", "cutoff": 0.3, "double_sided": true, "unlit": true,
        "sampler": {"filter": "nearest", "wrap_u": "clamp", "wrap_v": "mirror", "mipmaps": false},
    });
    assert_fields(&material(&[("a.gltf", &document.to_string())]), expected);
    document["materials"][0]["occlusionTexture"]["texCoord"] = json!(1);
    let without = material(&[("a.gltf", &document.to_string())]);
    assert_eq!(without["occlusion_texture"], "");
}

#[test]
fn mtl_gives_its_maps_with_their_options() {
    let obj = format!("mtllib art/a.mtl\nusemtl m\n{TRIANGLE}");
    let of = |text| material(&[("a.obj", &obj), ("art/a.mtl", &format!("newmtl m\n{text}"))]);
    let mapped = "map_Kd -clamp on leaf.png\nmap_d leaf.png\nmap_Bump -bm 0.5 n.png\n\
        Ke 0 0 0\nmap_Ke e.png\nNs 250\nmap_Pr r.png\nmap_Pm m.png";
    let expected = json!({
        "texture": "art/leaf.png", "alpha": "cutout", "sampler": {"wrap_u": "clamp"},
        "normal_texture": "art/n.png", "normal_scale": 0.5,
        "emissive_texture": "art/e.png", "emissive": [1, 1, 1, 1],
        "roughness_texture": "art/r.png", "roughness": 1,
        "metallic_texture": "art/m.png", "metallic": 1,
    });
    assert_fields(&of(mapped), expected);
    let expected = json!({"alpha": "blend", "double_sided": true, "emissive": [1, 0.5, 0, 1], "emissive_strength": 4});
    assert_fields(&of("d 0.5\nKe 4 2 0"), expected);
}

#[test]
fn fbx_gives_its_maps() {
    let (mut objects, mut connections) = (String::new(), String::new());
    for (id, property) in (10..).zip(["NormalMap", "EmissiveColor", "TransparentColor"]) {
        objects += &format!(
            "Texture: {id}, \"Texture::t\", \"\" {{\nRelativeFilename: \"{property}.png\"\n}}\n"
        );
        connections += &format!("C: \"OP\",{id},3,\"{property}\"\n");
    }
    let expected = json!({
        "color": [1, 0, 0, 1], "double_sided": true,
        "normal_texture": "NormalMap.png", "alpha": "cutout",
        "emissive_texture": "EmissiveColor.png", "emissive": [1, 1, 1, 1], "emissive_strength": 1,
    });
    let document = fbx::document("", &objects, &connections);
    assert_fields(&material(&[("a.fbx", &document)]), expected);
}

#[test]
fn a_material_file_names_modes_and_a_shader() {
    let text = "alpha: additive\nmode: wireframe\nsampler: {filter: nearest}\n\
        shader: fire.wgsl\nparams: [1, 2]";
    let expected = json!({
        "alpha": "additive", "mode": "wireframe", "params": [1, 2],
        "sampler": {"filter": "nearest", "mipmaps": true},
    });
    assert_fields(&material(&[("a.material", text)]), expected);
    let many = format!("params: {:?}", [0; 17]);
    let files = [
        ("a.material", text),
        ("b.material", &many),
        ("fire.wgsl", "\u{feff}// Hot"),
    ];
    let (_project, mut game) = launch(&files);
    assert_eq!(
        import(&mut game, "a.material")["refers"],
        json!(["fire.wgsl"])
    );
    assert_eq!(data(&mut game, "fire.wgsl")["source"], "// Hot");
    assert_has(&refusal(&mut game, "b.material"), "at most 16 numbers");
}
