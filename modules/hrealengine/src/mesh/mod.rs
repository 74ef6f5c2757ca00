//! Meshes. HRealEngine keeps a pivot and materials on the entity and Keel in the model, so a mesh
//! gets a model for each way in which it is used. They share their geometry.

mod cooked;
mod gltf;

use std::collections::HashMap;
use std::rc::Rc;

use keel::prelude::*;

use crate::conversion::Conversion;
use crate::dialect::File;
use crate::entry::Entry;
use crate::material::Material;
use crate::naming::{extension, without_extension};
use cooked::Cooked;
use gltf::Geometry;

#[derive(Default)]
pub struct Models {
    /// By source file; none if its cooked file is missing.
    meshes: HashMap<String, Option<Rc<Mesh>>>,
    /// By the bits of their tiling.
    cubes: HashMap<u32, Rc<Mesh>>,
    written: HashMap<Variant, String>,
}

struct Mesh {
    /// The new path of its plain model.
    path: String,
    geometry: Geometry,
    /// The source file of each slot's material.
    materials: Vec<Option<String>>,
}

/// One use of a mesh. Numbers are given by their bits.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Variant {
    mesh: String,
    pivot: [u32; 3],
    /// For each submesh.
    materials: Vec<Option<String>>,
    /// That of the submeshes without one.
    color: [u32; 4],
}

/// Writes the plain model.
pub fn convert(conversion: &mut Conversion, file: &str) -> Result<()> {
    match load(conversion, file)? {
        Some(mesh) => write(conversion, &mesh, mesh.plain()).map(drop),
        None => Ok(()),
    }
}

/// The `mesh` of a mesh renderer.
pub fn component(conversion: &mut Conversion, renderer: &Entry) -> Result<Value> {
    let (handle, path) = (
        renderer.get("MeshHandle").handle()?,
        renderer.get("MeshPath").text()?,
    );
    let (pivot, color) = (
        renderer.get("PivotOffset").vec3(Vec3::ZERO)?,
        renderer.get("Color").color()?,
    );
    let Some(file) = conversion.named(handle, path, "hmesh") else {
        return cube(conversion, renderer, pivot, color);
    };
    let loaded = match conversion.source.find(&file) {
        Ok(file) if extension(&file) == "hmesh" => load(conversion, &file)?,
        _ => None,
    };
    let Some(mesh) = loaded else {
        return Ok(fields!(asset: conversion.asset(&file), color: color));
    };
    let overrides = by_handle(conversion, &renderer.get("MaterialHandleOverrides"))?;
    let mut variant = mesh.variant(pivot, &overrides);
    let bare = variant
        .materials
        .iter()
        .filter(|material| material.is_none())
        .count();
    if bare == variant.materials.len() {
        return Ok(fields!(asset: write(conversion, &mesh, variant)?, color: color));
    }
    // In Keel the component's colour would tint the materials too.
    if bare > 0 {
        variant.color = color.0.map(f32::to_bits);
    }
    Ok(fields!(asset: write(conversion, &mesh, variant)?))
}

fn cube(conversion: &mut Conversion, renderer: &Entry, pivot: Vec3, color: Color) -> Result<Value> {
    let texture = texture(conversion, renderer)?;
    let tiling = if texture.is_some() {
        renderer.get("TilingFactor").number(1.0)?
    } else {
        1.0
    };
    let mut component = fields!(asset: Value::from("builtin:cube"), color: color);
    if pivot != Vec3::ZERO || tiling != 1.0 {
        if !conversion.models.cubes.contains_key(&tiling.to_bits()) {
            let path = conversion.paths.claim("assets/cubes/cube", ".gltf");
            let cube = Mesh::new(conversion, path, Cooked::cube(tiling), Vec::new());
            conversion.models.cubes.insert(tiling.to_bits(), cube);
        }
        let cube = conversion.models.cubes[&tiling.to_bits()].clone();
        component.set("asset", write(conversion, &cube, cube.variant(pivot, &[]))?);
    }
    if let Some(texture) = texture {
        component.set("texture", texture);
    }
    Ok(component)
}

