//! It can stand in for `physics3d`.

#[test]
fn it_conforms_and_says_what_it_lacks() {
    let report = keel_testing::conformance::physics3d("simple_physics");
    report.assert_passed();
    let lacking = "apply_force capsules cast_ray_all cast_shape characters child_bodies compounds \
        continuous convex cylinders joints locks overlap rotation teleport";
    assert_eq!(report.unsupported().join(" "), lacking);
}
