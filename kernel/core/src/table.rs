//! The functions that the kernel offers to modules.

use std::io::Write;
use std::path::Path;

use keel_abi::kernel::{
    self as table, Build, Caller, Extension, Failure, Input, Launch, Moment, Outcome, Snapshot,
    Ticket, Time,
};
use keel_abi::{Error, ErrorKind, Malformed, Result, Value};

use crate::bus::Parcel;
use crate::kernel::Kernel;

impl table::Kernel for &Kernel {
    fn launch(&self, caller: &Caller) -> Result<Launch> {
        let config = self.config();
        Ok(Launch {
            module: self.cast().seats[caller.0].name.clone(),
            project: config.project.to_string_lossy().into_owned(),
            scene: config.scene.clone(),
            seed: self.seed.get(),
            console: self.console.borrow().is_some(),
            ..Default::default()
        })
    }

    fn settings(&self, caller: &Caller) -> Result<Vec<u8>> {
        Ok(self.cast().lineup.members[caller.0].settings.clone())
    }

    fn time(&self, _: &Caller) -> Result<Time> {
        Ok(Time {
            simulating: self.simulating.get(),
            muted: self.muted.get(),
            replaying: self.replaying() || !self.journal.borrow().future.is_empty(),
            ..self.clock.borrow().time()
        })
    }

    fn provides(&self, _: &Caller, service: &str) -> Result<bool> {
        let cast = self.cast();
        let provider = cast.lineup.services.get(service);
        Ok(provider.is_some_and(|position| cast.seats[*position].running()))
    }

    fn extensions(&self, caller: &Caller, service: &str) -> Result<Vec<Extension>> {
        let cast = self.cast();
        let mut imports = cast.lineup.members[caller.0].manifest().imports.iter();
        let Some(import) = imports.position(|import| import.table.service == service) else {
            let cause = format_args!("the module lists `{service}` without declaring it");
            return Err(Error::invalid(format_args!("{cause}; add `uses`")));
        };
        let extensions = cast.lineup.routes[caller.0][import]
            .iter()
            .filter_map(|route| {
                let (position, export) = route.export?;
                let export = &cast.lineup.members[position].manifest().exports[export];
                let seat = Some(&cast.seats[position]).filter(|seat| seat.running())?;
                Some(Extension {
                    id: route.id,
                    module: seat.name.clone(),
                    name: export.extension.clone()?,
                    info: export.info.clone(),
                    lineage: seat.lineage.get(),
                    leaving: seat.leaving.get(),
                    ..Default::default()
                })
            });
        Ok(extensions.collect())
    }

    fn send(&self, caller: &Caller, topic: u32, count: u32, messages: &[u8]) -> Result<()> {
        let cast = self.cast();
        let topics = &cast.lineup.members[caller.0].image.topics;
        let topic = topics.get(topic as usize).ok_or(Malformed)?;
        self.send_parcel(Parcel::new(topic, count, messages))
    }

    fn command(&self, _: &Caller, name: &str, params: &Value) -> Result<Outcome> {
        self.run_command(name, params)
    }

    fn poll(&self, _: &Caller, ticket: Ticket) -> Result<Option<Value>> {
        self.commands.borrow_mut().poll(ticket)
    }

    fn finish(&self, _: &Caller, at: Ticket, value: &Value, error: Option<Failure>) -> Result<()> {
        let result = match error {
            Some(Failure { kind, message }) => Err(Error::of(kind, message)),
            None => Ok(value.clone()),
        };
        self.commands.borrow_mut().finish(at, result);
        Ok(())
    }

    fn watch(&self, _: &Caller, folder: &str) -> Result<()> {
        self.watcher.borrow_mut().watch_tree(Path::new(folder))
    }

    fn snapshot(&self, _: &Caller) -> Result<Snapshot> {
        self.take_snapshot()
    }

    fn replay(&self, _: &Caller, from: Snapshot, inputs: Vec<Input>, until: u64) -> Result<Ticket> {
        self.request_restore(from.into(), inputs, until)
    }

    fn end_replay(&self, _: &Caller) -> Result<()> {
        let journal = &mut *self.journal.borrow_mut();
        (journal.future, journal.until) = Default::default();
        Ok(())
    }

    fn hurry(&self, _: &Caller, until: u64, muted: bool) -> Result<()> {
        self.commands.borrow_mut().hurry = Some((until, muted));
        Ok(())
    }

    fn audit(&self, _: &Caller, on: bool) -> Result<()> {
        self.auditing.set(on);
        Ok(())
    }

    fn builds(&self, _: &Caller) -> Result<Vec<Build>> {
        let cast = self.cast();
        let running =
            (cast.lineup.members.iter().zip(&cast.seats)).filter(|(_, seat)| seat.running());
        Ok(running.map(|(member, _)| member.build()).collect())
    }

    fn run_folder(&self, _: &Caller, parent: &str) -> Result<String> {
        let folder = self.pulse.folder(Path::new(parent))?;
        Ok(folder.to_string_lossy().into_owned())
    }

    fn keep_journal(&self, caller: &Caller, from: Option<u64>) -> Result<()> {
        let name = &self.cast().seats[caller.0].name;
        self.journal.borrow_mut().keep_for(name, from);
        Ok(())
    }

    fn journal(&self, _: &Caller, since: Moment) -> Result<Vec<Input>> {
        Ok(self.journal.borrow().since(since))
    }

    fn read_line(&self, caller: &Caller) -> Result<Option<String>> {
        let mut console = self.console.borrow_mut();
        let over = || Error::of(ErrorKind::Absent, "there is no more input");
        let console = console.as_mut().ok_or_else(over)?;
        console.reader = Some(self.cast().seats[caller.0].clone());
        match console.lines.pop_front() {
            None if console.ended => Err(over()),
            line => Ok(line),
        }
    }

    fn write_line(&self, _: &Caller, line: &str) -> Result<()> {
        let mut console = self.console.borrow_mut();
        let absent = || Error::of(ErrorKind::Absent, "standard output is lent only with --rpc");
        let output = &mut console.as_mut().ok_or_else(absent)?.output;
        output.write_all(format!("{line}\n").as_bytes())?;
        Ok(output.flush()?)
    }
}
