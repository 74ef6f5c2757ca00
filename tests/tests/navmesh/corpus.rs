//! Recast's demo meshes, with the shortest paths on its own bake of them.

use std::fs;

use keel_tests::{corpus, json};

use crate::level::Level;

fn check(name: &str) {
    let Some(folder) = corpus(name).map(|folder| folder.join("nav")) else {
        return;
    };
    let mut level = Level::new();
    level.project.write(
        "level.obj",
        fs::read(folder.join(format!("{name}.obj"))).expect("the model"),
    );
    level.spawn_entity(
        "level",
        json!({"transform": {}, "mesh": {"asset": "level.obj"}, "nav_source": {}}),
    );
    level.call("nav.bake", json!({"radius": 0.6, "height": 2, "climb": 0.9, "slope": 45, "cell_size": 0.3, "cell_height": 0.2}));
    let table = fs::read_to_string(folder.join(format!("{name}.csv"))).expect("the queries");
    let row = |line: &str| {
        line.split(',')
            .map(|cell| cell.parse().expect("a number"))
            .collect()
    };
    let rows: Vec<Vec<f64>> = table.lines().skip(1).map(row).collect();
    let (mut agreed, mut excess) = (0, Vec::new());
    for row in &rows {
        let path = level.path([row[0], row[1], row[2]], [row[3], row[4], row[5]]);
        agreed += usize::from(path.is_complete() == (row[6] > 0.0));
        excess.extend((path.is_complete() && row[6] > 0.0).then(|| path.length() / row[8] - 1.0));
    }
    let mean = excess.iter().map(|excess| excess.abs()).sum::<f64>() / excess.len() as f64;
    let worst = excess.iter().map(|excess| excess.abs()).fold(0.0, f64::max);
    assert!(
        agreed * 100 >= rows.len() * 99 && mean <= 0.003 && worst <= 0.03,
        "{agreed} agree; off by {mean} on average, {worst} at worst"
    );
}

#[test]
fn nav_test() {
    check("nav_test");
}

#[test]
fn undulating() {
    check("undulating");
}
