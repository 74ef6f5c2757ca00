//! Command lines, written as for `keel call`: `world.set entity=crate component=light fields={range: 5}`.

use keel::prelude::*;
use keel::yaml::Document;
use keel::{Field, Type};

use crate::Editor;

#[derive(Default)]
pub struct Catalog(Vec<Known>);

pub struct Known {
    pub name: String,
    pub doc: String,
    pub is_edit: bool,
    pub params: Type,
}

impl Catalog {
    pub fn read(editor: Editor) -> Result<Self> {
        let read = |command: &Value| {
            let text = |key| {
                command
                    .get(key)
                    .and_then(Value::as_str)
                    .unwrap_or_default()
                    .to_owned()
            };
            let params = command
                .get("params")
                .and_then(|params| Type::from_description(params).ok())
                .unwrap_or_default();
            Known {
                name: text("name"),
                doc: text("doc"),
                is_edit: text("kind") == "edit",
                params,
            }
        };
        let mut known = Vec::from_iter(
            editor
                .call("kernel.commands", Value::Null)?
                .items()
                .iter()
                .filter(|command| command.get("internal").is_none())
                .map(read),
        );
        known.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self(known))
    }

    /// The command that a line begins with.
    pub fn find(&self, line: &str) -> Option<&Known> {
        let name = line.split_whitespace().next()?;
        self.0.iter().find(|known| known.name == name)
    }

    /// The last word of a line, and what it may become: a command, or a parameter that is not given yet.
    pub fn completions<'l>(&self, line: &'l str) -> (&'l str, Vec<String>) {
        let words = words(line);
        let last = words.last().copied().unwrap_or_default();
        let all = match self.find(line).filter(|_| words.len() > 1) {
            Some(known) => Vec::from_iter(
                known
                    .params
                    .fields()
                    .iter()
                    .map(|field| format!("{}=", field.name)),
            ),
            None if words.len() > 1 => Vec::new(),
            None => self
                .0
                .iter()
                .map(|known| format!("{} ", known.name))
                .collect(),
        };
        let is_new = |whole: &String| {
            !words[..words.len() - 1]
                .iter()
                .any(|word| word.starts_with(whole))
        };
        (
            last,
            all.into_iter()
                .filter(|whole| whole.starts_with(last) && is_new(whole))
                .collect(),
        )
    }

    /// The parameters of a line. Each value is YAML, unless the command wants text there.
    pub fn params(&self, line: &str) -> Result<Value> {
        let (fields, mut params) = (
            self.find(line)
                .map_or(&[][..], |known| known.params.fields()),
            Value::Null,
        );
        for word in words(line)
            .into_iter()
            .skip(1)
            .filter(|word| !word.is_empty())
        {
            let lone = || {
                Error::invalid(format_args!(
                    "expected KEY=VALUE, found {word:?}; put a value with spaces in quotes"
                ))
            };
            let (key, text) = word.split_once('=').ok_or_else(lone)?;
            let is_text = Field::find(fields, key).is_some_and(|at| is_text(&fields[at].ty))
                && !text.starts_with(['"', '\'']);
            let parsed = || {
                Document {
                    name: key.to_owned(),
                    text: text.to_owned(),
                }
                .parse()
            };
            params.set(key, if is_text { text.into() } else { parsed()? });
        }
        Ok(params)
    }
}

fn is_text(ty: &Type) -> bool {
    match ty {
        Type::Optional(item) => is_text(item),
        _ => matches!(
            ty,
            Type::String | Type::Asset | Type::Entity | Type::Enum(_)
        ),
    }
}

/// Splits at the spaces that are outside quotes and brackets. There is always a last word, if only an empty one.
fn words(line: &str) -> Vec<&str> {
    let (mut depth, mut quote, mut previous) = (0_i32, None, ' ');
    let parts = line.trim_start().split(|letter| {
        let begins_value = "=[{ ,".contains(std::mem::replace(&mut previous, letter));
        match (quote, letter) {
            (Some(open), _) => quote = (open != letter).then_some(open),
            (None, '"' | '\'') if begins_value => quote = Some(letter),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            _ => return letter == ' ' && depth <= 0,
        }
        false
    });
    parts.collect()
}
