//! Casts and overlaps.

use serde_json::{Value, json};

use super::space::{block, cube, floor, near_xy, solid};
use crate::conformance::case::{Case, Outcome, cases, ensure, near};
use crate::conformance::trial::{Trial, list, number};

pub const CASES: &[Case] = cases![
    a_ray_hits_the_nearest_collider,
    a_ray_ends_at_its_distance,
    a_filter_chooses_what_a_ray_sees,
    a_batch_answers_each_ray_in_order,
    queries_follow_edits_at_once,
    a_wall_hides_a_target_from_perception,
    "cast_ray_all": all_hits_come_nearest_first,
    "cast_shape": a_shape_stops_where_it_first_touches,
    "overlap": an_overlap_lists_what_a_shape_touches,
];

/// From left to right, at x = 2, 4, 6 and 8. The farthest is the oldest.
fn row(trial: &mut Trial) -> Outcome {
    trial.space(json!({
        "far": block([8.0, 0.0], json!({"shape": "sphere"})),
        "mist": block([2.0, 0.0], json!({"trigger": true})),
        "wall": block([4.0, 0.0], json!({})),
        "enemy": solid([6.0, 0.0], json!({"kind": "kinematic"}), json!({"layer": "enemies"})),
    }))
}

fn rightwards(trial: &mut Trial, from: f64, filter: Value) -> Outcome<Value> {
    trial.ask(
        "cast_ray",
        json!({"origin": [from, 0, 0], "direction": [5, 0, 0], "filter": filter}),
    )
}

fn a_ray_hits_the_nearest_collider(trial: &mut Trial) -> Outcome {
    row(trial)?;
    let hit = rightwards(trial, 0.0, json!({}))?;
    trial.is("the hit's `entity`", &hit["entity"], "wall")?;
    trial.is("the hit's `body`", &hit["body"], "wall")?;
    near("the hit's distance", number(&hit["distance"]), 3.5, 0.01)?;
    near_xy("the hit's point", &hit["point"], [3.5, 0.0], 0.01)?;
    near_xy("the hit's normal", &hit["normal"], [-1.0, 0.0], 0.02)?;
    let hit = trial.ask(
        "cast_ray",
        json!({"origin": [8.3, 5, 0], "direction": [0, -1, 0]}),
    )?;
    near_xy("the point on a ball", &hit["point"], [8.3, 0.4], 0.01)?;
    near_xy("the normal of a ball", &hit["normal"], [0.6, 0.8], 0.03)?;
    let hit = rightwards(trial, 4.0, json!({}))?;
    near(
        "the distance of a ray that starts inside",
        number(&hit["distance"]),
        0.0,
        1e-3,
    )
}

fn a_ray_ends_at_its_distance(trial: &mut Trial) -> Outcome {
    row(trial)?;
    let mut cast = |distance: f64| {
        trial.ask(
            "cast_ray",
            json!({"origin": [0, 0, 0], "direction": [5, 0, 0], "distance": distance}),
        )
    };
    ensure!(
        cast(3.4)?.is_null(),
        "a ray of 3.4 m hits a wall that is 3.5 m away"
    );
    ensure!(
        !cast(3.6)?.is_null(),
        "a ray of 3.6 m misses a wall that is 3.5 m away"
    );
    ensure!(
        rightwards(trial, 9.0, json!({}))?.is_null(),
        "a ray hits what is behind it"
    );
    Ok(())
}

fn a_filter_chooses_what_a_ray_sees(trial: &mut Trial) -> Outcome {
    row(trial)?;
    for (filter, name) in [
        (json!({"triggers": true}), "mist"),
        (json!({"layers": ["enemies"]}), "enemy"),
        (json!({"exclude": ["wall", "enemy"]}), "far"),
    ] {
        let hit = rightwards(trial, 0.0, filter.clone())?;
        trial.is(
            &format!("the hit with the filter {filter}"),
            &hit["entity"],
            name,
        )?;
    }
    let hit = rightwards(trial, 0.0, json!({"layers": ["unused"]}))?;
    ensure!(
        hit.is_null(),
        "a ray hits something on a layer that nothing is on"
    );
    Ok(())
}

