//! 2D: sprites, shapes, tilemaps and canvases, and their side in the simulation.

mod animation;
mod canvases;
mod easel;
mod examples;
mod solids;
mod sprites;
mod tiled;
mod tiles;
