//! The keyboard and the pointer.

use keel_tests::json;

use crate::desktop::Desktop;

#[test]
fn keys_and_buttons_reach_the_game_in_order() {
    let Some(mut desktop) = Desktop::blank("keys_and_buttons") else {
        return;
    };
    desktop.xdotool("key w XF86AudioMute F9 Left");
    desktop.xdotool("mousemove --window @ 30 40 click 4 mousedown 3 keydown space");
    let seen = desktop.until_probe("jumped", |seen| seen["step"]["jump"]["down"] == true);
    let keys = [
        "+W",
        "-W",
        "+F9",
        "-F9",
        "+Left",
        "-Left",
        "+MouseRight",
        "+Space",
    ];
    assert_eq!(seen["keys"], json!(keys));
    assert_eq!(seen["step"]["pointer"]["position"], json!([30.0, 40.0]));
    assert!(seen["scrolled"][1].as_f64().unwrap() > 0.0, "{seen}");
}

#[test]
fn a_key_held_as_the_focus_goes_is_released() {
    let Some(mut desktop) = Desktop::blank("a_key_held") else {
        return;
    };
    desktop.xdotool("keydown w");
    desktop.until_probe("pressed", |seen| seen["step"]["w"]["down"] == true);
    desktop.screen.drop_focus();
    let seen = desktop.until_probe("released", |seen| seen["step"]["w"]["down"] == false);
    assert_eq!(seen["keys"], json!(["+W", "-W"]));
}

#[test]
fn a_locked_cursor_stays_inside_and_its_motion_goes_on() {
    let Some(mut desktop) = Desktop::blank("a_locked_cursor") else {
        return;
    };
    desktop.xdotool("mousemove --window @ 100 50 key w");
    desktop.until_probe("had the focus", |seen| seen["keys"] != json!([]));
    let mode = desktop
        .game
        .call("probe.cursor", json!({"cursor": "locked"}));
    assert_eq!(mode, "locked");
    desktop.xdotool("mousemove_relative 300 0 mousemove_relative 300 0");
    let seen = desktop.until_probe("moved far", |seen| {
        seen["travel"][0].as_f64() >= Some(600.0)
    });
    assert!(seen["step"]["pointer"]["position"][0].as_f64() < Some(200.0));
}

#[test]
fn typing_gives_text_and_a_shortcut_gives_none() {
    let Some(mut desktop) = Desktop::blank("typing_gives_text") else {
        return;
    };
    (desktop.game).call("bus.watch", json!({"topic": "input.text"}));
    desktop.xdotool("key shift+h Return ctrl+s i BackSpace space shift+1");
    assert_eq!(
        desktop.until_sent("input.text", "text", 4),
        ["H", "i", " ", "!"]
    );
    desktop.game.call("input.text", json!({"text": "Größe"}));
    assert_eq!(desktop.until_sent("input.text", "text", 1), ["Größe"]);
}
