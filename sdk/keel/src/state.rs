//! State: what a module hands to its successor, and what a snapshot holds of it.

use keel_abi::__macro::{enter, enter_mut};
use keel_abi::manifest::StateEntries;

use crate::schema::read_as;
use crate::{Context, Data, Declaration, Error, ErrorKind, Result, Type};

impl<M: 'static> Declaration<M> {
    /// Names the module's simulation state: `module.state(|game| &mut game.score)`.
    ///
    /// It is saved in snapshots and handed over at a swap, matched by field name, so its struct
    /// may gain, lose and rename fields. A module has one; group several values in a struct.
    pub fn state<S: Data>(&mut self, field: fn(&mut M) -> &mut S) {
        self.manifest.simulation_state = Some(self.typed_state(field));
    }

    /// Names state that a swap hands over but a rewind leaves alone, such as a camera's pose.
    pub fn presentation_state<S: Data>(&mut self, field: fn(&mut M) -> &mut S) {
        self.manifest.presentation_state = Some(self.typed_state(field));
    }

    /// Simulation state in the module's own encoding, in place of [`Self::state`].
    ///
    /// `restore` replaces all simulation state, in a new instance or a running one. If the version
    /// differs or it answers [`ErrorKind::Unsupported`], the module starts afresh instead and
    /// rebuilds from its components.
    pub fn encoded_state(
        &mut self,
        version: u32,
        save: fn(&M, &Context) -> Result<Vec<u8>>,
        restore: fn(&mut M, &Context, &[u8]) -> Result<()>,
    ) {
        // The version goes last, which saves copying a large state.
        let save = self.entry(move |module, ctx, _| {
            let mut bytes = save(&*enter(module)?, ctx)?;
            version.pack(&mut bytes);
            Ok(bytes)
        });
        let restore = self.entry(move |module, ctx, input| {
            let Some(bytes) = input.strip_suffix(&version.to_le_bytes()) else {
                return Err(unreadable(format_args!("it is not of version {version}")));
            };
            restore(&mut *enter_mut(module)?, ctx, bytes).map(|()| Vec::new())
        });
        self.manifest.simulation_state = Some(StateEntries { save, restore });
    }

    fn typed_state<S: Data>(&mut self, field: fn(&mut M) -> &mut S) -> StateEntries {
        let save = self.entry(move |module, _, _| {
            let mut bytes = S::ty().to_bytes();
            field(&mut *enter_mut(module)?).pack(&mut bytes);
            Ok(bytes)
        });
        let restore = self.entry(move |module, _, mut input| {
            let saved = Type::unpack(&mut input).map_err(unreadable)?;
            *field(&mut *enter_mut(module)?) = read_as(&saved, input).map_err(unreadable)?;
            Ok(Vec::new())
        });
        StateEntries { save, restore }
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::of(ErrorKind::Unsupported, cause)
}
