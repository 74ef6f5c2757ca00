use keel_tests::json;

use crate::table::{Table, hear, joined, project, run, status};

#[test]
fn a_server_with_a_key_admits_only_its_own_tokens() {
    let mut table = Table::with(json!({"key_file": "server.key"}));
    let mut other = Table::with(json!({"key_file": "server.key", "public_address": table.address}));
    table
        .server
        .call("bus.watch", json!({"topic": "net.joined"}));
    let token =
        |table: &mut Table| table.server.call("net.token", json!({"user": "Zoë"}))["token"].clone();
    let strangers = [
        json!({"connect": table.address, "timeout": 1}),
        json!({"token": token(&mut other)}),
    ];
    let mut strangers = strangers.map(|settings| run(&table.project, &settings));

    let mut client = run(&table.project, &json!({}));
    client.call("net.connect", json!({"token": token(&mut table)}));
    let number = joined(&mut client);
    assert_eq!(
        hear(&mut table.server, "net.joined", 1),
        [json!({"client": number, "user": "Zoë"})]
    );
    assert!(strangers[0].await_log("does not answer").contains("token"));
    assert_eq!(status(&mut strangers[1])["client"], 0);
    assert_eq!(status(&mut table.server)["clients"], json!([number]));

    table
        .server
        .call("net.disconnect", json!({"client": number}));
    client.await_log("closed the connection");
    client.until("left", |client| status(client)["clients"] == json!([]));
}

#[test]
fn a_full_server_says_so() {
    let table = Table::with(json!({"max_clients": 1}));
    let (first, _) = table.join();
    let mut second = run(&table.project, &json!({"connect": table.address}));
    second.await_log("is full");
    first.finish();
    joined(&mut second);
}

#[test]
fn a_bad_address_token_or_key_is_named() {
    let own = project();
    let mut game = run(&own, &json!({}));
    assert!(
        game.refusal("net.connect", json!({"server": "127.0.0.1"}))
            .contains("HOST:PORT")
    );
    assert!(
        game.refusal("net.connect", json!({"token": "abcd"}))
            .contains("net.token")
    );
    assert!(game.refusal("net.token", json!({})).contains("no server"));
    own.write("server.key", "hunter2");
    let settings = "{serve: true, listen: '127.0.0.1:0', key_file: server.key}";
    own.configure(&["world", &format!("net: {{settings: {settings}}}")]);
    let output = own.output(&["run", "--frames", "1"]);
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success());
    assert!(
        log.contains("server.key") && log.contains("32 bytes"),
        "{log}"
    );
}
