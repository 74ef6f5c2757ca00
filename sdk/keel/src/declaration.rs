//! What a module provides and needs.

use std::any::TypeId;
use std::cell::RefCell;

use keel_abi::kernel::Kernel;
use keel_abi::manifest::{Export, Import, Manifest, System, Table, Topic};

use crate::{Context, Data, Dispatch, Handler, Message, Phase, Result, Service, SystemFn, Value};

/// One way into a module: packed input to packed output.
pub(crate) type Entry<M> = Box<dyn Fn(&RefCell<M>, &Context, &[u8]) -> Result<Vec<u8>>>;

/// A service's dispatcher: the same, with the function's position in its table.
pub(crate) type Dispatcher<M> = fn(&RefCell<M>, &Context, u32, &[u8]) -> Result<Vec<u8>>;

/// Collects what a module provides and needs, in [`Module::declare`](crate::Module::declare).
pub struct Declaration<M> {
    pub(crate) manifest: Manifest,
    pub(crate) entries: Vec<Entry<M>>,
    /// The Rust type of each of the manifest's topics.
    pub(crate) topic_types: Vec<TypeId>,
}

impl<M: crate::Module> Declaration<M> {
    pub(crate) fn collect() -> Self {
        let mut declaration = Self {
            manifest: Manifest::default(),
            entries: Vec::new(),
            topic_types: Vec::new(),
        };
        declaration.uses::<dyn Kernel>();
        M::declare(&mut declaration);
        declaration
    }
}

impl<M: 'static> Declaration<M> {
    /// Gives the schema of the module's `settings` in the config. Read them with
    /// [`Context::settings`]. Editing them swaps the module, with its state.
    pub fn settings<S: Data>(&mut self) {
        self.manifest.settings = S::ty();
    }

    /// Keeps the module for the life of the process: it is never swapped or removed, starts first
    /// and stops last. It sees new settings in [`Phase::Ready`].
    pub fn pinned(&mut self) {
        self.manifest.pinned = true;
    }

    /// Runs a function in a phase. An error that it returns is logged, and the game goes on.
    pub fn system<A>(&mut self, phase: Phase, system: impl SystemFn<M, A>) {
        self.system_at(phase, 0, system);
    }

    /// The same, with a place in the phase: lower runs earlier, and [`Self::system`] is zero.
    pub fn system_at<A>(&mut self, phase: Phase, order: i32, system: impl SystemFn<M, A>) {
        let entry = self.entry(move |module, ctx, _| system.run(module, ctx).map(|()| Vec::new()));
        self.manifest.systems.push(System {
            phase,
            order,
            entry,
        });
    }

    /// Needs a service: the module starts after its provider, and waits while that is down.
    pub fn requires<S: Service + ?Sized>(&mut self) {
        self.import::<S>().required = true;
    }

    /// May call a service that can be absent, or host the extensions of an extension point.
    pub fn uses<S: Service + ?Sized>(&mut self) {
        self.import::<S>();
    }

    /// Is the one provider of a service: `module.provides::<dyn Physics3d>()`.
    pub fn provides<S: Dispatch<M, Context> + ?Sized>(&mut self) {
        self.export::<S>(None, Value::Null, S::dispatch);
    }

    /// Is one of the many providers of an extension point. The host sees `name` and `info` in
    /// [`Context::extensions`].
    pub fn extends<S: Dispatch<M, Context> + ?Sized>(&mut self, name: &str, info: &impl Data) {
        self.export::<S>(Some(name), info.to_value(), S::dispatch);
    }

    /// Sends messages of this type.
    pub fn sends<T: Message>(&mut self) {
        self.topic::<T>();
    }

    /// Receives messages of this type, at the first phase boundary after they are sent.
    pub fn on<T: Message, A>(&mut self, handler: impl Handler<M, T, (), A>) {
        let entry = self.entry(move |module, ctx, mut list| {
            // One message's failure must not cost the others their delivery.
            let mut failure = None;
            for _ in 0..u32::unpack(&mut list)? {
                if let Err(error) = handler.run(module, ctx, T::unpack(&mut list)?) {
                    failure.get_or_insert(error);
                }
            }
            failure.map_or(Ok(Vec::new()), Err)
        });
        self.topic::<T>().handlers.push(entry);
    }

    pub(crate) fn entry(
        &mut self,
        entry: impl Fn(&RefCell<M>, &Context, &[u8]) -> Result<Vec<u8>> + 'static,
    ) -> u32 {
        self.entries.push(Box::new(entry));
        self.entries.len() as u32 - 1
    }

    pub(crate) fn export<S: Service + ?Sized>(
        &mut self,
        extension: Option<&str>,
        info: Value,
        dispatch: impl Fn(&RefCell<M>, &Context, u32, &[u8]) -> Result<Vec<u8>> + Clone + 'static,
    ) {
        let (table, entry) = (table::<S>(), self.entries.len() as u32);
        for function in 0..table.functions.len() as u32 {
            let dispatch = dispatch.clone();
            self.entry(move |module, ctx, input| dispatch(module, ctx, function, input));
        }
        self.manifest.exports.push(Export {
            table,
            entry,
            extension: extension.map(str::to_owned),
            info,
        });
    }

    fn import<S: Service + ?Sized>(&mut self) -> &mut Import {
        let imports = &mut self.manifest.imports;
        let known = imports.iter().position(|i| i.table.service == S::NAME);
        let position = known.unwrap_or_else(|| {
            imports.push(Import {
                table: table::<S>(),
                required: false,
            });
            imports.len() - 1
        });
        &mut imports[position]
    }

    fn topic<T: Message>(&mut self) -> &mut Topic {
        let id = TypeId::of::<T>();
        if !self.topic_types.contains(&id) {
            self.topic_types.push(id);
            self.manifest.topics.push(Topic {
                name: T::TOPIC.to_owned(),
                doc: T::DOC.to_owned(),
                presentation: T::PRESENTATION,
                ty: T::ty(),
                handlers: Vec::new(),
            });
        }
        let position = self.topic_types.iter().position(|known| *known == id);
        &mut self.manifest.topics[position.expect("just added")]
    }
}

fn table<S: Service + ?Sized>() -> Table {
    Table {
        service: S::NAME.to_owned(),
        version: S::VERSION,
        functions: S::signatures(),
    }
}
