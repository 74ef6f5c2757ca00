//! Connect tokens, and the secret that signs them.

use std::io::Write;
use std::net::SocketAddr;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use keel::prelude::*;
use keel::yaml::Document;
use renetcode::{ConnectToken, NETCODE_USER_DATA_BYTES, generate_random_bytes};

use super::{PROTOCOL, address, now};

type Key = [u8; renetcode::NETCODE_KEY_BYTES];

/// What a server without a secret takes as its key, so that anyone can make a token for it.
const OPEN_KEY: Key = [0; _];

/// Who may connect to a server.
#[derive(Clone)]
pub struct Gate {
    pub key: Option<Key>,
    /// Where clients find it.
    pub address: SocketAddr,
    pub timeout: u32,
}

impl Gate {
    /// Reads a server's secret, after making one if the file is missing.
    pub fn read_key(path: &Path) -> Result<Key> {
        if !path.exists() {
            let written = write_key(path);
            written
                .map_err(|e| Error::new(e).at(format_args!("cannot write {}", path.display())))?;
        }
        let bytes = BASE64_STANDARD.decode(Document::read(path)?.text.trim());
        let key = bytes.ok().and_then(|bytes| Key::try_from(bytes).ok());
        let cause = "expected 32 bytes in base64; delete the file to have a new key made";
        key.ok_or_else(|| Error::invalid(cause).at(path.display()))
    }

    /// A token that admits one client, once, within this many seconds.
    pub fn token(&self, user: &str, seconds: u64) -> Result<String> {
        let mut bytes = Vec::new();
        self.sign(user, seconds)?.write(&mut bytes)?;
        Ok(BASE64_STANDARD.encode(bytes))
    }

    fn sign(&self, user: &str, seconds: u64) -> Result<ConnectToken> {
        let mut data = [0; NETCODE_USER_DATA_BYTES];
        let too_long = || Error::invalid("a user's name has at most 256 bytes");
        (data.get_mut(..user.len()).ok_or_else(too_long)?).copy_from_slice(user.as_bytes());
        let (connection, timeout) = (
            u64::from_le_bytes(generate_random_bytes()),
            self.timeout as i32,
        );
        let (key, servers) = (self.key.unwrap_or(OPEN_KEY), vec![self.address]);
        Ok(ConnectToken::generate(
            now(),
            PROTOCOL,
            seconds,
            connection,
            timeout,
            servers,
            Some(&data),
            &key,
        )?)
    }
}

pub fn user(data: &[u8]) -> String {
    String::from_utf8_lossy(data)
        .trim_end_matches('\0')
        .to_owned()
}

fn write_key(path: &Path) -> std::io::Result<()> {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let key: Key = generate_random_bytes();
    let mut file = options.write(true).create_new(true).open(path)?;
    writeln!(file, "{}", BASE64_STANDARD.encode(key))
}

/// How a client gets in: by an open server's address, or by a token.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Pass {
    /// The server, as `HOST:PORT`.
    pub server: Option<String>,
    /// What the server's `net.token` gave, in place of `server`.
    pub token: Option<String>,
}

impl Pass {
    pub(super) fn open(&self, timeout: u32) -> Result<ConnectToken> {
        match (&self.token, &self.server) {
            (Some(token), _) => {
                let bytes = BASE64_STANDARD.decode(token.split_whitespace().collect::<String>());
                let token = bytes
                    .ok()
                    .and_then(|bytes| ConnectToken::read(&mut &bytes[..]).ok());
                let whole = token.filter(|token| token.server_addresses[0].is_some());
                whole.ok_or_else(|| Error::invalid("token: this is not all that `net.token` gave"))
            }
            (None, Some(server)) => {
                let (key, address) = (None, address(server)?);
                // Long, since the server reads the expiry by its own clock.
                Gate {
                    key,
                    address,
                    timeout,
                }
                .sign("", 24 * 3600)
            }
            (None, None) => Err(Error::invalid("give a `server` or a `token`")),
        }
    }
}
