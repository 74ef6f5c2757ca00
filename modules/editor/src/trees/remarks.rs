//! Carries a file's comments and blank lines through any change to its values.
//!
//! Each becomes an entry of the map that holds the next key, so it moves with its node.

use std::mem::take;

use keel::prelude::*;
use keel::yaml::Document;

use crate::rewriting::{inline, split};

/// The keys of a line of its own, and of a comment at the end of the next entry's line.
const ABOVE: &str = "\0above";
const BESIDE: &str = "\0beside";
const WIDTH: usize = 120;

pub fn is_remark(key: &str) -> bool {
    key.starts_with('\0')
}

/// A map's own entries.
pub fn entries(map: &Value) -> impl Iterator<Item = &(String, Value)> {
    map.entries().iter().filter(|(key, _)| !is_remark(key))
}

/// A value without its remarks.
pub fn bare(value: &Value) -> Value {
    match value {
        Value::Map(_) => Value::map(entries(value).map(|(key, item)| (key.clone(), bare(item)))),
        Value::List(items) => Value::List(items.iter().map(bare).collect()),
        plain => plain.clone(),
    }
}

pub fn read(document: &Document) -> Result<Value> {
    let mut value = document.parse()?;
    let mut reader = Reader {
        lines: lines(&document.text),
        line: 0,
        column: 0,
        taken: 0,
    };
    reader.walk(&mut value);
    if value == Value::Null {
        value = Value::Map(Vec::new());
    }
    if let Value::Map(entries) = &mut value {
        entries.extend(reader.take_to(reader.lines.len()));
    }
    Ok(value)
}

/// Each line's content and comment. The lines of a block of text have neither.
fn lines(text: &str) -> Vec<Option<(&str, &str)>> {
    let (mut block, mut lines) = (None, Vec::new());
    for line in text.lines() {
        let indent = line.len() - line.trim_start().len();
        if block.is_some_and(|depth| indent > depth || line.trim().is_empty()) {
            lines.push(None);
            continue;
        }
        let (content, comment) = split(line);
        let last = content.rsplit(' ').next().unwrap_or_default();
        let key_column = content.len() - content.trim_start_matches([' ', '-']).len();
        block = (last.len() <= 3 && last.starts_with(['|', '>'])).then_some(key_column);
        lines.push(Some((content, comment)));
    }
    lines
}

/// Goes through the text and its value together, key by key.
struct Reader<'a> {
    lines: Vec<Option<(&'a str, &'a str)>>,
    line: usize,
    column: usize,
    /// The lines before this one have given up their remarks.
    taken: usize,
}

impl Reader<'_> {
    fn walk(&mut self, value: &mut Value) {
        match value {
            Value::List(items) => items.iter_mut().for_each(|item| self.walk(item)),
            Value::Map(entries) => {
                for (key, mut item) in take(entries) {
                    if self.find(&key) && self.taken <= self.line {
                        entries.extend(self.take_to(self.line));
                        let comment = self.lines[self.line]
                            .map(|(_, comment)| comment)
                            .filter(|comment| !comment.is_empty());
                        entries.extend(
                            comment.map(|comment| (BESIDE.to_owned(), Value::from(comment))),
                        );
                        self.taken += 1;
                    }
                    self.walk(&mut item);
                    entries.push((key, item));
                }
            }
            _ => {}
        }
    }

    /// Moves past the next place where this key is written. A key that an alias brings in has none.
    fn find(&mut self, key: &str) -> bool {
        for (at, line) in self.lines.iter().enumerate().skip(self.line) {
            let start = if at == self.line { self.column } else { 0 };
            let rest = line.map_or("", |(content, _)| &content[start..]);
            let mut ends = rest.match_indices(key).map(|(begin, _)| begin + key.len());
            if let Some(end) = ends.find(|end| {
                rest[*end..]
                    .trim_start_matches(['"', '\'', ' '])
                    .starts_with(':')
            }) {
                (self.line, self.column) = (at, start + end);
                return true;
            }
        }
        false
    }

    fn take_to(&mut self, end: usize) -> Vec<(String, Value)> {
        let lines = self.lines[std::mem::replace(&mut self.taken, end)..end]
            .iter()
            .flatten();
        let remarks = lines.filter(|(content, comment)| content.is_empty() || !comment.is_empty());
        remarks
            .map(|(_, comment)| (ABOVE.to_owned(), Value::from(comment.trim())))
            .collect()
    }
}

