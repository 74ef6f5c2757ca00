//! Changes a YAML file that a person wrote, and leaves its comments, its order and its other keys alone.
//!
//! A change is a patch: a map is laid over a map key by key, and null takes a key away.

use std::ops::Range;

use keel::prelude::*;
use keel::yaml::{self, Document};

use crate::Editor;

const UNSAFE_TO_CHANGE: &str =
    "this part is written in a way that the editor cannot change safely; edit the file by hand";

/// A value as one line of YAML.
pub fn inline(value: &Value) -> String {
    let entry = |(key, item): &(String, Value)| {
        format!("{}: {}", inline(&key.as_str().into()), inline(item))
    };
    match value {
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        Value::Map(entries) => format!(
            "{{{}}}",
            Vec::from_iter(entries.iter().map(entry)).join(", ")
        ),
        plain => yaml::write(plain).trim_end().to_owned(),
    }
}

/// The patch that makes one value of another.
pub fn difference(old: &Value, new: &Value) -> Value {
    if !matches!((old, new), (Value::Map(_), Value::Map(_))) {
        return new.clone();
    }
    let changed = new
        .entries()
        .iter()
        .filter(|(key, item)| old.get(key) != Some(item));
    let changed = changed.map(|(key, item)| {
        (
            key.clone(),
            difference(old.get(key).unwrap_or(&Value::Null), item),
        )
    });
    let gone = old
        .entries()
        .iter()
        .filter(|(key, _)| new.get(key).is_none());
    Value::map(changed.chain(gone.map(|(key, _)| (key.clone(), Value::Null))))
}

pub fn patched(old: &Value, patch: &Value) -> Value {
    let Value::Map(changes) = patch else {
        return patch.clone();
    };
    let mut new = Value::Map(old.entries().to_vec());
    for (key, change) in changes {
        let key = spelling(old, key);
        match change {
            Value::Null => _ = new.remove(key),
            _ => new.set(key, patched(old.get(key).unwrap_or(&Value::Null), change)),
        }
    }
    new
}

/// A key as a map has it, which may be in other letter case.
pub fn spelling<'a>(map: &'a Value, key: &'a str) -> &'a str {
    let mut keys = map.entries().iter().map(|(known, _)| known.as_str());
    keys.find(|known| map.get(key).is_none() && known.eq_ignore_ascii_case(key))
        .unwrap_or(key)
}

impl Editor<'_> {
    pub fn read_yaml(self, path: &str) -> Result<Document> {
        let text = Document::read(&self.locate(path)?)?.text;
        Ok(Document {
            name: path.to_owned(),
            text,
        })
    }

    /// Lays a patch over a file, as a part of the undo entry with this label.
    pub fn patch_file(self, label: &str, path: &str, patch: &Value) -> Result<()> {
        let text = rewrite(&self.read_yaml(path)?, patch)?;
        self.edit_file(label, path, Some(text.as_bytes()))
    }
}

fn rewrite(file: &Document, patch: &Value) -> Result<String> {
    let old = file.parse()?;
    let wanted = patched(&old, patch);
    let mut lines: Vec<String> = file.text.lines().map(str::to_owned).collect();
    let whole = 0..lines.len();
    revise(&mut lines, whole, &old, &wanted);
    let ending = if file.text.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    let new = Document {
        name: file.name.clone(),
        text: lines.join(ending) + ending,
    };
    // Lines are not all of YAML: an anchor, for one, carries a change to other keys.
    match new.parse().is_ok_and(|value| value == wanted) {
        true => Ok(new.text),
        false => Err(Error::invalid(UNSAFE_TO_CHANGE).at(&file.name)),
    }
}

/// Makes the lines of a block map say `new` where they said `old`.
fn revise(lines: &mut Vec<String>, mut block: Range<usize>, old: &Value, new: &Value) {
    let depth = block
        .clone()
        .find(|at| has_content(&lines[*at]))
        .map_or(0, |at| indent(&lines[at]));
    for (key, _) in difference(&Value::Map(old.entries().to_vec()), new).entries() {
        let (before, after, count) = (
            old.get(key).unwrap_or(&Value::Null),
            new.get(key),
            lines.len(),
        );
        let line = |value| {
            format!(
                "{:depth$}{}: {}",
                "",
                inline(&key.as_str().into()),
                inline(value)
            )
        };
        match find(lines, block.clone(), depth, key) {
            None => {
                let end = block
                    .clone()
                    .rfind(|at| has_content(&lines[*at]))
                    .map_or(block.end, |at| at + 1);
                lines.splice(end..end, after.map(line));
            }
            Some(entry) => match after {
                Some(after)
                    if is_block(&lines[entry.clone()])
                        && !before.entries().is_empty()
                        && !after.entries().is_empty() =>
                {
                    revise(lines, entry.start + 1..entry.end, before, after);
                }
                _ => replace(lines, entry, after.map(line)),
            },
        }
        block.end = block.end + lines.len() - count;
    }
}

/// The lines of a key and its value.
fn find(lines: &[String], block: Range<usize>, depth: usize, key: &str) -> Option<Range<usize>> {
    let is_key = |line: &str| {
        has_content(line) && indent(line) == depth && !line[depth..].starts_with(['-', ']', '}'])
    };
    let names = |line: &str| {
        line.split_once(':')
            .is_some_and(|(name, _)| name.trim().trim_matches(['"', '\'']) == key)
    };
    let start = block
        .clone()
        .find(|at| is_key(&lines[*at]) && names(&lines[*at]))?;
    let next = (start + 1..block.end)
        .find(|at| is_key(&lines[*at]))
        .unwrap_or(block.end);
    Some(start..(start..next).rfind(|at| has_content(&lines[*at]))? + 1)
}

/// Puts one line, or none, in the place of an entry. Its comments stay.
fn replace(lines: &mut Vec<String>, entry: Range<usize>, line: Option<String>) {
    let (first, margin) = (
        split(&lines[entry.start]).1,
        " ".repeat(indent(&lines[entry.start])),
    );
    let others = lines[entry.clone()]
        .iter()
        .skip(usize::from(line.is_some()))
        .map(|line| split(line).1.trim_start());
    let comments = others
        .filter(|comment| !comment.is_empty())
        .map(|comment| format!("{margin}{comment}"));
    let new: Vec<String> = line
        .map(|line| line + first)
        .into_iter()
        .chain(comments)
        .collect();
    lines.splice(entry, new);
}

/// Whether an entry's value is a map with a key to a line.
fn is_block(entry: &[String]) -> bool {
    let next = entry[1..].iter().find(|line| has_content(line));
    split(&entry[0]).0.ends_with(':')
        && next.is_some_and(|line| !line.trim_start().starts_with('{'))
}

/// A line's content, and its comment with the space before it.
pub fn split(line: &str) -> (&str, &str) {
    let (mut quote, mut last) = (None, ' ');
    for (at, letter) in line.char_indices() {
        match (quote, letter) {
            (None, '#') if last.is_whitespace() => {
                return line.split_at(line[..at].trim_end().len());
            }
            (None, '"' | '\'') if !last.is_alphanumeric() => quote = Some(letter),
            (Some(open), _) if open == letter && last != '\\' => quote = None,
            _ => {}
        }
        last = letter;
    }
    (line.trim_end(), "")
}

fn has_content(line: &str) -> bool {
    !["", "---", "..."].contains(&split(line).0.trim())
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}
