//! One import. Each file is converted once, when something first names it.

use std::collections::{HashMap, VecDeque};
use std::fmt::Display;

use keel::prelude::*;

use crate::destination::Destination;
use crate::mesh::Models;
use crate::naming::{Names, extension, stem, without_extension};
use crate::report::{self, Port, Report, one_line};
use crate::source::Source;
use crate::{HRealEngine, material, mesh, scene, tree};

/// The extensions of the files that HRealEngine knows as assets.
const ASSETS: [&str; 7] = ["hrs", "btree", "hmesh", "hmat", "png", "jpg", "jpeg"];

#[derive(Data, Clone, Default)]
pub struct Params {
    /// A .hrpj, .hrs or .btree file. It is only read.
    #[keel(required)]
    source: String,
    /// The project's folder, which must be new or empty.
    #[keel(required)]
    dest: String,
}

#[derive(Data, Clone, Default)]
pub struct Outcome {
    /// What was done, for a person.
    summary: String,
    scenes: Vec<String>,
    trees: Vec<String>,
    ports: Vec<Port>,
    warnings: Vec<String>,
}

pub struct Conversion {
    pub source: Source,
    pub destination: Destination,
    pub report: Report,
    pub models: Models,
    /// The paths of the new project.
    pub paths: Names,
    /// The new path of the file that is being converted.
    pub current: String,
    /// The new path of each source file that has been named.
    renamed: HashMap<String, String>,
    waiting: VecDeque<String>,
}

pub fn run(_: &HRealEngine, ctx: &Context, params: Params) -> Result<Outcome> {
    let place = |typed: &str| ctx.project().join(typed.replace('\\', "/"));
    let source = Source::open(&place(&params.source))?;
    let protected = source.whole.then_some(source.folder.as_path());
    let mut conversion = Conversion {
        destination: Destination::new(place(&params.dest), protected)?,
        report: Report::default(),
        models: Models::default(),
        paths: Names::default(),
        current: "keel.yaml".to_owned(),
        renamed: HashMap::new(),
        waiting: VecDeque::new(),
        source,
    };
    let mut outcome = conversion.convert_all()?;
    conversion
        .destination
        .add(report::FILE, conversion.report.text());
    conversion.destination.write()?;
    let Report { ports, warnings } = conversion.report;
    outcome.ports = ports.into_values().collect();
    outcome.warnings = warnings.iter().map(|line| one_line(line)).collect();
    outcome.summary = format!(
        "Made {}. Scenes: {}, trees: {}, classes to port: {}, warnings: {}. See {} there.",
        params.dest,
        outcome.scenes.len(),
        outcome.trees.len(),
        outcome.ports.len(),
        outcome.warnings.len(),
        report::FILE
    );
    Ok(outcome)
}

impl Conversion {
    fn convert_all(&mut self) -> Result<Outcome> {
        let start = self.name_sources()?;
        let mut outcome = Outcome::default();
        while let Some(file) = self.waiting.pop_front() {
            self.current = self.renamed[&file].clone();
            let (path, new) = (self.source.folder.join(&file), self.current.clone());
            match &*extension(&file) {
                "hrs" => {
                    scene::convert(self, &path)?;
                    outcome.scenes.push(new);
                }
                "btree" => {
                    tree::convert(self, &path)?;
                    outcome.trees.push(new);
                }
                "hmesh" => mesh::convert(self, &file)?,
                "hmat" => material::convert(self, &file)?,
                _ => self.destination.add_copy(&new, path),
            }
        }
        let start = start.filter(|start| outcome.scenes.contains(start));
        self.add_config(start.or(outcome.scenes.first().cloned()));
        Ok(outcome)
    }

    /// Gives the new path of the start.
    fn name_sources(&mut self) -> Result<Option<String>> {
        self.report.warnings.extend(self.source.warnings.clone());
        let start = self.source.start.clone().map(|start| self.asset(&start));
        if self.source.whole {
            for file in self.source.files()? {
                if ASSETS.contains(&&*extension(&file)) {
                    self.asset(&file);
                }
            }
            for file in self.source.registry.clone().into_values() {
                if self.source.find(&file).is_err() {
                    let warning = format!("the asset registry lists {file}, which is missing");
                    self.report.warnings.insert(warning);
                }
            }
        }
        Ok(start)
    }

    fn add_config(&mut self, start: Option<String>) {
        let mut config = fields!(extends: Value::from("game"));
        if let Some(start) = start {
            config.set("scene", start);
        }
        let window = fields!(settings: fields!(title: self.source.title));
        config.set("modules", fields!(window: window));
        self.destination.add_yaml("keel.yaml", &config);
        self.destination.add(".gitignore", "/.keel/\n");
    }

    pub fn warn(&mut self, warning: impl Display) {
        self.report
            .warnings
            .insert(format!("{}: {warning}", self.current));
    }

    /// A source file as the disk spells it. A missing one is a warning.
    pub fn find(&mut self, typed: &str) -> Option<String> {
        let found = self.source.find(typed).ok();
        if found.is_none() {
            self.warn(format_args!("{typed} is missing"));
        }
        found
    }

    /// The new path of a source file. A missing one has a path too, so that it can be added later.
    pub fn asset(&mut self, typed: &str) -> String {
        let found = self.source.find(typed);
        let (Ok(file) | Err(file)) = &found;
        let (start, end) = new_path(file);
        let plain = format!("{start}{end}");
        if found.is_err() {
            self.warn(format_args!("{typed} is missing; it belongs at {plain}"));
            return plain;
        }
        if let Some(known) = self.renamed.get(file) {
            return known.clone();
        }
        let new = self.paths.claim(&start, &end);
        if new != plain {
            self.report
                .warnings
                .insert(format!("{file} is now {new}, since {plain} is taken"));
        }
        self.renamed.insert(file.clone(), new.clone());
        self.waiting.push_back(file.clone());
        new
    }

    /// The source file of a handle, or else of an older file's path. For a handle that nothing
    /// explains, it is a made-up file with this extension.
    pub fn named(&self, handle: u64, path: String, extension: &str) -> Option<String> {
        match self.source.registry.get(&handle) {
            Some(file) => Some(file.clone()),
            None if !path.is_empty() => Some(path),
            None => (handle != 0).then(|| format!("unregistered/{handle}.{extension}")),
        }
    }

    /// A script's or a node's text, with the new path if it names a file.
    pub fn rewritten(&mut self, text: String) -> String {
        let extension = extension(&text);
        // A copy of C# would be compiled.
        let may_be_file = !matches!(&*extension, "" | "cs") && !text.contains("://");
        match may_be_file && (ASSETS.contains(&&*extension) || self.source.find(&text).is_ok()) {
            true => self.asset(&text),
            false => text,
        }
    }
}

/// Up to its extension, and from there.
fn new_path(file: &str) -> (String, String) {
    let start = without_extension(file);
    let end = match &*extension(file) {
        "hrs" => return (format!("scenes/{}", stem(file)), ".yaml".to_owned()),
        "hmesh" => ".gltf",
        "hmat" => ".material",
        _ => &file[start.len()..],
    };
    (format!("assets/{start}"), end.to_owned())
}
