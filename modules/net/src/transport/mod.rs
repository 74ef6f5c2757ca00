//! Encrypted connections over UDP, with a reliable and an unreliable channel.
//!
//! A thread of its own serves the socket. So a long step drops nobody, and neither a flood nor the
//! cipher takes time from the game.

mod allowance;
mod dialer;
mod listener;
mod token;

use std::io::ErrorKind as Io;
use std::net::{SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use keel::prelude::*;
use renet::{ChannelConfig, ConnectionConfig, SendType};
use renetcode::NETCODE_MAX_PACKET_BYTES;

pub use dialer::dial;
pub use listener::listen;
pub use token::{Gate, Pass};

/// Tells Keel's packets from those of other games. [`crate::wire::VERSION`] tells its own apart.
const PROTOCOL: u64 = u64::from_le_bytes(*b"keel.net");
/// The largest message that a client may send.
pub const MAX_CLIENT_MESSAGE: usize = 64 << 10;
/// How often acknowledgements and repeats go out when there is nothing else to send.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);
/// How long a datagram may wait to be read.
const POLL_INTERVAL: Duration = Duration::from_millis(4);
/// How many datagrams are read before sending has its turn.
const BATCH: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    Reliable,
    Unreliable,
}

/// What the thread reports. A connection is named by its token's number, and by 0 on a client.
pub enum Event {
    Connected {
        connection: u64,
        user: String,
    },
    Message {
        connection: u64,
        channel: Channel,
        bytes: Vec<u8>,
    },
    Lost {
        connection: u64,
        reason: String,
    },
}

/// What the thread is asked to do.
pub enum Order {
    Send {
        connection: u64,
        channel: Channel,
        bytes: Vec<u8>,
    },
    Drop {
        connection: u64,
    },
}

impl Order {
    /// A client's message to its server.
    pub fn report(channel: Channel, report: &impl Data) -> Self {
        let (connection, bytes) = (0, report.to_bytes());
        Self::Send {
            connection,
            channel,
            bytes,
        }
    }
}

/// What has been sent, and what was dropped and why.
#[derive(Default)]
pub struct Counters {
    pub sent_bytes: Counter,
    pub malformed: Counter,
    pub oversized: Counter,
    pub flood: Counter,
    pub unauthorized: Counter,
}

#[derive(Default)]
pub struct Counter(AtomicU64);

impl Counter {
    pub fn add(&self, count: usize) {
        self.0.fetch_add(count as u64, Ordering::Relaxed);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// One end of the protocol, as the thread drives it.
trait Endpoint: Send + 'static {
    fn take(&mut self, port: &Port, from: SocketAddr, datagram: &mut [u8]);
    fn obey(&mut self, port: &Port, order: Order);
    /// Sends what is due, and gives up on the silent.
    fn advance(&mut self, port: &Port, elapsed: Duration);
    fn close(&mut self, port: &Port);
}

/// The thread's ways out.
struct Port {
    socket: UdpSocket,
    events: Sender<Event>,
    counters: Arc<Counters>,
}

impl Port {
    /// A datagram that cannot be sent is one more that the network lost.
    fn send(&self, datagram: &[u8], to: SocketAddr) {
        (self.counters.sent_bytes).add(self.socket.send_to(datagram, to).unwrap_or(0));
    }

    fn report(&self, event: Event) {
        _ = self.events.send(event);
    }

    /// Hands over waiting datagrams, and says whether that was all of them.
    fn drain(&self, endpoint: &mut impl Endpoint) -> bool {
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES + 1];
        for _ in 0..BATCH {
            match self.socket.recv_from(&mut buffer) {
                Ok((size, _)) if size == buffer.len() => self.counters.oversized.add(1),
                Ok((size, _)) if !has_header(&buffer[..size]) => self.counters.malformed.add(1),
                Ok((size, from)) => endpoint.take(self, from, &mut buffer[..size]),
                Err(error) if error.kind() == Io::WouldBlock => return true,
                // Windows reports a closed port of the other side, and a long datagram, this way.
                Err(_) => {}
            }
        }
        false
    }

    fn serve(&self, mut endpoint: impl Endpoint, orders: &Receiver<Vec<Order>>) {
        let mut last = Instant::now();
        loop {
            let wait = POLL_INTERVAL * u32::from(self.drain(&mut endpoint));
            match orders.recv_timeout(wait) {
                Ok(batch) => batch
                    .into_iter()
                    .for_each(|order| endpoint.obey(self, order)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return endpoint.close(self),
            }
            let before = std::mem::replace(&mut last, Instant::now());
            endpoint.advance(self, last - before);
        }
    }
}

/// Whether a datagram has room for the sequence number that it announces, and for its signature.
/// renetcode indexes out of bounds otherwise.
fn has_header(datagram: &[u8]) -> bool {
    const SIGNATURE: usize = 16;
    let sequence = usize::from(datagram.first().map_or(u8::MAX, |prefix| prefix >> 4));
    sequence <= size_of::<u64>() && datagram.len() > sequence + SIGNATURE
}

/// The game's end of the thread. Dropping it says goodbye and frees the port.
pub struct Link {
    pub address: SocketAddr,
    pub events: Receiver<Event>,
    orders: Option<Sender<Vec<Order>>>,
    thread: Option<JoinHandle<()>>,
}

impl Link {
    fn open(socket: UdpSocket, endpoint: impl Endpoint, counters: &Arc<Counters>) -> Result<Self> {
        socket.set_nonblocking(true)?;
        let (address, counters) = (socket.local_addr()?, Arc::clone(counters));
        let (reports, events) = crossbeam_channel::unbounded();
        let (orders, ordered) = crossbeam_channel::unbounded();
        let port = Port {
            socket,
            events: reports,
            counters,
        };
        let thread = std::thread::Builder::new().name("keel-net".to_owned());
        Ok(Self {
            address,
            events,
            orders: Some(orders),
            thread: Some(thread.spawn(move || port.serve(endpoint, &ordered))?),
        })
    }

    pub fn order(&self, batch: Vec<Order>) {
        if let Some(orders) = self.orders.as_ref().filter(|_| !batch.is_empty()) {
            _ = orders.send(batch);
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.orders = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// An address as people type it. Of a name's addresses, one of IPv4 is preferred.
pub fn address(typed: &str) -> Result<SocketAddr> {
    let found = typed.trim().to_socket_addrs().map_err(|error| {
        Error::invalid(format_args!(
            "`{typed}`: {error}; write HOST:PORT, such as 127.0.0.1:7777"
        ))
    })?;
    let best = found.min_by_key(SocketAddr::is_ipv6);
    best.ok_or_else(|| Error::invalid(format_args!("`{typed}` has no address")))
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

fn connection_config() -> ConnectionConfig {
    let channels = |max_memory_usage_bytes| {
        let resend_time = Duration::from_millis(300);
        let kinds = [
            (Channel::Reliable, SendType::ReliableOrdered { resend_time }),
            (Channel::Unreliable, SendType::Unreliable),
        ];
        let configs = kinds.map(|(channel, send_type)| ChannelConfig {
            channel_id: channel as u8,
            max_memory_usage_bytes,
            send_type,
        });
        configs.into()
    };
    ConnectionConfig {
        available_bytes_per_tick: 160 << 10,
        server_channels_config: channels(64 << 20),
        client_channels_config: channels(1 << 20),
    }
}
