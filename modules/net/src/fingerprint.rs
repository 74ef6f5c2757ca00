//! How peers tell whether they have the same scene.

use std::path::Path;

use keel::yaml::Document;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Stands for a scene file's text, whatever its encoding and its line ends.
pub fn fingerprint(project: &Path, scene: &str) -> Option<u64> {
    let text = Document::read(&project.join(scene)).ok()?.text;
    let with_line = |hash, line: &str| xxh3_64_with_seed(line.as_bytes(), hash);
    Some(text.lines().fold(0, with_line))
}
