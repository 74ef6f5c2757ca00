//! How names and paths are spelt on Keel's side.

use std::collections::{HashMap, HashSet};
use std::path::Path;

/// The name that Keel's C# gives a member. It follows .NET's rule, which keeps `Box1` as one word.
pub fn snake_case(name: &str) -> String {
    let letters: Vec<char> = name.trim().chars().collect();
    let mut snake = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let before = at.checked_sub(1).map_or('_', |at| letters[at]);
        let ends_acronym = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        let follows_word =
            before.is_lowercase() || before.is_numeric() || before.is_uppercase() && ends_acronym;
        if *letter != ' ' {
            if before == ' ' || letter.is_uppercase() && follows_word {
                snake.push('_');
            }
            snake.extend(letter.to_lowercase());
        }
    }
    snake
}

/// A class's name without its namespace.
pub fn bare_class(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name).trim()
}

/// In lower case.
pub fn extension(path: &str) -> String {
    let extension = Path::new(path).extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

pub fn without_extension(path: &str) -> &str {
    let length = Path::new(path).extension().map_or(0, |end| end.len() + 1);
    &path[..path.len() - length]
}

pub fn stem(path: &str) -> &str {
    without_extension(path.rsplit('/').next().unwrap_or(path))
}

/// Names that stay apart where letter case doesn't count.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    tries: HashMap<String, usize>,
}

impl Names {
    /// `start` and `end`, with `_2`, `_3` and so on between them if that is taken.
    pub fn claim(&mut self, start: &str, end: &str) -> String {
        let mut name = format!("{start}{end}");
        let tries = self.tries.entry(name.to_lowercase()).or_insert(1);
        while !self.taken.insert(name.to_lowercase()) {
            *tries += 1;
            name = format!("{start}_{tries}{end}");
        }
        name
    }
}
