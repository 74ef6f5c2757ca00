//! The script API.

use keel_tests::json;

use crate::links::gap;
use crate::yard::{Yard, assert_near};

const MODULES: &[&str] = &["scripting", "crowd_scripts"];

#[test]
fn a_script_runs_a_query_gives_orders_and_hears_of_arrivals() {
    let mut yard = Yard::new(MODULES);
    let ahead = "points: {shape: ring, radius: 6}\ntests: [{measure: direction, prefer: low}]";
    yard.project.write("ahead.query", ahead);
    yard.agent("a", [0.0, 0.0], json!({}));
    yard.game.set(
        "a",
        "script.Scout",
        json!({"query": "ahead.query", "home": [3, 0, 0]}),
    );
    yard.game.step(3);
    let remaining = yard.game.get("a", "script.Scout")["remaining"].as_f64();
    assert!(
        remaining.is_some_and(|left| (5.9..6.01).contains(&left)),
        "{remaining:?}"
    );
    yard.until("a", "idle", 8);
    assert_eq!(yard.game.get("a", "script.Scout")["arrivals"], 2);
    let first = yard.events()[0].clone();
    assert_near(yard.point(&first["position"]), [0.0, -6.0], 0.6);
    assert_near(yard.position("a"), [3.0, 0.0], 0.11);
}

#[test]
fn an_agents_script_claims_a_link() {
    let mut yard = Yard::new(MODULES);
    gap(&mut yard, json!({}));
    yard.walker("a", [7.0, 0.0], [22.0, 0.0]);
    yard.game.set("a", "script.Jumper", json!({}));
    yard.until("a", "carried", 3);
    yard.game.step(20);
    let [x, y, _] = yard.game.position("a");
    assert!(x < 10.1 && y > 2.9, "the script holds it at {x}, {y}");
    let landing = yard.game.get("a", "script.Jumper")["landing"].take();
    assert_near(yard.point(&landing), [18.0, 0.0], 0.01);
    yard.until("a", "arrived", 3);
    assert!(yard.game.position("a")[1] < 0.2);
}

#[test]
fn a_links_script_takes_its_passengers_across() {
    let mut yard = Yard::new(MODULES);
    gap(&mut yard, json!({"scripted": true}));
    yard.game.set("link", "script.Portal", json!({}));
    yard.walker("a", [7.0, 0.0], [22.0, 0.0]);
    let trail = yard.until("a", "arrived", 4);
    assert!(trail.iter().all(|[x, _]| !(10.1..17.9).contains(x)));
    assert_eq!(yard.game.get("link", "script.Portal")["passengers"], 1);
}
