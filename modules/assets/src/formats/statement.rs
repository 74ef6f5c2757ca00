//! The statements of OBJ and MTL files: a keyword and its words, which a backslash continues.

use std::borrow::Cow;
use std::fmt::Display;

use keel::{Error, Result};

pub struct Statement<'a> {
    /// The line on which it starts, from one.
    line: usize,
    text: Cow<'a, str>,
}

/// A file's text. Stray bytes, which exporters leave in names and comments, do no harm.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut lines = (1..).zip(
        text.lines()
            .flat_map(|line| line.split('\r'))
            .map(str::trim),
    );
    std::iter::from_fn(move || {
        let (line, first) = lines.find(|(_, text)| !text.is_empty() && !text.starts_with('#'))?;
        let mut text = Cow::Borrowed(first);
        while text.ends_with('\\') {
            let joined = text.to_mut();
            joined.pop();
            joined.extend([" ", lines.next().map_or("", |(_, next)| next)]);
        }
        Some(Statement { line, text })
    })
}

impl Statement<'_> {
    /// The keyword in lower case.
    pub fn keyword(&self) -> Cow<'_, str> {
        let keyword = self.split().0;
        match keyword.contains(|c: char| c.is_ascii_uppercase()) {
            true => keyword.to_ascii_lowercase().into(),
            false => keyword.into(),
        }
    }

    /// The rest as one name, which may hold spaces and `#`.
    pub fn name(&self) -> &str {
        let rest = self.split().1;
        let mut comments = rest.match_indices([' ', '\t']).map(|(at, _)| at);
        let comment = comments.find(|at| rest[at + 1..].starts_with("# "));
        rest[..comment.unwrap_or(rest.len())].trim()
    }

    /// The rest as words, up to a comment.
    pub fn words(&self) -> std::str::SplitWhitespace<'_> {
        let rest = self.split().1;
        rest[..rest.find('#').unwrap_or(rest.len())].split_whitespace()
    }

    /// An error as `file:line: cause`.
    pub fn fault(&self, file: &str, cause: impl Display) -> Error {
        Error::invalid(format_args!("{file}:{}: {cause}", self.line))
    }

    fn split(&self) -> (&str, &str) {
        (self.text.split_once(char::is_whitespace)).unwrap_or((&self.text, ""))
    }
}

pub fn unquoted(name: &str) -> &str {
    let inner = name.strip_prefix('"').and_then(|n| n.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(name)
}

pub fn number(word: &str) -> Result<f32> {
    let number = word.parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| {
        let advice = if word.contains(',') {
            "; write decimals with a point"
        } else {
            ""
        };
        Error::invalid(format_args!(
            "expected a number, found `{word:.40}`{advice}"
        ))
    })
}
