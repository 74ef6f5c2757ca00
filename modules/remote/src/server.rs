//! Requests on the local socket. Each connection is served in order, apart from the others.
//!
//! A swap of this module closes the connections but hands over their unanswered lines. A client
//! that connects again and repeats its line gets the answer, and nothing runs twice.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use keel::prelude::*;

use crate::channel::{Channel, Received};
use crate::exchange::Exchange;
use crate::instance::Listing;
use crate::platform;

/// Further clients wait for their turn.
const MAX_CLIENTS: usize = 64;
const MAX_REQUEST_MB: usize = 64;
/// How long a line that was cut off by a swap waits for its client to come back.
const RETURN_WITHIN: Duration = Duration::from_secs(60);

pub struct Server {
    listing: Listing,
    clients: Vec<Client>,
    opened: Instant,
}

/// The lines being served, at most one for each client.
#[derive(Data, Clone, Default)]
pub struct Visits {
    /// How many clients there have been.
    serial: u64,
    open: Vec<Visit>,
}

#[derive(Data, Clone, Default)]
struct Visit {
    client: u64,
    line: Vec<u8>,
    exchange: Exchange,
}

struct Client {
    serial: u64,
    channel: Channel,
    /// Whether its visit's answer is on its way out.
    answered: bool,
}

impl Server {
    pub fn open(project: &Path) -> Result<Self> {
        Ok(Self {
            listing: Listing::create(project)?,
            clients: Vec::new(),
            opened: Instant::now(),
        })
    }

    pub fn serve(&mut self, ctx: &Context, visits: &mut Visits, deadline: Instant) {
        while self.clients.len() < MAX_CLIENTS
            && let Ok(stream) = platform::accept(&self.listing.listener)
        {
            visits.serial += 1;
            self.clients.push(Client {
                serial: visits.serial,
                channel: Channel::new(stream, MAX_REQUEST_MB << 20),
                answered: false,
            });
        }
        let connected: Vec<u64> = self.clients.iter().map(|client| client.serial).collect();
        if self.opened.elapsed() > RETURN_WITHIN {
            visits.open.retain(|v| connected.contains(&v.client));
        }
        self.clients.retain_mut(|client| {
            let stays = client.serve(ctx, visits, &connected, deadline).is_ok();
            visits.open.retain(|v| stays || v.client != client.serial);
            stays
        });
    }
}

impl Client {
    /// Serves lines until one has to wait or the deadline passes. An error ends the connection.
    fn serve(
        &mut self,
        ctx: &Context,
        visits: &mut Visits,
        connected: &[u64],
        deadline: Instant,
    ) -> io::Result<()> {
        while let Some(position) = self.visit(visits, connected)? {
            let exchange = &mut visits.open[position].exchange;
            if !self.answered && exchange.advance(ctx, deadline) {
                self.answered = true;
                if let Some(answer) = exchange.answer() {
                    self.channel.send(&answer);
                }
            }
            // A client that doesn't read its answer is not read from, so nothing piles up.
            if !self.answered || !self.channel.flush()? {
                break;
            }
            self.answered = false;
            visits.open.swap_remove(position);
            if Instant::now() > deadline {
                break;
            }
        }
        Ok(())
    }

    /// The position of this client's visit, which begins with its next line if it has none.
    fn visit(&mut self, visits: &mut Visits, connected: &[u64]) -> io::Result<Option<usize>> {
        let open = &mut visits.open;
        if let Some(position) = open.iter().position(|visit| visit.client == self.serial) {
            return Ok(Some(position));
        }
        let (exchange, line) = match self.channel.receive() {
            Received::Nothing => return Ok(None),
            Received::Closed => return Err(io::ErrorKind::UnexpectedEof.into()),
            Received::TooLong => {
                let cause = format!("the request is past the limit of {MAX_REQUEST_MB} MB");
                (Exchange::refusal(cause), Vec::new())
            }
            Received::Line(line) => {
                let cut_off = |v: &Visit| !connected.contains(&v.client) && v.line == line;
                match open.iter().position(cut_off) {
                    Some(position) => (open.swap_remove(position).exchange, line),
                    None => (Exchange::read(&line), line),
                }
            }
        };
        open.push(Visit {
            client: self.serial,
            line,
            exchange,
        });
        Ok(Some(open.len() - 1))
    }
}
