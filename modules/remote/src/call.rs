//! `remote.call`: the client that `keel call` runs.

use std::time::{Duration, Instant, SystemTime};

use keel::Ticket;
use keel::prelude::*;
use serde_json::json;

use crate::arguments::Arguments;
use crate::channel::{Channel, Received};
use crate::exchange::read_answer;
use crate::instance::Instance;

/// How long an engine's socket may be away, as it is while its `remote` is swapped.
const BACK_WITHIN: Duration = Duration::from_secs(5);

#[derive(Data, Clone, Default)]
pub struct Params {
    /// The command to run.
    #[keel(required)]
    method: String,
    /// Its parameters, each as `KEY=VALUE`. A value is YAML or JSON, unless the parameter is text.
    arguments: Vec<String>,
    /// Which of several engines: its process id, or its project's folder.
    instance: Option<String>,
}

/// The calls that await an answer.
#[derive(Default)]
pub struct Calls(Vec<(Ticket, Call)>);

struct Call {
    instance: Instance,
    method: String,
    /// Set until the engine has described its commands, which says how to read them.
    arguments: Option<Arguments>,
    request: String,
    channel: Option<Channel>,
    last_connected: Instant,
}

impl Calls {
    pub fn begin(&mut self, ticket: Ticket, params: Params) -> Result<()> {
        let arguments = (!params.arguments.is_empty()).then(|| Arguments::split(&params.arguments));
        let first = match arguments {
            Some(_) => "kernel.commands",
            None => &params.method,
        };
        let call = Call {
            arguments: arguments.transpose()?,
            instance: Instance::choose(params.instance.as_deref())?,
            request: request(first, &Value::Null),
            method: params.method,
            channel: None,
            last_connected: Instant::now(),
        };
        self.0.push((ticket, call));
        Ok(())
    }

    pub fn advance(&mut self, ctx: &Context) -> Result<()> {
        let mut finished = Ok(());
        self.0.retain_mut(|(ticket, call)| {
            let Some(outcome) = call.advance().transpose() else {
                return true;
            };
            finished = finished.clone().and(ctx.finish(*ticket, outcome));
            false
        });
        finished
    }
}

impl Call {
    /// The command's result, once it has come.
    fn advance(&mut self) -> Result<Option<Value>> {
        while let Some(answer) = self.receive()? {
            let result = read_answer(&answer)?;
            let Some(arguments) = self.arguments.take() else {
                return Ok(Some(result));
            };
            self.request = request(&self.method, &arguments.params(&self.method, &result)?);
            if let Some(channel) = &mut self.channel {
                channel.send(&self.request);
            }
        }
        Ok(None)
    }

    fn receive(&mut self) -> Result<Option<Vec<u8>>> {
        if self.channel.is_none() {
            self.channel = self.connect()?;
        }
        let Some(channel) = &mut self.channel else {
            return Ok(None);
        };
        // If the engine has hung up, reading says so, after any last answer.
        _ = channel.flush();
        self.last_connected = Instant::now();
        match channel.receive() {
            Received::Line(answer) => return Ok(Some(answer)),
            Received::Nothing => {}
            Received::Closed | Received::TooLong => self.channel = None,
        }
        Ok(None)
    }

    /// Connects and sends the request, which the engine knows again if it has already begun it.
    fn connect(&self) -> Result<Option<Channel>> {
        match self.instance.connect() {
            Ok(stream) => {
                let mut channel = Channel::new(stream, usize::MAX);
                channel.send(&self.request);
                Ok(Some(channel))
            }
            Err(_) if self.last_connected.elapsed() < BACK_WITHIN => Ok(None),
            Err(_) => Err(Error::new(format_args!(
                "the engine {} ended before it answered `{}`",
                self.instance, self.method
            ))),
        }
    }
}

/// A request's line, with an id that no other has.
fn request(method: &str, params: &Value) -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let id = format!("{}-{}", std::process::id(), now.as_nanos());
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string()
}
