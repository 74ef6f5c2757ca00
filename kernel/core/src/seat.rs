//! A module's place in the running game. It outlasts each instance that sits in it.
#![expect(unsafe_code, reason = "the calls into a module")]

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::time::Duration;

use abi_stable::std_types::RVec;
use keel_abi::boundary::Host;
use keel_abi::manifest::Phase;
use keel_abi::{Error, ErrorKind, Result};

use crate::loader::Descriptor;
use crate::pulse::Label;

#[derive(Default)]
pub struct Seat {
    pub name: String,
    pub label: Label,
    /// Its position in the installed lineup.
    pub position: Cell<usize>,
    instance: Cell<Option<(Descriptor, *mut c_void)>>,
    /// Set when it or a module that it requires has panicked: it takes no more calls.
    pub halted: Cell<bool>,
    /// Why it is parked until its next build.
    pub failure: RefCell<Option<String>>,
    pub lineage: Cell<u64>,
    pub leaving: Cell<bool>,
    pub timings: RefCell<BTreeMap<Phase, Timing>>,
    /// The last error of each entry, so that one that repeats is logged once.
    pub errors: RefCell<BTreeMap<u32, Error>>,
}

#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub calls: u64,
    pub total: Duration,
    pub longest: Duration,
}

impl Seat {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            label: Label::new(name),
            ..Self::default()
        }
    }

    pub fn occupied(&self) -> bool {
        self.instance.get().is_some()
    }

    pub fn running(&self) -> bool {
        self.occupied() && !self.halted.get()
    }

    pub fn start(&self, descriptor: Descriptor, host: Host) -> Result<()> {
        let mut instance = std::ptr::null_mut();
        // SAFETY: the loader checked the descriptor's layout, and the host is never freed.
        unsafe { descriptor.start(host, &raw mut instance) }.into_result()?;
        self.instance.set(Some((descriptor, instance)));
        self.halted.set(false);
        Ok(())
    }

    pub fn call(&self, entry: u32, input: &[u8]) -> Result<RVec<u8>> {
        let Some((descriptor, instance)) = self.instance.get().filter(|_| !self.halted.get())
        else {
            let cause = format_args!("the module `{}` is not running", self.name);
            return Err(Error::of(ErrorKind::Absent, cause));
        };
        // SAFETY: the instance came from this descriptor, and is stopped only between calls.
        unsafe { descriptor.call(instance, entry, input) }.into_result()
    }

    /// Only at a boundary, where no module is on the stack.
    pub fn stop(&self) -> Result<()> {
        let Some((descriptor, instance)) = self.instance.take() else {
            return Ok(());
        };
        self.errors.borrow_mut().clear();
        let orderly = !self.halted.take();
        // SAFETY: as in `call`, and the instance has just been forgotten.
        unsafe { descriptor.stop(instance, orderly) }
            .into_result()
            .map(drop)
    }

    pub fn record(&self, phase: Phase, spent: Duration) {
        let mut timings = self.timings.borrow_mut();
        let timing = timings.entry(phase).or_default();
        timing.calls += 1;
        timing.total += spent;
        timing.longest = timing.longest.max(spent);
    }
}
