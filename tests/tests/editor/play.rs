//! Play, simulate, pause, step and stop.

use keel_tests::json;

use crate::workstation::Workstation;

fn frame(station: &mut Workstation) -> u64 {
    station.game.call("kernel.status", json!({}))["frame"]
        .as_u64()
        .unwrap()
}

#[test]
fn stop_gives_back_the_edited_scene_exactly() {
    let Some(mut station) = Workstation::open("editor play", &["physics3d"]) else {
        return;
    };
    station
        .game
        .set("crate", "transform", json!({"position": [0, 3, 0]}));
    ["body3d", "collider3d"]
        .into_iter()
        .for_each(|component| station.game.set("crate", component, json!({})));
    let (edited, history) = (station.game.hash(), station.status()["undo"].take());
    assert_eq!(frame(&mut station), 0);

    for (button, state) in [("Play", "Playing"), ("Simulate", "Simulating")] {
        station.click(&format!("Toolbar/{button}"));
        station.area(&format!("Status/{state}"));
        station
            .game
            .until("the crate fell", |game| game.position("crate")[1] < 2.5);
        station.click("Toolbar/Pause");
        let paused = frame(&mut station);
        station.click("Toolbar/Step");
        assert_eq!(frame(&mut station), paused + 1);
        station.click("Hierarchy/sun");
        station.keys("Delete");
        assert!(!station.sees("Hierarchy/sun"));
        station.game.reload("editor");
        station.keys("F8");
        station.area("Status/Editing");
        assert_eq!(
            (station.game.hash(), frame(&mut station)),
            (edited.clone(), 0)
        );
        assert!(station.sees("Hierarchy/sun"));
    }
    assert_eq!(station.status()["undo"], history);
}

#[test]
fn the_game_gets_input_only_through_its_picture_and_may_quit() {
    let Some(mut station) = Workstation::open("editor input", &[]) else {
        return;
    };
    for topic in ["input.key", "input.pointer"] {
        station.game.call("bus.watch", json!({"topic": topic}));
    }
    let take = |station: &mut Workstation, topic: &str, field: &str| {
        station.game.step(1);
        let taken = station.game.call("bus.take", json!({"topic": topic}));
        Vec::from_iter(
            taken
                .as_array()
                .unwrap()
                .iter()
                .map(|message| message[field].clone()),
        )
    };
    station.keys("a F5");
    station.area("Status/Playing");
    station.keys("b");
    station.click("Hierarchy/Search");
    station.keys("c");
    assert_eq!(take(&mut station, "input.key", "key"), ["B", "B"]);

    let corner = station.point("Viewport/Picture", [0.0, 0.0]);
    station.click_at([corner[0] + 90.0, corner[1] + 90.0], 1);
    station.move_to([corner[0] + 100.0, corner[1] + 50.0]);
    assert_eq!(
        take(&mut station, "input.pointer", "position").last(),
        Some(&json!([100.0, 50.0]))
    );
    station.game.call("game.quit", json!({}));
    station.area("Status/Editing");
}
