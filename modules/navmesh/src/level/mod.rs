//! What the meshes are made from. This, and not the meshes, is the module's saved state: a mesh is a
//! pure function of it, so when the workers finish changes nothing but how long a question waits.

mod geometry;
mod hull;
mod rules;
mod shape;
mod sources;
mod survey;

use keel::prelude::*;
use keel::standard::navigation::NavMesh;

use crate::bake::Recipe;
pub use geometry::{Geometry, Piece, Role, Volume};
pub use hull::{Hull, Hulls};
pub use rules::Rules;
pub use survey::Survey;

/// A change in a step takes effect after this many more, and one more for each [`AREA_A_STEP`].
const LEAST_DELAY: u64 = 4;
const MOST_DELAY: u64 = 120;
/// In square metres.
const AREA_A_STEP: f32 = 64.0;
/// How many changed places are remembered.
const MOST_CHANGES: usize = 64;
const MOST_ASKED: usize = 16;

#[derive(Data, Clone, Default)]
pub struct Level {
    pub current: Geometry,
    /// What is being baked, and takes the place of `current` at the step `due`.
    pub next: Option<Geometry>,
    due: u64,
    /// The digest of the world's geometry when it was last looked at.
    seen: u64,
    pub rules: Rules,
    /// The scene's `nav_mesh` components.
    pub declared: Vec<NavMesh>,
    /// What `nav.bake` was given, the latest first.
    asked: Vec<NavMesh>,
    /// Rises with each change to any mesh.
    pub revision: u64,
    changes: Vec<Change>,
    /// The last revision of which a change is no longer listed.
    forgotten: u64,
}

#[derive(Data, Clone, Default)]
struct Change {
    revision: u64,
    min: Vec3,
    max: Vec3,
}

impl Level {
    /// Takes in what the world has now. Geometry that changed in a step is given time to bake, and
    /// all else counts at once. Returns whether there is something new to bake.
    pub fn follow(&mut self, survey: &Survey, step: Option<u64>, stale_assets: bool) -> bool {
        let settings_changed = survey.declared != self.declared;
        if settings_changed {
            (self.declared, self.asked) = (survey.declared.clone(), Vec::new());
            self.revise(None);
        }
        if survey.rules.digest != self.rules.digest {
            self.revise(Some(
                self.rules.differences(&survey.rules, self.current.flat),
            ));
            self.rules = survey.rules.clone();
        }
        let wanted = &survey.geometry;
        let fresh = std::mem::replace(&mut self.seen, wanted.digest) != wanted.digest;
        // The old content of an asset is gone, so a snapshot could not bake the old mesh from it.
        if stale_assets || fresh && (step.is_none() || self.current.pieces.is_empty()) {
            self.catch_up(survey);
            return true;
        }
        match step.filter(|_| self.next.is_none() && wanted.digest != self.current.digest) {
            Some(step) => {
                let area: f32 = self
                    .current
                    .differences(wanted)
                    .iter()
                    .map(|[min, max]| (max.x - min.x) * (max.z - min.z))
                    .sum();
                self.due = step
                    + LEAST_DELAY
                        .saturating_add((area / AREA_A_STEP) as u64)
                        .min(MOST_DELAY);
                self.next = Some(wanted.clone());
                true
            }
            None => settings_changed,
        }
    }

    /// Lets all that the world has now take effect.
    pub fn catch_up(&mut self, survey: &Survey) {
        self.next = None;
        self.adopt(survey.geometry.clone());
    }

    /// Lets a bake take effect, if this is its step.
    pub fn advance(&mut self, step: u64) {
        if let Some(next) = self.next.take_if(|_| step >= self.due) {
            self.adopt(next);
        }
    }

    fn adopt(&mut self, geometry: Geometry) {
        if geometry.digest != self.current.digest {
            self.revise(
                (geometry.flat == self.current.flat).then(|| self.current.differences(&geometry)),
            );
            self.current = geometry;
        }
    }

