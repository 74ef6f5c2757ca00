//! The physics modules, in the real kernel. Most tests run once in each dimension.

mod bodies;
mod characters;
mod colliders;
mod contacts;
mod determinism;
mod examples;
mod handover;
mod joints;
mod motion;
mod queries;
mod seams;
mod space;
