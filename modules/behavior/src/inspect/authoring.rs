//! What an editor of trees asks: which types there are, and what is wrong with a file.

use keel::Reply;
use keel::prelude::*;

use super::files::{bad_references, refused_saves};
use crate::Trees;
use crate::tree::{Fault, Program, Recipe, Source, compile};

pub fn declare(module: &mut Declaration<Trees>) {
    module.command(
        Command::query(
            "bt.nodes",
            "Lists every type of node, with its kind, doc and parameters.",
        ),
        nodes,
    );
    module.command(
        Command::query(
            "bt.check",
            "Lists the faults of a tree's file or text, or of every tree in the project.",
        ),
        check,
    );
}

fn nodes(trees: &Trees, ctx: &Context, (): ()) -> Result<Vec<Value>> {
    let catalog = trees.current_catalog(ctx)?;
    let described = catalog.entries.iter().map(|entry| {
        Value::map([
            ("name", entry.ty.name.as_str().into()),
            ("kind", entry.ty.kind.to_value()),
            ("doc", entry.ty.doc.as_str().into()),
            ("params", entry.ty.params.describe()),
            ("blackboard_only", entry.ty.blackboard_only.into()),
            ("module", entry.module.as_str().into()),
        ])
    });
    Ok(described.collect())
}

#[derive(Data, Clone, Default)]
struct Check {
    /// A .btree file.
    path: Asset,
    /// Its text, in place of what the file holds.
    text: Option<String>,
}

#[derive(Data, Clone, Default)]
struct Checked {
    ok: bool,
    errors: Vec<Fault>,
}

impl Trees {
    /// Compiles a tree that no agent need run, perhaps from text that is in no file.
    pub(super) fn draft(
        &self,
        ctx: &Context,
        mut recipe: Recipe,
        text: Option<&str>,
    ) -> Result<Program> {
        if recipe.tree.0.is_empty() {
            text.ok_or_else(|| Error::invalid("give a tree's `path` or its `text`"))?;
            recipe.tree = "text".into();
        }
        let load = |asset: &Asset| match text.filter(|_| *asset == recipe.tree) {
            Some(text) => {
                let text = text.trim_start_matches('\u{feff}').to_owned();
                Source {
                    asset: asset.clone(),
                    path: asset.0.clone(),
                    text,
                    error: String::new(),
                }
            }
            None => Source::load(ctx, asset),
        };
        Ok(compile(&recipe, &*self.current_catalog(ctx)?, &load))
    }
}

fn check(trees: &Trees, ctx: &Context, Check { path, text }: Check) -> Result<Checked> {
    let paths = if path.0.is_empty() && text.is_none() {
        all_trees(ctx)?
    } else {
        vec![path]
    };
    let mut programs = Vec::new();
    for tree in paths {
        programs.push(trees.draft(
            ctx,
            Recipe {
                tree,
                ..Recipe::default()
            },
            text.as_deref(),
        )?);
    }
    // A subtree may use its callers' keys, so it is judged where it is used.
    let used_by = |program: &Program, other: &Program| {
        other.sources[1..]
            .iter()
            .any(|used| used.path == program.sources[0].path)
    };
    let is_subtree = |program: &Program| {
        programs
            .iter()
            .any(|other| used_by(program, other) && !used_by(other, program))
    };
    let mut errors: Vec<Fault> = Vec::new();
    for program in programs.iter().filter(|program| !is_subtree(program)) {
        let mut found = refused_saves(ctx, &program.sources[usize::from(text.is_some())..]);
        found.extend(program.faults.iter().cloned());
        found.extend(bad_references(ctx, program));
        for fault in found {
            if !errors.iter().any(|known| known.message == fault.message) {
                errors.push(fault);
            }
        }
    }
    Ok(Checked {
        ok: errors.is_empty(),
        errors,
    })
}

fn all_trees(ctx: &Context) -> Result<Vec<Asset>> {
    let Reply::Done(assets) = ctx.command("asset.list", &Value::Null)? else {
        return Err(Error::new(
            "the assets cannot be listed at once; give a `path`",
        ));
    };
    let paths = assets
        .items()
        .iter()
        .filter_map(|asset| asset.get("path")?.as_str());
    Ok(paths
        .filter(|path| path.to_lowercase().ends_with(".btree"))
        .map(Asset::from)
        .collect())
}
