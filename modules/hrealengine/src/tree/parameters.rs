//! Nodes whose logic is the game's own code, and their parameters.

use keel::prelude::*;

use super::{Tree, typed};
use crate::entry::Entry;
use crate::naming::{Names, bare_class, snake_case};

/// The nodes of Keel's standard modules, for which a game's own must not be mistaken.
const STANDARD: &str = "add compare cooldown equals fail find_place flee force_result forget hears idle invert \
    is_set log look_at make_noise move_to near parallel patrol perceives play_animation play_sound \
    random_selector recall remembers repeat retry run_command sees selector send_message \
    sequence set subtree succeed timeout track track_percept utility_selector wait wander";

impl Tree<'_> {
    /// `base` is the C# class that its port derives from.
    pub(super) fn implemented(&mut self, entry: &Entry, base: &str) -> Result<Value> {
        let class = entry.get("Name").text()?;
        let mut ty = snake_case(bare_class(&class));
        if ty.is_empty() {
            return Err(entry.fault("this node has no `Name`"));
        }
        if STANDARD.split_whitespace().any(|standard| standard == ty) {
            self.conversion.warn(format_args!(
                "`{class}` is now `game_{ty}`, since Keel has a `{ty}`"
            ));
            ty = format!("game_{ty}");
        }
        let (mut params, mut types, mut names) = (Vec::new(), Vec::new(), Names::default());
        for (original, given) in entry.get("Params").pairs()? {
            if base == "TreeCondition" && matches!(original, "Priority" | "AlwaysReevaluate") {
                continue;
            }
            let name = names.claim(&snake_case(original), "");
            let (value, kind) = self.parameter(&name, given.text()?);
            types.push((name.clone(), kind.to_owned()));
            params.push((name, value));
        }
        let conversion = &mut *self.conversion;
        let port = conversion
            .report
            .port(&ty, base, &class, &conversion.current);
        for (name, kind) in types {
            let known = port.fields.entry(name).or_insert_with(|| kind.clone());
            if kind == "float" {
                *known = kind;
            }
        }
        let mut node = typed(&ty);
        node.set("name", class);
        if !params.is_empty() {
            node.set("params", Value::Map(params));
        }
        Ok(node)
    }

    /// The file marks no types, so this goes by the spelling. It gives the C# type too.
    fn parameter(&mut self, name: &str, text: String) -> (Value, &'static str) {
        let fraction = text
            .parse()
            .ok()
            .filter(|it: &f64| it.is_finite() && text.contains(['.', 'e']));
        let whole = text.parse().ok().filter(|it: &i64| it.to_string() == text);
        if let Ok(flag) = text.parse::<bool>() {
            (flag.into(), "bool")
        } else if let Some(whole) = whole {
            (whole.into(), "int or float")
        } else if let Some(fraction) = fraction {
            (fraction.into(), "float")
        } else if name.split('_').any(|word| word == "key") && !text.is_empty() {
            (
                self.blackboard.named(name, &text).into(),
                "[Field(Holds = \"key\")] string",
            )
        } else {
            let text = self.conversion.rewritten(text);
            // One `$` would read a key.
            let escape = if text.starts_with('$') { "$" } else { "" };
            (format!("{escape}{text}").into(), "string")
        }
    }
}
