//! An add-on built by another version of Rust than the engine was.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::process::Command;

use keel_tests::{Project, build_folder, json, library, repository, skip};

use crate::succeed;

/// A compiler's version and the hash of its commit.
fn identify(rustc: &mut Command) -> Option<(Vec<u32>, String)> {
    let text = String::from_utf8(rustc.arg("-vV").output().ok()?.stdout).ok()?;
    let field = |name| text.lines().find_map(|line| line.strip_prefix(name));
    let version = numbers(field("release: ")?);
    Some((version, field("commit-hash: ")?.to_owned()))
}

fn numbers(version: &str) -> Vec<u32> {
    let parts = version.split(['.', '-']);
    parts.map_while(|part| part.parse().ok()).collect()
}

/// An installed toolchain that can build the SDK and is not this build's, with its commit.
fn other_toolchain() -> Option<(String, String)> {
    let (_, own) = identify(&mut Command::new("rustc"))?;
    let list = Command::new("rustup").args(["toolchain", "list"]).output();
    let list = String::from_utf8(list.ok()?.stdout).ok()?;
    let mut names = list.lines().filter_map(|line| line.split(' ').next());
    names.find_map(|name| {
        let (version, commit) = identify(Command::new("rustup").args(["run", name, "rustc"]))?;
        let fits = commit != own && version >= numbers(env!("CARGO_PKG_RUST_VERSION"));
        fits.then(|| (name.to_owned(), commit))
    })
}

fn build(toolchain: &str) -> Vec<u8> {
    let target = build_folder().join("other-compiler");
    let mut cargo = Command::new("rustup");
    cargo.args([
        "run", toolchain, "cargo", "build", "--locked", "-p", "scent",
    ]);
    cargo.current_dir(repository()).env_remove("RUSTC");
    cargo.env("CARGO_TARGET_DIR", &target);
    succeed(cargo.env("CARGO_PROFILE_DEV_DEBUG", "false"));
    fs::read(target.join(format!("debug/{DLL_PREFIX}scent{DLL_SUFFIX}"))).unwrap()
}

#[test]
fn another_compiler_s_build_takes_over_in_mid_chase_and_changes_no_hash() {
    let Some((toolchain, commit)) = other_toolchain() else {
        return skip(
            "another compiler",
            "rustup lists no second version of Rust that is new enough",
        );
    };
    let (own, other) = (fs::read(library("scent")).unwrap(), build(&toolchain));
    // A library names its compiler's commit in the paths of the standard library's panics.
    let names_it = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains(&commit);
    assert!(names_it(&other) && !names_it(&own));

    let project = Project::with_modules(&[]);
    for file in [
        "keel.yaml",
        "scenes/main.yaml",
        "trees/fox.btree",
        "trees/hound.btree",
    ] {
        let example = repository().join("examples/scent").join(file);
        project.write(file, fs::read(example).unwrap());
    }
    let mut plain = project.launch_with(&["simulation"]);
    let file = format!("modules/{DLL_PREFIX}scent{DLL_SUFFIX}");
    let hashes = [300, 300, 300].map(|steps| (plain.step(steps), plain.hash()));
    plain.finish();

    project.write(&file, &own);
    let mut game = project.launch_with(&["simulation"]);
    assert_eq!((game.step(300), game.hash()), hashes[0]);
    for (build, expected) in [(other, &hashes[1]), (own, &hashes[2])] {
        let trails = game.call("scent.trails", json!({}));
        assert!(trails["trails"][0]["marks"][10].is_object(), "{trails}");
        let before = game.module("scent")["generation"].take();
        project.write(&file, build);
        game.until("swapped", |game| {
            game.module("scent")["generation"] != before
        });
        assert_eq!(game.call("scent.trails", json!({})), trails);
        assert_eq!(&(game.step(300), game.hash()), expected);
    }
    let log = game.finish();
    assert!(!log.contains("warning") && !log.contains("error"), "{log}");
}
