//! Slips in a module's C, and what its author is told.

use super::*;

/// A module in which a test fills the comments.
const SUBJECT: &str = r#"
#include "keel.h"
typedef struct { int count; char text[8]; int mood; } Thing;
typedef struct { int count; } State;
KEEL_COMPONENT(Thing, "slip.thing", "", KEEL_FIELD(count, ""), KEEL_FIELD(text, ""), KEEL_ENUM(mood, "calm cross", ""));
KEEL_STRUCT(State, KEEL_FIELD(count, ""));
/* top */
static void start(keel_context *ctx) { (void)ctx; /* start */ }
static void tick(keel_context *ctx) { ((State *)ctx->state)->count++; /* tick */ }
static void get(keel_context *ctx, const void *params, void *result) { (void)params; *(State *)result = *(State *)ctx->state; }
static void act(keel_context *ctx, const void *params, void *result) {
    Thing thing = {0, "", 0};
    keel_entity it = keel_find(ctx, "it");
    keel_join join = keel_each(ctx);
    (void)params, (void)result, (void)thing, (void)it, (void)join;
    /* act */
}
static void declare(keel_module *module) {
    keel_lifecycle(module, start, NULL);
    keel_component(module, Thing);
    keel_state(module, State);
    keel_system(module, KEEL_UPDATE, tick);
    keel_command(module, KEEL_QUERY, "slip.get", "", keel_nothing, State, get);
    keel_command(module, KEEL_EDIT, "slip.edit", "", State, keel_nothing, act);
    keel_command(module, KEEL_QUERY, "slip.query", "", State, keel_nothing, act);
    /* declare */
}
KEEL_MODULE("slip", declare);
"#;

fn launch(text: &str) -> (Project, Game) {
    let project = Project::with_modules(&["world", "slip"]);
    build(&project, "slip", text);
    let mut game = project.launch();
    game.spawn_entity("it", json!({"slip.thing": {"text": "kept"}}));
    game.step(3);
    (project, game)
}

fn count(game: &mut Game) -> Value {
    game.call("slip.get", json!({}))["count"].take()
}

