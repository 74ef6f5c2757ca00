//! From an author's folder to an archive.

use std::env::consts::ARCH;
use std::fs;
use std::process::Command;
use std::time::SystemTime;

use keel_tests::{Project, build_folder, json, repository, skip};

use crate::bundle::{self, Bundle, checksum, library_path, unzip, workshop};
use crate::{assert_says, done, module, printed, refused};

const PACKED: &str = "gadget-1.0.0.keeladdon";

fn inspect(project: &Project, archive: &str) -> keel_tests::Value {
    project.configure(&["addons"]);
    project
        .launch()
        .call("addon.inspect", json!({"addon": archive}))["manifest"]
        .take()
}

#[test]
fn the_manifest_says_what_the_library_really_declares() {
    let (project, words) = workshop();
    project.write("assets/.DS_Store", "");
    project.write("noticeboard.c", "");
    assert_says(
        &done(&project, words),
        &["Packed gadget 1.0.0", "glibc 2.", PACKED],
    );
    let (manifest, mut files) = (inspect(&project, PACKED), unzip(&project, PACKED));
    let provides = json!({"services": {"gadget.meter": 3}, "components": ["gadget.dial"], "commands": ["gadget.status"]});
    assert_eq!(manifest["provides"], provides);
    assert_eq!(manifest["requires"], json!({"world": 1}));
    assert_eq!(manifest["uses"], json!({"assets": 1}));
    assert_eq!(
        (&manifest["format"], &manifest["license"]),
        (&json!(1), &json!("MIT"))
    );
    let needs = &manifest["libraries"][format!("linux-{ARCH}")]["needs"];
    assert!(needs.as_array().unwrap().contains(&json!("libc.so.6")));
    files.remove("addon.yaml").unwrap();
    let paths = [
        "LICENSE",
        "assets/models/dial.obj",
        "assets/notes.txt",
        &library_path(),
    ];
    assert_eq!(Vec::from_iter(files.keys()), paths);
    for (path, content) in files {
        assert_eq!(manifest["files"][path], checksum(&content));
    }
}

#[test]
fn the_same_files_give_the_same_bytes() {
    use std::os::unix::fs::PermissionsExt;
    let ((first, words), (second, _)) = (workshop(), workshop());
    let notes = fs::File::options()
        .write(true)
        .open(second.path("assets/notes.txt"))
        .unwrap();
    notes.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    notes
        .set_permissions(fs::Permissions::from_mode(0o700))
        .unwrap();
    done(&first, words);
    printed(
        module(&second, words)
            .args(["--out", "dist/"])
            .env("TZ", "Asia/Tokyo"),
        true,
    );
    assert!(
        fs::read(first.path(PACKED)).unwrap()
            == fs::read(second.path("dist").join(PACKED)).unwrap()
    );
}

#[test]
fn an_author_is_told_what_is_wrong() {
    let (project, words) = workshop();
    let check = |words: &str, cause: &str| assert_says(&refused(&project, words), &[cause]);
    check("pack", "no Cargo.toml");
    check("pack built.so", "--library");
    check("pack --library built.so --license MIT", "--version 1.0.0");
    check("pack --library built.so --version 1.0.0", "--license MIT");
    check(&words.replace("1.0.0", "one"), "the version `one`");
    check(
        &words.replace("built.so", "gone.so"),
        "gone.so: there is no such file",
    );
    check(
        &words.replace("built.so", "LICENSE"),
        "not a whole shared library",
    );
    check(&format!("{words} --out LICENSE"), "would overwrite it");
    fs::copy(project.path("built.so"), project.path("twin.so")).unwrap();
    check(&format!("{words} --library twin.so"), "give one of them");
    for (file, cause) in [
        ("assets/Notes.txt", "letter case"),
        ("assets/aux.png", "reserves"),
        ("assets/Run.cs", "C#"),
    ] {
        project.write(file, "");
        check(words, cause);
        fs::remove_file(project.path(file)).unwrap();
    }
    assert!(!project.path(PACKED).exists());
    fs::remove_file(project.path("LICENSE")).unwrap();
    project.write(
        "assets/dial.yaml",
        "mesh: {asset: assets/models/dial.obj}\n",
    );
    assert_says(
        &done(&project, words),
        &[
            "no LICENSE file",
            "`addons/gadget/assets/models/dial.obj` once installed",
        ],
    );
}

