//! Which files and modules an export holds.

use std::fs;

use keel_tests::{Project, json, repository};

use crate::{Player, finish_clean, modules, toy};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

fn add_pictures(project: &Project, paths: &str) {
    let picture = fs::read(repository().join("examples/tiles/textures/props.png")).unwrap();
    paths
        .split(' ')
        .for_each(|path| _ = project.write(path, &picture));
}

fn scene_naming(project: &Project, names: &str) {
    let types = "components:\n  shelf:\n    fields: {things: {type: {list: asset}}}\n";
    project.write("components.yaml", types);
    project.write(
        "main.yaml",
        format!("entities:\n  - {{components: {{shelf: {{things: [{names}]}}}}}}\n"),
    );
}

#[test]
fn references_are_followed_through_every_kind_of_file() {
    let (project, player) = (toy(&["tilemap", "behavior"]), Player::default());
    add_pictures(
        &project,
        "art/Wood.png art/paint.png art/tiles.png art/named.png art/old.png art/spare.png",
    );
    project.write(
        "models/hut.obj",
        format!("mtllib HUT.mtl\nusemtl wood\n{TRIANGLE}"),
    );
    project.write("models/hut.mtl", "newmtl wood\nmap_Kd ..\\art\\wood.png\n");
    project.write("paint.material", "texture: art/paint.png\n");
    let tileset = r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="24" columns="8">
        <image source="../art/tiles.png" width="128" height="48"/></tileset>"#;
    project.write("maps/set.tsx", tileset);
    let map = r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="set.tsx"/><layer id="1" name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    project.write("maps/isle.tmx", map);
    project.write(
        "trees/a.btree",
        "root: {type: subtree, params: {tree: trees/b.btree}}\n",
    );
    project.write(
        "trees/b.btree",
        "root: {type: run_command, params: {command: scene.open, params: {path: next.yaml}}}\n",
    );
    project.write(
        "next.yaml",
        "\u{feff}entities:\r\n  - {prefab: 'Prefabs\\crate.yaml'}\r\n",
    );
    project.write("lines.txt", "guard: see \"tables/loot.csv\"\n");
    project.write("tables/loot.csv", "gold,10\n");
    let mut game = project.launch();
    let handle = game.call("asset.import", json!({"path": "art/named.png"}))["handle"].take();
    game.call(
        "asset.move",
        json!({"from": "art/old.png", "to": "art/new.png"}),
    );
    drop(game);
    let names = "models/hut.obj, paint.material, maps/isle.tmx, trees/a.btree, lines.txt, art/old.png, art/gone.png";
    scene_naming(&project, &format!("{names}, {handle}, 'builtin:cube'"));

    let report = player.get(&project, &[]);
    let (handles, data): (Vec<_>, Vec<_>) = player
        .data()
        .into_iter()
        .partition(|it| it.starts_with("asset-handles/"));
    let expected = "art/Wood.png art/named.png art/new.png art/paint.png art/tiles.png components.yaml lines.txt main.yaml \
        maps/isle.tmx maps/set.tsx models/hut.mtl models/hut.obj next.yaml paint.material prefabs/crate.yaml tables/loot.csv \
        trees/a.btree trees/b.btree";
    assert_eq!((&*data.join(" "), handles.len()), (expected, 2));
    assert!(
        report.contains("export.yaml):\n  art/spare.png\nwarning"),
        "{report}"
    );
    assert!(
        report.contains("art/gone.png: there is no such file"),
        "{report}"
    );
    let checked = player.play("toy").call(
        "asset.check",
        json!({"paths": [handle, "art/old.png", "models/hut.obj", "maps/isle.tmx"]}),
    );
    assert_eq!(checked["errors"], json!([]));
}

