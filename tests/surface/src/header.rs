//! The facts of `keel.h`: each declaration that comes before its implementation.

use crate::Description;

const IMPLEMENTATION: &str = "/* ==== The implementation";
/// The structs that a compiled module shares with the kernel. They cannot even grow.
const FROZEN: &str = "keel_abi_";

pub fn describe(description: &mut Description, header: &str) {
    let public = header.split(IMPLEMENTATION).next().unwrap_or_default();
    let text = without_comments(public).replace("\r\n", "\n");
    let (mut code, text) = (String::new(), text.replace("\\\n", ""));
    for line in text.lines() {
        match line.strip_prefix("#define ") {
            Some(definition) => define(description, definition),
            None if line.starts_with('#') => {}
            None => code.extend([line, " "]),
        }
    }
    let (mut depth, code) = (0, code.split_whitespace().collect::<Vec<_>>().join(" "));
    let ends_statement = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ';' && depth == 0
    };
    let statements = code.split(ends_statement).map(str::trim);
    (statements.filter(|text| !text.is_empty())).for_each(|text| declare(description, text));
}

fn without_comments(text: &str) -> String {
    let mut parts = text.split("/*");
    let first = parts.next().into_iter();
    (first.chain(parts.filter_map(|part| Some(part.split_once("*/")?.1)))).collect()
}

fn define(description: &mut Description, definition: &str) {
    let (name, rest) = definition.split_at(definition.find(['(', ' ']).unwrap_or(definition.len()));
    if !name.starts_with("KEELI_") && !["KEEL_H", "KEEL_ABI_MINOR"].contains(&name) {
        let takes = rest
            .starts_with('(')
            .then(|| rest.split_inclusive(')').next());
        let fact = format!("macro{}", takes.flatten().unwrap_or_default());
        description.thing("c", "names").insert(name.into(), fact);
    }
}

fn declare(description: &mut Description, statement: &str) {
    let Some((head, rest)) = statement.split_once(" {") else {
        let statement = statement.split(" KEELI_").next().unwrap_or_default();
        let statement = statement.trim_start_matches("static inline ");
        let head = statement.split('(').next().unwrap_or_default();
        let name = head.rsplit([' ', '*']).next().unwrap_or_default();
        (description.thing("c", "names")).insert(name.into(), statement.into());
        return;
    };
    let thing = head.trim_start_matches("typedef ");
    let (facts, body) = (description.thing("c", thing), rest.split('}').next());
    let members =
        (body.unwrap_or_default()).split(if thing.starts_with("enum") { ',' } else { ';' });
    let members: Vec<&str> = members.map(str::trim).filter(|m| !m.is_empty()).collect();
    if thing.contains(FROZEN) {
        facts.insert("(members)".into(), members.len().to_string());
    }
    let public = (members.iter().enumerate()).filter(|(_, member)| !member.contains("keeli_"));
    facts.extend(public.map(|(at, member)| (format!("member {at}"), (*member).to_owned())));
}
