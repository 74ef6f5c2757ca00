//! The reason for each of an agent's decisions, in words.

use keel::prelude::*;

use super::trace::Decision;
use crate::tick::{Standing, Turn};
use crate::tree::{Operand, PartId};

/// Why a node started, was blocked or ended.
#[derive(Clone, Copy)]
pub enum Why {
    Root,
    First,
    /// This sibling has ended.
    After(PartId),
    TookOver,
    Score,
    Chance,
    Parallel,
    /// It ended by itself.
    Result,
    /// This condition does not hold.
    Condition(PartId),
    /// Until this frame.
    Cooling(u32),
    Gate,
    /// This sibling takes over.
    Displaced(PartId),
    Timeout(PartId),
    Stopped,
    Edited,
    Unavailable,
}

/// A value on one line.
pub fn spell(value: &Value) -> String {
    let list = |items: Vec<String>| items.join(", ");
    match value {
        Value::String(text) => text.clone(),
        Value::List(items) => format!("[{}]", list(items.iter().map(spell).collect())),
        Value::Map(entries) => format!(
            "{{{}}}",
            list(
                entries
                    .iter()
                    .map(|(name, item)| format!("{name}: {}", spell(item)))
                    .collect()
            )
        ),
        _ => value.summary(),
    }
}

impl Turn<'_> {
    #[cold]
    pub fn record(&self, node: PartId, standing: Standing, why: Why) {
        let part = &self.program.parts[node];
        let mut reasons: Vec<String> = self.reason(node, why).into_iter().collect();
        if standing == Standing::Running {
            reasons.extend(
                part.conditions
                    .iter()
                    .map(|condition| self.condition(*condition, "holds")),
            );
        }
        let decision = Decision {
            frame: self.stage.now,
            entity: self.entity,
            node: part.label().to_owned(),
            event: if standing == Standing::Running {
                "start"
            } else {
                standing.word()
            }
            .to_owned(),
            path: part.path.clone(),
            why: reasons.join("; "),
            minor: standing == Standing::Blocked
                || (part.name.is_empty() && !part.children.is_empty()),
        };
        let tree = &self.program.sources[0].path;
        let breaks = self
            .stage
            .trace
            .borrow_mut()
            .note(decision, tree, self.stage.muted);
        if breaks && let Err(error) = self.stage.ctx.command("kernel.pause", &Value::Null) {
            keel::error!("{error}");
        }
    }

    fn reason(&self, node: PartId, why: Why) -> Option<String> {
        let label = |id: PartId| self.program.parts[id].label();
        Some(match why {
            Why::Root => "the tree starts".to_owned(),
            Why::First | Why::Parallel | Why::Result => return None,
            Why::After(sibling) => match self.mark(sibling).standing() {
                Standing::Success => format!("`{}` succeeded", label(sibling)),
                Standing::Blocked => format!("`{}` could not start", label(sibling)),
                Standing::Aborted => format!("`{}` was aborted", label(sibling)),
                _ => format!("`{}` failed", label(sibling)),
            },
            Why::TookOver => "it has the higher priority".to_owned(),
            Why::Score => format!("its score of {} is the best left", self.appeal(node) as f32),
            Why::Chance => "it was drawn at random".to_owned(),
            Why::Condition(condition) => self.condition(condition, "does not hold"),
            Why::Cooling(frame) => format!("it cools down until frame {frame}"),
            Why::Gate => "it does not allow its child to start".to_owned(),
            Why::Displaced(rival) => {
                let bids = self.program.parts[rival]
                    .bids
                    .iter()
                    .map(|condition| self.condition(*condition, "holds"));
                let cause =
                    Some(bids.collect::<Vec<_>>().join("; ")).filter(|cause| !cause.is_empty());
                let cause =
                    cause.unwrap_or_else(|| format!("its score is {}", self.appeal(rival) as f32));
                format!("`{}` takes over: {cause}", label(rival))
            }
            Why::Timeout(timeout) => format!("the time of `{}` is up", label(timeout)),
            Why::Stopped => "its `behavior` has stopped".to_owned(),
            Why::Edited => "it is no longer in the tree".to_owned(),
            Why::Unavailable => "a type of node that the tree needs is gone".to_owned(),
        })
    }

    /// "`equals {key: alarm, value: true}` holds (alarm = true)".
    fn condition(&self, id: PartId, verdict: &str) -> String {
        let part = &self.program.parts[id];
        let what = match (&part.params, &*part.name) {
            (Value::Null, _) => part.label().to_owned(),
            (params, "") => format!("{} {}", part.type_name, spell(params)),
            (_, name) => name.to_owned(),
        };
        let key = |key: &usize| {
            format!(
                "{} = {}",
                self.program.keys[*key].name,
                spell(&self.value(&Operand::Key(*key)).to_value())
            )
        };
        let keys = part.keys.iter().map(key).collect::<Vec<_>>().join(", ");
        let (not, keys) = (
            if part.negated { "not " } else { "" },
            if keys.is_empty() {
                keys
            } else {
                format!(" ({keys})")
            },
        );
        format!("`{not}{what}` {verdict}{keys}")
    }
}
