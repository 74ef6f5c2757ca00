//! What the commands share: how they take a path, and how they answer.

use std::path::{Component, PathBuf};

use keel::prelude::*;

use crate::manifest::Manifest;

/// An add-on that was packed, installed or removed.
#[derive(Data, Clone, Default)]
pub struct Outcome {
    /// The add-on's name.
    name: String,
    /// Its version.
    version: String,
    /// Its archive, or its folder in the project.
    path: String,
    /// What was done, for a person.
    summary: String,
    /// What that person should know.
    warnings: Vec<String>,
}

impl Outcome {
    pub fn new(
        addon: &Manifest,
        path: &std::path::Path,
        summary: String,
        warnings: Vec<String>,
    ) -> Self {
        Self {
            name: addon.name.clone(),
            version: addon.version.clone(),
            path: path.display().to_string(),
            summary,
            warnings,
        }
    }
}

/// A typed path, from the project's folder.
pub fn resolve(ctx: &Context, typed: &str) -> PathBuf {
    let path = ctx.project().join(typed.replace('\\', "/"));
    path.components()
        .filter(|part| *part != Component::CurDir)
        .collect()
}
