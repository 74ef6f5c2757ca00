//! The names in a file that may be those of other files. A name too many costs only room, so each
//! rule errs on that side.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use keel::Value;
use keel::yaml::Document;

use crate::project::Project;

/// The longest name of an asset.
const MAX_NAME: usize = 4096;

pub type Names = BTreeSet<String>;

/// Every key and text.
pub fn in_value(value: &Value, names: &mut Names) {
    if let Some(text) = value.as_str() {
        add(text, names);
    }
    value.items().iter().for_each(|item| in_value(item, names));
    for (key, value) in value.entries() {
        add(key, names);
        in_value(value, names);
    }
}

/// The texts of YAML or JSON. Unless it is a scene, also each line, quotation, cell and word that may name a file.
pub fn in_data(document: &Document) -> Names {
    let mut names = Names::new();
    if let Ok(value @ (Value::Map(_) | Value::List(_))) = document.parse() {
        in_value(&value, &mut names);
        // A line of dialogue may well parse as YAML.
        if names.contains("entities") {
            return names;
        }
    }
    for line in document.text.lines() {
        let cells = line.split(['"', '\'', ',', ';', '\t', '=']);
        let pieces = cells.flat_map(|cell| cell.split(' ').chain([cell]));
        let paths = pieces.chain([line]).filter(|it| may_name_file(it.trim()));
        paths.for_each(|it| add(it, &mut names));
    }
    names
}

/// What stands on either side of each quotation mark, which no escape can put out of step.
pub fn in_code(text: &str) -> Names {
    let mut names = Names::new();
    for line in text.lines().filter(|line| line.contains('"')) {
        (line.split('"')).for_each(|piece| add(&piece.replace("\\\\", "/"), &mut names));
    }
    names
}

/// The project's files whose paths stand in a library. A compiler may have cut up a short one.
pub fn in_library(bytes: &[u8], project: &Project) -> Names {
    let paths: HashSet<&[u8]> = project.content().map(str::as_bytes).collect();
    let mut lengths = BTreeMap::<&[u8], BTreeSet<usize>>::new();
    for path in &paths {
        if let Some(dot) = path.iter().rposition(|byte| *byte == b'.') {
            lengths.entry(&path[dot..]).or_default().insert(path.len());
        }
    }
    let mut names = Names::new();
    for dot in (0..bytes.len()).filter(|at| bytes[*at] == b'.') {
        let here = |(ending, _): &(&&[u8], _)| bytes[dot..].starts_with(ending);
        for (ending, lengths) in lengths.iter().filter(here) {
            let end = dot + ending.len();
            let starts = lengths.iter().filter_map(|length| end.checked_sub(*length));
            let found = starts.filter_map(|start| paths.get(&bytes[start..end]));
            names.extend(found.map(|path| String::from_utf8_lossy(path).into_owned()));
        }
    }
    names
}

fn add(name: &str, names: &mut Names) {
    let name = name.trim();
    if (1..=MAX_NAME).contains(&name.len()) && !names.contains(name) {
        names.insert(name.to_owned());
    }
}

/// Whether it is a handle, or ends as a file's name does.
pub fn may_name_file(name: &str) -> bool {
    let has_ending = |name: &str| {
        let ending = Path::new(name).extension().and_then(|it| it.to_str());
        ending.is_some_and(|it| !it.is_empty() && it.chars().all(char::is_alphanumeric))
    };
    name.starts_with("asset:") || has_ending(name) || name.split('#').take(1).any(has_ending)
}

/// Whether it is a folder and a file, as in `sounds/door.ogg`.
pub fn is_plain_path(name: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-./".contains(letter);
    let has_folder = name.starts_with(char::is_alphanumeric) && name.contains('/');
    has_folder && name.chars().all(is_plain) && may_name_file(name)
}

/// The pattern of the paths that code could make from this text: `levels/{n}.yaml`, `levels/%d.yaml`,
/// or the start `sounds/step`.
pub fn pattern(name: &str) -> Option<String> {
    let (mut pattern, mut rest) = (String::new(), name);
    while let Some((before, inside)) = rest.split_once(['{', '%']) {
        let is_end = |letter: char| match rest[before.len()..].starts_with('{') {
            true => letter == '}',
            false => letter.is_ascii_alphabetic(),
        };
        pattern.extend([before, "*"]);
        rest = inside.split_once(is_end)?.1;
    }
    if pattern.is_empty() && may_name_file(name) {
        return None;
    }
    let open_end = if may_name_file(&format!("a{rest}")) {
        ""
    } else {
        "*"
    };
    pattern.extend([rest, open_end]);
    let is_telling = pattern.contains(['/', '\\']) || open_end.is_empty();
    (is_telling && pattern.contains(char::is_alphanumeric)).then_some(pattern)
}
