//! Reading the level out of the world, and noticing when it changes.

use std::collections::{BTreeMap, BTreeSet};

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::navigation::{NavArea, NavDoor, NavLink, NavMesh, NavObstacle, NavSource};
use keel::world::Placement;
use keel::world::provider::Changes;

use super::rules::{Area, Link};
use super::shape::Shape;
use super::sources::Sources;
use super::{Geometry, Hulls, Piece, Role, Rules, Volume, describe};

/// The level as the world has it. It is a function of the world alone, and so is never saved.
#[derive(Default)]
pub struct Survey {
    pub geometry: Geometry,
    pub rules: Rules,
    pub declared: Vec<NavMesh>,
    /// Unset when all must be read again.
    known: bool,
    sources: Sources,
    /// The areas, doors and links.
    markers: BTreeSet<Entity>,
    /// The revision of the assets when the shapes were read.
    assets: u64,
}

impl Survey {
    pub fn forget(&mut self) {
        self.known = false;
    }

    /// Catches up with the world. Returns whether an asset may have changed.
    pub fn refresh(&mut self, ctx: &Context, hulls: &mut Hulls) -> Result<bool> {
        let (world, unknown) = (ctx.world(), !std::mem::replace(&mut self.known, true));
        let any = |changes: Changes| changes.all || !changes.entities.is_empty();
        if unknown | any(world.changes::<NavMesh>()?) {
            self.declared.clear();
            world.each(|_, settings: &NavMesh| self.declared.push(settings.clone()))?;
        }
        let mut reshaped =
            unknown | any(world.changes::<NavSource>()?) | any(world.changes::<NavObstacle>()?);
        let mut marked = any(world.changes::<NavArea>()?)
            | any(world.changes::<NavDoor>()?)
            | any(world.changes::<NavLink>()?);
        let (mut moved, mut assets_changed) = (Vec::new(), unknown);
        if !self.sources.members.is_empty() || !self.markers.is_empty() {
            let transforms = world.changes::<Transform>()?;
            marked |= transforms
                .entities
                .iter()
                .any(|entity| self.markers.contains(entity));
            moved.extend(
                transforms
                    .entities
                    .into_iter()
                    .filter(|entity| self.sources.members.contains_key(entity)),
            );
            assets_changed |= assets_revision(ctx) != self.assets;
            reshaped |= transforms.all | assets_changed | self.sources.changed(world)?;
        }
        if reshaped {
            self.read_pieces(ctx, hulls)?;
        }
        for (entity, placement) in moved
            .iter()
            .zip(placements(world, if reshaped { &[] } else { &moved })?)
        {
            let first = self
                .geometry
                .pieces
                .partition_point(|piece| piece.entity < *entity);
            let pieces = self.geometry.pieces[first..]
                .iter_mut()
                .take_while(|piece| piece.entity == *entity);
            pieces.for_each(|piece| piece.placement = placement);
        }
        if reshaped || marked {
            self.read_markers(world)?;
        }
        if reshaped || marked || !moved.is_empty() {
            self.enclose();
            self.geometry.seal();
        }
        Ok(assets_changed)
    }

    fn read_pieces(&mut self, ctx: &Context, hulls: &mut Hulls) -> Result<()> {
        let (single, mut faults) = (self.sources.read(ctx.world())?, Vec::new());
        let mut pieces = self.sources.shapes(ctx, &mut faults)?;
        for entity in single.into_iter().filter(|entity| {
            pieces
                .binary_search_by_key(entity, |piece| piece.entity)
                .is_err()
        }) {
            faults.push((
                entity,
                "it has no mesh, collider or tilemap; set `children: true` if its descendants do"
                    .to_owned(),
            ));
        }
        let assets: Vec<_> = pieces
            .iter()
            .map(|piece| piece.shape.asset.clone())
            .filter(|asset| !asset.0.is_empty())
            .collect();
        let mut versions = ctx
            .service::<dyn Assets>()
            .versions(&assets)
            .unwrap_or_default()
            .into_iter();
        let placements = placements(
            ctx.world(),
            &pieces.iter().map(|piece| piece.entity).collect::<Vec<_>>(),
        )?;
        let flat = pieces.iter().any(|piece| piece.shape.flat);
        self.geometry.pieces.clear();
        for (mut piece, placement) in pieces.drain(..).zip(placements) {
            piece.shape.version = if piece.shape.asset.0.is_empty() {
                0
            } else {
                versions.next().unwrap_or(0)
            };
            match hulls.get(ctx, &piece.shape) {
                Ok(_) if piece.shape.flat != flat => faults.push((
                    piece.entity,
                    "it is 3D, and other sources are 2D".to_owned(),
                )),
                Ok(hull) => {
                    [piece.shape.min, piece.shape.max] = hull.bounds;
                    self.geometry.pieces.push(Piece { placement, ..piece });
                }
                Err(cause) => faults.push((piece.entity, cause)),
            }
        }
        hulls.sweep();
        // A name would make the saved level depend on when it was last read.
        let former = std::mem::take(&mut self.geometry.faults);
        for (entity, cause) in faults {
            let fault = format!("entity {entity}: {cause}");
            if !former.contains(&fault) {
                keel::warn!(
                    "{} is left out of the navigation mesh: {cause}",
                    describe(ctx, entity)
                );
            }
            self.geometry.faults.push(fault);
        }
        (self.geometry.flat, self.assets) = (flat, assets_revision(ctx));
        Ok(())
    }

