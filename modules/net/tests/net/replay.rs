use keel_tests::json;

use crate::table::{Table, write_as_owner};

#[test]
fn a_match_replays_on_the_server() {
    let mut table = Table::new();
    table.spawn("ship", json!({"health": {}}));
    let start = table.server.call("snapshot.take", json!({}));
    let (mut client, number) = table.join();
    table.delegate("ship", &["health", "transform"], number);
    for points in 1..5 {
        write_as_owner(&mut client, "ship", "health", json!({"points": points}));
        client.set("ship", "transform", json!({"position": [points, 0, 0]}));
        table.converge(&mut client);
    }
    client.finish();
    let server = &mut table.server;
    server.await_log("has left");
    server.call("kernel.pause", json!({"paused": true}));
    let (end, hash) = (server.step(2), server.hash());

    server.call(
        "snapshot.restore",
        json!({"snapshot": start["snapshot"], "replay": true}),
    );
    assert_ne!(server.hash(), hash);
    server.step(end - start["frame"].as_u64().unwrap());
    assert_eq!(server.hash(), hash);
    assert_eq!(server.get("ship", "health")["points"], 4);
}
