//! Shares a pass over the agents among threads. In a pass each agent changes only itself, so the
//! outcome is the same however they are shared.

use keel::prelude::*;

/// Enough agents to be worth waking a worker, and few enough for the threads to end together.
const AGENTS_A_PART: usize = 256;

#[derive(Clone, Copy)]
pub struct Shifts<'a> {
    pub ctx: &'a Context,
    /// The `threads` setting.
    pub threads: u32,
}

impl Shifts<'_> {
    /// Shows `pass` the agents a part at a time, each part with the position of its first, and joins
    /// what it gives.
    pub fn run<Agent: Send, T: Send>(
        self,
        agents: &mut [Agent],
        pass: impl Fn(usize, &mut [Agent]) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let size = match self.threads {
            0 => AGENTS_A_PART,
            threads => agents.len().div_ceil(threads as usize).max(1),
        };
        if agents.len() <= size {
            return pass(0, agents);
        }
        let parts = agents.chunks_mut(size).enumerate();
        let parts = (self.ctx).in_parallel(parts, |(at, part)| pass(at * size, part));
        let mut joined = Vec::with_capacity(parts.iter().map(Vec::len).sum());
        parts.into_iter().for_each(|part| joined.extend(part));
        joined
    }
}
