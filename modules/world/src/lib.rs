//! Entities, components and scenes.
