//! The `remote` module: JSON-RPC on the console and on the socket, and `keel call`.

mod call;
mod console;
#[cfg(unix)]
mod socket;

use keel_tests::{Value, json};

fn request(id: impl Into<Value>, method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id.into(), "method": method, "params": params})
}

fn step(id: impl Into<Value>, frames: u64) -> Value {
    request(id, "kernel.step", json!({"frames": frames}))
}

fn reload_remote(id: impl Into<Value>) -> Value {
    request(id, "module.reload", json!({"name": "remote"}))
}
