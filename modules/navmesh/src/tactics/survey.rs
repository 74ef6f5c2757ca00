//! One run of a query.

use std::cell::RefCell;

use keel::glam::Vec3Swizzles;
use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::navigation::ScoredPoint;
use keel::world::Placement;

use super::file::{ASKER, Preference, SpatialQuery, TARGET, Test};
use super::points::{MAX_POINTS, Points, Shape};
use super::sightings::Sighting;
use crate::agents::Ground;
use crate::mesh::Place;
use crate::module::Navmesh;

/// How many entities a tag in a test may stand for.
const MAX_SUBJECTS: usize = 256;

pub struct Survey<'a> {
    pub ctx: &'a Context,
    pub ground: Ground,
    pub asker: Subject,
    target: Option<Entity>,
    notes: RefCell<Vec<String>>,
}

#[derive(Data, Clone, Default)]
pub struct Findings {
    pub places: Vec<ScoredPoint>,
    /// Each name that stood for no entity, and what ruled out the last place.
    notes: Vec<String>,
}

/// An entity that a query names.
#[derive(Clone, Copy)]
pub struct Subject {
    pub entity: Entity,
    pub placement: Placement,
    /// Its position in the mesh's space.
    pub point: Vec3,
}

pub struct Candidate {
    pub place: Place,
    pub entity: Option<Entity>,
    /// What each test so far has measured.
    values: Vec<f32>,
}

pub fn run(
    nav: &Navmesh,
    ctx: &Context,
    asset: &Asset,
    asker: Entity,
    target: Option<Entity>,
) -> Result<Findings> {
    let mut query: SpatialQuery = ctx.service::<dyn Assets>().get(asset)?;
    query.tests.sort_by_key(|test| test.measure);
    let ground = Ground::of_entity(nav.meshes(), ctx, asker)?;
    let survey = Survey {
        asker: subjects(ctx, &ground, &[asker])?[0],
        target: target.filter(|target| *target != Entity::NONE),
        notes: RefCell::default(),
        ctx,
        ground,
    };
    let (passed, failed) = survey.sift(&query).map_err(|error| error.at(asset))?;
    let mut ranked: Vec<_> = scores(&query.tests, &passed)
        .into_iter()
        .zip(passed)
        .collect();
    // The nearer wins a tie.
    let distance = |candidate: &Candidate| candidate.place.point.distance(survey.asker.point);
    ranked.sort_by(|(a, first), (b, second)| {
        (b.total_cmp(a)).then_with(|| distance(first).total_cmp(&distance(second)))
    });
    let scored = ranked
        .iter()
        .map(|(score, c)| (c.place.point, *score))
        .collect();
    nav.scratch.sightings.note(Sighting {
        asker,
        scored,
        failed,
    });
    let beside = survey.asker.placement.position;
    let places = ranked.into_iter().map(|(score, candidate)| ScoredPoint {
        position: survey.ground.point_in_world(candidate.place.point, beside),
        score,
        entity: candidate.entity,
        ..Default::default()
    });
    Ok(Findings {
        places: places.collect(),
        notes: survey.notes.take(),
    })
}

