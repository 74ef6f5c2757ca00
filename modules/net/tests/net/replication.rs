use keel_tests::{Game, Project, json};

use crate::table::{Table, has, hear, joined, peek, run, status};

#[test]
fn the_server_preset_listens_on_loopback_and_loads_no_gpu_library() {
    let project = Project::default();
    let mut server = project.launch_with(&["server"]);
    let status = status(&mut server);
    assert_eq!(status["role"], "server");
    assert!(
        status["address"]
            .as_str()
            .unwrap()
            .starts_with("127.0.0.1:"),
        "{status}"
    );
    #[cfg(target_os = "linux")]
    {
        let maps = std::fs::read_to_string(format!("/proc/{}/maps", server.pid())).unwrap();
        assert!(!maps.contains("vulkan") && !maps.contains("renderer"));
    }
    assert_eq!(
        crate::table::status(&mut project.launch_with(&["headless"]))["role"],
        "alone"
    );
}

#[test]
fn every_kind_of_change_reaches_a_client_and_a_late_joiner() {
    let mut table = Table::new();
    let (mut client, _) = table.join();
    let orc = table.spawn(
        "orc",
        json!({"health": {"points": 9}, "aim": {"target": "statue"}}),
    );
    table.server.call(
        "world.spawn",
        json!({"name": "hat", "parent": "orc", "components": {"health": {}}}),
    );
    table.server.spawn_entity("ghost", json!({"health": {}}));
    table.converge(&mut client);
    assert_eq!(
        client.call("world.get", json!({"entity": "hat"}))["parent"],
        orc
    );
    assert!(!has(&mut client, "ghost") && has(&mut client, "floor"));
    assert!(peek(&mut client, "statue", "secret").is_null());

    let edits = [
        (
            "world.set",
            json!({"entity": "orc", "component": "health", "fields": {"title": "chief"}}),
        ),
        (
            "world.set",
            json!({"entity": "orc", "component": "health", "fields": {"enabled": false}}),
        ),
        (
            "world.set",
            json!({"entity": "orc", "component": "transform", "fields": {"position": [0.1234567, 0, 1e6], "scale": [2, 2, 2]}}),
        ),
        (
            "world.set",
            json!({"entity": "statue", "component": "transform", "fields": {"rotation": [10, 20, 30]}}),
        ),
        ("world.remove", json!({"entity": "orc", "component": "aim"})),
        (
            "world.update",
            json!({"entity": "orc", "name": "boss", "tags": ["big"], "parent": "statue"}),
        ),
    ];
    for (command, params) in edits {
        table.server.call(command, params);
        table.converge(&mut client);
    }
    let (mut late, _) = table.join();
    table.converge(&mut late);
    table
        .server
        .call("world.despawn", json!({"entity": "boss"}));
    table.converge(&mut client);
    assert!(!has(&mut client, "hat"));
}

#[test]
fn a_clients_own_entities_take_no_id_of_the_servers() {
    let mut table = Table::new();
    let (mut client, _) = table.join();
    client.spawn_entity("spark", json!({"health": {"points": 1}}));
    table.spawn("orc", json!({"health": {"points": 9}}));
    table.converge(&mut client);
    assert_eq!(client.get("spark", "health")["points"], 1);
}

#[test]
fn clients_follow_a_scene_switch_and_a_rewind() {
    let mut table = Table::new();
    let (mut client, _) = table.join();
    let level =
        "entities: [{name: gate, components: {networked: {}, health: {points: 3}}}, {name: tree}]";
    table.project.write("next.yaml", level);
    table
        .server
        .call("scene.open", json!({"path": "next.yaml"}));
    table.converge(&mut client);
    assert!(has(&mut client, "tree") && !has(&mut client, "floor"));

    let snapshot = table.server.call("snapshot.take", json!({}))["snapshot"].clone();
    table.server.set("gate", "health", json!({"points": 50}));
    table.spawn("orc", json!({}));
    table.converge(&mut client);
    table
        .server
        .call("snapshot.restore", json!({"snapshot": snapshot}));
    table.converge(&mut client);
    assert_eq!(client.get("gate", "health")["points"], 3);
}

#[test]
fn motion_is_shown_in_small_even_steps() {
    let mut table = Table::with(json!({"send_rate": 10}));
    table.spawn("cart", json!({"mover.velocity": {"linear": [3, 0, 0]}}));
    let mut client = run(
        &table.project,
        &json!({"connect": table.address, "delay": 2}),
    );
    client.until("got it", |client| has(client, "cart"));
    let first = client.position("cart")[0];
    client.until("saw it move", |client| {
        client.position("cart")[0] > first + 0.5
    });
    // The samples of the last two seconds are there to be stepped through.
    for game in [&mut table.server, &mut client] {
        game.call("kernel.pause", json!({"paused": true}));
    }
    let along = |client: &mut Game| {
        client.step(1);
        client.position("cart")[0]
    };
    let path: Vec<f64> = (0..30).map(|_| along(&mut client)).collect();
    // Packets go on mending the clock, which shows in a few steps.
    let even = path
        .windows(2)
        .filter(|pair| (pair[1] - pair[0] - 0.05).abs() < 0.01);
    assert!(even.count() >= 20 && path.is_sorted(), "{path:?}");
}

#[test]
fn messages_joins_and_leaves_are_heard_on_both_sides() {
    let mut table = Table::new();
    let (mut first, one) = table.join();
    for game in [&mut table.server, &mut first] {
        for topic in ["net.message", "net.joined", "net.left"] {
            game.call("bus.watch", json!({"topic": topic}));
        }
    }
    let (mut second, two) = table.join();
    second.call("net.send", json!({"name": "chat", "value": {"text": "hi"}}));
    assert_eq!(
        hear(&mut table.server, "net.message", 1),
        [json!({"from": two, "name": "chat", "value": {"text": "hi"}})]
    );
    table
        .server
        .call("net.send", json!({"to": two, "name": "private"}));
    table.server.call("net.send", json!({"name": "all"}));
    table
        .server
        .call("net.send", json!({"to": one, "name": "you"}));
    let names: Vec<_> = hear(&mut first, "net.message", 2)
        .iter()
        .map(|m| m["name"].clone())
        .collect();
    assert_eq!(names, ["all", "you"]);
    assert!(
        second
            .refusal("net.send", json!({"to": one, "name": "x"}))
            .contains("only the server")
    );
    assert!(
        second
            .refusal(
                "net.send",
                json!({"name": "big", "value": "x".repeat(70_000)})
            )
            .contains("64 KB")
    );
    second.finish();
    for game in [&mut table.server, &mut first] {
        assert_eq!(hear(game, "net.joined", 1)[0]["client"], two);
        assert_eq!(hear(game, "net.left", 1), [json!({"client": two})]);
    }
}

#[test]
fn swaps_on_the_server_drop_no_client() {
    let mut table = Table::new();
    let (mut client, number) = table.join();
    table.spawn(
        "cart",
        json!({"mover.velocity": {"linear": [1, 0, 0]}, "pilot": {}}),
    );
    table.delegate("cart", &["pilot"], number);
    for module in ["mover", "physics3d", "world", "assets"] {
        table.server.reload(module);
    }
    table
        .server
        .set("cart", "mover.velocity", json!({"linear": [0, 0, 0]}));
    crate::table::write_as_owner(&mut client, "cart", "pilot", json!({"throttle": 2}));
    table.converge(&mut client);
    assert_eq!(table.server.get("cart", "pilot")["throttle"], 2.0);
    assert_eq!(joined(&mut client), number);
}
