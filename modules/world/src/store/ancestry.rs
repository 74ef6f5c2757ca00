//! Checks the parents of many entities together, before any of them changes.

use keel::Entity;
use rustc_hash::FxHashMap;

use super::Store;
use super::hierarchy::MAX_DEPTH;

impl Store {
    /// Checks that each parent will exist, and that no chain of them is a cycle or too long.
    ///
    /// `pairs` has entities with their new parents, and `stays` says which others will still be in
    /// the world. A fault comes with its pair's position.
    pub fn check_parents(
        &self,
        pairs: &[(Entity, Entity)],
        stays: impl Fn(Entity) -> bool,
    ) -> Result<(), (usize, String)> {
        if pairs.iter().all(|(_, parent)| *parent == Entity::NONE) {
            return Ok(());
        }
        let parents: FxHashMap<Entity, Entity> = pairs.iter().copied().collect();
        let in_world = |entity| {
            let exists = stays(entity) && self.tables.contains(entity);
            exists.then(|| self.index.parent(entity).unwrap_or(Entity::NONE))
        };
        let mut depths = FxHashMap::from_iter([(Entity::NONE, 0)]);
        for (at, &(mut entity, _)) in pairs.iter().enumerate() {
            let mut chain = Vec::new();
            while !depths.contains_key(&entity) && chain.len() <= MAX_DEPTH + 1 {
                if chain.contains(&entity) {
                    return Err((at, "this makes a parent cycle".to_owned()));
                }
                chain.push(entity);
                let parent = parents.get(&entity).copied().or_else(|| in_world(entity));
                entity = parent.ok_or_else(|| (at, format!("there is no entity {entity}")))?;
            }
            let above = depths.get(&entity).copied().unwrap_or(MAX_DEPTH);
            if above + chain.len() > MAX_DEPTH + 1 {
                return Err((at, format!("parents nest at most {MAX_DEPTH} deep")));
            }
            depths.extend(chain.into_iter().rev().zip(above + 1..));
        }
        Ok(())
    }
}
