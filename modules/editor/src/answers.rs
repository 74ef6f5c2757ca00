//! What other modules' commands answer. A newer build may add fields, so they are read one by one.

use keel::prelude::*;
use keel::{Reply, Ticket};

use crate::Editor;

/// The fields of a map. One that is missing is empty, zero or false.
pub trait Answer {
    fn part(&self, key: &str) -> &Value;

    fn text(&self, key: &str) -> &str {
        self.part(key).as_str().unwrap_or_default()
    }

    fn number(&self, key: &str) -> f64 {
        self.part(key).as_f64().unwrap_or_default()
    }

    fn list(&self, key: &str) -> &[Value] {
        self.part(key).items()
    }

    fn is(&self, key: &str) -> bool {
        *self.part(key) == Value::Bool(true)
    }
}

impl Answer for Value {
    fn part(&self, key: &str) -> &Value {
        self.get(key).unwrap_or(&Value::Null)
    }
}

/// A command that may finish in a later frame.
pub enum Pending {
    Done(Result<Value>),
    Waiting(Ticket),
}

impl Pending {
    pub fn start(editor: Editor, command: &str, params: &Value) -> Self {
        match editor.ctx.command(command, params) {
            Ok(Reply::Later(ticket)) => Self::Waiting(ticket),
            Ok(Reply::Done(result)) => Self::Done(Ok(result)),
            Err(error) => Self::Done(Err(error)),
        }
    }

    /// Its result, once there is one. Drop it then.
    pub fn finished(&self, editor: Editor) -> Option<Result<Value>> {
        editor.wake();
        match self {
            Self::Done(result) => Some(result.clone()),
            Self::Waiting(ticket) => editor.ctx.poll(*ticket).transpose(),
        }
    }
}
