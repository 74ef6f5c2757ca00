//! The module: its state, and when it looks at the world.

use std::cell::RefCell;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::navigation::{
    NavArea, NavDoor, NavLink, NavMesh, NavObstacle, NavSource, Navigation,
};
use keel::standard::render::DebugLines;

use crate::bake::{self, BakedTiles, Bakery, Store};
use crate::level::{Level, Survey};
use crate::meshes::Meshes;
use crate::overlay::{Overlay, Sketch};
use crate::requests::Requests;
use crate::{agents, nodes, tactics};

/// Before and after the world's hooks, which run at order zero.
const EARLY: i32 = -100;
const LATE: i32 = 200;

#[derive(Data, Clone)]
pub struct Settings {
    /// How many polygons the searches that are spread over steps may enter in one step.
    #[keel(default = 20_000, min = 1)]
    pub budget: u32,
    /// Whether baked tiles are kept between runs, in `.keel/navmesh`.
    #[keel(default = true)]
    pub cache: bool,
    /// The most threads that move the agents; zero chooses by their number. The outcome is the same with any.
    #[keel(max = 64)]
    pub threads: u32,
}

pub struct Navmesh {
    pub settings: Settings,
    pub state: State,
    pub scratch: agents::Scratch,
    pub kept: Kept,
    pub sketch: Sketch,
    bakery: RefCell<Bakery>,
    pub survey: Survey,
    moment: Moment,
}

#[derive(Data, Clone, Default)]
pub struct State {
    pub level: Level,
    pub requests: Requests,
    pub crowd: agents::Crowd,
}

/// What a swap hands over, and a rewind leaves alone.
#[derive(Data, Clone, Default)]
pub struct Kept {
    pub overlay: Overlay,
    tiles: Store,
}

#[derive(Clone, Copy, PartialEq)]
enum Moment {
    BetweenSteps,
    InStep,
    EndOfStep,
}

impl Module for Navmesh {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.state(|navmesh| &mut navmesh.state);
        module.presentation_state(|navmesh| &mut navmesh.kept);
        module.uses::<dyn Assets>();
        module.provides::<dyn Navigation>();
        module.importer(&[bake::EXTENSION], bake::VERSION, |import| {
            BakedTiles::decode(import.bytes())
        });
        module.component::<NavMesh>();
        module.component::<NavSource>();
        module.component::<NavObstacle>();
        module.component::<NavArea>();
        module.component::<NavDoor>();
        module.component::<NavLink>();
        module.system_at(Phase::PreUpdate, EARLY, Self::begin_step);
        module.system_at(
            Phase::PostUpdate,
            i32::MAX,
            |navmesh: &mut Self, _: &Context| {
                navmesh.moment = Moment::EndOfStep;
                Ok(())
            },
        );
        module.system_at(
            Phase::Settle,
            EARLY,
            |navmesh: &mut Self, ctx: &Context| match navmesh.moment {
                Moment::BetweenSteps => navmesh.follow_world(ctx),
                _ => Ok(()),
            },
        );
        module.system_at(Phase::Settle, LATE, Self::follow_world);
        module.system_at(
            Phase::ModulesChanged,
            LATE,
            |navmesh: &mut Self, ctx: &Context| {
                navmesh.survey.forget();
                navmesh.moment = Moment::BetweenSteps;
                navmesh.follow_world(ctx)
            },
        );
        module.sends::<DebugLines>();
        module.system(Phase::Frame, crate::overlay::draw);
        crate::commands::declare(module);
        crate::questions::declare(module);
        agents::declare(module);
        tactics::declare(module);
        nodes::declare(module);
    }

    fn start(ctx: &Context) -> Result<Self> {
        let settings: Settings = ctx.settings()?;
        Ok(Self {
            bakery: RefCell::new(Bakery::new(ctx, settings.cache)),
            settings,
            state: State::default(),
            scratch: agents::Scratch::default(),
            kept: Kept::default(),
            sketch: Sketch::default(),
            survey: Survey::default(),
            moment: Moment::BetweenSteps,
        })
    }
}

impl Navmesh {
    pub fn meshes(&self) -> Meshes<'_> {
        Meshes {
            level: &self.state.level,
            bakery: &self.bakery,
            store: &self.kept.tiles,
        }
    }

    pub fn split(&mut self) -> (Meshes<'_>, &mut agents::Crowd, &mut agents::Scratch) {
        let meshes = Meshes {
            level: &self.state.level,
            bakery: &self.bakery,
            store: &self.kept.tiles,
        };
        (meshes, &mut self.state.crowd, &mut self.scratch)
    }

    fn begin_step(&mut self, ctx: &Context) -> Result<()> {
        let step = ctx.time().step;
        (self.moment, self.bakery.get_mut().now) = (Moment::InStep, step);
        self.state.level.advance(step);
        let meshes = Meshes {
            level: &self.state.level,
            bakery: &self.bakery,
            store: &self.kept.tiles,
        };
        self.state
            .requests
            .advance(ctx, meshes, self.settings.budget, step);
        Ok(())
    }

    /// Looks at the world when a step or an edit has ended.
    fn follow_world(&mut self, ctx: &Context) -> Result<()> {
        let step = match self.moment {
            Moment::InStep => return Ok(()),
            Moment::EndOfStep => Some(self.bakery.get_mut().now),
            Moment::BetweenSteps => None,
        };
        self.moment = Moment::BetweenSteps;
        let refreshed = self.survey.refresh(ctx, &mut self.bakery.get_mut().hulls);
        let assets_changed = refreshed.inspect_err(|_| self.survey.forget())?;
        let level = &mut self.state.level;
        let stale = assets_changed
            && level
                .next
                .iter()
                .chain([&level.current])
                .any(|geometry| geometry.has_stale_assets(ctx));
        if level.follow(&self.survey, step, stale) {
            self.meshes().bake_ahead(ctx);
        }
        Ok(())
    }
}
