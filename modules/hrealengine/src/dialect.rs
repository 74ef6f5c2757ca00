//! HRealEngine's YAML, which leaves it to the reader to know that `007` is a name.

use std::path::Path;

use keel::prelude::*;
use keel::yaml::Document;

use crate::entry::Entry;
use crate::naming::extension;

/// The graph editor writes these twice for a C++ condition.
const REPEATED: [&str; 2] = ["Priority", "AlwaysReevaluate"];

/// A file whose bare words and numbers are all text, as they were spelt.
pub struct File {
    document: Document,
    value: Value,
}

impl File {
    pub fn read(path: &Path) -> Result<Self> {
        let Document { name, text } = Document::read(path)?;
        // These two are printed line by line, with no thought of YAML's special characters.
        let verbatim = matches!(&*extension(&name), "hmesh" | "hmat");
        let text = quote_scalars(&text, verbatim);
        let document = Document { name, text };
        let value = document.parse()?;
        Ok(Self { document, value })
    }

    /// The whole file, which must have the `key` that makes it a `kind`.
    pub fn top(&self, key: &str, kind: &str) -> Result<Entry<'_>> {
        let top = Entry::top(&self.document, &self.value);
        match top.keys().any(|had| had.eq_ignore_ascii_case(key)) {
            true => Ok(top),
            false => Err(top.fault(format!("this is no HRealEngine {kind}: it lacks `{key}`"))),
        }
    }
}

/// Every line keeps its number, so that faults can be placed.
fn quote_scalars(text: &str, verbatim: bool) -> String {
    let mut quoted = String::with_capacity(text.len() * 2);
    // Lines that are deeper than the start of a value go on with that value.
    let mut value_depth = usize::MAX;
    let mut repeated: Vec<(usize, &str)> = Vec::new();
    for line in text.lines() {
        let indent = line.len() - line.trim_start_matches(' ').len();
        if indent > value_depth || line.trim().is_empty() || line[indent..].starts_with('#') {
            quoted.extend([line, "\n"]);
            continue;
        }
        let Line { key, depth, value } = Line::split(line, indent, verbatim);
        value_depth = if value.is_empty() { usize::MAX } else { depth };
        repeated.retain(|(at, _)| *at <= indent);
        if repeated.contains(&(depth, key)) {
            quoted.push('\n');
            continue;
        }
        repeated.extend(REPEATED.contains(&key).then_some((depth, key)));
        let word = |letter: char| letter.is_ascii_alphanumeric() || "+-._~".contains(letter);
        let bare = value.chars().all(word) || verbatim && !value.starts_with(['[', '{', '"']);
        if bare && !value.is_empty() && (!key.is_empty() || line[indent..].starts_with("- ")) {
            let line = line.trim_end();
            let start = &line[..line.len() - value.len()];
            quoted.extend([start, "'", &value.replace('\'', "''"), "'\n"]);
        } else {
            quoted.extend([line, "\n"]);
        }
    }
    quoted
}

struct Line<'a> {
    /// Empty for a plain item of a list.
    key: &'a str,
    /// The column of the key, or else of the dash.
    depth: usize,
    value: &'a str,
}

impl<'a> Line<'a> {
    fn split(line: &'a str, indent: usize, verbatim: bool) -> Self {
        let line = line.trim_end();
        let item = line[indent..].strip_prefix("- ").map(str::trim_start);
        let rest = item.unwrap_or(&line[indent..]);
        let keyed = rest
            .split_once(": ")
            .or(rest.strip_suffix(':').zip(Some("")));
        let plain = verbatim && item.is_some() || rest.starts_with(['"', '\'', '[', '{']);
        match keyed.filter(|_| !plain) {
            Some((key, value)) => Self {
                key,
                depth: line.len() - rest.len(),
                value: value.trim_start(),
            },
            None => Self {
                key: "",
                depth: indent,
                value: if rest == "-" { "" } else { rest },
            },
        }
    }
}
