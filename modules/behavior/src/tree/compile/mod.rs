//! Compiles a tree with its subtrees. It goes on past a fault, so that all are reported at once and
//! a tree that waits for a module already has its blackboard.

mod files;
mod parts;

use std::collections::BTreeMap;
use std::rc::Rc;

use keel::prelude::*;
use keel::schema::Problem;
use keel::standard::behavior::{KeyType, Status};

use self::parts::Role;
use super::file::{NodeText, TreeText};
use super::program::Place;
use super::template::{Param, Scope};
use super::{Catalog, Datum, Fault, Op, Operand, Part, PartId, Program, Source};

const MAX_PARTS: usize = 4096;
const MAX_DEPTH: usize = 128;
/// Finding a fault's line reads its file again.
const MAX_FAULTS: usize = 32;

/// What to compile.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Recipe {
    pub tree: Asset,
    /// The fixed result of each part with one of these names or types.
    pub stubs: BTreeMap<String, Status>,
}

pub fn compile(recipe: &Recipe, catalog: &Catalog, load: &dyn Fn(&Asset) -> Source) -> Program {
    let mut compiler = Compiler {
        recipe,
        catalog,
        load,
        program: Program::default(),
        texts: Vec::new(),
        open: Vec::new(),
        path: None,
    };
    let (source, text) = compiler.read_file(&recipe.tree);
    let place = Place {
        source,
        steps: Vec::new(),
    };
    match text {
        Ok(text) => {
            compiler.declare_keys(&place.down("params"), &text.params);
            compiler.declare_file(source, &text, &mut Vec::new());
            compiler.path = Some(Vec::new());
            compiler.root(source, &text, &[]);
        }
        Err(error) => {
            let file = compiler.program.sources[source].document().name;
            let fault = Fault::of_file(file, error.to_string());
            compiler.program.faults.push(fault);
            compiler.program.parts.push(Part::default());
        }
    }
    compiler.program.link();
    compiler.program
}

struct Compiler<'a> {
    recipe: &'a Recipe,
    catalog: &'a Catalog,
    load: &'a dyn Fn(&Asset) -> Source,
    program: Program,
    /// For each source.
    texts: Vec<Result<Rc<TreeText>>>,
    /// The files that the node at hand is inside.
    open: Vec<String>,
    /// The path of the node at hand.
    path: Option<Vec<u32>>,
}

