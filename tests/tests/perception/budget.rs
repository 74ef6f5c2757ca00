//! Turns, rays and crowds.

use std::collections::BTreeSet;

use keel_tests::{Value, json};

use crate::yard::Yard;

/// Agents far apart, each with three targets ahead.
fn posts(count: u32, interval: f64) -> impl Iterator<Item = Value> {
    (0..count).flat_map(move |post| {
        let at = |z: i32| json!({"position": [100 * post, 0, z]});
        let targets = [-1, -2, -3].map(|z| json!({"transform": at(z), "perceivable": {}}));
        [json!({"transform": at(0), "senses": {"interval": interval}})]
            .into_iter()
            .chain(targets)
    })
}

#[test]
fn turns_are_spread_evenly_over_the_steps() {
    let mut yard = Yard::new(&[]);
    yard.open(posts(60, 0.2));
    for step in 1..=24 {
        yard.step(1);
        assert_eq!(yard.tally("turns"), 5 * step);
    }
    assert_eq!(yard.tally("rays"), 0);
}

#[test]
fn a_short_budget_is_kept_and_shared_in_turn() {
    let mut yard = Yard::new(&["physics3d", "perception: {settings: {rays_per_step: 10}}"]);
    yard.open(posts(30, 0.0));
    for step in 1..=45 {
        yard.step(1);
        let rays = yard.tally("rays");
        assert!(
            (10 * step..10 * step + 3).contains(&rays),
            "{rays} rays in {step} steps"
        );
        assert!(yard.tally("longest_wait") <= 9);
        if step == 9 {
            let agents: BTreeSet<_> = yard
                .messages()
                .iter()
                .map(|event| event["agent"].to_string())
                .collect();
            assert_eq!(
                agents.len(),
                30,
                "each has had a turn before any has had two"
            );
        }
    }
    assert!(yard.tally("waiting") > 20);
    assert!(yard.messages().is_empty(), "nothing is lost by waiting");
}

#[test]
fn one_target_in_a_heap_of_others_is_found_and_kept() {
    let mut yard = Yard::new(&[]);
    yard.open(vec![
        json!({"transform": {"position": [1, 0, -2]}, "perceivable": {}});
        2000
    ]);
    yard.target("king", [1., 0., -2.], json!({"priority": 1}));
    yard.guard(json!({"capacity": 3}));
    yard.step(3);
    for _ in 0..5 {
        assert_eq!(yard.sensed()[0], "king");
    }
}

#[test]
fn a_heap_of_agents_casts_only_what_they_can_keep_in_mind() {
    let mut yard = Yard::new(&["physics3d"]);
    yard.open(vec![
        json!({"transform": {}, "perceivable": {}, "senses": {"capacity": 4}});
        1200
    ]);
    yard.step(24);
    assert_eq!((yard.tally("turns"), yard.tally("rays")), (2400, 2400 * 4));
    assert_eq!(yard.messages().len(), 1200 * 4);
}
