//! Commands over JSON-RPC and a local socket.
