//! The dependency graph in Graphviz's DOT.

use std::collections::BTreeSet;
use std::fmt::Write;

use keel::Result;

use super::Reasons;
use crate::store::{Node, Store};

/// Graphviz refuses a string of 16 KB, and no one reads a label that long.
const MAX_LABEL: usize = 1000;

impl Store {
    /// A cluster for each entity, a node for each component, and an arrow from each dependent.
    pub fn dot(&self) -> Result<String> {
        let kinds = self.kinds_by_name();
        let entities = self.tables.entities().into_iter();
        let nodes: Vec<Node> = entities.flat_map(|e| self.nodes_of(e, &kinds)).collect();
        let (reasons, mut arrows, mut absent) =
            (Reasons::new(self, &nodes), String::new(), BTreeSet::new());
        let mut dot = "digraph world {\n  node [shape=box, style=\"rounded,filled\"];\n".to_owned();
        for entity in self.tables.entities() {
            let name = self.identity(entity)?.name;
            let label = quoted(format!("{name} #{entity}").trim_start());
            writeln!(dot, "  subgraph cluster_{entity} {{\n    label={label};")?;
            for node in self.nodes_of(entity, &kinds) {
                let name = self.kinds[node.kind].name();
                let (label, colour, fill) = match reasons.of(node) {
                    None => (quoted(name), "green", "palegreen"),
                    Some(why) => (quoted(&format!("{name}\n{why}")), "red", "mistyrose"),
                };
                let id = self.dot_id(node);
                writeln!(
                    dot,
                    "    {id} [label={label}, color={colour}, fillcolor={fill}];"
                )?;
                let mut targets: Vec<Node> =
                    self.graph.needs(node).iter().map(|n| n.target).collect();
                self.sort_nodes(&mut targets);
                for target in targets {
                    writeln!(arrows, "  {id} -> {};", self.dot_id(target))?;
                    absent.extend(self.row(target).is_none().then(|| self.dot_id(target)));
                }
            }
            dot += "  }\n";
        }
        for id in absent {
            writeln!(dot, "  {id} [style=dashed];")?;
        }
        Ok(dot + &arrows + "}\n")
    }

    fn dot_id(&self, node: Node) -> String {
        quoted(&format!("{} {}", node.entity, self.kinds[node.kind].name()))
    }
}

/// Text as a DOT string that shows just that text.
fn quoted(text: &str) -> String {
    let mut out = "\"".to_owned();
    for character in text.chars().take(MAX_LABEL) {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '&' => out += "&amp;",
            '\n' => out += "\\n",
            _ if character.is_control() => out.push(' '),
            _ => out.push(character),
        }
    }
    out + "\""
}
