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
    module.importer(&["obj"], 3, obj::import);
    module.importer(&["gltf", "glb"], 2, gltf::import);
    module.importer(&["fbx"], 3, fbx::import);
    module.importer(&["ttf", "otf", "ttc"], 1, font::import);
    module.importer(&picture::EXTENSIONS, 1, picture::import);
    module.importer(&["material", "material.yaml"], 2, text::import_material);
    module.importer(&["wgsl"], 1, text::import_shader);
    module.importer(&["yaml", "yml", "json", "txt"], 1, text::import);
}
