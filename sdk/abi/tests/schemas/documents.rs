//! Files as people save them, faults with their lines, and files that are made to do harm.

use std::fs;
use std::path::Path;

use keel_abi::schema::Step;
use keel_abi::yaml::{self, Document};
use keel_abi::{Data, Result, Value};

use crate::arbitrary::Arbitrary;
use crate::{document, for_seeds};

fn read(name: &str, bytes: &[u8]) -> Result<Document> {
    let file = format!("{name}-{}.yaml", std::process::id());
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
    fs::write(&path, bytes).unwrap();
    let document = Document::read(&path);
    fs::remove_file(path).unwrap();
    document
}

/// The same text as different editors would save it.
fn as_saved(text: &str) -> [Vec<u8>; 6] {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    [
        text.into(),
        format!("\u{feff}{text}").into(),
        crlf.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[track_caller]
fn refusal(text: impl Into<String>) -> String {
    let Err(error) = document(text).parse() else {
        panic!("the document was accepted");
    };
    let message = error.to_string();
    assert!(message.starts_with("file.yaml"), "{message}");
    assert!(message.len() < 400, "{message}");
    message
}

#[test]
fn marks_line_ends_and_utf16_change_nothing() {
    for_seeds(200, |any| {
        let value = Value::map([("first", any.value(3)), ("last", any.value(3))]);
        for bytes in as_saved(&yaml::write(&value)) {
            assert_eq!(read("saved", &bytes).unwrap().parse().unwrap(), value);
        }
    });
}

#[test]
fn other_encodings_are_refused_by_name() {
    let message = read("latin", b"name: caf\xe9\n").unwrap_err().to_string();
    assert!(message.contains("latin") && message.contains("UTF-8"));
}

/// Writes nested maps and lists among comments and blank lines, and notes each key's line.
fn outline(
    any: &mut Arbitrary,
    path: &[Step],
    lines: &mut Vec<String>,
    keys: &mut Vec<(Vec<Step>, usize)>,
) {
    let indent = "  ".repeat(path.len());
    let listed = matches!(path.last(), Some(Step::Key(_))) && any.random.bool();
    for position in 0..any.random.usize(1..4) {
        lines.extend(any.several(|any| any.pick(&["", "# a: comment"]).to_owned()));
        if listed {
            lines.push(format!("{indent}-"));
            outline(any, &[path, &[position.into()]].concat(), lines, keys);
            continue;
        }
        let (key, nests) = (any.name(), path.len() < 4 && any.random.bool());
        let inner = [path, &[key.as_str().into()]].concat();
        let content = if nests { "" } else { " [1, 2]" };
        lines.push(format!("{indent}{key}:{content}"));
        keys.push((inner.clone(), lines.len()));
        if nests {
            outline(any, &inner, lines, keys);
        }
    }
}

#[test]
fn every_key_is_found_on_its_line() {
    for_seeds(100, |any| {
        let (mut lines, mut keys) = Default::default();
        outline(any, &[], &mut lines, &mut keys);
        let bytes = any.pick(&as_saved(&lines.join("\n")));
        let document = read("lines", &bytes).unwrap();
        for (path, line) in keys {
            assert_eq!(document.line_of(&path), Some(line), "{path:?}");
        }
    });
}

#[derive(Data, Clone, Debug, Default)]
struct Level {
    doors: Vec<Door>,
}

#[derive(Data, Clone, Debug, Default)]
struct Door {
    #[keel(required)]
    name: String,
    #[keel(max = 10)]
    width: f32,
}

#[test]
fn a_fault_names_the_file_the_line_and_the_cause() {
    for (last_lines, line, cause) in [
        ("  - name: b\n    widht: 2", 5, "did you mean `width`"),
        ("  - name: b\n    width: 11", 5, "at most 10"),
        ("  - name: b\n    width: wide", 5, "expected a number"),
        ("  - name: b\n    width: .nan", 5, "finite"),
        ("  - width: 2", 4, "`name` is missing"),
        ("  - name: b\n    Name: c", 5, "same field"),
        ("  - name: b\n    name: c", 4, "`name` is given twice"),
        ("  - name: b\n\twidth: 2", 5, "tab"),
        ("  - name: !local b", 4, "tag"),
    ] {
        let text = format!("format: 1\ndoors:\n  - name: a\n{last_lines}\n");
        let message = document(text).parse_as::<Level>(1).unwrap_err().to_string();
        let on_line = |line| message.starts_with(&format!("file.yaml:{line}:"));
        // A repeated key may be reported at either of its places.
        assert!(
            on_line(line) || cause == "same field" && on_line(4),
            "{message}"
        );
        assert!(message.contains(cause), "{message}");
    }
    let newer = document("\nformat: 2").parse_as::<Level>(1).unwrap_err();
    assert!(newer.to_string().starts_with("file.yaml:2: format"));
}

#[test]
fn a_damaged_file_is_read_or_refused_by_name() {
    for_seeds(3000, |any| {
        let value = Value::map([("first", any.value(3)), ("last", any.value(3))]);
        let mut text: Vec<char> = yaml::write(&value).chars().collect();
        let at = any.random.usize(..text.len());
        let end = any.random.usize(at..text.len().min(at + 9));
        text.splice(at..end, any.text().chars());
        if let Err(error) = document(String::from_iter(text)).parse() {
            assert!(error.to_string().starts_with("file.yaml"), "{error}");
        }
    });
}

#[test]
fn aliases_work_but_cannot_multiply_a_file() {
    let value = document("a: &red [1, 0, 0]\nb: *red").parse().unwrap();
    assert_eq!(value.get("b").unwrap().items().len(), 3);

    let mut laughs = "a0: &a0 [lol]\n".to_owned();
    for level in 1..30 {
        let repeats = vec![format!("*a{}", level - 1); 9].join(", ");
        laughs += &format!("a{level}: &a{level} [{repeats}]\n");
    }
    assert!(refusal(laughs).contains("repe"));
    let (long, repeats) = ("x".repeat(100_000), "*a, ".repeat(20_000));
    assert!(refusal(format!("a: &a {long}\nb: [{repeats}]")).contains("aliases"));
    refusal("a: &a [*a]");
}

#[test]
fn deep_nesting_is_refused() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert!(document(nested(100)).parse().is_ok());
    let indented = (0..1000).map(|depth| format!("{}a:\n", " ".repeat(depth)));
    for text in [
        nested(200),
        nested(1_000_000),
        "{a: ".repeat(1_000_000),
        "- ".repeat(100_000) + "a",
        indented.collect(),
    ] {
        let message = refusal(text);
        assert!(message.contains("limit"), "{message}");
    }
    let list_of_one = [6, 1, 0, 0, 0];
    assert!(Value::from_bytes(&[list_of_one.repeat(100), vec![0]].concat()).is_ok());
    assert!(Value::from_bytes(&[list_of_one.repeat(100_000), vec![0]].concat()).is_err());
}

#[track_caller]
fn assert_reads_back(value: &Value) {
    let read = document(yaml::write(value)).parse();
    assert!(read.as_ref() == Ok(value), "{:?}", read.err());
}

#[test]
fn a_very_long_key_reads_back() {
    let long_key = Value::map([("k".repeat(2000), Value::Int(1))]);
    assert_reads_back(&long_key);
    assert_reads_back(&Value::map([("nested", vec![long_key].into())]));
}

#[test]
fn brackets_in_text_are_not_nesting() {
    assert_reads_back(&Value::map([("pattern", "[".repeat(5000).into())]));
    let names = vec![Value::from(":-["); 5000];
    assert_reads_back(&Value::map([("names", names.into())]));
}
