//! glTF and GLB: the meshes of the file's scene, each placed by its nodes, as one model.

mod document;
mod primitive;

use std::borrow::Cow;
use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf::{Gltf, Mesh, buffer, image};
use keel::glam::{DMat4, Mat4};
use keel::standard::assets::{Import, Material, Model};
use keel::{Asset, Error, Result};
use percent_encoding::percent_decode_str;

use self::primitive::{check_size, has_faces, piece};
use super::assembly::{Assembly, from_linear};
use super::picture::Embedded;

type Buffers<'a> = [Cow<'a, [u8]>];

pub fn import(import: &Import) -> Result<Model> {
    let gltf = document::read(import.bytes())?;
    // Every file is asked for before any error is passed on, so the import starts over once.
    let buffers: Vec<_> = (gltf.buffers().map(|b| read_buffer(import, &gltf, &b))).collect();
    let buffers = buffers.into_iter().collect::<Result<Vec<_>>>()?;
    let meshes = meshes(&gltf, &buffers)?;
    check_size(&meshes)?;
    let mut assembly = Assembly::new();
    for (mesh, placement) in meshes {
        for primitive in mesh.primitives().filter(has_faces) {
            let slot = primitive.material().index();
            assembly.add(piece(&primitive, &buffers)?, placement, slot)?;
        }
    }
    let mut embedded = Embedded::new(import);
    assembly.finish(|slot| {
        let Some(material) = slot.and_then(|index| gltf.materials().nth(index)) else {
            return Ok(Material::default());
        };
        let image = material.pbr_metallic_roughness().base_color_texture();
        let image = image.map(|info| info.texture().source());
        let texture = image.map(|image| read_image(import, &image, &buffers, &mut embedded));
        Ok(surface(&material, texture.transpose()?.unwrap_or_default()))
    })
}

/// The bytes that a `data:` URI holds, if it is one.
fn inline(uri: &str) -> Option<Result<Vec<u8>>> {
    let (_, text) = uri.strip_prefix("data:")?.split_once(";base64,")?;
    Some((BASE64_STANDARD.decode(text)).map_err(|error| Error::invalid(error).at("a data URI")))
}

fn read_buffer<'a>(
    import: &'a Import,
    gltf: &'a Gltf,
    buffer: &buffer::Buffer,
) -> Result<Cow<'a, [u8]>> {
    let buffer::Source::Uri(uri) = buffer.source() else {
        let blob = gltf.blob.as_deref().map(Cow::from);
        return blob.ok_or_else(|| Error::invalid("its binary chunk is missing"));
    };
    if let Some(bytes) = inline(uri) {
        return bytes.map(Cow::from);
    }
    let name = percent_decode_str(uri).decode_utf8_lossy();
    let missing = || Error::invalid(format_args!("there is no buffer file `{name}`"));
    import.read(&name)?.map(Cow::from).ok_or_else(missing)
}

fn read_image(
    import: &Import,
    image: &gltf::Image,
    buffers: &Buffers,
    embedded: &mut Embedded,
) -> Result<Asset> {
    match image.source() {
        image::Source::View { view, .. } => {
            embedded.add(image.index(), bytes_of(&view, buffers)?, "")
        }
        image::Source::Uri { uri, .. } => match inline(uri) {
            Some(bytes) => embedded.add(image.index(), &bytes?, ""),
            None => Ok(import.refer(&percent_decode_str(uri).decode_utf8_lossy())),
        },
    }
}

fn bytes_of<'a>(view: &buffer::View, buffers: &'a Buffers) -> Result<&'a [u8]> {
    let rest = buffers[view.buffer().index()].get(view.offset()..);
    rest.and_then(|rest| rest.get(..view.length()))
        .ok_or_else(|| {
            let place = format!("bufferViews[{}]", view.index());
            Error::invalid("it runs past the end of its buffer; is the file cut short?").at(place)
        })
}

fn surface(material: &gltf::Material, texture: Asset) -> Material {
    let pbr = material.pbr_metallic_roughness();
    let mut color = from_linear(pbr.base_color_factor());
    if material.alpha_mode() == gltf::material::AlphaMode::Opaque {
        color.0[3] = 1.0;
    }
    let mut surface = Material {
        color,
        texture,
        ..Material::default()
    };
    // With this map the factors are usually 1, which alone would turn everything to rough metal.
    if pbr.metallic_roughness_texture().is_none() {
        (surface.roughness, surface.metallic) = (pbr.roughness_factor(), pbr.metallic_factor());
    }
    surface
}

/// The meshes of the scene, with where each is. A file without a scene gives them all.
fn meshes<'a>(gltf: &'a Gltf, buffers: &Buffers) -> Result<Vec<(Mesh<'a>, DMat4)>> {
    let Some(scene) = gltf.default_scene().or_else(|| gltf.scenes().next()) else {
        return Ok(gltf.meshes().map(|mesh| (mesh, DMat4::IDENTITY)).collect());
    };
    let mut open: Vec<_> = scene.nodes().map(|node| (node, DMat4::IDENTITY)).collect();
    let mut placed = BTreeMap::new();
    while let Some((node, parent)) = open.pop() {
        let placement = parent * matrix(&node.transform().matrix());
        open.extend(node.children().map(|child| (child, placement)));
        if let Some((node, _)) = placed.insert(node.index(), (node, placement)) {
            let place = format!("nodes[{}]", node.index());
            return Err(Error::invalid("it has two parents, or is its own ancestor").at(place));
        }
    }
    // A skinned mesh is placed by its joints alone. It is shown as bound, following the first.
    let bound = |skin: gltf::Skin| {
        let (_, joint) = placed.get(&skin.joints().next()?.index())?;
        let reader = skin.reader(|buffer| buffers.get(buffer.index()).map(|bytes| &**bytes));
        Some(joint * matrix(&reader.read_inverse_bind_matrices()?.next()?))
    };
    let meshes = placed.values().filter_map(|(node, placement)| {
        Some((
            node.mesh()?,
            node.skin().and_then(bound).unwrap_or(*placement),
        ))
    });
    Ok(meshes.collect())
}

fn matrix(columns: &[[f32; 4]; 4]) -> DMat4 {
    Mat4::from_cols_array_2d(columns).as_dmat4()
}
