//! Fullscreen, minimising, and dense displays.

use std::process::{Child, Stdio};

use keel_tests::{Value, json, skip};

use crate::desktop::{Desktop, INPUT, WINDOW};

/// It is a window manager that grants a window its mode.
struct Openbox(Child);

impl Openbox {
    fn start(test: &str, desktop: &mut Desktop) -> Option<Self> {
        let mut command = desktop.project.command("openbox");
        command
            .env("DISPLAY", desktop.display.name())
            .env("HOME", desktop.project.temporary());
        let started = command
            .arg("--sm-disable")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let openbox = Self(
            started
                .inspect_err(|_| skip(test, "it needs openbox"))
                .ok()?,
        );
        desktop.until("was framed", |screen| {
            screen.has_property("_NET_FRAME_EXTENTS")
        });
        Some(openbox)
    }
}

impl Drop for Openbox {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[track_caller]
fn until_status(desktop: &mut Desktop, mode: &str, width: u32) -> Value {
    desktop.game.until(&format!("was {mode}"), |game| {
        let status = game.call("window.get", json!({}));
        status["mode"] == mode && status["size"]["width"] == width
    });
    desktop.game.call("window.get", json!({}))
}

#[test]
fn each_mode_is_granted_and_the_picture_comes_back() {
    let Some(mut desktop) = Desktop::with_cube("each_mode") else {
        return;
    };
    let Some(_openbox) = Openbox::start("each_mode", &mut desktop) else {
        return;
    };
    for (mode, width) in [
        ("fullscreen", 1400),
        ("windowed", 200),
        ("minimized", 0),
        ("windowed", 200),
        ("maximized", 1400),
        ("windowed", 200),
    ] {
        desktop.game.call("window.set", json!({"mode": mode}));
        until_status(&mut desktop, mode, width);
        desktop.game.step(1);
    }
    desktop.until("drew again", |screen| screen.is_red(100, 50));

    let config = desktop.project.read("keel.yaml");
    let edited = config.replace(
        "title: Trial",
        "title: Trial, mode: fullscreen, cursor: hidden",
    );
    desktop.project.write("keel.yaml", edited);
    assert_eq!(
        until_status(&mut desktop, "fullscreen", 1400)["cursor"],
        "hidden"
    );
    desktop.until("filled the display", |screen| screen.is_red(700, 450));
}

#[test]
fn a_dense_display_gets_real_pixels_and_buttons_follow_the_size() {
    let modules = [WINDOW, INPUT, "assets", "world", "ui"];
    let Some(mut desktop) = Desktop::open_scaled("a_dense_display", &modules, "2") else {
        return;
    };
    assert_eq!(until_status(&mut desktop, "windowed", 400)["scale"], 2.0);
    let corner = json!({"panel": {"anchor": "bottom_right"}, "button": {}});
    desktop.game.spawn_entity("corner", corner);
    (desktop.game).call("bus.watch", json!({"topic": "ui.button"}));
    desktop.xdotool("mousemove --window @ 390 195 click 1");
    assert_eq!(
        desktop.until_sent("ui.button", "action", 3),
        ["enter", "press", "click"]
    );
    desktop.xdotool("windowsize --sync @ 600 400");
    assert_eq!(desktop.until_sent("ui.button", "action", 1), ["leave"]);
}
