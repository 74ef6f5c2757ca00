//! Tests of a tree in which chosen parts give fixed results.

use std::cell::RefCell;
use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::behavior::{Behavior, Status};
use keel::unknown_name;

use super::Trace;
use super::trace::Decision;
use crate::Trees;
use crate::agents::{self, Roster, Tree};
use crate::tick::Stage;
use crate::tree::{Datum, Mapping, Program, Recipe};

/// Stands for the agent of a test, and is in no world.
const STAND_IN: Entity = Entity(1 << 53);

pub fn declare(module: &mut Declaration<Trees>) {
    module.command(
        Command::query(
            "bt.test",
            "Runs a tree by itself, with stubs, and gives its trace.",
        ),
        test,
    );
    module.command(
        Command::edit(
            "bt.stub",
            "Replaces some of a running agent's nodes with fixed results.",
        ),
        stub,
    );
}

#[derive(Data, Clone)]
struct Test {
    /// A .btree file.
    path: Asset,
    /// Its text, in place of what the file holds.
    text: Option<String>,
    /// By name or type: `success`, `failure` or `running`. All that other modules run needs one.
    stubs: BTreeMap<String, Status>,
    /// What keys start with.
    blackboard: BTreeMap<String, Value>,
    /// Writes to keys along the way.
    writes: Vec<Write>,
    /// How many steps to run.
    #[keel(default = 1, max = 100_000)]
    frames: u32,
    /// As for `bt.trace`.
    all: bool,
}

#[derive(Data, Clone, Default)]
struct Write {
    /// The frame whose tick is the first to see it, from one.
    #[keel(required, min = 1)]
    frame: u32,
    /// The blackboard's key.
    #[keel(required)]
    key: String,
    /// Its new value.
    #[keel(required)]
    value: Value,
}

#[derive(Data, Clone, Default)]
struct Stub {
    /// An agent's id or unique name.
    #[keel(required)]
    entity: Value,
    /// By name or type: `success`, `failure` or `running`. Without any, the real nodes are back.
    stubs: BTreeMap<String, Status>,
}

/// Refuses a stub that replaces nothing.
fn check_stubs(recipe: &Recipe, program: &Program) -> Result<()> {
    let names = || {
        program
            .parts
            .iter()
            .flat_map(|part| [&*part.name, &*part.type_name])
            .filter(|name| !name.is_empty())
    };
    match recipe
        .stubs
        .keys()
        .find(|stub| !names().any(|name| name == *stub))
    {
        Some(stub) => Err(Error::invalid(unknown_name(
            "node",
            stub,
            names().collect::<std::collections::BTreeSet<_>>(),
        ))
        .at("stubs")),
        None => Ok(()),
    }
}

fn test(trees: &Trees, ctx: &Context, mut test: Test) -> Result<Value> {
    let recipe = Recipe {
        tree: test.path,
        stubs: test.stubs,
    };
    let program = trees.draft(ctx, recipe.clone(), test.text.as_deref())?;
    if let Some(fault) = program.faults.first() {
        return Err(Error::invalid(&fault.message));
    }
    check_stubs(&recipe, &program)?;
    if let Some(part) = program.parts.iter().find(|part| part.hosted().is_some()) {
        return Err(Error::invalid(format_args!(
            "`{}` needs a real agent; give it a stub, or use bt.stub",
            part.label()
        )));
    }
    let roster = RefCell::new(Roster {
        trees: vec![Tree::new(recipe, program, 0)],
        ..Roster::default()
    });
    let trace = RefCell::new(Trace::default());
    trace.borrow_mut().watch(STAND_IN).unread = Some(Vec::new());
    let mut stage = Stage::new(ctx, &roster, &trace);
    (stage.now, stage.muted) = (1, false);
    agents::start(
        &stage,
        STAND_IN,
        Behavior {
            blackboard: test.blackboard,
            ..Behavior::default()
        },
        0,
    )?;
    test.writes.sort_by_key(|write| write.frame);
    let mut writes = test.writes.iter().peekable();
    while stage.now <= test.frames {
        while let Some(write) = writes.next_if(|write| write.frame == stage.now) {
            write.apply(ctx, &mut roster.borrow_mut())?;
        }
        stage.step();
        stage.now += 1;
    }
    let mut result = stage.turn(0).describe();
    result.set(
        "trace",
        Decision::list(
            trace.borrow_mut().watch(STAND_IN).unread.iter().flatten(),
            test.all,
        ),
    );
    Ok(result)
}

impl Write {
    fn apply(&self, ctx: &Context, roster: &mut Roster) -> Result<()> {
        let program = &roster.tree_of(0).program;
        let key = program.known_key(&self.key)?;
        let datum = Datum::resolve(ctx, program.keys[key].ty, &self.value)
            .map_err(|problem| problem.within(&*self.key))?;
        roster.write(0, key, datum);
        Ok(())
    }
}

fn stub(trees: &Trees, ctx: &Context, Stub { entity, stubs }: Stub) -> Result<()> {
    let entity = ctx.world().resolve(&entity)?;
    trees.on_stage(ctx, |stage| {
        trees.refresh(stage)?;
        let agent = trees.roster.borrow().find(entity);
        let agent =
            agent.ok_or_else(|| Error::invalid(format_args!("entity {entity} runs no tree")))?;
        let recipe = Recipe {
            tree: trees.roster.borrow().tree_of(agent).recipe.tree.clone(),
            stubs,
        };
        let slot = trees.slot_of(stage, recipe, ctx.service::<dyn Assets>().revision()?)?;
        let roster = trees.roster.borrow();
        let Tree {
            recipe, program, ..
        } = &roster.trees[slot];
        check_stubs(recipe, program)?;
        let old = &roster.tree_of(agent).program;
        let mapping = if program.faults.is_empty() {
            Mapping::between(old, program)
        } else {
            Mapping::none(old)
        };
        drop(roster);
        stage.transfer(agent, slot, &mapping);
        Ok(())
    })
}
