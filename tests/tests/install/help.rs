//! `--help` and `keel completions`.

use keel_tests::{Project, repository};

use super::printed;

/// The names in a section of a short help, each with its description.
fn section<'a>(help: &'a str, heading: &str) -> Vec<(&'a str, &'a str)> {
    let lines = help.lines().skip_while(|line| *line != heading).skip(1);
    let mut rows: Vec<(&str, &str)> = Vec::new();
    for line in lines.take_while(|line| !line.is_empty()) {
        match rows.last_mut() {
            // Beside long names, each description has a line of its own.
            Some((_, description)) if line.starts_with("        ") => *description = line.trim(),
            _ => rows.push(line.trim().split_once("  ").unwrap_or((line.trim(), ""))),
        }
    }
    rows
}

/// Every action, as the words that name it, with its help.
fn actions(project: &Project, words: &[&str]) -> Vec<(String, String)> {
    let help = printed(project.keel(words).arg("-h"));
    let mut all = vec![(words.join(" "), help.clone())];
    for (name, _) in section(&help, "Commands:") {
        if name != "help" {
            all.extend(actions(project, &[words, &[name]].concat()));
        }
    }
    all
}

#[test]
fn every_action_and_flag_is_described_and_every_action_is_in_the_manual() {
    let actions = actions(&Project::default(), &[]);
    assert!(actions.iter().any(|(name, _)| name == "module install"));
    let pages = repository().join("docs").read_dir().unwrap();
    let manual: String = pages
        .flat_map(|page| std::fs::read_to_string(page.unwrap().path()))
        .collect();
    for (action, help) in actions {
        assert!(!help.starts_with("Usage"), "`{action}` is not described");
        let rows = ["Commands:", "Arguments:", "Options:"].map(|title| section(&help, title));
        assert!(!rows[2].is_empty(), "{help}");
        for (name, description) in rows.concat() {
            let described = description.trim().starts_with(char::is_alphanumeric);
            assert!(described, "`{name}` of `{action}` is not described");
        }
        let documented = manual.contains(&format!("keel {action}"));
        assert!(documented, "no page has `keel {action}`");
    }
}

#[test]
fn each_shell_has_completions_and_another_is_told_which() {
    let project = Project::default();
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let script = printed(&mut project.keel(&["completions", shell]));
        assert!(script.contains("determinism"), "{shell}");
    }
    let refused = project.output(&["completions", "csh"]);
    assert!(!refused.status.success());
    assert!(String::from_utf8_lossy(&refused.stderr).contains("zsh"));
}

#[test]
#[cfg(unix)]
fn bash_completes_actions_and_flags() {
    const ASK: &str = r#"source keel.bash
        COMP_WORDS=(keel "$@") COMP_CWORD=$#
        _keel keel "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[@]}""#;
    let project = Project::default();
    let script = printed(&mut project.keel(&["completions", "bash"]));
    project.write("keel.bash", script);
    for (typed, offered) in [
        ("ru", "run"),
        ("run --fr", "--frames"),
        ("module ins", "install inspect"),
        ("completions z", "zsh"),
    ] {
        let mut bash = project.command("bash");
        bash.args(["-c", ASK, "bash"]).args(typed.split(' '));
        assert_eq!(printed(&mut bash).trim(), offered);
    }
}
