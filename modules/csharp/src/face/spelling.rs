//! Names, text and docs as C# source. Whatever they hold, they stay names, text and docs.

/// `body_a` is `BodyA`.
pub fn pascal(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    let joined: String = words
        .map(|word| word[..1].to_uppercase() + &word[1..])
        .collect();
    match joined.starts_with(|first: char| first.is_ascii_alphabetic()) {
        true => joined,
        false => format!("_{joined}"),
    }
}

/// `body_a` is `@bodyA`, which no keyword can be.
pub fn parameter(name: &str) -> String {
    let pascal = pascal(name);
    format!("@{}{}", pascal[..1].to_lowercase(), &pascal[1..])
}

pub fn text(text: &str) -> String {
    let units = text.encode_utf16().map(|unit| match u8::try_from(unit) {
        Ok(plain @ b' '..=b'~') if !b"\"\\".contains(&plain) => char::from(plain).to_string(),
        _ => format!("\\u{unit:04x}"),
    });
    format!("\"{}\"", units.collect::<String>())
}

/// A line of its own, or nothing.
pub fn doc(indent: &str, doc: &str) -> String {
    let words: Vec<&str> = doc.split_whitespace().collect();
    let line = words.join(" ").replace('&', "&amp;").replace('<', "&lt;");
    match line.replace('>', "&gt;") {
        line if line.is_empty() => line,
        line => format!("{indent}/// <summary>{line}</summary>\n"),
    }
}
