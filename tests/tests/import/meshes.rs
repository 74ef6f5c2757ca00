//! Cooked meshes and their materials.

use image::{Rgb, RgbImage};

use super::*;

const REGISTRY: &str = "AssetRegistry:
  - {Handle: 1, FilePath: sign.hmesh}
  - {Handle: 2, FilePath: paint/flag.hmat}
  - {Handle: 3, FilePath: 'paint/red & blue #1.png'}
  - {Handle: 4, FilePath: paint/green.hmat}
";
const RED: usize = 0;
const GREEN: usize = 1;
const BLUE: usize = 2;

/// A square from (0, 0) to (1, 1), with `header` words before any submesh and `stride` in a vertex.
fn square(header: usize, stride: usize) -> Vec<u8> {
    let mut words = vec![u32::from_le_bytes(*b"HMSH"), 2, 4, 6, 1];
    words.resize(header, 0);
    if header > 4 {
        words.extend([0, 6, 1]);
    }
    for (x, y) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)] {
        let vertex = [
            x, y, 0.0, 0.0, 0.0, 1.0, x, y, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0_f32,
        ];
        words.extend(vertex[..stride].iter().map(|number| number.to_bits()));
    }
    words.extend([0, 1, 2, 2, 3, 0]);
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

/// A scene of one mesh that fills the height of an orthographic view, if it is centred.
fn showing(renderer: &str, cooked: &[u8]) -> Import {
    let scene = format!(
        "Scene: a\nEntities:\n  - {{Entity: 1, MeshRendererComponent: {renderer}}}
  - Entity: 2
    TransformComponent: {{Position: [0, 0, 2]}}
    CameraComponent: {{Camera: {{OrthographicSize: 1, OrthographicFar: 9}}}}\n"
    );
    let import = Import::of(&[
        ("a.hrs", &scene),
        ("AssetRegistry.yaml", REGISTRY),
        (
            "sign.hmesh",
            "Type: StaticMesh\nCooked: cache\\sign #2: it's.hmeshbin\nMaterialHandles:\n  - 0\n  - 2\n",
        ),
        (
            "old.hmesh",
            "Cooked: cache/sign #2: it's.hmeshbin\nMaterials:\n  - null\n  - paint/old.hmat\n",
        ),
        (
            "paint/flag.hmat",
            "Type: Material\nBaseColor: [1, 1, 1]\nAlbedoTextureHandle: 3\n",
        ),
        (
            "paint/old.hmat",
            "Type: Material\nAlbedoTexture: paint/red & blue #1.png\n",
        ),
        (
            "paint/green.hmat",
            "Type: Material\nColor: [0, 1, 0, 0.5]\n",
        ),
    ]);
    import
        .folder
        .write("source/cache/sign #2: it's.hmeshbin", cooked);
    let flag = RgbImage::from_fn(16, 16, |_, y| {
        Rgb(if y < 8 { [255, 0, 0] } else { [0, 0, 255] })
    });
    flag.save(import.folder.path("source/paint/red & blue #1.png"))
        .unwrap();
    import
}

#[test]
fn meshes_wear_their_materials_the_right_way_up() {
    let centred = |rest: &str| format!("{{PivotOffset: [0.5, 0.5, 0], {rest}}}");
    let cases = [
        (
            centred("MeshHandle: 1, Color: [0, 1, 0, 1]"),
            [RED, RED, BLUE, BLUE],
        ),
        (centred("MeshPath: old.hmesh"), [RED, RED, BLUE, BLUE]),
        (
            centred("MeshHandle: 1, MaterialHandleOverrides: [0, 4]"),
            [GREEN; 4],
        ),
        ("{TextureHandle: 3}".to_owned(), [RED, RED, BLUE, BLUE]),
        (
            "{TextureHandle: 3, TilingFactor: 2}".to_owned(),
            [RED, BLUE, RED, BLUE],
        ),
    ];
    for (renderer, expected) in cases {
        let import = showing(&renderer, &square(11, 8));
        mentions(&import.run("a.hrs"), &["warnings: 0"]);
        let picture = import.picture(&mut import.launch());
        let strongest = |y| {
            (0..3)
                .max_by_key(|part| picture.get_pixel(64, y)[*part])
                .unwrap()
        };
        assert_eq!([9, 27, 45, 63].map(strongest), expected, "{renderer}");
    }
}

#[test]
fn each_layout_gives_the_same_geometry() {
    let geometry = |(header, stride)| {
        let import = showing("{MeshHandle: 1}", &square(header, stride));
        import.run("a.hrs");
        fs::read(import.folder.path("game/assets/sign.bin")).unwrap()
    };
    let [current, older @ ..] = [(11, 8), (5, 8), (5, 14), (4, 14)].map(geometry);
    assert_eq!(current.len(), 4 * 32 + 6 * 4);
    assert!(older.iter().all(|older| *older == current));
}

#[test]
fn a_damaged_mesh_is_refused() {
    let damaged = |at: usize| {
        let mut bytes = square(11, 8);
        bytes[at] = 200;
        bytes
    };
    for (at, cause) in [
        (0, "no cooked mesh"),
        (11, "size"),
        (48, "submesh"),
        (204, "vertex"),
    ] {
        let error = showing("{MeshHandle: 1}", &damaged(at)).attempt("source/a.hrs", "game");
        mentions(&error.unwrap_err(), &["it's.hmeshbin", cause]);
    }
}

#[test]
fn a_missing_mesh_is_a_warning() {
    let import = showing("{MeshHandle: 99}", &[]);
    mentions(
        &import.run("a.hrs"),
        &["warning: scenes/a.yaml: unregistered/99.hmesh is missing"],
    );
    mentions(
        &import.read("scenes/a.yaml"),
        &["assets/unregistered/99.gltf"],
    );
}
