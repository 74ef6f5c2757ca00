//! The senses that other modules supply.

use std::collections::BTreeMap;

use keel::Extension;
use keel::prelude::*;
use keel::standard::perception::{Observer, Sense, Stimulus};

use crate::agents::{Agent, LARGEST_CAPACITY};
use crate::eye::Eye;
use crate::memory::{Channel, Sign};
use crate::targets::{Interest, Located, Survey, keep_best};
use crate::turns::{Round, Turn};

/// How many targets an observer is shown, and how many stimuli of one sense it takes.
const MOST: usize = LARGEST_CAPACITY as usize;

/// The observers of each add-on sense in one step.
#[derive(Default)]
pub struct Inquiries(BTreeMap<String, Vec<Observer>>);

impl Inquiries {
    pub fn add(&mut self, agent: &Agent, eye: &Eye, survey: &Survey) {
        for (name, range) in &agent.senses.addons {
            let interest = Interest::of(eye.agent, &agent.senses, survey.targets);
            let covered = |target: &Located| interest.covers(target.entity, target.traits);
            let mut targets = survey.near(eye, *range, agent.mind.turns, covered);
            keep_best(&mut targets, MOST, |target| target.rank(eye));
            let nearby = targets.iter().map(|target| Stimulus {
                agent: eye.agent,
                target: target.entity,
                position: target.place.position,
                strength: 1.0,
                ..Default::default()
            });
            self.0.entry(name.clone()).or_default().push(Observer {
                agent: eye.agent,
                position: eye.position,
                forward: eye.forward,
                range: *range,
                nearby: nearby.collect(),
                ..Default::default()
            });
        }
    }
}

/// Adds what the add-ons find to the turns. One that fails or is missing finds nothing.
pub fn consult(ctx: &Context, round: &mut Round) {
    for (name, observers) in &round.inquiries.0 {
        let found = provider(ctx, name).and_then(|provider| {
            let stimuli = ctx.extension::<dyn Sense>(provider.id).sense(observers);
            let added = stimuli.and_then(|stimuli| add(name, stimuli, &mut round.turns));
            added.map_err(|error| {
                error.at(format_args!("the sense `{name}` of `{}`", provider.module))
            })
        });
        if let Err(error) = found {
            round.failure.get_or_insert(error);
        }
    }
}

pub fn provider(ctx: &Context, name: &str) -> Result<Extension> {
    let providers = ctx.extensions::<dyn Sense>()?;
    let found = providers.iter().find(|provider| provider.name == name);
    found.cloned().ok_or_else(|| {
        let known = providers.iter().map(|provider| provider.name.as_str());
        let near = keel::nearest(name, known.chain(Channel::NAMED.map(|(_, name)| name)));
        let advice = match near.filter(|near| *near != name) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "add its module to the config".to_owned(),
        };
        Error::invalid(format_args!(
            "no running module provides the sense `{name}`; {advice}"
        ))
    })
}

fn add(name: &str, mut stimuli: Vec<Stimulus>, turns: &mut [Turn]) -> Result<()> {
    if stimuli
        .iter()
        .any(|found| !found.position.is_finite() || !found.strength.is_finite())
    {
        return Err(Error::invalid(
            "a position or a strength is not a finite number",
        ));
    }
    stimuli.sort_by_key(|stimulus| stimulus.agent);
    for found in stimuli.chunk_by(|a, b| a.agent == b.agent) {
        let at = turns.binary_search_by_key(&found[0].agent, |turn| turn.agent);
        let at = at.map_err(|_| {
            Error::invalid("a stimulus is for an agent that is not among the observers")
        })?;
        turns[at]
            .signs
            .extend(found.iter().take(MOST).map(|stimulus| Sign {
                target: stimulus.target,
                channel: Channel::Addon,
                position: stimulus.position,
                strength: stimulus.strength,
                label: name.to_owned(),
                priority: None,
            }));
    }
    Ok(())
}
