//! Camera controllers. They move the view and leave the world as it is.

mod flight;

use keel::prelude::*;
use keel::standard::render::{Camera, FlyCamera};
use keel::world::Placement;

use crate::Renderer;
use crate::motion::Moment;
use flight::Flight;

#[derive(Data, Clone, Default)]
pub struct Controllers {
    flight: Flight,
}

pub fn declare(module: &mut Declaration<Renderer>) {
    module.component::<FlyCamera>();
    module.presentation_state(|renderer| &mut renderer.controllers);
    module.system(Phase::Frame, |renderer: &mut Renderer, ctx: &Context| {
        renderer.controllers.flight.steer(ctx)
    });
}

/// Lists the entities whose motion is blended between steps, besides the cameras.
pub fn moving(_: World, _: &mut Vec<Entity>) -> Result<()> {
    Ok(())
}

impl Controllers {
    /// Where a camera sees from. It may change the copy of the camera that is drawn with.
    pub fn place(
        &self,
        world: World,
        moment: &Moment,
        entity: Entity,
        _: &mut Camera,
    ) -> Result<Placement> {
        self.flight.place(world, moment, entity)
    }
}
