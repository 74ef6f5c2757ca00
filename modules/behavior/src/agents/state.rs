//! The agents in a snapshot.
//!
//! Each tree is saved with the text of its files. Its rows are read back by that text, and the next
//! review moves them to whatever the files are by then, as for any edit.

use std::collections::BTreeMap;
use std::rc::Rc;

use keel::Type;
use keel::prelude::*;

use super::blackboard::Team;
use super::edits::recompile;
use super::roster::Extra;
use super::{Agent, Roster, Tree};
use crate::Trees;
use crate::tree::{Recipe, Source};

/// Raised when the layout of a row changes, too.
pub const STATE_VERSION: u32 = 2;

#[derive(Data, Clone, Default)]
struct Head {
    trees: Vec<SavedTree>,
    teams: Vec<Team>,
    early: Vec<Early>,
    periods: Vec<u32>,
    turns: Vec<u32>,
    agents: u32,
}

#[derive(Data, Clone, Default)]
struct SavedTree {
    recipe: Recipe,
    sources: Vec<Source>,
    shapes: BTreeMap<String, Type>,
    origins: BTreeMap<String, u32>,
    row_size: u32,
}

#[derive(Data, Clone, Default)]
struct Early {
    entity: Entity,
    writes: BTreeMap<String, Value>,
}

impl Agent {
    fn numbers(&self) -> [u32; 8] {
        [
            self.period,
            self.due,
            self.wake,
            self.walked,
            self.team,
            self.synced,
            self.tree,
            self.leaf,
        ]
    }
}

impl Trees {
    pub(crate) fn save(&self, _: &Context) -> Result<Vec<u8>> {
        let roster = self.roster.borrow();
        let tree = |tree: &Tree| SavedTree {
            recipe: tree.recipe.clone(),
            sources: tree.program.sources.clone(),
            shapes: tree.shapes.clone(),
            origins: tree.origins.clone(),
            row_size: tree.program.row_size as u32,
        };
        let head = Head {
            trees: roster.trees.iter().map(tree).collect(),
            teams: roster.teams.clone(),
            early: roster
                .early
                .iter()
                .map(|(entity, writes)| Early {
                    entity: *entity,
                    writes: writes.clone(),
                })
                .collect(),
            periods: roster.turns.keys().copied().collect(),
            turns: roster.turns.values().copied().collect(),
            agents: roster.agents.len() as u32,
        };
        let mut out = head.to_bytes();
        out.reserve(
            roster.agents.len() * size_of::<Agent>()
                + roster
                    .trees
                    .iter()
                    .map(|tree| tree.rows.len())
                    .sum::<usize>(),
        );
        for agent in &roster.agents {
            let tree = &roster.trees[agent.tree as usize];
            agent.entity.pack(&mut out);
            out.extend_from_slice(agent.numbers().map(u32::to_le_bytes).as_flattened());
            agent.extra.is_some().pack(&mut out);
            agent.extra.iter().for_each(|extra| extra.pack(&mut out));
            out.extend_from_slice(&tree.rows[agent.row..][..tree.program.row_size]);
        }
        Ok(out)
    }

    pub(crate) fn restore(&mut self, _: &Context, bytes: &[u8]) -> Result<()> {
        let restored = self
            .read_roster(bytes)
            .map_err(|error| Error::of(ErrorKind::Unsupported, error))?;
        *self.roster.get_mut() = restored;
        self.trace.get_mut().note_restore();
        Ok(())
    }

    fn read_roster(&self, mut input: &[u8]) -> Result<Roster> {
        let head = Head::unpack(&mut input)?;
        let mut roster = Roster {
            agents: Vec::with_capacity(input.len().min(head.agents as usize)),
            trees: head
                .trees
                .into_iter()
                .map(|saved| self.read_tree(saved))
                .collect::<Result<_>>()?,
            teams: head.teams,
            early: head
                .early
                .into_iter()
                .map(|early| (early.entity, early.writes))
                .collect(),
            turns: head.periods.into_iter().zip(head.turns).collect(),
        };
        for _ in 0..head.agents {
            let agent = read_agent(&mut roster, &mut input)?;
            roster.agents.push(agent);
        }
        (0..roster.trees.len()).for_each(|slot| roster.conform(slot));
        Ok(roster)
    }

    /// A program that is compiled already is kept, which makes a rewind cheap.
    fn read_tree(&self, saved: SavedTree) -> Result<Tree> {
        let (roster, catalog) = (self.roster.borrow(), self.catalog.borrow());
        let same = roster
            .trees
            .iter()
            .find(|tree| tree.recipe == saved.recipe && tree.program.sources == saved.sources);
        let tree = match same {
            Some(same) => Tree {
                program: Rc::clone(&same.program),
                edition: same.edition,
                // The rows may be running a branch that has been halted since.
                review: same
                    .review
                    .clone()
                    .filter(|_| same.program.faults.is_empty()),
                reported: same.reported.clone(),
                ..Tree::default()
            },
            None => Tree::new(
                Recipe::default(),
                recompile(&saved.recipe, &catalog, &saved.sources),
                catalog.edition,
            ),
        };
        if tree.program.row_size != saved.row_size as usize {
            return Err(Error::new(format_args!(
                "this build lays {} out otherwise",
                saved.recipe.tree
            )));
        }
        Ok(Tree {
            recipe: saved.recipe,
            shapes: saved.shapes,
            origins: saved.origins,
            ..tree
        })
    }
}

fn read_agent(roster: &mut Roster, input: &mut &[u8]) -> Result<Agent> {
    let damaged = || Error::new("an agent is damaged");
    let (entity, mut numbers) = (Entity::unpack(input)?, [0; 8]);
    for number in &mut numbers {
        *number = u32::unpack(input)?;
    }
    let [period, due, wake, walked, team, synced, tree, leaf] = numbers;
    let extra = Option::<Extra>::unpack(input)?.map(Box::new);
    let Tree { program, rows, .. } = roster.trees.get_mut(tree as usize).ok_or_else(damaged)?;
    let mut parts = extra
        .iter()
        .flat_map(|extra| &extra.states)
        .map(|state| state.part)
        .chain([leaf]);
    if period == 0
        || team as usize > roster.teams.len()
        || parts.any(|part| part as usize >= program.parts.len())
    {
        return Err(damaged());
    }
    let row = rows.len();
    rows.extend_from_slice(input.split_off(..program.row_size).ok_or_else(damaged)?);
    Ok(Agent {
        entity,
        extra,
        row,
        period,
        due,
        wake,
        walked,
        team,
        synced,
        tree,
        leaf,
    })
}