/// The new path of the texture of a cube or a sprite.
pub fn texture(conversion: &mut Conversion, renderer: &Entry) -> Result<Option<String>> {
    let handle = renderer.get("TextureHandle").handle()?;
    let file = conversion.named(handle, renderer.get("TexturePath").text()?, "png");
    Ok(file.map(|file| conversion.asset(&file)))
}

fn load(conversion: &mut Conversion, file: &str) -> Result<Option<Rc<Mesh>>> {
    if let Some(known) = conversion.models.meshes.get(file) {
        return Ok(known.clone());
    }
    let path = conversion.asset(file);
    let parsed = File::read(&conversion.source.folder.join(file))?;
    let top = parsed.top("Cooked", "mesh")?;
    let mut materials = by_handle(conversion, &top.get("MaterialHandles"))?;
    for old in top.get("Materials").each(Entry::text)? {
        let given = !matches!(&*old, "" | "null" | "~");
        materials.push(given.then(|| conversion.find(&old)).flatten());
    }
    let cooked = conversion.find(&top.get("Cooked").text()?);
    let cooked = cooked.map(|cooked| Cooked::read(&conversion.source.folder.join(cooked)));
    let mesh = cooked
        .transpose()?
        .map(|cooked| Mesh::new(conversion, path, cooked, materials));
    conversion
        .models
        .meshes
        .insert(file.to_owned(), mesh.clone());
    Ok(mesh)
}

/// The source files of a list of materials.
fn by_handle(conversion: &mut Conversion, handles: &Entry) -> Result<Vec<Option<String>>> {
    handles.each(|handle| {
        let file = conversion.named(handle.handle()?, String::new(), "hmat");
        let file = file.and_then(|file| conversion.find(&file));
        Ok(file.filter(|file| {
            let readable = extension(file) == "hmat";
            if !readable {
                conversion.warn(format_args!(
                    "the material {file} is left out: it is no .hmat"
                ));
            }
            readable
        }))
    })
}

/// Gives the model's path.
fn write(conversion: &mut Conversion, mesh: &Mesh, variant: Variant) -> Result<String> {
    if let Some(path) = conversion.models.written.get(&variant) {
        return Ok(path.clone());
    }
    let path = match variant == mesh.plain() {
        true => mesh.path.clone(),
        false => conversion
            .paths
            .claim(without_extension(&mesh.path), ".gltf"),
    };
    let material = |file: &Option<String>| match file {
        Some(file) => Material::read(conversion, file),
        None => Ok(Material::plain(Color(variant.color.map(f32::from_bits)))),
    };
    let materials = variant
        .materials
        .iter()
        .map(material)
        .collect::<Result<Vec<_>>>()?;
    let pivot = Vec3::from(variant.pivot.map(f32::from_bits));
    conversion
        .destination
        .add(&path, mesh.geometry.document(&path, pivot, &materials));
    conversion.models.written.insert(variant, path.clone());
    Ok(path)
}

impl Mesh {
    fn new(
        conversion: &mut Conversion,
        path: String,
        cooked: Cooked,
        materials: Vec<Option<String>>,
    ) -> Rc<Self> {
        let buffer = conversion.paths.claim(without_extension(&path), ".bin");
        let (geometry, bytes) = Geometry::new(cooked, &buffer);
        conversion.destination.add(&buffer, bytes);
        Rc::new(Self {
            path,
            geometry,
            materials,
        })
    }

    fn plain(&self) -> Variant {
        self.variant(Vec3::ZERO, &[])
    }

    fn variant(&self, pivot: Vec3, overrides: &[Option<String>]) -> Variant {
        let in_slot = |slot: usize| {
            [overrides, &self.materials]
                .into_iter()
                .find_map(|list| list.get(slot)?.clone())
        };
        let submeshes = self.geometry.submeshes.iter();
        Variant {
            mesh: self.path.clone(),
            pivot: pivot.to_array().map(f32::to_bits),
            materials: submeshes
                .map(|submesh| submesh.slot.and_then(in_slot))
                .collect(),
            color: Color::WHITE.0.map(f32::to_bits),
        }
    }
}
