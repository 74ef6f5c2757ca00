//! Post-process passes, on pixels.

use image::RgbImage;
use keel_tests::{Game, Project, Value, json};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const BLACK: [u8; 3] = [0; 3];

/// Adds a colour, and keeps the sum from being tone mapped.
const ADD: &str = "fn post(uv: vec2f) -> vec4f {
    return vec4f(picture(uv).rgb + vec3f(param(0), param(1), param(2)), 0.0);
}";
/// Red becomes green, green blue, and blue red.
const TURN: &str = "fn post(uv: vec2f) -> vec4f { return picture(uv).brga; }";

/// A camera `eye` that sees only black.
struct Studio {
    game: Game,
    project: Project,
}

impl Studio {
    fn new() -> Self {
        let renderer = "renderer: {settings: {shadow_size: 512}}";
        let project = Project::with_modules(&["assets", "world", "input", renderer]);
        project.write("add.wgsl", ADD);
        project.write("turn.wgsl", TURN);
        let mut game = project.launch();
        game.spawn_entity(
            "eye",
            json!({"transform": {}, "camera": {"background": BLACK}}),
        );
        Self { game, project }
    }

    fn pass(&mut self, name: &str, fields: Value) {
        self.game
            .spawn_entity(name, json!({"post_process": fields}));
    }

    /// The colours near the top left and near the bottom right.
    fn corners(&mut self) -> [[u8; 3]; 2] {
        let params = json!({"path": "shot.png", "width": 40, "height": 20});
        self.game.call("render.screenshot", params);
        let picture = image::open(self.project.path("shot.png"))
            .unwrap()
            .to_rgb8();
        [picture[(5, 4)].0, picture[(34, 15)].0]
    }

    fn save(&mut self, name: &str, text: &str) {
        self.project.write(name, text);
        self.game.call("asset.refresh", json!({}));
    }
}

#[test]
fn passes_run_in_order_and_leave_the_hash_alone() {
    let mut studio = Studio::new();
    studio.pass("add", json!({"shader": "add.wgsl", "params": [1]}));
    assert_eq!(studio.corners(), [RED; 2]);
    studio.pass("turn", json!({"shader": "turn.wgsl"}));
    assert_eq!(studio.corners(), [GREEN; 2]);
    studio.pass("again", json!({"shader": "turn.wgsl"}));
    assert_eq!(studio.corners(), [BLUE; 2]);
    let hash = studio.game.hash();
    (studio.game).set("turn", "post_process", json!({"order": -1}));
    assert_eq!(studio.corners(), [GREEN; 2]);
    (studio.game).set("again", "post_process", json!({"enabled": false}));
    studio.game.reload("renderer");
    assert_eq!(studio.corners(), [RED; 2]);
    assert_eq!(studio.game.hash(), hash);
}

#[test]
fn a_shader_has_the_size_the_time_and_its_own_texture() {
    let mut studio = Studio::new();
    let mask = RgbImage::from_fn(8, 8, |x, y| if x < 4 && y < 4 { RED } else { BLACK }.into());
    mask.save(studio.project.path("mask.png")).unwrap();
    let text = "fn post(uv: vec2f) -> vec4f {
        let sized = all(screen.size == vec2f(40, 20));
        return vec4f(own_texture(uv).r, f32(screen.time > 0.49), f32(!sized), 0.0);
    }";
    studio.save("probe.wgsl", text);
    studio.pass(
        "probe",
        json!({"shader": "probe.wgsl", "texture": "mask.png"}),
    );
    studio.game.step(29);
    assert_eq!(studio.corners(), [RED, BLACK]);
    studio.game.step(1);
    assert_eq!(studio.corners(), [[255, 255, 0], GREEN]);
}

#[test]
fn a_pass_is_for_its_own_camera_a_named_one_or_all() {
    let mut studio = Studio::new();
    let inset = json!({
        "transform": {},
        "camera": {"background": BLACK, "viewport_position": [0.5, 0.5], "viewport_size": [0.5, 0.5]},
        "post_process": {"shader": "add.wgsl", "params": [1]},
    });
    studio.game.spawn_entity("inset", inset);
    assert_eq!(studio.corners(), [BLACK, RED]);
    studio.pass(
        "add",
        json!({"shader": "add.wgsl", "params": [0, 1], "camera": "eye"}),
    );
    assert_eq!(studio.corners(), [GREEN, RED]);
    studio.pass("turn", json!({"shader": "turn.wgsl"}));
    assert_eq!(studio.corners(), [BLUE, GREEN]);
}

#[test]
fn a_broken_shader_names_its_line_once_and_the_last_good_one_stays() {
    let mut studio = Studio::new();
    studio.pass("add", json!({"shader": "add.wgsl", "params": [1]}));
    assert_eq!(studio.corners(), [RED; 2]);
    let unbound = "@group(1) @binding(0) var<uniform> x: vec4f;\n\
        fn post(uv: vec2f) -> vec4f { return x; }";
    for (text, words) in [
        (
            &*ADD.replace("picture", "pictur"),
            ["add.wgsl:2:", "pictur"],
        ),
        (
            &ADD.replace(", 0.0);", ", 0.0).rgb;"),
            ["add.wgsl:2:", "return"],
        ),
        ("", ["add.wgsl", "`post`"]),
        (unbound, ["add.wgsl", "inding"]),
    ] {
        let before = studio.game.log().len();
        studio.save("add.wgsl", text);
        assert_eq!([studio.corners(), studio.corners()], [[RED; 2]; 2]);
        (studio.game).until(&format!("was {words:?} logged"), |game| {
            words.iter().all(|word| game.log()[before..].contains(word))
        });
    }
    let mended = format!("\u{feff}{}", ADD.replace(", 0.0);", ", 0.0).gbra;"));
    studio.save("add.wgsl", &mended.replace('\n', "\r\n"));
    assert_eq!(studio.corners(), [BLUE; 2]);
    let log = studio.game.finish();
    assert_eq!(
        log.matches("the last good shader stays").count(),
        4,
        "{log}"
    );
}

#[test]
fn a_pass_that_never_compiled_is_left_out_until_it_does() {
    let mut studio = Studio::new();
    studio.pass("add", json!({"shader": "add.wgsl", "params": [1]}));
    studio.pass("late", json!({"shader": "late.wgsl"}));
    assert_eq!(studio.corners(), [RED; 2]);
    studio.save("late.wgsl", "fn post(");
    assert_eq!(studio.corners(), [RED; 2]);
    studio.game.await_log("late.wgsl");
    studio.save("late.wgsl", TURN);
    assert_eq!(studio.corners(), [GREEN; 2]);
}
