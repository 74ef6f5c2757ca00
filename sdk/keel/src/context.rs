//! A module's way to the kernel, and through it to every other module.

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use abi_stable::std_types::RVec;
use keel_abi::boundary::Host;
use keel_abi::kernel::{Kernel, KernelClient};
use keel_abi::{Handle, Link};

use crate::outbox::Outbox;
use crate::{Data, Declaration, Error, Extension, Launch, Result, Service, Time};

/// Passed to all of a module's functions. It stays on the main thread; for workers, see
/// [`Context::spawn`] and [`Context::poster`].
pub struct Context {
    pub(crate) host: Host,
    /// The names of the manifest's imports.
    imports: Vec<String>,
    pub(crate) name: String,
    project: PathBuf,
    pub(crate) outbox: Outbox,
    /// The packed schema of each component type that the module has used.
    pub(crate) shapes: RefCell<HashMap<TypeId, Rc<[u8]>>>,
}

impl Context {
    pub(crate) fn new<M>(host: Host, declaration: &Declaration<M>) -> Result<Self> {
        let imports = declaration.manifest.imports.iter();
        let mut context = Self {
            host,
            imports: imports.map(|import| import.table.service.clone()).collect(),
            name: String::new(),
            project: PathBuf::new(),
            outbox: Outbox::new(declaration.topic_types.clone()),
            shapes: RefCell::default(),
        };
        let launch = context.kernel().launch()?;
        (context.name, context.project) = (launch.module, launch.project.into());
        Ok(context)
    }

    /// The project's folder, from which relative paths start.
    pub fn project(&self) -> &Path {
        &self.project
    }

    /// How the game was launched, as the config says now.
    pub fn launch(&self) -> Result<Launch> {
        self.kernel().launch()
    }

    /// The module's settings, of the type given to [`Declaration::settings`].
    pub fn settings<S: Data>(&self) -> Result<S> {
        S::from_bytes(&self.kernel().settings()?)
    }

    /// The clocks.
    pub fn time(&self) -> Time {
        self.kernel().time().unwrap_or_default()
    }

    /// A client of a service that the module `requires` or `uses`. Each call finds the provider
    /// anew, and answers [`ErrorKind::Absent`](crate::ErrorKind::Absent) if there is none.
    pub fn service<S: Service + ?Sized>(&self) -> S::Client<'_> {
        self.client::<S>(0)
    }

    /// Whether a running module provides the service.
    pub fn has<S: Service + ?Sized>(&self) -> bool {
        self.kernel().provides(S::NAME).unwrap_or(false)
    }

    /// The providers of an extension point that the module `uses`, in start order. The list can
    /// change only where [`Phase::ModulesChanged`](crate::Phase::ModulesChanged) runs.
    pub fn extensions<S: Service + ?Sized>(&self) -> Result<Vec<Extension>> {
        self.kernel().extensions(S::NAME)
    }

    /// A client of the extension with this [`Extension::id`].
    pub fn extension<S: Service + ?Sized>(&self, id: u64) -> S::Client<'_> {
        self.client::<S>(id)
    }

    /// Has changes under a folder, at any depth, sent as [`FileChanged`](crate::FileChanged).
    pub fn watch(&self, folder: &Path) -> Result<()> {
        self.kernel().watch(&folder.to_string_lossy())
    }

    /// The next line of standard input, if one has come. It answers `Absent` at the end of input,
    /// and without [`Launch::console`].
    pub fn read_line(&self) -> Result<Option<String>> {
        self.kernel().read_line()
    }

    /// Writes a line to the standard output that [`Launch::console`] keeps clear of all else.
    pub fn write_line(&self, line: &str) -> Result<()> {
        self.kernel().write_line(line)
    }

    pub(crate) fn kernel(&self) -> KernelClient<'_> {
        self.service::<dyn Kernel>()
    }

    fn client<S: Service + ?Sized>(&self, provider: u64) -> S::Client<'_> {
        S::client(Handle {
            link: self,
            service: S::NAME,
            provider,
        })
    }
}

#[doc(hidden)]
impl Link for Context {
    #[expect(unsafe_code, reason = "the way out of a module")]
    fn call(&self, service: &str, provider: u64, function: u32, input: &[u8]) -> Result<RVec<u8>> {
        // The callee may send too, and what was sent first must be delivered first.
        self.flush_outbox();
        let Some(import) = self.imports.iter().position(|name| name == service) else {
            return Err(Error::invalid(format_args!(
                "the module calls `{service}` without declaring it; add `requires` or `uses`"
            )));
        };
        let Host { call, context, .. } = self.host;
        // SAFETY: the kernel keeps `context` valid, and a `Context` never leaves the main thread.
        unsafe { call(context, import as u32, provider, function, input.into()) }.into_result()
    }
}
