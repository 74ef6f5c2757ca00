//! HRealEngine's formats, through `import.hrealengine`.

use std::fs;

use keel_tests::{Project, json};

use crate::mutate::{self, pick};
use crate::victim::torment_with;

const FILES: [(&str, &str); 6] = [
    (
        "game.hrpj",
        "Project:\n  Name: Game\n  StartScene: 9\n  AssetDirectory: assets\n  AssetRegistryPath: AssetRegistry.yaml\n",
    ),
    (
        "assets/AssetRegistry.yaml",
        "AssetRegistry:
  - {Handle: 1, FilePath: sign.hmesh}
  - {Handle: 2, FilePath: flag.hmat}
  - {Handle: 3, FilePath: guard.btree}
  - {Handle: 9, FilePath: main.hrs}
",
    ),
    (
        "assets/sign.hmesh",
        "Type: StaticMesh\nCooked: sign.hmeshbin\nMaterialHandles:\n  - 0\n  - 2\n",
    ),
    (
        "assets/flag.hmat",
        "Type: Material\nBaseColor: [1, 1, 1]\nAlbedoTextureHandle: 0\nShininess: 32\n",
    ),
    ("assets/main.hrs", include_str!("hrealengine/main.hrs")),
    (
        "assets/guard.btree",
        include_str!("hrealengine/guard.btree"),
    ),
];
const COOKED: &str = "assets/sign.hmeshbin";

/// One triangle, in one submesh.
fn cooked() -> Vec<u8> {
    let mut words = vec![u32::from_le_bytes(*b"HMSH"), 2, 3, 3, 1, 0, 3, 1];
    for (x, y) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0)] {
        words.extend([x, y, 0.0, 0.0, 0.0, 1.0, x, y].map(f32::to_bits));
    }
    words.extend([0, 1, 2]);
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn source() -> Project {
    let project = Project::with_modules(&["hrealengine"]);
    for (name, text) in FILES {
        project.write(format!(".source/{name}"), text);
    }
    project.write(format!(".source/{COOKED}"), cooked());
    project
}

#[test]
fn hrealengine_projects() {
    torment_with(100, source, |victim, random| {
        let (name, damaged) = match pick(random, &[0, 1, 2, 3, 4, 4, 4, 4, 5, 5, 5, 6, 6]) {
            6 => (COOKED, mutate::raw(random, &cooked())),
            at => (FILES[at].0, mutate::text(random, FILES[at].1).into_bytes()),
        };
        let (source, dest) = (
            victim.project.path(".source/game.hrpj"),
            victim.project.path(".made"),
        );
        _ = fs::remove_dir_all(&dest);
        victim.with_file(&format!(".source/{name}"), damaged, |victim| {
            victim.offer(
                "import.hrealengine",
                json!({"source": source, "dest": dest}),
            )
        })
    });
}
