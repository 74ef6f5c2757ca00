//! The table, and `bench.json` in the target folder.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};

use crate::Benchmark;
use crate::comparison::{Comparison, milliseconds};

pub fn print_heading() {
    print_cells(["benchmark", "keel", "baseline", "ratio", "goal", "", ""]);
}

pub fn print_row(benchmark: &Benchmark, comparison: &Comparison) {
    let met = comparison.ratio() <= benchmark.goal;
    print_cells([
        benchmark.name,
        &format!("{:.2?}", comparison.keel),
        &format!("{:.2?}", comparison.baseline),
        &format!("{:.3}", comparison.ratio()),
        &benchmark.goal.to_string(),
        if met { "met" } else { "MISSED" },
        &format!("against {}", benchmark.baseline),
    ]);
    for (name, figure) in &comparison.figures {
        println!("  {name}: {figure:.2}");
    }
}

fn print_cells([name, keel, baseline, ratio, goal, verdict, against]: [&str; 7]) {
    let row = format!("{name:18}{keel:>10}{baseline:>10}{ratio:>8}{goal:>6}  {verdict:8}{against}");
    println!("{}", row.trim_end());
}

pub fn path() -> PathBuf {
    keel_tests::build_folder().with_file_name("bench.json")
}

/// Replaces this benchmark's entry, and keeps the others.
pub fn record(benchmark: &Benchmark, comparison: &Comparison) -> Result<()> {
    let path = path();
    let earlier = fs::read(&path).unwrap_or_default();
    let mut entries: Map<String, Value> = serde_json::from_slice(&earlier).unwrap_or_default();
    let mut entry = json!({
        "ratio": comparison.ratio(),
        "goal": benchmark.goal,
        "keel_ms": milliseconds(comparison.keel),
        "baseline_ms": milliseconds(comparison.baseline),
        "baseline": benchmark.baseline,
    });
    for (name, figure) in &comparison.figures {
        entry[name] = json!(figure);
    }
    entries.insert(benchmark.name.to_owned(), entry);
    let draft = path.with_extension("json.new");
    fs::write(&draft, format!("{:#}\n", Value::Object(entries)))
        .and_then(|()| fs::rename(&draft, &path))
        .with_context(|| format!("writing {}", path.display()))
}
