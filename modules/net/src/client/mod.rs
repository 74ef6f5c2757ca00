//! A client: it opens the server's scene, passes on the server's updates, and reports what it owns.

mod owned;
mod types;

use std::path::{Component as Part, Path};
use std::sync::Arc;

use keel::prelude::*;
use keel::standard::net::{Joined, Role};

use crate::Network;
use crate::arrival::{Arrival, News};
use crate::fingerprint::fingerprint;
use crate::peer::{Pace, REVIEW_INTERVAL};
use crate::session::Beginning;
use crate::settings::Settings;
use crate::transport::{self, Channel, Counters, Event, Link, Order, Pass};
use crate::wire::{Kind, Note, Report, Update, Welcome};
use owned::Owned;
use types::Types;

pub struct Client {
    /// Why the last connection ended or failed.
    pub error: Option<String>,
    link: Link,
    theirs: Vec<Kind>,
    types: Types,
    /// When they were last paired; unset if either side's may have changed since.
    reviewed: Option<f64>,
    /// Whether it is in the server's scene.
    welcomed: bool,
    /// Whether it has found that it cannot play there.
    refused: bool,
    owned: Owned,
    pace: Pace,
}

impl Client {
    pub fn open(pass: Pass, settings: &Settings, counters: &Arc<Counters>) -> Result<Self> {
        Ok(Self {
            error: None,
            link: transport::dial(pass, settings.timeout, counters)?,
            theirs: Vec::new(),
            types: Types::default(),
            reviewed: None,
            welcomed: false,
            refused: false,
            owned: Owned::default(),
            pace: Pace::default(),
        })
    }

    pub fn review_types(&mut self) {
        self.reviewed = None;
    }

    /// A clash that arises in play is only a warning, since the two sides seldom reload at once.
    fn pair_types(&mut self, ctx: &Context) -> Result<()> {
        if self
            .reviewed
            .is_some_and(|then| self.pace.time - then < REVIEW_INTERVAL)
        {
            return Ok(());
        }
        let types = Types::pair(&self.theirs, &ctx.world().schemas()?);
        for clash in types
            .clashes
            .iter()
            .filter(|clash| self.welcomed && !self.types.clashes.contains(clash))
        {
            keel::warn!("{clash}; it is not replicated until both have the same code");
        }
        (self.types, self.reviewed) = (types, Some(self.pace.time));
        Ok(())
    }

    pub fn receive(&mut self, ctx: &Context, net: &Network) -> Result<()> {
        for event in self
            .link
            .events
            .try_iter()
            .take(self.link.events.len())
            .collect::<Vec<_>>()
        {
            match event {
                _ if self.refused => {}
                Event::Connected { .. } => self.error = None,
                Event::Lost { reason, .. } => self.part(ctx, reason)?,
                Event::Message {
                    channel: Channel::Reliable,
                    bytes,
                    ..
                } => {
                    if let Err(error) =
                        Update::read(&bytes).and_then(|update| self.take(ctx, update))
                    {
                        self.refuse(ctx, error.to_string())?;
                    }
                }
                Event::Message { bytes: motion, .. } => match crate::motion::read(&motion) {
                    Some((time, _)) if self.welcomed => {
                        let news = Some(News {
                            time,
                            motion,
                            ..News::default()
                        });
                        ctx.send(&Arrival {
                            news,
                            ..Arrival::default()
                        })?;
                    }
                    Some(_) => {}
                    None => net.counters.malformed.add(1),
                },
            }
        }
        Ok(())
    }

    fn refuse(&mut self, ctx: &Context, reason: String) -> Result<()> {
        let report = Report {
            refusal: Some(reason.clone()),
            ..Report::default()
        };
        self.link.order(vec![
            Order::report(Channel::Reliable, &report),
            Order::Drop { connection: 0 },
        ]);
        self.refused = true;
        self.part(ctx, format!("cannot play on this server: {reason}"))
    }

