//! The server's end of the transport.

use std::collections::HashMap;
use std::net::{SocketAddr, UdpSocket};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use keel::prelude::*;
use renet::RenetServer;
use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};

use super::allowance::Allowance;
use super::{
    Channel, Counters, Endpoint, Event, FLUSH_INTERVAL, Gate, Link, MAX_CLIENT_MESSAGE, Order,
    PROTOCOL, Port, connection_config, now, token,
};

/// What one client may send in a second: bytes, with each datagram counting as at least
/// [`LEAST_CHARGE`], and messages.
const CLIENT_RATE: (f64, f64) = (512_000.0, 4_000.0);
const LEAST_CHARGE: usize = 256;
/// How many handshake packets are looked at in a second, from one address and from all.
const KNOCK_RATE: (f64, f64) = (20.0, 4_000.0);
/// The kinds of packet, by netcode's numbers.
const REQUEST: u8 = 0;
const RESPONSE: u8 = 3;
const KEEP_ALIVE: u8 = 4;

struct Listener {
    netcode: NetcodeServer,
    timeout: Duration,
    guests: Guests,
    knocks: Allowance,
    /// How many handshake packets each address has sent in this second.
    knockers: HashMap<SocketAddr, u32>,
    since_knockers: Duration,
}

/// Those who are connected.
struct Guests {
    renet: RenetServer,
    by_address: HashMap<SocketAddr, Guest>,
    addresses: HashMap<u64, SocketAddr>,
}

struct Guest {
    bytes: Allowance,
    messages: Allowance,
    until_flush: Duration,
}

pub fn listen(
    socket: UdpSocket,
    gate: &Gate,
    max_clients: u32,
    counters: &Arc<Counters>,
) -> Result<Link> {
    let netcode = NetcodeServer::new(ServerConfig {
        current_time: now(),
        max_clients: max_clients as usize,
        protocol_id: PROTOCOL,
        public_addresses: vec![gate.address],
        authentication: match gate.key {
            Some(private_key) => ServerAuthentication::Secure { private_key },
            None => ServerAuthentication::Unsecure,
        },
    });
    let listener = Listener {
        netcode,
        timeout: Duration::from_secs(gate.timeout.into()),
        guests: Guests {
            renet: RenetServer::new(connection_config()),
            by_address: HashMap::new(),
            addresses: HashMap::new(),
        },
        knocks: Allowance::per_second(KNOCK_RATE.1),
        knockers: HashMap::new(),
        since_knockers: Duration::ZERO,
    };
    Link::open(socket, listener, counters)
}

impl Listener {
    fn may_knock(&mut self, from: SocketAddr) -> bool {
        let eager = |count: &u32| f64::from(*count) >= KNOCK_RATE.0;
        let allowed = !self.knockers.get(&from).is_some_and(eager) && self.knocks.spend(1);
        if allowed {
            *self.knockers.entry(from).or_default() += 1;
        }
        allowed
    }

    fn flush(&mut self, port: &Port, connection: u64) {
        for packet in self
            .guests
            .renet
            .get_packets_to_send(connection)
            .unwrap_or_default()
        {
            if let Ok((to, datagram)) = self.netcode.generate_payload_packet(connection, &packet) {
                port.send(datagram, to);
            }
        }
    }

    fn expel(&mut self, port: &Port, connection: u64, reason: &str) {
        self.guests
            .follow(port, self.netcode.disconnect(connection), reason);
    }
}

impl Endpoint for Listener {
    fn take(&mut self, port: &Port, from: SocketAddr, datagram: &mut [u8]) {
        let kind = datagram[0] & 0xF;
        let allowed = match self.guests.by_address.get_mut(&from) {
            Some(guest) => guest.bytes.spend(datagram.len().max(LEAST_CHARGE)),
            None if kind == REQUEST || kind == RESPONSE => self.may_knock(from),
            None => return port.counters.malformed.add(1),
        };
        if !allowed {
            return port.counters.flood.add(1);
        }
        // A guest's keep-alive, and the repeats of its handshake, have no answer either.
        let quiet = self.guests.by_address.contains_key(&from)
            && [REQUEST, RESPONSE, KEEP_ALIVE].contains(&kind);
        match self.netcode.process_packet(from, datagram) {
            ServerResult::None if !quiet => port.counters.malformed.add(1),
            result => self.guests.follow(port, result, "it said goodbye"),
        }
    }

