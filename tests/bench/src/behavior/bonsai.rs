//! The same tree and the same writes in bonsai-bt.

use std::time::Duration;

use bonsai_bt::{
    Action, ActionArgs, BT, Behavior, Event, RUNNING, Select, Sequence, Status, UpdateArgs,
};

use super::{AGENTS, TICKS};
use crate::comparison::timed;

#[derive(Clone, Copy, Debug)]
enum Node {
    IsHurt,
    SeesEnemy,
    EnemyIsNear,
    HeardNoise,
    /// An action, by its counter.
    Act(usize),
}

#[derive(Default)]
struct Blackboard {
    health: f32,
    enemy_visible: bool,
    enemy_dist: f32,
    heard_noise: bool,
}

impl Blackboard {
    fn at(agent: u64, tick: u64) -> Self {
        let z = (agent << 32 | ((tick + agent) / 30)).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        let bytes = (z ^ z >> 31).to_le_bytes();
        Self {
            health: if bytes[0] < 13 { 10.0 } else { 100.0 },
            enemy_visible: bytes[1] < 51,
            enemy_dist: if bytes[2] < 64 { 1.0 } else { 10.0 },
            heard_noise: bytes[3] < 38,
        }
    }
}

fn tree() -> Behavior<Node> {
    let act = |counter| Action(Node::Act(counter));
    let when = |condition, then| Sequence(vec![Action(condition), then]).memory(false);
    let fight = Select(vec![when(Node::EnemyIsNear, act(1)), act(2)]).memory(false);
    Select(vec![
        when(Node::IsHurt, act(0)),
        when(Node::SeesEnemy, fight),
        when(Node::HeardNoise, act(3)),
        act(4),
    ])
    .memory(false)
}

/// The time of all the ticks, and how many each action got.
pub fn run() -> (Duration, [u64; 5]) {
    let mut agents: Vec<_> = (0..AGENTS)
        .map(|_| BT::new(tree(), Blackboard::default()))
        .collect();
    let (mut time, mut counts) = (Duration::ZERO, [0; 5]);
    let update: Event = UpdateArgs { dt: 1.0 / 60.0 }.into();
    let mut run_node = |args: ActionArgs<Event, Node>, keys: &mut Blackboard| {
        let holds = match *args.action {
            Node::IsHurt => keys.health < 25.0,
            Node::SeesEnemy => keys.enemy_visible,
            Node::EnemyIsNear => keys.enemy_dist < 2.0,
            Node::HeardNoise => keys.heard_noise,
            Node::Act(counter) => {
                counts[counter] += 1;
                return RUNNING;
            }
        };
        (
            if holds {
                Status::Success
            } else {
                Status::Failure
            },
            args.dt,
        )
    };
    for tick in 0..TICKS {
        for (at, agent) in (0..)
            .zip(&mut agents)
            .filter(|(at, _)| tick == 0 || (tick + at).is_multiple_of(30))
        {
            *agent.blackboard_mut() = Blackboard::at(at, tick);
        }
        time += timed(|| {
            agents
                .iter_mut()
                .for_each(|agent| _ = agent.tick(&update, &mut run_node))
        });
    }
    (time, counts)
}
