//! WGSL materials.

use keel_tests::json;

use crate::studio::{BLACK, BLUE, GREEN, RED, Studio};

fn painting(color: &str) -> String {
    format!(
        "// Paints it.\nfn surface(in: Surface) -> Surface {{\n    var out = in;\n    \
         out.color = {color};\n    return out;\n}}\n"
    )
}

fn with_shader(source: &str) -> Studio {
    let mut studio = Studio::dark(&[]);
    studio.project.write("paint.wgsl", source);
    let material = "unlit: true, shader: paint.wgsl, params: [0, 0, 0, 0, 0, 1]";
    studio.panel("panel", [0.0; 3], 2.0, material);
    studio
}

#[test]
fn a_shader_follows_its_file_and_an_error_keeps_the_last_good_one() {
    let mut studio = with_shader(&painting("vec3f(param(5u), param(4u), 0.0)"));
    assert_eq!(studio.picture().at(0.0, 0.0), RED);
    let binding = "@group(3) @binding(0) var<uniform> tint: vec3f;";
    for (source, complaint) in [
        (painting("purple"), "paint.wgsl:4:17"),
        ("\n".to_owned() + &painting("vec2f(1.0)"), "paint.wgsl:5:"),
        (painting("tint") + binding, "paint.wgsl: the GPU refused"),
        ("// fn surface\n".to_owned(), "needs `fn surface"),
    ] {
        studio.project.write("paint.wgsl", source);
        studio.game.until(complaint, |game| {
            game.call("render.stats", json!({"width": 8, "height": 8}));
            game.log().contains(complaint)
        });
        assert_eq!(studio.picture().at(0.0, 0.0), RED);
        assert_eq!(studio.game.log().matches(complaint).count(), 1);
    }
    studio
        .project
        .write("paint.wgsl", painting("vec3f(0.0, 0.0, 1.0)"));
    studio.until("turned blue", |picture| picture.at(0.0, 0.0) == BLUE);
}

#[test]
fn a_shader_that_never_compiled_is_a_placeholder_and_a_windows_file_counts_lines_alike() {
    let mut studio = with_shader(&format!(
        "\u{feff}{}",
        painting("purple").replace('\n', "\r\n")
    ));
    studio.add("sun", json!({"light": {}}));
    let picture = studio.picture();
    assert!(
        [-0.25, 0.25]
            .map(|x| picture.hue(x, 0.25))
            .contains(&[255, 0, 255])
    );
    studio.game.await_log("paint.wgsl:4:17");
}

#[test]
fn a_shader_moves_vertices_by_the_games_clock_even_from_out_of_sight() {
    let mut studio = with_shader(
        "fn displace(in: Vertex) -> Vertex {
            var out = in;
            out.position.x += globals.time * 3.0 - 50.0;
            out.color = vec4f(0.0, 1.0, 0.0, 1.0);
            return out;
        }",
    );
    studio
        .game
        .set("panel", "transform", json!({"position": [100, 0, 0]}));
    assert_eq!(studio.picture().at(0.0, 0.0), GREEN);
    studio.game.step(30);
    let picture = studio.picture();
    assert_eq!([0.0, 3.0].map(|x| picture.at(x, 0.0)), [BLACK, GREEN]);
    assert_eq!(studio.pick(3.0, 0.0)["entity"], studio.id("panel"));
}
