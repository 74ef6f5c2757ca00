//! Writes YAML as people type it. `serde_yaml` can only put every number of a vector on its own line.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::Value;

/// A map or list that is longer than this on one line gets a line for each part.
const WIDTH: usize = 100;
/// YAML needs `? ` before a key of 1,024 characters, and escaping can lengthen one sixfold.
const MAX_PLAIN_KEY: usize = 160;

/// The value as a YAML document. The same value always gives the same text.
pub fn write(value: &Value) -> String {
    let mut out = String::new();
    if value.entries().is_empty() {
        flow(value, &mut out);
        out.push('\n');
    } else {
        block(value, 0, &mut out);
    }
    out
}

/// Writes a map or list that has parts, starting where the cursor is, which is at `indent`.
fn block(value: &Value, indent: usize, out: &mut String) {
    let keyed = value.entries().iter().map(|(key, part)| (Some(key), part));
    let listed = value.items().iter().map(|part| (None, part));
    for (position, (key, part)) in keyed.chain(listed).enumerate() {
        if position > 0 {
            out.extend(std::iter::repeat_n(' ', indent));
        }
        match key {
            Some(key) if key.len() > MAX_PLAIN_KEY => {
                out.push_str("? ");
                text(key, out);
                _ = write!(out, "\n{:indent$}:", "");
            }
            Some(key) => {
                text(key, out);
                out.push(':');
            }
            None => out.push('-'),
        }
        if write_on_line(part, key.is_some(), indent, out) {
            continue;
        }
        if key.is_some() {
            out.push('\n');
            out.extend(std::iter::repeat_n(' ', indent + 1));
        }
        out.push(' ');
        block(part, indent + 2, out);
    }
}

/// Writes a part on the current line if it is flat enough. A map in a list never is.
fn write_on_line(part: &Value, keyed: bool, indent: usize, out: &mut String) -> bool {
    let is_scalar = |value: &Value| value.entries().is_empty() && value.items().is_empty();
    let is_flat = |value: &Value| value.entries().is_empty() && value.items().iter().all(is_scalar);
    let flat_map = keyed && part.items().is_empty() && part.entries().iter().all(|e| is_flat(&e.1));
    if !is_flat(part) && !flat_map {
        return false;
    }
    let start = out.len();
    out.push(' ');
    flow(part, out);
    let numbers = matches!(part, Value::List(items) if items.iter().all(|i| i.as_f64().is_some()));
    if indent + out.len() - start > WIDTH && !is_scalar(part) && !numbers {
        out.truncate(start);
        return false;
    }
    out.push('\n');
    true
}

fn flow(value: &Value, out: &mut String) {
    match value {
        Value::Null => out.push_str("null"),
        Value::Bool(value) => _ = write!(out, "{value}"),
        Value::Int(number) => _ = write!(out, "{number}"),
        Value::Float(number) if number.is_nan() => out.push_str(".nan"),
        Value::Float(f64::INFINITY) => out.push_str(".inf"),
        Value::Float(f64::NEG_INFINITY) => out.push_str("-.inf"),
        Value::Float(number) => _ = write!(out, "{number:?}"),
        Value::String(value) => text(value, out),
        Value::Bytes(bytes) => text(&BASE64_STANDARD.encode(bytes), out),
        Value::List(items) => {
            out.push('[');
            for (position, item) in items.iter().enumerate() {
                out.push_str(if position > 0 { ", " } else { "" });
                flow(item, out);
            }
            out.push(']');
        }
        Value::Map(entries) => {
            out.push('{');
            for (position, (key, item)) in entries.iter().enumerate() {
                out.push_str(if position > 0 { ", " } else { "" });
                out.push_str(if key.len() > MAX_PLAIN_KEY { "? " } else { "" });
                text(key, out);
                out.push_str(": ");
                flow(item, out);
            }
            out.push('}');
        }
    }
}

/// Writes text bare only where no reader could take it for anything else.
fn text(text: &str, out: &mut String) {
    const WORDS: [&str; 7] = ["null", "true", "false", "yes", "no", "on", "off"];
    let bare = text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !text.ends_with(' ')
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || "_-./ ".contains(c))
        && !WORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    if bare {
        return out.push_str(text);
    }
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' => out.push_str("\\n"),
            // YAML takes these for line breaks, or forbids them outright.
            '\0'..' '
            | '\x7f'..='\u{9f}'
            | '\u{2028}'
            | '\u{2029}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => _ = write!(out, "\\u{:04x}", u32::from(character)),
            _ => out.push(character),
        }
    }
    out.push('"');
}
