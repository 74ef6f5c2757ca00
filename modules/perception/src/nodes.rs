//! Nodes for behavior trees.

use keel::prelude::*;
use keel::standard::behavior::{Action, Agent, Condition, Status, TreeService};
use keel::standard::perception::{Noise, Perception, Senses};

use crate::memory::{Channel, Memory};
use crate::{PerceptionModule, addons};

pub fn declare(module: &mut Declaration<PerceptionModule>) {
    module.condition::<Sees>();
    module.condition::<Hears>();
    module.condition::<Perceives>();
    module.condition::<Remembers>();
    module.action::<Recall>();
    module.action::<Forget>();
    module.action::<MakeNoise>();
    module.tree_service::<TrackPercept>();
}

/// Which of an agent's memories a node is about.
struct Wanted<'a> {
    target: Option<Entity>,
    kind: &'a str,
    sense: &'a str,
}

impl Wanted<'_> {
    /// The most important that also passes a test, as its target and position.
    fn find(
        &self,
        agent: &Agent,
        test: impl Fn(&Memory) -> bool,
    ) -> Result<Option<(Entity, Vec3)>> {
        if !self.sense.is_empty() && Channel::NAMED.iter().all(|(_, name)| *name != self.sense) {
            addons::provider(agent.context(), self.sense)?;
        }
        let perception = agent.module::<PerceptionModule>()?;
        let scene = perception.scene.borrow();
        let of_kind = |memory: &Memory| {
            let types = scene
                .targets
                .get(memory.target)
                .map_or(&[][..], |target| &target.types);
            memory.noise == self.kind || types.iter().any(|name| name == self.kind)
        };
        let mind = scene.agents.get(agent.entity()).map(|agent| &agent.mind);
        if mind.is_none() && agent.world().get::<Senses>(agent.entity())?.is_none() {
            let cause = format!("entity {} has no `senses`; add them", agent.entity());
            return Err(Error::invalid(cause));
        }
        let found = mind
            .into_iter()
            .flat_map(|mind| &mind.memories)
            .find(|memory| {
                test(memory)
                    && self.target.is_none_or(|target| target == memory.target)
                    && (self.sense.is_empty() || memory.senses().any(|name| name == self.sense))
                    && (self.kind.is_empty() || of_kind(memory))
            });
        Ok(found.map(|memory| (memory.target, memory.position)))
    }

    fn is_sensed(&self, agent: &Agent) -> Result<bool> {
        Ok(self.find(agent, |memory| memory.sensed)?.is_some())
    }
}

