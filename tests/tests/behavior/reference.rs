//! The rules of trees as a plain recursive interpreter, which remembers no condition, skips no tick
//! and batches no call. Times are in steps.

use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Success,
    Failure,
    Running,
}
use Status::{Failure, Running, Success};

#[derive(Clone)]
pub enum Kind {
    Sequence,
    Selector,
    Utility,
    Parallel(&'static str),
    Subtree,
    Invert,
    Force(bool),
    Cooldown(u32),
    Timeout(u32),
    Repeat(u32),
    Retry(u32),
    Gate {
        key: usize,
        inverts: bool,
    },
    Wait(u32),
    Set(usize, bool),
    Test(Test),
    Act {
        ticks: u32,
        fails: bool,
        flips: Option<usize>,
    },
}

#[derive(Clone, Copy)]
pub enum Test {
    Equals(usize),
    /// The same, through another module.
    Key(usize),
    Flag(usize),
}

#[derive(Clone)]
pub struct Condition {
    pub test: Test,
    pub not: bool,
    pub aborts_self: bool,
    pub aborts_others: bool,
}

#[derive(Clone)]
pub struct Node {
    pub name: String,
    pub kind: Kind,
    pub conditions: Vec<Condition>,
    /// The interval of its service, if it has one.
    pub service: Option<u32>,
    /// The key of its score.
    pub score: usize,
    pub children: Vec<Node>,
    pub state: State,
}

#[derive(Clone, Default)]
pub struct State {
    running: bool,
    began: u32,
    ended: Option<u32>,
    served: u32,
    count: u32,
    /// The children that have ended in this run.
    done: BTreeSet<usize>,
    /// The children whose claim held when last looked at.
    claimed: BTreeSet<usize>,
}

#[derive(Clone, Default)]
pub struct Agent {
    pub frame: u32,
    pub keys: [bool; 4],
    pub scores: [u32; 3],
    pub flags: u32,
    pub trace: Vec<String>,
    /// What the probe's nodes hear.
    pub heard: Vec<String>,
}

fn result(success: bool) -> Status {
    if success { Success } else { Failure }
}

impl Agent {
    pub fn tick(&mut self, node: &mut Node) -> Status {
        let is_new = !node.state.running;
        if is_new {
            if !node
                .conditions
                .iter()
                .all(|condition| self.holds(condition))
                || !self.allows(node)
            {
                self.note("blocked", node);
                return Failure;
            }
            node.state = State {
                running: true,
                began: self.frame,
                ended: node.state.ended,
                ..State::default()
            };
            self.note("start", node);
            self.tell("start", node);
        } else if node
            .conditions
            .iter()
            .any(|condition| condition.aborts_self && !self.holds(condition))
        {
            self.abort(node);
            return Failure;
        }
        if node
            .service
            .is_some_and(|interval| is_new || self.frame >= node.state.served + interval)
        {
            node.state.served = self.frame;
            self.heard.push(format!("{} pulse", node.name));
        }
        let status = self.update(node, is_new);
        if status != Running {
            self.tell("finish", node);
            self.end(
                if status == Success {
                    "success"
                } else {
                    "failure"
                },
                node,
            );
        }
        status
    }

    pub fn abort(&mut self, node: &mut Node) {
        if node.state.running {
            node.children.iter_mut().for_each(|child| self.abort(child));
            self.flip(node);
            self.tell("abort", node);
            self.end("abort", node);
        }
    }

    fn end(&mut self, event: &str, node: &mut Node) {
        (node.state.running, node.state.ended) = (false, Some(self.frame));
        self.note(event, node);
    }

    fn note(&mut self, event: &str, node: &Node) {
        self.trace
            .push(format!("{} {event} {}", self.frame, node.name));
    }

    /// An action's service runs between its start in the tree and its hearing of that.
    fn tell(&mut self, event: &str, node: &Node) {
        if matches!(node.kind, Kind::Gate { .. })
            || (matches!(node.kind, Kind::Act { .. }) && event != "start")
        {
            self.heard.push(format!("{} {event}", node.name));
        }
    }

    fn flip(&mut self, node: &Node) {
        if let Kind::Act {
            flips: Some(key), ..
        } = node.kind
        {
            self.keys[key] ^= true;
        }
    }

    fn test(&self, test: Test) -> bool {
        match test {
            Test::Equals(key) | Test::Key(key) => self.keys[key],
            Test::Flag(index) => self.flags >> index & 1 == 1,
        }
    }

    fn holds(&self, condition: &Condition) -> bool {
        self.test(condition.test) != condition.not
    }

    fn is_cooling(&self, node: &Node) -> bool {
        matches!((&node.kind, node.state.ended), (Kind::Cooldown(steps), Some(ended)) if self.frame < ended + steps)
    }

    fn allows(&self, node: &Node) -> bool {
        !self.is_cooling(node) && !matches!(node.kind, Kind::Gate { key, .. } if !self.keys[key])
    }

