//! What the simulation knows of the network, and the service that it asks.

use keel::prelude::*;
use keel::standard::net::{Net, Networked, Role, SERVER};
use keel::world::provider::WorldService;

use crate::Network;
use crate::delegation::Delegation;
use crate::tracks::Tracks;
use crate::transport::MAX_CLIENT_MESSAGE;
use crate::wire::{Grant, Note};

/// A client numbers its own entities from here, and leaves all below to the server.
const FIRST_LOCAL_ID: u64 = 1 << 52;
/// What a report adds to the message in it.
const ENVELOPE: usize = 16;

#[derive(Data, Clone, Default)]
pub struct Session {
    pub role: Role,
    pub client: u64,
    pub clients: Vec<u64>,
    /// On a server, in order of entity and component.
    pub delegations: Vec<Delegation>,
    /// Which opening of a scene the delegations belong to.
    pub scene: u64,
    pub last_epoch: u64,
    /// On a client, what it has authority over.
    pub owned: Vec<Grant>,
    pub tracks: Tracks,
}

#[derive(Data, Clone, Default)]
pub struct Beginning {
    /// What this game is from now on.
    #[keel(required)]
    pub role: Role,
    /// The number that a server has given this client, if one has.
    pub client: u64,
}

impl Network {
    /// A client that has been welcomed drops its own copy of all that the server will send.
    pub fn begin(&self, ctx: &Context, Beginning { role, client }: Beginning) -> Result<()> {
        let (world, service) = (ctx.world(), ctx.service::<dyn WorldService>());
        if role != self.session.borrow().role {
            self.set_roster(ctx, Vec::new())?;
        }
        if role == Role::Client {
            service.reserve_ids(FIRST_LOCAL_ID)?;
        }
        if client != SERVER {
            world.despawn_all(&world.members(Networked::NAME)?)?;
        }
        let session = &mut *self.session.borrow_mut();
        (session.role, session.client) = (role, client);
        (session.owned, session.tracks) = Default::default();
        Ok(())
    }

    pub fn require_server(&self) -> Result<()> {
        match self.session.borrow().role {
            Role::Client => Err(Error::invalid("only the server can do this")),
            _ => Ok(()),
        }
    }

    pub fn require_client(&self, client: u64) -> Result<()> {
        match client == SERVER || self.session.borrow().clients.contains(&client) {
            true => Ok(()),
            false => Err(Error::invalid(format_args!("there is no client {client}"))),
        }
    }
}

impl Net for Network {
    fn role(&self, _: &Context) -> Result<Role> {
        Ok(self.session.borrow().role)
    }

    fn client(&self, _: &Context) -> Result<u64> {
        Ok(self.session.borrow().client)
    }

    fn clients(&self, _: &Context) -> Result<Vec<u64>> {
        Ok(self.session.borrow().clients.clone())
    }

    fn send(&self, ctx: &Context, to: u64, name: &str, value: Value) -> Result<()> {
        if to != SERVER {
            self.require_server()
                .map_err(|error| error.at("cannot send to a client"))?;
        }
        self.require_client(to)?;
        let note = Note {
            name: name.to_owned(),
            value,
        };
        if note.to_bytes().len() + ENVELOPE > MAX_CLIENT_MESSAGE {
            return Err(Error::invalid(format_args!(
                "the message `{name}` is past the limit of 64 KB"
            )));
        }
        if !crate::peer::replaying(ctx) {
            self.outbox.borrow_mut().push((to, note));
        }
        Ok(())
    }

    fn delegate(
        &self,
        ctx: &Context,
        entity: Entity,
        components: &[String],
        client: u64,
    ) -> Result<()> {
        self.require_server()?;
        self.require_client(client)?;
        self.hand_over(ctx, entity, components, client)
    }

    fn owner(&self, _: &Context, entity: Entity, component: &str) -> Result<u64> {
        self.require_server()?;
        let session = self.session.borrow();
        let found = session.find(entity, component).ok();
        Ok(found.map_or(SERVER, |at| session.delegations[at].client))
    }

    fn correct(&self, ctx: &Context, entity: Entity, component: &str, fields: Value) -> Result<()> {
        self.require_server()?;
        let world = ctx.world();
        world.canonically(|| world.set_value(entity, component, &fields))
    }
}
