//! Which parts of an edited tree are the ones that it had before.

use std::collections::BTreeSet;

use super::{Part, PartId, Program, ROOT};

/// For each old part, its successor. A part has one only if its parent does.
pub struct Mapping(pub Vec<Option<PartId>>);

impl Mapping {
    pub fn none(old: &Program) -> Self {
        Self(vec![None; old.parts.len()])
    }

    pub fn between(old: &Program, new: &Program) -> Self {
        let mut mapping = Self::none(old);
        mapping.pair(&Versions { old, new }, &[ROOT], &[ROOT]);
        mapping
    }

    /// Pairs siblings of one name and type. Among several, it takes first those that are unchanged,
    /// then those that hold a node of the same name, then the rest in order.
    fn pair(&mut self, versions: &Versions, olds: &[PartId], news: &[PartId]) {
        let mut free = news.to_vec();
        for is_like in [
            Versions::is_unchanged,
            Versions::shares_a_name,
            |_: &Versions, _, _| true,
        ] {
            for &old in olds {
                let fits =
                    |new: &PartId| versions.is_same_kind(old, *new) && is_like(versions, old, *new);
                if self.0[old].is_none()
                    && let Some(at) = free.iter().position(fits)
                {
                    self.0[old] = Some(free.remove(at));
                }
            }
        }
        for &old in olds {
            if let Some(new) = self.0[old] {
                for (olds, news) in lists(&versions.old.parts[old])
                    .into_iter()
                    .zip(lists(&versions.new.parts[new]))
                {
                    self.pair(versions, olds, news);
                }
            }
        }
    }
}

fn lists(part: &Part) -> [&[PartId]; 3] {
    [&part.children, &part.conditions, &part.services]
}

struct Versions<'a> {
    old: &'a Program,
    new: &'a Program,
}

impl Versions<'_> {
    fn is_same_kind(&self, old: PartId, new: PartId) -> bool {
        let (old, new) = (&self.old.parts[old], &self.new.parts[new]);
        old.name == new.name
            && old.type_name.eq_ignore_ascii_case(&new.type_name)
            && old.is_stub == new.is_stub
    }

    fn is_unchanged(&self, old: PartId, new: PartId) -> bool {
        let (before, after) = (&self.old.parts[old], &self.new.parts[new]);
        let is_same = |(old, new): (&PartId, &PartId)| {
            self.is_same_kind(*old, *new) && self.is_unchanged(*old, *new)
        };
        let are_same = |(olds, news): (&[PartId], &[PartId])| {
            olds.len() == news.len() && olds.iter().zip(news).all(is_same)
        };
        before.params == after.params && lists(before).into_iter().zip(lists(after)).all(are_same)
    }

    fn shares_a_name(&self, old: PartId, new: PartId) -> bool {
        !names_under(self.old, old).is_disjoint(&names_under(self.new, new))
    }
}

fn names_under(program: &Program, node: PartId) -> BTreeSet<&str> {
    let path = &program.parts[node].path;
    let under = program.parts[node + 1..]
        .iter()
        .take_while(|part| part.path.starts_with(path));
    under
        .map(|part| part.name.as_str())
        .filter(|name| !name.is_empty())
        .collect()
}
