//! What can be done to some entities as a whole. Each is one entry of the history.

use std::collections::HashSet;

use keel::prelude::*;
use keel::standard::window::Window;
use keel::world::Placement;

use crate::{Editor, params};

impl Editor<'_> {
    pub fn select_all(self) -> Result<()> {
        let mut all: Vec<Entity> = self.outline().all().map(|(entity, _)| entity).collect();
        all.sort_unstable();
        self.select(all);
        Ok(())
    }

    pub fn start_renaming(self) -> Result<()> {
        self.module.shell.renaming.set(true);
        self.show("Hierarchy");
        Ok(())
    }

    pub fn delete(self, entities: &[Entity]) -> Result<()> {
        let roots = self.outline().topmost(entities);
        // Let go of all at once, since each despawn would go through the selection again.
        self.open_entry("Delete")?;
        let doomed: HashSet<_> = entities.iter().collect();
        self.select(
            self.selection()
                .iter()
                .copied()
                .filter(|entity| !doomed.contains(entity)),
        );
        for entity in roots {
            self.edit("Delete", "world.despawn", params! { entity: entity })?;
        }
        Ok(())
    }

    /// The clipboard gets a scene's text, so it can be pasted in another editor or into a file.
    pub fn copy(self, entities: &[Entity]) -> Result<()> {
        let text = self.excerpt(entities, false)?;
        // Without a desktop's clipboard, the editor's own copy serves.
        _ = self.ctx.service::<dyn Window>().set_clipboard(&text);
        self.module.copied.replace(text);
        Ok(())
    }

    pub fn paste(self) -> Result<Vec<Entity>> {
        let desktop = self
            .ctx
            .service::<dyn Window>()
            .clipboard()
            .ok()
            .filter(|text| text.contains("entities"));
        let text = desktop.unwrap_or_else(|| self.module.copied.borrow().clone());
        match text.is_empty() {
            true => Err(Error::invalid(
                "there is nothing to paste; copy some entities first",
            )),
            false => self.add_excerpt("Paste", &text),
        }
    }

    pub fn duplicate(self, entities: &[Entity]) -> Result<Vec<Entity>> {
        self.add_excerpt("Duplicate", &self.excerpt(entities, true)?)
    }

    /// Gives entities another parent, or none. They stay where they are in the world.
    pub fn reparent(self, entities: &[Entity], parent: Option<Entity>) -> Result<()> {
        let (world, roots) = (self.world(), self.outline().topmost(entities));
        if !self.can_reparent(&roots, parent) {
            return Err(Error::invalid(
                "an entity cannot be put under itself or one of its descendants",
            ));
        }
        let base = parent.map_or(Ok(Placement::default()), |parent| {
            world.placements(&[parent]).map(|at| at[0])
        })?;
        for (entity, at) in roots.iter().zip(world.placements(&roots)?) {
            if at.parent == parent.unwrap_or(Entity::NONE) {
                continue;
            }
            let parent = parent.map_or("".into(), |parent| parent.to_value());
            self.edit(
                "Reparent",
                "world.update",
                params! { entity: entity, parent: parent },
            )?;
            let ((position, rotation), scale) = (
                base.to_local(at.position, at.rotation),
                at.scale / base.scale,
            );
            // Under a parent of no size there is no such transform.
            if world.get::<Transform>(*entity)?.is_some()
                && position.is_finite()
                && scale.is_finite()
            {
                let fields = params! { position: tidy(position), rotation: degrees(rotation), scale: tidy(scale) };
                self.edit(
                    "Reparent",
                    "world.set",
                    params! { entity: entity, component: "transform", fields: fields },
                )?;
            }
        }
        Ok(())
    }

    pub fn can_reparent(self, entities: &[Entity], parent: Option<Entity>) -> bool {
        let outline = self.outline();
        parent.is_none_or(|parent| {
            !outline
                .ancestors(parent)
                .chain([parent])
                .any(|above| entities.contains(&above))
        })
    }

    /// Makes a prefab of an entity, or without a path applies an instance's changes to its own.
    pub fn save_prefab(self, entity: Entity, path: Option<String>) -> Result<()> {
        let label = if path.is_some() {
            "Make prefab"
        } else {
            "Apply to prefab"
        };
        let own = self.call("world.get", params! { entity: entity })?;
        let path = path.or_else(|| Some(own.get("prefab")?.as_str()?.to_owned()));
        let path = path
            .ok_or_else(|| Error::invalid("the entity is no prefab's instance; give a `path`"))?;
        self.track_file(label, &path, || {
            self.edit(label, "prefab.save", params! { entity: entity, path: path })
        })?;
        self.notify(format!("Saved {path}"));
        Ok(())
    }

    fn excerpt(self, entities: &[Entity], keep_parents: bool) -> Result<String> {
        let roots = self.outline().topmost(entities);
        let copied = self.call(
            "scene.copy",
            params! { entities: roots, keep_parents: keep_parents },
        )?;
        String::from_value(copied.get("text").unwrap_or(&Value::Null))
    }

    /// The new roots get names of their own, since commands and files find entities by name.
    fn add_excerpt(self, label: &str, text: &str) -> Result<Vec<Entity>> {
        let added = self.edit(
            label,
            "scene.load",
            params! { text: text, name: "the clipboard", add: true },
        )?;
        let roots = Vec::<Entity>::from_value(added.get("roots").unwrap_or(&Value::Null))?;
        let names = roots
            .iter()
            .map(|root| self.world().name(*root))
            .collect::<Result<Vec<_>>>()?;
        let fresh = self.outline().fresh_names(&names, &roots);
        for ((root, name), _) in roots
            .iter()
            .zip(fresh)
            .zip(names)
            .filter(|((_, fresh), name)| fresh != name)
        {
            self.edit(label, "world.update", params! { entity: root, name: name })?;
        }
        self.select(roots.iter().copied());
        Ok(roots)
    }
}

/// Rounds away the noise of arithmetic, which a scene file would keep.
pub fn tidy(vector: Vec3) -> Vec3 {
    ((vector.as_dvec3() * 1e4).round() / 1e4 + 0.0).as_vec3()
}

/// A rotation as files and the inspector have it.
pub fn degrees(rotation: Quat) -> Vec3 {
    let (z, y, x) = rotation
        .as_dquat()
        .normalize()
        .to_euler(keel::glam::EulerRot::ZYX);
    let [x, y, z] = [x, y, z].map(f64::to_degrees);
    // Every orientation has two sets of angles. The smaller has a yaw of 150 as that, and not as 180, 30, 180.
    let opposite = |angle: f64| angle - 180.0_f64.copysign(angle);
    let (direct, other) = ([x, y, z], [opposite(x), -opposite(y), opposite(z)]);
    let size = |angles: [f64; 3]| angles.map(f64::abs).iter().sum::<f64>();
    let angles = if size(other) < size(direct) {
        other
    } else {
        direct
    };
    Vec3::from(angles.map(|angle| ((angle * 1e3).round() / 1e3 + 0.0) as f32))
}
