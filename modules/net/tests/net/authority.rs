use keel_tests::json;

use crate::table::{Table, active, peek, status, write_as_owner};

#[test]
fn a_component_that_demands_authority_is_active_only_on_its_owner() {
    let mut table = Table::new();
    let ((mut owner, number), (mut other, _)) = (table.join(), table.join());
    table.spawn("ship", json!({"pilot": {}, "camera": {}}));
    table.converge(&mut owner);
    assert!(active(&mut table.server, "ship", "pilot") && !active(&mut owner, "ship", "pilot"));
    table.delegate("ship", &["pilot", "camera"], number);
    owner.until("was given it", |owner| {
        active(owner, "ship", "pilot") && active(owner, "ship", "camera")
    });
    write_as_owner(&mut owner, "ship", "pilot", json!({"throttle": 0.5}));
    other.until("saw the owner's write", |other| {
        peek(other, "ship", "pilot")["throttle"] == 0.5
    });
    for game in [&mut table.server, &mut other] {
        assert!(!active(game, "ship", "pilot") && !active(game, "ship", "camera"));
        let write = json!({"entity": "ship", "component": "pilot", "fields": {"throttle": 9}});
        assert!(game.refusal("world.set", write).contains("authority"));
    }
    owner.finish();
    table
        .server
        .until("took it back", |server| active(server, "ship", "pilot"));
}

#[test]
fn an_owner_hears_corrections_and_no_echo() {
    let mut table = Table::new();
    let (mut owner, number) = table.join();
    table.spawn("ship", json!({"health": {}}));
    table.delegate("ship", &["health", "transform"], number);
    write_as_owner(&mut owner, "ship", "health", json!({"points": 1}));
    table.converge(&mut owner);
    owner.call("bus.watch", json!({"topic": "net.arrived"}));
    for points in 2..6 {
        owner.set("ship", "health", json!({"points": points}));
        owner.set("ship", "transform", json!({"position": [points, 0, 0]}));
        table.converge(&mut owner);
    }
    let updates = status(&mut table.server)["updates"].as_u64().unwrap();
    table.server.until("sent more", |server| {
        status(server)["updates"].as_u64() > Some(updates + 3)
    });
    assert_eq!(
        owner.call("bus.take", json!({"topic": "net.arrived"})),
        json!([])
    );

    let fields = json!({"position": [0, 7, 0]});
    table.server.call(
        "world.set",
        json!({"entity": "ship", "component": "transform", "fields": fields, "canonical": true}),
    );
    owner.until("was corrected", |owner| {
        owner.position("ship") == [0.0, 7.0, 0.0]
    });
    owner.set("ship", "transform", json!({"position": [1, 7, 0]}));
    table.server.until("heard the owner again", |server| {
        server.position("ship") == [1.0, 7.0, 0.0]
    });
}

#[test]
fn a_body_is_simulated_by_its_owner_alone() {
    let mut table = Table::new();
    let (mut client, number) = table.join();
    let body = json!({"kind": "dynamic", "gravity_scale": 0, "velocity": [2, 0, 0]});
    table.spawn("puck", json!({"body3d": body, "collider3d": {}}));
    client.until("saw it slide", |client| {
        peek(client, "puck", "transform")["position"][0].as_f64() > Some(0.5)
    });
    table.delegate("puck", &["transform", "body3d"], number);
    write_as_owner(
        &mut client,
        "puck",
        "body3d",
        json!({"velocity": [0, 0, 3]}),
    );
    table
        .server
        .until("saw it turn", |server| server.position("puck")[2] > 1.0);
    table.delegate("puck", &["transform", "body3d"], 0);
    let taken = table.server.position("puck")[2];
    client.until("saw it slide on", |client| {
        client.position("puck")[2] > taken + 2.0
    });
    for log in [client.finish(), table.server.finish()] {
        assert!(!log.contains("error") && !log.contains("warn"), "{log}");
    }
}

#[test]
fn a_delegation_that_cannot_be_is_refused_by_name() {
    let mut table = Table::new();
    let (mut client, number) = table.join();
    let ask = |component: &str, client: u64| json!({"entity": "statue", "components": [component], "client": client});
    assert!(
        table
            .server
            .refusal("net.delegate", ask("secret", number))
            .contains("`secret` is not replicated")
    );
    assert!(
        table
            .server
            .refusal("net.delegate", ask("helth", number))
            .contains("did you mean `health`")
    );
    assert!(
        table
            .server
            .refusal("net.delegate", ask("health", 9))
            .contains("no client 9")
    );
    table.converge(&mut client);
    assert!(
        client
            .refusal("net.delegate", ask("health", number))
            .contains("only the server")
    );
}
