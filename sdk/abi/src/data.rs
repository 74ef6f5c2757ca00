//! Rust types that have a schema, and their packed form.
//!
//! Packing is little-endian with no padding. Text, bytes, lists and maps start with a `u32` count,
//! an optional with one byte, an enum is its `u32` position, and a record is its fields in order.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use crate::{Result, Type, Value, schema};

/// The most items in a list of records that have no fields.
const MAX_EMPTY_ITEMS: usize = 1 << 20;

/// A type with a schema. Derive it; components, messages, settings, state and the arguments of
/// commands and services are all `Data`. A type that implements it itself must pack exactly what
/// [`Data::ty`] describes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no schema",
    note = "derive `Data` on it, or use sized numbers (not `usize`), `String`, `Vec`, `Option` or `BTreeMap<String, _>`"
)]
pub trait Data: Clone + 'static {
    /// The packed size, where every value has the same.
    const SIZE: Option<usize>;

    /// The schema.
    fn ty() -> Type;

    /// Appends the packed form.
    fn pack(&self, out: &mut impl Sink);

    /// Reads the packed form off the front of `input`.
    fn unpack(input: &mut &[u8]) -> Result<Self, Malformed>;

    /// The packed form, which only the same schema can read.
    fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(Self::SIZE.unwrap_or(0));
        self.pack(&mut out);
        out
    }

    /// Reads what [`Data::to_bytes`] wrote.
    fn from_bytes(mut bytes: &[u8]) -> Result<Self> {
        Ok(Self::unpack(&mut bytes)?)
    }

    /// The form that files and commands use.
    fn to_value(&self) -> Value {
        schema::to_value(&Self::ty(), &self.to_bytes()).expect("`pack` agrees with `ty`")
    }

    /// Reads a value that other code made, such as a command's result, and fills in the defaults.
    /// A key that the type lacks is passed over, since a later release may add some.
    fn from_value(value: &Value) -> Result<Self> {
        Self::from_bytes(&schema::from_known(&Self::ty(), value)?)
    }

    /// Reads a value that a person typed, in which an unknown key is a slip and so an error.
    fn from_value_strict(value: &Value) -> Result<Self> {
        Self::from_bytes(&schema::from_value(&Self::ty(), value)?)
    }

    // The three functions below exist so that `u8` can make its lists plain bytes.
    #[doc(hidden)]
    fn list_ty() -> Type {
        Type::List(Box::new(Self::ty()))
    }

    #[doc(hidden)]
    fn pack_list(items: &[Self], out: &mut impl Sink) {
        out.put_count(items.len());
        items.iter().for_each(|item| item.pack(out));
    }

    #[doc(hidden)]
    fn unpack_list<'a>(input: &mut &'a [u8]) -> Result<Cow<'a, [Self]>, Malformed> {
        let count = take_count(input)? as usize;
        let mut items = Vec::with_capacity(count.min(input.len()));
        for _ in 0..count {
            items.push(Self::unpack(input)?);
        }
        Ok(Cow::Owned(items))
    }
}

/// A payload on a named topic. Derive it.
pub trait Message: Data {
    /// The topic's name.
    const TOPIC: &'static str;
    /// Whether the topic is outside the simulation: never journaled, saved or replayed.
    const PRESENTATION: bool;
    /// What a message means.
    const DOC: &'static str = "";
}

/// Where packed bytes go.
pub trait Sink {
    /// Appends bytes.
    fn put(&mut self, bytes: &[u8]);

    /// Appends the length of text, bytes, a list or a map.
    #[inline]
    fn put_count(&mut self, count: usize) {
        let count = u32::try_from(count).expect("a list holds fewer than 2^32 items");
        self.put(&count.to_le_bytes());
    }
}

impl Sink for Vec<u8> {
    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }
}

/// Packed bytes ended early or held an impossible value.
#[derive(Debug, Clone, Copy)]
pub struct Malformed;

impl fmt::Display for Malformed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the data is damaged: it does not match its schema")
    }
}

impl std::error::Error for Malformed {}

/// The size of a record whose fields have these sizes.
pub const fn total_size(sizes: &[Option<usize>]) -> Option<usize> {
    match sizes {
        [] => Some(0),
        [first, rest @ ..] => match (*first, total_size(rest)) {
            (Some(first), Some(rest)) => Some(first + rest),
            _ => None,
        },
    }
}

