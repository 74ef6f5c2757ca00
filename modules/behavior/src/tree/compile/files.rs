//! What a tree takes from each of its files: keys, includes and subtrees.

use keel::prelude::*;
use keel::schema::Problem;

use super::{Compiler, MAX_DEPTH};
use crate::tree::PartId;
use crate::tree::declarations::{self, entries};
use crate::tree::file::{TreeText, read};
use crate::tree::program::Place;
use crate::tree::template::{Param, Scope};

impl Compiler<'_> {
    pub(super) fn declare_keys(&mut self, place: &Place, declarations: &Value) {
        for (name, declaration) in self
            .checked(place, entries(declarations))
            .unwrap_or_default()
        {
            let declared = declarations::declare(&mut self.program.keys, name, declaration);
            self.checked(place, declared.map_err(|problem| problem.within(&**name)));
        }
    }

    /// Declares a file's keys, and then those that it includes.
    pub(super) fn declare_file(&mut self, source: usize, text: &TreeText, seen: &mut Vec<usize>) {
        let place = Place {
            source,
            steps: Vec::new(),
        };
        seen.push(source);
        self.declare_keys(&place.down("blackboard"), &text.blackboard);
        for (at, asset) in text.include.iter().enumerate() {
            let place = place.down("include").down(at);
            match self.read_file(asset) {
                (source, _) if seen.contains(&source) => {}
                _ if seen.len() >= MAX_DEPTH => {
                    return self.report(
                        &place,
                        Problem::new(format!("a tree includes at most {MAX_DEPTH} files")),
                        false,
                    );
                }
                (source, Ok(text)) => self.declare_file(source, &text, seen),
                (_, Err(error)) => self.report(&place, Problem::new(error), false),
            }
        }
    }

    pub(super) fn subtree(&mut self, node: PartId, place: &Place, outer: &[Param]) {
        let given = |name: &str| {
            let mut entries = self.program.parts[node].params.entries().iter();
            entries
                .find(|(typed, _)| typed.eq_ignore_ascii_case(name))
                .map(|(_, value)| value.clone())
                .unwrap_or_default()
        };
        let (asset, args) = (
            read::<Asset>(&given("tree")).unwrap_or_default(),
            given("args"),
        );
        let (source, text) = self.read_file(&asset);
        let file = self.program.sources[source].document().name;
        let text = match self.open.iter().position(|open| *open == file) {
            Some(first) => Err(Problem::new(format!(
                "the subtree is recursive: {} -> {file}",
                self.open[first..].join(" -> ")
            ))),
            None => text.map_err(Problem::new),
        };
        let Some(text) = self.checked(place, text.map_err(|problem| problem.within("tree"))) else {
            return;
        };
        let mut params = self.declared_params(source, &text);
        let passed = declarations::pass(
            &mut params,
            &args,
            Scope {
                keys: &self.program.keys,
                params: outer,
            },
        );
        if self
            .checked(place, passed.map_err(|problem| problem.within("args")))
            .is_some()
        {
            self.declare_file(source, &text, &mut Vec::new());
            self.add_child(node, |compiler| compiler.root(source, &text, &params));
        }
    }

    fn declared_params(&mut self, source: usize, text: &TreeText) -> Vec<Param> {
        let place = Place {
            source,
            steps: vec!["params".into()],
        };
        let declared = self
            .checked(&place, entries(&text.params))
            .unwrap_or_default()
            .iter();
        let read = |name: &str, declaration| {
            declarations::read_param(name, declaration).map_err(|problem| problem.within(name))
        };
        declared
            .filter_map(|(name, declaration)| self.checked(&place, read(name, declaration)))
            .collect()
    }
}
