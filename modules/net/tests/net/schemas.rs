use keel_tests::{Game, json};

use crate::table::{TYPES, Table, joined, peek, project, run, status, write_as_owner};

const HEALTH: &str = "{points: {type: i32, min: 0, max: 100}, title: string}";

fn client_with(table: &Table, health: &str) -> (keel_tests::Project, Game) {
    let own = project();
    own.write(
        "components.yaml",
        TYPES.replace(HEALTH, health).replace("  aim:", "  sight:"),
    );
    let client = run(&own, &json!({"connect": table.address}));
    (own, client)
}

#[test]
fn fields_are_matched_by_name_both_ways() {
    let mut table = Table::new();
    table.spawn(
        "orc",
        json!({"health": {"points": 9, "title": "chief"}, "aim": {}}),
    );
    let (_own, mut client) = client_with(
        &table,
        "{armour: {type: f32, default: 2}, life: {type: i64, was: [points]}}",
    );
    let number = joined(&mut client);
    client.until("got it", |client| {
        peek(client, "orc", "health") == json!({"armour": 2.0, "life": 9})
    });
    assert!(peek(&mut client, "orc", "aim").is_null());

    table.delegate("orc", &["health"], number);
    write_as_owner(
        &mut client,
        "orc",
        "health",
        json!({"armour": 5, "life": 4}),
    );
    table.server.until("heard it", |server| {
        server.get("orc", "health") == json!({"points": 4, "title": "chief"})
    });
}

#[test]
fn a_field_of_another_type_is_refused_with_the_reason() {
    let mut table = Table::new();
    let (_own, mut client) = client_with(&table, "{points: vec3}");
    client.until("gave up", |client| status(client)["error"].is_string());
    let error = status(&mut client)["error"].to_string();
    assert!(
        error.contains("`health`") && error.contains("points"),
        "{error}"
    );
    assert!(
        table
            .server
            .await_log("cannot play here")
            .contains("points")
    );
    assert_eq!(status(&mut table.server)["clients"], json!([]));
}

#[test]
fn a_type_that_grows_on_the_server_keeps_its_clients() {
    let mut table = Table::new();
    table.spawn("orc", json!({"health": {"points": 9}}));
    let (_own, mut client) = client_with(&table, "{mana: u8, points: i32}");
    let number = joined(&mut client);
    table.delegate("statue", &["transform"], number);
    write_as_owner(&mut client, "statue", "transform", json!({}));
    client.call("bus.watch", json!({"topic": "net.arrived"}));
    table.server.call(
        "world.declare",
        json!({"text": TYPES.replace("title: string", "mana: {type: u8, default: 3}")}),
    );
    client.until("got the field", |client| {
        peek(client, "orc", "health") == json!({"mana": 3, "points": 9})
    });
    assert_eq!(joined(&mut client), number);
    // Nothing is made anew, which would restart its scripts.
    for arrival in client
        .call("bus.take", json!({"topic": "net.arrived"}))
        .as_array()
        .unwrap()
    {
        assert_eq!(
            [&arrival["news"]["spawned"], &arrival["news"]["grants"]],
            [&json!([]); 2]
        );
    }

    table.server.call(
        "world.declare",
        json!({"text": TYPES.replace("title: string", "mana: u8, grudge: bool")}),
    );
    client.call(
        "world.declare",
        json!({"text": TYPES.replace(HEALTH, "{points: i32, grudge: vec3}")}),
    );
    assert!(client.await_log("not replicated until").contains("grudge"));
    table.server.set("orc", "health", json!({"points": 1}));
    client.until("went on", |client| {
        peek(client, "orc", "health")["points"] == 1
    });
}

#[test]
fn a_client_with_another_version_of_the_scene_warns() {
    let table = Table::new();
    let scene = table.project.read("main.yaml");
    for (text, warns) in [
        (scene.replace('\n', "\r\n"), false),
        (scene.replace("floor", "roof"), true),
    ] {
        let own = project();
        own.write("main.yaml", text);
        let mut client = run(&own, &json!({"connect": table.address}));
        joined(&mut client);
        let log = client.finish();
        assert_eq!(
            log.contains("main.yaml is not the server's version"),
            warns,
            "{log}"
        );
    }
}
