//! Dependencies point one way: modules at the SDK, and the kernel at the ABI.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use keel_tests::{Value, repository};

/// A crate of the workspace.
struct Member {
    /// Its folder in the checkout, with forward slashes.
    folder: String,
    is_library_to_load: bool,
    dependencies: Vec<Dependency>,
}

struct Dependency {
    name: String,
    optional: bool,
    for_tests: bool,
}

fn members() -> BTreeMap<String, Member> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--format-version=1", "--no-deps", "--offline"]);
    let output = cargo.current_dir(repository()).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = list(&metadata["packages"]).iter();
    let root = text(&metadata["workspace_root"]);
    packages
        .map(|package| (text(&package["name"]), member(package, Path::new(&root))))
        .collect()
}

fn member(package: &Value, root: &Path) -> Member {
    let manifest = text(&package["manifest_path"]);
    let folder = Path::new(&manifest).parent().unwrap().strip_prefix(root);
    let targets = list(&package["targets"]).iter();
    let mut kinds = targets.flat_map(|target| list(&target["crate_types"]));
    let dependency = |dependency: &Value| Dependency {
        name: text(&dependency["name"]),
        optional: dependency["optional"] == true,
        for_tests: dependency["kind"] == "dev",
    };
    Member {
        folder: folder.unwrap().display().to_string().replace('\\', "/"),
        is_library_to_load: kinds.any(|kind| kind == "cdylib"),
        dependencies: list(&package["dependencies"])
            .iter()
            .map(dependency)
            .collect(),
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

/// Whether a crate in the folder `from` may depend on one in the folder `to`.
fn allows(from: &str, to: &str, optional: bool) -> bool {
    let within = |folder: &str, parent: &str| Path::new(folder).starts_with(parent);
    match from {
        "sdk/macros" | "xtask" => false,
        "sdk/abi" => to == "sdk/macros",
        "kernel/core" => to == "sdk/abi",
        "kernel/cli" if within(to, "modules") => optional,
        "kernel/cli" => to == "kernel/core" || to == "sdk/abi",
        _ if within(from, "sdk") => within(to, "sdk"),
        _ if within(from, "modules") || within(from, "examples") => to == "sdk/keel",
        _ => within(from, "tests"),
    }
}

/// The names of all that a crate depends on, directly or through other members.
fn reach<'a>(members: &'a BTreeMap<String, Member>, name: &str) -> BTreeSet<&'a str> {
    let direct = members.get(name).into_iter().flat_map(|m| &m.dependencies);
    let direct = direct.filter(|dependency| !dependency.for_tests);
    direct
        .flat_map(|each| reach(members, &each.name).into_iter().chain([&*each.name]))
        .collect()
}

#[test]
fn every_dependency_between_members_points_the_right_way() {
    let members = members();
    let (mut arrows, mut wrong) = (0, Vec::new());
    for from in members.values() {
        for dependency in from.dependencies.iter().filter(|each| !each.for_tests) {
            let Some(to) = members.get(&dependency.name) else {
                continue;
            };
            arrows += 1;
            if !allows(&from.folder, &to.folder, dependency.optional) {
                wrong.push(format!("{} -> {}", from.folder, to.folder));
            }
        }
    }
    assert!(arrows > 10, "only {arrows} arrows were found");
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_standard_module_is_a_library_named_after_its_folder() {
    let members = members();
    assert!(members.contains_key("keel-world"));
    for (name, member) in &members {
        if let Some(folder) = member.folder.strip_prefix("modules/") {
            assert_eq!(*name, format!("keel-{folder}"));
            assert!(member.is_library_to_load, "{name} is not a cdylib");
        }
    }
}

#[test]
fn the_single_executable_links_every_standard_module() {
    let members = members();
    let read = |file| std::fs::read_to_string(repository().join("kernel/cli").join(file)).unwrap();
    let (manifest, list) = (read("Cargo.toml"), read("src/standard.rs"));
    let folders = members.values().map(|member| &member.folder);
    let modules = folders.filter_map(|folder| folder.strip_prefix("modules/"));
    let is_linked = |module: &&str| {
        manifest.contains(&format!("\"dep:keel-{module}\""))
            && list.contains(&format!("&keel_{module}::KEEL_MODULE"))
    };
    let (linked, missing): (Vec<_>, Vec<_>) = modules.partition(is_linked);
    assert!(linked.contains(&"world"));
    assert!(missing.is_empty(), "the feature lacks {missing:?}");
}

#[test]
fn entities_pixels_and_bodies_each_stay_in_one_module() {
    let members = members();
    let owners = [
        ("shipyard", "keel-world"),
        ("wgpu", "keel-renderer"),
        ("winit", "keel-window"),
        ("rapier3d", "keel-physics3d"),
    ];
    for (library, owner) in owners {
        let product = (members.iter()).filter(|(_, member)| {
            let parts = ["kernel/core", "modules/", "sdk/"];
            parts.iter().any(|part| member.folder.starts_with(part))
        });
        let users = product.filter(|(name, _)| reach(&members, name).contains(library));
        let users: Vec<&str> = users.map(|(name, _)| name.as_str()).collect();
        assert_eq!(users, [owner], "the users of {library}");
    }
}

#[test]
fn only_the_abi_calls_serde_yaml() {
    let members = members();
    let uses = |member: &Member| member.dependencies.iter().any(|d| d.name == "serde_yaml");
    let users = members.iter().filter(|(_, member)| uses(member));
    let users: Vec<&str> = users.map(|(name, _)| name.as_str()).collect();
    assert_eq!(users, ["keel-abi"]);
}
