//! Maps from the Tiled editor.

use std::cell::RefCell;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use keel::glam::{IVec2, Vec4};
use keel::prelude::*;
use keel::standard::assets::Import;
use keel::standard::flat::{TileGrid, TileLayer, Tileset};
use tiled::{ChunkData, LayerType, Orientation, Properties, PropertyValue};

/// What the parser is told the map is called. Paths then come out as the map's folder sees them.
const MAP: &str = "map.tmx";
/// The cells of all layers together: four layers of the largest size.
const MAX_CELLS: u64 = 1 << 26;
const MAX_TILES: u32 = 1 << 17;

pub fn import(file: &Import) -> Result<TileGrid> {
    let map = parse(file)?;
    if map.orientation != Orientation::Orthogonal {
        let cause = format_args!("the map is {}", map.orientation);
        return Err(Error::invalid(format_args!(
            "{cause}; only orthogonal maps can be imported"
        )));
    }
    let mut reader = Reader {
        file,
        cell: Vec2::new(map.tile_width as f32, map.tile_height as f32).max(Vec2::ONE),
        firsts: Vec::new(),
        cells: 0,
        grid: TileGrid::default(),
    };
    let mut first = 1u32;
    for tileset in map.tilesets() {
        reader.firsts.push(first);
        first = first.saturating_add(reader.add_tileset(tileset, first));
    }
    reader.add_layers(&mut map.layers(), &TileLayer::default())?;
    Ok(reader.grid)
}

fn parse(file: &Import) -> Result<tiled::Map> {
    let failure = RefCell::new(None);
    let read = |path: &Path| -> io::Result<&[u8]> {
        let name = path.to_string_lossy();
        let missing = || Error::invalid(format_args!("it needs `{name}`, which is missing"));
        let bytes = match name == MAP {
            true => Ok(file.bytes()),
            false => file.read(&name).and_then(|bytes| bytes.ok_or_else(missing)),
        };
        bytes.and_then(check_counts).map_err(|error| {
            failure.replace(Some(error));
            io::ErrorKind::NotFound.into()
        })
    };
    let map = tiled::Loader::with_reader(read).load_tmx_map(MAP);
    map.map_err(|error| match (failure.take(), error) {
        (Some(failure), _) => failure,
        (_, tiled::Error::InvalidEncodingFormat { .. }) => Error::invalid(
            "its tile layer format is not supported; in Map Properties, choose CSV, gzip or zlib",
        ),
        (_, error) => Error::invalid(format_args!("this is not a valid Tiled map: {error}")),
    })
}

/// The parser makes room for as many tiles as a tileset claims, before it has read one.
fn check_counts(xml: &[u8]) -> Result<&[u8]> {
    let text = String::from_utf8_lossy(xml);
    let values = text.split("tilecount").skip(1);
    let mut counts = values.filter_map(|rest| rest.split(['"', '\'']).nth(1)?.parse::<u32>().ok());
    match counts.find(|count| *count > MAX_TILES) {
        Some(count) => Err(Error::invalid(format_args!(
            "a tileset's `tilecount` is {count}, past the limit of {MAX_TILES}"
        ))),
        None => Ok(xml),
    }
}

struct Reader<'a> {
    file: &'a Import,
    /// In pixels.
    cell: Vec2,
    /// The number of the first tile of each of the map's tilesets.
    firsts: Vec<u32>,
    cells: u64,
    grid: TileGrid,
}

