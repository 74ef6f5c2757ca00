//! Upgrading and removing: all or nothing, and never at the cost of the user's files.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Stdio;

use keel_tests::Project;

use crate::bundle::{ARCHIVE, Bundle, zip};
use crate::{Files, assert_same, assert_says, done, files_in, module, printed, refused};

fn installed(project: &Project) -> Files {
    files_in(&project.path("addons/gadget"))
}

#[track_caller]
fn assert_refused_whole(project: &Project, bundle: &Bundle, cause: &[&str]) {
    bundle.save(project);
    let before = files_in(&project.path(".."));
    assert_says(&refused(project, &format!("install {ARCHIVE}")), cause);
    assert_same(&files_in(&project.path("..")), &before);
}

#[test]
fn any_version_follows_any_other_exactly() {
    let (project, mut random) = (Project::default(), fastrand::Rng::with_seed(5));
    for version in 0..8 {
        let mut bundle = Bundle::new().version(&format!("1.{version}.0"));
        for top in ["a", "b", "é c"] {
            let paths = [
                vec![],
                vec![""],
                vec!["/x"],
                vec!["/X", "/y/z"],
                vec!["/x/y", "/y"],
            ];
            for path in random.choice(paths).unwrap() {
                bundle = bundle.with(&format!("assets/{top}{path}"), [random.u8(..2)]);
            }
        }
        bundle.install(&project);
        assert_same(&installed(&project), &bundle.sealed());
    }
    done(&project, "remove gadget");
    assert_eq!(fs::read_dir(project.path("addons")).unwrap().count(), 0);
}

#[test]
fn removing_keeps_what_the_user_edited_added_or_linked() {
    let project = Project::with_modules(&["gadget"]);
    Bundle::new().install(&project);
    project.write("addons/gadget/assets/notes.txt", "mine");
    project.write("addons/gadget/assets/more/mine.txt", "mine too");
    fs::rename(
        project.path("addons/gadget/assets/models"),
        project.path("models"),
    )
    .unwrap();
    symlink(
        project.path("models"),
        project.path("addons/gadget/assets/models"),
    )
    .unwrap();
    assert_says(
        &done(&project, "inspect gadget"),
        &["edited in addons/gadget", "`assets/notes.txt`"],
    );
    assert_says(
        &refused(&project, "remove gadgte"),
        &["did you mean `gadget`?"],
    );
    assert_says(&refused(&project, "remove ../models"), &["unknown add-on"]);
    let said = done(&project, "remove addons\\Gadget\\");
    assert_says(
        &said,
        &[
            "Removed gadget 1.0.0",
            "`assets/more/mine.txt`",
            "keel.yaml still names",
        ],
    );
    let kept = ["assets/models", "assets/more/mine.txt", "assets/notes.txt"];
    assert_eq!(Vec::from_iter(installed(&project).keys()), kept);
    assert!(project.path("models/dial.obj").is_file());
    assert_says(&done(&project, "list"), &["has no add-ons"]);
}

#[test]
fn an_upgrade_overwrites_nothing_of_the_users() {
    let project = Project::default();
    Bundle::new().install(&project);
    project.write("addons/gadget/assets/notes.txt", "mine");
    let next = Bundle::new().version("1.1.0");
    assert_refused_whole(
        &project,
        &next.clone().with("assets/notes.txt", "second"),
        &["`assets/notes.txt`", "move or delete"],
    );
    assert_says(
        &next.install(&project),
        &["in place of 1.0.0", "you have edited `assets/notes.txt`"],
    );
    assert_eq!(project.read("addons/gadget/assets/notes.txt"), "mine");
}

#[test]
fn an_upgrade_that_fails_halfway_is_undone() {
    let project = Project::default();
    Bundle::new().install(&project);
    project.write("addons/gadget/assets/zone/mine.txt", "mine");
    let next = Bundle::new()
        .version("2.0.0")
        .without("assets/models/dial.obj");
    let next = next
        .with("LICENSE", "new")
        .with("assets/new/file", "")
        .with("assets/zone", "");
    assert_refused_whole(&project, &next, &["assets/zone", "nothing was changed"]);
    assert!(!project.path("addons/gadget/assets/new").exists());
}

#[test]
fn nothing_is_written_through_a_link() {
    let project = Project::default();
    project.write("elsewhere/file", "");
    fs::create_dir_all(project.path("addons/gadget")).unwrap();
    symlink(
        project.path("elsewhere"),
        project.path("addons/gadget/assets"),
    )
    .unwrap();
    assert_refused_whole(&project, &Bundle::new(), &["linked", "`assets/notes.txt`"]);
    fs::remove_dir_all(project.path("addons/gadget")).unwrap();
    symlink(project.path("elsewhere"), project.path("addons/gadget")).unwrap();
    assert_refused_whole(&project, &Bundle::new(), &["this is a link"]);
}

#[test]
fn an_upgrade_that_is_killed_is_undone_by_the_next_change() {
    let project = Project::default();
    let crowded = |content: &str| {
        (0..600).fold(Bundle::new(), |bundle, n| {
            bundle.with(&format!("assets/{n}"), content)
        })
    };
    crowded("old").install(&project);
    crowded("new").version("2.0.0").save(&project);
    let mut install = module(&project, &format!("install {ARCHIVE}"));
    let mut install = install
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let is_old =
        || fs::read(project.path("addons/gadget/assets/0")).is_ok_and(|content| content == b"old");
    while is_old() && install.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_micros(200));
    }
    install.kill().unwrap();
    install.wait().unwrap();
    // A file that neither manifest vouches for would be taken for the user's, and stay.
    done(&project, "remove gadget");
    assert_same(&installed(&project), &Files::new());
}

#[test]
fn an_archive_that_was_zipped_again_installs_into_another_folder() {
    let (project, files) = (Project::default(), Bundle::new().sealed());
    project.write("game/keel.yaml", "extends: game\n");
    project.write(
        "My add-on.zip",
        zip(&files, |zip, options| {
            zip.add_directory("assets", options).unwrap()
        }),
    );
    let said = printed(
        module(&project, "install --project game").arg("My add-on.zip"),
        true,
    );
    assert_says(&said, &["`gadget: {}`", "with your rights"]);
    assert_same(&files_in(&project.path("game/addons/gadget")), &files);
    project.write("game/addons/broken/addon.yaml", "name: [");
    assert_says(
        &done(&project, "list --project game/keel.yaml"),
        &["gadget  1.0.0  MIT", "addons/broken/addon.yaml:"],
    );
}
