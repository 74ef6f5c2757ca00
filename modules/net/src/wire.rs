//! What peers say to each other, packed as any [`Data`] is. Motion has a form of its own.

use keel::Type;
use keel::prelude::*;
use keel::world::provider::Identity;

/// Raise it with any change to this file or to `motion`. It leads each of a server's updates.
pub const VERSION: u32 = 1;

/// From the server, reliably. A client applies the parts in this order.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Update {
    /// The server's clock, in seconds. No pause or rewind stops it.
    pub time: f64,
    /// The replicated components, where they are new to the client.
    pub types: Option<Vec<Kind>>,
    pub welcome: Option<Welcome>,
    /// The clients, if they have changed.
    pub roster: Option<Vec<u64>>,
    /// Entities that come into view. Each of their components is among the `rows`.
    pub spawned: Vec<Entity>,
    pub identities: Vec<Named>,
    pub rows: Vec<Row>,
    pub rests: Vec<Rest>,
    pub grants: Vec<Grant>,
    pub despawned: Vec<Entity>,
    pub notes: Vec<Note>,
}

/// A replicated component, as the server has it.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Kind {
    pub name: String,
    pub version: u32,
    pub ty: Type,
}

/// Asks a client to open a scene, and to say when it has.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Welcome {
    pub client: u64,
    /// Its path in the project; empty for none.
    pub scene: String,
    /// The fingerprint of the server's file.
    pub fingerprint: Option<u64>,
    /// What [`Report::ready`] must repeat.
    pub opening: u64,
}

#[derive(Data, Clone, Default, PartialEq)]
pub struct Named {
    /// Whose it is.
    pub entity: Entity,
    /// Its name, tags and parent.
    pub identity: Identity,
}

/// Some fields of a component.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Row {
    pub entity: Entity,
    /// Its place among the [`Update::types`].
    pub kind: u16,
    /// Unset if the component is gone.
    pub enabled: Option<bool>,
    /// A bit for each field that `cells` holds.
    pub fields: u64,
    pub cells: Vec<u8>,
}

/// Exactly where an entity is, once it has stopped.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Rest {
    /// What has stopped.
    pub entity: Entity,
    /// Where it is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
}

/// Gives a client authority over a component, or takes it away.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Grant {
    /// Whose it is.
    pub entity: Entity,
    /// The component's name.
    pub component: String,
    /// What the client's writes must repeat. Each correction raises it, and 0 revokes.
    pub epoch: u64,
}

/// A game's own message.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Note {
    /// The message's name.
    pub name: String,
    /// What it carries.
    pub value: Value,
}

/// From a client. It names fields, so a server never reads a stranger's schema.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Report {
    /// The client has opened the scene of this [`Welcome::opening`].
    pub ready: Option<u64>,
    /// Why the client cannot play on this server.
    pub refusal: Option<String>,
    pub write: Option<Write>,
    pub note: Option<Note>,
}

/// A component, as its owner has it.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Write {
    /// The authority under which it was written.
    pub grant: Grant,
    /// Counts a client's writes, which may overtake each other.
    pub serial: u64,
    /// Null if the component is gone.
    pub fields: Value,
}

impl Update {
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = VERSION.to_bytes();
        self.pack(&mut bytes);
        bytes
    }

    pub fn read(mut bytes: &[u8]) -> Result<Self> {
        match u32::unpack(&mut bytes)? {
            VERSION => Some(Self::from_bytes(bytes)?)
                .filter(|update| update.time.is_finite())
                .ok_or_else(|| Error::invalid("the server's clock is no number")),
            other => Err(Error::invalid(format_args!(
                "the server speaks version {other} of the protocol, and this client version {VERSION}"
            ))),
        }
    }
}
