//! An example add-on: scent trails, and agents that follow them.
//!
//! Provides the component `scent.source`, the sense `smell`, the tree node `scent.track` and the
//! command `scent.trails`. The node needs `navmesh`.
#![forbid(unsafe_code)]

mod smell;
mod track;
mod trail;

use keel::prelude::*;
use keel::standard::perception::Sense;
use keel::standard::render::DebugLines;

use trail::{Source, Trails};

#[derive(Data, Clone, Default)]
struct Settings {
    /// Whether the trails are drawn.
    draw: bool,
}

struct Scent {
    settings: Settings,
    trails: Trails,
}

impl Module for Scent {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.component::<Source>();
        module.state(|scent| &mut scent.trails);
        module.system(Phase::PostUpdate, |scent: &mut Self, ctx: &Context| {
            scent.trails.lay(ctx)
        });
        module.extends::<dyn Sense>(smell::NAME, &());
        module.action::<track::Track>();
        let trails = Command::query("scent.trails", "Every trail, with its marks.");
        module.command(trails, |scent: &Self, _: &Context, (): ()| {
            Ok(scent.trails.clone())
        });
        module.sends::<DebugLines>();
        module.system(Phase::Frame, |scent: &Self, ctx: &Context| {
            match scent.settings.draw {
                true => ctx.send(&scent.trails.lines()),
                false => Ok(()),
            }
        });
    }

    fn start(ctx: &Context) -> Result<Self> {
        Ok(Self {
            settings: ctx.settings()?,
            trails: Trails::default(),
        })
    }
}

keel::module!(Scent, "scent");
