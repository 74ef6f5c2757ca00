//! The text form of values. This is the only caller of `serde_yaml`, which is archived upstream.

mod locate;
mod write;

use std::cell::Cell;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeSeed;

use crate::schema::{self, Problem, Step};
use crate::value::{MAX_DEPTH, ValueReader};
use crate::{Data, Error, Result, Value};

pub use write::write;

/// The largest text file that Keel reads. A scene of a million entities is about 200 MB.
const MAX_BYTES: u64 = 512 << 20;
/// How much aliases may add to a document, in nodes and bytes of text, beyond its own length.
const ALIAS_ALLOWANCE: usize = 1 << 21;

/// A file's text, with the name that messages give it.
#[derive(Clone, Debug)]
pub struct Document {
    /// The name in messages.
    pub name: String,
    /// The text.
    pub text: String,
}

impl Document {
    /// Reads a file in UTF-8, or in the encoding that its byte order mark names.
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let read = || {
            let file = std::fs::File::open(path)?;
            if file.metadata()?.len() > MAX_BYTES {
                return Err(Error::invalid("the file is past the limit of 512 MB"));
            }
            let mut bytes = Vec::new();
            file.take(MAX_BYTES).read_to_end(&mut bytes)?;
            match encoding_rs::UTF_8.decode(&bytes) {
                (text, _, false) => Ok(text.into_owned()),
                _ => Err(Error::invalid("this is not UTF-8 text; save it as UTF-8")),
            }
        };
        let text = read().map_err(|error| error.at(&name))?;
        Ok(Self { name, text })
    }

    /// The document's value. An error names the file, line and column.
    pub fn parse(&self) -> Result<Value> {
        self.check_nesting()?;
        let budget = Cell::new(2 * self.text.len() + ALIAS_ALLOWANCE);
        let reader = ValueReader { budget: &budget };
        let parsed = reader.deserialize(serde_yaml::Deserializer::from_str(&self.text));
        parsed.map_err(|error| {
            let Some(at) = error.location() else {
                return Error::invalid(error).at(&self.name);
            };
            let (line, column) = (at.line(), at.column());
            let place = format!(" at line {line} column {column}");
            let mut cause = error.to_string().replacen(&place, "", 1);
            let source = self.text.lines().nth(line - 1).unwrap_or_default();
            if source.trim_start_matches(' ').starts_with('\t') {
                cause = "this line is indented with a tab; YAML needs spaces".to_owned();
            }
            Error::invalid(cause).at(format_args!("{}:{line}:{column}", self.name))
        })
    }

    /// Reads the document as a `T`, after checking that its `format` is not past `format`.
    pub fn parse_as<T: Data>(&self, format: u32) -> Result<T> {
        let mut value = self.parse()?;
        self.take_format(&mut value, format)?;
        let bytes = schema::from_value(&T::ty(), &value).map_err(|p| self.explain(&p))?;
        T::from_bytes(&bytes)
    }

    /// Removes the `format` entry, which a typed file may leave out, and refuses a newer one.
    pub fn take_format(&self, value: &mut Value, newest: u32) -> Result<()> {
        let mut keys = value.entries().iter().map(|(key, _)| key);
        let Some(key) = keys.find(|key| key.eq_ignore_ascii_case("format")).cloned() else {
            return Ok(());
        };
        let given = value.remove(&key).unwrap_or_default();
        let cause = match u32::from_value(&given) {
            Ok(format) if (1..=newest).contains(&format) => return Ok(()),
            Ok(format) if format > newest => {
                format!("format {format} is newer than this Keel reads ({newest}); upgrade Keel")
            }
            _ => format!("expected {newest}, found {}", given.summary()),
        };
        Err(self.explain(&Problem::new(cause).within(&*key)))
    }

    /// A fault in this document's value as `file:line: path: cause`.
    pub fn explain(&self, problem: &Problem) -> Error {
        let place = match self.line_of(&problem.path) {
            Some(line) => format!("{}:{line}", self.name),
            None => self.name.clone(),
        };
        Error::invalid(problem).at(place)
    }

    /// The line, from one, of the deepest part of `path` that the document has. It parses the
    /// text again, so it is for faults only.
    pub fn line_of(&self, path: &[Step]) -> Option<usize> {
        locate::line_of(&self.text, path)
    }

    /// The parser takes time quadratic in the depth of brackets, so a run of them is refused first.
    fn check_nesting(&self) -> Result<()> {
        // Brackets inside text count too, hence the margin over the parser's own limit.
        const MAX_OPEN: usize = 32 * MAX_DEPTH;
        let (mut open, mut line) = (0_usize, 1);
        for byte in self.text.bytes() {
            match byte {
                b'\n' => line += 1,
                b'[' | b'{' => open += 1,
                b']' | b'}' => open = open.saturating_sub(1),
                _ => {}
            }
            if open > MAX_OPEN {
                let cause = format!("values nest deeper than the limit of {MAX_DEPTH}");
                return Err(Error::invalid(cause).at(format_args!("{}:{line}", self.name)));
            }
        }
        Ok(())
    }
}
