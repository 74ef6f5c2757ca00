//! The player's own folder for a game that cannot be run where it lies.
//!
//! The game's files are copied there, and it runs on them. So all that writes into the project,
//! from the asset cache to a script's own file, needs no second kind of path.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, thread};

use keel_abi::yaml::Document;
use keel_abi::{Error, Result};

use super::DATA;
use super::bundle::{Bundle, CONTENTS, Contents};

const FAILURE: &str = "last-error.txt";
/// How long another launch of this edition may take to let go, once it has filled the folder.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Home {
    pub folder: PathBuf,
    /// Shared among the running games, and held alone to change their files.
    _running: File,
}

fn folder_of(game: &str) -> Option<PathBuf> {
    let variable = if cfg!(windows) {
        "LOCALAPPDATA"
    } else {
        "XDG_DATA_HOME"
    };
    let named = env::var_os(variable)
        .map(PathBuf::from)
        .filter(|it| it.is_absolute());
    let data = named.or_else(|| Some(env::home_dir()?.join(".local/share")))?;
    Some(data.join("keel").join("games").join(game))
}

pub fn note_failure(game: &str, error: &Error) {
    if let Some(folder) = folder_of(game) {
        _ = fs::create_dir_all(&folder)
            .and_then(|()| fs::write(folder.join(FAILURE), format!("{error}\n")));
    }
}

impl Home {
    /// Brings the folder up to this edition of the game. Files that the game has made stay.
    pub fn fill(bundle: &mut Bundle) -> Result<Self> {
        let homeless =
            "the game needs a folder to write in, and there is no home folder; set XDG_DATA_HOME";
        let folder = folder_of(&bundle.contents.name).ok_or_else(|| Error::new(homeless))?;
        let mut fill = || {
            fs::create_dir_all(folder.join(DATA))?;
            let turn = File::create(folder.join(".starting"))?;
            turn.lock()?;
            let running = || File::create(folder.join(".running"));
            let mut wanted = bundle.contents.clone();
            let is_packed = bundle.folder.is_none();
            wanted
                .files
                .retain(|path| is_packed || Path::new(path).starts_with(DATA));
            let present =
                Document::read(&folder.join(CONTENTS)).and_then(|it| Contents::parse(&it));
            let present = present.unwrap_or_default();
            if present.edition != wanted.edition
                || !wanted.files.iter().all(|it| folder.join(it).is_file())
            {
                let alone = running()?;
                lock_alone(&alone)?;
                replace(&folder, &present, &wanted, bundle)?;
            }
            let running = running()?;
            running.lock_shared()?;
            Ok(running)
        };
        let place = |error: Error| {
            error.at(format_args!(
                "cannot set the game up in {}",
                folder.display()
            ))
        };
        let _running = fill().map_err(place)?;
        Ok(Self { folder, _running })
    }
}

fn lock_alone(running: &File) -> Result<()> {
    let began = Instant::now();
    while running.try_lock().is_err() {
        if began.elapsed() > PATIENCE {
            return Err(Error::new(
                "another version of it is running; close that first",
            ));
        }
        thread::sleep(PATIENCE / 20);
    }
    Ok(())
}

/// The edition is written last, so that a launch which is cut short is done again.
fn replace(
    folder: &Path,
    present: &Contents,
    wanted: &Contents,
    bundle: &mut Bundle,
) -> Result<()> {
    (present.files.iter()).for_each(|path| _ = fs::remove_file(folder.join(path)));
    let mut unfinished = wanted.clone();
    unfinished.edition.clear();
    fs::write(folder.join(CONTENTS), unfinished.text())?;
    for path in &wanted.files {
        let file = folder.join(path);
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        bundle.copy(path, &mut File::create(file)?)?;
    }
    Ok(fs::write(folder.join(CONTENTS), wanted.text())?)
}
