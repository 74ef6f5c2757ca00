//! The content browser.

use std::fs;
use std::path::PathBuf;

use keel_tests::json;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    self, ClientMessageEvent, ConnectionExt, EventMask, PropMode, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::workstation::{SCENE, Workstation, project};

const WEDGE: &str =
    "mtllib wedge parts.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl wood\nf 1/1 2/1 3/1\n";

/// A model outside the project, with a material, a texture, and a picture that it has no use for.
fn downloaded_model(station: &Workstation) -> PathBuf {
    let folder = station.project.temporary().join("Downloads");
    fs::create_dir_all(folder.join("maps")).unwrap();
    fs::write(folder.join("wedge.obj"), WEDGE).unwrap();
    fs::write(
        folder.join("wedge parts.mtl"),
        "newmtl wood\r\nmap_Kd maps\\wood.png\r\n",
    )
    .unwrap();
    for picture in ["maps/wood.png", "holiday.png"] {
        image::RgbImage::from_pixel(2, 2, [200, 120, 40].into())
            .save(folder.join(picture))
            .unwrap();
    }
    folder.join("wedge.obj")
}

fn open(test: &str) -> Option<Workstation> {
    let scene =
        format!("{SCENE}  - {{name: sign, components: {{mesh: {{texture: assets/dot.png}}}}}}\n");
    let project = project(&scene, &[]);
    project.write(
        "assets/props/post.yaml",
        "entities: [{name: post, components: {mesh: {texture: assets/dot.png}}}]\n",
    );
    image::RgbImage::new(2, 2)
        .save(project.path("assets/dot.png"))
        .unwrap();
    Workstation::on(test, project)
}

#[track_caller]
fn assert_sound(station: &mut Workstation, path: &str) {
    let verdict = station.game.call("asset.check", json!({"path": path}));
    assert_eq!(verdict["errors"], json!([]), "{verdict}");
}

/// Plays a file manager's side of the XDND protocol.
fn drop_on_window(station: &mut Workstation, uri: &str) {
    let x = x11rb::connect(Some(station.display.name())).unwrap().0;
    let window: u32 = station
        .display
        .xdotool("search --onlyvisible --name Keel")
        .parse()
        .unwrap();
    let atom = |name: &str| {
        x.intern_atom(false, name.as_bytes())
            .unwrap()
            .reply()
            .unwrap()
            .atom
    };
    let tell = |name, data: [u32; 5]| {
        let event = ClientMessageEvent::new(32, window, atom(name), data);
        x.send_event(false, window, EventMask::NO_EVENT, event)
            .unwrap()
            .check()
            .unwrap();
    };
    let (source, root) = (x.generate_id().unwrap(), x.setup().roots[0].root);
    x.create_window(
        0,
        source,
        root,
        0,
        0,
        1,
        1,
        0,
        WindowClass::INPUT_ONLY,
        0,
        &Default::default(),
    )
    .unwrap();
    x.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME)
        .unwrap();
    tell("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    tell("XdndPosition", [source, 0, 0, 0, atom("XdndActionCopy")]);
    let mut asked = None;
    station.game.until("asked for the file's name", |_| {
        if let Some(Event::SelectionRequest(request)) = x.poll_for_event().unwrap() {
            asked = Some(request);
        }
        asked.is_some()
    });
    let xproto::SelectionRequestEvent {
        time,
        requestor,
        selection,
        target,
        property,
        ..
    } = asked.unwrap();
    x.change_property8(
        PropMode::REPLACE,
        requestor,
        property,
        target,
        uri.as_bytes(),
    )
    .unwrap();
    let response_type = xproto::SELECTION_NOTIFY_EVENT;
    let answer = xproto::SelectionNotifyEvent {
        response_type,
        sequence: 0,
        time,
        requestor,
        selection,
        target,
        property,
    };
    x.send_event(false, requestor, EventMask::NO_EVENT, answer)
        .unwrap();
    tell("XdndDrop", [source, 0, 0, 0, 0]);
}

#[test]
fn a_model_is_imported_with_what_it_names_and_dragged_into_the_scene() {
    let Some(mut station) = open("content import") else {
        return;
    };
    downloaded_model(&station);
    station.click("Content/Import");
    station.click("Dialog/Downloads");
    station.click("Dialog/Home");
    station.fill("Dialog/Path", "~/Downloads");
    station.click("Dialog/wedge.obj");
    station.screenshot("import");
    station.click("Dialog/Import");
    station.area("Content/wedge.obj");
    let has =
        |station: &Workstation, file: &str| station.project.path("assets").join(file).exists();
    assert!(
        has(&station, "wedge parts.mtl")
            && has(&station, "maps/wood.png")
            && !has(&station, "holiday.png")
    );
    assert_sound(&mut station, "assets/wedge.obj");

    station.drag("Content/wedge.obj", "Viewport/Panel");
    assert_eq!(
        station.game.get("wedge", "mesh")["asset"],
        "assets/wedge.obj"
    );
    // A slow drag across the tabs brings another to the front.
    station.show("Content");
    station.click("Content/wedge.obj");
    station.area("Inspector/Triangles: 1");
    station.keys("ctrl+z ctrl+z");
    assert!(!has(&station, "wedge.obj") && !has(&station, "maps/wood.png"));
}

