//! The renderer, judged by the pixels of its screenshots.

mod assets;
mod cameras;
mod lights;
mod meshes;
mod screenshots;
mod studio;
