//! Archives that are not installed. Each is refused by its cause, and nothing is written.

use std::env::consts::ARCH;
use std::fs;
use std::io::Write;

use keel_tests::Project;

use crate::bundle::{ARCHIVE, Bundle, library_path, zip};
use crate::{Files, assert_same, assert_says, done, files_in, module, printed, refused};

#[track_caller]
fn check_bytes(archive: Vec<u8>, cause: &[&str]) {
    let project = Project::default();
    project.write(ARCHIVE, archive);
    assert_says(&refused(&project, &format!("install {ARCHIVE}")), cause);
    assert_eq!(
        Vec::from_iter(files_in(&project.path("..")).keys()),
        ["gadget.keeladdon"]
    );
    assert!(!project.path("addons").exists());
}

#[track_caller]
fn check_files(files: &Files, cause: &[&str]) {
    check_bytes(zip(files, |_, _| {}), cause);
}

#[track_caller]
fn check(bundle: Bundle, cause: &[&str]) {
    check_files(&bundle.sealed(), cause);
}

/// For faults that are found before the library is read.
fn light() -> Bundle {
    Bundle::new().with(&library_path(), "")
}

#[test]
fn a_path_must_mean_one_place_in_the_folder_on_every_system() {
    let long = format!("assets/{}", "a".repeat(200));
    for (path, cause) in [
        ("../../keel.yaml", "`..`"),
        ("assets/../../../outside", "`..`"),
        ("/absent/file", "absolute"),
        ("C:/file", "absolute"),
        ("assets\\..\\file", "backslash"),
        ("assets//file", "empty or hidden"),
        (".change/journal", "empty or hidden"),
        ("assets/NUL.txt", "reserves"),
        ("assets/com1/file", "reserves"),
        ("assets/file:stream", "Windows forbids"),
        ("assets/file.", "Windows drops"),
        ("assets/NOTES.txt", "letter case"),
        ("assets/Models/other.obj", "letter case"),
        ("Addon.yaml", "letter case"),
        ("assets/notes.txt/inner", "both a file and a folder"),
        ("scripts/lib.rs", "neither a library nor in `assets`"),
        ("assets/Start.CS", "C# script"),
        (&long, "limit of 180 bytes"),
    ] {
        check(light().with(path, "x"), &[cause]);
    }
    for name in ["../up", "Gadget", "con", "a/b", "''"] {
        check(
            light().saying("name: gadget", &format!("name: {name}")),
            &["cannot be an add-on's name"],
        );
    }
    let link = zip(&light().sealed(), |zip, options| {
        zip.add_symlink("assets/out", "../..", options).unwrap()
    });
    check_bytes(link, &["`assets/out` is a link"]);
}

#[test]
fn every_file_must_match_its_checksum() {
    let changed = |change: fn(&mut Files)| {
        let mut files = light().sealed();
        change(&mut files);
        files
    };
    check_files(
        &changed(|files| files.get_mut("LICENSE").unwrap().push(0)),
        &["wrong checksum for `LICENSE`"],
    );
    check_files(
        &changed(|files| _ = files.insert("extra".into(), vec![])),
        &["`extra` has no checksum"],
    );
    check_files(
        &changed(|files| _ = files.remove("LICENSE")),
        &["`LICENSE`, which is missing"],
    );
    check_files(
        &changed(|files| _ = files.remove("addon.yaml")),
        &["no addon.yaml"],
    );
    let whole = zip(&light().sealed(), |_, _| {});
    check_bytes(whole[..whole.len() / 2].to_vec(), &["not all of one"]);
    check(
        light().saying("format: 1", "format: 2"),
        &["addon.yaml:1", "upgrade Keel"],
    );
    check(
        light().saying("Counts", "\"\\e[2J\""),
        &["not one line of plain text"],
    );
}

