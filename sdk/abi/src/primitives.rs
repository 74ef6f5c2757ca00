//! The field types that games add to Rust's own. glam's cross as plain floats, because their
//! layout in memory depends on cargo features.

use std::fmt;

use glam::{Quat, Vec2, Vec3, Vec4};

use crate::{Data, Malformed, Sink, Type, Value};

/// An entity's persistent id: the same in memory, files and commands, and never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Entity(pub u64);

impl Entity {
    /// No entity. In a dependency field it means the component's own.
    pub const NONE: Self = Self(0);
}

impl fmt::Display for Entity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Names an asset: a path in the project, a handle, or `builtin:NAME`. Empty means none.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Asset(pub String);

impl From<&str> for Asset {
    fn from(name: &str) -> Self {
        Self(name.to_owned())
    }
}

impl fmt::Display for Asset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Red, green and blue in sRGB, then linear alpha, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub [f32; 4]);

impl Color {
    /// Opaque white, the default: it leaves a texture as it is.
    pub const WHITE: Self = Self([1.0; 4]);

    /// An opaque colour.
    pub const fn rgb(red: f32, green: f32, blue: f32) -> Self {
        Self([red, green, blue, 1.0])
    }

    /// The colour in the linear space in which light adds up.
    pub fn linear(self) -> Vec4 {
        let decode = |c: f32| match c {
            ..=0.04045 => c / 12.92,
            _ => ((c + 0.055) / 1.055).powf(2.4),
        };
        let [red, green, blue, alpha] = self.0;
        Vec4::new(decode(red), decode(green), decode(blue), alpha)
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

/// A value together with the name of the schema that describes it.
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Tagged {
    /// The schema's name.
    pub r#type: String,
    /// The value.
    pub value: Value,
}

macro_rules! packed_as {
    ($($rust:ty => $ty:ident as $inner:ty, $to:expr, $from:expr;)*) => {$(
        impl Data for $rust {
            const SIZE: Option<usize> = <$inner>::SIZE;
            fn ty() -> Type {
                Type::$ty
            }
            #[inline(always)]
            fn pack(&self, out: &mut impl Sink) {
                let to: fn(&Self) -> &$inner = $to;
                to(self).pack(out);
            }
            #[inline]
            fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
                <$inner>::unpack(input).map($from)
            }
        }
    )*};
}

packed_as! {
    Entity => Entity as u64, |entity| &entity.0, Entity;
    Asset => Asset as String, |asset| &asset.0, Asset;
}

macro_rules! floats {
    ($($rust:ty => $ty:ident [$($part:ident)*], $to:expr, $from:expr;)*) => {$(
        impl Data for $rust {
            const SIZE: Option<usize> = Some(4 * [$(stringify!($part)),*].len());
            fn ty() -> Type {
                Type::$ty
            }
            #[inline(always)]
            fn pack(&self, out: &mut impl Sink) {
                let [$($part),*] = $to(self);
                $($part.pack(out);)*
            }
            #[inline]
            fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
                $(let $part = f32::unpack(input)?;)*
                Ok($from([$($part),*]))
            }
        }
    )*};
}

floats! {
    Vec2 => Vec2 [x y], Vec2::to_array, Vec2::from_array;
    Vec3 => Vec3 [x y z], Vec3::to_array, Vec3::from_array;
    Vec4 => Vec4 [x y z w], Vec4::to_array, Vec4::from_array;
    Quat => Rotation [x y z w], |quat: &Quat| quat.to_array(), Quat::from_array;
    Color => Color [r g b a], |color: &Color| color.0, Color;
}
