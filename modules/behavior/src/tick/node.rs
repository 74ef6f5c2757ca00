//! The life of a node: its conditions, its start, its ticks, and its one finish or abort.

use keel::standard::behavior::{NodeEvent, NodeKind, Status};

use super::{Mark, Standing, Turn};
use crate::agents::entity_named;
use crate::inspect::Why;
use crate::tree::{Comparison, Datum, Op, Operand, PartId};

impl Turn<'_> {
    pub(super) fn tick(&self, id: PartId, why: Why) -> Status {
        let (part, is_new) = (&self.program.parts[id], !self.is_running(id));
        if is_new {
            if let Some(why) = self.obstacle(id, |_| true) {
                self.settle(id, Standing::Blocked, why);
                return Status::Failure;
            }
            self.start(id, why);
        }
        // On the way back to a leaf that has answered, all this has been seen to.
        if self.answer.get().is_none() {
            let mut watched = part
                .conditions
                .iter()
                .filter(|id| !is_new && self.program.parts[**id].aborts_self());
            if let Some(broken) = watched.find(|condition| !self.holds(**condition)) {
                self.abort(id, Why::Condition(*broken));
                return Status::Failure;
            }
            for &service in part
                .services
                .iter()
                .filter(|service| is_new || self.is_over(**service))
            {
                self.serve(service);
            }
        }
        let status = self.update(id, is_new);
        if status != Status::Running {
            self.end(id, status.into(), Why::Result);
        }
        status
    }

    /// What keeps a node from starting, of its gate and the conditions that `counts`.
    pub(super) fn obstacle(&self, id: PartId, counts: impl Fn(PartId) -> bool) -> Option<Why> {
        let part = &self.program.parts[id];
        if let Some(condition) = part
            .conditions
            .iter()
            .find(|condition| counts(**condition) && !self.holds(**condition))
        {
            return Some(Why::Condition(*condition));
        }
        match &part.op {
            Op::Cooldown(_) => self.cooling_until(id).map(Why::Cooling),
            Op::Hosted(hosted) if hosted.ty.kind == NodeKind::Decorator => {
                (!self.ask(id, NodeEvent::Check)).then_some(Why::Gate)
            }
            _ => None,
        }
    }

    fn start(&self, id: PartId, why: Why) {
        let part = &self.program.parts[id];
        self.set_flags(id, Mark::STARTED, true);
        self.settle(id, Standing::Running, why);
        part.children
            .iter()
            .for_each(|child| self.set_flags(*child, Mark::ENDED | Mark::CLAIMED, false));
        match &part.op {
            Op::Wait { .. } | Op::Timeout(_) => self.set_counter(id, self.stage.now),
            Op::Repeat(_) | Op::Retry(_) => self.set_counter(id, 0),
            Op::Hosted(hosted) if hosted.ty.kind == NodeKind::Decorator => {
                _ = self.ask(id, NodeEvent::Start)
            }
            _ => {}
        }
    }

    /// Aborts a node if it is running, after its children.
    pub(super) fn abort(&self, id: PartId, why: Why) {
        if !self.is_running(id) {
            return;
        }
        let part = &self.program.parts[id];
        part.children
            .iter()
            .for_each(|child| self.abort(*child, why));
        if part.hosted().is_some() {
            self.ask(id, NodeEvent::Abort);
        }
        self.end(id, Standing::Aborted, why);
    }

    fn end(&self, id: PartId, standing: Standing, why: Why) {
        if matches!(self.program.parts[id].op, Op::Cooldown(_)) {
            self.set_counter(id, self.stage.now);
        }
        self.settle(id, standing, why);
    }

    fn settle(&self, id: PartId, standing: Standing, why: Why) {
        self.set_standing(id, standing);
        if self.is_traced {
            self.record(id, standing, why);
        }
    }

    fn serve(&self, id: PartId) {
        self.set_counter(id, self.stage.now);
        match self.program.parts[id].op {
            Op::Hosted(_) => _ = self.ask(id, NodeEvent::Tick),
            _ => _ = self.update(id, true),
        }
    }

    fn update(&self, id: PartId, is_new: bool) -> Status {
        match &self.program.parts[id].op {
            Op::Sequence => self.sequence(id),
            Op::Selector => self.selector(id),
            Op::Random => self.lottery(id),
            Op::Utility { .. } => self.utility(id),
            Op::Parallel(until) => self.parallel(id, *until),
            Op::Subtree | Op::Cooldown(_) => self.rewrite(id, |succeeded| succeeded.into()),
            Op::Invert => self.rewrite(id, |succeeded| (!succeeded).into()),
            Op::Force(result) => self.rewrite(id, |_| *result),
            Op::Timeout(_) if !is_new && self.answer.get().is_none() && self.is_over(id) => {
                self.abort(self.program.parts[id].children[0], Why::Timeout(id));
                Status::Failure
            }
            Op::Timeout(_) => self.rewrite(id, Status::from),
            Op::Repeat(times) => {
                self.rewrite(id, |succeeded| self.again(id, times, succeeded, succeeded))
            }
            Op::Retry(times) => {
                self.rewrite(id, |succeeded| self.again(id, times, !succeeded, succeeded))
            }
            Op::Wait { .. } if self.is_over(id) => Status::Success,
            Op::Wait { .. } => Status::Running,
            Op::Fixed(status) => *status,
            Op::Set(key, value) => {
                (self.given(id, value)).map_or(Status::Failure, |value| self.assign(*key, value))
            }
            Op::Add(key, value) => self.assign(
                *key,
                self.value(&Operand::Key(*key)).plus(&self.value(value)),
            ),
            Op::Hosted(hosted) if hosted.ty.kind == NodeKind::Action => self.act(id, is_new),
            Op::Hosted(hosted) if hosted.ty.kind == NodeKind::Decorator => {
                self.rewrite(id, |succeeded| {
                    self.ask(
                        id,
                        if succeeded {
                            NodeEvent::ChildSucceeded
                        } else {
                            NodeEvent::ChildFailed
                        },
                    )
                    .into()
                })
            }
            Op::Compare(..) | Op::IsSet(_) | Op::Hosted(_) | Op::Broken => self.test(id).into(),
        }
    }

    /// Ticks a decorator's child, and gives `result` whether it succeeded, once it has ended.
    fn rewrite(&self, id: PartId, result: impl FnOnce(bool) -> Status) -> Status {
        match self.tick(self.program.parts[id].children[0], Why::First) {
            Status::Running => Status::Running,
            ended => result(ended == Status::Success),
        }
    }

    /// The next run starts at the next tick, so that a loop of instant nodes cannot hang a step.
    fn again(&self, id: PartId, times: &Operand, goes_on: bool, succeeded: bool) -> Status {
        let (runs, times) = (self.counter(id).saturating_add(1), self.number(times));
        self.set_counter(id, runs);
        if goes_on && (times <= 0.0 || f64::from(runs) < times) {
            Status::Running
        } else {
            succeeded.into()
        }
    }

    /// A part's operand, unless that names an entity which is not there.
    #[inline]
    fn given(&self, id: PartId, operand: &Operand) -> Option<Datum> {
        let Operand::Named(name) = operand else {
            return Some(self.value(operand));
        };
        let found = entity_named(self.stage.ctx, name);
        (found.map_err(|cause| self.program.complain(id, cause)).ok()).map(Datum::Entity)
    }

    fn assign(&self, key: usize, datum: Datum) -> Status {
        let datum = datum.widened(self.program.keys[key].ty);
        datum
            .map(|datum| self.stage.roster.borrow_mut().write(self.agent, key, datum))
            .is_some()
            .into()
    }

    fn act(&self, id: PartId, is_new: bool) -> Status {
        let event = if is_new {
            NodeEvent::Start
        } else {
            NodeEvent::Tick
        };
        if let Some(answer) = self.answer.take() {
            answer
        } else if self.in_parallel.get() {
            self.stage
                .call(&self.program, id, event, &[self.agent as u32])[0]
        } else {
            self.owed.set(Some((id, event)));
            Status::Running
        }
    }

    fn ask(&self, id: PartId, event: NodeEvent) -> bool {
        self.stage
            .call(&self.program, id, event, &[self.agent as u32])[0]
            == Status::Success
    }

    /// Whether one of a node's conditions holds.
    pub(super) fn holds(&self, id: PartId) -> bool {
        let part = &self.program.parts[id];
        let is_remembered = part
            .hosted()
            .is_some_and(|hosted| hosted.ty.blackboard_only);
        let answer = match self.mark(id).standing() {
            known if is_remembered && known != Standing::Unknown => known == Standing::Success,
            _ => self.test(id),
        };
        self.set_standing(id, Status::from(answer).into());
        answer != part.negated
    }

    fn test(&self, id: PartId) -> bool {
        match &self.program.parts[id].op {
            Op::Compare(subject, comparison, value) => {
                let both = self.given(id, subject).zip(self.given(id, value));
                both.is_some_and(|(subject, value)| compare(&subject, *comparison, &value))
            }
            Op::IsSet(subject) => {
                let value = self.value(subject);
                value != Datum::zero(value.ty())
            }
            Op::Fixed(status) => *status == Status::Success,
            Op::Hosted(_) => self.ask(id, NodeEvent::Check),
            _ => false,
        }
    }
}

fn compare(subject: &Datum, comparison: Comparison, value: &Datum) -> bool {
    let order = match (subject, value) {
        (Datum::Int(subject), Datum::Int(value)) => Some(subject.cmp(value)),
        (Datum::Int(_) | Datum::Float(_), _) => subject.number().partial_cmp(&value.number()),
        _ => (subject == value).then_some(std::cmp::Ordering::Equal),
    };
    order.map_or(
        comparison == Comparison::NotEqual,
        |order| match comparison {
            Comparison::Equal => order.is_eq(),
            Comparison::NotEqual => order.is_ne(),
            Comparison::Less => order.is_lt(),
            Comparison::AtMost => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::AtLeast => order.is_ge(),
        },
    )
}
