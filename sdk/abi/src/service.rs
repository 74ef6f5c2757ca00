//! What `#[service]` builds on: the same tables serve the kernel, services and extensions.

use std::borrow::Cow;
use std::cell::{Ref, RefCell, RefMut};
use std::ops::Deref;

use abi_stable::std_types::RVec;

use crate::data::take_text;
use crate::manifest::Signature;
use crate::{Data, Error, ErrorKind, Malformed, Result, Type};

/// A named, versioned function table. `#[service]` implements it for `dyn Trait`.
pub trait Service: 'static {
    /// The name by which providers and consumers find each other.
    const NAME: &'static str;
    /// Raised only for a change that old binaries cannot follow. Additions keep it.
    const VERSION: u32;
    /// The caller's side.
    type Client<'a>;

    #[doc(hidden)]
    fn signatures() -> Vec<Signature>;

    #[doc(hidden)]
    fn client(handle: Handle<'_>) -> Self::Client<'_>;
}

/// Holds for `dyn Trait` when the provider `P` implements the service's trait.
pub trait Dispatch<P, Context>: Service {
    #[doc(hidden)]
    fn dispatch(
        provider: &RefCell<P>,
        context: &Context,
        function: u32,
        input: &[u8],
    ) -> Result<Vec<u8>>;
}

/// Carries a client's calls to the kernel.
pub trait Link {
    /// Calls a function by its position in the caller's own table.
    fn call(&self, service: &str, provider: u64, function: u32, input: &[u8]) -> Result<RVec<u8>>;
}

/// Names a provider without pointing into it, and so survives its reload.
#[derive(Clone, Copy)]
pub struct Handle<'a> {
    /// The way to the kernel.
    pub link: &'a dyn Link,
    /// The service's name.
    pub service: &'static str,
    /// An extension's id, or zero for a service's one provider.
    pub provider: u64,
}

impl Handle<'_> {
    /// Makes the call and unpacks its result.
    pub fn call<R: Data>(&self, function: u32, input: &[u8]) -> Result<R> {
        let link = self.link;
        R::from_bytes(&link.call(self.service, self.provider, function, input)?)
    }
}

/// What a service function may take by reference.
pub trait Argument {
    /// Holds an unpacked argument, borrowing from the input where it can.
    type Held<'a>: Deref<Target = Self>;
    /// The schema.
    fn described() -> Type;
    /// Packs the argument.
    fn put(&self, out: &mut Vec<u8>);
    /// Unpacks the argument.
    fn take<'a>(input: &mut &'a [u8]) -> Result<Self::Held<'a>, Malformed>;
}

impl<T: Data> Argument for T {
    type Held<'a> = Cow<'a, T>;
    fn described() -> Type {
        T::ty()
    }
    fn put(&self, out: &mut Vec<u8>) {
        self.pack(out);
    }
    fn take<'a>(input: &mut &'a [u8]) -> Result<Cow<'a, T>, Malformed> {
        T::unpack(input).map(Cow::Owned)
    }
}

impl<T: Data> Argument for [T] {
    type Held<'a> = Cow<'a, [T]>;
    fn described() -> Type {
        T::list_ty()
    }
    fn put(&self, out: &mut Vec<u8>) {
        T::pack_list(self, out);
    }
    fn take<'a>(input: &mut &'a [u8]) -> Result<Cow<'a, [T]>, Malformed> {
        T::unpack_list(input)
    }
}

impl Argument for str {
    type Held<'a> = &'a str;
    fn described() -> Type {
        Type::String
    }
    fn put(&self, out: &mut Vec<u8>) {
        u8::pack_list(self.as_bytes(), out);
    }
    fn take<'a>(input: &mut &'a [u8]) -> Result<&'a str, Malformed> {
        take_text(input)
    }
}

/// Names the `T` of a service function's `Result<T>`.
pub trait Returned {
    /// The `T`.
    type Value: Data;
}

impl<T: Data> Returned for Result<T> {
    type Value = T;
}

/// Borrows a module for a `&self` function.
pub fn enter<P>(provider: &RefCell<P>) -> Result<Ref<'_, P>> {
    provider.try_borrow().map_err(|_| busy::<P>())
}

/// Borrows a module for a `&mut self` function.
pub fn enter_mut<P>(provider: &RefCell<P>) -> Result<RefMut<'_, P>> {
    provider.try_borrow_mut().map_err(|_| busy::<P>())
}

fn busy<P>() -> Error {
    let name = std::any::type_name::<P>();
    let message = format!(
        "`{name}` was entered again during its own call; \
         a function that can be re-entered takes `&self`, and so does its caller"
    );
    Error::of(ErrorKind::Busy, message)
}
