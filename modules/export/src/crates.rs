//! The licences of the third-party crates in a binary, from the crates' own files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value as Json;
use walkdir::WalkDir;

/// Deep enough for the licence of a C library that a crate brings along.
const DEPTH: usize = 4;
const WIDTH: usize = 120;

pub fn is_licence(name: &str) -> bool {
    let name = name.to_lowercase();
    let starts = [
        "license",
        "licence",
        "copying",
        "copyright",
        "notice",
        "unlicense",
        "ofl",
    ];
    let endings = [
        ".rs", ".cs", ".yaml", ".json", ".png", ".jpg", ".html", ".spdx",
    ];
    let is_word = |rest: &str| {
        !rest
            .trim_start_matches('s')
            .starts_with(char::is_alphabetic)
    };
    starts
        .iter()
        .any(|it| name.strip_prefix(it).is_some_and(is_word))
        && !endings.iter().any(|it| name.ends_with(it))
}

/// One part of a file of notices. Long lines are broken at spaces.
pub fn section(heading: &str, text: &str) -> String {
    let rule = "=".repeat(80);
    let mut section = format!("{rule}\n");
    for line in heading
        .lines()
        .chain([&*rule, ""])
        .chain(text.trim_matches(['\n', '\r']).lines())
    {
        let mut rest = line.trim_end();
        while rest.len() > WIDTH
            && let Some(space @ 1..) = rest[..rest.floor_char_boundary(WIDTH)].rfind(' ')
        {
            section.extend([rest[..space].trim_end(), "\n"]);
            rest = &rest[space + 1..];
        }
        section.extend([rest, "\n"]);
    }
    section + "\n"
}

/// The notices for what the packages with a root's manifest link in, from the answer of `cargo
/// metadata`. Each text stands once, and the crates that `known` lists are left out.
pub fn notices(metadata: &Json, is_root: impl Fn(&Path) -> bool, known: &str) -> String {
    // By its words, since copies of one licence differ in their line breaks.
    let mut texts = BTreeMap::<String, (String, Vec<String>)>::new();
    for package in linked(metadata, is_root) {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} {} ", field("name"), field("version"));
        if known.contains(&format!("\n{name}")) {
            continue;
        }
        let label = format!("{name}({}) {}", field("license"), field("repository"));
        for text in licence_texts(package) {
            let words = Vec::from_iter(text.split_whitespace()).join(" ");
            let (_, labels) = texts.entry(words).or_insert((text, Vec::new()));
            labels.extend((!labels.contains(&label)).then(|| label.clone()));
        }
    }
    let mut texts: Vec<_> = texts.into_values().collect();
    texts.sort_by(|one, other| one.1.cmp(&other.1));
    let sections = texts
        .iter()
        .map(|(text, labels)| section(&labels.join("\n"), text));
    sections.collect()
}

/// Macros, and what only builds or tests a crate, are not in the binary.
fn linked(metadata: &Json, is_root: impl Fn(&Path) -> bool) -> Vec<&Json> {
    let (packages, nodes) = (
        by_id(&metadata["packages"]),
        by_id(&metadata["resolve"]["nodes"]),
    );
    let roots = packages
        .iter()
        .filter(|(_, package)| is_root(manifest(package)));
    let (mut open, mut seen) = (Vec::from_iter(roots.map(|(id, _)| *id)), BTreeSet::new());
    while let Some(id) = open.pop() {
        let (Some(package), Some(node)) = (packages.get(id), nodes.get(id)) else {
            continue;
        };
        let is_macro = list(&package["targets"])
            .iter()
            .any(|it| it["kind"][0] == "proc-macro");
        if !is_macro && seen.insert(id) {
            let is_normal = |dep: &&Json| {
                list(&dep["dep_kinds"])
                    .iter()
                    .any(|it| it["kind"].is_null())
            };
            let normal = list(&node["deps"]).iter().filter(is_normal);
            open.extend(normal.filter_map(|dep| dep["pkg"].as_str()));
        }
    }
    let mut linked: Vec<&Json> = seen.iter().map(|id| packages[id]).collect();
    linked.retain(|package| !package["source"].is_null());
    linked.sort_by_key(|package| [&package["name"], &package["version"]].map(Json::as_str));
    linked
}

fn licence_texts(package: &Json) -> Vec<String> {
    let folder = manifest(package).parent().unwrap_or(Path::new(""));
    let walk = WalkDir::new(folder).max_depth(DEPTH).sort_by_file_name();
    let is_part = |name: &str| !["tests", "examples", "benches"].contains(&name);
    let entries = walk
        .into_iter()
        .filter_entry(|it| is_part(&it.file_name().to_string_lossy()));
    let files = entries.flatten().filter(|entry| {
        let inside = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        inside
            .iter()
            .any(|name| is_licence(&name.to_string_lossy()))
    });
    let named = package["license_file"]
        .as_str()
        .map(|file| folder.join(file));
    let contents = files
        .map(|it| it.into_path())
        .chain(named)
        .flat_map(std::fs::read);
    let mut texts: Vec<String> = contents
        .map(|it| String::from_utf8_lossy(&it).into_owned())
        .collect();
    if texts.is_empty() {
        let authors: Vec<&str> = list(&package["authors"])
            .iter()
            .filter_map(Json::as_str)
            .collect();
        let authors = Some(authors.join(", ")).filter(|authors| !authors.is_empty());
        texts.push(format!(
            "Copyright {}.\nPublished without a licence file, under the licence that is named above.",
            authors.as_deref().unwrap_or("its authors")
        ));
    }
    texts
}

fn manifest(package: &Json) -> &Path {
    Path::new(package["manifest_path"].as_str().unwrap_or_default())
}

fn by_id(items: &Json) -> BTreeMap<&str, &Json> {
    let items = list(items).iter();
    items
        .filter_map(|it| Some((it["id"].as_str()?, it)))
        .collect()
}

fn list(value: &Json) -> &[Json] {
    value.as_array().map_or(&[], Vec::as_slice)
}
