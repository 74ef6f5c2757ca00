//! The mesh for each size of agent.

use std::cell::RefCell;
use std::sync::Arc;

use keel::prelude::*;
use keel::standard::navigation::NavOptions;

use crate::bake::{Bakery, Batch, Recipe, Store};
use crate::level::{Geometry, Level};
use crate::mesh::{Costs, Mesh};

/// The part of a `nav_agent` that picks its mesh.
#[derive(Component, Clone, Default)]
#[keel(name = "nav_agent")]
struct AgentSize {
    radius: f32,
    height: f32,
}

#[derive(Clone, Copy)]
pub struct Meshes<'a> {
    pub level: &'a Level,
    pub bakery: &'a RefCell<Bakery>,
    pub store: &'a Store,
}

impl Meshes<'_> {
    /// The mesh for an agent. The first call for a size waits for its bake.
    pub fn get(self, ctx: &Context, radius: f32, height: f32) -> Result<Arc<Mesh>> {
        self.by_recipe(ctx, &self.level.recipe(Some(radius), Some(height)))
    }

    /// The mesh and the costs of whoever asks a question.
    pub fn for_options(self, ctx: &Context, options: &NavOptions) -> Result<(Arc<Mesh>, Costs)> {
        if let Some((kind, cost)) = options
            .costs
            .iter()
            .find(|(_, cost)| !(1.0..).contains(*cost))
        {
            return Err(Error::invalid(format_args!(
                "the cost of `{kind}` is {cost}; make it 1 or more, and raise the others"
            )));
        }
        let mesh = self.by_recipe(ctx, &self.recipe(ctx, options.radius, options.height))?;
        let costs = mesh.costs(&options.avoid, &options.costs);
        Ok((mesh, costs))
    }

    pub fn by_recipe(self, ctx: &Context, recipe: &Recipe) -> Result<Arc<Mesh>> {
        self.bakery
            .borrow_mut()
            .mesh(ctx, self.store, self.level, recipe)
            .map_err(Error::invalid)
    }

    /// With no size and no settings to go by, it is that of the first agent.
    pub fn recipe(self, ctx: &Context, radius: Option<f32>, height: Option<f32>) -> Recipe {
        let first_agent = || {
            ctx.world()
                .get::<AgentSize>(*ctx.world().members(AgentSize::NAME).ok()?.first()?)
                .ok()?
        };
        match (radius.is_none() && self.level.settings().next().is_none())
            .then(first_agent)
            .flatten()
        {
            Some(agent) => self
                .level
                .recipe(Some(agent.radius), height.or(Some(agent.height))),
            None => self.level.recipe(radius, height),
        }
    }

    /// The recipes that were given, and then those of other sizes that are in use.
    pub fn recipes(self) -> Vec<Recipe> {
        let level = self.level;
        let given = level
            .settings()
            .map(|settings| level.recipe(Some(settings.radius), Some(settings.height)));
        let (bakery, mut recipes) = (self.bakery.borrow(), Vec::new());
        for recipe in given.chain(
            bakery
                .in_use()
                .filter(|it| *it == level.recipe(Some(it.radius), Some(it.height))),
        ) {
            if !recipes.contains(&recipe) {
                recipes.push(recipe);
            }
        }
        recipes
    }

    /// The bake of some geometry, which it starts if need be. It never waits.
    pub fn batch(
        self,
        ctx: &Context,
        geometry: &Geometry,
        recipe: &Recipe,
    ) -> Result<Arc<Batch>, String> {
        self.bakery
            .borrow_mut()
            .batch(ctx, self.store, self.level, geometry, recipe)
    }

    /// The newest geometry, which may not have taken effect yet.
    pub fn latest(&self) -> &Geometry {
        self.level.next.as_ref().unwrap_or(&self.level.current)
    }

    /// Sets the workers baking what will be asked for. Whoever asks hears of any error.
    pub fn bake_ahead(self, ctx: &Context) {
        let recipes = self.recipes();
        self.bakery.borrow_mut().keep_only(&recipes);
        for recipe in recipes {
            _ = self.batch(ctx, self.latest(), &recipe);
        }
        self.store.trim();
    }

    /// Rises whenever a tile, a door, an area or a link changes.
    pub fn revision(self) -> u64 {
        self.level.revision
    }
}
