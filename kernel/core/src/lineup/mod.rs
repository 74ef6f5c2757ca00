//! A set of modules that fit together, with all that follows from their manifests. Making one
//! runs no module code, and it never changes: a swap installs another.

mod order;
mod routes;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use keel_abi::kernel::Build;
use keel_abi::manifest::{Manifest, Phase, System, Topic};
use keel_abi::{Error, Result, schema};
use xxhash_rust::xxh3::xxh3_64;

use routes::Routes;

use crate::builtin;
use crate::loader::Image;
use crate::step::STEP;

/// One module of a lineup.
#[derive(Clone)]
pub struct Member {
    /// Its name in the config.
    pub name: String,
    /// The file that is watched; none if it is linked in.
    pub library: Option<PathBuf>,
    pub image: Arc<Image>,
    pub settings: Vec<u8>,
    /// One at launch, and one more after each swap.
    pub generation: u64,
}

impl Member {
    pub fn manifest(&self) -> &Manifest {
        &self.image.manifest
    }

    pub fn build(&self) -> Build {
        let manifest = self.manifest();
        let in_step = |system: &System| STEP.contains(&system.phase);
        Build {
            module: self.name.clone(),
            code: self.image.hash,
            settings: xxh3_64(&self.settings),
            simulates: manifest.simulation_state.is_some()
                || manifest.systems.iter().any(in_step)
                || manifest.exports.iter().any(|e| e.extension.is_some()),
            ..Default::default()
        }
    }
}

/// Modules are named by their position in `members`.
#[derive(Default)]
pub struct Lineup {
    /// In the config's order, from which another lineup can be made.
    pub configured: Vec<Member>,
    /// In start order.
    pub members: Vec<Member>,
    /// The modules that each one requires.
    pub requirements: Vec<Vec<usize>>,
    /// For each module, where each of its imports leads.
    pub routes: Vec<Vec<Routes>>,
    /// The provider of each service.
    pub services: HashMap<String, usize>,
    /// The modules and entries of each phase, in running order.
    pub systems: BTreeMap<Phase, Vec<(usize, u32)>>,
    /// Each command's module, and its position in that manifest.
    pub commands: BTreeMap<String, (usize, usize)>,
    /// Every module that knows each topic.
    pub topics: BTreeMap<String, Vec<(usize, Arc<Topic>)>>,
}

impl Lineup {
    pub fn plan(configured: Vec<Member>) -> Result<Self> {
        let members = order::start_order(&configured)?;
        let services = order::providers(&members)?;
        let requirements = (members.iter()).map(|member| order::requirements(member, &services));
        let routes = (members.iter()).map(|member| routes::bind(member, &members));
        Ok(Self {
            requirements: requirements.collect::<Result<_>>()?,
            routes: routes.collect::<Result<_>>()?,
            systems: systems(&members),
            commands: commands(&members)?,
            topics: topics(&members)?,
            services,
            members,
            configured,
        })
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.members.iter().position(|member| member.name == name)
    }

    pub fn member(&self, name: &str) -> Option<&Member> {
        self.position(name).map(|position| &self.members[position])
    }
}

fn systems(members: &[Member]) -> BTreeMap<Phase, Vec<(usize, u32)>> {
    let mut all = Vec::new();
    for (position, member) in members.iter().enumerate() {
        all.extend(member.manifest().systems.iter().map(|s| (s, position)));
    }
    all.sort_by_key(|(system, _)| system.order);
    let mut phases = BTreeMap::<Phase, Vec<_>>::new();
    for (system, position) in all {
        let phase = phases.entry(system.phase).or_default();
        phase.push((position, system.entry));
    }
    phases
}

fn commands(members: &[Member]) -> Result<BTreeMap<String, (usize, usize)>> {
    let mut commands = BTreeMap::new();
    for (position, member) in members.iter().enumerate() {
        for (index, command) in member.manifest().commands.iter().enumerate() {
            let other = match commands.insert(command.name.clone(), (position, index)) {
                Some((other, _)) => &*members[other].name,
                None if builtin::find(&command.name).is_some() => "kernel",
                None => continue,
            };
            return Err(Error::invalid(format_args!(
                "`{other}` and `{}` both have the command `{}`; give one its own prefix",
                member.name, command.name
            )));
        }
    }
    Ok(commands)
}

type Topics = BTreeMap<String, Vec<(usize, Arc<Topic>)>>;

fn topics(members: &[Member]) -> Result<Topics> {
    let mut topics = Topics::new();
    for (position, member) in members.iter().enumerate() {
        for topic in &member.image.topics {
            let users = topics.entry(topic.name.clone()).or_default();
            for (other, theirs) in users.iter() {
                let cause = match schema::check(&topic.ty, &theirs.ty) {
                    Err(problem) => problem.to_string(),
                    Ok(()) if topic.presentation == theirs.presentation => continue,
                    Ok(()) => "only one of them marks it `presentation`".to_owned(),
                };
                return Err(Error::invalid(format_args!(
                    "layout mismatch between `{}` and `{}` in the message `{}`: {cause}",
                    members[*other].name, member.name, topic.name
                )));
            }
            users.push((position, Arc::clone(topic)));
        }
    }
    Ok(topics)
}
