//! Finds nondeterminism: the same steps run twice, the second time through snapshots. The world is
//! compared after each system, so the first difference has the name of the module that made it.

use std::rc::Rc;

use keel::Ticket;
use keel::prelude::*;
use keel::timeline::{ComponentDigest, Input, Ran, Snapshot};
use xxhash_rust::xxh3::xxh3_64;

use crate::Timeline;
use crate::divergence::Divergence;
use crate::errand::Errand;
use crate::recording::step_of;
use crate::sources::Sources;

/// Not a divisor of 60, so that it falls on every part of a cycle.
const RESTORE_EVERY: u64 = 7;

#[derive(Data, Clone)]
pub struct Params {
    /// How many steps to run.
    #[keel(default = 300, min = 1, max = 36_000)]
    frames: u64,
}

#[derive(Data, Clone, Default)]
struct Verdict {
    frames: u64,
    /// Unset if both runs were alike.
    module: Option<String>,
    frame: Option<u64>,
    text: String,
}

pub struct Audit {
    ticket: Ticket,
    start: Snapshot,
    inputs: Vec<Input>,
    last_step: u64,
    /// What the first run gave, in order.
    findings: Vec<Finding>,
    /// How many of those the second run has matched, once it has begun.
    matched: Option<usize>,
    /// The world as it was last seen, to share among the findings while it stays so.
    world: Rc<[ComponentDigest]>,
    /// The world at the start, and as the restore that is under way should leave it.
    first_world: Vec<ComponentDigest>,
    restored_world: Vec<ComponentDigest>,
    verdict: Option<Verdict>,
    /// Whether the game is on its way back to where it was.
    returning: bool,
}

/// What a module left behind: after one of its systems, or in its state at the end of a step.
struct Finding {
    module: String,
    world: Option<Rc<[ComponentDigest]>>,
    /// Of the waiting messages, or of the state.
    hash: u64,
}

impl Audit {
    pub fn close(self, ctx: &Context) -> Ticket {
        _ = ctx.audit(false);
        self.ticket
    }

    fn note(&mut self, ctx: &Context, step: u64, now: Finding) {
        let Some(matched) = &mut self.matched else {
            return self.findings.push(now);
        };
        let then = self.findings.get(*matched);
        *matched += 1;
        if self.verdict.is_some() {
            return;
        }
        let worlds = then.and_then(|then| then.world.as_ref().zip(now.world.as_ref()));
        let cause = match (
            then,
            worlds.and_then(|(then, now)| Divergence::find(ctx, step, then, now)),
        ) {
            (_, Some(divergence)) => format!("once it has run {}", divergence.text),
            (Some(then), _) if (&then.module, then.hash) == (&now.module, now.hash) => return,
            _ if now.world.is_some() => format!("at step {step}, it sends other messages"),
            _ => format!("at step {step}, its saved state differs"),
        };
        self.blame(now.module, step, &cause);
    }

    fn blame(&mut self, module: String, step: u64, cause: &str) {
        let advice = "Keep all that it remembers in components or declared state, and read no \
                      clock, unordered map or unseeded random source";
        self.verdict.get_or_insert(Verdict {
            frames: self.last_step - self.start.at.step,
            text: format!("`{module}` does not repeat itself: {cause}. {advice}"),
            module: Some(module),
            frame: Some(step),
        });
    }

    /// The world has its digests, and a module that reads files has read more by the second run.
    fn note_states(&mut self, ctx: &Context, snapshot: &Snapshot, sources: &Sources) {
        for saved in snapshot
            .modules
            .iter()
            .filter(|saved| !sources.includes(&saved.name))
        {
            if let Some(state) = &saved.state {
                let (module, hash) = (saved.name.clone(), xxh3_64(state));
                self.note(
                    ctx,
                    snapshot.at.step,
                    Finding {
                        module,
                        world: None,
                        hash,
                    },
                );
            }
        }
    }

