//! Text from schemas, written so that Markdown shows it as it is.

const WIDTH: usize = 120;

/// Any text as a code span.
pub fn code(text: &str) -> String {
    let text = text.replace(['\r', '\n'], " ");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{gap}{text}{gap}{fence}")
}

/// A doc comment as words that a line may break between. Its code spans stay, a link to a Rust item
/// becomes its name, and all else is text.
pub fn words(doc: &str) -> Vec<String> {
    let (mut words, mut rest) = (vec![String::new()], doc);
    while let Some(next) = rest.chars().next() {
        let word = words.last_mut().expect("there is always one");
        if let Some((span, after)) = span(rest) {
            word.push_str(&code(span));
            rest = after;
            continue;
        }
        rest = &rest[next.len_utf8()..];
        if next.is_whitespace() {
            words.push(String::new());
        } else {
            word.extend("\\`*_[]<>#|&~$".contains(next).then_some('\\'));
            word.push(next);
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// The code span that a text starts with, and what follows it.
fn span(text: &str) -> Option<(&str, &str)> {
    let link = text
        .strip_prefix("[`")
        .and_then(|rest| rest.split_once('`'));
    if let Some((name, after)) = link.and_then(|(name, rest)| Some((name, rest.strip_prefix(']')?)))
    {
        let target = after.strip_prefix('(').and_then(|to| to.split_once(')'));
        return Some((name, target.map_or(after, |(_, after)| after)));
    }
    let found = text.strip_prefix('`')?.split_once('`');
    found.filter(|(span, _)| !span.is_empty())
}

/// Words as lines. The first starts with `lead`, and the others line up after it.
pub fn paragraph(lead: &str, words: &[String]) -> String {
    let (mut text, mut column) = (lead.to_owned(), lead.len());
    for word in words {
        let length = word.chars().count();
        if column > lead.len() && column + 1 + length > WIDTH {
            text += &format!("\n{:1$}", "", lead.len());
            column = lead.len();
        }
        match column > lead.len() {
            true => text += &format!(" {word}"),
            false => text += &first_of_line(word),
        }
        column += 1 + length;
    }
    text + "\n"
}

/// At the start of a line, some words would begin a list or underline a heading.
fn first_of_line(word: &str) -> String {
    let (digits, rest) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    match digits {
        "" if rest.starts_with(['-', '+', '=']) => format!("\\{word}"),
        _ if !digits.is_empty() && [".", ")"].contains(&rest) => format!("{digits}\\{rest}"),
        _ => word.to_owned(),
    }
}
