//! What the config says.

use keel::Data;

#[derive(Data, Clone)]
pub struct Settings {
    /// Whether this process is the server. It wins over `connect`.
    pub serve: bool,
    /// Where the server listens. If unset, on port 7777 of this machine alone, or on a free port
    /// if that is taken.
    pub listen: Option<String>,
    /// The address that the server's tokens name, if clients don't reach it by `listen`.
    pub public_address: Option<String>,
    /// A file with the server's secret, which is made if it is missing. Clients then need a token.
    pub key_file: Option<String>,
    /// The most clients at once.
    #[keel(default = 64, min = 1, max = 1024)]
    pub max_clients: u32,
    /// The server that this process joins, as `HOST:PORT`.
    pub connect: Option<String>,
    /// What the server's `net.token` gave, in place of `connect`.
    pub token: Option<String>,
    /// How often changes are sent.
    #[keel(default = 20.0, min = 1, max = 120, unit = "1/s")]
    pub send_rate: f64,
    /// How far behind the server a client shows motion. Three updates' time hides two lost ones.
    #[keel(default = 0.15, min = 0, max = 2, unit = "s")]
    pub delay: f64,
    /// How long a peer may be silent before it counts as gone.
    #[keel(default = 5, min = 1, max = 3600, unit = "s")]
    pub timeout: u32,
}
