use keel_tests::json;

use crate::relay::Relay;
use crate::table::{Table, active, joined, peek, run, status, write_as_owner};

#[test]
fn three_clients_converge_through_loss_a_kill_and_a_handover() {
    let (mut table, mut random) = (
        Table::with(json!({"timeout": 3})),
        fastrand::Rng::with_seed(11),
    );
    let relays = [1, 2, 3].map(|seed| Relay::to(&table.address, seed));
    let start = |table: &Table, relay: &Relay| {
        run(
            &table.project,
            &json!({"connect": relay.address, "timeout": 20}),
        )
    };
    let mut clients = relays.each_ref().map(|relay| start(&table, relay));
    let numbers = clients.each_mut().map(joined);
    for index in 0..40 {
        let velocity = json!({"linear": [random.f32(), 0, random.f32() * -3.0]});
        table.spawn(
            &format!("walker{index}"),
            json!({"mover.velocity": velocity, "health": {}}),
        );
    }

    // The ship's owner flies it with a component of its own, and loses it in mid-flight.
    table.spawn("ship", json!({"pilot": {}}));
    let mut reached = 0.0;
    for (client, number) in clients.iter_mut().zip(numbers) {
        client.until("got the ship", |client| {
            !peek(client, "ship", "pilot").is_null()
        });
        client.set("ship", "mover.velocity", json!({"linear": [4, 0, 0]}));
        table.delegate("ship", &["transform", "pilot"], number);
        write_as_owner(client, "ship", "pilot", json!({"throttle": number}));
        let goal = table.server.position("ship")[0] + 2.0;
        table.server.until("saw it fly on", |server| {
            let now = server.position("ship")[0];
            assert!(now >= reached, "it went back from {reached} to {now}");
            reached = now;
            now > goal
        });
    }

    let [mut first, mut second, third] = clients;
    drop(third);
    table.server.until("took the ship back", |server| {
        active(server, "ship", "pilot")
    });
    assert!(
        !status(&mut table.server)["clients"]
            .as_array()
            .unwrap()
            .contains(&json!(numbers[2]))
    );
    let fresh = Relay::to(&table.address, 4);
    let mut third = start(&table, &fresh);
    for index in 0..40 {
        let name = format!("walker{index}");
        table
            .server
            .set(&name, "mover.velocity", json!({"linear": [0, 0, 0]}));
        match random.u8(0..3) {
            0 => _ = table.server.call("world.despawn", json!({"entity": name})),
            1 => table.server.set(
                &name,
                "health",
                json!({"points": random.u8(..100), "enabled": random.bool()}),
            ),
            _ => {}
        }
    }
    for client in [&mut first, &mut second, &mut third] {
        table.converge(client);
    }
}
