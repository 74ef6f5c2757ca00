//! Assets: files of the project, imported into data that any module can read.

use glam::{Vec2, Vec3};

use crate::state::read_as;
use crate::{Asset, Color, Context, Data, Error, Message, Result, Type, service};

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
}

impl AssetsClient<'_> {
    /// An asset as a `T`: `ctx.service::<dyn Assets>().get::<Model>(&mesh.asset)`.
    pub fn get<T: AssetData>(&self, asset: &Asset) -> Result<T> {
        let Imported { kind, ty, bytes } = self.data(asset)?;
        if kind != T::KIND {
            let cause = format!("expected a {}, found a {kind}", T::KIND);
            return Err(Error::invalid(cause).at(asset));
        }
        read_as(&ty, &bytes).map_err(|error| error.at(asset))
    }
}

/// A kind of asset.
pub trait AssetData: Data {
    /// The kind's name.
    const KIND: &'static str;
}

/// An asset's data with its schema, so that builds with other fields can read it.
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
        }
    }
}

/// An asset has new content, or could be loaded for the first time.
#[derive(Message, Clone, Debug, Default)]
#[keel(name = "asset.changed")]
pub struct AssetChanged {
    /// The asset, spelt as it was asked for. Each spelling gets a message.
    pub asset: Asset,
}

/// Triangles, counter-clockwise from the front.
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
}

impl AssetData for Model {
    const KIND: &'static str = "model";
}

/// A part of a model with one material.
#[derive(Data, Clone, Debug, Default)]
pub struct Submesh {
    /// Where it starts in the model's indices.
    pub first: u32,
    /// How many indices it has.
    pub count: u32,
    /// How it looks.
    pub material: Material,
}

/// How a surface looks, in the metallic-roughness model.
#[derive(Data, Clone, Debug, PartialEq)]
pub struct Material {
    /// The base colour, which multiplies the texture.
    pub color: Color,
    /// The texture of the base colour.
    pub texture: Asset,
    /// From 0 for a mirror to 1 for chalk.
    #[keel(default = 0.8, min = 0, max = 1)]
    pub roughness: f32,
    /// 1 for bare metal, 0 for all else.
    #[keel(min = 0, max = 1)]
    pub metallic: f32,
}

impl AssetData for Material {
    const KIND: &'static str = "material";
}

/// A picture.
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
