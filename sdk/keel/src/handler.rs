//! The functions that a module hands to its [`Declaration`](crate::Declaration).
//!
//! Each may take `&self` or `&mut self`. While one that takes `&mut self` runs, a call back into
//! the same module is refused with [`ErrorKind::Busy`](crate::ErrorKind::Busy).

use std::cell::RefCell;

use keel_abi::__macro::{enter, enter_mut};

use crate::{Context, Result};

/// Marks a function that takes `&self`.
pub struct Shared;
/// Marks a function that takes `&mut self`.
pub struct Exclusive;

/// `fn(&M, &Context) -> Result<()>`, or the same with `&mut M`.
pub trait SystemFn<M, Access>: 'static {
    #[doc(hidden)]
    fn run(&self, module: &RefCell<M>, ctx: &Context) -> Result<()>;
}

impl<M, F: Fn(&M, &Context) -> Result<()> + 'static> SystemFn<M, Shared> for F {
    fn run(&self, module: &RefCell<M>, ctx: &Context) -> Result<()> {
        self(&*enter(module)?, ctx)
    }
}

impl<M, F: Fn(&mut M, &Context) -> Result<()> + 'static> SystemFn<M, Exclusive> for F {
    fn run(&self, module: &RefCell<M>, ctx: &Context) -> Result<()> {
        self(&mut *enter_mut(module)?, ctx)
    }
}

/// `fn(&M, &Context, In) -> Result<Out>`, or the same with `&mut M`.
pub trait Handler<M, In, Out, Access>: 'static {
    #[doc(hidden)]
    fn run(&self, module: &RefCell<M>, ctx: &Context, input: In) -> Result<Out>;
}

impl<M, In, Out, F> Handler<M, In, Out, Shared> for F
where
    F: Fn(&M, &Context, In) -> Result<Out> + 'static,
{
    #[inline]
    fn run(&self, module: &RefCell<M>, ctx: &Context, input: In) -> Result<Out> {
        self(&*enter(module)?, ctx, input)
    }
}

impl<M, In, Out, F> Handler<M, In, Out, Exclusive> for F
where
    F: Fn(&mut M, &Context, In) -> Result<Out> + 'static,
{
    #[inline]
    fn run(&self, module: &RefCell<M>, ctx: &Context, input: In) -> Result<Out> {
        self(&mut *enter_mut(module)?, ctx, input)
    }
}