impl Survey<'_> {
    /// The candidates that pass every test, and the points of the others.
    fn sift(&self, query: &SpatialQuery) -> Result<(Vec<Candidate>, Vec<Vec3>)> {
        let (mut passed, mut failed) = (self.candidates(&query.points)?, Vec::new());
        if passed.is_empty() {
            self.note("`points` gives no place on the mesh".to_owned());
        } else if query.points.reachable {
            let start = self.ground.near(self.asker.point, 3.0);
            let (mesh, costs) = (&self.ground.mesh, &self.ground.costs);
            let apart =
                |c: &mut Candidate| !start.is_some_and(|s| mesh.reachable(s, c.place, costs));
            failed.extend(passed.extract_if(.., apart).map(|c| c.place.point));
            if passed.is_empty() {
                self.note("the asker can walk to none of the places".to_owned());
            }
        }
        for test in &query.tests {
            let from = self.named(&test.from)?;
            let values = self.measure(test, &from, &passed)?;
            (passed.iter_mut().zip(values)).for_each(|(c, value)| c.values.push(value));
            let fails = |c: &mut Candidate| c.values.last().is_some_and(|v| !test.passes(*v));
            let left = passed.len();
            failed.extend(passed.extract_if(.., fails).map(|c| c.place.point));
            if left > 0 && passed.is_empty() {
                let measure = test.measure.to_value();
                let (measure, from) = (measure.as_str().unwrap_or_default(), &test.from);
                self.note(format!(
                    "`{measure}` from `{from}` rules out all that are left ({left})"
                ));
            }
        }
        Ok((passed, failed))
    }

    fn note(&self, text: String) {
        let mut notes = self.notes.borrow_mut();
        if !notes.contains(&text) {
            notes.push(text);
        }
    }

    fn candidates(&self, points: &Points) -> Result<Vec<Candidate>> {
        let centres = self.named(&points.around)?;
        let Some(centre) = nearest(&centres, self.asker.point).map(|centre| centre.point) else {
            return Ok(Vec::new());
        };
        let candidate = |place, entity| Candidate {
            place,
            entity,
            values: Vec::new(),
        };
        if points.shape == Shape::Entities {
            let tagged = subjects(self.ctx, &self.ground, &self.others(&points.tag)?)?;
            let within = tagged
                .iter()
                .filter(|s| points.covers(s.point.distance(centre)));
            if within.clone().nth(MAX_POINTS).is_some() {
                let cause = format!("over {MAX_POINTS} entities are within `radius`; lower it");
                return Err(Error::invalid(cause));
            }
            let placed = within.filter_map(|s| Some((self.ground.locate(s.point)?, s.entity)));
            return Ok(placed
                .map(|(place, entity)| candidate(place, Some(entity)))
                .collect());
        }
        let start = self.ground.near(centre, 3.0);
        let places = points.offsets().filter_map(|offset| {
            let point = centre + Vec3::new(offset.x, 0.0, offset.y);
            self.project(start, point, points.spacing)
        });
        Ok(places.map(|place| candidate(place, None)).collect())
    }

    /// The place for a point of a pattern. A straight walk from the centre says how high the
    /// ground is there, so a pattern follows a hillside and keeps to its floor.
    fn project(&self, centre: Option<Place>, point: Vec3, spacing: f32) -> Option<Place> {
        let walk = centre.map(|centre| self.ground.mesh.ray(centre, point, &self.ground.costs));
        let point = match walk {
            Some(Ok(place)) => return Some(place),
            Some(Err(hit)) => point.with_y(hit.place.point.y),
            None => point,
        };
        let place = self.ground.locate(point)?;
        Some(place).filter(|place| place.point.xz().distance(point.xz()) <= spacing * 0.5)
    }

    /// The entities that a word of the file stands for. A name or a tag may stand for none.
    fn named(&self, word: &str) -> Result<Vec<Subject>> {
        // A tree spells these two with a `$`.
        let is = |role: &str| word.trim_start_matches('$').eq_ignore_ascii_case(role);
        let entities = if is(ASKER) {
            vec![self.asker.entity]
        } else if is(TARGET) {
            let missing = || Error::invalid("it speaks of a `target`, and was run without one");
            vec![self.target.ok_or_else(missing)?]
        } else {
            let tagged = self.others(word)?;
            match tagged.is_empty() {
                true => self.ctx.world().find(word)?.into_iter().collect(),
                false => tagged,
            }
        };
        if entities.is_empty() {
            self.note(format!("no entity has the name or tag `{word}`"));
        }
        if entities.len() > MAX_SUBJECTS {
            let cause = format!("over {MAX_SUBJECTS} entities have the tag `{word}`");
            return Err(Error::invalid(cause));
        }
        subjects(self.ctx, &self.ground, &entities)
    }

    fn others(&self, tag: &str) -> Result<Vec<Entity>> {
        let mut tagged = self.ctx.world().tagged(tag)?;
        tagged.retain(|entity| *entity != self.asker.entity);
        Ok(tagged)
    }
}

pub fn nearest(subjects: &[Subject], point: Vec3) -> Option<&Subject> {
    let distance = |subject: &Subject| subject.point.distance_squared(point);
    (subjects.iter()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn subjects(ctx: &Context, ground: &Ground, entities: &[Entity]) -> Result<Vec<Subject>> {
    let placed = entities.iter().zip(ctx.world().placements(entities)?);
    let subjects = placed.map(|(&entity, placement)| Subject {
        entity,
        placement,
        point: ground.mesh.to_mesh(placement.position),
    });
    Ok(subjects.collect())
}

/// The weighted mean of each preference, with each measure stretched from the worst candidate's 0
/// to the best one's 1.
fn scores(tests: &[Test], candidates: &[Candidate]) -> Vec<f32> {
    let (mut sums, mut weights) = (vec![0.0; candidates.len()], 0.0);
    for (at, test) in tests.iter().enumerate() {
        let sign = match test.prefer {
            Some(Preference::Low | Preference::Hidden) => -1.0,
            Some(Preference::High | Preference::Visible) => 1.0,
            None => continue,
        };
        let merits = candidates.iter().map(|c| c.values[at] * sign);
        let worst = merits.clone().fold(f32::INFINITY, f32::min);
        let span = merits.clone().fold(f32::NEG_INFINITY, f32::max) - worst;
        for (sum, merit) in sums.iter_mut().zip(merits) {
            *sum += test.weight
                * if span > 1e-3 {
                    (merit - worst) / span
                } else {
                    1.0
                };
        }
        weights += test.weight;
    }
    let mean = |sum: f32| if weights > 0.0 { sum / weights } else { 1.0 };
    sums.into_iter().map(mean).collect()
}
