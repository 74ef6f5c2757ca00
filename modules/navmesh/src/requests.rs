//! Paths that were asked for, and are found over the next steps.

use keel::prelude::*;
use keel::standard::navigation::{NavOptions, NavPath};

use crate::level::lay_flat;
use crate::mesh::Search;
use crate::meshes::Meshes;
use crate::service::publish;

/// How many steps a path waits to be taken.
const PATIENCE: u64 = 600;
const MOST_REQUESTS: usize = 1 << 16;

#[derive(Data, Clone, Default)]
pub struct Requests {
    last_ticket: u64,
    /// The oldest first.
    open: Vec<Request>,
}

#[derive(Data, Clone, Default)]
struct Request {
    ticket: u64,
    from: Vec3,
    options: NavOptions,
    search: Search,
    path: Option<NavPath>,
    /// The step in which the path was found.
    found: u64,
}

impl Requests {
    pub fn add(&mut self, from: Vec3, to: Vec3, options: NavOptions, flat: bool) -> Result<u64> {
        if self.open.len() >= MOST_REQUESTS {
            return Err(Error::invalid(format_args!(
                "{MOST_REQUESTS} paths are waiting; take some before asking for more"
            )));
        }
        let [start, goal] = [from, to].map(|end| if flat { lay_flat(end) } else { end });
        let search = Search::new(start, goal).draped(!options.corners_only);
        self.last_ticket += 1;
        self.open.push(Request {
            ticket: self.last_ticket,
            from,
            options,
            search,
            path: None,
            found: 0,
        });
        Ok(self.last_ticket)
    }

    pub fn take(&mut self, ticket: u64) -> Result<Option<NavPath>> {
        match self
            .open
            .binary_search_by_key(&ticket, |request| request.ticket)
        {
            Ok(index) if self.open[index].path.is_some() => Ok(self.open.remove(index).path),
            Ok(_) => Ok(None),
            Err(_) => Err(Error::invalid(format_args!(
                "there is no path request {ticket}: a path is given once, within {PATIENCE} steps of being found"
            ))),
        }
    }

    /// Spends a step's budget on the oldest requests.
    pub fn advance(&mut self, ctx: &Context, meshes: Meshes, mut budget: u32, step: u64) {
        self.open
            .retain(|request| request.path.is_none() || step <= request.found + PATIENCE);
        for request in self
            .open
            .iter_mut()
            .filter(|request| request.path.is_none())
        {
            request.path = match meshes.for_options(ctx, &request.options) {
                Ok((mesh, costs)) => request
                    .search
                    .advance(&mesh, &costs, &mut budget)
                    .map(|route| publish(&mesh, &route, request.from)),
                // The level went away after the request was made.
                Err(_) => Some(NavPath::default()),
            };
            request.found = step;
            if budget == 0 {
                break;
            }
        }
    }
}
