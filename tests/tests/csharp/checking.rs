//! `keel check` on a project with C#.

use keel_tests::Project;

use crate::has_dotnet;

const NEEDY: &str = "
public class Needy : Script
{
    protected override void OnCreate() => throw new Exception(\"created\");
    protected override void OnDestroy() => throw new Exception(\"destroyed\");
}";

/// Whether it passed, the problems, and the log.
fn check(project: &Project) -> (bool, String, String) {
    let output = project.output(&["check"]);
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let passed = output.status.success();
    (passed, text(output.stdout), text(output.stderr))
}

#[test]
fn check_runs_no_callback_and_names_missing_classes_and_compile_errors() {
    if !has_dotnet() {
        return;
    }
    let project = Project::default();
    assert!(project.output(&["new", ".", "--csharp"]).status.success());
    let prefab = "entities:\n  - components:\n      script.Needy: {}\n";
    project.write("assets/needy.yaml", prefab);
    project.write("scripts/Needy.cs", NEEDY);
    let (passed, problems, log) = check(&project);
    assert!(passed && !log.contains("error"), "{problems}{log}");

    project.write("assets/needy.yaml", prefab.replace("Needy", "Nedy"));
    let (passed, problems, _) = check(&project);
    assert!(!passed && problems.starts_with("assets/needy.yaml:3:"));
    let cause = "unknown script class `Nedy`; did you mean `Needy`?";
    assert!(problems.contains(cause), "{problems}");

    project.write("scripts/Needy.cs", NEEDY.replace(": Script", ": Scrip"));
    let (passed, problems, _) = check(&project);
    assert!(!passed && problems.starts_with("scripts/Needy.cs:2:"));
    assert!(!problems.contains(".yaml"), "{problems}");
    let unattended = project.output(&["run", "simulation", "--frames", "1"]);
    let log = String::from_utf8_lossy(&unattended.stderr);
    let names_it = log.contains("scripts/Needy.cs:2:") && log.contains("do not compile");
    assert!(!unattended.status.success() && names_it, "{log}");
}
