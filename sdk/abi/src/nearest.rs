//! Suggestions for misspelt names.

/// The known name that `typed` most likely meant, if any is close.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let allowed = (typed.len() / 3).max(1) + usize::from(typed.len() > 4);
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= allowed)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, name)| name)
}

/// "unknown WHAT `typed`", followed by the nearest name or, when there are few, by all of them.
pub fn unknown_name<'a>(
    what: &str,
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let unprefixed = |name: &&str| name.rsplit_once('.').is_some_and(|(_, end)| end == typed);
    let meant = nearest(typed, known.iter().copied());
    let advice = match meant.or_else(|| known.iter().copied().find(unprefixed)) {
        Some(name) => format!("; did you mean `{name}`?"),
        None if (1..=24).contains(&known.len()) => format!("; expected {}", known.join(", ")),
        None => String::new(),
    };
    format!("unknown {what} `{}`{advice}", typed.escape_debug())
}
