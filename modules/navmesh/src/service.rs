//! The `navigation` service, which speaks of points in the world.

use keel::prelude::*;
use keel::standard::navigation::{NavHit, NavOptions, NavPath, Navigation, PathLink};
use keel::world::Random;

use crate::mesh::{Costs, Mesh, Place, Route};
use crate::module::Navmesh;

impl Navigation for Navmesh {
    fn path(&self, ctx: &Context, from: Vec3, to: Vec3, options: &NavOptions) -> Result<NavPath> {
        let (mesh, costs) = self.meshes().for_options(ctx, options)?;
        let Some(start) = mesh.locate(mesh.to_mesh(from), &costs) else {
            return Ok(NavPath::default());
        };
        Ok(publish(
            &mesh,
            &mesh.route_with(start, mesh.to_mesh(to), &costs, !options.corners_only),
            from,
        ))
    }

    fn nearest(
        &self,
        ctx: &Context,
        point: Vec3,
        within: f32,
        options: &NavOptions,
    ) -> Result<Option<Vec3>> {
        let (mesh, costs) = self.meshes().for_options(ctx, options)?;
        Ok(mesh
            .nearest(mesh.to_mesh(point), within, &costs)
            .map(|place| in_world(&mesh, place.point, point)))
    }

    fn ray(
        &self,
        ctx: &Context,
        from: Vec3,
        to: Vec3,
        options: &NavOptions,
    ) -> Result<Option<NavHit>> {
        let (mesh, costs) = self.meshes().for_options(ctx, options)?;
        let hit = mesh
            .ray(stand(&mesh, from, &costs)?, mesh.to_mesh(to), &costs)
            .err();
        Ok(hit.map(|hit| NavHit {
            point: in_world(&mesh, hit.place.point, from),
            normal: mesh.to_world(hit.normal),
            ..Default::default()
        }))
    }

    fn slide(&self, ctx: &Context, from: Vec3, to: Vec3, options: &NavOptions) -> Result<Vec3> {
        let (mesh, costs) = self.meshes().for_options(ctx, options)?;
        let end = mesh.slide(stand(&mesh, from, &costs)?, mesh.to_mesh(to), &costs);
        Ok(in_world(&mesh, end.point, from))
    }

    fn random_point(
        &self,
        ctx: &Context,
        from: Vec3,
        within: f32,
        seed: u64,
        options: &NavOptions,
    ) -> Result<Vec3> {
        let (mesh, costs) = self.meshes().for_options(ctx, options)?;
        let place = mesh.random_reachable(
            stand(&mesh, from, &costs)?,
            within,
            &mut Random::new(seed),
            &costs,
        );
        Ok(in_world(&mesh, place.point, from))
    }

    fn request_path(
        &mut self,
        ctx: &Context,
        from: Vec3,
        to: Vec3,
        options: &NavOptions,
    ) -> Result<u64> {
        in_simulation(ctx)?;
        let (mesh, _) = self.meshes().for_options(ctx, options)?;
        self.state
            .requests
            .add(from, to, options.clone(), mesh.flat())
    }

    fn take_path(&mut self, ctx: &Context, ticket: u64) -> Result<Option<NavPath>> {
        in_simulation(ctx)?;
        self.state.requests.take(ticket)
    }
}

fn in_simulation(ctx: &Context) -> Result<()> {
    match ctx.time().simulating {
        true => Ok(()),
        false => Err(Error::invalid(
            "only a step or an edit command may request or take a path; use `path` here",
        )),
    }
}

fn stand(mesh: &Mesh, point: Vec3, costs: &Costs) -> Result<Place> {
    let place = mesh.locate(mesh.to_mesh(point), costs);
    place.ok_or_else(|| {
        Error::invalid(format_args!(
            "`from` is off the mesh, at {point}; `nearest` finds a point on it"
        ))
    })
}

/// In 2D, an answer lies at the depth of the question.
fn in_world(mesh: &Mesh, point: Vec3, asked: Vec3) -> Vec3 {
    if mesh.flat() {
        mesh.to_world(point).with_z(asked.z)
    } else {
        point
    }
}

/// A route as the service gives it, without the points at which it goes straight on.
pub fn publish(mesh: &Mesh, route: &Route, from: Vec3) -> NavPath {
    let (mut points, mut links) = (
        Vec::with_capacity(route.corners.len()),
        Vec::<PathLink>::new(),
    );
    for corner in &route.corners {
        let point = in_world(mesh, corner.point, from);
        let after_links = links.last().map_or(0, |link| link.point as usize + 1);
        if let Some(&[.., before, last]) = points.get(after_links..)
            && lies_between(before, last, point)
        {
            points.pop();
        }
        links.extend(corner.link.map(|entity| PathLink {
            point: points.len() as u32,
            entity,
            ..Default::default()
        }));
        points.push(point);
    }
    NavPath {
        status: route.status,
        points,
        links,
        cost: route.cost,
        ..Default::default()
    }
}

fn lies_between(start: Vec3, point: Vec3, end: Vec3) -> bool {
    const HAIR: f32 = 5e-4;
    let (way, offset) = (end - start, point - start);
    offset.dot(end - point) >= 0.0
        && way.cross(offset).length_squared() <= HAIR * HAIR * way.length_squared()
}
