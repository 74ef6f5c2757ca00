//! Every type of node that a tree may name now.

use std::cell::Cell;

use keel::prelude::*;
use keel::standard::behavior::{NodeHost, NodeType};

use super::builtin::{self, Build};

pub struct Catalog {
    pub entries: Vec<Entry>,
    /// Changes when the entries do.
    pub edition: u64,
    /// Each host with the revision that it was listed at.
    hosts: Vec<(u64, u64)>,
    /// Cleared when modules come or go.
    knows_hosts: Cell<bool>,
}

pub struct Entry {
    pub ty: NodeType,
    pub module: String,
    pub runner: Runner,
}

#[derive(Clone, Copy)]
pub enum Runner {
    Builtin(Build),
    Host(u64),
}

impl Default for Catalog {
    fn default() -> Self {
        Self {
            entries: builtin_entries(),
            edition: 0,
            hosts: Vec::new(),
            knows_hosts: Cell::new(false),
        }
    }
}

fn builtin_entries() -> Vec<Entry> {
    let entry = |(ty, build)| Entry {
        ty,
        module: "behavior".to_owned(),
        runner: Runner::Builtin(build),
    };
    builtin::all().into_iter().map(entry).collect()
}

/// These names cannot be taken, since the layout of a row depends on them.
fn builtin_named<'a>(entries: &'a [Entry], typed: &str) -> Option<&'a Entry> {
    let mut builtins = entries
        .iter()
        .take_while(|entry| matches!(entry.runner, Runner::Builtin(_)));
    builtins.find(|entry| entry.ty.name.eq_ignore_ascii_case(typed))
}

impl Entry {
    fn identity(&self) -> (&NodeType, &str, Option<u64>) {
        let host = match self.runner {
            Runner::Builtin(_) => None,
            Runner::Host(id) => Some(id),
        };
        (&self.ty, &self.module, host)
    }
}

impl Catalog {
    pub fn forget_hosts(&self) {
        self.knows_hosts.set(false);
    }

    pub fn is_current(&self, ctx: &Context) -> bool {
        let is_current = |(id, revision): &(u64, u64)| {
            ctx.extension::<dyn NodeHost>(*id).revision() == Ok(*revision)
        };
        self.knows_hosts.get() && self.hosts.iter().all(is_current)
    }

    /// The catalog that follows this one. A host that cannot answer has no types.
    pub fn listed_again(&self, ctx: &Context) -> Result<Self> {
        let (mut entries, mut hosts) = (builtin_entries(), Vec::new());
        for extension in ctx.extensions::<dyn NodeHost>()? {
            let host = ctx.extension::<dyn NodeHost>(extension.id);
            hosts.push((extension.id, host.revision().unwrap_or_default()));
            for ty in host.nodes().unwrap_or_default() {
                let module = extension.module.clone();
                match builtin_named(&entries, &ty.name) {
                    Some(_) => keel::warn!(
                        "`{module}` and `behavior` both supply `{}`; rename the first",
                        ty.name
                    ),
                    None => entries.push(Entry {
                        ty,
                        module,
                        runner: Runner::Host(extension.id),
                    }),
                }
            }
        }
        let is_same = entries
            .iter()
            .map(Entry::identity)
            .eq(self.entries.iter().map(Entry::identity));
        Ok(Self {
            entries,
            edition: self.edition + u64::from(!is_same),
            hosts,
            knows_hosts: Cell::new(true),
        })
    }

    /// The type that a person means. The error is `Absent` if there is none.
    pub fn find(&self, typed: &str) -> Result<&Entry> {
        if let Some(builtin) = builtin_named(&self.entries, typed) {
            return Ok(builtin);
        }
        let mut found: Vec<&Entry> = self
            .entries
            .iter()
            .filter(|entry| entry.ty.name == typed)
            .collect();
        if found.is_empty() {
            found.extend(
                self.entries
                    .iter()
                    .filter(|entry| entry.ty.name.eq_ignore_ascii_case(typed)),
            );
        }
        match found[..] {
            [only] => Ok(only),
            [first, second, ..] => Err(Error::invalid(format_args!(
                "`{}` and `{}` both supply `{typed}`; rename one of the two",
                first.module, second.module
            ))),
            [] => {
                let names = self.entries.iter().map(|entry| entry.ty.name.as_str());
                let advice = match keel::nearest(typed, names) {
                    Some(name) => format!("did you mean `{name}`?"),
                    None => "no running module supplies it".to_owned(),
                };
                let typed = typed.escape_debug();
                Err(Error::of(
                    ErrorKind::Absent,
                    format_args!("unknown node type `{typed}`; {advice}"),
                ))
            }
        }
    }
}
