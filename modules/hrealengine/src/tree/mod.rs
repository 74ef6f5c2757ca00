//! `.btree` files. They hold a tree twice: the game ran `RuntimeData`, and that is what is kept.

mod blackboard;
mod layout;
mod parameters;

use std::path::Path;

use keel::prelude::*;

use crate::conversion::Conversion;
use crate::dialect::File;
use crate::entry::Entry;
use blackboard::Blackboard;
use layout::{Drawn, Layout};

/// The original draws a decorator on its child. Here it is a node, and moves its branch this far.
const DECORATOR_ROOM: Vec2 = Vec2::new(232.0, 0.0);

struct Tree<'a> {
    conversion: &'a mut Conversion,
    blackboard: Blackboard,
    layout: Layout,
    /// How many nodes and conditions the walk has met, by which the layout knows them.
    count: i32,
    /// The room that the decorators above the present node take.
    shift: Vec2,
}

pub fn convert(conversion: &mut Conversion, path: &Path) -> Result<()> {
    let file = File::read(path)?;
    let top = file
        .top("BehaviorTree", "behavior tree")?
        .get("BehaviorTree");
    top.expect_map()?;
    let mut tree = Tree {
        blackboard: Blackboard::read(conversion, &top.get("Blackboard"))?,
        layout: Layout::read(&top.get("EditorData"))?,
        count: 0,
        shift: Vec2::ZERO,
        conversion,
    };
    let root = tree.node(&top.get("RuntimeData"), tree.layout.root())?;
    for name in tree.layout.unused() {
        tree.conversion.warn(format_args!(
            "`{name}` is left out: it was drawn, but never ran"
        ));
    }
    let root = root.unwrap_or_else(|| typed("fail"));
    let value = Value::map([("blackboard", tree.blackboard.into_value()), ("root", root)]);
    conversion.destination.add_yaml(&conversion.current, &value);
    Ok(())
}

fn typed(ty: &str) -> Value {
    Value::map([("type", ty.into())])
}

impl Tree<'_> {
    /// `likely` is the drawn node that has this one's place under its parent.
    fn node(&mut self, entry: &Entry, likely: Option<Drawn>) -> Result<Option<Value>> {
        entry.expect_map()?;
        if !entry.get("Type").is_given() {
            return Ok(None);
        }
        self.count += 1;
        let kinds = ["Root", "Composite", "Action", "Decorator", "Condition"];
        let kind = kinds[entry.get("Type").choice(&kinds, 0)?];
        if kind == "Decorator" {
            return self.decorator(entry, likely).map(Some);
        }
        let drawn = self.layout.take(self.count, likely);
        let conditions = entry.get("Conditions").each(|it| self.condition(it))?;
        let mut children = Vec::new();
        for (at, child) in entry.get("Children").items()?.iter().enumerate() {
            children.extend(self.node(child, self.layout.child(drawn, at))?);
        }
        let mut node = match kind {
            "Root" if children.len() <= 1 => return Ok(children.pop()),
            "Action" => self.implemented(entry, "TreeAction")?,
            "Condition" => self.implemented(entry, "TreeCondition")?,
            _ => composite(entry, children.is_empty())?,
        };
        if let Some(drawn) = drawn {
            node.set("position", (drawn.turned() + self.shift).to_value());
        }
        for (key, parts) in [("conditions", conditions), ("children", children)] {
            if !parts.is_empty() {
                node.set(key, parts);
            }
        }
        Ok(Some(node))
    }

    fn decorator(&mut self, entry: &Entry, likely: Option<Drawn>) -> Result<Value> {
        let mut node = match library_decorator(entry)? {
            Some(node) => node,
            None => self.implemented(entry, "TreeDecorator")?,
        };
        self.shift += DECORATOR_ROOM;
        let child = self
            .node(&entry.get("Child"), likely)?
            .unwrap_or_else(|| typed("fail"));
        self.shift -= DECORATOR_ROOM;
        if let Some(below) = child.get("position") {
            node.set(
                "position",
                (Vec2::from_value(below)? - DECORATOR_ROOM).to_value(),
            );
        }
        node.set("child", child);
        Ok(node)
    }

    fn condition(&mut self, entry: &Entry) -> Result<Value> {
        self.count += 1;
        let own = entry.get("Priority");
        let priority = if own.is_given() {
            own
        } else {
            entry.get("Params").get("Priority")
        };
        let aborts = priority.choice(&["None", "Self", "LowerPriority", "Both"], 0)?;
        let mut condition = self.implemented(entry, "TreeCondition")?;
        condition.set("aborts", ["none", "self", "lower_priority", "both"][aborts]);
        Ok(condition)
    }
}

fn composite(entry: &Entry, is_empty: bool) -> Result<Value> {
    let mut node = typed(
        match (entry.get("Class").text()?.contains("Selector"), is_empty) {
            (true, false) => "selector",
            (true, true) => "fail",
            (false, false) => "sequence",
            (false, true) => "succeed",
        },
    );
    node.set("name", entry.get("Name").text()?);
    Ok(node)
}

/// The two decorators that come with HRealEngine's tree library, as Keel's own.
fn library_decorator(entry: &Entry) -> Result<Option<Value>> {
    let (name, params) = (entry.get("Name").text()?, entry.get("Params"));
    let (ty, params) = match &*name {
        "Cooldown Decorator" if params.get("CooldownTime").is_given() => (
            "cooldown",
            fields!(seconds: params.get("CooldownTime").amount(0.0)?),
        ),
        "Change Result Of The Node Decorator" => {
            match ["success", "failure"].get(params.get("NewResult").whole()? as usize) {
                Some(result) => ("force_result", fields!(result: Value::from(*result))),
                None => return Ok(None),
            }
        }
        _ => return Ok(None),
    };
    let mut node = typed(ty);
    node.set("name", name);
    node.set("params", params);
    Ok(Some(node))
}
