//! Requests on standard input, answered on standard output.

use std::time::Instant;

use keel::prelude::*;

use crate::exchange::Exchange;

#[derive(Data, Clone, Default)]
pub struct Console {
    /// The line being served. The next is not read until it is answered.
    exchange: Option<Exchange>,
    ended: bool,
}

impl Console {
    /// Answers lines in order, until one has to wait or the deadline passes.
    pub fn serve(&mut self, ctx: &Context, deadline: Instant) -> Result<()> {
        while let Some(exchange) = self.current(ctx)? {
            if !exchange.advance(ctx, deadline) {
                break;
            }
            if let Some(answer) = self.exchange.take().and_then(|done| done.answer())
                && let Err(error) = ctx.write_line(&answer)
            {
                keel::warn!("standard output takes no more answers, so the run ends: {error}");
                return self.end(ctx);
            }
            if Instant::now() > deadline {
                break;
            }
        }
        Ok(())
    }

    fn current(&mut self, ctx: &Context) -> Result<Option<&mut Exchange>> {
        if self.exchange.is_none() && !self.ended {
            match ctx.read_line() {
                Ok(line) => self.exchange = line.map(|line| Exchange::read(line.as_bytes())),
                Err(error) if error.kind() == ErrorKind::Absent => self.end(ctx)?,
                Err(error) => self.exchange = Some(Exchange::refusal(error)),
            }
        }
        Ok(self.exchange.as_mut())
    }

    fn end(&mut self, ctx: &Context) -> Result<()> {
        self.ended = true;
        ctx.command("kernel.quit", &Value::Null).map(drop)
    }
}
