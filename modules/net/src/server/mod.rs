//! The server: its clients' comings, goings and reports, and the updates that they are sent.

mod interest;
mod member;
mod mirror;
mod shadow;
mod view;

use std::collections::BTreeMap;
use std::net::UdpSocket;
use std::sync::Arc;

use keel::prelude::*;
use keel::standard::net::{Joined, SERVER};

use crate::Network;
use crate::arrival::Arrival;
use crate::peer::{Pace, replaying};
use crate::settings::Settings;
use crate::transport::{self, Counters, Event, Gate, Link, Order};
use crate::wire::{Note, Report};
use interest::Interest;
use member::{Member, Moment};
use mirror::Mirror;

const DEFAULT_ADDRESS: &str = "127.0.0.1:7777";

pub struct Server {
    pub link: Link,
    /// How many updates have been made.
    pub updates: u64,
    gate: Gate,
    /// By connection.
    members: BTreeMap<u64, Member>,
    /// The step in which the simulation was last sent the roster.
    told: Option<u64>,
    mirror: Mirror,
    pace: Pace,
}

#[derive(Data, Clone, Default)]
pub struct Scene {
    pub path: String,
    pub opened: u64,
}

impl Scene {
    pub fn current(ctx: &Context) -> Result<Self> {
        let current = ctx.command_now("scene.current", &Value::Null)?;
        let part = |key| current.get(key).unwrap_or(&Value::Null);
        Ok(Self {
            path: Data::from_value(part("path"))?,
            opened: Data::from_value(part("opened"))?,
        })
    }
}

fn bind(listen: Option<&str>) -> Result<UdpSocket> {
    let Some(listen) = listen else {
        return Ok(UdpSocket::bind(DEFAULT_ADDRESS).or_else(|_| UdpSocket::bind("127.0.0.1:0"))?);
    };
    let socket = UdpSocket::bind(transport::address(listen).map_err(|error| error.at("listen"))?);
    socket.map_err(|error| Error::new(error).at(format_args!("cannot listen on {listen}")))
}

impl Server {
    pub fn open(ctx: &Context, settings: &Settings, counters: &Arc<Counters>) -> Result<Self> {
        let socket = bind(settings.listen.as_deref())?;
        let key_file = settings
            .key_file
            .as_ref()
            .map(|file| ctx.project().join(file.replace('\\', "/")));
        let gate = Gate {
            key: key_file.as_deref().map(Gate::read_key).transpose()?,
            address: match &settings.public_address {
                Some(public) => {
                    transport::address(public).map_err(|error| error.at("public_address"))?
                }
                None => socket.local_addr()?,
            },
            timeout: settings.timeout,
        };
        let link = transport::listen(socket, &gate, settings.max_clients, counters)?;
        keel::info!("listening on {}", link.address);
        Ok(Self {
            link,
            updates: 0,
            gate,
            members: BTreeMap::new(),
            told: None,
            mirror: Mirror::default(),
            pace: Pace::default(),
        })
    }

    pub fn token(&self, user: &str, seconds: u64) -> Result<String> {
        if self.gate.address.ip().is_unspecified() {
            return Err(Error::invalid(
                "a token names the server's address; set `public_address`",
            ));
        }
        self.gate.token(user, seconds)
    }

    pub fn drop_client(&self, client: u64) -> Result<()> {
        let found = self
            .members
            .iter()
            .find(|(_, member)| member.joined.client == client);
        let (&connection, _) =
            found.ok_or_else(|| Error::invalid(format_args!("there is no client {client}")))?;
        self.link.order(vec![Order::Drop { connection }]);
        Ok(())
    }

    pub fn review_types(&mut self) {
        self.mirror.review_types();
    }

    fn roster(&self) -> Vec<Joined> {
        let present = self.members.values().filter(|member| member.present);
        let mut roster: Vec<Joined> = present.map(|member| member.joined.clone()).collect();
        roster.sort_by_key(|joined| joined.client);
        roster
    }

    fn tell_roster(&mut self, ctx: &Context) -> Result<()> {
        self.told = Some(ctx.time().step);
        arrive(
            ctx,
            Arrival {
                roster: Some(self.roster()),
                ..Arrival::default()
            },
        )
    }

