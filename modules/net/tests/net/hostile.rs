//! A client that does not keep the rules, against this test's own server.

use std::net::UdpSocket;
use std::time::{Duration, Instant, SystemTime};

use keel::{Data, Entity};
use keel_tests::json;
use renet::{DefaultChannel, RenetClient};
use renetcode::{ClientAuthentication, NetcodeClient};

use crate::decoders::wire::{Grant, Note, Report, Update, Write};
use crate::decoding::damage;
use crate::table::{Table, hear, joined, status};

const RELIABLE: u8 = 0;
const UNRELIABLE: u8 = 1;

struct Cheat {
    socket: UdpSocket,
    netcode: NetcodeClient,
    renet: RenetClient,
    last: Instant,
    grants: Vec<Grant>,
}

impl Cheat {
    fn join(table: &mut Table) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.connect(&table.address).unwrap();
        socket.set_nonblocking(true).unwrap();
        let open = ClientAuthentication::Unsecure {
            protocol_id: u64::from_le_bytes(*b"keel.net"),
            client_id: fastrand::u64(..),
            server_addr: table.address.parse().unwrap(),
            user_data: None,
        };
        let mut channels = DefaultChannel::config();
        (
            channels[0].channel_id,
            channels[1].channel_id,
            channels[2].channel_id,
        ) = (UNRELIABLE, 2, RELIABLE);
        let config = renet::ConnectionConfig {
            available_bytes_per_tick: 1 << 20,
            server_channels_config: channels.clone(),
            client_channels_config: channels,
        };
        let netcode = NetcodeClient::new(SystemTime::UNIX_EPOCH.elapsed().unwrap(), open).unwrap();
        let mut cheat = Self {
            socket,
            netcode,
            renet: RenetClient::new(config),
            last: Instant::now(),
            grants: Vec::new(),
        };
        let before = status(&mut table.server)["clients"].clone();
        cheat.until(table, "joined", |table| {
            status(&mut table.server)["clients"] != before
        });
        cheat
    }

    fn pump(&mut self) {
        let elapsed = std::mem::replace(&mut self.last, Instant::now()).elapsed();
        let mut buffer = [0; 1400];
        while let Ok(size) = self.socket.recv(&mut buffer) {
            self.netcode
                .process_packet(&mut buffer[..size])
                .inspect(|packet| self.renet.process_packet(packet));
        }
        self.renet.update(elapsed);
        self.netcode
            .update(elapsed)
            .map(|(datagram, _)| self.socket.send(datagram));
        while let Some(bytes) = self.renet.receive_message(RELIABLE) {
            let update = Update::read(&bytes).unwrap();
            let ready = update.welcome.map(|welcome| welcome.opening);
            self.grants.extend(update.grants);
            self.say(&Report {
                ready,
                ..Report::default()
            });
        }
        for packet in self.renet.get_packets_to_send() {
            self.send_raw(&packet);
        }
    }

    fn send_raw(&mut self, packet: &[u8]) {
        _ = self
            .netcode
            .generate_payload_packet(packet)
            .map(|(_, datagram)| self.socket.send(datagram));
    }

    fn say(&mut self, report: &Report) {
        self.renet.send_message(RELIABLE, report.to_bytes());
    }

    #[track_caller]
    fn until(&mut self, table: &mut Table, what: &str, mut holds: impl FnMut(&mut Table) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !holds(table) {
            assert!(
                Instant::now() < deadline,
                "never {what}: {}",
                table.server.log()
            );
            self.pump();
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

/// An honest client is still there, and still served.
fn assert_unharmed(table: &mut Table, (mut client, number): (keel_tests::Game, u64)) {
    table.spawn("proof", json!({"health": {"points": 5}}));
    table.converge(&mut client);
    assert_eq!(joined(&mut client), number);
}

#[test]
fn what_a_client_may_not_say_is_dropped_and_counted() {
    let mut table = Table::with(json!({"timeout": 60}));
    let honest = table.join();
    let orc = Entity(
        table
            .spawn("orc", json!({"health": {"points": 9}}))
            .parse()
            .unwrap(),
    );
    table.delegate("orc", &["health"], honest.1);
    table
        .server
        .call("bus.watch", json!({"topic": "net.message"}));
    let mut cheat = Cheat::join(&mut table);
    for (serial, component) in (1..).zip(["health", "transform", "secret", "nothing"]) {
        let grant = Grant {
            entity: orc,
            component: component.to_owned(),
            epoch: 1,
        };
        let write = Some(Write {
            grant,
            serial,
            fields: keel::Value::map([("points", 1_u32.into())]),
        });
        cheat.say(&Report {
            write,
            ..Report::default()
        });
    }
    cheat.renet.send_message(RELIABLE, vec![1; 3]);
    cheat.renet.send_message(RELIABLE, vec![0; 70_000]);
    let note = Some(Note {
        name: "kernel.quit".to_owned(),
        value: keel::Value::Null,
    });
    cheat.say(&Report {
        note,
        ..Report::default()
    });
    cheat.until(&mut table, "counted", |table| {
        [table.dropped("unauthorized"), table.dropped("oversized")] == [4, 1]
            && table.dropped("malformed") >= 1
    });
    assert_eq!(
        hear(&mut table.server, "net.message", 1)[0]["name"],
        "kernel.quit"
    );
    assert_eq!(table.server.get("orc", "health")["points"], 9);

    for _ in 0..20_000 {
        cheat
            .renet
            .send_message(UNRELIABLE, Report::default().to_bytes());
    }
    cheat.until(&mut table, "counted the flood", |table| {
        table.dropped("flood") > 0
    });
    // A slice whose number is past the count of slices.
    cheat.send_raw(&[&[2, 63, RELIABLE, 63, 9, 1, 0x44, 0xB0][..], &[0; 1200]].concat());
    cheat.until(&mut table, "dropped it", |table| {
        status(&mut table.server)["clients"] == json!([honest.1])
    });
    assert_unharmed(&mut table, honest);
}

#[test]
fn noise_on_the_port_costs_the_clients_nothing() {
    let (mut table, mut random) = (
        Table::with(json!({"timeout": 60})),
        fastrand::Rng::with_seed(3),
    );
    let honest = table.join();
    let cheat = Cheat::join(&mut table);
    let stranger = UdpSocket::bind("127.0.0.1:0").unwrap();
    stranger.connect(&table.address).unwrap();
    stranger
        .send(br#"{"jsonrpc": "2.0", "id": 1, "method": "kernel.quit"}"#)
        .unwrap();
    while ["malformed", "oversized", "flood"]
        .iter()
        .any(|why| table.dropped(why) < 100)
    {
        for socket in [&stranger, &cheat.socket].repeat(50) {
            let size = [random.usize(..30), random.usize(..1400), 2000][random.usize(..3)];
            socket
                .send(
                    &std::iter::repeat_with(|| random.u8(..))
                        .take(size)
                        .collect::<Vec<_>>(),
                )
                .unwrap();
        }
    }
    assert_unharmed(&mut table, honest);
    assert!(!table.server.finish().contains("panicked"));
}

#[test]
fn damaged_writes_of_an_owner_cost_the_others_nothing() {
    let mut table = Table::with(json!({"timeout": 60}));
    let honest = table.join();
    table.spawn(
        "orc",
        json!({"health": {}, "leash": {}, "body3d": {}, "collider3d": {}}),
    );
    let mut cheat = Cheat::join(&mut table);
    let owned = ["health", "leash", "transform", "body3d", "collider3d"];
    table.delegate("orc", &owned, honest.1 + 1);
    table
        .server
        .call("bus.watch", json!({"topic": "net.message"}));
    while cheat.grants.len() < owned.len() {
        let next = status(&mut table.server)["updates"].clone();
        cheat.until(&mut table, "updated", |table| {
            status(&mut table.server)["updates"] != next
        });
    }
    let mut serial = 0;
    let wholes = owned.map(|name| serde_json::from_value(table.server.get("orc", name)).unwrap());
    keel_tests::fuzz(5, |random| {
        for _ in 0..100 {
            let at = random.usize(..owned.len());
            let fields =
                keel::Value::from_bytes(&damage(random, &keel::Value::to_bytes(&wholes[at])));
            let grant = cheat
                .grants
                .iter()
                .rfind(|grant| grant.component == owned[at]);
            let grant = grant.unwrap().clone();
            serial += 1;
            let write = fields.ok().map(|fields| Write {
                grant,
                serial,
                fields,
            });
            cheat.say(&Report {
                write,
                ..Report::default()
            });
        }
        cheat.say(&Report {
            note: Some(Note::default()),
            ..Report::default()
        });
        let take = json!({"topic": "net.message"});
        cheat.until(&mut table, "heard them all", |table| {
            table.server.call("bus.take", take.clone()) != json!([])
        });
    });
    assert!(table.dropped("malformed") > 0);
    assert_unharmed(&mut table, honest);
    assert!(!table.server.finish().contains("panicked"));
}
