//! glTF and GLB.

use super::*;

/// A unit square as a strip, then the indices of its first triangle.
fn buffer() -> Vec<u8> {
    let corners: [f32; 12] = [0., 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.];
    let corners = corners.into_iter().flat_map(f32::to_le_bytes);
    corners.chain([0, 1, 2, 0]).collect()
}

pub fn document() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3",
             "min": [0, 0, 0], "max": [1, 1, 0]},
            {"bufferView": 1, "componentType": 5121, "count": 3, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 48},
            {"buffer": 0, "byteOffset": 48, "byteLength": 3},
        ],
        "buffers": [{
            "byteLength": 52,
            "uri": format!("data:application/octet-stream;base64,{}", base64(&buffer())),
        }],
    })
}

fn textured(image: Value) -> Value {
    let mut document = document();
    document["meshes"][0]["primitives"][0]["material"] = json!(0);
    document["materials"] = json!([{"pbrMetallicRoughness": {
        "baseColorFactor": [0.214, 1, 0, 0.5], "metallicFactor": 0.25,
        "baseColorTexture": {"index": 0},
    }}]);
    document["textures"] = json!([{"source": 0}]);
    document["images"] = json!([image]);
    document
}

/// A GLB with a texture of 3 by 2 pixels inside it.
pub fn glb() -> Vec<u8> {
    let (mut document, picture) = (
        textured(json!({"bufferView": 2, "mimeType": "image/png"})),
        png(3, 2),
    );
    let view = json!({"buffer": 0, "byteOffset": 52, "byteLength": picture.len()});
    document["bufferViews"]
        .as_array_mut()
        .expect("a list")
        .push(view);
    document["buffers"] = json!([{"byteLength": 52 + picture.len()}]);
    let chunk = |kind: &[u8], mut bytes: Vec<u8>| {
        bytes.resize(bytes.len().next_multiple_of(4), b' ');
        [&(bytes.len() as u32).to_le_bytes(), kind, &bytes].concat()
    };
    let text = chunk(b"JSON", document.to_string().into());
    let binary = chunk(b"BIN\0", [buffer(), picture].concat());
    let length = (12 + text.len() + binary.len()) as u32;
    [b"glTF\x02\0\0\0", &length.to_le_bytes()[..], &text, &binary].concat()
}

#[test]
fn nodes_place_their_meshes() {
    let mut document = document();
    let half = 0.5_f64.sqrt();
    document["nodes"] = json!([
        {"translation": [10, 0, 0], "children": [1, 2]},
        {"mesh": 0, "rotation": [half, 0, 0, half], "scale": [2, 2, 2]},
        {"mesh": 0, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1]},
        {"mesh": 0, "name": "in no scene"},
    ]);
    let (_project, mut game) = launch(&[("m.gltf", &format!("\u{feff}{document}"))]);
    assert_shape(
        &import(&mut game, "m.gltf"),
        2,
        [9., 0., 0.],
        [12., 6., 2.],
        2.5,
    );
    assert_faces_outward(&mut game, "m.gltf");
}

#[test]
fn a_strip_keeps_its_winding() {
    let mut document = document();
    document["meshes"][0]["primitives"] = json!([
        {"attributes": {"POSITION": 0}, "mode": 5},
        {"attributes": {"POSITION": 0}, "mode": 1},
    ]);
    let (_project, mut game) = launch(&[("m.gltf", &document.to_string())]);
    assert_shape(&import(&mut game, "m.gltf"), 2, [0.; 3], [1., 1., 0.], 1.0);
    assert_near(
        &data(&mut game, "m.gltf")["normals"],
        &[0., 0., 1.].repeat(4),
    );
}

#[test]
fn an_embedded_texture_is_an_asset_of_its_own() {
    let (project, mut game) = launch(&[]);
    project.write("art/m.glb", glb());
    let model = import(&mut game, "art/m.glb");
    let material = &model["materials"][0];
    assert_eq!(material["texture"], "art/m.glb#texture0");
    assert_near(&material["color"], &[0.5, 1.0, 0.0, 1.0]);
    assert_near(&material["metallic"], &[0.25]);
    let by_handle = format!("{}#texture0", model["handle"].as_str().expect("a handle"));
    for name in ["art/m.glb#texture0", &by_handle] {
        assert_eq!(data(&mut game, name)["width"], 3);
    }
    assert_has(
        &refusal(&mut game, "art/m.glb#textur0"),
        "did you mean `texture0`",
    );
}

