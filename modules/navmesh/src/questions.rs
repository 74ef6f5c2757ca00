//! The `nav.*` commands that ask the way.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::navigation::{NavHit, NavOptions, NavPath, Navigation};

use crate::module::Navmesh;

/// Declares the parameters of a question: its own, and those of [`NavOptions`].
macro_rules! question {
    ($name:ident { $($fields:tt)* }) => {
        #[derive(Data, Clone, Default)]
        struct $name {
            $($fields)*
            /// The agent's radius; unset for the size that was last baked.
            #[keel(min = 0.01, unit = "m")]
            radius: Option<f32>,
            /// The agent's height.
            #[keel(min = 0.01, unit = "m")]
            height: Option<f32>,
            /// The kinds of area, door and link to keep out of.
            avoid: Vec<String>,
            /// The cost of a metre of some kinds, 1 or more.
            costs: BTreeMap<String, f32>,
        }

        impl $name {
            fn options(&self) -> NavOptions {
                let (avoid, costs) = (self.avoid.clone(), self.costs.clone());
                NavOptions { radius: self.radius, height: self.height, avoid, costs, corners_only: false , ..Default::default() }
            }
        }
    };
}

question!(Journey {
    /// The start.
    #[keel(required, unit = "m")]
    from: Vec3,
    /// The goal.
    #[keel(required, unit = "m")]
    to: Vec3,
    /// Leaves out the points that only follow the ground's height.
    corners_only: bool,
});

question!(Walk {
    /// The start.
    #[keel(required, unit = "m")]
    from: Vec3,
    /// Where to head for. Its height is ignored.
    #[keel(required, unit = "m")]
    to: Vec3,
});

question!(Near {
    /// The point to measure from.
    #[keel(required, unit = "m")]
    point: Vec3,
    /// How far to look; unset for anywhere.
    #[keel(min = 0, unit = "m")]
    within: Option<f32>,
});

question!(Around {
    /// The start.
    #[keel(required, unit = "m")]
    from: Vec3,
    /// How far from it the point may be; unset for anywhere.
    #[keel(min = 0, unit = "m")]
    within: Option<f32>,
    /// The same seed gives the same point.
    seed: u64,
});

#[derive(Data, Clone, Default)]
struct Point {
    point: Option<Vec3>,
}

#[derive(Data, Clone, Default)]
struct Ray {
    hit: Option<NavHit>,
}

pub fn declare(module: &mut Declaration<Navmesh>) {
    module.command(
        Command::query("nav.path", "The cheapest path between two points."),
        path,
    );
    module.command(
        Command::query("nav.nearest", "The nearest point of the mesh."),
        |navmesh: &Navmesh, ctx: &Context, it: Near| {
            Ok(Point {
                point: navmesh.nearest(
                    ctx,
                    it.point,
                    it.within.unwrap_or(f32::INFINITY),
                    &it.options(),
                )?,
            })
        },
    );
    module.command(
        Command::query("nav.ray", "What stops a straight walk, if anything."),
        |navmesh: &Navmesh, ctx: &Context, it: Walk| {
            Ok(Ray {
                hit: navmesh.ray(ctx, it.from, it.to, &it.options())?,
            })
        },
    );
    module.command(
        Command::query("nav.slide", "Where a walk ends if it slides along walls."),
        |navmesh: &Navmesh, ctx: &Context, it: Walk| {
            Ok(Point {
                point: Some(navmesh.slide(ctx, it.from, it.to, &it.options())?),
            })
        },
    );
    module.command(
        Command::query("nav.random", "A random point that a path leads to."),
        |navmesh: &Navmesh, ctx: &Context, it: Around| {
            Ok(Point {
                point: Some(navmesh.random_point(
                    ctx,
                    it.from,
                    it.within.unwrap_or(f32::INFINITY),
                    it.seed,
                    &it.options(),
                )?),
            })
        },
    );
}

fn path(navmesh: &mut Navmesh, ctx: &Context, journey: Journey) -> Result<NavPath> {
    let options = NavOptions {
        corners_only: journey.corners_only,
        ..journey.options()
    };
    let path = navmesh.path(ctx, journey.from, journey.to, &options)?;
    navmesh.kept.overlay.path = path.clone();
    Ok(path)
}
