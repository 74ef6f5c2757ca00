//! What C# needs that is no module's service.

use keel::prelude::*;
use keel::{Reply, Type, schema};

use crate::face;

#[derive(Data, Clone, Copy, Default)]
pub enum Level {
    #[default]
    Debug,
    Info,
    Warn,
    Error,
}

/// It has the form of a service so that its C# side is generated too. Nobody provides it.
#[keel::service(name = "csharp.engine", version = 1)]
pub trait Engine {
    fn log(&self, ctx: &Context, level: Level, text: &str) -> Result<()>;
    fn command(&self, ctx: &Context, name: &str, parameters: &Value) -> Result<Value>;
    fn post(&self, ctx: &Context, topic: &str, message: &[u8]) -> Result<()>;
    /// `ty` is a packed [`Type`].
    fn to_value(&self, ctx: &Context, ty: &[u8], packed: &[u8]) -> Result<Value>;
    fn to_packed(&self, ctx: &Context, ty: &[u8], value: &Value) -> Result<Vec<u8>>;
}

pub struct Local;

impl Engine for Local {
    fn log(&self, _: &Context, level: Level, text: &str) -> Result<()> {
        match level {
            Level::Debug => keel::debug!("{text}"),
            Level::Info => keel::info!("{text}"),
            Level::Warn => keel::warn!("{text}"),
            Level::Error => keel::error!("{text}"),
        }
        Ok(())
    }

    fn command(&self, ctx: &Context, name: &str, parameters: &Value) -> Result<Value> {
        if name == "scene.load" && parameters.get("add") != Some(&true.into()) {
            let cause = "a running script's scene cannot be replaced under it; use World.OpenScene";
            return Err(Error::invalid(cause));
        }
        Ok(match ctx.command(name, parameters)? {
            Reply::Done(result) => result,
            Reply::Later(_) => Value::Null,
        })
    }

    fn post(&self, ctx: &Context, topic: &str, message: &[u8]) -> Result<()> {
        face::post(ctx, topic, message)
    }

    fn to_value(&self, _: &Context, ty: &[u8], packed: &[u8]) -> Result<Value> {
        Ok(schema::to_value(&Type::from_bytes(ty)?, packed)?)
    }

    fn to_packed(&self, _: &Context, ty: &[u8], value: &Value) -> Result<Vec<u8>> {
        Ok(schema::from_value(&Type::from_bytes(ty)?, value)?)
    }
}
