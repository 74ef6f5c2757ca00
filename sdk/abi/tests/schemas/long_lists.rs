//! A long list is parsed in pieces, which must change neither its value nor a fault's line.

use keel_abi::Value;
use keel_abi::schema::Step;

use crate::document;

const COUNT: usize = 3000;

/// A file whose list has `odd` as the text of the item in the middle.
fn file(indent: &str, odd: &str) -> String {
    let item = |at| match at == COUNT / 2 {
        true => odd.replace('~', indent),
        false => format!("{indent}- name: item {at}\n{indent}  size: [1, 2]\n\n# a remark\n"),
    };
    let items: String = (0..COUNT).map(item).collect();
    format!("format: &one 1\nitems:\n{items}after: true\n")
}

#[test]
fn pieces_give_the_value_of_the_whole() {
    let cases = [
        ("~- name: plain\n", Value::from("plain")),
        ("~-\n~  name: |\n~    - a\n", "- a\n".into()),
        ("~- name: \"a\n~- b\"\n", "a - b".into()),
        ("~- name: *one\n", 1.into()),
    ];
    for (odd, name) in cases {
        for (indent, ending) in [("", "\n"), ("  ", "\n"), ("  ", "\r\n")] {
            let value = document(file(indent, odd).replace('\n', ending))
                .parse()
                .unwrap();
            let items = value.get("items").unwrap().items();
            assert_eq!(items.len(), COUNT);
            assert_eq!(items[COUNT / 2].get("name"), Some(&name));
            assert_eq!(items[COUNT - 1].get("name"), Some(&"item 2999".into()));
            assert_eq!(value.get("after"), Some(&true.into()));
        }
    }
}

#[test]
fn faults_keep_their_lines() {
    let line = 2 + 4 * (COUNT / 2) + 2;
    let path = ["items".into(), Step::Index(COUNT / 2), "size".into()];
    let sound = document(file("  ", "~- name: odd\n~  size: 3\n"));
    assert_eq!(sound.line_of(&path), Some(line));
    let broken = document(file("  ", "~- name: odd\n~  size: a: b\n"));
    let error = broken.parse().unwrap_err().to_string();
    assert!(error.contains(&format!(":{line}:")), "{error}");
}

#[test]
fn slips_that_are_hard_to_see_are_named() {
    let cases = [
        ("a:\u{a0}1\nb: 2\n", ":1: this line has a no-break space"),
        ("a: {color: #ff0000}\nb: 2\n", ":1: `#` starts a comment"),
        ("a: {size:[1, 2]}\n", ":1: put a space after the colon"),
        ("```yaml\na: 1\n```\n", ":1: this line is a Markdown fence"),
        ("a: 1\n<<<<<<< HEAD\nb: 2\n", ":2: this is a merge conflict"),
    ];
    for (text, expected) in cases {
        let error = document(text).parse().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
