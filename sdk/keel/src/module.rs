//! The trait and the macro that make a struct a module.

use crate::{Context, Declaration, Result};

/// A part of a game or of the engine that can be swapped while the game runs.
///
/// Keep all that changes in the struct, never in a static: a swap makes a new instance from new
/// code, and hands over only the state that [`Module::declare`] names.
pub trait Module: Sized + 'static {
    /// Says what the module provides and needs. It runs before any instance exists, more than once
    /// and on any thread, so it does nothing else.
    fn declare(module: &mut Declaration<Self>);

    /// Makes an instance: at launch, and again at each swap, just before its state is restored.
    /// The modules that it requires are running. It may read the simulation but not change it.
    fn start(ctx: &Context) -> Result<Self>;

    /// Runs before the instance is dropped, at a swap too, but not after a panic.
    fn stop(&mut self, _ctx: &Context) {}
}

/// Exports a [`Module`] from its crate: `keel::module!(Spinner, "spinner")`.
///
/// The name identifies the implementation: state is handed only to a successor of the same name.
#[macro_export]
macro_rules! module {
    ($module:ty, $name:literal) => {
        /// What the kernel loads, from this crate's library or linked into an executable.
        #[unsafe(export_name = concat!("keel_module_", env!("CARGO_CRATE_NAME")))]
        pub static KEEL_MODULE: $crate::__macro::Header = {
            extern "C" fn describe() -> $crate::__macro::Reply {
                $crate::__macro::describe::<$module>($name)
            }
            $crate::__macro::header::<$module>(describe)
        };

        // Lets `keel module pack` see in the file that a panic here would end the process.
        #[cfg(not(panic = "unwind"))]
        const _: () = {
            #[unsafe(export_name = concat!("keel_aborts_", env!("CARGO_CRATE_NAME")))]
            static ABORTS: u8 = 1;
        };
    };
}
