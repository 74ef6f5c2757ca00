//! Which of the project's files the game uses: all that can be reached from its config and its code.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::Path;

use keel::prelude::*;
use keel::yaml::Document;

use crate::choices::{self, Choices};
use crate::config::Config;
use crate::mentions::{self, Names};
use crate::project::{self, Project};
use crate::trial::{Trial, text, texts};

/// The kinds of asset that name others only as their importer reports.
const CLOSED_KINDS: [&str; 4] = ["model", "texture", "font", "shader"];
/// How much of a file shows whether it is text, or a saved game.
const HEAD: u64 = 512;
const SAVED_GAME: &[u8] = b"keel saved game";

#[derive(Default)]
pub struct Used {
    pub files: BTreeSet<String>,
    /// The file that each name leads to.
    pub places: BTreeMap<String, String>,
    /// The keys and texts of the data, and the words of the code, in lower case.
    pub words: BTreeSet<String>,
    pub warnings: Vec<String>,
}

/// Where a name was met.
#[derive(Clone, Default)]
struct Origin {
    by: String,
    /// Whether it is meant as an asset's name, so that having no file is a fault.
    certain: bool,
}

pub struct Search<'a> {
    project: &'a Project,
    choices: &'a Choices,
    /// What `exclude` names, and the server's key.
    withheld: BTreeSet<String>,
    seen: Names,
    waiting: BTreeMap<String, Origin>,
    used: Used,
}

impl<'a> Search<'a> {
    /// Starts from the config, the project's code and its choices.
    pub fn new(project: &'a Project, choices: &'a Choices, config: &Config) -> Result<Self> {
        let key = config.setting("net", "key_file").and_then(Value::as_str);
        let key = key.map(|path| project.matching(path)).unwrap_or_default();
        let mut search = Self {
            project,
            choices,
            withheld: choices.exclude.iter().cloned().chain(key).collect(),
            seen: Names::new(),
            waiting: BTreeMap::new(),
            used: Used::default(),
        };
        search.add(choices.include.iter().cloned(), choices::FILE, false);
        search.add(project.matching("components.yaml"), "the world", false);
        let mut names = Names::new();
        mentions::in_value(&config.keys, &mut names);
        (config.modules.iter()).for_each(|entry| mentions::in_value(&entry.settings, &mut names));
        search.meet(names, "the config", false);
        let mut code = project.files().filter(|path| project::is_code(path));
        code.try_for_each(|path| search.read_code(path))?;
        Ok(search)
    }

    /// Takes in the paths that stand in one of the game's own libraries.
    pub fn read_library(&mut self, library: &Path) -> Result<()> {
        let bytes = std::fs::read(library).map_err(|it| Error::new(it).at(library.display()))?;
        let names = mentions::in_library(&bytes, self.project);
        self.add(names, &library.display().to_string(), false);
        if bytes.windows(15).any(|it| it == b"timeline.record") {
            self.used.words.insert("timeline.record".to_owned());
        }
        Ok(())
    }

    pub fn add(&mut self, names: impl IntoIterator<Item = String>, by: &str, certain: bool) {
        for name in names {
            if self.seen.insert(name.clone()) {
                let by = by.to_owned();
                self.waiting.insert(name, Origin { by, certain });
            }
        }
    }

    /// Follows every name, with the game's own importers.
    pub fn finish(mut self, trial: &mut Trial) -> Result<Used> {
        while !self.waiting.is_empty() {
            let round = std::mem::take(&mut self.waiting);
            for found in sources(trial, round.keys())?.items() {
                let origin = round.get(text(found, "path")).cloned().unwrap_or_default();
                self.take(found, &origin)?;
            }
        }
        Ok(self.used)
    }

