//! A list of facts, under the names of the things that they are about. An addition is a new fact.

use std::collections::BTreeMap;
use std::path::Path;

use keel::yaml::{self, Document};
use keel::{Data, Error, Result};

use crate::{Product, boundary, header, interfaces};

/// Ends a fact about something that callers or providers cannot do without.
pub const REQUIRED: &str = ", required";

const HEADING: &str = "\
# What every later 1.x release keeps. `cargo xtask describe` adds to it, and nothing may change or leave.
# README.md beside it says how to read it.
";

/// The facts of one thing. A part's key is its parent's, a dot, and its own name.
pub type Facts = BTreeMap<String, String>;

/// The ABI and the standard interfaces.
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Description {
    things: BTreeMap<String, Facts>,
}

impl Description {
    /// Describes a product.
    pub fn of(product: &Product) -> Self {
        let mut description = Self::default();
        boundary::describe(&mut description);
        header::describe(&mut description, &product.header);
        interfaces::describe(&mut description, product);
        description
    }

    /// Reads a description's file.
    pub fn read(file: &Path) -> Result<Self> {
        Document::read(file)?.parse_as(1)
    }

    /// Writes a description's file, unless that would lose or change something that is in it.
    pub fn record(&self, file: &Path) -> Result<()> {
        if file.exists() {
            self.check_against(&Self::read(file)?)?;
        }
        let text = yaml::write(&self.to_value());
        Ok(std::fs::write(file, format!("{HEADING}format: 1\n{text}"))?)
    }

    /// Fails, with a line for each, if anything but additions leads here from an earlier one.
    pub fn check_against(&self, earlier: &Self) -> Result<()> {
        let mut breaks = Vec::new();
        for (thing, before) in &earlier.things {
            match self.things.get(thing) {
                Some(now) => breaks.extend(compare(before, now).map(|b| format!("{thing}: {b}"))),
                None => breaks.push(format!("{thing} is gone")),
            }
        }
        if breaks.is_empty() {
            return Ok(());
        }
        Err(Error::invalid(format_args!(
            "the ABI and the standard interfaces may only grow; keep the old and add the new beside it:\n  {}",
            breaks.join("\n  ")
        )))
    }

    pub(crate) fn thing(&mut self, kind: &str, name: &str) -> &mut Facts {
        self.things.entry(format!("{kind} {name}")).or_default()
    }
}

fn compare<'a>(before: &'a Facts, now: &'a Facts) -> impl Iterator<Item = String> + 'a {
    let changed = before.iter().filter_map(|(key, was)| match now.get(key) {
        None => Some(format!("`{key}` is gone")),
        Some(is) => (is != was).then(|| format!("`{key}` was `{was}`, and is `{is}`")),
    });
    // Inside something that is itself new, nothing old can lack it.
    let demanded = now.iter().filter(|(key, fact)| {
        let parent = key.rsplit_once('.').map(|(parent, _)| parent);
        fact.ends_with(REQUIRED)
            && !before.contains_key(*key)
            && parent.is_none_or(|parent| before.contains_key(parent))
    });
    changed.chain(
        demanded.map(|(key, _)| {
            format!("`{key}` is new and required; what was made before it lacks it")
        }),
    )
}
