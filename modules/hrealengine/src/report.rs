//! What is left for a person to do.

use std::collections::{BTreeMap, BTreeSet};

use keel::prelude::*;

pub const FILE: &str = "import-report.txt";

/// A script or a tree node whose code must be written again.
#[derive(Data, Clone, Default)]
pub struct Port {
    /// The component's name, or the node's type.
    pub name: String,
    /// The C# class that it derives from in Keel.
    pub base: String,
    /// Its name in HRealEngine.
    pub original: String,
    /// The type of each field that the files store.
    pub fields: BTreeMap<String, String>,
    /// The new files that name it.
    pub files: Vec<String>,
}

#[derive(Default)]
pub struct Report {
    pub ports: BTreeMap<String, Port>,
    pub warnings: BTreeSet<String>,
}

impl Report {
    /// Notes that `file` needs a class.
    pub fn port(&mut self, name: &str, base: &str, original: &str, file: &str) -> &mut Port {
        let port = self.ports.entry(name.to_owned()).or_insert_with(|| Port {
            name: name.to_owned(),
            base: base.to_owned(),
            original: original.to_owned(),
            ..Port::default()
        });
        if port.original != original {
            let first = &port.original;
            self.warnings.insert(format!(
                "`{first}` and `{original}` have both become `{name}`"
            ));
        }
        if port.files.last().is_none_or(|last| last != file) {
            port.files.push(file.to_owned());
        }
        port
    }

    pub fn text(&self) -> String {
        let mut lines = vec![
            format!("Classes to port: {}", self.ports.len()),
            "Each keeps its values, and wakes when a class of its name appears.".to_owned(),
            "In C#, the node or field `top_speed` is spelt TopSpeed or topSpeed.".to_owned(),
        ];
        for port in self.ports.values() {
            let Port {
                name,
                base,
                original,
                fields,
                files,
            } = port;
            lines.extend([String::new(), format!("{name} : {base} (was {original})")]);
            lines.extend(fields.iter().map(|(field, ty)| format!("    {ty} {field}")));
            lines.push(format!("    in {}", files.join(", ")));
        }
        lines.extend([String::new(), format!("Warnings: {}", self.warnings.len())]);
        lines.extend(self.warnings.iter().cloned());
        lines.iter().map(|line| one_line(line) + "\n").collect()
    }
}

/// Keeps a name that holds control characters from breaking a line, or steering a terminal.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
