//! Keeps each tree's program in step with its files and with the modules that supply its nodes.

use std::rc::Rc;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::behavior::NodeHost;
use keel::world::provider::ComponentType;
use keel::{error, info};

use super::roster::{NodeState, Review};
use super::{Agent, Roster, Tree};
use crate::Trees;
use crate::inspect::Why;
use crate::tick::Stage;
use crate::tree::{Catalog, Datum, Mapping, Program, Recipe, Source, compile};

/// Compiles the files that a program was once made from.
pub fn recompile(recipe: &Recipe, catalog: &Catalog, sources: &[Source]) -> Program {
    compile(recipe, catalog, &|asset| {
        sources
            .iter()
            .find(|source| source.asset == *asset)
            .cloned()
            .unwrap_or_default()
    })
}

impl Trees {
    /// Does work in which nodes may run.
    pub(crate) fn on_stage<T>(
        &self,
        ctx: &Context,
        work: impl FnOnce(&Stage) -> Result<T>,
    ) -> Result<T> {
        if self.busy.replace(true) {
            return Err(Error::of(
                ErrorKind::Busy,
                "this cannot be done from inside a tree",
            ));
        }
        let outcome = work(&Stage::new(ctx, &self.roster, &self.trace));
        self.busy.set(false);
        for (hook, entities) in self.postponed.take() {
            self.hook(ctx, hook, &entities)?;
        }
        outcome
    }

    /// Takes an edit at once, so that it shows while the game is paused.
    pub(crate) fn follow_files(&self, ctx: &Context) -> Result<()> {
        if self.busy.get() || self.roster.borrow().agents.is_empty() {
            return Ok(());
        }
        let revision = ctx.service::<dyn Assets>().revision()?;
        let is_current = |tree: &Tree| {
            !tree.is_used()
                || tree
                    .review
                    .as_ref()
                    .is_some_and(|review| review.revision == revision)
        };
        if self.roster.borrow().trees.iter().all(is_current) {
            return Ok(());
        }
        self.on_stage(ctx, |stage| self.refresh(stage))
    }

    pub(crate) fn follow_modules(&self, ctx: &Context) -> Result<()> {
        self.catalog.borrow().forget_hosts();
        if self.roster.borrow().agents.is_empty() {
            return Ok(());
        }
        self.bind(ctx)?;
        // A module that is about to go can still hear that its actions are aborted.
        let mut leaving = ctx.extensions::<dyn NodeHost>()?;
        leaving.retain(|host| host.leaving);
        let needs_one = |tree: &Tree| {
            let mut hosted = tree.program.parts.iter().filter_map(|part| part.hosted());
            hosted.any(|hosted| leaving.iter().any(|host| host.id == hosted.host))
        };
        let bereft: Vec<bool> = self.roster.borrow().trees.iter().map(needs_one).collect();
        self.on_stage(ctx, |stage| {
            (0..bereft.len())
                .filter(|slot| bereft[*slot])
                .for_each(|slot| stage.halt_all(slot));
            Ok(())
        })
    }

    pub(crate) fn refresh(&self, stage: &Stage) -> Result<()> {
        self.bind(stage.ctx)?;
        self.review_all(stage).map(drop)
    }

    /// Points each program at the types as they are now. No node runs, and no row changes.
    pub(crate) fn bind(&self, ctx: &Context) -> Result<Rc<Catalog>> {
        let catalog = self.current_catalog(ctx)?;
        let mut roster = self.roster.borrow_mut();
        for slot in 0..roster.trees.len() {
            let tree = &mut roster.trees[slot];
            if std::mem::replace(&mut tree.edition, catalog.edition) != catalog.edition {
                tree.program = Rc::new(recompile(&tree.recipe, &catalog, &tree.program.sources));
                roster.conform(slot);
            }
        }
        Ok(catalog)
    }

    pub(crate) fn current_catalog(&self, ctx: &Context) -> Result<Rc<Catalog>> {
        let catalog = Rc::clone(&self.catalog.borrow());
        if !catalog.is_current(ctx) {
            self.catalog.replace(Rc::new(catalog.listed_again(ctx)?));
        }
        Ok(Rc::clone(&self.catalog.borrow()))
    }

    /// Returns the assets' revision.
    pub(super) fn review_all(&self, stage: &Stage) -> Result<u64> {
        let revision = stage.ctx.service::<dyn Assets>().revision()?;
        let count = self.roster.borrow().trees.len();
        let mut used = (0..count).filter(|slot| self.roster.borrow().trees[*slot].is_used());
        used.try_for_each(|slot| self.review(stage, slot, revision))?;
        Ok(revision)
    }

    /// The tree that a recipe makes, as its files are now.
    pub(crate) fn slot_of(&self, stage: &Stage, recipe: Recipe, revision: u64) -> Result<usize> {
        let known = self
            .roster
            .borrow()
            .trees
            .iter()
            .position(|tree| tree.recipe == recipe);
        let slot = known.unwrap_or_else(|| {
            let catalog = Rc::clone(&self.catalog.borrow());
            let program = compile(&recipe, &catalog, &|asset| Source::load(stage.ctx, asset));
            let mut roster = self.roster.borrow_mut();
            let slot = roster.trees.len();
            roster
                .trees
                .push(Tree::new(recipe, program, catalog.edition));
            roster.conform(slot);
            slot
        });
        self.review(stage, slot, revision).map(|()| slot)
    }