#[test]
fn a_dropped_file_is_imported_and_overwrites_nothing() {
    let Some(mut station) = open("content drop") else {
        return;
    };
    let model = downloaded_model(&station);
    station
        .project
        .write("assets/wedge parts.mtl", "newmtl mine\n");
    drop_on_window(&mut station, &format!("file://{}\r\n", model.display()));
    station.area("Content/wedge.obj");
    assert_eq!(
        station.project.read("assets/wedge parts.mtl"),
        "newmtl mine\n"
    );
    assert_eq!(station.project.read("assets/wedge/wedge.obj"), WEDGE);
    assert_sound(&mut station, "assets/wedge/wedge.obj");

    station.game.call(
        "editor.move_asset",
        json!({"from": "assets/wedge/wedge.obj", "to": "models/wedge.obj"}),
    );
    assert!(
        station.project.path("models/maps/wood.png").exists(),
        "a model that moves alone takes copies along"
    );
    let refusal = station.game.refusal(
        "editor.move_asset",
        json!({"from": "models/wedge parts.mtl", "to": "other.mtl"}),
    );
    assert!(refusal.contains("names this file"), "{refusal}");
}

#[test]
fn renaming_and_moving_break_no_reference_and_are_undone() {
    let Some(mut station) = open("content move") else {
        return;
    };
    let first = station.game.hash();
    station.click("Content/dot.png");
    station.keys("F2");
    station.fill("Dialog/Name", "a/b");
    station.area("Dialog/A name cannot have / in it.");
    station.fill("Dialog/Name", "spot");
    station.drag("Content/spot.png", "Content/props");
    station.right_click("Content/props");
    station.screenshot("content_menu");
    station.click("Content/Rename");
    station.fill("Dialog/Name", "things");
    assert_eq!(
        station.game.get("sign", "mesh")["texture"],
        "assets/things/spot.png"
    );
    // The prefab was not open, and still names the first path.
    assert_sound(&mut station, "assets/dot.png");
    station
        .game
        .call("world.spawn", json!({"prefab": "assets/props/post.yaml"}));
    assert_eq!(
        station.game.call("world.status", json!({"entity": "post"}))[0]["active"],
        true
    );

    station.keys("ctrl+z ctrl+z ctrl+z ctrl+z");
    assert_eq!(station.game.hash(), first);
    assert!(
        station.project.path("assets/dot.png").exists()
            && !station.project.path("assets/things").exists()
    );
}

#[test]
fn the_start_scene_can_be_moved_whether_or_not_it_is_open() {
    let Some(mut station) = open("content move scene") else {
        return;
    };
    station.game.call(
        "editor.move_asset",
        json!({"from": "scenes", "to": "levels"}),
    );
    assert_eq!(station.status()["scene"], "levels/main.yaml");
    assert!(
        station
            .project
            .read("keel.yaml")
            .ends_with("scene: levels/main.yaml\n")
    );

    station.area("Notices/Saved keel.yaml");
    station
        .game
        .call("editor.open", json!({"path": "assets/props/post.yaml"}));
    assert!(
        station
            .game
            .refusal("editor.delete_asset", json!({"path": "levels"}))
            .contains("start scene")
    );
    station.game.call(
        "editor.move_asset",
        json!({"from": "levels/main.yaml", "to": "first.yaml"}),
    );
    assert_eq!(
        station.relaunch(&["keel.yaml"]).status()["scene"],
        "first.yaml"
    );
}

#[test]
fn files_are_made_found_and_deleted() {
    let Some(mut station) = open("content create") else {
        return;
    };
    for (kind, name) in [
        ("Folder", "levels"),
        ("Material", "gold"),
        ("Scene", "cave"),
    ] {
        station.click("Content/Create");
        station.click(&format!("Content/{kind}"));
        station.fill("Dialog/Name", name);
    }
    assert!(station.project.path("assets/levels").is_dir());
    assert_sound(&mut station, "assets/gold.material");
    station.fill("Content/Search", "POST yaml");
    assert!(station.sees("Content/post.yaml") && !station.sees("Content/cave.yaml"));
    station.click("Content/post.yaml");
    station.keys("Delete");
    station.click("Dialog/Delete");
    assert!(
        !station.project.path("assets/props/post.yaml").exists()
            && !station.sees("Content/post.yaml")
    );
    station.keys("ctrl+z");
    station.area("Content/post.yaml");

    station.click("Content/Folder /assets");
    station.drag("Hierarchy/crate", "Content/levels");
    assert!(
        station
            .project
            .read("assets/levels/crate.yaml")
            .contains("lid")
    );
    station.double_click("Content/cave.yaml");
    station.click("Dialog/Don't save");
    assert_eq!(station.status()["scene"], "assets/cave.yaml");
}
