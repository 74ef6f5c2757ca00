//! Sends the server the components that this client owns.

use std::collections::BTreeMap;

use keel::prelude::*;

use super::types::Types;
use crate::transport::{Channel, Order};
use crate::wire::{Grant, Report, Write};

/// A longer message would go in slices, and be lost with any of them.
const MAX_UNRELIABLE: usize = 1100;

#[derive(Default)]
pub struct Owned {
    serial: u64,
    /// By epoch, which no two grants share.
    sent: BTreeMap<u64, Sent>,
}

struct Sent {
    fields: Value,
    /// Whether it was sent reliably.
    sure: bool,
}

impl Owned {
    /// A component goes unreliably while it changes, and reliably once it has stopped.
    pub fn writes(&mut self, ctx: &Context, types: &Types, grants: &[Grant]) -> Result<Vec<Order>> {
        let (mut before, mut orders) = (std::mem::take(&mut self.sent), Vec::new());
        for grant in grants {
            let mut fields = ctx
                .world()
                .get_value(grant.entity, &grant.component)?
                .unwrap_or_default();
            types.respell(&grant.component, &mut fields);
            let same = before
                .remove(&grant.epoch)
                .filter(|sent| sent.fields == fields);
            let sure = same.is_some() || fields.to_bytes().len() > MAX_UNRELIABLE;
            if !same.is_some_and(|sent| sent.sure) {
                self.serial += 1;
                let write = Some(Write {
                    grant: grant.clone(),
                    serial: self.serial,
                    fields: fields.clone(),
                });
                let channel = if sure {
                    Channel::Reliable
                } else {
                    Channel::Unreliable
                };
                orders.push(Order::report(
                    channel,
                    &Report {
                        write,
                        ..Report::default()
                    },
                ));
            }
            self.sent.insert(grant.epoch, Sent { fields, sure });
        }
        Ok(orders)
    }
}
