//! Which entities make up the level, and their shapes.

use std::collections::{BTreeMap, BTreeSet};

use keel::prelude::*;
use keel::standard::flat::Tilemap;
use keel::standard::navigation::{NavObstacle, NavSource};
use keel::standard::physics::{Collider2d, Collider3d};

use super::shape::Shape;
use super::{Piece, Role};

/// The part of a `mesh` that has a shape.
#[derive(Component, Clone, Default)]
#[keel(name = "mesh")]
struct Drawn {
    asset: Asset,
}

#[derive(Default)]
pub struct Sources {
    /// The sources and obstacles, with the descendants that they take in.
    pub members: BTreeMap<Entity, Role>,
    /// Whether any of them takes in its descendants.
    families: bool,
}

impl Sources {
    /// Whether a member's shape has changed since the last call, or a family has.
    pub fn changed(&self, world: World) -> Result<bool> {
        let touches = |entities: &[Entity]| {
            entities
                .iter()
                .any(|entity| self.members.contains_key(entity))
        };
        let changes = [
            world.changes::<Drawn>()?,
            world.changes::<Collider3d>()?,
            world.changes::<Collider2d>()?,
            world.changes::<Tilemap>()?,
        ];
        let mut changed = changes
            .iter()
            .any(|changes| changes.all || touches(&changes.entities));
        if self.families {
            let outline = world.outline()?;
            let mut parents = outline
                .entities
                .iter()
                .filter_map(|entity| world.parent(*entity).ok().flatten());
            changed = changed
                || outline.all
                || touches(&outline.entities)
                || parents.any(|parent| self.members.contains_key(&parent));
        }
        Ok(changed)
    }

    /// Finds the members, and returns those that stand for themselves alone.
    pub fn read(&mut self, world: World) -> Result<BTreeSet<Entity>> {
        let mut marked = Vec::new();
        world.each(|entity, source: &NavSource| {
            marked.push((entity, Role::Source, source.children))
        })?;
        world.each(|entity, obstacle: &NavObstacle| {
            marked.push((entity, Role::Obstacle, obstacle.children))
        })?;
        self.members.clear();
        self.families = marked.iter().any(|(_, _, children)| *children);
        let single = marked
            .iter()
            .filter(|(_, _, children)| !children)
            .map(|(entity, ..)| *entity)
            .collect();
        let mut visited = BTreeSet::new();
        while let Some((entity, role, children)) = marked.pop() {
            self.members
                .entry(entity)
                .and_modify(|known| *known = role.max(*known))
                .or_insert(role);
            if children && visited.insert((entity, role)) {
                marked.extend(
                    world
                        .children(entity)?
                        .into_iter()
                        .map(|child| (child, role, true)),
                );
            }
        }
        Ok(single)
    }

    /// The pieces in order, with only their entities, roles and shapes.
    pub fn shapes(&self, ctx: &Context, faults: &mut Vec<(Entity, String)>) -> Result<Vec<Piece>> {
        let (world, mut shapes) = (ctx.world(), BTreeMap::new());
        if self.members.is_empty() {
            return Ok(Vec::new());
        }
        let role = |entity: Entity| self.members.get(&entity).copied();
        let mut add = |entity: Entity, role: Option<Role>, shape: &dyn Fn() -> Shape| {
            shapes.extend(role.map(|role| ((entity, role), shape())))
        };
        world.each(|entity, mesh: &Drawn, collider: Option<&Collider2d>| {
            add(entity, role(entity).filter(|_| collider.is_none()), &|| {
                Shape::model(mesh.asset.clone())
            });
        })?;
        world.each(|entity, collider: &Collider3d| {
            let role = role(entity).filter(|role| !collider.trigger || *role == Role::Obstacle);
            add(entity, role, &|| Shape::of_3d(collider));
        })?;
        world.each(|entity, collider: &Collider2d| {
            let role = role(entity).map(|role| {
                if collider.trigger && role == Role::Source {
                    Role::Floor
                } else {
                    role
                }
            });
            add(entity, role, &|| Shape::of_2d(collider));
        })?;
        world.each(|entity, tilemap: &Tilemap| {
            match (role(entity) == Some(Role::Source)).then(|| extent(ctx, tilemap)) {
                Some(Ok(corners)) => add(entity, Some(Role::Floor), &|| Shape::rectangle(corners)),
                Some(Err(error)) => faults.push((entity, error.to_string())),
                None => {}
            }
        })?;
        Ok(shapes
            .into_iter()
            .map(|((entity, role), shape)| Piece {
                entity,
                role,
                shape,
                ..Piece::default()
            })
            .collect())
    }
}

/// Two opposite corners of all of a tilemap's cells.
fn extent(ctx: &Context, tilemap: &Tilemap) -> Result<[Vec2; 2]> {
    let grid = tilemap.grid(ctx)?;
    let layers = grid.layers.iter().map(|layer| {
        let columns = layer.rows.iter().map(Vec::len).max().unwrap_or(0);
        [
            layer.offset,
            layer.offset + Vec2::new(columns as f32, layer.rows.len() as f32),
        ]
    });
    let cells = layers.reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])]);
    Ok(cells
        .unwrap_or_default()
        .map(|corner| corner * tilemap.cell_size * Vec2::new(1.0, -1.0)))
}
