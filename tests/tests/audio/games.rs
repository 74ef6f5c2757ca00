//! Sound under the presets, and from C#.

use keel_tests::{Project, json, skip};

use crate::studio::{CAPTURE, Studio, assert_near};

#[test]
fn headless_opens_no_device_and_a_server_has_no_sound() {
    let project = Project::default();
    let mut headless = project.launch_with(&["headless"]);
    assert_eq!(headless.call("audio.status", json!({}))["output"], "none");
    assert!(headless.module("gamepad").is_null());
    headless.finish();

    let mut server = project.launch_with(&["simulation"]);
    server.spawn_entity("music", json!({"audio_source": {"asset": "theme.ogg"}}));
    server.step(2);
    assert!(server.module("audio").is_null() && server.module("gamepad").is_null());
    assert_eq!(server.finish(), "");
}

#[test]
fn a_tree_plays_a_sound_and_goes_on_where_there_is_none() {
    let project = Project::default();
    let tree = "root: {type: sequence, children: [{type: play_sound, params: {asset: shout.ogg}}, {type: idle}]}";
    project.write("shout.btree", tree);
    project.write("shout.ogg", include_bytes!("files/tones.ogg"));
    project.write(
        "keel.yaml",
        "modules: {audio: {settings: {output: capture}}}",
    );
    for preset in ["headless", "simulation"] {
        let mut game = project.launch_with(&[preset]);
        game.spawn_entity("guard", json!({"behavior": {"tree": "shout.btree"}}));
        game.step(2);
        let agent = game.call("bt.agent", json!({"entity": "guard"}));
        assert_eq!(agent["branch"], json!(["sequence", "idle"]), "{agent}");
        if preset == "headless" {
            let sounds = game.call("audio.status", json!({}))["sounds"].take();
            assert_eq!(sounds[0]["asset"], "shout.ogg");
        }
        assert_eq!(game.finish(), "");
    }
}

#[test]
fn a_csharp_script_plays_a_sound_as_loud_as_a_trigger_is_pulled() {
    if std::env::var_os("DOTNET_ROOT").is_none() {
        return skip(
            "audio from C#",
            "DOTNET_ROOT is unset; `cargo xtask test` sets it",
        );
    }
    let mut studio = Studio::with(&[CAPTURE, "input", "scripting", "csharp"]);
    let horn = r#"public class Horn : Script
    {
        protected override void OnUpdate()
        {
            if (!Input.Key("PadRightTrigger").Pressed) return;
            Audio.SetVolume("effects", Input.Pads()[0].RightTrigger);
            World.PlaySound(new OneShot { Asset = "level.wav" });
        }
    }"#;
    studio.project.write("scripts/Horn.cs", horn);
    studio.call("csharp.build", json!({}));
    studio.spawn_entity("horn", json!({"script.Horn": {}}));
    studio.call("input.pad", json!({"right_trigger": 0.62}));
    studio.step(2);
    studio.settled();
    studio.pause(false);
    assert_near(studio.settled()[0], 0.3, 1e-3);
}
