//! It can stand in for `renderer`.

#[test]
fn it_conforms_and_says_what_it_lacks() {
    let report = keel_testing::conformance::renderer("simple_renderer");
    report.assert_passed();
    let lacking = "billboards controllers flat hud lines particles shaders shadows skinning \
        targets text transparency viewports";
    assert_eq!(report.unsupported().join(" "), lacking);
}
