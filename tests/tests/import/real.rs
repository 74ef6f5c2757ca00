//! HRealEngine's own projects, and files of its older versions.

use super::*;

pub const EXAMPLE: &str = "ExampleProject/ExampleProject.hrpj";
pub const PLATFORMER: &str = "PlatformerGame/PlatformerGame_HRealEngine.hrpj";

#[test]
fn every_file_converts_and_only_code_is_lacking() {
    let Some(folder) = corpus(&test_name()).map(|folder| folder.join("hrealengine")) else {
        return;
    };
    let originals = contents(&folder);
    let older = originals.keys().filter(|file| file.starts_with("older"));
    for source in older
        .map(|file| file.to_str().unwrap())
        .chain([EXAMPLE, PLATFORMER])
    {
        let import = Import::real(source).unwrap();
        let mut game = import.launch();
        let scope = source
            .split_once('/')
            .filter(|_| source.ends_with(".hrpj"))
            .map_or(source, |it| it.0);
        for (file, bytes) in originals.iter().filter(|(file, _)| file.starts_with(scope)) {
            if file.extension().is_some_and(|extension| extension == "hrs") {
                let count = String::from_utf8_lossy(bytes).matches("- Entity:").count();
                let opened = open(&mut game, file.file_stem().unwrap().to_str().unwrap());
                assert_eq!(opened["entities"], count, "{file:?}");
                for warning in opened["warnings"].as_array().unwrap() {
                    let warning = warning.as_str().unwrap();
                    assert!(
                        warning.contains("script.") || warning.contains("assets/"),
                        "{warning}"
                    );
                }
            }
        }
        for error in game.call("asset.check", json!({}))["errors"]
            .as_array()
            .unwrap()
        {
            let (file, _) = error.as_str().unwrap().split_once(':').unwrap();
            mentions(
                &import.read("import-report.txt"),
                &[&format!("is missing; it belongs at {file}")],
            );
        }
        for fault in game.call("bt.check", json!({}))["errors"]
            .as_array()
            .unwrap()
        {
            assert_eq!(fault["unknown_type"], true, "{fault}");
        }
    }
    assert!(contents(&folder) == originals);
}

#[test]
fn bodies_fall_and_come_to_rest_on_their_floors() {
    let Some(import) = Import::real(EXAMPLE) else {
        return;
    };
    let mut game = import.launch();
    for (scene, body, count) in [("3dPhysicTest", "body3d", 1), ("2dphysics", "body2d", 4)] {
        open(&mut game, scene);
        let floor = game.position("Ground")[1];
        let listed = game.call("world.list", json!({"with": body}));
        let ids = listed
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["id"].as_str().unwrap());
        let ids: Vec<_> = ids
            .filter(|id| game.get(id, body)["kind"] == "dynamic")
            .collect();
        let starts: Vec<_> = ids.iter().map(|id| game.position(id)[1]).collect();
        assert_eq!(ids.len(), count);
        game.step(1800);
        for (id, start) in ids.into_iter().zip(starts) {
            let height = game.position(id)[1];
            assert!(
                floor < height && height < start,
                "{scene}: {id} went from {start} to {height}"
            );
            check(game.get(id, body), json!({"sleeping": true}));
        }
    }
}