/// The real cargo builds the crate against the SDK as it is built here, which saves minutes.
#[test]
fn a_new_crate_is_built_and_packed_unless_its_panics_abort() {
    let project = Project::default();
    printed(&mut project.keel(&["new", "--module", "fan"]), true);
    let template = project.read("fan/Cargo.toml");
    let manifest = template.split_once("[dependencies]").unwrap().0.to_owned() + "[workspace]\n";
    let folder = build_folder().join("deps");
    let built = fs::read_dir(&folder).unwrap().flatten().filter(|file| {
        let name = file.file_name().display().to_string();
        name.starts_with("libkeel-") && name.ends_with(".rlib")
    });
    let sdk = built
        .max_by_key(|file| file.metadata().unwrap().modified().unwrap())
        .unwrap();
    let flags = format!(
        "-Ldependency={}\x1f--extern=keel={}",
        folder.display(),
        sdk.path().display()
    );
    let pack = |profile: &str, success| {
        project.write(
            "fan/Cargo.toml",
            format!("{manifest}[profile.release]\nopt-level = 0\n{profile}"),
        );
        let mut pack = module(&project, "pack fan");
        pack.env("CARGO_ENCODED_RUSTFLAGS", &flags)
            .env("CARGO_TARGET_DIR", project.path("target"));
        printed(&mut pack, success)
    };
    assert_says(
        &pack("panic = \"abort\"\nstrip = true\n", false),
        &["libfan.so", "panic = \"abort\""],
    );
    assert!(!project.path("fan-0.1.0.keeladdon").exists());
    let mut aborting = Bundle::new();
    *aborting.library() = fs::read(project.path("target/release/libfan.so")).unwrap();
    aborting.save(&project);
    assert_says(
        &refused(&project, &format!("install {}", bundle::ARCHIVE)),
        &["panic = \"abort\""],
    );

    assert_says(&pack("strip = true\n", true), &["Packed fan 0.1.0"]);
    done(&project, "install fan-0.1.0.keeladdon");
    assert_says(
        &done(&project, "list"),
        &["fan  0.1.0  MIT OR Apache-2.0", "A module for Keel"],
    );
    project.configure(&["world", "fan"]);
    let mut game = project.launch();
    game.step(90);
    assert_eq!(game.call("fan.status", json!({}))["power"], 1.0);
}

#[test]
fn a_module_in_c_is_packed_with_its_windows_build() {
    let project = Project::default();
    let compile = |compiler: &str, out: &str| {
        let mut compile = Command::new(compiler);
        compile.args([
            "-shared",
            "-fPIC",
            "-I",
            "sdk/c",
            "examples/c_module/bumpers.c",
            "-lm",
            "-o",
        ]);
        let output = compile
            .arg(project.path(out))
            .current_dir(repository())
            .output();
        output.is_ok_and(|output| output.status.success() || panic!("{output:?}"))
    };
    assert!(compile("cc", "libbumpers.so"));
    let mut words = "pack --version 2.0.0 --license MIT".to_owned();
    let cross_built = compile("x86_64-w64-mingw32-gcc", "bumpers.dll");
    if cross_built {
        words += " --library bumpers.dll";
        assert_says(&refused(&project, &words), &["must be for this machine"]);
        let other = format!(
            "{words} --library {}",
            keel_tests::library("addon_gadget").display()
        );
        assert_says(&refused(&project, &other), &["another module"]);
    } else {
        skip("packing a Windows library", "mingw is not installed");
    }
    done(&project, &format!("{words} --library libbumpers.so"));
    done(&project, "install bumpers-2.0.0.keeladdon");
    let windows = inspect(&project, "bumpers")["libraries"]["windows-x86_64"].take();
    if cross_built {
        assert!(
            windows["needs"]
                .as_array()
                .unwrap()
                .contains(&json!("kernel32.dll"))
        );
        let mut disguised = Bundle::new();
        *disguised.library() =
            fs::read(project.path("addons/bumpers/windows-x86_64/bumpers.dll")).unwrap();
        disguised.save(&project);
        assert_says(
            &refused(&project, &format!("install {}", bundle::ARCHIVE)),
            &["it is for windows-x86_64"],
        );
    }
    fs::remove_file(project.path("libbumpers.so")).unwrap();
    project.configure(&["world", "bumpers"]);
    assert_eq!(project.launch().module("bumpers")["state"], "running");
}

/// Every later Keel must read this manifest, as `keel module pack` wrote it in 1.0.
#[test]
fn a_manifest_in_format_1_is_read_whole() {
    let project = Project::default();
    let fixture = repository().join("tests/tests/addon_archives/format-1.yaml");
    let manifest = fs::read_to_string(fixture).unwrap();
    project.write("addons/gadget/addon.yaml", &manifest);
    let output = module(&project, "inspect gadget").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), manifest);
    assert_says(&done(&project, "remove gadget"), &["Removed gadget 1.0.0"]);
}
