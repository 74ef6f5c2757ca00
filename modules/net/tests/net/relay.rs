//! A bad network between one client and the server.

use std::collections::BTreeMap;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

/// Loses a tenth of the datagrams each way, and delays the rest by 100 ms, give or take enough to
/// reorder them. It ends when it is dropped.
pub struct Relay {
    pub address: String,
    _alive: Arc<()>,
}

impl Relay {
    pub fn to(server: &str, seed: u64) -> Self {
        let (socket, alive) = (UdpSocket::bind("127.0.0.1:0").unwrap(), Arc::new(()));
        socket
            .set_read_timeout(Some(Duration::from_millis(2)))
            .unwrap();
        let (address, server) = (
            socket.local_addr().unwrap().to_string(),
            server.parse().unwrap(),
        );
        let wanted = Arc::downgrade(&alive);
        thread::spawn(move || {
            let (mut random, mut client) = (fastrand::Rng::with_seed(seed), server);
            let mut queue = BTreeMap::<Instant, (SocketAddr, Vec<u8>)>::new();
            let mut buffer = [0; 2048];
            while wanted.strong_count() > 0 {
                if let Ok((size, from)) = socket.recv_from(&mut buffer) {
                    client = if from == server { client } else { from };
                    let to = if from == server { client } else { server };
                    let due = Instant::now() + Duration::from_micros(random.u64(60_000..140_000));
                    queue.extend(
                        (random.f32() >= 0.1).then(|| (due, (to, buffer[..size].to_vec()))),
                    );
                }
                for (_, (to, datagram)) in queue.extract_if(..Instant::now(), |_, _| true) {
                    _ = socket.send_to(&datagram, to);
                }
            }
        });
        Self {
            address,
            _alive: alive,
        }
    }
}
