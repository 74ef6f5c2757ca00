//! Runs C# scripts and tree nodes on .NET, and compiles them as they are saved.
//!
//! Extends `scripting` and `behavior`, and serves `csharp.build` and `csharp.status`. .NET is
//! looked for, and started, only once the project has a `.cs` file.

mod build;
mod dotnet;
mod engine;
mod face;
mod hosts;
mod library;
mod port;
mod prebuilt;
mod reload;
mod runtime;
mod sources;

use std::cell::{Cell, RefCell};

use keel::prelude::*;
use keel::script::host::ScriptHost;
use keel::standard::behavior::NodeHost;
use keel::timeline::{Source, SourceInfo};

use runtime::{Request, Runtime};

#[derive(Data, Clone)]
struct Settings {
    /// Turn it off for a debugger to show every variable and stop on every line.
    #[keel(default = true)]
    optimize: bool,
    /// The folder of an export's built C# and .NET runtime, from the executable's. No source is then read.
    prebuilt: Option<String>,
}

/// Functions that run C# take `&self`: a script calls the engine, which may call a script.
struct Csharp {
    settings: Settings,
    /// The module's name in the config.
    name: String,
    runtime: Cell<Option<Runtime>>,
    /// The build that runs.
    code: RefCell<build::Build>,
    /// The predecessor's, with which this instance carries on if the sources don't compile.
    handed_over: RefCell<build::Build>,
    /// How many builds this instance has loaded.
    loads: Cell<u64>,
    builder: RefCell<reload::Builder>,
}

impl Module for Csharp {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.requires_world();
        face::declare(module);
        module.extends::<dyn ScriptHost>("csharp", &());
        module.extends::<dyn NodeHost>("csharp", &());
        let edits = vec![reload::REFRESH.to_owned()];
        module.extends::<dyn Source>(
            "csharp",
            &SourceInfo {
                edits,
                ..Default::default()
            },
        );
        module.presentation_state(|csharp| {
            csharp.handed_over = csharp.code.clone();
            csharp.handed_over.get_mut()
        });
        reload::declare(module);
        let doc =
            "Writes the running C# into a folder with a .NET runtime, for the setting `prebuilt`.";
        module.command(
            Command::effect("csharp.export", doc).internal(),
            prebuilt::write,
        );
    }

    fn start(ctx: &Context) -> Result<Self> {
        let csharp = Self {
            settings: ctx.settings()?,
            name: ctx.launch()?.module,
            runtime: Cell::new(None),
            code: RefCell::default(),
            handed_over: RefCell::default(),
            loads: Cell::new(0),
            builder: RefCell::default(),
        };
        ctx.watch(ctx.project())?;
        csharp.build_first(ctx)?;
        Ok(csharp)
    }

    fn stop(&mut self, ctx: &Context) {
        if let Some(runtime) = self.runtime.get() {
            _ = runtime.ask::<()>(Some(ctx), Request::Switch, &[]);
        }
    }
}

keel::module!(Csharp, "csharp");