/// A node's struct: the parameters that say which target it is about, and then its own.
macro_rules! about_a_target {
    ($Node:ident { $($own:tt)* }) => {
        #[derive(Data, Clone, Default)]
        struct $Node {
            /// Only this target; unset for any.
            target: Option<Entity>,
            /// Only a target or a noise of this type; empty for any.
            r#type: String,
            $($own)*
        }

        impl $Node {
            fn by<'a>(&'a self, sense: &'a str) -> Wanted<'a> {
                Wanted { target: self.target, kind: &self.r#type, sense }
            }
        }
    };
}

about_a_target!(Sees {});

impl Condition for Sees {
    const NAME: &str = "sees";
    const DOC: &str = "The agent saw a target in its last turn.";
    type State = ();

    fn check(&self, agent: &Agent, (): &mut ()) -> Result<bool> {
        self.by("sight").is_sensed(agent)
    }
}

about_a_target!(Hears {});

impl Condition for Hears {
    const NAME: &str = "hears";
    const DOC: &str = "The agent heard a noise in its last turn.";
    type State = ();

    fn check(&self, agent: &Agent, (): &mut ()) -> Result<bool> {
        self.by("hearing").is_sensed(agent)
    }
}

about_a_target!(Perceives {
    /// Only by this sense, such as `touch` or `damage`; empty for any.
    sense: String,
});

impl Condition for Perceives {
    const NAME: &str = "perceives";
    const DOC: &str = "The agent sensed a target in its last turn.";
    type State = ();

    fn check(&self, agent: &Agent, (): &mut ()) -> Result<bool> {
        self.by(&self.sense).is_sensed(agent)
    }
}

about_a_target!(Remembers {
    /// Only one that last came by this sense; empty for any.
    sense: String,
    /// Only one that was sensed at most this long ago.
    #[keel(min = 0, unit = "s")]
    within: Option<f32>,
});

impl Condition for Remembers {
    const NAME: &str = "remembers";
    const DOC: &str = "The agent senses a target, or has not forgotten it yet.";
    type State = ();

    fn check(&self, agent: &Agent, (): &mut ()) -> Result<bool> {
        let recent = |memory: &Memory| {
            self.within
                .is_none_or(|most| memory.age(&agent.context().time()) <= most)
        };
        Ok(self.by(&self.sense).find(agent, recent)?.is_some())
    }
}

/// The same parameters serve a leaf and a service.
macro_rules! storing {
    ($Node:ident) => {
        about_a_target!($Node {
            /// Only one that last came by this sense; empty for any.
            sense: String,
            /// The key that gets the target, or no entity if there is none.
            #[keel(holds = "key:entity")]
            store: String,
            /// The key that gets its last known position.
            #[keel(holds = "key:vector")]
            store_position: String,
        });

        impl $Node {
            fn store(&self, agent: &Agent) -> Result<bool> {
                let found = self.by(&self.sense).find(agent, |_| true)?;
                if !self.store.is_empty() {
                    agent.set_key(
                        &self.store,
                        &found.map_or(Entity::NONE, |(target, _)| target),
                    )?;
                }
                if let Some((_, position)) = found.filter(|_| !self.store_position.is_empty()) {
                    agent.set_key(&self.store_position, &position)?;
                }
                Ok(found.is_some())
            }
        }
    };
}

storing!(Recall);

impl Action for Recall {
    const NAME: &str = "recall";
    const DOC: &str =
        "Stores the most important target that the agent senses or remembers, or fails.";
    type State = ();

    fn tick(&self, agent: &Agent, (): &mut ()) -> Result<Status> {
        self.store(agent).map(Status::from)
    }
}

storing!(TrackPercept);

impl TreeService for TrackPercept {
    const NAME: &str = "track_percept";
    const DOC: &str =
        "Keeps keys up to date with the most important target that the agent knows of.";
    type State = ();

    fn run(&self, agent: &Agent, (): &mut ()) -> Result<()> {
        self.store(agent).map(drop)
    }
}

#[derive(Data, Clone, Default)]
struct Forget {
    /// Only this target; unset for all.
    target: Option<Entity>,
}

impl Action for Forget {
    const NAME: &str = "forget";
    const DOC: &str = "The agent forgets a target at once.";
    type State = ();

    fn tick(&self, agent: &Agent, (): &mut ()) -> Result<Status> {
        let perception = agent.module::<PerceptionModule>()?;
        perception.forget(agent.context(), agent.entity(), self.target)?;
        Ok(Status::Success)
    }
}

#[derive(Data, Clone)]
struct MakeNoise {
    /// How loud it is where the agent stands.
    #[keel(default = 1.0, min = 0)]
    loudness: f32,
    /// How far it carries; 0 for each listener's `hearing_range`.
    #[keel(min = 0, unit = "m")]
    range: f32,
    /// What kind of noise it is; empty for the agent's own types.
    r#type: String,
}

impl Action for MakeNoise {
    const NAME: &str = "make_noise";
    const DOC: &str = "The agent makes a noise that others may hear.";
    type State = ();

    fn tick(&self, agent: &Agent, (): &mut ()) -> Result<Status> {
        let noise = Noise {
            source: agent.entity(),
            position: None,
            loudness: self.loudness,
            range: self.range,
            r#type: self.r#type.clone(),
            ..Default::default()
        };
        let perception = agent.module::<PerceptionModule>()?;
        perception.report_noise(agent.context(), &noise)?;
        Ok(Status::Success)
    }
}
