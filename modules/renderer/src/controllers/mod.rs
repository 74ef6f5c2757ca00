//! Camera controllers. Their poses live here and not in the world, so steering changes no hash.

mod flight;
mod follow;
mod grip;
mod orbit;
mod pan;

use keel::prelude::*;
use keel::standard::controllers::{FlyCamera, FollowCamera, OrbitCamera, PanZoomCamera};
use keel::standard::input::Input;
use keel::standard::render::Camera;
use keel::standard::window::Window;
use keel::world::{Mode, Placement};

use crate::Renderer;
use crate::motion::Moment;
use crate::scene::primary_camera;
use crate::view::View;
use grip::Grip;

/// The picture over which the pointer moves when there is no window.
const NO_WINDOW: [u32; 2] = [1280, 720];

#[derive(Data, Clone, Default)]
pub struct Controllers {
    flight: flight::Flight,
    following: follow::Following,
    orbit: orbit::Orbit,
    pan: pan::Pan,
}

pub fn declare(module: &mut Declaration<Renderer>) {
    module.component::<FlyCamera>();
    module.component::<FollowCamera>();
    module.component::<OrbitCamera>();
    module.component::<PanZoomCamera>();
    module.presentation_state(|renderer| &mut renderer.controllers);
    let catch_up =
        |renderer: &mut Renderer, ctx: &Context| renderer.controllers.following.catch_up(ctx);
    module.system_at(Phase::PostUpdate, i32::MAX, catch_up);
    module.system(Phase::Frame, |renderer: &mut Renderer, ctx: &Context| {
        renderer.controllers.steer(ctx)
    });
}

/// Lists the entities whose motion is blended between steps, besides the cameras.
pub fn moving(world: World, entities: &mut Vec<Entity>) -> Result<()> {
    let mut targets = Vec::new();
    world.each(|_, follow: &FollowCamera| targets.push(follow.target))?;
    world.each(|_, orbit: &OrbitCamera| targets.push(orbit.target))?;
    for target in targets {
        entities.extend(world.exists(target)?.then_some(target));
    }
    Ok(())
}

impl Controllers {
    /// Where a camera sees from. It may change the copy of the camera that is drawn with.
    pub fn place(
        &self,
        world: World,
        moment: &Moment,
        entity: Entity,
        camera: &mut Camera,
    ) -> Result<Placement> {
        let (grip, mut at) = (Grip::on(world, entity)?, moment.place(world, &[entity])?[0]);
        self.flight.place(world, moment, grip, &mut at)?;
        self.following.place(world, moment, entity, &mut at)?;
        self.orbit.place(world, moment, grip, &mut at, camera)?;
        self.pan.place(grip, &mut at, camera);
        Ok(at)
    }

    fn steer(&mut self, ctx: &Context) -> Result<()> {
        let world = ctx.world();
        // Each time that an editor plays the game, its cameras start where the scene has them.
        if world.mode()? == Mode::Edit {
            *self = Self::default();
            return Ok(());
        }
        let Some((entity, mut camera)) = primary_camera(world)?.filter(|_| ctx.has::<dyn Input>())
        else {
            return Ok(());
        };
        let window = ctx.service::<dyn Window>().size();
        let size = window.map_or(NO_WINDOW, |size| [size.width, size.height]);
        let route = ctx.service::<dyn Input>().current_route()?;
        let size = route.map_or(size, |route| route.size.as_uvec2().to_array());
        let at = self.place(world, &Moment::default(), entity, &mut camera)?;
        if let Some(view) = View::new(entity, camera, at, size) {
            let grip = Grip::on(world, entity)?;
            self.flight.steer(ctx, grip)?;
            self.orbit.steer(ctx, grip, &view)?;
            self.pan.steer(ctx, grip, &view)?;
        }
        Ok(())
    }
}