    fn go_to(&self, ctx: &Context, snapshot: Snapshot, until: u64) -> Result<Ticket> {
        let later = (self.inputs.iter()).filter(|input| step_of(input) > snapshot.at.step);
        let inputs = later.cloned().collect();
        ctx.replay(snapshot, inputs, until)
    }
}

impl Timeline {
    pub fn check(
        &mut self,
        ctx: &Context,
        (ticket, Params { frames }): (Ticket, Params),
    ) -> Result<()> {
        self.stand_still(ctx)?;
        let start = ctx.snapshot()?;
        let inputs = (self.session.recording.as_mut())
            .map(|recording| recording.inputs_after(start.at.step));
        let first_world = self.sources.digests(ctx)?;
        let audit = Audit {
            ticket,
            restored_world: first_world.clone(),
            first_world,
            inputs: inputs.transpose()?.unwrap_or_default(),
            last_step: start.at.step + frames,
            findings: Vec::new(),
            matched: None,
            world: Rc::default(),
            verdict: None,
            returning: false,
            start,
        };
        self.restores
            .push(audit.go_to(ctx, audit.start.clone(), audit.last_step)?);
        self.errand = Some(Errand::Audit(Box::new(audit)));
        ctx.audit(true)
    }

    pub fn ran(
        &mut self,
        ctx: &Context,
        Ran {
            module, pending, ..
        }: Ran,
    ) -> Result<()> {
        let Some(Errand::Audit(audit)) = &mut self.errand else {
            return Ok(());
        };
        let digests = self.sources.digests(ctx)?;
        if !self.restores.is_empty() {
            let step = ctx.time().step;
            if let Some(found) = Divergence::find(ctx, step, &audit.restored_world, &digests) {
                audit.blame(
                    module,
                    step,
                    &format!("once it has been restored {}", found.text),
                );
            }
            return Ok(());
        }
        if *audit.world != *digests {
            audit.world = digests.into();
        }
        let world = Some(Rc::clone(&audit.world));
        audit.note(
            ctx,
            ctx.time().step + 1,
            Finding {
                module,
                world,
                hash: pending,
            },
        );
        Ok(())
    }

    pub fn audit_step(&mut self, ctx: &Context, step: u64) -> Result<()> {
        let Some(Errand::Audit(audit)) = &mut self.errand else {
            return Ok(());
        };
        let snapshot = ctx.snapshot()?;
        audit.note_states(ctx, &snapshot, &self.sources);
        let (second, over) = (audit.matched.is_some(), step >= audit.last_step);
        audit.returning = audit.verdict.is_some() || (second && over);
        audit.restored_world = match audit.returning || over {
            true => audit.first_world.clone(),
            false => self.sources.digests(ctx)?,
        };
        let restore = if audit.returning {
            let recorded = self
                .session
                .recording
                .as_ref()
                .map(|recording| recording.end());
            audit.go_to(ctx, audit.start.clone(), recorded.unwrap_or(0))
        } else if over {
            audit.matched = Some(0);
            audit.go_to(ctx, audit.start.clone(), audit.last_step)
        } else if second && step.is_multiple_of(RESTORE_EVERY) {
            audit.go_to(ctx, snapshot, audit.last_step)
        } else {
            return Ok(());
        };
        self.restores.push(restore?);
        Ok(())
    }

    pub fn audit_restore(&mut self, ctx: &Context) -> Result<()> {
        let Some(Errand::Audit(audit)) = &mut self.errand else {
            return Ok(());
        };
        if !audit.returning {
            return ctx.hurry(audit.last_step, true);
        }
        let frames = audit.last_step - audit.start.at.step;
        let text = format!("{frames} steps ran alike twice");
        let verdict = audit.verdict.take().unwrap_or(Verdict {
            frames,
            text,
            ..Verdict::default()
        });
        self.conclude(ctx, Ok(verdict.to_value()));
        Ok(())
    }
}
