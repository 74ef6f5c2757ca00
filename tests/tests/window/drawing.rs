//! The renderer under a live window.

use keel_tests::{json, library};

use crate::desktop::{Desktop, RENDERER};

#[test]
fn the_window_shows_what_a_screenshot_does_and_follows_its_size() {
    let Some(mut desktop) = Desktop::with_cube("the_window_shows") else {
        return;
    };
    let params = json!({"path": "shot.png", "width": 200, "height": 100});
    desktop.game.call("render.screenshot", params);
    let shot = image::open(desktop.project.path("shot.png"))
        .unwrap()
        .to_rgb8();
    for x in (0..200).step_by(10) {
        assert_eq!(desktop.screen.pixel(x, 50), shot[(x as u32, 50)].0);
    }
    desktop.xdotool("windowsize --sync @ 400 300");
    desktop.until("filled the window", |screen| {
        screen.is_red(200, 150) && screen.is_blue(399, 299) && screen.is_blue(100, 50)
    });
    desktop.xdotool("windowunmap --sync @");
    (desktop.game).set("cube", "transform", json!({"position": [0, 50, 0]}));
    desktop.xdotool("windowmap --sync @");
    desktop.until("drew again", |screen| screen.is_blue(200, 150));
}

#[test]
fn the_example_renderer_takes_over_the_window_and_hands_it_back() {
    let Some(mut desktop) = Desktop::with_cube("the_example_renderer") else {
        return;
    };
    let standard = desktop.project.read("keel.yaml");
    let entry = format!(
        "renderer: {}",
        json!({"library": library("simple_renderer")})
    );
    let simple = standard.replace(RENDERER, &entry);
    // Only the standard renderer draws sprites, so the window shows which is at work.
    let badge = json!({"transform": {"position": [-2, 0, 0]}, "sprite": {"color": [1, 0, 0]}});
    desktop.game.spawn_entity("badge", badge);
    let hash = desktop.game.hash();
    for (config, has_sprites) in [(&simple, false), (&standard, true), (&simple, false)] {
        desktop.project.write("keel.yaml", config);
        desktop.game.call("config.reload", json!({}));
        desktop.until("changed renderers", |screen| {
            screen.is_red(100, 50) && screen.is_red(42, 50) == has_sprites
        });
    }
    assert_eq!(desktop.game.hash(), hash);
    desktop.xdotool("windowsize --sync @ 400 300");
    desktop.until("filled the window", |screen| {
        screen.is_red(200, 150) && screen.is_blue(399, 299) && screen.is_blue(100, 50)
    });
    let log = desktop.game.finish();
    assert!(
        log.contains("left out of its pictures: shadows, flat, controllers"),
        "{log}"
    );
    assert_eq!(log.matches("left out of its pictures").count(), 2, "{log}");
    assert!(!log.to_lowercase().contains("error"), "{log}");
}

#[test]
fn the_player_flies_without_changing_the_hash() {
    let Some(mut desktop) = Desktop::with_cube("the_player_flies") else {
        return;
    };
    let hash = desktop.game.hash();
    desktop.xdotool("mousemove --window @ 20 50 mousedown 3 mousemove --window @ 170 50 mouseup 3");
    desktop.until("turned right", |s| s.is_blue(100, 50) && s.is_red(50, 50));
    desktop.xdotool("keydown e");
    desktop.until("rose", |screen| screen.is_blue(50, 50));
    desktop.xdotool("keyup e");
    assert_eq!(desktop.game.hash(), hash);
}

#[test]
fn frames_between_two_steps_show_places_between_them() {
    let Some(mut desktop) = Desktop::with_cube("frames_between") else {
        return;
    };
    let config = desktop.project.read("keel.yaml") + "  mover: {}\nstep_rate: 2\n";
    desktop.project.write("keel.yaml", config);
    desktop.game.call("config.reload", json!({}));
    // Steps leave the cube at x = -2, 2 or 6, so only a blend ever covers the middle.
    let start = json!({"position": [-2, 0, 0]});
    desktop.game.set("cube", "transform", start.clone());
    desktop
        .game
        .set("cube", "mover.velocity", json!({"linear": [8, 0, 0]}));
    desktop.until("left the middle", |screen| screen.is_blue(100, 50));
    desktop.game.call("kernel.pause", json!({"paused": false}));
    desktop.game.until("passed through the middle", |game| {
        if game.position("cube")[0] > 4.0 {
            game.set("cube", "transform", start.clone());
        }
        desktop.screen.is_red(100, 50)
    });
}

#[test]
fn swapping_the_renderer_leaks_no_thread_or_descriptor() {
    let Some(mut desktop) = Desktop::with_cube("swapping_the_renderer") else {
        return;
    };
    let pid = desktop.game.pid();
    let counts = || {
        let count = |what| {
            std::fs::read_dir(format!("/proc/{pid}/{what}"))
                .unwrap()
                .count()
        };
        [count("task"), count("fd")]
    };
    let mut first = None;
    for swap in 0..20 {
        desktop.game.reload("renderer");
        let shown = swap % 2 == 1;
        desktop.game.set("cube", "mesh", json!({"enabled": shown}));
        desktop.until("drew", |screen| screen.is_red(100, 50) == shown);
        first.get_or_insert_with(counts);
    }
    let first = first.unwrap();
    desktop.game.until("let go of what it had", |_| {
        counts().iter().zip(first).all(|(now, first)| *now <= first)
    });
    let log = desktop.game.finish().to_lowercase();
    assert!(!log.contains("error"), "{log}");
}
