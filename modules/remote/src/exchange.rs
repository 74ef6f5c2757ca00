//! One line of JSON-RPC 2.0, from its text to its answer.

use std::time::Instant;

use keel::prelude::*;
use keel::{Reply, Ticket};
use serde_json::Value as Json;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const COMMAND_FAILED: i32 = -32000;
const UNSUPPORTED: i32 = -32001;

/// The requests of one line and their answers so far. It is plain data, so a swap hands it over.
#[derive(Data, Clone, Default)]
pub struct Exchange {
    batch: bool,
    /// The next one is last.
    requests: Vec<Request>,
    /// Set while the next request's command runs.
    ticket: Option<Ticket>,
    answers: Vec<String>,
}

#[derive(Data, Clone, Default)]
struct Request {
    /// As JSON. A notification has none.
    id: Option<String>,
    method: String,
    params: Value,
    /// Why it can't be run.
    fault: Option<Fault>,
}

#[derive(Data, Clone, Default)]
struct Fault {
    code: i32,
    message: String,
}

impl Exchange {
    /// Reads a line. A blank one holds no request.
    pub fn read(line: &[u8]) -> Self {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        if line.trim_ascii().is_empty() {
            return Self::default();
        }
        match serde_json::from_slice(line) {
            Err(error) => {
                let message = format!("the line is not JSON ({error}); send one request a line");
                Self::of(Request::faulty(PARSE_ERROR, message))
            }
            Ok(Json::Array(batch)) if batch.is_empty() => Self::refusal("the batch is empty"),
            Ok(Json::Array(batch)) => Self {
                batch: true,
                requests: batch.into_iter().rev().map(Request::read).collect(),
                ..Self::default()
            },
            Ok(request) => Self::of(Request::read(request)),
        }
    }

    /// The answer to a line that is not a request.
    pub fn refusal(message: impl ToString) -> Self {
        Self::of(Request::faulty(INVALID_REQUEST, message))
    }

    fn of(request: Request) -> Self {
        Self {
            requests: vec![request],
            ..Self::default()
        }
    }

    /// Runs the requests in order, and at least one. Returns whether all have finished.
    pub fn advance(&mut self, ctx: &Context, deadline: Instant) -> bool {
        while let Some(request) = self.requests.last() {
            let Some(outcome) = request.run(ctx, &mut self.ticket).transpose() else {
                break;
            };
            self.answers.extend(request.answer(outcome));
            self.ticket = None;
            self.requests.pop();
            if Instant::now() > deadline {
                break;
            }
        }
        self.requests.is_empty()
    }

    /// The line to send back. Notifications have none.
    pub fn answer(&self) -> Option<String> {
        let answers = (!self.answers.is_empty()).then(|| self.answers.join(","))?;
        Some(match self.batch {
            true => format!("[{answers}]"),
            false => answers,
        })
    }
}

impl Request {
    fn read(request: Json) -> Self {
        let Json::Object(mut members) = request else {
            return Self::faulty(INVALID_REQUEST, "a request is an object with a `method`");
        };
        let id = match members.remove("id") {
            None => None,
            Some(id @ (Json::Null | Json::Number(_) | Json::String(_))) => Some(id.to_string()),
            Some(_) => return Self::faulty(INVALID_REQUEST, "`id` must be a number or a string"),
        };
        let invalid = |message| Self {
            id: Some(id.clone().unwrap_or_else(|| Json::Null.to_string())),
            ..Self::faulty(INVALID_REQUEST, message)
        };
        if members.get("jsonrpc").is_some_and(|given| given != "2.0") {
            return invalid("`jsonrpc` must be \"2.0\"");
        }
        let Some(Json::String(method)) = members.remove("method") else {
            return invalid("the request needs a `method`: a command's name, as a string");
        };
        let by_name = "`params` must be an object of `\"name\": value`";
        let params = match members.remove("params").unwrap_or_default() {
            Json::Null => Ok(Value::Map(Vec::new())),
            Json::Array(items) if items.is_empty() => Ok(Value::Map(Vec::new())),
            Json::Array(_) => Err(Fault::new(INVALID_PARAMS, by_name)),
            params @ Json::Object(_) => {
                serde_json::from_value(params).map_err(|error| Fault::new(INVALID_PARAMS, error))
            }
            _ => return invalid(by_name),
        };
        Self {
            id,
            method,
            fault: params.as_ref().err().cloned(),
            params: params.unwrap_or_default(),
        }
    }

    fn faulty(code: i32, message: impl ToString) -> Self {
        Self {
            id: Some(Json::Null.to_string()),
            fault: Some(Fault::new(code, message)),
            ..Self::default()
        }
    }

    /// Starts the command, or asks after the one that `ticket` stands for.
    fn run(&self, ctx: &Context, ticket: &mut Option<Ticket>) -> Result<Option<Value>, Fault> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let awaited = match *ticket {
            Some(awaited) => awaited,
            None => match ctx.command(&self.method, &self.params) {
                Ok(Reply::Done(result)) => return Ok(Some(result)),
                Ok(Reply::Later(later)) => *ticket.insert(later),
                Err(error) if error.kind() == ErrorKind::Absent => {
                    return Err(Fault::new(METHOD_NOT_FOUND, error));
                }
                Err(error) => return Err(Fault::of_command(&error)),
            },
        };
        ctx.poll(awaited).map_err(|error| Fault::of_command(&error))
    }

    fn answer(&self, outcome: Result<Value, Fault>) -> Option<String> {
        let Some(id) = &self.id else {
            if let Err(fault) = outcome {
                keel::warn!("{}: {}", self.method, fault.message);
            }
            return None;
        };
        let (member, content) = match outcome {
            Ok(result) => ("result", result),
            Err(fault) => ("error", fault.to_value()),
        };
        let content = serde_json::to_string(&content).expect("a value's keys are text");
        Some(format!(
            r#"{{"jsonrpc":"2.0","id":{id},"{member}":{content}}}"#
        ))
    }
}

impl Fault {
    fn new(code: i32, message: impl ToString) -> Self {
        let message = message.to_string();
        Self { code, message }
    }

    fn of_command(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Invalid => Self::new(INVALID_PARAMS, error),
            ErrorKind::Unsupported => Self::new(UNSUPPORTED, error),
            _ => Self::new(COMMAND_FAILED, error),
        }
    }
}

/// The result in an answer, or its error.
pub fn read_answer(line: &[u8]) -> Result<Value> {
    let mut answer: Value = serde_json::from_slice(line)?;
    let Some(fault) = answer.get("error").map(Fault::from_value).transpose()? else {
        return Ok(answer.remove("result").unwrap_or_default());
    };
    let kind = match fault.code {
        METHOD_NOT_FOUND => ErrorKind::Absent,
        INVALID_PARAMS | INVALID_REQUEST => ErrorKind::Invalid,
        _ => ErrorKind::Failed,
    };
    Err(Error::of(kind, fault.message))
}