#[test]
fn sizes_and_counts_have_limits() {
    let many = zip(&light().sealed(), |zip, options| {
        (0..20_000).for_each(|n| zip.start_file(format!("assets/{n}"), options).unwrap());
    });
    check_bytes(many, &["limit of 20000 files"]);
    // The zip's directory claims a size for each of the last few files.
    let claiming = |count: usize, size: u32| {
        let mut bytes = zip(&light().sealed(), |zip, options| {
            for n in 0..count {
                zip.start_file(format!("assets/{n}"), options).unwrap();
                zip.write_all(b"x").unwrap();
            }
        });
        let headers = (0..bytes.len())
            .rev()
            .filter(|at| bytes[*at..].starts_with(b"PK\x01\x02"));
        for at in Vec::from_iter(headers.take(count)) {
            bytes[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
        bytes
    };
    check_bytes(
        claiming(1, 513 << 20),
        &["`assets/0` is past the limit of 512 MB"],
    );
    check_bytes(claiming(5, 500 << 20), &["limit of 2 GB"]);
    check(
        light().saying("Counts", &"a".repeat(8 << 20)),
        &["`addon.yaml` is past the limit of 8 MB"],
    );
}

#[test]
fn a_library_must_fit_this_machine_whatever_the_manifest_says() {
    let here = format!("linux-{ARCH}");
    let foreign = light()
        .without(&library_path())
        .with("macos-riscv64/libgadget.so", "");
    check(
        foreign.saying(&here, "macos-riscv64"),
        &["platform", &here, "it is for macos-riscv64"],
    );
    let mut other_processor = Bundle::new();
    other_processor.library()[18] = 243;
    check(other_processor, &["it is for linux-riscv64", &here]);
    check(
        light().saying("abi: \"1.", "abi: \"2."),
        &["ABI version 2."],
    );
    check(
        Bundle::new().patched("GLIBC_2.18", "GLIBC_9.18"),
        &["needs glibc 9.18, and this machine has 2."],
    );
    check(
        Bundle::new().saying("glibc: \"2.", "glibc: \"8."),
        &["needs glibc 8."],
    );
    check(
        Bundle::new().patched("GCC_3.0", "GCC_0.0"),
        &["`GCC_0.0`", "`libgcc_s.so.1`"],
    );
    check(
        Bundle::new().patched("keel_module_", "kiel_module_"),
        &["not a Keel module"],
    );
    check(light(), &["not a whole shared library"]);
}

#[test]
fn the_abi_and_the_system_libraries_are_read_from_the_file() {
    let project = Project::default();
    let compile = |source: &str, flags: &[&str]| {
        project.write("source.c", source);
        printed(
            project
                .command("cc")
                .args(["-shared", "-fPIC", "source.c"])
                .args(flags),
            true,
        );
    };
    let built = || Bundle::new().with(&library_path(), fs::read(project.path("a.out")).unwrap());
    compile("const unsigned keel_module_c[2] = {7, 3};", &[]);
    check(built(), &["ABI version 7.3"]);

    compile(
        "int rare(void) { return 0; }",
        &["-Wl,-soname,librare.so.4", "-o", "librare.so.4"],
    );
    compile(
        "const unsigned keel_module_c[2] = {1, 0}; int rare(void); int call(void) { return rare(); }",
        &["librare.so.4"],
    );
    check(built(), &["lacks a system library", "`librare.so.4`"]);
    built().save(&project);
    assert_says(
        &done(&project, &format!("inspect {ARCHIVE}")),
        &["name: gadget", "cannot be installed here", "librare"],
    );
    printed(
        module(&project, &format!("install {ARCHIVE}")).env("LD_LIBRARY_PATH", project.folder()),
        true,
    );
}

#[test]
fn a_damaged_archive_is_refused_or_installs_the_same_files() {
    let (files, mut random) = (Bundle::new().sealed(), fastrand::Rng::with_seed(13));
    let whole = zip(&files, |_, _| {});
    let manifest = files["addon.yaml"].len();
    let mut refusals = 0;
    for _ in 0..24 {
        // The zip's own records lie at its end and among its small first files.
        let (project, mut bytes) = (Project::default(), whole.clone());
        let at = match random.bool() {
            true => bytes.len() - 1 - random.usize(..400),
            false => manifest + 100 + random.usize(..250),
        };
        bytes[at] ^= 1 << random.u8(..8);
        project.write(ARCHIVE, bytes);
        let output = module(&project, &format!("install {ARCHIVE}"))
            .output()
            .unwrap();
        assert!(!String::from_utf8_lossy(&output.stderr).contains("panicked"));
        refusals += usize::from(!output.status.success());
        let expected = if output.status.success() {
            &files
        } else {
            &Files::new()
        };
        assert_same(&files_in(&project.path("addons/gadget")), expected);
    }
    assert!(refusals > 4);
}
