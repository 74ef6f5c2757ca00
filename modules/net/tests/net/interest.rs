use keel_tests::json;

use crate::table::{Table, active, has};

#[test]
fn a_client_gets_what_is_near_named_or_needed() {
    let mut table = Table::new();
    let (mut client, number) = table.join();
    let at = |x: u32| json!({"position": [x, 0, 0]});
    table.server.spawn_entity(
        "eye",
        json!({"transform": {}, "net_viewer": {"client": number, "radius": 10}}),
    );
    for name in ["far", "post", "quest"] {
        table.spawn(name, json!({"transform": at(100)}));
    }
    table.spawn(
        "clock",
        json!({"transform": at(500), "networked": {"everywhere": true}}),
    );
    table
        .server
        .call("world.spawn", json!({"name": "flag", "parent": "far"}));
    table
        .server
        .set("eye", "net_viewer", json!({"entities": ["quest"]}));
    table.spawn(
        "dog",
        json!({"leash": {"post": "post"}, "aim": {"target": "far"}}),
    );
    client.until("got the dog", |client| active(client, "dog", "leash"));
    let names = ["far", "flag", "post", "quest", "clock", "dog", "floor"];
    assert_eq!(
        names.map(|name| has(&mut client, name)),
        [false, false, true, true, true, true, true]
    );

    table.server.set("eye", "transform", at(95));
    client.until("lost the dog", |client| !has(client, "dog"));
    assert_eq!(
        names.map(|name| has(&mut client, name)),
        [true, true, true, true, true, false, true]
    );
}

#[test]
fn a_part_of_the_level_that_was_needed_stays_when_its_dependent_goes() {
    let mut table = Table::new();
    let (mut client, _) = table.join();
    table
        .server
        .set("floor", "transform", json!({"position": [0, -1, 0]}));
    table.spawn("dog", json!({"leash": {"post": "floor"}}));
    table.converge(&mut client);
    assert_eq!(client.position("floor"), [0.0, -1.0, 0.0]);
    table.server.call("world.despawn", json!({"entity": "dog"}));
    table.converge(&mut client);
    assert!(has(&mut client, "floor"));
}
