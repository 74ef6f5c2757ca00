//! Draws the world with wgpu.
