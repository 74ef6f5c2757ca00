//! The socket itself: who may open it, what is left of it, and clients that behave badly.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::Shutdown;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use keel_tests::{Game, Project, Value, json};

use crate::call::{assert_refused, call};
use crate::{request, step};

/// The folder in which this project's engines are listed, if there is one.
fn folder(project: &Project) -> Option<PathBuf> {
    let mut entries = project.temporary().read_dir().unwrap().flatten();
    let named = entries.find(|e| e.file_name().to_string_lossy().starts_with("keel-remote"));
    named.map(|entry| entry.path())
}

fn socket(project: &Project, game: &Game) -> PathBuf {
    (folder(project).unwrap()).join(format!("{}.socket", game.pid()))
}

fn connect(project: &Project, game: &Game) -> UnixStream {
    let stream = UnixStream::connect(socket(project, game)).unwrap();
    let patience = Duration::from_secs(120);
    stream.set_read_timeout(Some(patience)).unwrap();
    stream
}

fn answers(stream: &UnixStream) -> impl Iterator<Item = Value> {
    let lines = BufReader::new(stream).lines();
    lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap())
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn only_the_owner_can_open_it_and_nothing_is_left() {
    let project = Project::with_modules(&[]);
    let mut game = project.launch();
    game.reload("remote");
    assert_eq!(mode(&folder(&project).unwrap()), 0o700);
    assert_eq!(mode(&socket(&project, &game)), 0o600);
    game.finish();
    assert_eq!(folder(&project), None);
}

#[test]
fn what_a_killed_engine_left_is_cleared() {
    let project = Project::with_modules(&[]);
    let killed = project.launch();
    let stale = socket(&project, &killed);
    killed.kill();
    assert!(stale.exists());
    let next = project.launch();
    assert!(!stale.exists());
    drop(next);
    assert_refused(&project, &["module.list"], &["no engine is running"]);
    assert_eq!(folder(&project), None);
}

#[test]
fn an_unusable_folder_is_a_warning() {
    let project = Project::with_modules(&[]);
    let game = project.launch();
    let shared = folder(&project).unwrap();
    game.finish();
    fs::create_dir(&shared).unwrap();
    fs::set_permissions(&shared, fs::Permissions::from_mode(0o777)).unwrap();
    let long = project.temporary().join("long".repeat(40));
    fs::create_dir(&long).unwrap();
    for (runtime, cause) in [
        (project.temporary(), "only you"),
        (project.temporary().join("missing"), "XDG_RUNTIME_DIR"),
        (long.clone(), "short path"),
    ] {
        let mut keel = project.keel(&["run", "keel.yaml", "--rpc", "--paused"]);
        let mut game = Game::spawn(keel.env("XDG_RUNTIME_DIR", runtime));
        let warning = game.await_log("can't reach this engine");
        assert!(warning.contains(cause), "{warning}");
        assert_eq!(game.step(1), 1);
        game.finish();
    }
    assert_eq!(shared.read_dir().unwrap().count(), 0);
    assert_eq!(long.read_dir().unwrap().count(), 0);
}

#[test]
fn requests_may_arrive_in_any_pieces() {
    let project = Project::with_modules(&[]);
    let mut game = project.launch();
    let mut client = connect(&project, &game);
    let input: String = (1..=20).map(|id| format!("{}\r\n", step(id, 1))).collect();
    let (mut random, mut rest) = (fastrand::Rng::with_seed(5), input.as_bytes());
    while !rest.is_empty() {
        let piece = rest.split_off(..random.usize(1..200).min(rest.len()));
        client.write_all(piece.unwrap()).unwrap();
        game.module("remote");
    }
    client.shutdown(Shutdown::Write).unwrap();
    let expected = (1..=20).map(|n| json!({"jsonrpc": "2.0", "id": n, "result": {"frame": n}}));
    assert!(answers(&client).eq(expected));
}

#[test]
fn slow_clients_hold_up_nobody_and_lose_nothing() {
    let project = Project::with_modules(&[]);
    let mut game = project.launch();
    let (_silent, mut halting) = (connect(&project, &game), connect(&project, &game));
    write!(halting, "{{\"jsonrpc\"").unwrap();
    // An id this long makes an answer far larger than the socket's buffer.
    let (mut deaf, id) = (connect(&project, &game), "x".repeat(4 << 20));
    writeln!(deaf, "{}", request(&*id, "module.list", json!({}))).unwrap();
    assert_eq!(game.step(5), 5);
    let reached = call(&project, &["kernel.step", "frames=1"]);
    assert_eq!(reached, Ok(json!({"frame": 6})));
    assert!(answers(&deaf).next().unwrap()["id"] == id);
}

#[test]
fn a_client_that_hangs_up_before_its_answer_harms_nothing() {
    let project = Project::with_modules(&[]);
    let mut game = project.launch();
    writeln!(connect(&project, &game), "{}", step(1, 7)).unwrap();
    game.until("stepped", |game| game.step(0) == 7);
    assert!(call(&project, &["module.list"]).is_ok());
    game.finish();
}

#[test]
fn a_request_past_the_limit_is_refused() {
    let project = Project::with_modules(&[]);
    let mut game = project.launch();
    let mut client = connect(&project, &game);
    // The engine hangs up part of the way through.
    _ = client.write_all(&vec![b'x'; 66 << 20]);
    let refusal = answers(&client).next().unwrap();
    let message = refusal["error"]["message"].as_str().unwrap();
    assert!(message.contains("64 MB"), "{refusal}");
    assert_eq!(game.step(1), 1);
}

#[test]
fn clients_past_the_limit_wait_for_their_turn() {
    let project = Project::with_modules(&[]);
    let game = project.launch();
    let clients: Vec<_> = (0..80).map(|_| connect(&project, &game)).collect();
    for (id, mut client) in clients.iter().enumerate() {
        writeln!(client, "{}", request(id, "module.list", json!({}))).unwrap();
    }
    for (id, client) in clients.into_iter().enumerate() {
        assert_eq!(answers(&client).next().unwrap()["id"], id);
    }
}
