//! A client's end of the transport.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use keel::prelude::*;
use renet::RenetClient;
use renetcode::{ClientAuthentication, DisconnectReason, NetcodeClient};

use super::{
    Channel, Counters, Endpoint, Event, FLUSH_INTERVAL, Link, Order, Pass, Port, connection_config,
    now,
};

/// How long a client waits before it knocks again.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

struct Dialer {
    pass: Pass,
    timeout: u32,
    /// Unset between attempts.
    call: Option<Call>,
    /// Until the next flush, or the next attempt.
    wait: Duration,
    /// Whether a connection that is lost is made again.
    persistent: bool,
}

struct Call {
    netcode: NetcodeClient,
    renet: RenetClient,
}

impl Call {
    fn new(pass: &Pass, timeout: u32) -> Result<Self> {
        let connect_token = pass.open(timeout)?;
        Ok(Self {
            netcode: NetcodeClient::new(now(), ClientAuthentication::Secure { connect_token })?,
            renet: RenetClient::new(connection_config()),
        })
    }

    fn flush(&mut self, port: &Port) {
        for packet in self.renet.get_packets_to_send() {
            if let Ok((to, datagram)) = self.netcode.generate_payload_packet(&packet) {
                port.send(datagram, to);
            }
        }
    }

    fn ending(&self) -> Option<String> {
        let server = self.netcode.server_addr();
        let Some(reason) = self.netcode.disconnect_reason() else {
            return (self.renet.disconnect_reason()).map(|reason| format!("{server}: {reason}"));
        };
        Some(match reason {
            DisconnectReason::ConnectionDenied => format!("{server} is full"),
            DisconnectReason::DisconnectedByServer => format!("{server} closed the connection"),
            DisconnectReason::ConnectionTimedOut => format!("{server} has stopped answering"),
            _ => format!(
                "{server} does not answer: no server runs there, or it wants a token that is new and unused"
            ),
        })
    }
}

pub fn dial(pass: Pass, timeout: u32, counters: &Arc<Counters>) -> Result<Link> {
    let call = Call::new(&pass, timeout)?;
    let local = match call.netcode.server_addr().ip() {
        server if server.is_loopback() => server,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let dialer = Dialer {
        // A token is good for one connection.
        persistent: pass.token.is_none(),
        pass,
        timeout,
        call: Some(call),
        wait: Duration::ZERO,
    };
    Link::open(UdpSocket::bind((local, 0))?, dialer, counters)
}

impl Endpoint for Dialer {
    fn take(&mut self, port: &Port, from: SocketAddr, datagram: &mut [u8]) {
        let Some(call) = self
            .call
            .as_mut()
            .filter(|call| call.netcode.server_addr() == from)
        else {
            return port.counters.malformed.add(1);
        };
        let payload = call.netcode.process_packet(datagram);
        if call.netcode.is_connected() && call.renet.is_connecting() {
            call.renet.set_connected();
            port.report(Event::Connected {
                connection: 0,
                user: String::new(),
            });
        }
        let Some(payload) = payload else { return };
        // renet indexes by a slice's number without checking it.
        if catch_unwind(AssertUnwindSafe(|| call.renet.process_packet(payload))).is_err() {
            call.renet.disconnect_due_to_transport();
        }
        for channel in [Channel::Reliable, Channel::Unreliable] {
            while let Some(bytes) = call.renet.receive_message(channel as u8) {
                port.report(Event::Message {
                    connection: 0,
                    channel,
                    bytes: bytes.into(),
                });
            }
        }
    }

    fn obey(&mut self, port: &Port, order: Order) {
        match (order, &mut self.call) {
            (Order::Send { channel, bytes, .. }, Some(call)) if call.renet.is_connected() => {
                call.renet.send_message(channel as u8, bytes);
                self.wait = Duration::ZERO;
            }
            (Order::Send { .. }, _) => {}
            (Order::Drop { .. }, _) => {
                self.persistent = false;
                self.close(port);
            }
        }
    }

    fn advance(&mut self, port: &Port, elapsed: Duration) {
        self.wait = self.wait.saturating_sub(elapsed);
        let Some(call) = &mut self.call else {
            if self.persistent && self.wait.is_zero() {
                (self.call, self.wait) = (Call::new(&self.pass, self.timeout).ok(), RETRY_INTERVAL);
            }
            return;
        };
        call.renet.update(elapsed);
        if let Some((datagram, to)) = call.netcode.update(elapsed) {
            port.send(datagram, to);
        }
        if let Some(reason) = call.ending() {
            self.close(port);
            port.report(Event::Lost {
                connection: 0,
                reason,
            });
            self.wait = RETRY_INTERVAL;
        } else if self.wait.is_zero() {
            call.flush(port);
            self.wait = FLUSH_INTERVAL;
        }
    }

    fn close(&mut self, port: &Port) {
        let Some(mut call) = self.call.take().filter(|call| call.netcode.is_connected()) else {
            return;
        };
        call.flush(port);
        if let Ok((to, datagram)) = call.netcode.disconnect() {
            port.send(datagram, to);
        }
    }
}
