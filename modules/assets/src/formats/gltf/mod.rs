//! glTF and GLB: the meshes of the file's scene, each placed by its nodes, as one model. If
//! the file has clips, its nodes become the part `#skeleton`.

mod accessor;
mod clip;
mod document;
mod material;
mod primitive;
mod rig;

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf::{Gltf, buffer, image};
use keel::standard::assets::{Import, Material, Model};
use keel::{Asset, Error, Result};
use percent_encoding::percent_decode_str;

use self::primitive::{check_size, has_faces, piece};
use self::rig::Rig;
use super::assembly::Assembly;
use super::picture::Embedded;

type Buffers<'a> = [Cow<'a, [u8]>];

pub fn import(import: &Import) -> Result<Model> {
    let gltf = document::read(import.bytes())?;
    // Every file is asked for before any error is passed on, so the import starts over once.
    let buffers: Vec<_> = (gltf.buffers().map(|b| read_buffer(import, &gltf, &b))).collect();
    let buffers = buffers.into_iter().collect::<Result<Vec<_>>>()?;
    let rig = Rig::of(&gltf, &buffers)?;
    check_size(&rig.instances)?;
    let mut assembly = Assembly::new();
    for instance in &rig.instances {
        for primitive in instance.mesh.primitives().filter(has_faces) {
            let piece = piece(&primitive, instance, &buffers)?;
            assembly.add(piece, instance.placement, primitive.material().index())?;
        }
    }
    let mut embedded = Embedded::new(import);
    let mut model = assembly.finish(|slot| {
        let Some(material) = slot.and_then(|index| gltf.materials().nth(index)) else {
            return Ok(Material::default());
        };
        material::convert(&material, |image| {
            read_image(import, image, &buffers, &mut embedded)
        })
    })?;
    if !rig.skeleton.clips.is_empty() {
        model.skeleton = import.embed("skeleton", &rig.skeleton);
    }
    Ok(model)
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
