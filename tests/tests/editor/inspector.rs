//! The inspector, on a component type that the editor has never heard of.

use keel_tests::{Value, json};

use crate::workstation::{SCENE, Workstation, project};

const TYPES: &str = "format: 1
components:
  gadget:
    doc: Has one of everything.
    fields:
      charge: {type: f32, default: 0.5, min: 0, max: 1, doc: How full it is.}
      count: {type: u8, unit: pieces}
      armed: bool
      label: string
      mood: {type: {enum: [calm, very_angry]}}
      target: entity
      icon: {type: asset, holds: texture}
      limit: {type: {optional: f32}, min: 2}
      stops: {type: {list: vec2}}
      prices: {type: {map: i32}}
      grip: {type: {record: {size: {type: f32, default: 1}, left: bool}}}
      extra: any
  charger:
    fields:
      patient: {type: entity, needs: gadget}
";
const PARTS: &str = "  - {name: thing, components: {gadget: {}}}
  - {name: relic, components: {mystery: {age: 3}, charger: {}}}
";

fn open(test: &str, more: &[&str]) -> Option<Workstation> {
    let project = project(&format!("{SCENE}{PARTS}"), more);
    project.write("components.yaml", TYPES);
    project.write(
        "assets/blue.material",
        "# The crate's paint.\nformat: 1\nroughness: 0.5   # half\n",
    );
    image::RgbImage::new(2, 2)
        .save(project.path("assets/dot.png"))
        .unwrap();
    Workstation::on(test, project)
}

fn gadget(station: &mut Workstation, field: &str) -> Value {
    station.game.get("thing", "gadget")[field].take()
}

#[test]
fn every_plain_type_is_edited_and_undone() {
    let Some(mut station) = open("inspector plain", &[]) else {
        return;
    };
    let first = station.game.hash();
    station.click("Hierarchy/thing");
    station.fill("Inspector/gadget.charge", "7");
    station.fill("Inspector/gadget.count", "12");
    station.click("Inspector/gadget.armed");
    station.fill("Inspector/gadget.label", "50% ## off");
    station.click("Inspector/gadget.mood");
    station.click("Inspector/gadget.mood=very_angry");
    station.fill("Inspector/gadget.extra", "{a: [1, true]}");
    station.click("Inspector/Set gadget.limit");
    let fields = station.game.get("thing", "gadget");
    let expected = json!({"charge": 1.0, "count": 12, "armed": true, "label": "50% ## off", "mood": "very_angry", "limit": 2.0});
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&fields[field], value, "{field}");
    }
    assert_eq!(fields["extra"], json!({"a": [1, true]}));

    station.drag_by("Inspector/gadget.count", [50.0, 0.0]);
    assert!((18..=23).contains(&gadget(&mut station, "count").as_i64().unwrap()));
    station.click("Inspector/Reset gadget.charge");
    assert_eq!(gadget(&mut station, "charge"), 0.5);
    assert!(!station.sees("Inspector/Reset gadget.charge"));

    assert_eq!(
        station.status()["undo"].as_array().unwrap().len(),
        9,
        "one entry for each drag or typed value"
    );
    station.keys(&["ctrl+z"; 9].join(" "));
    assert_eq!(station.game.hash(), first);
}

#[test]
fn collections_grow_and_shrink_and_references_are_dropped_or_picked() {
    let Some(mut station) = open("inspector collections", &[]) else {
        return;
    };
    station.click("Hierarchy/thing");
    station.click("Inspector/Add gadget.stops");
    station.click("Inspector/Add gadget.stops");
    station.fill("Inspector/gadget.stops.1.y", "4");
    station.click("Inspector/Remove gadget.stops.0");
    assert_eq!(gadget(&mut station, "stops"), json!([[0.0, 4.0]]));
    station.click("Inspector/Add gadget.prices");
    station.fill("Inspector/Key", "apple");
    station.fill("Inspector/gadget.prices.apple", "-3");
    assert_eq!(gadget(&mut station, "prices"), json!({"apple": -3}));
    station.click("Inspector/gadget.grip.left");
    assert_eq!(
        gadget(&mut station, "grip"),
        json!({"size": 1.0, "left": true})
    );

    let id = |station: &mut Workstation, name| {
        station.game.call("world.get", json!({"entity": name}))["id"].take()
    };
    station.drag("Hierarchy/sun", "Inspector/gadget.target");
    assert_eq!(gadget(&mut station, "target"), id(&mut station, "sun"));
    station.click("Inspector/gadget.target");
    station.fill("Inspector/Search", "FLO");
    assert_eq!(gadget(&mut station, "target"), id(&mut station, "floor"));
    station.drag("Content/blue.material", "Inspector/gadget.icon");
    assert_eq!(gadget(&mut station, "icon"), "", "a material is no texture");
    // A slow drag across the tabs brings another to the front.
    station.show("Content");
    station.drag("Content/dot.png", "Inspector/gadget.icon");
    assert_eq!(gadget(&mut station, "icon"), "assets/dot.png");
    station.screenshot("gadget");
    station.click("Inspector/gadget.icon");
    assert!(
        station.sees("Inspector/assets/dot.png") && !station.sees("Inspector/assets/blue.material")
    );
    station.click("Inspector/None");
    assert_eq!(gadget(&mut station, "icon"), "");
}