/// The lines of a file, in the style that people write trees in.
pub fn write(value: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    spread(value, 0, &mut lines);
    lines
}

/// A value on one line, with a key's `$` left bare.
pub fn flow(value: &Value) -> String {
    let is_name = |name: &str| {
        !name.is_empty()
            && name
                .chars()
                .all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    let entry =
        |(key, item): &(String, Value)| format!("{}: {}", flow(&key.as_str().into()), flow(item));
    match value {
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(flow)).join(", ")),
        Value::Map(_) => format!(
            "{{{}}}",
            Vec::from_iter(entries(value).map(entry)).join(", ")
        ),
        Value::String(text) if text.strip_prefix('$').is_some_and(is_name) => text.clone(),
        plain => inline(plain),
    }
}

fn has_remarks(value: &Value) -> bool {
    value
        .entries()
        .iter()
        .any(|(key, item)| is_remark(key) || has_remarks(item))
        || value.items().iter().any(has_remarks)
}

fn has_parts(value: &Value) -> bool {
    !value.entries().is_empty() || !value.items().is_empty()
}

fn fits(value: &Value, column: usize) -> bool {
    let is_parent = value.get("children").or(value.get("child")).is_some();
    !has_parts(value) || !is_parent && !has_remarks(value) && column + flow(value).len() <= WIDTH
}

fn spread(value: &Value, depth: usize, lines: &mut Vec<String>) {
    block(value.entries(), depth, false, lines);
    if matches!(value, Value::Map(_)) && entries(value).next().is_none() {
        lines.push(format!("{:depth$}{{}}", ""));
    }
    for item in value.items() {
        let (lead, rest) = item.entries().split_at(
            item.entries()
                .iter()
                .take_while(|(key, _)| is_remark(key))
                .count(),
        );
        let plain = if lead.is_empty() {
            item
        } else {
            &Value::Map(rest.to_vec())
        };
        if fits(plain, depth + 2) {
            let (beside, above): (Vec<_>, Vec<_>) =
                lead.iter().cloned().partition(|(key, _)| key == BESIDE);
            let beside: String = beside
                .iter()
                .filter_map(|(_, comment)| comment.as_str())
                .collect();
            block(&above, depth, false, lines);
            lines.push(format!("{:depth$}- {}{beside}", "", flow(item)));
        } else if rest.is_empty() {
            lines.push(format!("{:depth$}-", ""));
            spread(item, depth + 2, lines);
        } else {
            block(item.entries(), depth + 2, true, lines);
        }
    }
}

/// Writes entries a line each. With `dash` they are an item of a list.
fn block(entries: &[(String, Value)], depth: usize, mut dash: bool, lines: &mut Vec<String>) {
    let mut beside = String::new();
    for (key, item) in entries {
        let (margin, remark) = (
            " ".repeat(if dash { depth - 2 } else { depth }),
            item.as_str().unwrap_or_default(),
        );
        match key.as_str() {
            ABOVE => lines.push((margin + remark).trim_end().to_owned()),
            BESIDE => beside += remark,
            key => {
                let head = format!(
                    "{margin}{}{}:",
                    if take(&mut dash) { "- " } else { "" },
                    flow(&key.into())
                );
                if ["children", "blackboard"].contains(&key) && has_parts(item)
                    || !fits(item, head.len())
                {
                    lines.push(head + &take(&mut beside));
                    spread(item, depth + 2, lines);
                } else {
                    lines.push(format!("{head} {}{}", flow(item), take(&mut beside)));
                }
            }
        }
    }
    if !beside.is_empty() {
        lines.push(format!("{:depth$}{}", "", beside.trim()));
    }
}
