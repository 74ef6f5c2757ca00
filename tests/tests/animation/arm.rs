//! A glTF arm in the plane z = 0, one metre thick, with a clip for each kind of track.
//!
//! The shoulder is at the origin, the elbow at x = 2 and the tip at x = 4. A square prop, which is
//! no part of the skin, hangs on the elbow with its centre at (3, -2).

use keel_tests::{Project, Value, json};

pub struct Arm {
    pub document: Value,
    buffer: Vec<u8>,
}

const SHOULDER: usize = 0;
const ELBOW: usize = 1;

impl Arm {
    pub fn new() -> Self {
        let document = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0, 2]}],
            "nodes": [
                {"name": "shoulder", "children": [1]},
                {"name": "elbow", "translation": [2, 0, 0], "children": [3]},
                // A skinned mesh ignores where its node is.
                {"mesh": 0, "skin": 0, "translation": [0, 30, 0]},
                {"mesh": 1, "translation": [1, -2, 0]},
            ],
            "accessors": [], "bufferViews": [], "animations": [],
        });
        let buffer = Vec::new();
        let mut arm = Self { document, buffer };
        arm.add_meshes();
        let (half, down) = (0.5_f32.sqrt(), [0., 0., 0., 0., -4., 0.]);
        let quarter_turn = [0., 0., 0., 1., 0., 0., half, half];
        arm.clip("bend", ELBOW, "rotation", "LINEAR", &quarter_turn);
        arm.clip("sink", SHOULDER, "translation", "LINEAR", &down);
        arm.clip("drop", SHOULDER, "translation", "STEP", &down);
        // It leaves upwards at 16 m/s, and comes back as fast: 4 m high halfway.
        let toss = [0., 0., 16., -16., 0., 0.].map(|y| [0., y, 0.]).concat();
        arm.clip("toss", SHOULDER, "translation", "CUBICSPLINE", &toss);
        arm.clip("", SHOULDER, "scale", "LINEAR", &[1., 1., 1., -1., 1., 1.]);
        arm
    }

    fn add_meshes(&mut self) {
        let strip = |xs: &[f32]| Vec::from_iter(xs.iter().flat_map(|&x| [x, 0.5, 0., x, -0.5, 0.]));
        let limb = self.floats("VEC3", &strip(&[0., 2., 2., 4.]));
        let prop = self.floats("VEC3", &strip(&[-0.5, 0.5]));
        let joints = self.accessor("VEC4", 5121, 8, &[0, 1, 0, 0].repeat(8));
        // These come to 2, as careless exporters leave them.
        let weights = [[2., 0., 0., 0.].repeat(4), [0., 2., 0., 0.].repeat(4)];
        let weights = self.floats("VEC4", &weights.concat());
        let from = |x| {
            [
                1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., x, 0., 0., 1.,
            ]
        };
        let inverses = self.floats("MAT4", &[from(0.), from(-2.)].concat());
        self.document["skins"] = json!([{"joints": [0, 1], "inverseBindMatrices": inverses}]);
        self.document["meshes"] = json!([
            {"primitives": [{"mode": 5, "attributes":
                {"POSITION": limb, "JOINTS_0": joints, "WEIGHTS_0": weights}}]},
            {"primitives": [{"mode": 5, "attributes": {"POSITION": prop}}]},
        ]);
    }

    /// A clip of one second.
    pub fn clip(&mut self, name: &str, node: usize, path: &str, between: &str, values: &[f32]) {
        let input = self.floats("SCALAR", &[0., 1.]);
        let output = self.floats(if path == "rotation" { "VEC4" } else { "VEC3" }, values);
        let clip = json!({
            "name": name,
            "samplers": [{"input": input, "output": output, "interpolation": between}],
            "channels": [{"sampler": 0, "target": {"node": node, "path": path}}],
        });
        self.push("animations", clip);
    }

    pub fn floats(&mut self, shape: &str, numbers: &[f32]) -> usize {
        let width = match shape {
            "SCALAR" => 1,
            "VEC3" => 3,
            "VEC4" => 4,
            _ => 16,
        };
        let bytes = Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
        self.accessor(shape, 5126, numbers.len() / width, &bytes)
    }

    fn accessor(&mut self, shape: &str, kind: u32, count: usize, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        let accessor = json!({
            "bufferView": self.push("bufferViews", view), "componentType": kind,
            "count": count, "type": shape, "min": [-9, -9, -9], "max": [9, 9, 9],
        });
        self.push("accessors", accessor)
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.document[list].as_array_mut().expect("a list");
        list.push(item);
        list.len() - 1
    }

    /// Writes `arm.gltf`.
    pub fn save(mut self, project: &Project) {
        self.document["buffers"] = json!([{"uri": "arm.bin", "byteLength": self.buffer.len()}]);
        project.write("arm.bin", self.buffer);
        project.write("arm.gltf", self.document.to_string());
    }
}
