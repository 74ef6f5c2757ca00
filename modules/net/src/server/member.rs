//! One client, as the server knows it.

use std::path::Path;

use keel::standard::net::Joined;

use super::Scene;
use super::interest::Interest;
use super::mirror::Mirror;
use super::view::View;
use crate::fingerprint::fingerprint;
use crate::session::Session;
use crate::transport::{Channel, Order};
use crate::wire::{Note, Update, Welcome};

/// How many seconds a client may take to open a scene. Meanwhile it holds a place, and its
/// messages pile up.
const MAX_OPENING: f64 = 120.0;

pub struct Member {
    pub joined: Joined,
    /// Whether it has ever opened a scene, and so is known to the game.
    pub present: bool,
    /// They go with its next update, behind the entities that they may name.
    pub notes: Vec<Note>,
    /// Which opening of a scene it was last welcomed to, and when.
    welcomed: Option<(u64, f64)>,
    /// Set once it has opened that scene.
    view: Option<View>,
    /// The revision of the types that it has.
    types: u64,
    roster: Vec<u64>,
}

/// What all the updates of one moment are made from.
pub struct Moment<'a> {
    pub time: f64,
    pub project: &'a Path,
    pub scene: Scene,
    pub session: &'a Session,
    pub mirror: &'a Mirror,
    pub interest: Interest<'a>,
}

impl Member {
    pub fn new(joined: Joined) -> Self {
        Self {
            joined,
            present: false,
            notes: Vec::new(),
            welcomed: None,
            view: None,
            types: 0,
            roster: Vec::new(),
        }
    }

    /// Takes its word that it has opened a scene, and says whether that was awaited.
    pub fn enters(&mut self, opening: u64) -> bool {
        let awaited = self.view.is_none() && self.welcomed.is_some_and(|(last, _)| last == opening);
        if awaited {
            self.view = Some(View::default());
        }
        awaited
    }

    pub fn serve(&mut self, connection: u64, now: &Moment, orders: &mut Vec<Order>) {
        let blank = Update {
            time: now.time,
            ..Update::default()
        };
        let mut update = blank.clone();
        self.greet(now, &mut update);
        if self.view.is_none()
            && self
                .welcomed
                .is_some_and(|(_, at)| now.time - at > MAX_OPENING)
        {
            return orders.push(Order::Drop { connection });
        }
        let motion = self.bring_up(now, &mut update);
        let send = |channel, bytes| Order::Send {
            connection,
            channel,
            bytes,
        };
        orders.extend((update != blank).then(|| send(Channel::Reliable, update.bytes())));
        orders.extend(
            motion
                .into_iter()
                .map(|packet| send(Channel::Unreliable, packet)),
        );
    }

    /// Sends the types and the scene, where they are new to it.
    fn greet(
        &mut self,
        Moment {
            time,
            project,
            scene,
            mirror,
            ..
        }: &Moment,
        update: &mut Update,
    ) {
        if std::mem::replace(&mut self.types, mirror.revision) != mirror.revision {
            update.types = Some(mirror.types.iter().map(|kind| kind.wire.clone()).collect());
        }
        if self
            .welcomed
            .is_none_or(|(opening, _)| opening != scene.opened)
        {
            (self.welcomed, self.view) = (Some((scene.opened, *time)), None);
            update.welcome = Some(Welcome {
                client: self.joined.client,
                scene: scene.path.clone(),
                fingerprint: fingerprint(project, &scene.path),
                opening: scene.opened,
            });
        }
    }

    /// Returns the packets of motion.
    fn bring_up(&mut self, now: &Moment, update: &mut Update) -> Vec<Vec<u8>> {
        let (Some(view), client, session) = (&mut self.view, self.joined.client, now.session)
        else {
            return Vec::new();
        };
        update.notes = std::mem::take(&mut self.notes);
        if self.roster != session.clients && session.clients.contains(&client) {
            self.roster.clone_from(&session.clients);
            update.roster = Some(self.roster.clone());
        }
        let delegations = session
            .delegations
            .iter()
            .filter(|_| session.scene == now.scene.opened);
        let owned: Vec<_> = delegations
            .filter(|d| d.client == client)
            .map(|d| &d.grant)
            .collect();
        let wanted = now.interest.of(client, &owned, &view.seen);
        view.bring_up(now.mirror, &now.interest.shadows, &wanted, &owned, update)
    }
}
