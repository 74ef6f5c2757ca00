//! A script in Rust: its fields, and its callbacks.

use keel_abi::{Malformed, Sink};

use super::host::{ClassInfo, Part};
use super::{Api, Note, Touch};
use crate::standard::perception::Percept;
use crate::{Data, Field, Result, Type};

/// The fields of a script. Derive it.
pub trait Class: Data + Default {
    /// What follows `script.` in the name of its component.
    const NAME: &'static str;
    #[doc(hidden)]
    const DOC: &'static str;
    #[doc(hidden)]
    const WAS: &'static [&'static str];
    #[doc(hidden)]
    const PUBLIC: &'static [&'static str];
    #[doc(hidden)]
    const PUBLIC_SIZE: Option<usize>;

    #[doc(hidden)]
    fn pack_part(&self, public: bool, out: &mut impl Sink);

    #[doc(hidden)]
    fn unpack_part(&mut self, public: bool, input: &mut &[u8]) -> Result<(), Malformed>;
}

/// The callbacks of a script. One that panics or returns an error stops that instance until its
/// code is next loaded; it still gets its `destroy`.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Script: Class {
    /// Play has begun, or the script has been added or enabled. A reload doesn't call it again.
    fn create(&mut self, api: &Api) -> Result<()> {
        Ok(())
    }

    /// Each fixed step, before physics.
    fn update(&mut self, api: &Api) -> Result<()> {
        api.end_batch()
    }

    /// Each drawn frame, also while paused. It may draw, and write presentation components.
    fn frame(&self, api: &Api) -> Result<()> {
        api.end_batch()
    }

    /// Once for each `create`, while the entity can still be read.
    fn destroy(&mut self, api: &Api) -> Result<()> {
        Ok(())
    }

    /// The entity's collider, or one of its body's, has come to touch another.
    fn collision_begin(&mut self, api: &Api, touch: &Touch) -> Result<()> {
        Ok(())
    }

    /// They have parted, or the other is gone.
    fn collision_end(&mut self, api: &Api, touch: &Touch) -> Result<()> {
        Ok(())
    }

    /// The same as [`Script::collision_begin`], where either collider is a trigger.
    fn overlap_begin(&mut self, api: &Api, touch: &Touch) -> Result<()> {
        Ok(())
    }

    /// The same as [`Script::collision_end`], where either collider is a trigger.
    fn overlap_end(&mut self, api: &Api, touch: &Touch) -> Result<()> {
        Ok(())
    }

    /// A message has come, for this entity or for all.
    fn message(&mut self, api: &Api, note: &Note) -> Result<()> {
        Ok(())
    }

    /// A timer from [`Api::after`] or [`Api::every`] is due.
    fn timer(&mut self, api: &Api, name: &str) -> Result<()> {
        Ok(())
    }

    /// The entity's senses have found a target.
    fn perceived(&mut self, api: &Api, percept: &Percept) -> Result<()> {
        Ok(())
    }

    /// They no longer sense it, and it is remembered.
    fn lost(&mut self, api: &Api, percept: &Percept) -> Result<()> {
        Ok(())
    }

    /// The memory of it has run out.
    fn forgotten(&mut self, api: &Api, percept: &Percept) -> Result<()> {
        Ok(())
    }
}

pub(super) fn describe<S: Class>() -> ClassInfo {
    let is_public = |field: &Field| S::PUBLIC.contains(&&*field.name);
    let (public, private) = S::ty().fields().iter().cloned().partition(is_public);
    ClassInfo {
        name: S::NAME.to_owned(),
        doc: S::DOC.to_owned(),
        was: S::WAS.iter().map(|&name| name.to_owned()).collect(),
        public: Type::Record(public),
        private: Type::Record(private),
        adopted: false,
        ..Default::default()
    }
}

pub(super) fn packed(script: &impl Class, part: Part) -> Vec<u8> {
    let mut row = Vec::new();
    script.pack_part(part == Part::Public, &mut row);
    row
}
