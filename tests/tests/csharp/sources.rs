//! Files as editors save them, and classes as people from other engines write them.

use keel_tests::json;

use crate::Playing;

const SIGN: &str = r#"public class Sign : Script
{
    public string Text = "";
    public int Steps;
    protected override void OnUpdate() => (Steps, Text) = (Steps + 1, @"é
" + $"""
        {1}
        b
        """);
}
"#;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_file_from_windows_gives_the_same_game_or_one_error() {
    let Some(mut game) = Playing::start(SIGN, &[]) else {
        return;
    };
    game.script("a", "Sign", json!({}));
    let windows = format!("\u{feff}{}", SIGN.replace('\n', "\r\n"));
    let (little, big) = (u16::to_le_bytes, u16::to_be_bytes);
    let forms = [utf16(&windows, little), utf16(&windows, big)];
    for bytes in forms.into_iter().chain([windows.into_bytes()]) {
        game.project.write("scripts/Game.cs", bytes);
        game.call("csharp.build", json!({}));
        game.step(1);
        assert_eq!(game.get("a", "script.Sign")["text"], "é\n1\nb");
    }
    let code_page: Vec<u8> = SIGN.chars().map(|letter| letter as u8).collect();
    for (bytes, place) in [(code_page, "5:73"), (utf16(SIGN, little), "1:2")] {
        game.project.write("scripts/Game.cs", bytes);
        let refusal = game.refusal("csharp.build", json!({}));
        let expected = format!("scripts/Game.cs:{place}: this is not UTF-8");
        assert!(refusal.contains(&expected), "{refusal}");
        assert_eq!(refusal.lines().count(), 1, "{refusal}");
    }
    game.step(1);
    assert_eq!(game.get("a", "script.Sign")["steps"], 4);
}

#[test]
fn flags_are_kept_in_public_and_private_fields() {
    let source = "[Flags] public enum Sides { Left = 1, Right = 2, Top = 4 }
        public class Wall : Script
        {
            public Sides Open = Sides.Left | Sides.Right;
            Sides seen;
            protected override void OnCreate() => seen = Sides.Left | Sides.Top;
            protected override void OnUpdate() => Open ^= seen;
        }";
    let Some(mut game) = Playing::start(source, &[]) else {
        return;
    };
    game.script("a", "Wall", json!({}));
    game.touch();
    game.step(1);
    assert_eq!(game.get("a", "script.Wall")["open"], 6);
    game.finish_clean();
}

#[test]
fn a_class_that_would_not_work_says_why() {
    let Some(mut game) = Playing::start("class Door : Script { }", &[]) else {
        return;
    };
    let many: String = (0..65).map(|at| format!("public int F{at};")).collect();
    let cases = [
        ("public bool Enabled;", "has `enabled` already"),
        ("public Door(int width) { }", "no parameters"),
        (&many, "more than 64 public fields"),
    ];
    for (members, cause) in cases {
        let source = format!("class Door : Script {{ {members} }}");
        game.project.write("scripts/Game.cs", source);
        let refusal = game.refusal("csharp.build", json!({}));
        assert!(
            refusal.contains("`Door`") && refusal.contains(cause),
            "{refusal}"
        );
    }
    let members = "{ public HashSet<Entity> Keys = []; void Update() { } }";
    game.edit(&[("{ }", members)]);
    game.await_log("never calls `Door.Update`; override `OnUpdate`");
    game.await_log("cannot hold a `HashSet<Entity>`");
}
