//! Turns changed files and reload commands into transactions, one at a time.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use keel_abi::kernel::{FileChanged, Ticket};
use keel_abi::manifest::Phase;
use keel_abi::{Error, Result, Value};

use super::prepare::{Order, Prepared, Tried, Workshop};
use super::recovery::first_line;
use crate::bus::Parcel;
use crate::config::Config;
use crate::kernel::{Kernel, Post};
use crate::lineup::Lineup;
use crate::workers::Workers;

struct Request {
    order: Order,
    ticket: Option<Ticket>,
}

pub struct Reloads {
    pub workshop: Arc<Workshop>,
    /// A thread of its own, so that a swap never queues behind modules' jobs.
    loader: Workers,
    queue: VecDeque<Request>,
    /// The request being prepared, and the lineup that it started from.
    underway: Option<(Request, Rc<Lineup>)>,
    tried: Tried,
    /// Builds that didn't fit the other modules. They are tried again with the next that changes.
    misfits: BTreeSet<String>,
    /// The files of a config edit that was refused, perhaps only for want of a library.
    refused_config: Option<(Vec<PathBuf>, Error)>,
    /// Why each module's latest build is not the one that runs.
    pub(super) refusals: BTreeMap<String, String>,
}

impl Reloads {
    pub fn new(workshop: Workshop, tried: Tried) -> Result<Self> {
        Ok(Self {
            workshop: Arc::new(workshop),
            loader: Workers::start("keel-loader", 1)?,
            queue: VecDeque::new(),
            underway: None,
            tried,
            misfits: BTreeSet::new(),
            refused_config: None,
            refusals: BTreeMap::new(),
        })
    }

    pub fn refusal(&self, module: &str) -> Option<String> {
        self.refusals.get(module).cloned()
    }

    pub fn has_work(&self) -> bool {
        self.underway.is_none() && !self.queue.is_empty()
    }

    fn push(&mut self, order: Order) {
        if !self.queue.iter().any(|request| request.order == order) {
            let ticket = None;
            self.queue.push_back(Request { order, ticket });
        }
    }
}

impl Kernel {
    pub fn request_reload(&self, order: Order) -> Ticket {
        let opened = self.commands.borrow_mut().open(None);
        let ticket = Some(opened);
        (self.reloads.borrow_mut().queue).push_back(Request { order, ticket });
        opened
    }

    /// Watches all that a config and the running modules were read from.
    pub fn watch_sources(&self, config: &Config) {
        let lineup = Rc::clone(&self.cast().lineup);
        let named = config.modules.iter().flat_map(|module| &module.library);
        let found = lineup.members.iter().flat_map(|member| &member.library);
        let files = config.files.iter().chain(named).chain(found);
        let files = files.flat_map(|file| [file.clone(), target_of(file)]);
        let folders = files.filter_map(|file| file.parent().map(Path::to_owned));
        for folder in folders.chain(config.library_paths.iter().cloned()) {
            self.watcher.borrow_mut().watch_folder(&folder);
        }
    }

    /// Acts on the files that have changed, and starts preparing the next request.
    pub fn tend_reloads(&self) {
        let settled = self.watcher.borrow_mut().settled();
        for (path, _) in settled.iter().filter(|(_, for_modules)| *for_modules) {
            let path = path.to_string_lossy().into_owned();
            self.enqueue(Parcel::of(&FileChanged { path }));
        }
        if !settled.is_empty() {
            self.queue_changes(&settled.into_iter().map(|(path, _)| path).collect());
        }
        let reloads = &mut *self.reloads.borrow_mut();
        if let Some(request) = reloads.queue.pop_front_if(|_| reloads.underway.is_none()) {
            let lineup = Rc::clone(&self.cast().lineup);
            let (order, running) = (request.order.clone(), lineup.configured.clone());
            let config = (order != Order::Config).then(|| self.config());
            let mut tried = reloads.tried.clone();
            tried.retain(|name, _| !reloads.misfits.contains(name));
            let (workshop, posts) = (Arc::clone(&reloads.workshop), self.posts.clone());
            reloads.underway = Some((request, lineup));
            reloads.loader.run(move || {
                let prepared = workshop.prepare(&order, config, &running, tried);
                drop(running);
                _ = posts.send(Post::Prepared(Box::new(prepared)));
            });
        }
    }

