//! The soak, briefly.

use std::process::Command;

#[test]
fn two_minutes_of_disturbed_play_lose_nothing() {
    let mut soak = Command::new(env!("CARGO_BIN_EXE_keel-soak"));
    let output = soak
        .args(["--seed", "1", "--minutes", "2"])
        .output()
        .unwrap();
    let [report, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{report}\n{errors}");
    for action in [
        "swaps",
        "damaged builds",
        "builds that panic",
        "broken assets",
        "broken configs",
        "seeks",
    ] {
        assert!(
            report.contains(action),
            "this seed has no {action}:\n{report}"
        );
    }
}
