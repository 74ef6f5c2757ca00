//! The text form of values. This is the only caller of `serde_yaml`, which is archived upstream.

mod locate;
mod long_list;
mod write;

use std::cell::Cell;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeSeed;

use crate::schema::{self, Problem, Step};
use crate::value::{MAX_DEPTH, ValueReader};
use crate::{Data, Error, Result, Value};

use long_list::LongList;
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
        let budget = self.budget();
        let in_pieces = |list: LongList| list.parse(|piece| parse(piece, &budget).ok());
        match LongList::find(&self.text).and_then(in_pieces) {
            Some(value) => Ok(value),
            None => parse(&self.text, &self.budget()).map_err(|error| self.syntax_error(&error)),
        }
    }

    fn syntax_error(&self, error: &serde_yaml::Error) -> Error {
        let Some(at) = error.location() else {
            return Error::invalid(error).at(&self.name);
        };
        let (line, column) = (at.line(), at.column());
        // The parser may notice one of these only on the line after it.
        let near = (1..)
            .zip(self.text.lines())
            .take(line)
            .skip(line.saturating_sub(2));
        if let Some((line, cause)) = near.filter_map(|(at, text)| Some((at, slip(text)?))).last() {
            return Error::invalid(cause).at(format_args!("{}:{line}", self.name));
        }
        let place = format!(" at line {line} column {column}");
        let mut cause = error.to_string().replacen(&place, "", 1);
        if cause.contains("recursion limit") {
            cause = format!("values nest deeper than the limit of {MAX_DEPTH}");
        }
        Error::invalid(cause).at(format_args!("{}:{line}:{column}", self.name))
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
        if let [Step::Key(key), Step::Index(index), rest @ ..] = path
            && let Some(list) = LongList::find(&self.text)
            && let Some((item, before)) = list.item(*index)
            && list.key.eq_ignore_ascii_case(key)
            && let Some(line) = locate::line_of(item, &[&[Step::Index(0)], rest].concat())
        {
            return Some(before + line);
        }
        locate::line_of(&self.text, path)
    }

    /// The parser reads a whole document before it checks the depth, in time quadratic in the
    /// depth of brackets. So where many are open, it is first shown the text only that far. They
    /// may be inside quotes, which only it can tell.
    fn check_nesting(&self) -> Result<()> {
        let (mut open, mut suspicious) = (0_usize, 8 * MAX_DEPTH);
        for (offset, byte) in self.text.bytes().enumerate() {
            match byte {
                b'[' | b'{' => open += 1,
                b']' | b'}' => open = open.saturating_sub(1),
                _ => continue,
            }
            if open > suspicious {
                suspicious *= 2;
                let so_far = parse(&self.text[..offset], &self.budget());
                if let Some(error) = so_far.err().filter(|e| e.to_string().contains("recursion")) {
                    return Err(self.syntax_error(&error));
                }
            }
        }
        Ok(())
    }

    fn budget(&self) -> Cell<usize> {
        Cell::new(2 * self.text.len() + ALIAS_ALLOWANCE)
    }
}

fn parse(text: &str, budget: &Cell<usize>) -> Result<Value, serde_yaml::Error> {
    ValueReader { budget }.deserialize(serde_yaml::Deserializer::from_str(text))
}

/// A slip that is hard to see, and that the parser's own message doesn't name.
fn slip(line: &str) -> Option<&'static str> {
    let content = line.trim_start_matches(' ');
    if content.starts_with('\t') {
        Some("this line is indented with a tab; YAML needs spaces")
    } else if content.starts_with("```") {
        Some("this line is a Markdown fence; remove it")
    } else if content.starts_with("<<<<<<<") {
        Some("this is a merge conflict that has not been resolved")
    } else if content.starts_with('\u{a0}') || content.contains(":\u{a0}") {
        Some("this line has a no-break space where YAML needs a plain one")
    } else if content
        .split_once(": #")
        .is_some_and(|(before, _)| is_open(before))
    {
        Some("`#` starts a comment here; write a colour as [red, green, blue], each from 0 to 1")
    } else if content.contains(":[") && is_open(content.split(":[").next()?) {
        Some("put a space after the colon")
    } else {
        None
    }
}

/// Whether the start of a line ends inside a `{`, and outside quotes.
fn is_open(start: &str) -> bool {
    start.matches('{').count() > start.matches('}').count() && !start.contains(['"', '\''])
}
