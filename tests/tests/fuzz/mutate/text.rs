//! Damage to text, a word or a line at a time.

use fastrand::Rng;

use super::{few, pick};

#[rustfmt::skip]
const NUMBERS: [&str; 20] = [
    "0", "-0", "1", "-1", "2", "3", "0.001", "1e-40", "255", "4096", "65536", "1e9", "-1e9", "3e38", "1e999",
    "2147483648", "4294967295", "9007199254740993", "18446744073709551616", "nan",
];
#[rustfmt::skip]
const MARKS: [&str; 30] = [
    "", " ", "\n", "\r", "\t", "\0", "\"", "'", "\\", "\\\n", "#", "$", ":", ": ", ",", "-", "- ", "[", "]", "{", "}",
    "&a ", "*a", "!t ", "|", "é", "\u{feff}", "\u{2028}", "<", "null",
];

pub fn text(random: &mut Rng, whole: &str) -> String {
    let mut text = whole.to_owned();
    for _ in few(random) {
        text = match random.u8(..4) {
            0 => lines(random, &text),
            _ => words(random, &text),
        };
    }
    text
}

fn lines(random: &mut Rng, text: &str) -> String {
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    let (at, other) = (random.usize(..lines.len()), random.usize(..lines.len()));
    match random.u8(..6) {
        0 => drop(lines.remove(at)),
        1 => lines.insert(other, lines[at].clone()),
        2 => lines.swap(at, other),
        3 => lines[at].insert_str(0, "  "),
        4 => lines[at] = lines[at].trim_start().to_owned(),
        _ => lines.truncate(at),
    }
    lines.join("\n")
}

fn words(random: &mut Rng, text: &str) -> String {
    // A path stays one word, so that no damage makes one that leads out of the project.
    let in_word = |c: char| c.is_alphanumeric() || "_.-/".contains(c);
    let chars: Vec<char> = text.chars().collect();
    let runs = chars.chunk_by(|a, b| in_word(*a) && in_word(*b));
    let mut parts: Vec<String> = runs.map(String::from_iter).collect();
    let places = |fits: &dyn Fn(&str) -> bool| {
        (0..parts.len())
            .filter(|at| fits(&parts[*at]))
            .collect::<Vec<_>>()
    };
    let numbers = places(&|part| part.split('/').all(|piece| piece.parse::<f64>().is_ok()));
    let names = places(&|part| part.starts_with(char::is_alphabetic));
    match random.u8(..10) {
        0..=4 if !numbers.is_empty() => {
            let at = pick(random, &numbers);
            let mut pieces: Vec<&str> = parts[at].split('/').collect();
            let piece = random.usize(..pieces.len());
            pieces[piece] = pick(random, &NUMBERS);
            parts[at] = pieces.join("/");
        }
        5..=7 if !names.is_empty() => {
            let (from, to) = (pick(random, &names), pick(random, &names));
            parts[to] = parts[from].clone();
        }
        8 if !parts.is_empty() => {
            let at = random.usize(..parts.len());
            parts[at] = pick(random, &MARKS).to_owned();
        }
        _ => {
            let mark = pick(random, &MARKS).repeat(pick(random, &[1, 1, 1, 300]));
            parts.insert(random.usize(..=parts.len()), mark);
        }
    }
    parts.concat()
}