    fn update(&mut self, node: &mut Node, is_new: bool) -> Status {
        match node.kind {
            Kind::Sequence => {
                let first = running_child(node).unwrap_or(0);
                node.children[first..]
                    .iter_mut()
                    .map(|child| self.tick(child))
                    .find(|status| *status != Success)
                    .unwrap_or(Success)
            }
            Kind::Selector => self.selector(node),
            Kind::Utility => self.utility(node),
            Kind::Parallel(until) => self.parallel(node, until),
            Kind::Wait(steps) if self.frame < node.state.began + steps => Running,
            Kind::Wait(_) => Success,
            Kind::Set(key, value) => {
                self.keys[key] = value;
                Success
            }
            Kind::Test(test) => result(self.test(test)),
            Kind::Act { ticks, fails, .. } => {
                node.state.count += 1;
                self.heard
                    .extend(is_new.then(|| format!("{} start", node.name)));
                self.heard
                    .push(format!("{} tick{}", node.name, node.state.count));
                self.flip(node);
                if node.state.count == ticks {
                    result(!fails)
                } else {
                    Running
                }
            }
            Kind::Timeout(steps) if !is_new && self.frame >= node.state.began + steps => {
                self.abort(&mut node.children[0]);
                Failure
            }
            _ => match self.tick(&mut node.children[0]) {
                Running => Running,
                ended => rewrite(node, ended == Success),
            },
        }
    }

    /// Whether the conditions with which a child may take over hold, and it is not cooling down.
    fn claims(&self, child: &Node) -> bool {
        chain(child).all(|node| {
            !self.is_cooling(node)
                && node
                    .conditions
                    .iter()
                    .all(|c| !c.aborts_others || self.holds(c))
        })
    }

    fn can_start(&self, child: &Node) -> bool {
        chain(child).all(|node| {
            self.allows(node)
                && node
                    .conditions
                    .iter()
                    .all(|condition| self.holds(condition))
        })
    }

    fn selector(&mut self, node: &mut Node) -> Status {
        let bids = |child: &Node| {
            chain(child)
                .flat_map(|node| &node.conditions)
                .any(|condition| condition.aborts_others)
        };
        let mut first = running_child(node).unwrap_or(0);
        for at in 0..first {
            let child = &node.children[at];
            if is_new_claim(&mut node.state, at, bids(child) && self.claims(child))
                && self.can_start(child)
            {
                self.abort(&mut node.children[first]);
                first = at;
                break;
            }
        }
        for (at, child) in node.children.iter_mut().enumerate().skip(first) {
            match self.tick(child) {
                Failure => _ = is_new_claim(&mut node.state, at, self.claims(child)),
                other => return other,
            }
        }
        Failure
    }

    fn best(&self, node: &Node, among: impl Iterator<Item = usize>) -> Option<usize> {
        among.min_by_key(|at| std::cmp::Reverse(self.scores[node.children[*at].score]))
    }

    /// Notes which children have a claim against one, and returns those whose claim is new.
    fn challengers(&self, node: &mut Node, holder: usize) -> Vec<usize> {
        let score = |at: usize| self.scores[node.children[at].score];
        let rivals = (0..node.children.len()).filter(|at| *at != holder);
        rivals
            .filter(|at| {
                is_new_claim(
                    &mut node.state,
                    *at,
                    score(*at) > score(holder) && self.claims(&node.children[*at]),
                )
            })
            .collect()
    }

    fn utility(&mut self, node: &mut Node) -> Status {
        let mut next = running_child(node);
        if let Some(running) = next {
            let able = self
                .challengers(node, running)
                .into_iter()
                .filter(|at| self.can_start(&node.children[*at]));
            if let Some(winner) = self.best(node, able) {
                self.abort(&mut node.children[running]);
                node.state.done.clear();
                next = Some(winner);
            }
        }
        while let Some(at) = next.take().or(self.best(
            node,
            (0..node.children.len()).filter(|at| !node.state.done.contains(at)),
        )) {
            self.challengers(node, at);
            match self.tick(&mut node.children[at]) {
                Failure => _ = node.state.done.insert(at),
                other => return other,
            }
        }
        Failure
    }

    fn parallel(&mut self, node: &mut Node, until: &str) -> Status {
        for at in 0..node.children.len() {
            let status = if node.state.done.contains(&at) {
                Running
            } else {
                self.tick(&mut node.children[at])
            };
            if status == Running {
                continue;
            }
            node.state.done.insert(at);
            if until == "first" || (status == Success) == (until == "any") {
                node.children.iter_mut().for_each(|child| self.abort(child));
                return status;
            }
        }
        if node.state.done.len() < node.children.len() {
            Running
        } else {
            result(until != "any")
        }
    }
}

fn rewrite(node: &mut Node, succeeded: bool) -> Status {
    node.state.count += 1;
    match node.kind {
        Kind::Invert | Kind::Gate { inverts: true, .. } => result(!succeeded),
        Kind::Force(success) => result(success),
        Kind::Repeat(times) if succeeded && node.state.count != times => Running,
        Kind::Retry(times) if !succeeded && node.state.count != times => Running,
        _ => result(succeeded),
    }
}

fn running_child(node: &Node) -> Option<usize> {
    node.children.iter().position(|child| child.state.running)
}

fn is_new_claim(state: &mut State, child: usize, claims: bool) -> bool {
    if !claims {
        state.claimed.remove(&child);
    }
    claims && state.claimed.insert(child)
}

/// A node and what it decorates.
fn chain(node: &Node) -> impl Iterator<Item = &Node> {
    std::iter::successors(Some(node), |node| match node.kind {
        Kind::Sequence | Kind::Selector | Kind::Utility | Kind::Parallel(_) => None,
        _ => node.children.first(),
    })
}
