//! Writes glTF: one buffer of a mesh's geometry, and small documents that dress it.

use keel::prelude::*;
use serde_json::{Value as Json, json};

use super::cooked::{Cooked, Submesh, Vertex};
use crate::material::Material;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;

/// What a document must know of a buffer.
pub struct Geometry {
    /// The buffer's file, which lies beside its documents.
    buffer: String,
    vertices: usize,
    indices: usize,
    bounds: (Vec3, Vec3),
    pub submeshes: Vec<Submesh>,
}

impl Geometry {
    /// With the content of the file `buffer`.
    pub fn new(cooked: Cooked, buffer: &str) -> (Self, Vec<u8>) {
        let numbers = cooked
            .vertices
            .as_flattened()
            .iter()
            .map(|number| number.to_le_bytes());
        let words = numbers.chain(cooked.indices.iter().map(|index| index.to_le_bytes()));
        let positions = cooked
            .vertices
            .iter()
            .map(|vertex| Vec3::from_slice(vertex));
        let grow = |(min, max): (Vec3, Vec3), at: Vec3| (min.min(at), max.max(at));
        let geometry = Self {
            buffer: buffer.to_owned(),
            vertices: cooked.vertices.len(),
            indices: cooked.indices.len(),
            bounds: positions.fold((Vec3::MAX, Vec3::MIN), grow),
            submeshes: cooked.submeshes,
        };
        (geometry, words.flatten().collect())
    }

    /// The document at `path`, with a material for each submesh.
    pub fn document(&self, path: &str, pivot: Vec3, materials: &[Material]) -> String {
        let mut images = Vec::new();
        let materials: Vec<_> = materials
            .iter()
            .map(|it| material(it, &mut images))
            .collect();
        let primitive = |at: usize| {
            let attributes = json!({"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2});
            json!({"attributes": attributes, "indices": 3 + at, "material": at})
        };
        let primitives: Vec<_> = (0..self.submeshes.len()).map(primitive).collect();
        let (vertex_bytes, index_bytes) = (self.vertices * size_of::<Vertex>(), self.indices * 4);
        let mut document = json!({
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "translation": (Vec3::ZERO - pivot).to_array()}],
            "meshes": [{"primitives": primitives}],
            "materials": materials,
            "buffers": [{"uri": uri(path, &self.buffer), "byteLength": vertex_bytes + index_bytes}],
            "bufferViews": [
                {"buffer": 0, "byteLength": vertex_bytes, "byteStride": size_of::<Vertex>()},
                {"buffer": 0, "byteOffset": vertex_bytes, "byteLength": index_bytes},
            ],
            "accessors": self.accessors(),
        });
        if !images.is_empty() {
            document["textures"] = (0..images.len()).map(|at| json!({"source": at})).collect();
            document["images"] = images
                .iter()
                .map(|it| json!({"uri": uri(path, it)}))
                .collect();
        }
        format!("{document:#}\n")
    }

    fn accessors(&self) -> Vec<Json> {
        let attribute = |(offset, ty): (usize, &str)| {
            let count = self.vertices;
            json!({"bufferView": 0, "byteOffset": offset, "componentType": FLOAT, "count": count, "type": ty})
        };
        let mut accessors = [(0, "VEC3"), (12, "VEC3"), (24, "VEC2")]
            .map(attribute)
            .to_vec();
        accessors[0]["min"] = json!(self.bounds.0.to_array());
        accessors[0]["max"] = json!(self.bounds.1.to_array());
        accessors.extend(self.submeshes.iter().map(|submesh| {
            let (offset, count) = (submesh.indices.start * 4, submesh.indices.len());
            json!({"bufferView": 1, "byteOffset": offset, "componentType": UNSIGNED_INT, "count": count, "type": "SCALAR"})
        }));
        accessors
    }
}

fn material(material: &Material, images: &mut Vec<String>) -> Json {
    let mut map = |image: &String| {
        images.push(image.clone());
        json!({"index": images.len() - 1})
    };
    let linear = material.color.linear().to_array();
    let mut surface = json!({"baseColorFactor": linear, "metallicFactor": 0, "roughnessFactor": material.roughness});
    if let Some(image) = &material.texture {
        surface["baseColorTexture"] = map(image);
    }
    let mut whole = json!({"pbrMetallicRoughness": surface, "doubleSided": true});
    if let Some(image) = &material.normal_texture {
        whole["normalTexture"] = map(image);
    }
    whole
}

/// The way from one file of the project to another.
fn uri(from: &str, to: &str) -> String {
    let (from, to): (Vec<_>, Vec<_>) = (from.split('/').collect(), to.split('/').collect());
    let folders = &from[..from.len() - 1];
    let shared = folders.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let path = "../".repeat(folders.len() - shared) + &to[shared..].join("/");
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-._".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    path.bytes().map(escape).collect()
}
