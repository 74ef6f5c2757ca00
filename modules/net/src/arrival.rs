//! What comes from the network into the simulation, as one journaled message.

use keel::prelude::*;
use keel::standard::net::{Joined, Left, NetMessage, Role};
use keel::world::provider::{Identity, WorldService};

use crate::Network;
use crate::wire::{Grant, Named, Note, Rest, Write};

/// What a peer has sent, as a replay stores it. Games listen to `net.joined`, `net.left` and
/// `net.message` instead.
#[derive(Message, Clone, Default)]
#[keel(name = "net.arrived")]
pub struct Arrival {
    /// The peer that sent it.
    pub from: u64,
    /// All the clients there are now.
    pub roster: Option<Vec<Joined>>,
    /// On a server: an owner's component.
    pub write: Option<Write>,
    /// On a client: what the server's world has done.
    pub news: Option<News>,
    /// The game's own messages.
    pub notes: Vec<Note>,
}

/// A server's update, in the client's own schemas.
#[derive(Data, Clone, Default)]
pub struct News {
    /// When it happened, on the server's clock.
    pub time: f64,
    /// The entities that came.
    pub spawned: Vec<Entity>,
    /// With any of those: the components that the server has the say over.
    pub replicated: Vec<String>,
    /// The names, tags and parents that changed.
    pub identities: Vec<Named>,
    /// The components that changed.
    pub components: Vec<Written>,
    /// The entities that stopped moving.
    pub rests: Vec<Rest>,
    /// A packet of `motion`.
    pub motion: Vec<u8>,
    /// The changes of authority.
    pub grants: Vec<Grant>,
    /// The entities that went.
    pub despawned: Vec<Entity>,
}

#[derive(Data, Clone, Default)]
pub struct Written {
    /// Whose it is.
    pub entity: Entity,
    /// The component's name.
    pub component: String,
    /// Null if the component is gone.
    pub fields: Value,
}

/// Writes some fields of a component, or with null removes it.
pub fn put(ctx: &Context, entity: Entity, component: &str, fields: &Value) -> Result<()> {
    match fields {
        Value::Null => ctx.service::<dyn WorldService>().remove(component, entity),
        fields => ctx.world().set_value(entity, component, fields),
    }
}

impl Network {
    pub fn arrive(&self, ctx: &Context, arrival: Arrival) -> Result<()> {
        let Arrival {
            from,
            roster,
            write,
            news,
            notes,
        } = arrival;
        roster.map_or(Ok(()), |roster| self.set_roster(ctx, roster))?;
        write.map_or(Ok(()), |write| self.take_write(ctx, from, write))?;
        let taken = news.map_or(Ok(()), |news| {
            ctx.world().canonically(|| self.take_news(ctx, news))
        });
        for Note { name, value } in notes {
            ctx.send(&NetMessage {
                from,
                name,
                value,
                ..Default::default()
            })?;
        }
        taken
    }

    pub fn set_roster(&self, ctx: &Context, roster: Vec<Joined>) -> Result<()> {
        let now: Vec<u64> = roster.iter().map(|joined| joined.client).collect();
        let before = std::mem::replace(&mut self.session.borrow_mut().clients, now.clone());
        for &client in before.iter().filter(|client| !now.contains(client)) {
            self.take_back(ctx, client)?;
            ctx.send(&Left {
                client,
                ..Default::default()
            })?;
        }
        let session = &mut *self.session.borrow_mut();
        if session.role == Role::Client && roster.is_empty() {
            session.client = 0;
            for grant in std::mem::take(&mut session.owned) {
                ctx.service::<dyn WorldService>().set_authority(
                    &grant.component,
                    grant.entity,
                    false,
                )?;
            }
        }
        let mut new = roster
            .iter()
            .filter(|joined| !before.contains(&joined.client));
        new.try_for_each(|joined| ctx.send(joined))
    }

    /// One part that the world refuses does not cost the others.
    fn take_news(&self, ctx: &Context, news: News) -> Result<()> {
        let (world, session) = (
            ctx.service::<dyn WorldService>(),
            &mut *self.session.borrow_mut(),
        );
        let mut outcome = clear_places(ctx, &news).and(identify(ctx, news.identities));
        session.tracks.hear(news.time);
        (session.owned).retain(|grant| news.spawned.binary_search(&grant.entity).is_err());
        for Written {
            entity,
            component,
            fields,
        } in &news.components
        {
            let own = |grant: &Grant| (grant.entity, &grant.component) == (*entity, component);
            let held = world.set_authority(component, *entity, session.owned.iter().any(own));
            let written = held.and_then(|()| put(ctx, *entity, component, fields));
            outcome = outcome.and(
                written.map_err(|error| error.at(format_args!("the server's entity {entity}"))),
            );
            if component == Transform::NAME
                && (fields.get("position").is_some() || *fields == Value::Null)
            {
                session
                    .tracks
                    .restart(*entity, news.time, ctx.world().get(*entity)?);
            }
        }
        for grant in news.grants {
            outcome =
                outcome.and(world.set_authority(&grant.component, grant.entity, grant.epoch != 0));
            (session.owned)
                .retain(|old| (old.entity, &old.component) != (grant.entity, &grant.component));
            if grant.epoch != 0 && grant.component == Transform::NAME {
                session.tracks.forget(&[grant.entity]);
            }
            session.owned.extend((grant.epoch != 0).then_some(grant));
        }
        session.tracks.add(news.time, &news.rests, true);
        if let Some((time, poses)) = crate::motion::read(&news.motion) {
            session.tracks.add(time, &poses, false);
        }
        session.tracks.forget(&news.despawned);
        session
            .owned
            .retain(|grant| !news.despawned.contains(&grant.entity));
        outcome.and(world.despawn(&news.despawned))
    }
}

/// Makes the entities that come into view. One that is there already loses what it has of the
/// server's components.
fn clear_places(ctx: &Context, news: &News) -> Result<()> {
    let world = ctx.service::<dyn WorldService>();
    for entity in &news.spawned {
        if ctx.world().exists(*entity)? {
            (news.replicated.iter()).try_for_each(|component| world.remove(component, *entity))?;
        }
    }
    world.spawn_at(&news.spawned)
}

/// In two passes, since a child may have become its former parent's parent.
fn identify(ctx: &Context, identities: Vec<Named>) -> Result<()> {
    let world = ctx.service::<dyn WorldService>();
    for named in &identities {
        world.set_identity(named.entity, Identity::default())?;
    }
    (identities.into_iter()).try_for_each(|named| world.set_identity(named.entity, named.identity))
}
