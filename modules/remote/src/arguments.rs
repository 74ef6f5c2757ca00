//! From a command line's `KEY=VALUE` to a command's parameters.

use keel::yaml::Document;
use keel::{Error, Field, Result, Type, Value};

/// `KEY=VALUE` pairs whose values are not read yet: what `123` means depends on the parameter.
pub struct Arguments(Vec<(String, String)>);

impl Arguments {
    pub fn split(arguments: &[String]) -> Result<Self> {
        let mut pairs: Vec<(String, String)> = Vec::new();
        for argument in arguments {
            let Some((key, value)) = argument.split_once('=').filter(|(key, _)| !key.is_empty())
            else {
                return Err(Error::invalid(format_args!(
                    "expected KEY=VALUE, found {argument:?}; put a value with spaces in quotes"
                )));
            };
            if pairs.iter().any(|(known, _)| known == key) {
                return Err(Error::invalid(format_args!("`{key}` is given twice")));
            }
            pairs.push((key.to_owned(), value.to_owned()));
        }
        Ok(Self(pairs))
    }

    /// Reads each value as YAML, unless `commands`, the answer to `kernel.commands`, says that its
    /// parameter is text.
    pub fn params(&self, method: &str, commands: &Value) -> Result<Value> {
        let named = |command: &&Value| command.get("name").and_then(Value::as_str) == Some(method);
        let described = commands.items().iter().find(named);
        let described = described.and_then(|command| command.get("params"));
        let schema = described.map(Type::from_description).transpose()?;
        let schema = schema.unwrap_or_default();
        let entries = self.0.iter().map(|(key, text)| {
            let value = match Field::find(schema.fields(), key) {
                Some(position) if is_text(&schema.fields()[position].ty) => text.as_str().into(),
                Some(_) => parse(key, text)?,
                // Most likely a typo, which is for the engine to name.
                None => parse(key, text).unwrap_or_else(|_| text.as_str().into()),
            };
            Ok((key.clone(), value))
        });
        entries.collect::<Result<_>>().map(Value::Map)
    }
}

fn is_text(ty: &Type) -> bool {
    match ty {
        Type::Optional(item) => is_text(item),
        Type::String | Type::Asset | Type::Entity | Type::Bytes | Type::Enum(_) => true,
        _ => false,
    }
}

fn parse(key: &str, text: &str) -> Result<Value> {
    let (name, text) = (key.to_owned(), text.to_owned());
    Document { name, text }.parse()
}
