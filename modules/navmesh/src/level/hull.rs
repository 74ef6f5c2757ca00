//! The triangles of shapes, made once for all the entities that share one.

use std::collections::BTreeMap;
use std::sync::Arc;

use keel::prelude::*;
use keel::standard::assets::{Assets, Model};

use super::shape::Shape;

/// Only a model with no more triangles than this is tested for being convex.
const MOST_CONVEX: usize = 2048;

/// The skin of a shape.
pub struct Hull {
    pub triangles: Vec<[Vec3; 3]>,
    /// Whether it is known to be convex, with its triangles facing out.
    pub convex: bool,
    pub bounds: [Vec3; 2],
}

impl Hull {
    fn new(ctx: &Context, shape: &Shape) -> Result<Self, String> {
        let model = match shape.asset.0.is_empty() {
            true => Model::default(),
            false => ctx
                .service::<dyn Assets>()
                .get(&shape.asset)
                .map_err(|error| error.to_string())?,
        };
        let mut triangles = shape.triangles(&model)?;
        // A tilemap may have no solid tile.
        if triangles.is_empty() && !shape.is_blank() {
            return Err(match model.indices.len() / 3 {
                0 => "its shape has no triangles".to_owned(),
                count => format!("all {count} triangles of {} are degenerate", shape.asset),
            });
        }
        triangles
            .as_flattened_mut()
            .iter_mut()
            .for_each(|corner| *corner += shape.offset);
        let corners = triangles.as_flattened();
        let first = corners.first().copied().unwrap_or_default();
        let bounds = corners.iter().fold([first; 2], |[min, max], corner| {
            [min.min(*corner), max.max(*corner)]
        });
        let slack = bounds[0].distance(bounds[1]) * 1e-4;
        let bounds_all = |&[a, b, c]: &[Vec3; 3]| {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            corners
                .iter()
                .all(|corner| (corner - a).dot(normal) <= slack)
        };
        let convex =
            shape.is_convex() || triangles.len() <= MOST_CONVEX && triangles.iter().all(bounds_all);
        Ok(Self {
            triangles,
            convex,
            bounds,
        })
    }
}

/// The hulls of the shapes in use, by digest, each with whether it was asked for since the last sweep.
#[derive(Default)]
pub struct Hulls(BTreeMap<u64, (Result<Arc<Hull>, String>, bool)>);

impl Hulls {
    pub fn get(&mut self, ctx: &Context, shape: &Shape) -> Result<Arc<Hull>, String> {
        let key = shape.digest();
        let entry = self
            .0
            .entry(key)
            .or_insert_with(|| (Hull::new(ctx, shape).map(Arc::new), true));
        entry.1 = true;
        entry.0.clone()
    }

    pub fn sweep(&mut self) {
        self.0
            .retain(|_, (hull, used)| std::mem::take(used) && hull.is_ok());
    }
}
