//! Where each panel and label is.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::ui::{Area, Label, Panel};

pub struct Placed {
    pub area: Area,
    /// Unset for an entity that has a label alone.
    pub panel: Option<Panel>,
    /// The place in the list of the panel that it is in.
    pub within: Option<usize>,
}

/// All that shows, back to front: each panel, and then what is in it.
pub fn of(world: World, screen: Vec2) -> Result<Vec<Placed>> {
    let mut contents = contents(world)?;
    let mut placed: Vec<Placed> = Vec::new();
    let mut open = |entity, within| {
        let inside = contents.remove(&entity).unwrap_or_default();
        inside.into_iter().rev().map(move |item| (item, within))
    };
    let mut waiting: Vec<_> = open(Entity::NONE, None).collect();
    while let Some(((entity, panel), within)) = waiting.pop() {
        let outer = within.map(|at: usize| placed[at].area);
        let (mut position, mut size) = outer.map_or((Vec2::ZERO, screen), |a| (a.position, a.size));
        if let Some(panel) = panel {
            let own = (panel.size + size * panel.stretch).max(Vec2::ZERO);
            position += (size - own) * panel.anchor.fraction() + panel.offset;
            size = own;
            waiting.extend(open(entity, Some(placed.len())));
        }
        let area = Area {
            entity,
            position,
            size,
            ..Default::default()
        };
        placed.push(Placed {
            area,
            panel,
            within,
        });
    }
    Ok(placed)
}

type Item = (Entity, Option<Panel>);

/// What is directly in each panel, back to front. The screen is [`Entity::NONE`].
fn contents(world: World) -> Result<BTreeMap<Entity, Vec<Item>>> {
    let mut items = BTreeMap::new();
    world.each(|entity, _: &Label| _ = items.insert(entity, None))?;
    world.each(|entity, panel: &Panel| _ = items.insert(entity, Some(*panel)))?;
    let mut contents = BTreeMap::<Entity, Vec<Item>>::new();
    for (entity, panel) in items {
        // A label whose own panel is off belongs to that panel, which is never opened.
        let start = match panel {
            Some(_) => world.parent(entity)?,
            None => Some(entity),
        };
        let inside = contents.entry(nearest_panel(world, start)?).or_default();
        inside.push((entity, panel));
    }
    for inside in contents.values_mut() {
        inside.sort_by_key(|(_, panel)| panel.map_or(0, |panel| panel.layer));
    }
    Ok(contents)
}

/// The first entity with a panel, on or off, from this one up.
fn nearest_panel(world: World, mut next: Option<Entity>) -> Result<Entity> {
    while let Some(entity) = next {
        if world.get::<Panel>(entity)?.is_some() {
            return Ok(entity);
        }
        next = world.parent(entity)?;
    }
    Ok(Entity::NONE)
}
