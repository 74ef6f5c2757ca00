//! The `.query` file.

use keel::prelude::*;
use keel::schema::Problem;
use keel::standard::assets::{AssetData, Import};
use keel::yaml::Document;

use super::points::{MAX_POINTS, Points, Shape};

const FORMAT: u32 = 1;
const MAX_TESTS: usize = 32;
/// What a file calls the entity that asks.
pub const ASKER: &str = "self";
/// What a file calls the entity that the query is run against.
pub const TARGET: &str = "target";

/// Where to look, and what makes a place good.
#[derive(Data, Clone, Default)]
pub struct SpatialQuery {
    #[keel(required)]
    pub points: Points,
    pub tests: Vec<Test>,
}

impl AssetData for SpatialQuery {
    const KIND: &'static str = "spatial_query";
}

/// Measures each place, to rule it out, to score it, or both.
#[derive(Data, Clone)]
pub struct Test {
    #[keel(required)]
    pub measure: Measure,
    /// `self`, `target`, an entity's name or a tag.
    #[keel(default = ASKER.to_owned())]
    pub from: String,
    pub min: Option<f32>,
    pub max: Option<f32>,
    /// For `line_of_sight`: what a place must be.
    pub require: Option<Sight>,
    pub prefer: Option<Preference>,
    #[keel(default = 1.0, min = 0, max = 1e6)]
    pub weight: f32,
    /// For `line_of_sight`: how far above the ground both ends are.
    #[keel(default = 1.0, min = 0, max = 1e4, unit = "m")]
    pub height: f32,
    pub blocked_by: Blocker,
    /// The layers of the colliders that block; empty for all.
    pub layers: Vec<String>,
}

/// In order of cost, which is the order in which tests run.
#[derive(Data, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    #[default]
    Distance,
    Direction,
    LineOfSight,
    PathCost,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Sight {
    #[default]
    Hidden,
    Visible,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Preference {
    #[default]
    Low,
    High,
    Hidden,
    Visible,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Blocker {
    #[default]
    Colliders,
    /// The mesh's edge, for a level without colliders.
    Mesh,
}

pub fn import(file: &Import) -> Result<SpatialQuery> {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(file.bytes());
    if damaged {
        return Err(Error::invalid("this is not UTF-8 text; save it as UTF-8"));
    }
    let (name, text) = (file.path().to_owned(), text.into_owned());
    let document = Document { name, text };
    let query: SpatialQuery = document.parse_as(FORMAT)?;
    query.check().map_err(|fault| document.explain(&fault))?;
    Ok(query)
}

impl SpatialQuery {
    fn check(&self) -> Result<(), Problem> {
        check_points(&self.points).map_err(|fault| fault.within("points"))?;
        if self.tests.len() > MAX_TESTS {
            return fault("tests", format!("a query has at most {MAX_TESTS} tests"));
        }
        let mut tests = self.tests.iter().enumerate();
        tests.try_for_each(|(at, test)| test.check().map_err(|p| p.within(at).within("tests")))
    }
}

fn check_points(points: &Points) -> Result<(), Problem> {
    match points.shape {
        Shape::Entities if points.tag.is_empty() => {
            fault("shape", "`entities` needs the `tag` that they have")
        }
        Shape::Grid | Shape::Ring if !points.tag.is_empty() => {
            fault("tag", "this is only for `shape: entities`")
        }
        _ if points
            .inner_radius
            .is_some_and(|inner| inner > points.radius) =>
        {
            fault("inner_radius", "this is more than `radius`")
        }
        _ if points.offsets().nth(MAX_POINTS).is_some() => {
            let cause = format!("this makes over {MAX_POINTS} points; raise it or lower `radius`");
            fault("spacing", cause)
        }
        _ => Ok(()),
    }
}

impl Test {
    fn check(&self) -> Result<(), Problem> {
        let sight = self.measure == Measure::LineOfSight;
        let of_sight = |prefer| matches!(prefer, Preference::Hidden | Preference::Visible);
        let bounded = self.min.or(self.max).is_some();
        if sight && bounded {
            let key = if self.min.is_some() { "min" } else { "max" };
            fault(key, "write `require: hidden` or `require: visible`")
        } else if !sight && self.require.is_some() {
            fault(
                "require",
                "this is for `line_of_sight`; use `min` and `max`",
            )
        } else if self.prefer.is_some_and(|prefer| of_sight(prefer) != sight) {
            let choices = ["`low` or `high`", "`hidden` or `visible`"][usize::from(sight)];
            fault("prefer", format!("this measure takes {choices}"))
        } else if self.min.zip(self.max).is_some_and(|(min, max)| min > max) {
            fault("min", "this is more than `max`, so no place can pass")
        } else if !bounded && self.require.is_none() && self.prefer.is_none() {
            let bounds = if sight { "`require`" } else { "`min`, `max`" };
            let cause = format!("this test does nothing; give it {bounds} or `prefer`");
            Err(Problem::new(cause))
        } else {
            Ok(())
        }
    }

    /// Whether a place passes with this measurement. Sight is 1 if visible, and 0 if hidden.
    pub fn passes(&self, value: f32) -> bool {
        let in_sight = |wanted| (wanted == Sight::Visible) == (value > 0.0);
        value.is_finite()
            && self.min.is_none_or(|min| value >= min)
            && self.max.is_none_or(|max| value <= max)
            && self.require.is_none_or(in_sight)
    }
}

fn fault(key: &str, cause: impl std::fmt::Display) -> Result<(), Problem> {
    Err(Problem::new(cause).within(key))
}
