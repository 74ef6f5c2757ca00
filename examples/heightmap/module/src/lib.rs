//! An example add-on: terrain from the raw 16-bit heightmaps that terrain tools export.
//!
//! A `.r16` file is a square of little-endian heights, in rows from -Z to +Z. It becomes a model
//! one metre each way that stands on its origin, so a transform's `scale` is the terrain's size.
//! Being a model, it can be drawn, collided with and baked into a navigation mesh.
#![forbid(unsafe_code)]

mod terrain;

use keel::prelude::*;

struct Heightmap;

impl Module for Heightmap {
    fn declare(module: &mut Declaration<Self>) {
        module.importer(&["r16"], 1, terrain::import);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self)
    }
}

keel::module!(Heightmap, "heightmap");
