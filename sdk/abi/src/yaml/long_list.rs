//! A large file is nearly all one list, such as a scene's entities. The parser holds about 40 times
//! a document's size while it works, so such a list is parsed a few items at a time.

use std::ops::Range;

use crate::Value;

/// A list is split only from this size, into pieces of about this size.
const PIECE_BYTES: usize = 32 << 10;

/// A block list under a top-level key, found by indentation alone.
pub struct LongList<'a> {
    text: &'a str,
    pub key: &'a str,
    /// Where each item starts, and last where the list ends.
    bounds: Vec<usize>,
}

impl<'a> LongList<'a> {
    pub fn find(text: &'a str) -> Option<Self> {
        let (mut list, mut list_indent, mut offset) = (None::<Self>, None, 0);
        for line in text.split_inclusive('\n') {
            let (start, content) = (offset, line.trim_start_matches(' '));
            let indent = line.len() - content.len();
            offset += line.len();
            if content.trim_ascii().is_empty() || content.starts_with('#') {
                continue;
            }
            let is_item = content.starts_with("- ") || content.trim_ascii_end() == "-";
            match &mut list {
                Some(list) if is_item && *list_indent.get_or_insert(indent) == indent => {
                    list.bounds.push(start);
                }
                Some(_) if list_indent.is_some_and(|outer| indent > outer) => {}
                _ => {
                    if let Some(long) = list.and_then(|list| list.ending_at(start)) {
                        return Some(long);
                    }
                    let key = line.trim_ascii_end().strip_suffix(':');
                    let (key, bounds) = (key.filter(|_| indent == 0), Vec::new());
                    (list, list_indent) = (key.map(|key| Self { text, key, bounds }), None);
                }
            }
        }
        list?.ending_at(text.len())
    }

    fn ending_at(mut self, end: usize) -> Option<Self> {
        let long = end - self.bounds.first()? > PIECE_BYTES;
        self.bounds.push(end);
        long.then_some(self)
    }

    /// The text of one item, as a list of one, and how many lines come before it.
    pub fn item(&self, index: usize) -> Option<(&'a str, usize)> {
        let range = *self.bounds.get(index)?..*self.bounds.get(index + 1)?;
        let before = self.text[..range.start].bytes().filter(|b| *b == b'\n');
        Some((&self.text[range], before.count()))
    }

    /// The document's value, or none if the pieces don't stand alone: where an alias reaches from
    /// one to another, a quoted text has a line that looks like an item, or there is an error.
    pub fn parse(&self, parse: impl Fn(&str) -> Option<Value>) -> Option<Value> {
        let count = self.bounds.len() - 1;
        let around = [
            &self.text[..self.bounds[0]],
            &self.text[self.bounds[count]..],
        ]
        .concat();
        let mut document = parse(&around).filter(|_| !around.contains('*'))?;
        document
            .get(self.key)
            .filter(|list| **list == Value::Null)?;
        let mut items = Vec::with_capacity(count);
        while items.len() < count {
            let piece = self.piece_from(items.len());
            match parse(&self.text[self.bounds[piece.start]..self.bounds[piece.end]])? {
                Value::List(more) if more.len() == piece.len() => items.extend(more),
                _ => return None,
            }
        }
        document.set(self.key, items);
        Some(document)
    }

    fn piece_from(&self, first: usize) -> Range<usize> {
        let limit = self.bounds[first] + PIECE_BYTES;
        let end = self.bounds.partition_point(|start| *start < limit);
        first..end.min(self.bounds.len() - 1)
    }
}
