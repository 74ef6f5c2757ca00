//! Joins: a closure's argument types say which components it visits.

use super::columns::{Borrow, Column};
use super::provider::{NO_ROW, Term, Written};
use super::{Component, World};
use crate::{Entity, Result};

impl World<'_> {
    /// Visits each entity on which all the closure's components are enabled:
    /// `world.each(|entity, transform: &mut Transform, spin: &Spin| ...)`.
    ///
    /// An argument is `&T`, `&mut T` or `Option<&T>`, up to six. The closure returns `()`, or a
    /// `Result<()>` whose error ends the join. It may use the world, except to read a component
    /// that the join takes as `&mut` or to join mutably over one that it takes at all.
    pub fn each<Terms>(self, visitor: impl Visitor<Terms>) -> Result<()> {
        visitor.visit(self, false)
    }

    /// The same, for the entities on which those components are active: with all that they need.
    pub fn each_active<Terms>(self, visitor: impl Visitor<Terms>) -> Result<()> {
        visitor.visit(self, true)
    }
}

/// A closure that [`World::each`] accepts.
#[diagnostic::on_unimplemented(
    message = "this closure cannot visit a join",
    note = "write `|entity, a: &A, b: &mut B| ...`: the entity first, then one to six components with their types"
)]
pub trait Visitor<Terms> {
    #[doc(hidden)]
    fn visit(self, world: World, active_only: bool) -> Result<()>;
}

/// What a visitor returns.
pub trait Flow {
    fn into_result(self) -> Result<()>;
}

impl Flow for () {
    #[inline(always)]
    fn into_result(self) -> Result<()> {
        Ok(())
    }
}

impl Flow for Result<()> {
    #[inline(always)]
    fn into_result(self) -> Self {
        self
    }
}

/// One argument of a visitor.
pub trait Argument {
    const MUTABLE: bool = false;
    const OPTIONAL: bool = false;
    type Component: Component;
    /// The copy that the argument refers to.
    type Held;
    type Item<'a>;

    fn load(column: &Column<Self::Component>, first: u32, offset: usize) -> Self::Held;
    fn item(held: &mut Self::Held) -> Self::Item<'_>;
    #[inline(always)]
    fn store(_: &Column<Self::Component>, _row: usize, _: &Self::Held, _: &mut Written) {}
}

impl<T: Component> Argument for &T {
    type Component = T;
    type Held = T;
    type Item<'a> = &'a T;

    #[inline(always)]
    fn load(column: &Column<T>, first: u32, offset: usize) -> T {
        column.load(first as usize + offset)
    }

    #[inline(always)]
    fn item(held: &mut T) -> &T {
        held
    }
}

impl<T: Component> Argument for &mut T {
    const MUTABLE: bool = true;
    type Component = T;
    type Held = (T, T);
    type Item<'a> = &'a mut T;

    #[inline(always)]
    fn load(column: &Column<T>, first: u32, offset: usize) -> (T, T) {
        let before = column.load(first as usize + offset);
        (before.clone(), before)
    }

    #[inline(always)]
    fn item((_, after): &mut (T, T)) -> &mut T {
        after
    }

    #[inline(always)]
    fn store(column: &Column<T>, row: usize, (before, after): &(T, T), written: &mut Written) {
        column.store(row, before, after, written);
    }
}

impl<T: Component> Argument for Option<&T> {
    const OPTIONAL: bool = true;
    type Component = T;
    type Held = Option<T>;
    type Item<'a> = Option<&'a T>;

    #[inline(always)]
    fn load(column: &Column<T>, first: u32, offset: usize) -> Option<T> {
        (first != NO_ROW).then(|| column.load(first as usize + offset))
    }

    #[inline(always)]
    fn item(held: &mut Option<T>) -> Option<&T> {
        held.as_ref()
    }
}

fn term<A: Argument>(world: World) -> Term {
    Term {
        shape: world.shape::<A::Component>().to_vec(),
        mutable: A::MUTABLE,
        optional: A::OPTIONAL,
    }
}

macro_rules! visitor {
    ($count:literal: $($argument:ident $at:tt),*) => {
        // The first bound lets the compiler infer the arguments, and the second lends them.
        impl<Func, Out: Flow, $($argument: Argument),*> Visitor<(Out, $($argument),*)> for Func
        where
            Func: FnMut(Entity, $($argument),*) -> Out
                + for<'a> FnMut(Entity, $($argument::Item<'a>),*) -> Out,
        {
            fn visit(mut self, world: World, active_only: bool) -> Result<()> {
                #[inline(always)]
                fn call<Out, $($argument),*>(
                    visitor: &mut impl FnMut(Entity, $($argument),*) -> Out,
                    entity: Entity,
                    items: ($($argument,)*),
                ) -> Out {
                    visitor(entity, $(items.$at),*)
                }
                let mut borrow = Borrow::new(world, &[$(term::<$argument>(world)),*], active_only)?;
                let columns = ($(borrow.column::<$argument::Component>($at)?,)*);
                borrow.walk::<$count>(move |entity, rows, offset, written| {
                    let mut held = ($($argument::load(&columns.$at, rows[$at], offset),)*);
                    let flow = call(&mut self, entity, ($($argument::item(&mut held.$at),)*));
                    $(
                        let row = rows[$at] as usize + offset;
                        $argument::store(&columns.$at, row, &held.$at, &mut written[$at]);
                    )*
                    flow.into_result()
                })
            }
        }
    };
}

visitor!(1: A 0);
visitor!(2: A 0, B 1);
visitor!(3: A 0, B 1, C 2);
visitor!(4: A 0, B 1, C 2, D 3);
visitor!(5: A 0, B 1, C 2, D 3, E 4);
visitor!(6: A 0, B 1, C 2, D 3, E 4, F 5);