#[test]
fn a_faulty_build_is_refused_and_the_old_code_runs_on() {
    let (project, mut game) = launch(SUBJECT);
    let cases: [(&[(&str, &str)], &str); 9] = [
        (
            &[("/* start */", r#"keel_fail(ctx, "no %s", "luck");"#)],
            "cannot start `slip`: no luck",
        ),
        (
            &[
                ("/* top */", "void absent(void);"),
                ("/* tick */", "absent();"),
            ],
            "absent",
        ),
        (
            &[(
                r#"KEEL_MODULE("slip", declare);"#,
                "void f(void) { declare(NULL); }",
            )],
            "`KEEL_MODULE`",
        ),
        (
            &[("/* declare */", "keel_sends(module, State);")],
            "`State` must be described with KEEL_MESSAGE",
        ),
        (
            &[("/* declare */", "keel_state(module, Thing);")],
            "a module has one state",
        ),
        (
            &[("/* declare */", "abort();")],
            "it crashed a test process",
        ),
        (
            &[("mood", "enabled")],
            "`Thing.enabled` is part of every component already",
        ),
        (
            &[("(text, \"\")", "(text, \"\"), KEEL_DEFAULT(1)")],
            "`Thing.text` takes its default from KEEL_DEFAULT_TEXT",
        ),
        (
            &[("KEEL_ENUM(mood, \"calm cross\",", "KEEL_FIELD(mood,")],
            "layout mismatch between `slip` and the stored `slip.thing`: mood",
        ),
    ];
    for (edits, cause) in cases {
        build(&project, "slip", &edited(SUBJECT, edits));
        let refusal = game.refusal("module.reload", json!({"name": "slip"}));
        assert_holds(&refusal, &[cause]);
    }
    game.step(1);
    assert_eq!(count(&mut game), 4);
}

#[test]
fn a_wrong_call_fails_its_callback_and_harms_no_data() {
    let cases = [
        (
            "thing.mood = 5; keel_set(ctx, it, Thing, &thing);",
            "`Thing.mood` is 5, which is none of: calm cross",
        ),
        (
            "memset(thing.text, 'x', 8); keel_set(ctx, it, Thing, &thing);",
            "`Thing.text` has no zero at the end",
        ),
        (
            r#"keel_writes(&join, Thing, &thing); while (keel_next(&join, NULL)) strcpy(thing.text, "caf\xe9");"#,
            "`Thing.text` is not UTF-8",
        ),
        (
            "keel_writes(&join, Thing, &thing); while (keel_next(&join, NULL)) return;",
            "call keel_end",
        ),
        (
            "keel_writes(&join, Thing, &thing); keel_reads(&join, Thing, &thing); keel_next(&join, NULL);",
            "slip.thing",
        ),
        (
            "keel_set(ctx, it, Thing, NULL);",
            "expected a pointer to a `Thing`",
        ),
        (
            "keel_remove(ctx, it, State);",
            "`State` must be described with KEEL_COMPONENT",
        ),
        (
            "keel_send(ctx, Note, (Note *)ctx->state);",
            "add keel_sends(module, Note)",
        ),
        (
            r#"keel_call(ctx, "world.hsah", keel_nothing, NULL, keel_nothing, NULL);"#,
            "world.hash",
        ),
        (
            "it.id = 77; keel_set(ctx, it, Thing, &thing);",
            "there is no entity 77",
        ),
    ];
    let arms =
        (cases.iter().enumerate()).map(|(at, (code, _))| format!("case {at}: {code} break;\n"));
    let arms: String = arms.collect();
    let act = format!(
        "switch (((const State *)params)->count) {{ {arms} default: keel_set(ctx, it, Thing, &thing); }}"
    );
    let note = r#"typedef State Note; KEEL_MESSAGE(Note, "slip.note", "", KEEL_NO_FIELDS);"#;
    let (_project, mut game) = launch(&edited(
        SUBJECT,
        &[("/* act */", &act), ("/* top */", note)],
    ));
    let before = game.hash();
    for (at, (_, cause)) in cases.iter().enumerate() {
        assert_holds(&game.refusal("slip.edit", json!({"count": at})), &[cause]);
    }
    assert_holds(&game.refusal("slip.query", json!({"count": -1})), &["step"]);
    assert_eq!(game.hash(), before);
    game.call("slip.edit", json!({"count": -1}));
    assert_eq!(game.get("it", "slip.thing")["text"], "");
}

#[test]
fn a_system_that_keeps_failing_is_logged_once() {
    let (_project, game) = launch(&edited(
        SUBJECT,
        &[("/* tick */", r#"keel_fail(ctx, "stuck");"#)],
    ));
    assert_eq!(game.finish().matches("slip: stuck").count(), 1);
}

#[test]
fn state_that_cannot_be_read_or_saved_never_holds_back_a_fix() {
    let (project, mut game) = launch(SUBJECT);
    let as_text = [
        ("{ int count; } State", "{ char count[4]; } State"),
        (
            "((State *)ctx->state)->count++;",
            "memset(ctx->state, 'x', 4);",
        ),
    ];
    rebuild(&project, &mut game, "slip", &edited(SUBJECT, &as_text));
    assert_holds(
        &game.await_log("cannot read the saved state"),
        &["count: expected string, found i32"],
    );
    game.step(61);
    rebuild(&project, &mut game, "slip", SUBJECT);
    game.await_log("has a faulty state: `State.count` has no zero");
    game.step(1);
    assert_eq!(count(&mut game), 1);
}

#[test]
fn an_exception_in_new_code_brings_the_old_back() {
    let (project, mut game) = launch(SUBJECT);
    let edits = [
        ("/* top */", "#include <stdexcept>"),
        ("/* tick */", r#"throw std::runtime_error("oops");"#),
    ];
    install(
        &project,
        "slip",
        compile(&project, CXX, "sdk/c", &edited(SUBJECT, &edits)),
    );
    game.until("swapped", |game| game.module("slip")["generation"] == 2);
    game.step(2);
    assert_holds(
        &game.await_log("threw an exception: oops"),
        &["The old code is back"],
    );
    assert_eq!(count(&mut game), 5);
}

#[test]
fn a_struct_of_the_wrong_type_does_not_compile() {
    let project = Project::default();
    let slips = [
        ("/* act */", "keel_get(ctx, it, State, &thing);"),
        ("char text[8]", "const char *text"),
        ("int mood", "char mood"),
    ];
    for compiler in ["cc -std=c11 -fsyntax-only", "c++ -x c++ -fsyntax-only"] {
        let compiles = |text: &str| {
            try_compile(&project, compiler, "sdk/c", text)
                .status
                .success()
        };
        assert!(compiles(SUBJECT));
        for slip in slips {
            assert!(!compiles(&edited(SUBJECT, &[slip])), "{compiler}: {slip:?}");
        }
    }
}
