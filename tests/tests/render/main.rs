//! The renderer, judged by the pixels of its screenshots.

mod assets;
mod cameras;
mod effects;
mod examples;
mod lights;
mod materials;
mod meshes;
mod screenshots;
mod shaders;
mod studio;
mod views;
