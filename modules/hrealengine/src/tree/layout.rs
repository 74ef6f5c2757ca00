//! Where the graph editor drew each node.

use std::collections::HashMap;

use keel::prelude::*;

use crate::entry::Entry;

const ROOT: i32 = 1;
/// A link that is listed twice runs its subtree twice. The copy is drawn this far to the left.
const COPY_SHIFT: Vec2 = Vec2::new(240.0, 0.0);

struct Node {
    name: String,
    is_root: bool,
    position: Vec2,
    /// Its number in a walk of the tree that ran, or 0.
    number: i32,
    /// From left to right, with repeats.
    children: Vec<usize>,
    used: bool,
}

#[derive(Clone, Copy)]
pub struct Drawn {
    node: usize,
    position: Vec2,
}

impl Drawn {
    /// The original's trees grow downwards, and Keel's to the right, with cards that are wide and low.
    pub fn turned(self) -> Vec2 {
        Vec2::new(self.position.y * 2.5, self.position.x * 0.5)
    }
}

pub struct Layout {
    nodes: Vec<Node>,
    by_number: HashMap<i32, usize>,
}

impl Layout {
    pub fn read(editor: &Entry) -> Result<Self> {
        let (mut nodes, mut by_id) = (Vec::new(), HashMap::new());
        for node in editor.get("Nodes").items()? {
            by_id.insert(node.get("ID").handle()?, nodes.len());
            nodes.push(Node {
                name: node.get("Name").text()?,
                is_root: node.get("Type").whole()? == ROOT,
                position: Vec2::new(node.get("PosX").number(0.0)?, node.get("PosY").number(0.0)?),
                number: node.get("RuntimeUID").whole()?,
                children: Vec::new(),
                used: false,
            });
        }
        let mut links = Vec::new();
        for link in editor.get("Links").items()? {
            let end = |key| link.get(key).handle().map(|id| by_id.get(&id).copied());
            links.extend(end("StartNodeID")?.zip(end("EndNodeID")?));
        }
        links.sort_by(|(_, a), (_, b)| {
            let (a, b) = (nodes[*a].position, nodes[*b].position);
            a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))
        });
        for (parent, child) in links {
            nodes[parent].children.push(child);
        }
        let by_number = nodes
            .iter()
            .zip(0..)
            .map(|(node, at)| (node.number, at))
            .collect();
        Ok(Self { nodes, by_number })
    }

    fn drawn(&self, node: usize) -> Drawn {
        let position = self.nodes[node].position;
        Drawn { node, position }
    }

    pub fn root(&self) -> Option<Drawn> {
        self.nodes
            .iter()
            .position(|node| node.is_root)
            .map(|at| self.drawn(at))
    }

    pub fn child(&self, parent: Option<Drawn>, at: usize) -> Option<Drawn> {
        self.nodes[parent?.node]
            .children
            .get(at)
            .map(|child| self.drawn(*child))
    }

    /// The node of this number, or else the likely one.
    pub fn take(&mut self, number: i32, likely: Option<Drawn>) -> Option<Drawn> {
        let mut drawn = self
            .by_number
            .get(&number)
            .map(|at| self.drawn(*at))
            .or(likely)?;
        let node = &mut self.nodes[drawn.node];
        if node.number != number && (node.number != 0 || node.used) {
            drawn.position -= COPY_SHIFT;
        }
        node.used = true;
        Some(drawn)
    }

    pub fn unused(&self) -> impl Iterator<Item = &str> {
        let unused = self.nodes.iter().filter(|node| !node.used && !node.is_root);
        unused.map(|node| node.name.as_str())
    }
}
