//! The start order: each module after those that it requires, and otherwise as configured.

use std::collections::HashMap;

use keel_abi::{Error, Result, nearest};

use super::Member;

/// The one provider of each service.
pub fn providers(members: &[Member]) -> Result<HashMap<String, usize>> {
    let mut providers = HashMap::new();
    for (position, member) in members.iter().enumerate() {
        let exports = member.manifest().exports.iter();
        for export in exports.filter(|export| export.extension.is_none()) {
            let service = &export.table.service;
            if let Some(other) = providers.insert(service.clone(), position) {
                return Err(Error::invalid(format_args!(
                    "`{}` and `{}` both provide the service `{service}`; \
                     give one of them `enabled: false`",
                    members[other].name, member.name
                )));
            }
        }
    }
    Ok(providers)
}

/// The providers of the services that a module requires.
pub fn requirements(member: &Member, providers: &HashMap<String, usize>) -> Result<Vec<usize>> {
    let required = member.manifest().imports.iter().filter(|i| i.required);
    let found = required.map(|import| {
        let service = &import.table.service;
        providers.get(service).copied().ok_or_else(|| {
            let near = nearest(service, providers.keys().map(String::as_str));
            let near = near.map(|name| format!(" (there is `{name}`)"));
            Error::invalid(format_args!(
                "`{}` requires the service `{service}`, which no module provides{}; \
                 add its provider to the config",
                member.name,
                near.unwrap_or_default()
            ))
        })
    });
    found.collect()
}

pub fn start_order(members: &[Member]) -> Result<Vec<Member>> {
    let providers = providers(members)?;
    let needs = members
        .iter()
        .map(|member| requirements(member, &providers));
    let mut walk = Walk {
        members,
        needs: needs.collect::<Result<_>>()?,
        chain: Vec::new(),
        order: Vec::new(),
    };
    let mut positions: Vec<usize> = (0..members.len()).collect();
    positions.sort_by_key(|position| !members[*position].manifest().pinned);
    positions.into_iter().try_for_each(|at| walk.visit(at))?;
    Ok(walk.order.iter().map(|at| members[*at].clone()).collect())
}

struct Walk<'a> {
    members: &'a [Member],
    needs: Vec<Vec<usize>>,
    chain: Vec<usize>,
    order: Vec<usize>,
}

impl Walk<'_> {
    fn visit(&mut self, position: usize) -> Result<()> {
        if self.order.contains(&position) {
            return Ok(());
        }
        if let Some(start) = self.chain.iter().position(|link| *link == position) {
            let cycle = self.chain[start..].iter().chain([&position]);
            let cycle: Vec<&str> = cycle.map(|at| &*self.members[*at].name).collect();
            return Err(Error::invalid(format_args!(
                "modules require each other in a cycle: {}; change one `requires` to `uses`",
                cycle.join(" -> ")
            )));
        }
        self.chain.push(position);
        // A provider may call its own service.
        let needs = self.needs[position].clone().into_iter();
        needs
            .filter(|need| *need != position)
            .try_for_each(|need| self.visit(need))?;
        self.chain.pop();
        self.order.push(position);
        Ok(())
    }
}
