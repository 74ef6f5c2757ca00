//! A server and its clients.
//!
//! Clients are numbered from 1 as they join, and [`SERVER`] is 0. An entity has the same id on
//! every peer.

use crate::world::Component as _;
use crate::world::provider::ComponentSchema;
use crate::{Component, Context, Data, Entity, Message, Result, Value, service};

/// The server, where a peer is named.
pub const SERVER: u64 = 0;

/// The server sends this entity and its descendants to its clients, with their replicated
/// components.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[keel(name = "networked", replicated)]
pub struct Networked {
    /// Whether every client gets it, however far from their viewers it is.
    #[keel(live)]
    pub everywhere: bool,
}

/// On the server, decides what a client gets. A client that has no viewer gets everything.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "net_viewer")]
pub struct Viewer {
    /// Whose viewer it is.
    #[keel(live)]
    pub client: u64,
    /// The client gets the networked entities within this distance of the viewer.
    #[keel(live, default = 50.0, min = 0, unit = "m")]
    pub radius: f32,
    /// It gets these at any distance.
    #[keel(live)]
    pub entities: Vec<Entity>,
}

/// What this process is to the others.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// There are no others.
    #[default]
    Alone,
    /// It runs the game for its clients.
    Server,
    /// It shows a server's game, or is about to.
    Client,
}

/// The game's network. All but the first three functions are for simulation code.
#[service(name = "net", version = 1)]
pub trait Net {
    /// What this process is to the others.
    fn role(&self, ctx: &Context) -> Result<Role>;
    /// This client's number; 0 on a server, and until the client has joined.
    fn client(&self, ctx: &Context) -> Result<u64>;
    /// The clients that have joined and not left.
    fn clients(&self, ctx: &Context) -> Result<Vec<u64>>;
    /// Sends a [`NetMessage`], reliably and in order. A client's goes to the server. A server's goes
    /// to the client `to`, or with 0 to all.
    fn send(&self, ctx: &Context, to: u64, name: &str, value: Value) -> Result<()>;
    /// On the server, gives a client authority over replicated components of an entity, or with
    /// [`SERVER`] takes it back.
    fn delegate(
        &self,
        ctx: &Context,
        entity: Entity,
        components: &[String],
        client: u64,
    ) -> Result<()>;
    /// On the server, who has authority over a component.
    fn owner(&self, ctx: &Context, entity: Entity, component: &str) -> Result<u64>;
    /// On the server, writes fields of a component whoever owns it. The owner is told, and its
    /// writes that were on their way are dropped.
    fn correct(&self, ctx: &Context, entity: Entity, component: &str, fields: Value) -> Result<()>;
}

/// A client has joined. A client hears this of itself too, and of those who were there before.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq)]
#[keel(name = "net.joined")]
pub struct Joined {
    /// Its number.
    pub client: u64,
    /// On the server, the user that its connect token names.
    pub user: String,
}

/// A client has left, and the server has taken back what it owned. A client that loses its server
/// hears this of every client, itself included.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq)]
#[keel(name = "net.left")]
pub struct Left {
    /// Its number.
    pub client: u64,
}

/// What another peer passed to [`Net::send`]. A client can put anything in its name and value.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq)]
#[keel(name = "net.message")]
pub struct NetMessage {
    /// The sender, which no client can forge.
    pub from: u64,
    /// What kind of message it is, by the game's own convention.
    pub name: String,
    /// Its content.
    pub value: Value,
}

pub(crate) fn schemas() -> Vec<ComponentSchema> {
    vec![Networked::schema(), Viewer::schema()]
}