    /// Compares a tree with its files. They replace it unless they are further from running.
    fn review(&self, stage: &Stage, slot: usize, revision: u64) -> Result<()> {
        let (assets, catalog) = (
            stage.ctx.service::<dyn Assets>(),
            Rc::clone(&self.catalog.borrow()),
        );
        let edition = catalog.edition;
        let (recipe, current) = {
            let tree = &mut self.roster.borrow_mut().trees[slot];
            if let Some(review) = tree
                .review
                .as_mut()
                .filter(|review| review.edition == edition)
                && (std::mem::replace(&mut review.revision, revision) == revision
                    || assets.versions(&review.assets)? == review.versions)
            {
                return Ok(());
            }
            (tree.recipe.clone(), Rc::clone(&tree.program))
        };
        let newest = compile(&recipe, &catalog, &|asset| Source::load(stage.ctx, asset));
        let read: Vec<Asset> = newest
            .sources
            .iter()
            .map(|source| source.asset.clone())
            .collect();
        let review = Review {
            edition,
            revision,
            versions: assets.versions(&read)?,
            assets: read,
        };
        let (faults, is_refused) = (newest.faults.clone(), newest.damage() > current.damage());
        if !is_refused && newest.sources != current.sources {
            stage.replace(slot, Tree::new(recipe, newest, edition));
        }
        let can_run = self.roster.borrow().trees[slot].program.faults.is_empty();
        if !can_run {
            stage.halt_all(slot);
        }
        let tree = &mut self.roster.borrow_mut().trees[slot];
        let faults = if faults.is_empty() {
            tree.program.faults.clone()
        } else {
            faults
        };
        if faults != tree.reported {
            let consequence = if can_run {
                "The old tree runs on"
            } else {
                "Its agents wait"
            };
            faults
                .iter()
                .for_each(|fault| error!("{} {consequence}", sentence(&fault.message)));
            if faults.is_empty() {
                info!("{} runs now", tree.recipe.tree);
            }
        }
        (tree.review, tree.reported) = (Some(review), faults);
        Ok(())
    }
}

fn sentence(text: &str) -> String {
    format!("{text}{}", if text.ends_with('?') { "" } else { "." })
}

impl Stage<'_> {
    fn halt_all(&self, slot: usize) {
        let members = self.roster.borrow().members(slot);
        members
            .into_iter()
            .for_each(|agent| self.turn(agent).halt(Why::Unavailable));
    }

    /// Moves a tree's agents to its successor, which takes its slot.
    fn replace(&self, slot: usize, mut successor: Tree) {
        let mut roster = self.roster.borrow_mut();
        let (members, last) = (roster.members(slot), roster.trees.len());
        let mapping = Mapping::between(&roster.trees[slot].program, &successor.program);
        successor.reported = std::mem::take(&mut roster.trees[slot].reported);
        successor.shapes = roster.trees[slot].shapes.clone();
        for (key, origin) in &mut successor.origins {
            *origin = *roster.trees[slot].origins.get(key).unwrap_or(origin);
        }
        roster.trees.push(successor);
        drop(roster);
        members
            .iter()
            .for_each(|agent| self.transfer(*agent, last, &mapping));
        let mut roster = self.roster.borrow_mut();
        roster.trees.swap_remove(slot);
        members
            .iter()
            .for_each(|agent| roster.agents[*agent].tree = slot as u32);
        roster.conform(slot);
    }

    /// Aborts what an agent's next tree lacks, and takes the rest along.
    pub fn transfer(&self, agent: usize, slot: usize, mapping: &Mapping) {
        self.turn(agent).prune(mapping);
        self.roster
            .borrow_mut()
            .rehouse(self.ctx, agent, slot, mapping);
    }
}

impl Roster {
    fn rehouse(&mut self, ctx: &Context, agent: usize, slot: usize, mapping: &Mapping) {
        let (old, new) = (
            Rc::clone(&self.tree_of(agent).program),
            Rc::clone(&self.trees[slot].program),
        );
        let overrides = self.agents[agent].overrides();
        let values = new.keys.iter().map(|key| {
            let kept = old
                .key(&key.name)
                .and_then(|id| self.read(agent, id).widened(key.ty));
            let mut initial = overrides.get(&key.name).into_iter().chain([&key.default]);
            kept.or_else(|| initial.find_map(|value| Datum::resolve(ctx, key.ty, value).ok()))
                .unwrap_or(Datum::zero(key.ty))
        });
        let values: Vec<Datum> = values.collect();
        let Agent { tree, row, .. } = self.agents[agent];
        let before = self.trees[tree as usize].rows[row..][..old.row_size].to_vec();
        self.trees[tree as usize].free_row(row);
        let row = self.trees[slot].new_row();
        carry_marks(
            &old,
            &before,
            &new,
            &mut self.trees[slot].rows[row..],
            mapping,
        );
        let moved = &mut self.agents[agent];
        (moved.tree, moved.row, moved.wake, moved.leaf) = (slot as u32, row, 0, 0);
        if let Some(extra) = &mut moved.extra {
            let carry = |NodeState { part, bytes }| {
                Some(NodeState {
                    part: mapping.0[part as usize]? as u32,
                    bytes,
                })
            };
            extra.states = extra.states.drain(..).filter_map(carry).collect();
            extra.texts.clear();
        }
        values
            .into_iter()
            .enumerate()
            .for_each(|(key, datum)| self.write_own(agent, key, datum));
        self.share(agent);
    }
}

/// A condition's answer stays behind, since its parameters may have changed.
fn carry_marks(old: &Program, before: &[u8], new: &Program, after: &mut [u8], mapping: &Mapping) {
    for (from, to) in mapping
        .0
        .iter()
        .enumerate()
        .filter_map(|(from, to)| Some((from, (*to)?)))
    {
        if !new.parts[to].is_condition {
            after[to] = before[from];
        }
        if let (Some(from), Some(to)) = (old.parts[from].counter, new.parts[to].counter) {
            after[to..][..size_of::<u32>()].copy_from_slice(&before[from..][..size_of::<u32>()]);
        }
    }
}