#[test]
fn components_are_added_disabled_removed_and_explained() {
    let Some(mut station) = open("inspector components", &[]) else {
        return;
    };
    station.click("Hierarchy/relic");
    station.area("Inspector/mystery.age: 3");
    let inactive = |station: &mut Workstation| {
        station
            .widgets()
            .iter()
            .any(|(name, _)| name.starts_with("Inspector/charger is inactive: it needs"))
    };
    assert!(
        inactive(&mut station)
            && station.sees("Inspector/mystery is inactive: no running module declares it")
    );
    station.screenshot("inactive");
    station.click("Inspector/Add component");
    station.screenshot("adding");
    station.fill("Inspector/Search", "gad");
    assert!(station.sees("Inspector/gadget.charge") && !inactive(&mut station));
    station.click("Inspector/gadget.enabled");
    assert!(inactive(&mut station));
    station.click("Inspector/Menu of gadget");
    station.click("Inspector/Remove");
    assert_eq!(station.game.get("relic", "gadget"), Value::Null);

    station.fill("Inspector/Tags", "old, , rare");
    station.fill("Inspector/Name", "antique");
    let entity = station.game.call("world.get", json!({"entity": "antique"}));
    assert_eq!(
        (&entity["tags"], &entity["components"]["mystery"]["age"]),
        (&json!(["old", "rare"]), &json!(3))
    );
}

#[test]
fn several_entities_take_one_axis_and_keep_their_others() {
    let Some(mut station) = open("inspector several", &[]) else {
        return;
    };
    station.click("Hierarchy/sun");
    station.holding("ctrl", |station| station.click("Hierarchy/eye"));
    assert!(station.sees("Inspector/2 entities") && !station.sees("Inspector/camera"));
    station.screenshot("several");
    // The primary entity is at this x already.
    station.fill("Inspector/transform.position.x", "0");
    station.fill("Inspector/transform.rotation.y", "120");
    assert_eq!(
        [station.game.position("sun"), station.game.position("eye")],
        [[0.0, 3.0, 0.0], [0.0, 3.0, 8.0]]
    );
    assert_eq!(
        station.game.get("sun", "transform")["rotation"],
        json!([-50.0, 120.0, 0.0])
    );
    assert_eq!(
        station.game.get("eye", "transform")["rotation"],
        json!([-20.0, 120.0, 0.0])
    );
    assert_eq!(
        station.status()["undo"],
        json!(["Set position", "Set rotation"])
    );
}

#[test]
fn a_material_is_edited_in_its_file_which_keeps_its_comments() {
    let Some(mut station) = open("inspector material", &[]) else {
        return;
    };
    let before = station.project.read("assets/blue.material");
    station.click("Content/blue.material");
    station.fill("Inspector/material.roughness", "0.25");
    station.fill("Inspector/material.metallic", "1");
    assert_eq!(
        station.project.read("assets/blue.material"),
        "# The crate's paint.\nformat: 1\nroughness: 0.25   # half\nmetallic: 1.0\n"
    );
    station.keys("ctrl+z ctrl+z");
    assert_eq!(station.project.read("assets/blue.material"), before);

    station.click("Hierarchy/crate");
    station.click("Inspector/mesh.color");
    station.drag_by("Inspector/Colour picker", [-40.0, -30.0]);
    assert_ne!(
        station.game.get("crate", "mesh")["color"],
        json!([0.1, 0.2, 1.0, 1.0])
    );
    station.screenshot("colour");
    station.click("Inspector/Space");
    station.click("Inspector/mesh.material");
    station.click("Inspector/New material");
    assert_eq!(
        station.game.get("crate", "mesh")["material"],
        "assets/crate.material"
    );
    assert!(
        station.project.path("assets/crate.material").exists()
            && station.sees("Inspector/material")
    );
}

#[test]
fn in_play_it_shows_what_modules_know_of_the_entity() {
    let project = project(
        &format!("{SCENE}  - {{name: guard, components: {{behavior: {{tree: guard.btree}}}}}}\n"),
        &["behavior"],
    );
    project.write(
        "guard.btree",
        "format: 1\nblackboard: {coins: 3}\nroot: {type: idle}\n",
    );
    let Some(mut station) = Workstation::on("inspector play", project) else {
        return;
    };
    station.click("Hierarchy/guard");
    assert!(
        station.sees("Inspector/behavior is inactive: it starts when the game is played")
            && !station.sees("Inspector/live.behavior")
    );
    station.click("Toolbar/Play");
    station.area("Inspector/live.behavior.blackboard.coins: 3");
    station.screenshot("live");
}
