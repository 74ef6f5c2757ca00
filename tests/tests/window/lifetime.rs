//! Opening, reconfiguring and closing the window.

use keel_tests::{Project, json};

use crate::desktop::{Desktop, INPUT, WINDOW};

#[test]
fn closing_the_window_ends_the_run_well() {
    let Some(mut desktop) = Desktop::with_cube("closing_the_window") else {
        return;
    };
    desktop.screen.click_close();
    let (status, log) = desktop.game.wait();
    assert!(status.success(), "{status}: {log}");
}

#[test]
fn so_does_destroying_it_under_the_renderer() {
    let Some(mut desktop) = Desktop::with_cube("destroying_the_window") else {
        return;
    };
    desktop.xdotool("windowclose @");
    let (status, log) = desktop.game.wait();
    assert!(
        status.success() && !log.contains("panic"),
        "{status}: {log}"
    );
}

#[test]
fn it_is_never_swapped_but_follows_its_settings() {
    let Some(mut desktop) = Desktop::blank("it_is_never_swapped") else {
        return;
    };
    let refusal = desktop
        .game
        .refusal("module.reload", json!({"name": "window"}));
    assert!(refusal.contains("pinned"), "{refusal}");
    let edited = WINDOW.replace("Trial", "Edited").replace("200", "320");
    desktop.project.configure(&[&edited, INPUT, "input_probe"]);
    desktop.game.until("grew", |game| {
        game.call("probe.size", json!({})) == json!({"width": 320, "height": 100})
    });
    assert_eq!(desktop.xdotool("getwindowname @"), "Edited");
}

#[test]
fn without_a_display_the_launch_says_what_to_do() {
    let output = Project::with_modules(&["window"]).output(&["run", "keel.yaml"]);
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success());
    assert!(
        log.contains("DISPLAY") && log.contains("`keel run headless`"),
        "{log}"
    );
    assert!(!log.contains(".rs:"), "{log}");
}
