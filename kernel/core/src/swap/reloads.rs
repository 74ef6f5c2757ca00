//! Turns changed files and reload commands into transactions, one at a time.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use keel_abi::kernel::{FileChanged, Ticket};
use keel_abi::manifest::Phase;
use keel_abi::{Error, ErrorKind, Value};

use super::prepare::{Order, Prepared, Tried, Workshop};
use super::recovery::first_line;
use crate::bus::Parcel;
use crate::config::Config;
use crate::kernel::{Kernel, Post};
use crate::lineup::Lineup;

struct Request {
    order: Order,
    ticket: Option<Ticket>,
}

pub struct Reloads {
    pub workshop: Arc<Workshop>,
    queue: VecDeque<Request>,
    /// The request being prepared, and the lineup that it started from.
    underway: Option<(Request, Rc<Lineup>)>,
    tried: Tried,
    /// Builds that didn't fit the config or the other modules. They are tried with the next change.
    misfits: BTreeSet<String>,
    /// Why the config on disk was refused, perhaps only for want of another file.
    refused_config: Option<Error>,
    /// Whether any swap has been tried since the launch.
    pub(super) begun: bool,
    /// Why each module's latest build is not the one that runs.
    pub(super) refusals: BTreeMap<String, String>,
}

impl Reloads {
    pub fn new(workshop: Workshop, tried: Tried) -> Self {
        Self {
            workshop: Arc::new(workshop),
            queue: VecDeque::new(),
            underway: None,
            tried,
            misfits: BTreeSet::new(),
            refused_config: None,
            begun: false,
            refusals: BTreeMap::new(),
        }
    }

    pub fn refusal(&self, module: &str) -> Option<String> {
        self.refusals.get(module).cloned()
    }

    pub fn has_work(&self) -> bool {
        self.underway.is_none() && !self.queue.is_empty()
    }
}

impl Kernel {
    pub fn request_reload(&self, mut order: Order) -> Ticket {
        let opened = self.commands.borrow_mut().open(None);
        let (reloads, ticket) = (&mut *self.reloads.borrow_mut(), Some(opened));
        if order.config {
            order.modules.extend(reloads.misfits.iter().cloned());
        }
        reloads.queue.push_back(Request { order, ticket });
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
            self.enqueue(Parcel::of(&FileChanged {
                path,
                ..Default::default()
            }));
        }
        if !settled.is_empty() {
            self.queue_changes(&settled.into_iter().map(|(path, _)| path).collect());
        }
        let reloads = &mut *self.reloads.borrow_mut();
        if let Some(request) = reloads.queue.pop_front_if(|_| reloads.underway.is_none()) {
            let lineup = Rc::clone(&self.cast().lineup);
            let (order, running) = (request.order.clone(), lineup.configured.clone());
            let config = (!order.config).then(|| self.config());
            let mut tried = reloads.tried.clone();
            tried.retain(|name, _| !reloads.misfits.contains(name));
            let (workshop, posts) = (Arc::clone(&reloads.workshop), self.posts.clone());
            reloads.underway = Some((request, lineup));
            reloads.workshop.loader.run(move || {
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
        let mut extensions = paths.iter().filter_map(|path| path.extension()?.to_str());
        let retry = reloads.refused_config.is_some()
            && extensions.any(|extension| [DLL_EXTENSION, "yaml", "yml"].contains(&extension));
        let found = cast.lineup.members.iter().map(|m| (&m.name, &m.library));
        let named = config.modules.iter().map(|m| (&m.name, &m.library));
        let rebuilt = (found.chain(named)).filter(|(_, file)| file.as_ref().is_some_and(changed));
        let mut order = Order {
            config: retry || config.files.iter().any(changed),
            modules: rebuilt.map(|(name, _)| name.clone()).collect(),
            forced: false,
        };
        if order == Order::default() {
            return;
        }
        order.modules.extend(reloads.misfits.iter().cloned());
        if reloads.queue.iter().all(|request| request.order != order) {
            let ticket = None;
            reloads.queue.push_back(Request { order, ticket });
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
        let (began, Request { order, mut ticket }) = (Instant::now(), request);
        let lineup = prepared.members.and_then(Lineup::plan);
        let outcome = lineup.and_then(|lineup| self.swap(lineup, prepared.config.clone()));
        (prepared.config.iter()).for_each(|config| self.watch_sources(config));
        if outcome.is_err() && order.parts().len() > 1 {
            // One bad build or edit must not hold back the others.
            for order in order.parts().into_iter().rev() {
                let ticket = ticket.take();
                (self.reloads.borrow_mut().queue).push_front(Request { order, ticket });
            }
            return;
        }
        self.conclude(&order, prepared.tried, outcome.as_ref().err());
        if outcome.is_ok() {
            self.run_phase(Phase::Ready);
        }
        let (mut reply, lineup) = (Value::Null, &self.cast().lineup);
        let forced = order.modules.first().filter(|_| order.forced);
        if let Some(member) = forced.and_then(|name| lineup.member(name)) {
            reply.set("generation", member.generation);
        }
        reply.set("stall_ms", began.elapsed().as_secs_f64() * 1e3);
        if let Some(ticket) = ticket {
            (self.commands.borrow_mut()).finish(ticket, outcome.map(|()| reply));
        }
    }

    /// Remembers how an order went, and reports a refusal that is news.
    fn conclude(&self, order: &Order, tried: Tried, error: Option<&Error>) {
        let reloads = &mut *self.reloads.borrow_mut();
        let misfit = error.is_some_and(|error| error.kind() == ErrorKind::Invalid);
        let text = error.map(Error::to_string);
        let (report, mut repeated) = (text.as_deref().map(first_line), false);
        if order.config {
            let before = std::mem::replace(&mut reloads.refused_config, error.cloned());
            repeated = before.as_ref() == error;
        }
        for name in &order.modules {
            reloads.misfits.remove(name);
            reloads.misfits.extend(misfit.then(|| name.clone()));
            if let Some((line, _)) = report {
                let before = reloads.refusals.insert(name.clone(), line.to_owned());
                let same_build = reloads.tried.get(name) == tried.get(name);
                repeated = same_build && before.as_deref() == Some(line);
            }
        }
        reloads.tried.extend(tried);
        if let Some((line, backtrace)) = report.filter(|_| !repeated) {
            tracing::error!("{line}. The game runs on as it was{backtrace}");
        }
    }
}

/// The file behind any links.
fn target_of(file: &Path) -> PathBuf {
    dunce::canonicalize(file).unwrap_or_else(|_| file.to_owned())
}
