//! The side of 2D pictures that the simulation sees, and that so works without a renderer: solid
//! tiles, edits to tiles, maps from the Tiled editor, and the clocks of sprite animations.
#![forbid(unsafe_code)]

mod animation;
mod cells;
mod solids;
mod tmx;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::flat::{SpriteAnimation, Tilemap};

use animation::Strides;

struct Tiles {
    strides: Strides,
}

impl Module for Tiles {
    fn declare(module: &mut Declaration<Self>) {
        module.requires::<dyn Assets>();
        module.importer(&["tmx"], 2, tmx::import);
        module.hooks::<Tilemap>();
        module.hooks::<SpriteAnimation>();
        module.state(|tiles| &mut tiles.strides);

        // Last, so that the step's motion is all done.
        module.system_at(Phase::PostUpdate, 100, Self::animate);

        let get = "Gives the tile in a cell of a tilemap, and whether it is solid.";
        module.command(Command::query("tilemap.get", get), cells::get);
        let set = "Puts a tile in a cell of a tilemap.";
        module.command(Command::edit("tilemap.set", set), cells::set);
    }

    fn start(_: &Context) -> Result<Self> {
        let strides = Strides::default();
        Ok(Self { strides })
    }
}

keel::module!(Tiles, "tilemap");
