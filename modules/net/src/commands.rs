//! The network's commands.

use keel::prelude::*;
use keel::standard::net::{Net, SERVER};

use crate::Network;
use crate::client::Client;
use crate::peer::Peer;
use crate::server::Server;
use crate::transport::Pass;

pub fn declare(module: &mut Declaration<Network>) {
    let doc = "The role, the address, the clients, and what was sent and dropped.";
    module.command(Command::query("net.status", doc), status);
    let doc = "Joins a server, and opens its scene.";
    module.command(Command::effect("net.connect", doc), connect);
    let doc = "Leaves the server, or on a server drops a client.";
    module.command(Command::effect("net.disconnect", doc), disconnect);
    let doc = "On a server, makes a token that admits one client.";
    module.command(Command::effect("net.token", doc), token);
    let doc = "Sends a message to the server, or from it to its clients.";
    module.command(Command::effect("net.send", doc), send);
    let doc = "On a server, gives a client authority over components.";
    module.command(Command::edit("net.delegate", doc), delegate);
    let doc = "Tells the simulation its role. The module calls it, so that it is journaled.";
    module.command(Command::edit("net.begin", doc).internal(), Network::begin);
}

#[derive(Data, Clone, Default)]
struct Whom {
    /// On a server, the client to drop.
    client: u64,
}

#[derive(Data, Clone)]
struct Admission {
    /// What `net.joined` will say of whoever uses it.
    user: String,
    /// How long it can be used.
    #[keel(default = 300, min = 1, max = 31_536_000, unit = "s")]
    seconds: u64,
}

#[derive(Data, Clone, Default)]
struct Sending {
    /// A client. Without one, a client sends to the server, and a server to all.
    to: u64,
    /// The message's name.
    #[keel(required)]
    name: String,
    /// What it carries.
    value: Value,
}

#[derive(Data, Clone, Default)]
struct Delegating {
    /// An id, or a unique name.
    #[keel(required)]
    entity: Value,
    /// The components' names.
    #[keel(required)]
    components: Vec<String>,
    /// 0 takes them back.
    #[keel(required)]
    client: u64,
}

fn status(net: &Network, _: &Context, (): ()) -> Result<Value> {
    let (session, counters) = (net.session.borrow(), &net.counters);
    let dropped = [
        ("malformed", &counters.malformed),
        ("oversized", &counters.oversized),
        ("flood", &counters.flood),
        ("unauthorized", &counters.unauthorized),
    ];
    let mut status = Value::map([
        ("role", session.role.to_value()),
        ("client", session.client.into()),
        ("clients", session.clients.to_value()),
        ("sent_bytes", counters.sent_bytes.get().into()),
        (
            "dropped",
            Value::map(dropped.map(|(why, count)| (why, count.get().into()))),
        ),
    ]);
    match &*net.peer.borrow() {
        Some(Peer::Server(server)) => {
            status.set("address", server.link.address.to_string());
            status.set("updates", server.updates);
        }
        Some(Peer::Client(client)) => status.set("error", client.error.to_value()),
        None => {}
    }
    Ok(status)
}

fn connect(net: &Network, ctx: &Context, pass: Pass) -> Result<()> {
    if net.settings.serve {
        return Err(Error::invalid(
            "this process is a server, and cannot join another",
        ));
    }
    let client = Client::open(pass.clone(), &net.settings, &net.counters)?;
    net.peer.replace(Some(Peer::Client(Box::new(client))));
    net.memory.borrow_mut().pass = Some(pass);
    net.take_role(ctx)
}

fn disconnect(net: &Network, ctx: &Context, Whom { client }: Whom) -> Result<()> {
    if net.settings.serve || client != SERVER {
        return as_server(net, |server| server.drop_client(client));
    }
    net.peer.take();
    net.memory.borrow_mut().pass = None;
    net.take_role(ctx)
}

fn as_server<T>(net: &Network, work: impl FnOnce(&Server) -> Result<T>) -> Result<T> {
    match &*net.peer.borrow() {
        Some(Peer::Server(server)) => work(server),
        _ => Err(Error::invalid(
            "this process is no server; start one with `keel run server`",
        )),
    }
}

fn token(net: &Network, _: &Context, Admission { user, seconds }: Admission) -> Result<Value> {
    let token = as_server(net, |server| server.token(&user, seconds))?;
    Ok(Value::map([("token", token.into())]))
}

fn send(net: &Network, ctx: &Context, Sending { to, name, value }: Sending) -> Result<()> {
    net.send(ctx, to, &name, value)
}

fn delegate(net: &Network, ctx: &Context, params: Delegating) -> Result<()> {
    let entity = ctx.world().resolve(&params.entity)?;
    net.delegate(ctx, entity, &params.components, params.client)
}
