//! A large scene file, as a person would type it.

use std::fmt::Write;

/// Entities named `crate 0` and on, each with a transform, a mesh and the `extra` component lines.
pub fn crates(count: usize, extra: &[&str]) -> String {
    let mut text = "format: 1\nentities:\n".to_owned();
    for serial in 0..count {
        let (x, z, turn) = (serial % 300, serial / 300, serial % 360);
        _ = write!(
            text,
            "  - name: crate {serial}
    components:
      transform: {{position: [{x}.5, 0, {z}.25], rotation: [0, {turn}, 0]}}
      mesh: {{asset: \"builtin:cube\", color: [0.8, 0.5, 0.2, 1]}}\n"
        );
        for component in extra {
            _ = writeln!(text, "      {component}");
        }
    }
    text
}

/// The name of the last of them.
pub fn last_crate(count: usize) -> String {
    format!("crate {}", count - 1)
}
