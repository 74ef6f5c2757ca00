//! The standard importers. They use only what the SDK gives every add-on.

mod assembly;
mod fbx;
mod font;
mod gltf;
mod mtl;
mod obj;
mod picture;
mod polygon;
mod statement;
mod text;

use keel::Declaration;

use crate::AssetStore;

pub fn declare(module: &mut Declaration<AssetStore>) {
    module.importer(&["obj"], 1, obj::import);
    module.importer(&["gltf", "glb"], 1, gltf::import);
    module.importer(&["fbx"], 1, fbx::import);
    module.importer(&["ttf", "otf", "ttc"], 1, font::import);
    module.importer(&picture::EXTENSIONS, 1, picture::import);
    module.importer(&["material", "material.yaml"], 1, text::import_material);
    module.importer(&["yaml", "yml", "json", "txt"], 1, text::import);
}