    fn part(&mut self, ctx: &Context, reason: String) -> Result<()> {
        if self.error.as_ref() != Some(&reason) {
            keel::warn!("{reason}");
        }
        self.error = Some(reason);
        match std::mem::take(&mut self.welcomed) {
            true => ctx.send(&Arrival {
                roster: Some(Vec::new()),
                ..Arrival::default()
            }),
            false => Ok(()),
        }
    }

    fn take(&mut self, ctx: &Context, update: Update) -> Result<()> {
        if let Some(theirs) = update.types {
            (self.theirs, self.reviewed) = (theirs, None);
        }
        self.pair_types(ctx)?;
        if let Some(welcome) = update.welcome {
            return match self.types.clashes.first() {
                Some(clash) if !self.welcomed => Err(Error::invalid(clash)),
                _ => self.enter(ctx, &welcome),
            };
        }
        let types = &self.types;
        let components = update
            .rows
            .iter()
            .filter_map(|row| types.read(row).transpose());
        let (names, mut grants) = (types.names(), update.grants);
        grants.retain(|grant| names.contains(&grant.component));
        let news = News {
            time: update.time,
            components: components.collect::<Result<_>>()?,
            replicated: if update.spawned.is_empty() {
                Vec::new()
            } else {
                names
            },
            spawned: update.spawned,
            identities: update.identities,
            rests: update.rests,
            motion: Vec::new(),
            grants,
            despawned: update.despawned,
        };
        let joined = |client| Joined {
            client,
            ..Joined::default()
        };
        let roster = update
            .roster
            .map(|clients| clients.into_iter().map(joined).collect());
        ctx.send(&Arrival {
            roster,
            news: Some(news),
            notes: update.notes,
            ..Arrival::default()
        })
    }

    fn enter(&mut self, ctx: &Context, welcome: &Welcome) -> Result<()> {
        // What came for the last scene, or from the last server, must not land in this one.
        ctx.command("kernel.settle", &Value::Null)?;
        let scene = welcome.scene.replace('\\', "/");
        if !Path::new(&scene)
            .components()
            .all(|part| matches!(part, Part::Normal(_)))
        {
            return Err(Error::invalid(format_args!(
                "its scene `{}` is outside the project",
                scene.escape_debug()
            )));
        }
        // No refusal: a server may be mended without locking out those who have the game.
        if let (Some(theirs), Some(ours)) =
            (welcome.fingerprint, fingerprint(ctx.project(), &scene))
            && theirs != ours
        {
            keel::warn!(
                "{scene} is not the server's version of it, so entities may be missing or mixed up; update the game"
            );
        }
        let opened = match scene.is_empty() {
            true => ctx.command("scene.load", &Value::map([("text", "entities: []".into())])),
            false => ctx.command("scene.open", &Value::map([("path", scene.into())])),
        };
        opened.map_err(|error| error.at("cannot open its scene"))?;
        let beginning = Beginning {
            role: Role::Client,
            client: welcome.client,
        };
        ctx.command("net.begin", &beginning.to_value())?;
        (self.welcomed, self.owned) = (true, Owned::default());
        let ready = Report {
            ready: Some(welcome.opening),
            ..Report::default()
        };
        self.link
            .order(vec![Order::report(Channel::Reliable, &ready)]);
        Ok(())
    }

    pub fn transmit(
        &mut self,
        ctx: &Context,
        net: &Network,
        notes: Vec<(u64, Note)>,
    ) -> Result<()> {
        let due = self.pace.is_due(ctx, net.settings.send_rate);
        if !self.welcomed {
            return Ok(());
        }
        let notes = notes.into_iter().map(|(_, note)| Report {
            note: Some(note),
            ..Report::default()
        });
        let mut orders: Vec<Order> = notes
            .map(|report| Order::report(Channel::Reliable, &report))
            .collect();
        if due {
            self.pair_types(ctx)?;
            orders.extend(
                self.owned
                    .writes(ctx, &self.types, &net.session.borrow().owned)?,
            );
        }
        self.link.order(orders);
        Ok(())
    }
}