    fn queue_changes(&self, paths: &BTreeSet<PathBuf>) {
        let changed = |file: &PathBuf| paths.contains(file) || paths.contains(&target_of(file));
        let (config, cast) = (self.config(), self.cast());
        let reloads = &mut *self.reloads.borrow_mut();
        let any_library = paths
            .iter()
            .any(|p| p.extension() == Some(DLL_EXTENSION.as_ref()));
        let retry = (reloads.refused_config.as_ref())
            .is_some_and(|(files, _)| any_library || files.iter().any(changed));
        let members = cast.lineup.members.iter();
        let rebuilt = members.filter(|member| member.library.as_ref().is_some_and(changed));
        let rebuilt: BTreeSet<String> = rebuilt.map(|member| member.name.clone()).collect();
        if !rebuilt.is_empty() {
            reloads.push(Order::Changed(
                rebuilt.union(&reloads.misfits).cloned().collect(),
            ));
        }
        if retry || config.files.iter().any(changed) {
            reloads.push(Order::Config);
        }
    }

    /// The main thread's half of a request.
    pub fn complete_reload(&self, prepared: Prepared) {
        let Some((request, began_with)) = self.reloads.borrow_mut().underway.take() else {
            return;
        };
        if !Rc::ptr_eq(&began_with, &self.cast().lineup) {
            // A rollback came between.
            return self.reloads.borrow_mut().queue.push_front(request);
        }
        let began = Instant::now();
        let loaded = prepared.members.is_ok();
        let lineup = prepared.members.and_then(Lineup::plan);
        let misfit = loaded && lineup.is_err();
        let outcome = lineup.and_then(|lineup| self.swap(lineup, prepared.config.clone()));
        prepared
            .config
            .iter()
            .for_each(|config| self.watch_sources(config));
        if let (Err(_), names @ [_, _, ..]) = (&outcome, request.order.modules()) {
            // One bad build must not hold back the others.
            let mut reloads = self.reloads.borrow_mut();
            return (names.iter())
                .for_each(|name| reloads.push(Order::Changed(vec![name.clone()])));
        }
        self.reloads.borrow_mut().tried.extend(prepared.tried);
        self.conclude(&request, &outcome, misfit, prepared.config.as_deref());
        if outcome.is_ok()
            && let Err(error) = self.try_phase(Phase::Ready)
        {
            tracing::error!("{error}");
        }
        if let Some(ticket) = request.ticket {
            let mut reply = Value::Null;
            if let Order::Forced(name) = &request.order {
                let generation = self
                    .cast()
                    .lineup
                    .member(name)
                    .map(|member| member.generation);
                reply.set("generation", generation.unwrap_or_default());
            }
            reply.set("stall_ms", began.elapsed().as_secs_f64() * 1e3);
            self.commands
                .borrow_mut()
                .finish(ticket, outcome.map(|()| reply));
        }
    }

    /// Remembers how a request went, and reports a refusal that is news.
    fn conclude(
        &self,
        request: &Request,
        outcome: &Result<()>,
        misfit: bool,
        read: Option<&Config>,
    ) {
        let reloads = &mut *self.reloads.borrow_mut();
        let error = outcome.as_ref().err();
        let mut repeated = false;
        if request.order == Order::Config {
            let files = read.map(|config| config.files.clone()).unwrap_or_default();
            let refused = error.map(|error| (files, error.clone()));
            let before = std::mem::replace(&mut reloads.refused_config, refused);
            repeated = before.as_ref().map(|(_, error)| error) == error;
        }
        for name in request.order.modules() {
            reloads.misfits.remove(name);
            reloads.misfits.extend(misfit.then(|| name.clone()));
            if let Some(error) = error.map(Error::to_string) {
                repeated = reloads.refusals.insert(name.clone(), error.clone()) == Some(error);
            }
        }
        if let Some(error) = error.filter(|_| !repeated) {
            let text = error.to_string();
            let (line, backtrace) = first_line(&text);
            tracing::error!("{line}. The game runs on as it was{backtrace}");
        }
    }
}

/// The file behind any links.
fn target_of(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or_else(|_| file.to_owned())
}
