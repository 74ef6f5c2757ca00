//! The glyph atlas: one picture that holds every glyph in use, and grows as more come.

use std::collections::HashMap;
use std::ops::Range;

use cosmic_text::{CacheKey, CacheKeyFlags, SubpixelBin, SwashCache, SwashContent, Weight};
use image::{GrayImage, imageops};
use keel::glam::{IVec2, UVec2};

use super::field::{self, FIELD_EM, SPREAD};
use super::typeface::{Glyph, Typeface};

const FIRST_SIDE: u32 = 256;
/// Holds about 2,000 Chinese characters as fields, or 20,000 at 24 pixels.
const MAX_SIDE: u32 = 4096;

/// How a glyph is kept.
#[derive(Clone, Copy)]
pub enum Form {
    /// As a distance field, for any size and angle.
    Field,
    /// As coverage, for one size in pixels, with its pen a part of a pixel to the right.
    Pixels { size: f32, shift: SubpixelBin },
}

/// A glyph's place in the atlas.
#[derive(Clone, Copy)]
pub struct Cell {
    pub start: UVec2,
    pub size: UVec2,
    /// Its top left from the pen, in texels.
    pub corner: IVec2,
}

pub struct Atlas {
    pub picture: GrayImage,
    /// The rows that have changed since the GPU's copy was made.
    pub changed: Option<Range<u32>>,
    /// Whether a glyph has been left out for want of room.
    pub overflowed: bool,
    /// Unset for a glyph with no ink.
    cells: HashMap<(u32, CacheKey), Option<Cell>>,
    shelves: Vec<Shelf>,
    rasteriser: SwashCache,
}

/// A row of glyphs of about one height.
struct Shelf {
    free: UVec2,
    height: u32,
}

impl Default for Atlas {
    fn default() -> Self {
        Self {
            picture: GrayImage::new(FIRST_SIDE, FIRST_SIDE),
            changed: Some(0..FIRST_SIDE),
            overflowed: false,
            cells: HashMap::new(),
            shelves: Vec::new(),
            rasteriser: SwashCache::new(),
        }
    }
}

impl Atlas {
    pub fn cell(&mut self, typeface: &mut Typeface, glyph: &Glyph, form: Form) -> Option<Cell> {
        let (size, x_bin, flags) = match form {
            Form::Field => (FIELD_EM, SubpixelBin::Zero, CacheKeyFlags::DISABLE_HINTING),
            Form::Pixels { size, shift } => (size, shift, CacheKeyFlags::empty()),
        };
        let key = CacheKey {
            font_id: glyph.font,
            glyph_id: glyph.index,
            font_size_bits: size.to_bits(),
            x_bin,
            y_bin: SubpixelBin::Zero,
            font_weight: Weight::NORMAL,
            flags,
        };
        if let Some(known) = self.cells.get(&(typeface.serial, key)) {
            return *known;
        }
        let drawn = self.rasterise(typeface, key, form);
        let cell = drawn.and_then(|(ink, corner)| self.insert(&ink, corner));
        self.cells.insert((typeface.serial, key), cell);
        cell
    }

    fn rasterise(
        &mut self,
        Typeface { fonts, .. }: &mut Typeface,
        key: CacheKey,
        form: Form,
    ) -> Option<(GrayImage, IVec2)> {
        let image = self.rasteriser.get_image_uncached(fonts, key)?;
        let (at, mut coverage) = (image.placement, image.data);
        if image.content == SwashContent::Color {
            coverage = coverage.into_iter().skip(3).step_by(4).collect();
        }
        let coverage = GrayImage::from_raw(at.width, at.height, coverage)?;
        let corner = IVec2::new(at.left, -at.top);
        match form {
            _ if at.width == 0 || at.height == 0 => None,
            Form::Pixels { .. } => Some((coverage, corner)),
            Form::Field => {
                let outline = self.rasteriser.get_outline_commands_uncached(fonts, key)?;
                Some((
                    field::of(&outline, &coverage, corner),
                    corner - SPREAD as i32,
                ))
            }
        }
    }

    fn insert(&mut self, ink: &GrayImage, corner: IVec2) -> Option<Cell> {
        let size = UVec2::from(ink.dimensions());
        let start = loop {
            match self.reserve(size) {
                Some(start) => break start,
                None => self.grow()?,
            }
        };
        imageops::replace(&mut self.picture, ink, start.x.into(), start.y.into());
        let rows = self.changed.get_or_insert(start.y..start.y);
        *rows = rows.start.min(start.y)..rows.end.max(start.y + size.y);
        Some(Cell {
            start,
            size,
            corner,
        })
    }

    fn reserve(&mut self, size: UVec2) -> Option<UVec2> {
        let (side, height) = (self.picture.width(), size.y.next_multiple_of(8));
        let fits = |shelf: &Shelf| shelf.height == height && shelf.free.x + size.x <= side;
        if !self.shelves.iter().any(fits) {
            let top = self.shelves.last().map_or(0, |s| s.free.y + s.height);
            let free = UVec2::new(0, top);
            let room = top + height <= side && size.x <= side;
            self.shelves.extend(room.then_some(Shelf { free, height }));
        }
        let shelf = self.shelves.iter_mut().find(|shelf| fits(shelf))?;
        let start = shelf.free;
        shelf.free.x += size.x;
        Some(start)
    }

    /// Doubles the side. Glyphs keep their places, and each shelf gets longer.
    fn grow(&mut self) -> Option<()> {
        let side = self.picture.width() * 2;
        self.overflowed |= side > MAX_SIDE;
        let mut larger = (side <= MAX_SIDE).then(|| GrayImage::new(side, side))?;
        imageops::replace(&mut larger, &self.picture, 0, 0);
        self.picture = larger;
        Some(())
    }
}
