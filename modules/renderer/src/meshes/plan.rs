//! What each pass of a picture sees, as draw calls over one list of instances.

use std::ops::Range;

use keel::Entity;
use keel::glam::Mat4;

use super::objects::{Group, Instance, Object};
use crate::frustum::{Bounds, Frustum};
use crate::view::View;

/// Some instances of one submesh.
pub struct Draw {
    pub(super) group: usize,
    pub(super) part: usize,
    pub(super) instances: Range<u32>,
}

pub struct Plan {
    pub(super) groups: Vec<Group>,
    pub(super) instances: Vec<Instance>,
}

impl Plan {
    pub(super) fn new(groups: Vec<Group>) -> Self {
        let objects = groups.iter().map(|group| group.objects.len()).sum();
        Self {
            groups,
            instances: Vec::with_capacity(objects),
        }
    }

    /// How many meshes and particles a view has in sight.
    pub fn count_seen(&self, view: &View) -> u32 {
        let frustum = Frustum::new(view.clip_from_world);
        let objects = self.groups.iter().flat_map(|group| &group.objects);
        objects
            .filter(|object| frustum.touches(&object.bounds))
            .count() as u32
    }

    /// The box about each mesh.
    pub fn bounds(&self) -> impl Iterator<Item = (Entity, Bounds)> {
        let objects = self.groups.iter().flat_map(|group| &group.objects);
        let meshes = objects.filter(|object| object.entity != Entity::NONE);
        meshes.map(|object| (object.entity, object.bounds))
    }

    /// The meshes of these entities, which are in order.
    pub fn only(&mut self, view: &View, entities: &[Entity]) -> Vec<Draw> {
        let wanted = |object: &Object| entities.binary_search(&object.entity).is_ok();
        self.instanced(view, view.clip_from_world, |_, _| true, wanted)
    }

    pub fn opaque(&mut self, view: &View) -> Vec<Draw> {
        self.instanced(
            view,
            view.clip_from_world,
            |group, part| !group.blends(part),
            |_| true,
        )
    }

    /// What blends casts no shadow.
    pub fn casters(&mut self, view: &View, map_from_world: Mat4) -> Vec<Draw> {
        self.instanced(
            view,
            map_from_world,
            |group, part| !group.blends(part),
            |object| object.shadows,
        )
    }

    /// Every mesh, as if none blended, with the entity of each instance that this adds.
    pub fn solid(&mut self, view: &View, clip_from_world: Mat4) -> (Vec<Draw>, Vec<Entity>) {
        let mut owners = Vec::new();
        let draws = self.instanced(
            view,
            clip_from_world,
            |_, _| true,
            |object| {
                let is_mesh = object.entity != Entity::NONE;
                owners.extend(is_mesh.then_some(object.entity));
                is_mesh
            },
        );
        (draws, owners)
    }

    /// From the farthest to the nearest. Neighbours in that order that look alike share a call.
    pub fn transparent(&mut self, view: &View) -> Vec<Draw> {
        let (frustum, mut seen) = (Frustum::new(view.clip_from_world), Vec::new());
        let parts: Vec<_> = self
            .groups
            .iter()
            .map(|group| parts(group, Group::blends))
            .collect();
        for (index, group) in self
            .groups
            .iter()
            .enumerate()
            .filter(|(at, _)| !parts[*at].is_empty())
        {
            let objects = group
                .objects
                .iter()
                .filter(|object| frustum.touches(&object.bounds));
            seen.extend(objects.map(|object| (view.depth_of(object.bounds.centre), index, object)));
        }
        seen.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut draws: Vec<Draw> = Vec::new();
        for (_, group, object) in seen {
            let next = self.instances.len() as u32;
            self.instances.push(object.instance(view));
            match draws.last_mut() {
                Some(last) if last.group == group && parts[group].len() == 1 => {
                    last.instances.end += 1
                }
                _ => draws.extend(Draw::each(group, &parts[group], next..next + 1)),
            }
        }
        draws
    }

    /// `wanted` is asked only about objects that are in sight.
    fn instanced(
        &mut self,
        view: &View,
        clip_from_world: Mat4,
        has_part: fn(&Group, usize) -> bool,
        mut wanted: impl FnMut(&Object) -> bool,
    ) -> Vec<Draw> {
        let (frustum, mut draws) = (Frustum::new(clip_from_world), Vec::new());
        for (index, group) in self.groups.iter().enumerate() {
            let (parts, first) = (parts(group, has_part), self.instances.len() as u32);
            if parts.is_empty() {
                continue;
            }
            let seen = group
                .objects
                .iter()
                .filter(|object| frustum.touches(&object.bounds) && wanted(object));
            self.instances
                .extend(seen.map(|object| object.instance(view)));
            let instances = first..self.instances.len() as u32;
            if !instances.is_empty() {
                draws.extend(Draw::each(index, &parts, instances));
            }
        }
        draws
    }
}

impl Draw {
    fn each(group: usize, parts: &[usize], instances: Range<u32>) -> impl Iterator<Item = Self> {
        parts.iter().map(move |part| Self {
            group,
            part: *part,
            instances: instances.clone(),
        })
    }
}

fn parts(group: &Group, wanted: fn(&Group, usize) -> bool) -> Vec<usize> {
    (0..group.look.materials.len())
        .filter(|part| wanted(group, *part))
        .collect()
}
