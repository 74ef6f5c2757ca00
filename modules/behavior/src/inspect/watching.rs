//! The commands of traces, histories and breakpoints.

use keel::prelude::*;

use super::trace::{Breakpoint, Decision};
use crate::Trees;

pub fn declare(module: &mut Declaration<Trees>) {
    module.command(
        Command::effect(
            "bt.trace",
            "An agent's decisions since the last call. The first call starts the trace.",
        ),
        trace,
    );
    module.command(
        Command::effect(
            "bt.watch",
            "Starts or stops keeping the decisions of an agent, or of all.",
        ),
        watch,
    );
    module.command(
        Command::query(
            "bt.history",
            "The decisions of a watched agent in a range of frames.",
        ),
        history,
    );
    module.command(
        Command::effect(
            "bt.break",
            "Sets or clears a breakpoint, which pauses the game when a node starts.",
        ),
        set_breakpoint,
    );
    module.command(
        Command::query(
            "bt.breakpoints",
            "Lists the breakpoints, and the start that last paused the game.",
        ),
        breakpoints,
    );
}

#[derive(Data, Clone, Default)]
struct TraceParams {
    /// An agent's id or unique name.
    #[keel(required)]
    entity: Value,
    /// Whether to list unnamed composites and decorators too, and nodes that were `blocked`.
    all: bool,
}

#[derive(Data, Clone)]
struct Watch {
    /// An agent's id or unique name; without one, every agent.
    entity: Value,
    /// False stops.
    #[keel(default = true)]
    on: bool,
}

#[derive(Data, Clone, Default)]
struct History {
    /// An agent's id or unique name.
    #[keel(required)]
    entity: Value,
    /// The first frame.
    from: u32,
    /// The last frame; by default the present one. After a rewind, later ones are as they last ran.
    to: Option<u32>,
    /// As for `bt.trace`.
    all: bool,
}

#[derive(Data, Clone)]
struct Break {
    /// A node's name.
    node: String,
    /// Or its path: which child to take at each level.
    path: Option<Vec<u32>>,
    /// Only for this agent.
    entity: Value,
    /// Only for the agents of this file.
    tree: Asset,
    /// False clears it; with nothing else, all of them.
    #[keel(default = true)]
    on: bool,
}

impl Trees {
    /// An entity of the world, or a watched one that has been despawned.
    fn subject(&self, ctx: &Context, reference: &Value) -> Result<Entity> {
        ctx.world().resolve(reference).or_else(|error| {
            let (trace, id) = (self.trace.borrow(), Entity::from_value(reference).ok());
            let mut gone = trace
                .watched
                .iter()
                .filter(|watched| ctx.world().exists(watched.entity) == Ok(false));
            let watched = gone.rfind(|watched| {
                Some(watched.entity) == id || reference.as_str() == Some(&watched.name)
            });
            watched.map(|watched| watched.entity).ok_or(error)
        })
    }

    fn start_watching(&self, ctx: &Context, entity: Entity) {
        if let Ok(name) = ctx.world().name(entity) {
            self.trace.borrow_mut().watch(entity).name = name;
        }
    }
}

fn trace(
    trees: &Trees,
    ctx: &Context,
    TraceParams { entity, all }: TraceParams,
) -> Result<Vec<Value>> {
    let entity = trees.subject(ctx, &entity)?;
    trees.start_watching(ctx, entity);
    let unread = trees
        .trace
        .borrow_mut()
        .watch(entity)
        .unread
        .replace(Vec::new());
    Ok(Decision::list(unread.iter().flatten(), all))
}

fn watch(trees: &Trees, ctx: &Context, Watch { entity, on }: Watch) -> Result<()> {
    if entity == Value::Null {
        trees.trace.borrow_mut().records_all = on;
        return Ok(());
    }
    let entity = trees.subject(ctx, &entity)?;
    match on {
        true => trees.start_watching(ctx, entity),
        false => trees
            .trace
            .borrow_mut()
            .watched
            .retain(|watched| watched.entity != entity),
    }
    Ok(())
}

fn history(
    trees: &Trees,
    ctx: &Context,
    History {
        entity,
        from,
        to,
        all,
    }: History,
) -> Result<Vec<Value>> {
    let (entity, trace) = (trees.subject(ctx, &entity)?, trees.trace.borrow());
    let frames = from..=to.unwrap_or(ctx.time().step as u32);
    let records = trace
        .history
        .iter()
        .filter(|record| frames.contains(&record.frame));
    let decisions = records.flat_map(|record| &record.decisions);
    Ok(Decision::list(
        decisions.filter(|decision| decision.entity == entity),
        all,
    ))
}

fn set_breakpoint(
    trees: &Trees,
    ctx: &Context,
    Break {
        node,
        path,
        entity,
        tree,
        on,
    }: Break,
) -> Result<Value> {
    let entity = if entity == Value::Null {
        Entity::NONE
    } else {
        trees.subject(ctx, &entity)?
    };
    if on && node.is_empty() && path.is_none() {
        return Err(Error::invalid("give the `node`'s name or its `path`"));
    }
    let breakpoint = Breakpoint {
        node,
        path,
        entity,
        tree: tree.0,
    };
    let mut trace = trees.trace.borrow_mut();
    trace
        .breakpoints
        .retain(|other| *other != breakpoint && breakpoint != Breakpoint::default());
    trace.breakpoints.extend(on.then_some(breakpoint));
    drop(trace);
    breakpoints(trees, ctx, ())
}

fn breakpoints(trees: &Trees, _: &Context, (): ()) -> Result<Value> {
    let trace = trees.trace.borrow();
    let mut hit = trace.hit.to_value();
    hit.remove("minor");
    Ok(Value::map([
        ("breakpoints", trace.breakpoints.to_value()),
        ("hit", hit),
    ]))
}
