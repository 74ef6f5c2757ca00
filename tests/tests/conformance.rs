//! The conformance suites pass the standard modules, and name the faults of wrong ones.

use keel_testing::conformance::{self, Report};
use keel_tests::library;

#[track_caller]
fn assert_complete(report: &Report) {
    report.assert_passed();
    assert!(report.unsupported().is_empty(), "{report}");
}

#[track_caller]
fn assert_fails(report: &Report, case: &str, cause: &str) {
    let names = |(name, why): &(&str, &str)| *name == case && why.contains(cause);
    assert!(
        report.failures().iter().any(names),
        "no {case} with {cause:?} in {report}"
    );
}

#[test]
fn physics3d_has_every_capability() {
    assert_complete(&conformance::physics3d(library("keel_physics3d")));
}

#[test]
fn physics2d_has_every_capability() {
    assert_complete(&conformance::physics2d(library("keel_physics2d")));
}

#[test]
fn the_renderer_has_every_capability() {
    assert_complete(&conformance::renderer(library("keel_renderer")));
}

#[test]
fn wrong_physics_fails_by_name() {
    let report = conformance::physics3d(library("physics_impostor"));
    for (case, cause) in [
        ("bodies_come_to_rest_on_a_floor", "the position of `ball`"),
        (
            "a_landing_begins_one_contact",
            r#"are [], and should be ["begin"]"#,
        ),
        (
            "a_ray_hits_the_nearest_collider",
            "is null, and should be `wall`",
        ),
        (
            "an_impulse_is_divided_by_the_mass",
            "this is required, but it has no impulses",
        ),
        ("an_overlap_lists_what_a_shape_touches", "overlaps []"),
        ("all_hits_come_nearest_first", "too many hits"),
        ("a_force_lasts_one_step", "physics3d.apply_force"),
        (
            "a_reload_changes_no_hash_and_no_contact",
            "the hash differs",
        ),
        ("a_restored_snapshot_plays_the_same", "the hash differs"),
    ] {
        assert_fails(&report, case, cause);
    }
    assert!(
        report
            .to_string()
            .contains("ok           a_body_falls_freely"),
        "{report}"
    );
    assert!(report.unsupported().contains(&"cast_shape"), "{report}");
    assert!(std::panic::catch_unwind(|| report.assert_passed()).is_err());
}

#[test]
fn a_wrong_renderer_fails_by_name() {
    let report = conformance::renderer(library("render_impostor"));
    for (case, cause) in [
        (
            "colours_are_in_their_places",
            "is [0, 0, 0], and should be [255, 0, 0]",
        ),
        ("a_screenshot_without_a_camera_fails", "it wrote a picture"),
        ("a_sun_casts_shadows", "the wall in the sun"),
    ] {
        assert_fails(&report, case, cause);
    }
    let lacking = report.unsupported();
    assert!(
        lacking.contains(&"pick") && lacking.contains(&"lamps"),
        "{report}"
    );
}

#[test]
fn a_library_that_is_missing_or_of_another_kind_fails() {
    assert_fails(
        &conformance::renderer("nowhere"),
        "the_module_starts",
        "there is no file",
    );
    let report = conformance::physics2d(library("keel_physics3d"));
    assert_fails(&report, "the_module_starts", "physics3d");
}