impl Reader<'_> {
    /// Returns how many numbers it takes. Each of a collection of images becomes a tileset.
    fn add_tileset(&mut self, source: &tiled::Tileset, first: u32) -> u32 {
        let mut tiles: Vec<_> = source.tiles().collect();
        tiles.sort_by_key(|(id, _)| *id);
        let is_solid =
            |tile: &tiled::Tile| solid(&tile.properties).unwrap_or(tile.collision.is_some());
        if let Some(image) = &source.image {
            let solid = tiles.iter().filter(|(_, tile)| is_solid(tile));
            let tileset = Tileset {
                tile_size: Vec2::new(source.tile_width as f32, source.tile_height as f32),
                margin: source.margin,
                spacing: source.spacing,
                solid: solid.map(|(id, _)| first.saturating_add(*id)).collect(),
                ..self.whole(image, first)
            };
            self.push(source, tileset);
            return source.tilecount.max(1);
        }
        for (id, tile) in &tiles {
            if let Some(image) = &tile.image {
                let mut tileset = self.whole(image, first.saturating_add(*id));
                tileset
                    .solid
                    .extend(is_solid(tile).then_some(tileset.first));
                self.grid.tilesets.push(tileset);
            }
        }
        tiles.last().map_or(0, |(id, _)| id.saturating_add(1))
    }

    /// A tileset whose one tile is all of an image.
    fn whole(&self, image: &tiled::Image, first: u32) -> Tileset {
        let texture = self.file.refer(&image.source.to_string_lossy());
        if image.transparent_colour.is_some() {
            let advice = "save the picture with an alpha channel instead";
            (self.file).warn(format_args!(
                "the transparent colour of {texture} is left out; {advice}"
            ));
        }
        Tileset {
            texture,
            first,
            tile_size: Vec2::new(image.width as f32, image.height as f32),
            ..Tileset::default()
        }
    }

    fn push(&mut self, source: &tiled::Tileset, tileset: Tileset) {
        if tileset.tile_size != self.cell {
            let name = &source.name;
            (self.file).warn(format_args!(
                "the tiles of `{name}` are not the size of the map's cells, and are stretched to it"
            ));
        }
        self.grid.tilesets.push(tileset);
    }

    /// A group hands its offset, colour and properties down to the layers in it.
    fn add_layers(
        &mut self,
        layers: &mut dyn Iterator<Item = tiled::Layer>,
        group: &TileLayer,
    ) -> Result<()> {
        for source in layers {
            let tint = source
                .tint_color
                .map_or([255; 4], |c| [c.red, c.green, c.blue, c.alpha]);
            let mut color = Vec4::from(tint.map(f32::from)) / 255.0 * Vec4::from(group.color.0);
            color.w *= source.opacity * f32::from(source.visible);
            let mut layer = TileLayer {
                name: source.name.clone(),
                rows: Vec::new(),
                offset: group.offset + Vec2::new(source.offset_x, source.offset_y) / self.cell,
                color: Color(color.into()),
                layer: match property(&source.properties, "layer") {
                    Some(PropertyValue::IntValue(layer)) => *layer,
                    _ => group.layer,
                },
                solid: solid(&source.properties).or(group.solid),
                ..Default::default()
            };
            match source.layer_type() {
                LayerType::Group(inner) => self.add_layers(&mut inner.layers(), &layer)?,
                LayerType::Tiles(tiles) => {
                    let place = format_args!("layer `{}`", source.name);
                    self.fill(&mut layer, &tiles).map_err(|e| e.at(place))?;
                    self.grid.layers.push(layer);
                }
                LayerType::Objects(objects) if objects.objects().len() == 0 => {}
                LayerType::Objects(_) => self.file.warn(format_args!(
                    "the object layer `{}` is left out; make its objects entities of the scene",
                    source.name
                )),
                LayerType::Image(_) => self.file.warn(format_args!(
                    "the image layer `{}` is left out; show its picture with a `sprite`",
                    source.name
                )),
            }
        }
        Ok(())
    }

    fn fill(&mut self, layer: &mut TileLayer, tiles: &tiled::TileLayer) -> Result<()> {
        let (corner, size) = bounds(tiles);
        self.cells += size[0].saturating_mul(size[1]).min(MAX_CELLS);
        let most = TileLayer::MAX_SIDE;
        if size[0].max(size[1]) > most.into() || self.cells > MAX_CELLS {
            return Err(Error::invalid(format_args!(
                "a map has at most {most} tiles a side and {MAX_CELLS} in all; split it"
            )));
        }
        let cell = |x, y| {
            let tile = tiles.get_tile(corner.x + x as i32, corner.y + y as i32)?;
            let flips = (u32::from(tile.flip_h) * TileLayer::FLIP_X)
                | (u32::from(tile.flip_v) * TileLayer::FLIP_Y)
                | (u32::from(tile.flip_d) * TileLayer::TRANSPOSE);
            Some(self.firsts[tile.tileset_index()].saturating_add(tile.id()) | flips)
        };
        let row = |y| (0..size[0]).map(|x| cell(x, y).unwrap_or(0)).collect();
        // The parser does not count a layer's cells, and panics when asked for one that is missing.
        let rows = catch_unwind(AssertUnwindSafe(|| (0..size[1]).map(row).collect()));
        let short = |_| Error::invalid("it has fewer tiles than its width and height say");
        layer.rows = rows.map_err(short)?;
        layer.offset += corner.as_vec2();
        Ok(())
    }
}

/// A layer's top left cell and its size. That of an infinite map starts at (0, 0) or before.
fn bounds(tiles: &tiled::TileLayer) -> (IVec2, [u64; 2]) {
    let chunks = match tiles {
        tiled::TileLayer::Finite(all) => {
            return (IVec2::ZERO, [all.width().into(), all.height().into()]);
        }
        tiled::TileLayer::Infinite(chunks) => chunks.chunk_data(),
    };
    let side = IVec2::new(ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
    let (mut low, mut high) = (IVec2::ZERO, IVec2::ZERO);
    for (chunk, _) in chunks {
        let corner = IVec2::from(chunk).saturating_mul(side);
        (low, high) = (low.min(corner), high.max(corner.saturating_add(side)));
    }
    (low, high.saturating_sub(low).as_u64vec2().into())
}

fn solid(properties: &Properties) -> Option<bool> {
    match property(properties, "solid")? {
        PropertyValue::BoolValue(solid) => Some(*solid),
        PropertyValue::StringValue(text) => text.trim().to_lowercase().parse().ok(),
        _ => None,
    }
}

/// In any letter case.
fn property<'a>(properties: &'a Properties, name: &str) -> Option<&'a PropertyValue> {
    let matching = properties.iter();
    let matching = matching.filter(|(key, _)| key.eq_ignore_ascii_case(name));
    matching.max_by_key(|(key, _)| *key).map(|(_, value)| value)
}
