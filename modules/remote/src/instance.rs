//! The running engines. Each has a socket, and a file `PID.project` in its user's private folder.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, fs, io};

use interprocess::ConnectWaitMode;
use interprocess::local_socket::Stream;
use keel::{Error, Result};

use crate::platform::{self, Listener};

/// Connecting waits only for an engine that is stopped and has a full queue.
const CONNECT_WITHIN: Duration = Duration::from_millis(100);

/// An engine that listens, or once did.
pub struct Instance {
    folder: PathBuf,
    pid: u32,
    project: String,
}

/// This engine's socket and its place among the instances, until it is dropped.
pub struct Listing {
    pub listener: Listener,
    instance: Instance,
}

impl Instance {
    /// The one running engine, or the one that a process id or a project's folder picks.
    pub fn choose(wanted: Option<&str>) -> Result<Self> {
        let mut running = Self::running(&platform::folder()?)?;
        let list: String = running.iter().map(|each| format!("\n  {each}")).collect();
        running.retain(|instance| wanted.is_none_or(|wanted| instance.is(wanted)));
        let pick = "pick one with `--instance PID`";
        match (running.pop(), wanted) {
            (Some(instance), _) if running.is_empty() => Ok(instance),
            (Some(_), _) => Err(Error::invalid(format_args!(
                "several engines are running; {pick}:{list}"
            ))),
            (None, Some(wanted)) if !list.is_empty() => Err(Error::invalid(format_args!(
                "no running engine is `{wanted}`; {pick}:{list}"
            ))),
            (None, _) => Err(Error::new(
                "no engine is running; start one with `keel run`",
            )),
        }
    }

    /// A stream that doesn't block.
    pub fn connect(&self) -> io::Result<Stream> {
        platform::connect(&self.socket(), ConnectWaitMode::Timeout(CONNECT_WITHIN))
    }

    /// The engines in a folder, by process id. What killed ones left behind is removed.
    fn running(folder: &Path) -> Result<Vec<Self>> {
        let entries = match platform::check_private(folder).and_then(|()| folder.read_dir()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| Error::new(error).at(folder.display()))?,
        };
        let listed = entries.filter_map(|entry| {
            let entry = entry.ok()?;
            let name = entry.file_name();
            Some(Self {
                folder: folder.to_owned(),
                pid: name.to_str()?.strip_suffix(".project")?.parse().ok()?,
                project: fs::read_to_string(entry.path()).ok()?,
            })
        });
        let (killed, mut running): (Vec<_>, Vec<_>) = listed.partition(|instance| {
            (instance.connect()).is_err_and(|error| error.kind() == platform::NOBODY_LISTENS)
        });
        killed.iter().for_each(Self::remove);
        running.retain(|instance| instance.socket().exists());
        running.sort_by_key(|instance| instance.pid);
        Ok(running)
    }

    fn is(&self, wanted: &str) -> bool {
        let project = Path::new(&self.project);
        let by_path = fs::canonicalize(wanted).ok();
        wanted == self.pid.to_string()
            || project.ends_with(wanted)
            || by_path.is_some_and(|path| project.canonicalize().is_ok_and(|own| own == path))
    }

    fn socket(&self) -> PathBuf {
        self.folder.join(format!("{}.socket", self.pid))
    }

    fn record(&self) -> PathBuf {
        self.folder.join(format!("{}.project", self.pid))
    }

    fn listen(&self) -> io::Result<Listener> {
        platform::create_private(&self.folder)?;
        let listener = platform::listen(&self.socket())?;
        // Written last: a listed engine that doesn't answer is taken for a killed one.
        fs::write(self.record(), &self.project)?;
        Ok(listener)
    }

    fn remove(&self) {
        _ = fs::remove_file(self.record());
        _ = fs::remove_file(self.socket());
        // This fails, as it should, while other engines are listed.
        _ = fs::remove_dir(&self.folder);
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({})", self.pid, self.project)
    }
}

impl Listing {
    pub fn create(project: &Path) -> Result<Self> {
        let instance = Instance {
            folder: platform::folder()?,
            pid: std::process::id(),
            project: project.display().to_string(),
        };
        Instance::running(&instance.folder)?;
        // The last engine to leave removes the folder, and may do so just now.
        let listener = instance.listen().or_else(|_| instance.listen());
        match listener {
            Ok(listener) => Ok(Self { listener, instance }),
            Err(error) => {
                instance.remove();
                let advice = platform::ADVICE;
                Err(Error::new(format_args!("{error}; {advice}")).at(instance.socket().display()))
            }
        }
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.instance.remove();
    }
}