    pub fn receive(&mut self, ctx: &Context, net: &Network) -> Result<()> {
        // A rewind, or a swap of this module, leaves the simulation with other clients.
        let known = self
            .roster()
            .iter()
            .map(|joined| &joined.client)
            .eq(&net.session.borrow().clients);
        if !known && self.told != Some(ctx.time().step) {
            self.tell_roster(ctx)?;
        }
        for event in self
            .link
            .events
            .try_iter()
            .take(self.link.events.len())
            .collect::<Vec<_>>()
        {
            match event {
                Event::Connected { connection, user } => self.admit(net, connection, user),
                Event::Message {
                    connection, bytes, ..
                } => match Report::from_bytes(&bytes) {
                    Ok(report) => self.take_report(ctx, connection, report)?,
                    Err(_) => net.counters.malformed.add(1),
                },
                Event::Lost { connection, reason } => {
                    if let Some(member) = self
                        .members
                        .remove(&connection)
                        .filter(|member| member.present)
                    {
                        keel::info!("client {} has left: {reason}", member.joined.client);
                        self.tell_roster(ctx)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn admit(&mut self, net: &Network, connection: u64, user: String) {
        let last = &mut net.memory.borrow_mut().last_client;
        *last = 1 + net
            .session
            .borrow()
            .clients
            .iter()
            .fold(*last, |last, client| last.max(*client));
        // Anyone can write a name into a token for an open server.
        let (client, user) = (*last, self.gate.key.map(|_| user).unwrap_or_default());
        self.members.insert(
            connection,
            Member::new(Joined {
                client,
                user,
                ..Default::default()
            }),
        );
    }

    fn take_report(&mut self, ctx: &Context, connection: u64, report: Report) -> Result<()> {
        let Some(member) = self.members.get_mut(&connection) else {
            return Ok(());
        };
        let from = member.joined.client;
        if let Some(reason) = report.refusal {
            keel::warn!(
                "client {from} cannot play here: {}",
                reason.chars().take(500).collect::<String>().escape_debug()
            );
            self.link.order(vec![Order::Drop { connection }]);
            let was_present = self
                .members
                .remove(&connection)
                .is_some_and(|member| member.present);
            return if was_present {
                self.tell_roster(ctx)
            } else {
                Ok(())
            };
        }
        if report.ready.is_some_and(|opening| member.enters(opening)) {
            if !std::mem::replace(&mut member.present, true) {
                keel::info!("client {from} has joined");
                self.tell_roster(ctx)?;
            }
        } else if member.present && (report.write.is_some() || report.note.is_some()) {
            let (write, notes) = (report.write, report.note.into_iter().collect());
            arrive(
                ctx,
                Arrival {
                    from,
                    write,
                    notes,
                    ..Arrival::default()
                },
            )?;
        }
        Ok(())
    }

    pub fn transmit(
        &mut self,
        ctx: &Context,
        net: &Network,
        notes: Vec<(u64, Note)>,
    ) -> Result<()> {
        for (to, note) in notes {
            let members = self.members.values_mut().filter(|member| member.present);
            (members.filter(|member| [SERVER, member.joined.client].contains(&to)))
                .for_each(|member| member.notes.push(note.clone()));
        }
        if !self.pace.is_due(ctx, net.settings.send_rate) || self.members.is_empty() {
            return Ok(());
        }
        self.updates += 1;
        let (scene, session) = (Scene::current(ctx)?, net.session.borrow());
        self.mirror.refresh(ctx, scene.opened, self.pace.time)?;
        let moment = Moment {
            time: self.pace.time,
            project: ctx.project(),
            scene,
            session: &session,
            mirror: &self.mirror,
            interest: Interest::new(ctx, &self.mirror)?,
        };
        let mut orders = Vec::new();
        for (&connection, member) in &mut self.members {
            member.serve(connection, &moment, &mut orders);
        }
        self.link.order(orders);
        Ok(())
    }
}

/// While a recording is played, the clients watch it and change nothing.
fn arrive(ctx: &Context, arrival: Arrival) -> Result<()> {
    match replaying(ctx) {
        true => Ok(()),
        false => ctx.send(&arrival),
    }
}