    /// Starts a revision that changed some boxes, or anything.
    fn revise(&mut self, boxes: Option<Vec<[Vec3; 2]>>) {
        self.revision += 1;
        let revision = self.revision;
        let Some(boxes) = boxes else {
            self.forgotten = revision;
            return self.changes.clear();
        };
        self.changes.extend(
            boxes
                .into_iter()
                .map(|[min, max]| Change { revision, min, max }),
        );
        let mut dropped = self
            .changes
            .drain(..self.changes.len().saturating_sub(MOST_CHANGES));
        self.forgotten = dropped
            .next_back()
            .map_or(self.forgotten, |change| change.revision);
    }

    /// Whether anything has changed since a revision near a box, seen from above.
    pub fn changed_since(&self, revision: u64, min: Vec3, max: Vec3) -> bool {
        let mut recent = self
            .changes
            .iter()
            .rev()
            .take_while(|change| change.revision > revision);
        let touches = |change: &Change| {
            change.min.x <= max.x
                && change.max.x >= min.x
                && change.min.z <= max.z
                && change.max.z >= min.z
        };
        revision < self.forgotten || recent.any(touches)
    }

    /// Makes these the settings of questions that name no size.
    pub fn ask(&mut self, settings: NavMesh) {
        if self.asked.first() != Some(&settings) {
            self.asked
                .retain(|other| (other.radius, other.height) != (settings.radius, settings.height));
            self.asked.truncate(MOST_ASKED - 1);
            self.asked.insert(0, settings);
            self.revise(None);
        }
    }

    /// The settings that were given, of which the first is the default.
    pub fn settings(&self) -> impl Iterator<Item = &NavMesh> {
        self.asked.iter().chain(&self.declared)
    }

    /// How the mesh of an agent is baked. Sizes are rounded up, so that near ones share a mesh.
    pub fn recipe(&self, radius: Option<f32>, height: Option<f32>) -> Recipe {
        let flat = self.current.flat;
        let (radius, height) = (
            radius.filter(|size| size.is_finite()),
            height.filter(|size| size.is_finite() && !flat),
        );
        let suits = |given: f32, size: Option<f32>, slack: f32| {
            size.is_none_or(|size| (size - 1e-4..=size * slack).contains(&given))
        };
        if let Some(given) = self
            .settings()
            .find(|given| suits(given.radius, radius, 1.1) && suits(given.height, height, 1.25))
        {
            return Recipe::new(given, flat);
        }
        let mut settings = self.settings().next().cloned().unwrap_or_default();
        let round = |size: f32, parts: f32| (size * parts - 1e-3).ceil().max(1.0) / parts;
        let radius = radius.map_or(settings.radius, |size| {
            round(size, if size < 0.3 { 100.0 } else { 20.0 })
        });
        let height = height.map_or(settings.height, |size| round(size, 10.0));
        settings.cell_size = settings
            .cell_size
            .map(|size| size * radius / settings.radius);
        settings.cell_height = settings
            .cell_height
            .map(|size| size.clamp(height / 200.0, height / 4.0));
        Recipe::new(
            &NavMesh {
                radius,
                height,
                climb: settings.climb.min(height / 2.0),
                ..settings
            },
            flat,
        )
    }
}

pub fn digest(data: &impl Data) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&data.to_bytes())
}

/// From the XY plane of a 2D level to mesh space.
pub fn lay_flat(world: Vec3) -> Vec3 {
    Vec3::new(world.x, 0.0, -world.y)
}

/// From mesh space to the XY plane of a 2D level.
pub fn stand_up(point: Vec3) -> Vec3 {
    Vec3::new(point.x, 0.0 - point.z, 0.0)
}

/// An entity as a message names it.
pub fn describe(ctx: &Context, entity: Entity) -> String {
    match ctx.world().name(entity) {
        Ok(name) if !name.is_empty() => format!("`{name}`"),
        _ => format!("entity {entity}"),
    }
}