    fn obey(&mut self, port: &Port, order: Order) {
        match order {
            Order::Send {
                connection,
                channel,
                bytes,
            } => {
                if let Some(guest) = self.guests.get(connection) {
                    guest.until_flush = Duration::ZERO;
                    self.guests
                        .renet
                        .send_message(connection, channel as u8, bytes);
                }
            }
            Order::Drop { connection } => self.expel(port, connection, "the server dropped it"),
        }
    }

    fn advance(&mut self, port: &Port, elapsed: Duration) {
        self.netcode.update(elapsed);
        self.guests.renet.update(elapsed);
        self.knocks.refill(elapsed);
        self.since_knockers += elapsed;
        if self.since_knockers >= Duration::from_secs(1) {
            (self.knockers, self.since_knockers) = Default::default();
        }
        for connection in self.netcode.clients_id() {
            // The client's own token says how long netcode waits, which may be for ever.
            if self.netcode.time_since_last_received_packet(connection) > Some(self.timeout) {
                self.expel(port, connection, "it timed out");
            }
            if let Some(reason) = self.guests.renet.disconnect_reason(connection) {
                self.expel(port, connection, &reason.to_string());
            }
            self.guests
                .follow(port, self.netcode.update_client(connection), "it timed out");
            if self
                .guests
                .get(connection)
                .is_some_and(|guest| guest.pass(elapsed))
            {
                self.flush(port, connection);
            }
        }
    }

    fn close(&mut self, port: &Port) {
        for connection in self.netcode.clients_id() {
            self.expel(port, connection, "the server closed");
        }
    }
}

impl Guest {
    /// Lets time pass, and says whether its packets are due.
    fn pass(&mut self, elapsed: Duration) -> bool {
        self.bytes.refill(elapsed);
        self.messages.refill(elapsed);
        let left = self.until_flush.checked_sub(elapsed);
        self.until_flush = left.unwrap_or(FLUSH_INTERVAL + FLUSH_INTERVAL / 2);
        left.is_none()
    }
}

impl Guests {
    fn get(&mut self, connection: u64) -> Option<&mut Guest> {
        self.by_address.get_mut(self.addresses.get(&connection)?)
    }

    /// Acts on what netcode says. `reason` is why a client has gone, if one has.
    fn follow(&mut self, port: &Port, result: ServerResult, reason: &str) {
        match result {
            ServerResult::None => {}
            ServerResult::PacketToSend { addr, payload } => port.send(payload, addr),
            ServerResult::Payload { client_id, payload } => self.read(port, client_id, payload),
            ServerResult::ClientConnected {
                client_id,
                addr,
                user_data,
                payload,
            } => {
                port.send(payload, addr);
                self.admit(client_id, addr);
                port.report(Event::Connected {
                    connection: client_id,
                    user: token::user(&*user_data),
                });
            }
            ServerResult::ClientDisconnected {
                client_id,
                addr,
                payload,
            } => {
                payload
                    .into_iter()
                    .for_each(|payload| port.send(payload, addr));
                self.renet.remove_connection(client_id);
                self.addresses.remove(&client_id);
                self.by_address.remove(&addr);
                port.report(Event::Lost {
                    connection: client_id,
                    reason: reason.to_owned(),
                });
            }
        }
        // They repeat what netcode has said, and would pile up.
        while self.renet.get_event().is_some() {}
    }

    fn admit(&mut self, connection: u64, address: SocketAddr) {
        let guest = Guest {
            bytes: Allowance::per_second(CLIENT_RATE.0),
            messages: Allowance::per_second(CLIENT_RATE.1),
            until_flush: Duration::ZERO,
        };
        self.renet.add_connection(connection);
        self.addresses.insert(connection, address);
        self.by_address.insert(address, guest);
    }

    fn read(&mut self, port: &Port, connection: u64, packet: &[u8]) {
        // renet indexes by a slice's number without checking it.
        let read = AssertUnwindSafe(|| self.renet.process_packet_from(packet, connection));
        if catch_unwind(read).is_err() || !self.renet.is_connected(connection) {
            port.counters.malformed.add(1);
            return self.renet.disconnect(connection);
        }
        for channel in [Channel::Reliable, Channel::Unreliable] {
            while let Some(bytes) = self.renet.receive_message(connection, channel as u8) {
                if bytes.len() > MAX_CLIENT_MESSAGE {
                    port.counters.oversized.add(1);
                } else if self
                    .get(connection)
                    .is_some_and(|guest| guest.messages.spend(1))
                {
                    port.report(Event::Message {
                        connection,
                        channel,
                        bytes: bytes.into(),
                    });
                } else {
                    port.counters.flood.add(1);
                }
            }
        }
    }
}
