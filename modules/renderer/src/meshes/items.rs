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

/// Kept from one picture to the next, since `mesh` components seldom change and are slow to read.
#[derive(Default)]
pub struct Items {
    pub styles: Vec<Style>,
    /// In order of entity, the meshes and then the particles.
    pub all: Vec<Item>,
    /// The entities of the meshes.
    pub meshes: Vec<Entity>,
    /// How many of the styles are those of meshes. Unset while they have not been read.
    mesh_styles: Option<usize>,
}

impl Items {
    /// One mesh at the origin.
    pub fn one(model: &Asset, material: &Asset) -> Self {
        let (model, material, texture) = (model.clone(), material.clone(), Asset::default());
        let item = Item {
            entity: Entity::NONE,
            at: Placement::default(),
            color: Vec4::ONE,
            style: 0,
            shadows: false,
            billboard: None,
        };
        Self {
            styles: vec![Style::Mesh {
                model,
                texture,
                material,
            }],
            all: vec![item],
            ..Self::default()
        }
    }

    pub fn update(&mut self, world: World, moment: &Moment, seconds: f64) -> Result<()> {
        let changes = [world.changes::<Mesh>()?, world.changes::<Billboard>()?];
        let unchanged = changes
            .iter()
            .all(|found| !found.all && found.entities.is_empty());
        match self.mesh_styles.filter(|_| unchanged) {
            Some(count) => self.styles.truncate(count),
            None => self.read_meshes(world)?,
        }
        self.all.truncate(self.meshes.len());
        for (item, at) in self.all.iter_mut().zip(moment.place(world, &self.meshes)?) {
            item.at = at;
        }
        self.add_particles(world, moment, seconds)
    }

    fn read_meshes(&mut self, world: World) -> Result<()> {
        *self = Self::default();
        // Neighbours are mostly alike, so the last style is tried first.
        let (mut places, mut style) = (BTreeMap::new(), 0);
        world.each(|entity, mesh: &Mesh, billboard: Option<&Billboard>| {
            if mesh.asset.0.is_empty() {
                return;
            }
            if !self.styles.get(style).is_some_and(|last| last.is_of(mesh)) {
                style = self.place_of(
                    &mut places,
                    Style::Mesh {
                        model: mesh.asset.clone(),
                        texture: mesh.texture.clone(),
                        material: mesh.material.clone(),
                    },
                );
            }
            self.all.push(Item {
                entity,
                at: Placement::default(),
                color: mesh.color.linear(),
                style,
                shadows: mesh.shadows,
                billboard: billboard.copied(),
            });
        })?;
        self.all.sort_unstable_by_key(|item| item.entity);
        self.meshes = self.all.iter().map(|item| item.entity).collect();
        self.mesh_styles = Some(self.styles.len());
        Ok(())
    }

    fn add_particles(&mut self, world: World, moment: &Moment, seconds: f64) -> Result<()> {
        let mut places = BTreeMap::new();
        for (entity, emitter) in enabled::<Particles>(world)? {
            let (texture, additive) = (emitter.texture.clone(), emitter.additive);
            let style = self.place_of(&mut places, Style::Particle { texture, additive });
            let at = moment.place(world, &[entity])?[0];
            let alive = particles::alive(entity, &emitter, &at, seconds);
            self.all.extend(alive.map(|(at, color)| Item {
                entity: Entity::NONE,
                at,
                color,
                style,
                shadows: false,
                billboard: Some(Billboard::default()),
            }));
        }
        Ok(())
    }

    fn place_of(&mut self, places: &mut BTreeMap<Style, usize>, style: Style) -> usize {
        *places.entry(style).or_insert_with_key(|style| {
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
