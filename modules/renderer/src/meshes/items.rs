//! The meshes and particles of a picture, as read from the world.

use std::collections::BTreeMap;

use keel::glam::Vec4;
use keel::prelude::*;
use keel::standard::render::{Billboard, Mesh, Particles};
use keel::world::Placement;

use super::particles;
use crate::motion::Moment;
use crate::scene::enabled;

/// The assets that say how an item looks. Items of one style are drawn together.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    Mesh {
        model: Asset,
        texture: Asset,
        material: Asset,
    },
    Particle {
        texture: Asset,
        additive: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Item {
    /// [`Entity::NONE`] for a particle, which cannot be picked.
    pub entity: Entity,
    pub at: Placement,
    /// Linear.
    pub color: Vec4,
    /// Its place in [`Items::styles`].
    pub style: usize,
    pub shadows: bool,
    pub billboard: Option<Billboard>,
}

#[derive(Default)]
pub struct Items {
    pub styles: Vec<Style>,
    /// In order of entity, the meshes and then the particles.
    pub all: Vec<Item>,
    places: BTreeMap<Style, usize>,
}

impl Items {
    pub fn read(world: World, moment: &Moment, seconds: f64) -> Result<Self> {
        let mut items = Self::default();
        items.read_meshes(world, moment)?;
        for (entity, emitter) in enabled::<Particles>(world)? {
            let style = items.place_of(Style::Particle {
                texture: emitter.texture.clone(),
                additive: emitter.additive,
            });
            let at = moment.place(world, &[entity])?[0];
            let alive = particles::alive(entity, &emitter, &at, seconds);
            items.all.extend(alive.map(|(at, color)| Item {
                entity: Entity::NONE,
                at,
                color,
                style,
                shadows: false,
                billboard: Some(Billboard::default()),
            }));
        }
        Ok(items)
    }

    fn read_meshes(&mut self, world: World, moment: &Moment) -> Result<()> {
        // Neighbours are mostly alike, so the last style and colour are tried first.
        let (mut style, mut color) = (0, (Color::WHITE, Vec4::ONE));
        world.each(|entity, mesh: &Mesh, billboard: Option<&Billboard>| {
            if mesh.asset.0.is_empty() {
                return;
            }
            if !self.styles.get(style).is_some_and(|last| last.is_of(mesh)) {
                style = self.place_of(Style::Mesh {
                    model: mesh.asset.clone(),
                    texture: mesh.texture.clone(),
                    material: mesh.material.clone(),
                });
            }
            if color.0 != mesh.color {
                color = (mesh.color, mesh.color.linear());
            }
            self.all.push(Item {
                entity,
                at: Placement::default(),
                color: color.1,
                style,
                shadows: mesh.shadows,
                billboard: billboard.copied(),
            });
        })?;
        self.all.sort_unstable_by_key(|item| item.entity);
        let entities: Vec<_> = self.all.iter().map(|item| item.entity).collect();
        for (item, at) in self.all.iter_mut().zip(moment.place(world, &entities)?) {
            item.at = at;
        }
        Ok(())
    }

    fn place_of(&mut self, style: Style) -> usize {
        *self.places.entry(style).or_insert_with_key(|style| {
            self.styles.push(style.clone());
            self.styles.len() - 1
        })
    }
}

impl Style {
    fn is_of(&self, mesh: &Mesh) -> bool {
        matches!(self, Self::Mesh { model, texture, material }
            if *model == mesh.asset && *texture == mesh.texture && *material == mesh.material)
    }
}