    fn take(&mut self, found: &Value, Origin { by, certain }: &Origin) -> Result<()> {
        let (file, error) = (text(found, "file"), text(found, "error"));
        let is_outside = Path::new(file).is_absolute();
        if file.is_empty() || self.withheld.contains(file) {
            let fault = match file {
                "" => format!("{error} (named by {by})"),
                _ => format!("{by} names {file}, which {} excludes", choices::FILE),
            };
            self.used.warnings.extend(certain.then_some(fault));
            return Ok(());
        }
        if is_outside && text(found, "kind").is_empty() || !project::is_content(file) {
            return Ok(());
        }
        let mut parts = texts(found, "reads").chain([file]);
        if let Some(outside) = parts.find(|path| Path::new(path).is_absolute()) {
            let cause = "this is outside the project, where a player won't have it; move it in";
            return Err(Error::invalid(format!(
                "{outside}: {cause} (named by {by})"
            )));
        }
        if !error.is_empty() {
            return Err(Error::invalid(format_args!("{error} (named by {by})")));
        }
        let head = self.head(file)?;
        // The game names the place where it saves, and the developer's own save lies there.
        if head.starts_with(SAVED_GAME) && !self.choices.include.iter().any(|it| it == file) {
            return Ok(());
        }
        (self.used.places).insert(text(found, "path").to_owned(), file.to_owned());
        self.add(texts(found, "refers").map(str::to_owned), file, true);
        (self.used.files).extend(texts(found, "reads").map(str::to_owned));
        let is_open = !CLOSED_KINDS.contains(&text(found, "kind"));
        let may_be_text =
            !head.contains(&0) || matches!(head[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        if self.used.files.insert(file.to_owned()) && is_open && may_be_text {
            self.read_data(file);
        }
        Ok(())
    }

    fn head(&self, file: &str) -> Result<Vec<u8>> {
        let mut head = Vec::new();
        let opened = std::fs::File::open(self.project.folder.join(file));
        let read = opened.and_then(|opened| opened.take(HEAD).read_to_end(&mut head));
        read.map(|_| head).map_err(|it| Error::new(it).at(file))
    }

    fn read_data(&mut self, file: &str) {
        let Ok(document) = Document::read(&self.project.folder.join(file)) else {
            return;
        };
        let names = mentions::in_data(&document);
        let folder = &file[..file.len() - project::file_name(file).len()];
        let beside = names.iter().filter(|name| mentions::may_name_file(name));
        let beside: Vec<String> = beside.map(|name| format!("{folder}{name}")).collect();
        let is_there = |path: &String| self.project.folder.join(path).is_file();
        let beside: Vec<String> = beside.into_iter().filter(is_there).collect();
        // Only in a scene or a prefab is every name known to be an asset's.
        let is_scene = names.contains("entities");
        if names.contains("format") {
            self.expect(&names, file);
        }
        self.meet(names, file, is_scene);
        self.add(beside, file, false);
    }

    fn read_code(&mut self, file: &str) -> Result<()> {
        let path = self.project.folder.join(file);
        let text = Document::read(&path).map(|it| it.text).or_else(|_| {
            let bytes = std::fs::read(&path).map_err(|error| Error::new(error).at(file))?;
            Ok::<_, Error>(String::from_utf8_lossy(&bytes).into_owned())
        })?;
        let words = text.split(|it: char| !(it.is_alphanumeric() || it == '_'));
        self.used.words.extend(words.map(str::to_lowercase));
        let names = mentions::in_code(&text);
        self.expect(&names, file);
        // A file whose name has no ending, or a folder to which a name will be joined.
        let plain = names.iter().filter(|name| !name.contains('*'));
        for name in plain.filter(|name| name.contains(char::is_alphanumeric)) {
            self.add(self.project.matching(name), file, false);
        }
        self.meet(names, file, false);
        Ok(())
    }

    /// Takes in those of the names that can hardly be anything but a path from the project.
    fn expect(&mut self, names: &Names, by: &str) {
        let paths = names.iter().filter(|name| mentions::is_plain_path(name));
        self.add(paths.cloned(), by, true);
    }

    fn meet(&mut self, names: Names, by: &str, certain: bool) {
        (self.used.words).extend(names.iter().map(|name| name.to_lowercase()));
        for name in names {
            match mentions::pattern(&name) {
                Some(pattern) => self.add(self.project.matching(&pattern), by, false),
                None if mentions::may_name_file(&name) => self.add([name], by, certain),
                None => {}
            }
        }
    }
}

/// The answer of `asset.sources`.
pub fn sources<'n>(trial: &mut Trial, names: impl Iterator<Item = &'n String>) -> Result<Value> {
    let names = Value::List(names.map(|name| name.as_str().into()).collect());
    trial.call("asset.sources", Value::map([("paths", names)]))
}
