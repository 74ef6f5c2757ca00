//! A server and its clients, as separate processes on loopback. These tests are here since they
//! speak the protocol themselves.

mod access;
mod authority;
mod example;
mod hostile;
mod interest;
mod lossy;
mod relay;
mod replay;
mod replication;
mod schemas;
mod table;

/// The decoders, compiled here too so that they can be fed directly.
#[path = "../../src"]
mod decoders {
    pub mod motion;
    pub mod wire;
}
mod decoding;