impl Compiler<'_> {
    fn read_file(&mut self, asset: &Asset) -> (usize, Result<Rc<TreeText>>) {
        let known = self
            .program
            .sources
            .iter()
            .position(|source| source.asset == *asset);
        let at = known.unwrap_or_else(|| {
            let source = (self.load)(asset);
            self.texts.push(source.parse().map(Rc::new));
            self.program.sources.push(source);
            self.texts.len() - 1
        });
        (at, self.texts[at].clone())
    }

    fn report(&mut self, place: &Place, problem: Problem, unknown_type: bool) {
        // Past the limit, a fault still counts if it is graver than those before.
        if self.program.faults.len() >= MAX_FAULTS && (unknown_type || self.program.damage() > 1) {
            return;
        }
        let fault = Fault {
            path: self.path.clone(),
            unknown_type,
            ..self.program.fault(place, &problem)
        };
        self.program.faults.push(fault);
    }

    fn checked<T>(&mut self, place: &Place, outcome: Result<T, Problem>) -> Option<T> {
        outcome
            .map_err(|problem| self.report(place, problem, false))
            .ok()
    }

    fn root(&mut self, source: usize, text: &TreeText, params: &[Param]) -> PartId {
        let place = Place {
            source,
            steps: vec!["root".into()],
        };
        if text.root == Value::Null {
            self.report(&place, Problem::new("`root` is missing"), false);
            return self.push(Part::default(), place);
        }
        self.open.push(self.program.sources[source].document().name);
        let root = self.node(&text.root, place, params, None);
        self.open.pop();
        root
    }

    fn push(&mut self, part: Part, place: Place) -> PartId {
        self.program.parts.push(Part {
            path: self.path.clone().unwrap_or_default(),
            place,
            ..part
        });
        if self.program.parts.len() == MAX_PARTS + 1 {
            let place = self.program.parts[MAX_PARTS].place.clone();
            let cause = format!(
                "with its subtrees, the tree is past the limit of {MAX_PARTS} nodes, conditions and services"
            );
            self.report(&place, Problem::new(cause), false);
        }
        self.program.parts.len() - 1
    }

    fn has_room(&self) -> bool {
        self.program.parts.len() <= MAX_PARTS
    }

    fn node(
        &mut self,
        value: &Value,
        place: Place,
        params: &[Param],
        parent: Option<PartId>,
    ) -> PartId {
        let text = match self
            .path
            .as_ref()
            .is_some_and(|path| path.len() >= MAX_DEPTH)
        {
            true => Err(Problem::new(format!(
                "with its subtrees, the tree nests deeper than the limit of {MAX_DEPTH}"
            ))),
            false => self.read_part::<NodeText>(value),
        };
        let Some(text) = self.checked(&place, text) else {
            return self.push(Part::default(), place);
        };
        let listed = text
            .children
            .iter()
            .enumerate()
            .map(|(at, child)| (child, place.down("children").down(at)));
        let only = Some((&text.child, place.down("child"))).filter(|_| text.child != Value::Null);
        let children: Vec<_> = listed.chain(only).collect();
        let mut part = Part {
            name: text.name.clone(),
            type_name: text.r#type.clone(),
            params: text.params.clone(),
            ..Part::default()
        };
        let appeal = self.appeal(&text, params, parent);
        part.appeal = self.checked(&place, appeal).unwrap_or_default();
        let id = self.part(
            part,
            Role::Node {
                children: children.len(),
            },
            place.clone(),
            params,
        );
        self.attach(id, &text, &place, params);
        match self.program.parts[id].op {
            Op::Subtree => self.subtree(id, &place.down("params"), params),
            Op::Fixed(_) => {}
            _ => {
                for (child, place) in children {
                    self.add_child(id, |compiler| compiler.node(child, place, params, Some(id)));
                }
            }
        }
        id
    }

    fn add_child(&mut self, parent: PartId, compile: impl FnOnce(&mut Self) -> PartId) {
        if self.has_room() {
            let position = self.program.parts[parent].children.len() as u32;
            self.path.get_or_insert_default().push(position);
            let child = compile(self);
            self.path.get_or_insert_default().pop();
            self.program.parts[parent].children.push(child);
        }
    }

    fn appeal(
        &self,
        text: &NodeText,
        params: &[Param],
        parent: Option<PartId>,
    ) -> Result<Operand, Problem> {
        let scope = Scope {
            keys: &self.program.keys,
            params,
        };
        let parent = parent.map(|parent| &self.program.parts[parent].op);
        let is_random = matches!(parent, Some(Op::Random));
        let (field, value, fits, owner) = match (&text.score, &text.weight) {
            (Value::Null, Value::Null) => return Ok(Operand::Fixed(Datum::Int(is_random.into()))),
            (score, Value::Null) => (
                "score",
                score,
                matches!(parent, Some(Op::Utility { .. })),
                "utility_selector",
            ),
            (Value::Null, weight) => ("weight", weight, is_random, "random_selector"),
            _ => {
                return Err(Problem::new(
                    "a node has a `score` or a `weight`, and not both",
                ));
            }
        };
        let appeal = match fits || matches!(parent, Some(Op::Broken)) {
            true => scope
                .template(value)
                .and_then(|template| scope.operand(&template, KeyType::Float)),
            false => Err(Problem::new(format!(
                "only a child of a `{owner}` has this"
            ))),
        };
        appeal.map_err(|problem| problem.within(field))
    }
}
