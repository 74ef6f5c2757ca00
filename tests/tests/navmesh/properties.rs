//! What holds in any level, tried on random ones.

use fastrand::Rng;
use keel_tests::json;

use crate::level::{Level, Point, distance, point};

/// Walls, ramps and bridges over a floor of several tiles. Without `storeys`, the walls stand square
/// on the grid, so that many corners are in line.
fn clutter(random: &mut Rng, storeys: bool) -> Level {
    let mut level = Level::with_floor(30.0, 30.0);
    for _ in 0..40 {
        let mut number = |low: i32, high: i32| f64::from(random.i32(low..=high));
        let (x, z) = (number(-14, 14), number(-14, 14));
        match (storeys, number(0, 2) as u8) {
            (false, _) => level.block("", [x, 1.5, z], [number(1, 2), 3.0, number(1, 5)]),
            (true, 0) => level.turned(
                "",
                [x, 1.5, z],
                [number(1, 8), 3.0, 0.3],
                [0.0, number(0, 180), 0.0],
            ),
            (true, 1) => level.turned(
                "",
                [x, 1.2, z],
                [8.0, 0.2, number(2, 4)],
                [0.0, 0.0, number(-25, 25)],
            ),
            (true, _) => level.turned(
                "",
                [x, 2.4, z],
                [number(3, 9), 0.2, number(2, 5)],
                [0.0, number(0, 180), 0.0],
            ),
        };
    }
    level
}

fn add_markers(level: &mut Level, random: &mut Rng) {
    for index in 0..9 {
        let mut number = |low: i32, high: i32| random.i32(low..=high);
        let (name, fields) = match index % 3 {
            0 => (
                "nav_area",
                json!({"cost": number(1, 6), "half_extents": [number(1, 5), 1, number(1, 5)]}),
            ),
            1 => (
                "nav_door",
                json!({"half_extents": [number(1, 9), 1, 0.1], "open": number(0, 2) == 0}),
            ),
            _ => (
                "nav_link",
                json!({"to": [number(-6, 6), number(0, 2), number(-6, 6)]}),
            ),
        };
        let transform = json!({"position": [number(-12, 12), 0, number(-12, 12)], "rotation": [0, number(0, 90), 0]});
        level.spawn_entity("", json!({"transform": transform, name: fields}));
    }
}

/// Points on the mesh. Many are on its edges and vertices.
fn points(level: &mut Level, random: &mut Rng, count: usize) -> Vec<Point> {
    let mut anywhere = || {
        [
            random.i32(-16..=16),
            random.i32(0..=4) / 3 * 3,
            random.i32(-16..=16),
        ]
        .map(f64::from)
    };
    (0..count).map(|_| level.nearest(anywhere())).collect()
}

fn pairs(points: &[Point]) -> Vec<[Point; 2]> {
    points
        .iter()
        .flat_map(|from| points.iter().map(|to| [*from, *to]))
        .collect()
}

#[test]
fn reachability_is_transitive_and_no_detour_is_cheaper() {
    const COUNT: usize = 20;
    for seed in 0..9 {
        let random = &mut Rng::with_seed(seed);
        let mut level = clutter(random, seed % 3 != 0);
        if seed >= 6 {
            add_markers(&mut level, random);
        }
        let points = points(&mut level, random, COUNT);
        let paths = level.paths(&pairs(&points));
        let cost = |from: usize, to: usize| {
            Some(&paths[from * COUNT + to])
                .filter(|path| path.is_complete())
                .map(|path| path.cost)
        };
        for (a, b, c) in (0..COUNT.pow(3))
            .map(|index| (index % COUNT, index / COUNT % COUNT, index / COUNT / COUNT))
        {
            let journey = || {
                format!(
                    "seed {seed}: {:?} by {:?} to {:?}",
                    points[a], points[b], points[c]
                )
            };
            assert!(
                seed >= 6 || cost(a, b).is_some() == cost(b, a).is_some(),
                "{}",
                journey()
            );
            if let Some((first, second)) = cost(a, b).zip(cost(b, c)) {
                let slack = if seed >= 6 { 1.05 } else { 1.021 };
                assert!(
                    cost(a, c).is_some_and(|direct| direct <= (first + second) * slack + 0.01),
                    "{}",
                    journey()
                );
            }
        }
        assert!(
            paths.iter().filter(|path| path.is_complete()).count() > 2 * COUNT,
            "seed {seed} tests little"
        );
    }
}

#[test]
fn paths_and_slides_stay_on_the_mesh() {
    for seed in 10..14 {
        let random = &mut Rng::with_seed(seed);
        let mut level = clutter(random, seed % 2 == 0);
        let pairs = pairs(&points(&mut level, random, 5));
        for (path, [from, to]) in level.paths(&pairs).iter().zip(&pairs) {
            let slid = point(&level.call("nav.slide", json!({"from": from, "to": to}))["point"]);
            assert!(
                level.path(*from, slid).is_complete(),
                "seed {seed}: a slide from {from:?} ends at {slid:?}"
            );
            for sample in path.samples(0.5).into_iter().chain([slid]) {
                let off = distance(level.nearest(sample), sample);
                assert!(
                    off < if seed % 2 == 0 { 0.06 } else { 1e-3 },
                    "seed {seed}: {sample:?} is {off} off the mesh"
                );
            }
        }
    }
}

#[test]
fn a_partial_path_ends_at_the_nearest_point_that_can_be_reached() {
    let random = &mut Rng::with_seed(20);
    let mut level = clutter(random, true);
    let pairs = pairs(&points(&mut level, random, 12));
    let paths = level.paths(&pairs);
    let partial: Vec<_> = paths
        .iter()
        .zip(&pairs)
        .filter(|(path, _)| path.status == "partial")
        .collect();
    assert!(!partial.is_empty());
    for (path, [from, to]) in partial {
        for seed in 0..20 {
            let other =
                point(&level.call("nav.random", json!({"from": from, "seed": seed}))["point"]);
            assert!(
                distance(path.end(), *to) <= distance(other, *to) + 0.3,
                "from {from:?}, {other:?} is nearer to {to:?}"
            );
        }
    }
}