#[inline]
pub(crate) fn take<'a>(input: &mut &'a [u8], count: usize) -> Result<&'a [u8], Malformed> {
    input.split_off(..count).ok_or(Malformed)
}

/// Reads a list's length. Only items of no size can outnumber the bytes that follow, and a few bytes
/// must not stand for billions of those.
#[inline]
pub(crate) fn take_count(input: &mut &[u8]) -> Result<u32, Malformed> {
    let count = u32::unpack(input)?;
    let is_possible = count as usize <= input.len().max(MAX_EMPTY_ITEMS);
    is_possible.then_some(count).ok_or(Malformed)
}

pub(crate) fn take_counted<'a>(input: &mut &'a [u8]) -> Result<&'a [u8], Malformed> {
    let count = u32::unpack(input)?;
    take(input, count as usize)
}

pub(crate) fn take_text<'a>(input: &mut &'a [u8]) -> Result<&'a str, Malformed> {
    str::from_utf8(take_counted(input)?).map_err(|_| Malformed)
}

macro_rules! numbers {
    ($($number:ty => $ty:ident $({ $($more:tt)* })?),*) => {$(
        impl Data for $number {
            const SIZE: Option<usize> = Some(size_of::<Self>());
            fn ty() -> Type {
                Type::$ty
            }
            #[inline]
            fn pack(&self, out: &mut impl Sink) {
                out.put(&self.to_le_bytes());
            }
            #[inline]
            fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
                let (bytes, rest) = input.split_first_chunk().ok_or(Malformed)?;
                *input = rest;
                Ok(Self::from_le_bytes(*bytes))
            }
            $($($more)*)?
        }
    )*};
}

numbers!(
    u16 => U16, u32 => U32, u64 => U64, i8 => I8, i16 => I16, i32 => I32, i64 => I64,
    f32 => F32, f64 => F64,
    u8 => U8 {
        fn list_ty() -> Type {
            Type::Bytes
        }
        fn pack_list(items: &[u8], out: &mut impl Sink) {
            out.put_count(items.len());
            out.put(items);
        }
        fn unpack_list<'a>(input: &mut &'a [u8]) -> Result<Cow<'a, [u8]>, Malformed> {
            take_counted(input).map(Cow::Borrowed)
        }
    }
);

impl Data for () {
    const SIZE: Option<usize> = Some(0);
    fn ty() -> Type {
        Type::Record(Vec::new())
    }
    fn pack(&self, _: &mut impl Sink) {}
    fn unpack(_: &mut &[u8]) -> Result<Self, Malformed> {
        Ok(())
    }
}

impl Data for bool {
    const SIZE: Option<usize> = Some(1);
    fn ty() -> Type {
        Type::Bool
    }
    #[inline]
    fn pack(&self, out: &mut impl Sink) {
        u8::from(*self).pack(out);
    }
    #[inline]
    fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
        Ok(u8::unpack(input)? != 0)
    }
}

impl Data for String {
    const SIZE: Option<usize> = None;
    fn ty() -> Type {
        Type::String
    }
    fn pack(&self, out: &mut impl Sink) {
        u8::pack_list(self.as_bytes(), out);
    }
    fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
        take_text(input).map(str::to_owned)
    }
}

impl<T: Data> Data for Vec<T> {
    const SIZE: Option<usize> = None;
    fn ty() -> Type {
        T::list_ty()
    }
    fn pack(&self, out: &mut impl Sink) {
        T::pack_list(self, out);
    }
    fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
        T::unpack_list(input).map(Cow::into_owned)
    }
}

impl<T: Data> Data for Option<T> {
    const SIZE: Option<usize> = None;
    fn ty() -> Type {
        Type::Optional(Box::new(T::ty()))
    }
    fn pack(&self, out: &mut impl Sink) {
        self.is_some().pack(out);
        if let Some(value) = self {
            value.pack(out);
        }
    }
    fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
        bool::unpack(input)?.then(|| T::unpack(input)).transpose()
    }
}

impl<T: Data> Data for BTreeMap<String, T> {
    const SIZE: Option<usize> = None;
    fn ty() -> Type {
        Type::Map(Box::new(T::ty()))
    }
    fn pack(&self, out: &mut impl Sink) {
        out.put_count(self.len());
        for (key, value) in self {
            key.pack(out);
            value.pack(out);
        }
    }
    fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
        (0..u32::unpack(input)?)
            .map(|_| Ok((String::unpack(input)?, T::unpack(input)?)))
            .collect()
    }
}
