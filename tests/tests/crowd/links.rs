//! Crossing from one island to another.

use keel_tests::{Value, json};

use crate::characters::character;
use crate::yard::{Yard, assert_near, in_both, merged};

/// An island beyond the floor, and a `link` to it from (10, 0) to (18, 0).
pub fn gap(yard: &mut Yard, fields: Value) -> String {
    yard.floor("island", [21.0, 0.0], [5.0, 5.0]);
    let id = yard.marker("link", [10.0, 0.0]);
    yard.game
        .set("link", "nav_link", merged(json!({"to": [8, 0, 0]}), fields));
    id
}

#[test]
fn an_agent_crosses_by_itself_and_only_the_way_that_the_link_leads() {
    in_both(&[], |yard| {
        let link = gap(yard, json!({}));
        yard.walker("a", [6.0, 3.0], [22.0, 3.0]);
        yard.until("a", "crossing", 4);
        let flight = yard.until("a", "moving", 4);
        assert!(
            (135..150).contains(&flight.len()),
            "8 m at 3.5 m/s, not {}",
            flight.len()
        );
        yard.until("a", "arrived", 4);
        assert_eq!(yard.event_kinds(), ["link", "arrived"]);
        let event = yard.events()[0].clone();
        assert_eq!(event["link"], link);
        assert_near(yard.point(&event["goal"]), [18.0, 0.0], 0.01);

        let home = yard.at([6.0, 0.0]);
        yard.game.set("a", "nav_agent", json!({"target": home}));
        yard.until("a", "blocked", 4);
        yard.game.set("link", "nav_link", json!({"two_way": true}));
        yard.until("a", "arrived", 8);
    });
}

#[test]
fn a_group_takes_one_link() {
    let mut yard = Yard::new(&[]);
    gap(&mut yard, json!({}));
    for at in (0..8).map(f64::from) {
        yard.walker("", [5.0, at - 4.0], [24.0, at - 4.0]);
    }
    yard.settle(20);
    assert!(yard.positions().iter().all(|[x, _]| *x > 23.0));
}

#[test]
fn a_character_does_not_fall_into_the_gap() {
    let mut yard = Yard::new(&["physics3d"]);
    gap(&mut yard, json!({}));
    character(&mut yard, "a", [7.0, 0.0], [22.0, 0.0]);
    yard.until("a", "crossing", 3);
    yard.game.step(70);
    assert!(yard.game.position("a")[1] > 0.8);
    yard.until("a", "arrived", 5);
    assert!((yard.game.position("a")[1] - 0.86).abs() < 0.02);
}

#[test]
fn a_scripted_link_waits_and_a_new_goal_waits_for_the_link() {
    let mut yard = Yard::new(&[]);
    gap(&mut yard, json!({"scripted": true}));
    yard.walker("a", [7.0, 0.0], [22.0, 0.0]);
    yard.until("a", "carried", 3);
    yard.put("a", [14.0, 0.0]);
    yard.game
        .set("a", "nav_agent", json!({"target": [20, 0, 3]}));
    yard.game.step(300);
    assert_eq!(yard.position("a"), [14.0, 0.0]);
    yard.game.set("a", "nav_agent", json!({"state": "moving"}));
    yard.until("a", "arrived", 3);
    assert_near(yard.position("a"), [20.0, 3.0], 0.11);
}
