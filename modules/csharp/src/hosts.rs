//! The extension points through which C# is run. Each call goes on to `Keel.dll` as packed bytes.

use keel::prelude::*;
use keel::script::host::{ClassInfo, Event, Fault, Part, ScriptHost};
use keel::standard::behavior::{NodeCall, NodeHost, NodeReply, NodeType};
use keel::timeline::Source;

use crate::Csharp;
use crate::build::Versions;
use crate::runtime::Request;

/// The arguments of a request.
#[derive(Default)]
pub struct Packed(pub Vec<u8>);

impl Packed {
    pub fn text(self, text: &str) -> Self {
        self.list(text.as_bytes())
    }

    pub fn list<T: Data>(mut self, items: &[T]) -> Self {
        T::pack_list(items, &mut self.0);
        self
    }

    fn and(mut self, data: &impl Data) -> Self {
        data.pack(&mut self.0);
        self
    }
}

fn of(class: &str) -> Packed {
    Packed::default().text(class)
}

impl Csharp {
    fn forward(&self, ctx: &Context, request: Request, input: Packed) -> Result<Vec<u8>> {
        let runtime = self
            .runtime
            .get()
            .ok_or_else(|| Error::new("no C# is running"))?;
        runtime.exchange(Some(ctx), request, &input.0)
    }

    fn ask<T: Data>(&self, ctx: &Context, request: Request, input: Packed) -> Result<T> {
        T::from_bytes(&self.forward(ctx, request, input)?)
    }

    fn list<T: Data>(&self, ctx: &Context, request: Request) -> Result<Vec<T>> {
        match self.has_code(ctx) {
            true => self.ask(ctx, request, Packed::default()),
            false => Ok(Vec::new()),
        }
    }
}

impl ScriptHost for Csharp {
    fn classes(&self, ctx: &Context) -> Result<Vec<ClassInfo>> {
        self.list(ctx, Request::Classes)
    }

    fn reset(&self, ctx: &Context, class: &str) -> Result<()> {
        self.ask(ctx, Request::Reset, of(class))
    }

    fn add(&self, ctx: &Context, class: &str, entities: &[Entity]) -> Result<()> {
        self.ask(ctx, Request::Add, of(class).and(&ctx.time()).list(entities))
    }

    fn remove(&self, ctx: &Context, class: &str, entities: &[Entity]) -> Result<()> {
        self.ask(ctx, Request::Remove, of(class).list(entities))
    }

    fn halt(&self, ctx: &Context, class: &str, entities: &[Entity]) -> Result<()> {
        self.ask(ctx, Request::Halt, of(class).list(entities))
    }

    fn read(&self, ctx: &Context, class: &str, part: Part, entities: &[Entity]) -> Result<Vec<u8>> {
        self.forward(ctx, Request::Read, of(class).and(&part).list(entities))
    }

    fn write(
        &self,
        ctx: &Context,
        class: &str,
        part: Part,
        entities: &[Entity],
        rows: &[u8],
    ) -> Result<()> {
        let input = of(class).and(&part).list(entities).list(rows);
        self.ask(ctx, Request::Write, input)
    }

    fn tick(&self, ctx: &Context, class: &str, frame: bool) -> Result<Vec<Fault>> {
        self.ask(ctx, Request::Tick, of(class).and(&ctx.time()).and(&frame))
    }

    fn notify(&self, ctx: &Context, class: &str, events: &[Event]) -> Result<Vec<Fault>> {
        let input = of(class).and(&ctx.time()).list(events);
        self.ask(ctx, Request::Notify, input)
    }

    fn stirred(&self, ctx: &Context, class: &str) -> Result<bool> {
        self.ask(ctx, Request::Stirred, of(class))
    }
}

impl NodeHost for Csharp {
    fn revision(&self, _: &Context) -> Result<u64> {
        Ok(self.code.borrow().edition)
    }

    fn nodes(&self, ctx: &Context) -> Result<Vec<NodeType>> {
        self.list(ctx, Request::Nodes)
    }

    fn run(&self, ctx: &Context, call: NodeCall) -> Result<NodeReply> {
        let input = Packed::default().and(&ctx.time()).and(&call);
        self.ask(ctx, Request::RunNode, input)
    }
}

impl Source for Csharp {
    fn edition(&self, _: &Context) -> Result<u64> {
        Ok(self.code.borrow().edition)
    }

    fn versions(&self, _: &Context) -> Result<Versions> {
        Ok(self.code.borrow().versions.clone())
    }

    /// Code is never rewound, and a restore has already fitted the state to it.
    fn catch_up(&self, _: &Context) -> Result<()> {
        Ok(())
    }
}
