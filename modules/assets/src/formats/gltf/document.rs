//! Reads a glTF document, and checks what the `gltf` crate takes on trust.

use gltf::json::Root;
use gltf::json::validation::Checked;
use gltf::{Document, Gltf};
use keel::{Error, Result};

/// The magic, the version and the length with which a GLB starts.
const GLB_HEADER: usize = 12;
/// Extensions that a file may require though its meshes are whole without them.
const NEEDLESS: [&str; 2] = ["KHR_lights_punctual", "KHR_materials_"];

pub fn read(bytes: &[u8]) -> Result<Gltf> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if let [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] = *bytes
        && !(GLB_HEADER..=bytes.len()).contains(&(u32::from_le_bytes([a, b, c, d]) as usize))
    {
        return Err(Error::invalid(
            "its length is not what its header says; is it cut short?",
        ));
    }
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(explain)?;
    let mut root = document.into_json();
    let is_needed = |name: &String| !NEEDLESS.iter().any(|start| name.starts_with(start));
    root.extensions_required.retain(is_needed);
    check(&root)?;
    let document = Document::from_json(root).map_err(explain)?;
    Ok(Gltf { document, blob })
}

fn check(root: &Root) -> Result<()> {
    for (at, mesh) in root.meshes.iter().enumerate() {
        let mut used = mesh.primitives.iter().flat_map(|p| p.attributes.values());
        if let Some(index) = used.find(|index| index.value() >= root.accessors.len()) {
            let cause = format!("meshes[{at}]: there is no accessor {index}");
            return Err(Error::invalid(cause));
        }
    }
    for (at, animation) in root.animations.iter().enumerate() {
        let mut targets = animation.channels.iter().map(|channel| &channel.target);
        if targets.any(|to| to.node.value() >= root.nodes.len() || to.path == Checked::Invalid) {
            let cause = format!("animations[{at}]: a channel's node or path does not exist");
            return Err(Error::invalid(cause));
        }
    }
    let sourceless = root
        .images
        .iter()
        .position(|image| match image.buffer_view {
            Some(_) => image.mime_type.is_none(),
            None => image.uri.is_none(),
        });
    sourceless.map_or(Ok(()), |at| {
        let cause = format!("images[{at}]: it needs a `uri`, or a `bufferView` and a `mimeType`");
        Err(Error::invalid(cause))
    })
}

fn explain(error: gltf::Error) -> Error {
    let gltf::Error::Validation(faults) = &error else {
        return Error::invalid(format_args!("the glTF cannot be read: {error}"));
    };
    let mut places = faults.iter().map(|(place, _)| place.as_str());
    if let Some(extension) = places.find(|place| place.starts_with("extensionsRequired")) {
        let name = extension.split('"').nth(1).unwrap_or(extension);
        return Error::invalid(format_args!("it needs {name}; export it without that"));
    }
    let first = faults
        .first()
        .map(|(place, cause)| format!("{place}: {cause}"));
    Error::invalid(first.unwrap_or_else(|| error.to_string()))
}
