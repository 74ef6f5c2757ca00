//! `--rpc`: requests on standard input.

use std::fs::File;

use keel_tests::{Project, Value, json};

use crate::{reload_remote, request, step};

/// Runs an engine on this input to its end, and returns its answers.
fn answers(input: impl AsRef<[u8]>) -> Vec<Value> {
    let project = Project::with_modules(&[]);
    let input = File::open(project.write("input", input)).unwrap();
    let mut keel = project.keel(&["run", "keel.yaml", "--rpc", "--paused"]);
    let output = keel.stdin(input).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{log}");
    let lines = str::from_utf8(&output.stdout).unwrap().lines();
    lines.map(|l| serde_json::from_str(l).unwrap()).collect()
}

fn lines(requests: &[Value]) -> String {
    requests.iter().map(|line| format!("{line}\n")).collect()
}

fn reached(id: impl Into<Value>, frame: u64) -> Value {
    json!({"jsonrpc": "2.0", "id": id.into(), "result": {"frame": frame}})
}

fn notification(frames: u64) -> Value {
    json!({"jsonrpc": "2.0", "method": "kernel.step", "params": {"frames": frames}})
}

#[test]
fn every_request_is_answered_in_order_before_the_run_ends() {
    let input = [step(1, 500), request("two", "module.list", json!({}))];
    let answers = answers(lines(&input) + &step(Value::Null, 2).to_string());
    assert_eq!(answers.len(), 3);
    assert_eq!(answers[0], reached(1, 500));
    assert_eq!(answers[1]["id"], "two");
    assert_eq!(answers[1]["result"][0]["name"], "remote");
    assert_eq!(answers[2], reached(Value::Null, 502));
}

#[test]
fn no_input_ends_the_run_with_no_output() {
    assert_eq!(answers(""), [] as [Value; 0]);
}

#[test]
fn notifications_run_and_are_never_answered() {
    let unknown = json!({"jsonrpc": "2.0", "method": "kernel.stpe"});
    let batch = json!([notification(10), unknown]);
    let answers = answers(lines(&[notification(3), unknown, batch, step(1, 1)]));
    assert_eq!(answers, [reached(1, 14)]);
}

#[test]
fn a_batch_is_answered_on_one_line() {
    let batch = json!([step(1, 1), notification(2), 7, step(2, 4)]);
    let answers = answers(lines(&[batch]));
    let [Value::Array(parts)] = &answers[..] else {
        panic!("{answers:?}");
    };
    assert_eq!(parts.len(), 3);
    assert_eq!((&parts[0], &parts[2]), (&reached(1, 1), &reached(2, 7)));
    assert_eq!(parts[1]["error"]["code"], -32600);
}

#[test]
fn each_fault_has_its_code_and_names_its_cause() {
    let deep = "[".repeat(100_000);
    let typo = request(1, "kernel.stpe", json!({})).to_string();
    let wrong = request(1, "kernel.step", json!({"frames": "many"})).to_string();
    let listed = request(1, "kernel.step", json!([5])).to_string();
    let scalar = request(1, "kernel.step", json!(5)).to_string();
    let cases = [
        (r#"{"id": 1, "method""#, None, -32700, "not JSON"),
        (&deep, None, -32700, "limit"),
        ("[]", None, -32600, "empty"),
        ("\"kernel.step\"", None, -32600, "object"),
        (r#"{"id": [1], "method": "a"}"#, None, -32600, "`id`"),
        (r#"{"jsonrpc": "2.0", "id": 1}"#, Some(1), -32600, "method"),
        (r#"{"jsonrpc": "1.0", "id": 1}"#, Some(1), -32600, "2.0"),
        (&scalar, Some(1), -32600, "`params`"),
        (&typo, Some(1), -32601, "kernel.step"),
        (&wrong, Some(1), -32602, "frames"),
        (&listed, Some(1), -32602, "`params`"),
    ];
    let input: String = cases.iter().map(|case| format!("{}\n", case.0)).collect();
    let answers = answers(input + &lines(&[step(2, 1)]));
    assert_eq!(answers.len(), cases.len() + 1);
    for ((_, id, code, cause), answer) in cases.iter().zip(&answers) {
        assert_eq!(answer.get("id"), Some(&json!(id)), "{answer}");
        assert_eq!(answer["error"]["code"], *code, "{answer}");
        let message = answer["error"]["message"].as_str().unwrap();
        assert!(message.contains(cause), "{answer}");
    }
    assert_eq!(answers[cases.len()], reached(2, 1));
}

#[test]
fn params_may_be_omitted_null_or_empty() {
    let omitted = json!({"jsonrpc": "2.0", "id": 1, "method": "module.list"});
    let others = [json!(null), json!([]), json!({})].map(|p| request(1, "module.list", p));
    let answers = answers(lines(&[omitted]) + &lines(&others));
    assert_eq!(answers.len(), 4);
    assert!(answers.iter().all(|each| each["result"].is_array()));
}

#[test]
fn a_byte_order_mark_crlf_and_blank_lines_change_nothing() {
    let input = format!("\u{feff}{}\r\n\r\n \t\n{}\r\n\n", step(1, 1), step(2, 1));
    assert_eq!(answers(input), [reached(1, 1), reached(2, 2)]);
}

#[test]
fn a_line_that_is_not_text_is_refused_alone() {
    let answers = answers([b"\xff\xfe\x80\n", lines(&[step(1, 1)]).as_bytes()].concat());
    assert_eq!(answers.len(), 2);
    assert!(answers[0]["error"].is_object());
    assert_eq!(answers[1], reached(1, 1));
}

#[test]
fn reloads_of_remote_lose_and_repeat_nothing() {
    let mut random = fastrand::Rng::with_seed(2);
    let any = |id: u64| match random.u8(..3) {
        0 => reload_remote(id),
        _ => step(id, 1),
    };
    let requests: Vec<Value> = (0..36).map(any).collect();
    let (singles, batches) = requests.split_at(12);
    let batches: Vec<Value> = batches.chunks(6).map(Value::from).collect();
    let answers = answers(lines(singles) + &lines(&batches));
    assert_eq!(answers.len(), singles.len() + batches.len());
    let parts = |line: &Value| line.as_array().cloned().unwrap_or(vec![line.clone()]);
    let answers: Vec<Value> = answers.iter().flat_map(parts).collect();
    assert_eq!(answers.len(), requests.len());
    let (mut frame, mut generation) = (0, None);
    for (request, answer) in requests.iter().zip(answers) {
        assert_eq!(answer["id"], request["id"]);
        if request["method"] == "kernel.step" {
            frame += 1;
            assert_eq!(answer["result"]["frame"], frame);
        } else {
            let next = answer["result"]["generation"].as_u64().unwrap();
            assert!(generation.replace(next).is_none_or(|last| next == last + 1));
        }
    }
    assert!(frame > 0 && generation.is_some());
}