#[test]
fn buffers_and_images_may_be_files_beside_it() {
    let mut document = textured(json!({"uri": "maps/old%20wood.png"}));
    document["buffers"][0]["uri"] = json!("my%20data.bin");
    let (project, mut game) = launch(&[("art/m.gltf", &document.to_string())]);
    assert_has(
        &refusal(&mut game, "art/m.gltf"),
        "no buffer file `my data.bin`",
    );
    project.write("art/my data.bin", &buffer()[..20]);
    assert_has(&refusal(&mut game, "art/m.gltf"), "is the file cut short?");
    project.write("art/my data.bin", buffer());
    assert_eq!(
        import(&mut game, "art/m.gltf")["refers"],
        json!(["art/maps/old wood.png"])
    );
}

#[test]
fn a_texture_transform_moves_the_coordinates_and_lights_are_left_out() {
    let mut document = textured(json!({"uri": "a.png"}));
    document["extensionsRequired"] = json!(["KHR_texture_transform", "KHR_lights_punctual"]);
    let transform =
        json!({"scale": [4, 1], "offset": [0, 1], "rotation": std::f64::consts::FRAC_PI_2});
    let texture = &mut document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"];
    texture["extensions"] = json!({"KHR_texture_transform": transform});
    let uvs = json!({"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2"});
    (document["accessors"].as_array_mut().expect("a list")).push(uvs);
    document["bufferViews"][0]["byteStride"] = json!(12);
    document["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = json!(2);
    let (_project, mut game) = launch(&[("m.gltf", &document.to_string())]);
    assert_near(
        &data(&mut game, "m.gltf")["uvs"],
        &[0., 1., 0., -3., 1., 1.],
    );
}

#[test]
fn a_skinned_mesh_follows_its_joint_and_not_its_node() {
    let mut document = document();
    let inverse_bind: [f32; 16] = [
        1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., -2., 0., 1.,
    ];
    let bytes = [buffer(), inverse_bind.map(f32::to_le_bytes).concat()].concat();
    let uri = format!("data:application/octet-stream;base64,{}", base64(&bytes));
    document["buffers"] = json!([{"byteLength": bytes.len(), "uri": uri}]);
    for (list, item) in [
        (
            "bufferViews",
            json!({"buffer": 0, "byteOffset": 52, "byteLength": 64}),
        ),
        (
            "accessors",
            json!({"bufferView": 2, "componentType": 5126, "count": 1, "type": "MAT4"}),
        ),
    ] {
        document[list].as_array_mut().expect("a list").push(item);
    }
    document["skins"] = json!([{"joints": [1], "inverseBindMatrices": 2}]);
    document["scenes"][0]["nodes"] = json!([0, 1]);
    document["nodes"] =
        json!([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"translation": [0, 3, 0]}]);
    let (_project, mut game) = launch(&[("m.gltf", &document.to_string())]);
    assert_shape(
        &import(&mut game, "m.gltf"),
        1,
        [0., 1., 0.],
        [1., 2., 0.],
        0.5,
    );
}

#[test]
fn a_damaged_document_is_refused_with_the_cause() {
    let (project, mut game) = launch(&[]);
    for (place, value, expected) in [
        (
            "/nodes/0",
            json!({"children": [0]}),
            "nodes[0]: it has two parents",
        ),
        (
            "/meshes/0/primitives/0/attributes/POSITION",
            json!(9),
            "there is no accessor 9",
        ),
        ("/nodes/0/mesh", json!(7), "nodes[0].mesh"),
        (
            "/accessors/0/count",
            json!(2),
            "uses vertex 2 of a mesh that has 2",
        ),
        (
            "/accessors/0/count",
            json!(5),
            "accessors[0]: it is empty, or runs past",
        ),
        (
            "/accessors/0/count",
            json!(4_000_000_000_u64),
            "20 million triangles",
        ),
        ("/accessors/1/type", json!("VEC3"), "accessors[1]: its type"),
        (
            "/extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "it needs KHR_draco",
        ),
    ] {
        let mut document = document();
        document["extensionsRequired"] = json!([]);
        *document.pointer_mut(place).expect("a place") = value;
        project.write("m.gltf", document.to_string());
        assert_has(&refusal(&mut game, "m.gltf"), expected);
    }
}

#[test]
fn a_model_from_blender_loads_with_all_that_it_refers_to() {
    let Some(corpus) = keel_tests::corpus("a_model_from_blender_loads") else {
        return;
    };
    let file = "hrealengine/PlatformerGame/assets/Imported/Platform/Source/Platform.glb";
    let (_project, mut game) = launch(&[]);
    let verdict = game.call("asset.check", json!({"path": corpus.join(file)}));
    assert_eq!(
        (&verdict["ok"], &verdict["checked"]),
        (&json!(true), &json!(2)),
        "{verdict}"
    );
}