    /// Gives a 2D level that has no floor of its own one that reaches as far as its walls.
    fn enclose(&mut self) {
        let pieces = &mut self.geometry.pieces;
        if !self.geometry.flat
            || pieces
                .iter()
                .any(|piece| piece.role == Role::Floor && piece.entity != Entity::NONE)
        {
            return;
        }
        pieces.retain(|piece| piece.entity != Entity::NONE);
        let walls = pieces
            .iter()
            .filter(|piece| piece.role == Role::Source)
            .map(Piece::bounds);
        if let Some(bounds) = walls.reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])]) {
            let [a, b] = bounds.map(super::stand_up);
            let mut shape = Shape::rectangle([a.truncate(), b.truncate()]);
            (shape.min, shape.max) = (a.min(b), a.max(b));
            pieces.insert(
                0,
                Piece {
                    role: Role::Floor,
                    shape,
                    ..Piece::default()
                },
            );
        }
    }

    fn read_markers(&mut self, world: World) -> Result<()> {
        let (mut boxes, mut links) = (Vec::new(), Vec::new());
        let area = |entity, name: &String, cost, shut| Area {
            entity,
            name: name.clone(),
            cost,
            shut,
            ..Area::default()
        };
        world.each(|entity, it: &NavArea| {
            boxes.push((
                area(entity, &it.area, it.cost, false),
                it.half_extents,
                false,
            ))
        })?;
        world.each(|entity, it: &NavDoor| {
            boxes.push((area(entity, &it.area, 1.0, !it.open), it.half_extents, true))
        })?;
        world.each(|entity, link: &NavLink| links.push((entity, link.clone())))?;
        let entities: Vec<_> = boxes
            .iter()
            .map(|(area, ..)| area.entity)
            .chain(links.iter().map(|link| link.0))
            .collect();
        let (mut placements, mut areas) =
            (placements(world, &entities)?.into_iter(), BTreeMap::new());
        self.markers = entities.into_iter().collect();
        self.geometry.volumes.clear();
        for ((area, half_extents, door), placement) in boxes.into_iter().zip(&mut placements) {
            let volume = Volume::new(
                area.entity,
                &placement,
                half_extents,
                door,
                self.geometry.flat,
            );
            let [min, max] = volume.bounds(0.0);
            areas.insert(area.entity, Area { min, max, ..area });
            self.geometry.volumes.push(volume);
        }
        let links = links
            .into_iter()
            .zip(placements)
            .map(|((entity, link), placement)| {
                let (from, to) = (
                    placement.position,
                    placement.matrix().transform_point3(link.to),
                );
                Link {
                    entity,
                    from,
                    to,
                    two_way: link.two_way,
                    name: link.area,
                    cost: link.cost,
                }
            });
        self.rules = Rules::new(areas.into_values().collect(), links.collect());
        Ok(())
    }
}

fn placements(world: World, entities: &[Entity]) -> Result<Vec<Placement>> {
    let placements = if entities.is_empty() {
        Vec::new()
    } else {
        world.placements(entities)?
    };
    Ok(placements
        .into_iter()
        .map(|placement| Placement {
            parent: Entity::NONE,
            ..placement
        })
        .collect())
}

fn assets_revision(ctx: &Context) -> u64 {
    ctx.service::<dyn Assets>().revision().unwrap_or(0)
}