fn a_batch_answers_each_ray_in_order(trial: &mut Trial) -> Outcome {
    row(trial)?;
    let rays = [8, 5, 4, 6].map(|x| json!({"origin": [x, 5, 0], "direction": [0, -1, 0]}));
    let hits = trial.ask(
        "cast_rays",
        json!({"rays": rays, "filter": {"exclude": ["enemy"]}}),
    )?;
    let found: Vec<_> = list(&hits).iter().map(|hit| &hit["entity"]).collect();
    let expected = json!([trial.id("far")?, null, trial.id("wall")?, null]);
    ensure!(
        json!(found) == expected,
        "the rays hit {}, and should hit {expected}",
        json!(found)
    );
    Ok(())
}

fn queries_follow_edits_at_once(trial: &mut Trial) -> Outcome {
    trial.space(json!({"floor": floor(), "box": cube([0.0, 5.0], json!({}))}))?;
    trial.has_top(0.0, Some(5.5))?;
    trial.step(30)?;
    let [_, fallen] = trial.position("box")?;
    trial.has_top(0.0, Some(fallen + 0.5))?;
    trial.edit("box", "transform", json!({"position": [70, 3, 0]}))?;
    trial.has_top(0.0, Some(0.0))?;
    trial.has_top(70.0, Some(3.5))?;
    trial.despawn("box")?;
    trial.has_top(70.0, None)
}

fn a_wall_hides_a_target_from_perception(trial: &mut Trial) -> Outcome {
    let (mut guard, mut thief) = (block([0.0, 0.0], json!({})), block([6.0, 0.0], json!({})));
    guard["senses"] = json!({"fov": 360, "interval": 0, "flat": trial.is_flat()});
    thief["perceivable"] = json!({});
    let wall = block([3.0, 0.0], json!({"half_extents": [0.2, 4, 4]}));
    trial.space(json!({"guard": guard, "thief": thief, "wall": wall}))?;
    let sees = |trial: &mut Trial| {
        trial.step(2)?;
        let percepts = trial.call("perception.list", json!({"entity": "guard"}))?;
        Ok(list(&percepts)
            .iter()
            .any(|percept| percept["sensed"] == true))
    };
    ensure!(!sees(trial)?, "a guard sees through a wall");
    trial.despawn("wall")?;
    ensure!(
        sees(trial)?,
        "a guard does not see a thief with nothing between them"
    );
    Ok(())
}

fn all_hits_come_nearest_first(trial: &mut Trial) -> Outcome {
    row(trial)?;
    let hits = trial.ask(
        "cast_ray_all",
        json!({"origin": [0, 0, 0], "direction": [1, 0, 0]}),
    )?;
    ensure!(
        list(&hits).len() == 3,
        "there are {} hits, and should be 3",
        list(&hits).len()
    );
    for (hit, (name, distance)) in
        list(&hits)
            .iter()
            .zip([("wall", 3.5), ("enemy", 5.5), ("far", 7.5)])
    {
        trial.is("a hit", &hit["entity"], name)?;
        near("its distance", number(&hit["distance"]), distance, 0.01)?;
    }
    Ok(())
}

fn a_shape_stops_where_it_first_touches(trial: &mut Trial) -> Outcome {
    row(trial)?;
    let ray = json!({"origin": [0, 0, 0], "direction": [1, 0, 0]});
    let hit = trial.ask(
        "cast_shape",
        json!({"shape": {"shape": "sphere", "radius": 1}, "ray": ray}),
    )?;
    trial.is("the hit", &hit["entity"], "wall")?;
    near("the hit's distance", number(&hit["distance"]), 2.5, 0.02)?;
    near_xy("the hit's point", &hit["point"], [3.5, 0.0], 0.05)?;
    near_xy("the hit's normal", &hit["normal"], [-1.0, 0.0], 0.03)
}

fn an_overlap_lists_what_a_shape_touches(trial: &mut Trial) -> Outcome {
    row(trial)?;
    let both = json!([trial.id("wall")?, trial.id("enemy")?]);
    for (angle, expected) in [(0, both), (90, json!([]))] {
        let plank = json!({"shape": {"half_extents": [1, 0.1, 0.1]}, "position": [5, 0, 0], "rotation": [0, 0, angle]});
        let found = trial.ask("overlap", plank)?;
        ensure!(
            found == expected,
            "a plank at {angle} degrees overlaps {found}, and should overlap {expected}"
        );
    }
    Ok(())
}
