//! The textures that the interface shows. The renderer makes them from these descriptions.

use std::collections::BTreeMap;

use image::{RgbaImage, imageops};
use imgui::TextureId;
use keel::prelude::*;
use keel::standard::assets::{Assets, Importer, ImporterInfo, Texture};
use keel::standard::overlay::{Picture, PictureKind};

use crate::Editor;

pub const FONT: u32 = 1;
pub const VIEWPORT: u32 = 2;
/// The longer side of a texture's thumbnail, and of a texture that is shown whole.
const SIDES: [u32; 2] = [160, 4096];
/// How many pictures are made in one frame, so that a full folder never stalls the window.
const PER_FRAME: u32 = 2;

#[derive(Default)]
pub struct Pictures {
    /// By asset, and whether it is shown whole.
    ids: BTreeMap<(String, bool), u32>,
    entries: BTreeMap<u32, Entry>,
    made_in_frame: u32,
}

struct Entry {
    picture: Picture,
    /// The asset's size in pixels; unset if it has no picture.
    size: Option<Vec2>,
    /// The assets' revision when this was last known to be good.
    checked_at: Option<u64>,
    asset: Asset,
}

/// A picture that ImGui can draw.
#[derive(Clone, Copy)]
pub struct Image {
    pub id: TextureId,
    /// Of a texture's file, in pixels. A model's is square.
    pub size: Vec2,
}

impl Pictures {
    pub fn begin_frame(&mut self) {
        self.made_in_frame = 0;
    }

    pub fn describe(&self, id: u32) -> Option<Picture> {
        self.entries.get(&id).map(|entry| entry.picture.clone())
    }

    pub fn pixels(&self, ctx: &Context, id: u32) -> Result<Texture> {
        let entry = self
            .entries
            .get(&id)
            .ok_or_else(|| Error::invalid("there is no such picture"))?;
        let texture = ctx.service::<dyn Assets>().get::<Texture>(&entry.asset)?;
        let (size, side) = (
            [texture.width, texture.height],
            SIDES[usize::from(entry.picture.crisp)],
        );
        if size[0].max(size[1]) <= side {
            return Ok(texture);
        }
        let [width, height] = size.map(|own| (own * side / size[0].max(size[1])).max(1));
        let whole = RgbaImage::from_raw(size[0], size[1], texture.pixels).unwrap_or_default();
        Ok(Texture {
            width,
            height,
            pixels: imageops::thumbnail(&whole, width, height).into_raw(),
            ..Default::default()
        })
    }
}

impl Editor<'_> {
    /// The kind of asset that a file's importer makes, such as `model`, `texture` or `material`.
    /// A YAML file is a `scene`, which is also a prefab. Empty for a file that nothing imports.
    pub fn asset_kind(self, path: &str) -> String {
        let path = path.to_lowercase();
        if path.starts_with("builtin:") {
            return "model".to_owned();
        }
        let importers = self.ctx.extensions::<dyn Importer>().unwrap_or_default();
        let infos = importers
            .iter()
            .filter_map(|importer| ImporterInfo::from_value(&importer.info).ok());
        let endings = infos.flat_map(|info| {
            info.extensions
                .into_iter()
                .map(move |ending| (ending, info.kind.clone()))
        });
        let fitting = endings.filter(|(ending, _)| {
            path.strip_suffix(ending)
                .is_some_and(|stem| stem.ends_with('.'))
        });
        match fitting
            .max_by_key(|(ending, _)| ending.len())
            .unwrap_or_default()
        {
            (ending, _) if ending == "yaml" || ending == "yml" => "scene".to_owned(),
            (_, kind) => kind,
        }
    }

    /// A small picture of a texture, a model or a material. There is none until its turn has come,
    /// nor for what cannot be loaded.
    pub fn thumbnail(self, asset: &str) -> Option<Image> {
        self.picture(asset, false)
    }

    /// A texture at its own size, with square pixels.
    pub fn texture(self, asset: &str) -> Option<Image> {
        self.picture(asset, true)
    }

    fn picture(self, asset: &str, whole: bool) -> Option<Image> {
        let pictures = &mut *self.module.pictures.borrow_mut();
        let next = VIEWPORT + 1 + pictures.ids.len() as u32;
        let id = *pictures
            .ids
            .entry((asset.to_owned(), whole))
            .or_insert(next);
        let entry = pictures.entries.entry(id).or_insert_with(|| Entry {
            picture: Picture {
                id,
                crisp: whole,
                ..Picture::default()
            },
            size: None,
            checked_at: None,
            asset: asset.into(),
        });
        let revision = self.ctx.service::<dyn Assets>().revision().ok();
        if entry.checked_at != revision {
            self.wake();
            if pictures.made_in_frame < PER_FRAME {
                entry.checked_at = revision;
                pictures.made_in_frame += u32::from(self.renew(entry));
            }
        }
        entry.size.map(|size| Image {
            id: TextureId::new(id as usize),
            size,
        })
    }

    /// Says whether the asset has changed.
    fn renew(
        self,
        Entry {
            picture,
            size,
            asset,
            ..
        }: &mut Entry,
    ) -> bool {
        let (assets, kind) = (self.ctx.service::<dyn Assets>(), self.asset_kind(&asset.0));
        if !["model", "material", "texture", ""].contains(&kind.as_str()) {
            return false;
        }
        let version = assets
            .versions(std::slice::from_ref(asset))
            .unwrap_or_default()
            .pop()
            .unwrap_or(0);
        if std::mem::replace(&mut picture.version, version) == version {
            return false;
        }
        (picture.kind, picture.model, picture.material) = match kind.as_str() {
            "model" => (PictureKind::Thumbnail, asset.clone(), Asset::default()),
            "material" => (
                PictureKind::Thumbnail,
                "builtin:sphere".into(),
                asset.clone(),
            ),
            _ => Default::default(),
        };
        *size = match picture.kind {
            PictureKind::Thumbnail => (version != 0).then_some(Vec2::splat(SIDES[0] as f32)),
            _ => assets
                .get::<Texture>(asset)
                .ok()
                .map(|it| Vec2::new(it.width as f32, it.height as f32)),
        };
        true
    }
}
