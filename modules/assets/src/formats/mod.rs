//! The standard importers. They use only what the SDK gives every add-on.

mod assembly;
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
    module.importer(&picture::EXTENSIONS, 1, picture::import);
    module.importer(&["material", "material.yaml"], 1, text::import_material);
    module.importer(&["yaml", "yml", "json", "txt"], 1, text::import);
}
