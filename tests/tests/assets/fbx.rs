//! FBX, in its text form.

use super::*;

/// A red square, 100 units a side, that stands 50 units up the Z axis and faces that way.
pub fn document(settings: &str, objects: &str, connections: &str) -> String {
    format!(
        r#"; FBX 7.4.0 project file
FBXHeaderExtension:  {{
  FBXHeaderVersion: 1003
  FBXVersion: 7400
}}
GlobalSettings:  {{
  Version: 1000
  Properties70:  {{
    {settings}
  }}
}}
Objects:  {{
  Geometry: 1, "Geometry::square", "Mesh" {{
    Vertices: *12 {{
      a: 0,0,0,100,0,0,100,100,0,0,100,0
    }}
    PolygonVertexIndex: *4 {{
      a: 0,1,2,-4
    }}
  }}
  Model: 2, "Model::square", "Mesh" {{
    Properties70:  {{
      P: "Lcl Translation", "Lcl Translation", "", "A",0,0,50
    }}
  }}
  Material: 3, "Material::paint", "" {{
    ShadingModel: "lambert"
    Properties70:  {{
      P: "DiffuseColor", "Color", "", "A",1,0,0
    }}
  }}
  {objects}
}}
Connections:  {{
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",3,2
  {connections}
}}
"#
    )
}

/// The axes by number, and a unit's length in centimetres.
fn settings(up: u8, front: u8, front_sign: i8, unit: f32) -> String {
    let axes = [
        ("UpAxis", up, 1),
        ("FrontAxis", front, front_sign),
        ("CoordAxis", 0, 1),
    ];
    let axes = axes.map(|(name, axis, sign)| {
        let kind = r#""int", "Integer", """#;
        format!("P: \"{name}\", {kind},{axis}\nP: \"{name}Sign\", {kind},{sign}\n")
    });
    format!(
        r#"{}P: "UnitScaleFactor", "double", "Number", "",{unit}"#,
        axes.concat()
    )
}

#[test]
fn units_and_axes_become_metres_with_y_up() {
    let (_project, mut game) = launch(&[
        ("maya.fbx", &document(&settings(1, 2, 1, 1.0), "", "")),
        ("max.fbx", &document(&settings(2, 1, -1, 2.54), "", "")),
    ]);
    let model = import(&mut game, "maya.fbx");
    assert_shape(&model, 2, [0., 0., 0.5], [1., 1., 0.5], 1.0);
    assert_near(&model["materials"][0]["color"], &[1., 0., 0., 1.]);
    let model = import(&mut game, "max.fbx");
    assert_shape(&model, 2, [0., 1.27, -2.54], [2.54, 1.27, 0.], 2.54 * 2.54);
    assert_near(&data(&mut game, "max.fbx")["normals"][0], &[0., 1., 0.]);
}

#[test]
fn a_mesh_needs_no_material() {
    let text = document("", "", "").replace("C: \"OO\",3,2", "");
    let (_project, mut game) = launch(&[("m.fbx", &text)]);
    assert_eq!(import(&mut game, "m.fbx")["triangles"], 2);
}

#[test]
fn a_texture_is_a_file_beside_it_or_lies_inside_it() {
    let name = r#"RelativeFilename: "maps\wood.png""#;
    let texture = format!("Texture: 4, \"Texture::wood\", \"\" {{\n{name}\n}}\n");
    let content = format!("Content: ,\n\"{}\"", base64(&png(4, 2)));
    let video = format!("{texture}Video: 5, \"Video::wood\", \"Clip\" {{\n{name}\n{content}\n}}");
    let link = "C: \"OP\",4,3, \"DiffuseColor\"\n";
    let (_project, mut game) = launch(&[
        ("art/linked.fbx", &document("", &texture, link)),
        (
            "art/packed.fbx",
            &document("", &video, &format!("{link}C: \"OO\",5,4")),
        ),
    ]);
    assert_eq!(
        import(&mut game, "art/linked.fbx")["refers"],
        json!(["art/maps/wood.png"])
    );
    assert_eq!(
        import(&mut game, "art/packed.fbx")["refers"],
        json!(["art/packed.fbx#texture0"])
    );
    assert_eq!(data(&mut game, "art/packed.fbx#texture0")["width"], 4);
}