#[test]
fn what_only_code_or_the_choices_name_goes_along_and_a_saved_game_does_not() {
    let (project, player) = (toy(&[]), Player::default());
    let code = r#"fn all(n: u32) { let q = '"'; load("Notes\\one.txt"); load(format!("levels/{n:02}.yaml"));
        load("voice/line".to_owned() + n); load(Path::new("skins").join(n)); save("slot.sav"); print("{}/{}. 50% of"); }"#;
    project.write("src/lib.rs", code);
    let kept = "extra/deep/a.bin fonts/LICENSE fonts/a.dat levels/01.yaml levels/02.yaml notes/one.txt skins/red.txt voice/line1.txt";
    let others = "extra/draft.psd fonts/b.bin levels/plan.txt notes/two.txt voice/song.txt";
    for path in kept.split(' ').chain(others.split(' ')) {
        project.write(path, format!("the text of {}", path.len()));
    }
    project.write("fonts/LICENSE", "Draw with it freely.");
    project
        .launch()
        .call("game.save", json!({"path": "slot.sav"}));
    project.write(
        "export.yaml",
        "\u{feff}name: toy\r\ninclude: ['Extra\\', ./fonts/*.dat]\r\nexclude: ['*.psd']\r\n",
    );
    player.get(&project, &[]);
    let mut expected: Vec<&str> = kept
        .split(' ')
        .chain(["main.yaml", "prefabs/crate.yaml"])
        .collect();
    expected.retain(|path| *path != "fonts/LICENSE");
    expected.sort_unstable();
    assert_eq!(player.data(), expected);
    assert!(player.licences().contains("Draw with it freely."));
}

#[test]
fn a_path_with_no_file_is_a_warning_in_code_and_in_a_tree() {
    let (project, player) = (toy(&[]), Player::default());
    let code = r#"load("prefabs/coin.yaml"); load("idle.btree"); save("saves/a.save");"#;
    project.write("src/lib.rs", code);
    project.write(
        "idle.btree",
        "format: 1\nroot: {type: log, params: {message: art/no.png}}",
    );
    let report = player.get(&project, &[]);
    for missing in ["prefabs/coin.yaml", "art/no.png"] {
        let warning = format!("{missing}: there is no such file");
        assert!(report.contains(&warning), "{report}");
    }
    assert!(!report.contains("a.save"), "{report}");
}

#[test]
fn a_standard_module_goes_along_if_data_code_or_the_config_names_it() {
    let (project, player) = (toy(&[]), Player::default());
    project.write(
        "keel.yaml",
        "extends: simulation\nscene: main.yaml\nmodules: {timeline: {}}\n",
    );
    project.write(
        "prefabs/crate.yaml",
        "entities:\n  - {components: {transform: {}, body2d: {}}}\n",
    );
    project.write("src/lib.rs", "fn f(api: &Api) { api.make_noise(1.0); }");
    let report = player.get(&project, &[]);
    let mut game = player.play("toy");
    assert_eq!(
        modules(&mut game).join(" "),
        "assets input perception physics2d remote timeline world"
    );
    assert!(
        report.contains(
            "ui, physics3d, tilemap, animation, scripting, csharp, behavior, navmesh, net\n"
        ),
        "{report}"
    );
    game.step(100);
    assert!(
        !player.folder().join("data/.keel/runs").exists(),
        "nothing is recorded"
    );
    finish_clean(game);
}

#[test]
fn an_export_that_would_be_another_game_is_refused() {
    let (project, player) = (toy(&[]), Player::default());
    let refusal = |choices: &str| {
        project.write("export.yaml", choices);
        player.refusal(&project, &[])
    };
    let said = refusal("exclude: [prefabs]");
    assert!(
        said.contains("would differ from the game") && said.contains("prefabs/crate.yaml"),
        "{said}"
    );
    project.write(
        "components.yaml",
        "components: {health: {fields: {points: f32}}}",
    );
    project.write(
        "main.yaml",
        "entities:\n  - {components: {health: {points: 7}}}\n",
    );
    let said = refusal("exclude: [components.yaml]");
    assert!(
        said.contains("its world is another") && said.contains("health"),
        "{said}"
    );

    assert!(
        refusal("format: 1\ninclude:\n  - prefab\n").contains("export.yaml:3: include[0]: no file")
    );
    assert!(refusal("includes: [prefabs]").contains("did you mean `include`"));
    assert!(refusal("name: ../toy").contains("cannot name the game's executable"));
    assert!(refusal("name: Data").contains("it is taken"));

    project.write("../outside.obj", TRIANGLE);
    scene_naming(&project, "../outside.obj");
    assert!(refusal("").contains("outside.obj: this is outside the project"));
    project.write("broken.png", "no picture");
    scene_naming(&project, "broken.png");
    assert!(refusal("").contains("broken.png"));

    // Only this machine's cache knows of the move.
    add_pictures(&project, "before.png");
    scene_naming(&project, "before.png");
    project
        .launch()
        .call("asset.check", json!({"path": "before.png"}));
    fs::rename(project.path("before.png"), project.path("after.png")).unwrap();
    assert!(refusal("").contains("`before.png` leads to after.png only on this machine"));
    assert_eq!(fs::read_dir(player.0.path("games")).unwrap().count(), 0);
}
