//! Assets: files of the project, imported into data that any module can read.

mod importer;
mod material;
mod skeleton;

use glam::{Vec2, Vec3, Vec4};
pub use importer::{Import, ImportOutput, ImportSource, Importer, ImporterClient, ImporterInfo};
pub use material::{AlphaMode, DrawMode, Filter, Material, Sampler, Shader, Wrap};
pub use skeleton::{Bone, Clip, Interpolation, Joint, Property, Skeleton, Track};

use crate::schema::read_as;
use crate::{Asset, Color, Context, Data, Error, ErrorKind, Message, Result, Type, service};

/// Finds, imports and keeps assets.
///
/// Loading blocks, so that the simulation never depends on how fast a disk is. An asset's content
/// changes only between steps, as a journaled input that [`AssetChanged`] announces.
#[service(name = "assets", version = 1)]
pub trait Assets {
    /// Loads assets, in parallel, and says for each why it could not be loaded, if it could not.
    fn load(&self, ctx: &Context, assets: &[Asset]) -> Result<Vec<Option<String>>>;
    /// An asset's imported data, loading it first if need be.
    fn data(&self, ctx: &Context, asset: &Asset) -> Result<Imported>;
    /// A number that changes whenever an asset's content does, a rewind included. A cache of
    /// assets is good while it stays the same.
    fn revision(&self, ctx: &Context) -> Result<u64>;
    /// The hash of each asset's content; zero for one that cannot be loaded.
    fn versions(&self, ctx: &Context, assets: &[Asset]) -> Result<Vec<u64>>;
    /// Gives the name `memory:NAME` this content, or with `None` takes it away.
    ///
    /// In a step or an edit, that is part of the simulation: it is announced, saved and rewound.
    /// Anywhere else it is presentation, which the simulation should not read.
    fn store(&self, _ctx: &Context, _asset: &Asset, _content: Option<Imported>) -> Result<()> {
        let cause = "this provider of `assets` keeps nothing in memory";
        Err(Error::of(ErrorKind::Unsupported, cause))
    }
}

impl AssetsClient<'_> {
    /// An asset as a `T`: `ctx.service::<dyn Assets>().get::<Model>(&mesh.asset)`.
    pub fn get<T: AssetData>(&self, asset: &Asset) -> Result<T> {
        self.data(asset)?.read().map_err(|error| error.at(asset))
    }

    /// Makes an asset from memory, or replaces one, as [`Assets::store`] does:
    /// `assets.put(&"memory:terrain".into(), &model)`.
    pub fn put<T: AssetData>(&self, asset: &Asset, data: &T) -> Result<()> {
        self.store(asset, Some(Imported::new(data)))
    }
}

/// A kind of asset.
pub trait AssetData: Data {
    /// The kind's name.
    const KIND: &'static str;
}

/// An asset's data with its schema, so that builds with other fields can read it.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Imported {
    /// Its [`AssetData::KIND`].
    pub kind: String,
    /// Its schema.
    pub ty: Type,
    /// Its packed value.
    pub bytes: Vec<u8>,
}

impl Imported {
    /// Packs an asset.
    pub fn new<T: AssetData>(data: &T) -> Self {
        Self {
            kind: T::KIND.to_owned(),
            ty: T::ty(),
            bytes: data.to_bytes(),
            ..Default::default()
        }
    }

    /// Unpacks an asset, if it is a `T`.
    pub fn read<T: AssetData>(&self) -> Result<T> {
        if self.kind != T::KIND {
            let cause = format!("expected a {}, found a {}", T::KIND, self.kind);
            return Err(Error::invalid(cause));
        }
        read_as(&self.ty, &self.bytes)
    }
}

/// An asset has new content, or could be loaded for the first time.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default)]
#[keel(name = "asset.changed")]
pub struct AssetChanged {
    /// The asset, spelt as it was asked for. Each spelling gets a message.
    pub asset: Asset,
}

/// Triangles, counter-clockwise from the front.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Model {
    /// Each vertex's position.
    pub positions: Vec<Vec3>,
    /// Each vertex's unit normal.
    pub normals: Vec<Vec3>,
    /// Each vertex's texture coordinates, from the top left.
    pub uvs: Vec<Vec2>,
    /// Each vertex's colour; empty for none.
    pub colors: Vec<Color>,
    /// Three vertices for each triangle.
    pub indices: Vec<u32>,
    /// The runs of `indices` that share a material. Together they cover all of it.
    pub submeshes: Vec<Submesh>,
    /// The [`Skeleton`] that moves it, if one does.
    pub skeleton: Asset,
    /// Four of the skeleton's bones for each vertex; empty without a skeleton.
    pub bones: Vec<u16>,
    /// How much each of its four bones moves each vertex; empty without a skeleton.
    pub weights: Vec<Vec4>,
}

impl AssetData for Model {
    const KIND: &'static str = "model";
}

/// A part of a model with one material.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Submesh {
    /// Where it starts in the model's indices.
    pub first: u32,
    /// How many indices it has.
    pub count: u32,
    /// How it looks.
    pub material: Material,
}

/// A picture.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Texture {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Red, green, blue and alpha for each pixel, in rows from the top.
    pub pixels: Vec<u8>,
}

impl AssetData for Texture {
    const KIND: &'static str = "texture";
}

/// A text file that its user parses: a scene, a prefab, a table.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Text {
    /// The file's text, without a byte order mark.
    pub text: String,
}

impl AssetData for Text {
    const KIND: &'static str = "text";
}

/// A typeface.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Font {
    /// A TrueType or OpenType file.
    pub bytes: Vec<u8>,
}

impl AssetData for Font {
    const KIND: &'static str = "font";
}
