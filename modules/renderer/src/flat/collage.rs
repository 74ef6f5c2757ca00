//! All the quads of a picture, in the order in which they cover each other.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use keel::glam::{Affine3A, Mat3};
use keel::prelude::*;

use super::pictures::Picture;
use super::quad::{EVERY_MIPMAP, Quad, SMOOTH};
use super::tiles::Cells;
use crate::frame::Frame;
use crate::library::target_name;

/// As many as fit in the smallest buffer that a device may have as its limit.
const MAX_QUADS: usize = 3_000_000;

/// What a quad is drawn on. Only the world's quads are in metres; the others are in clip space.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sheet {
    World,
    Hud,
    Canvas(Entity),
}

/// What a quad is filled with. Quads of one fill are drawn together.
pub enum Fill {
    Tiles(Picture, Rc<Cells>),
    /// With whether it has a background.
    Canvas(Picture, bool),
    Sprite(Picture),
    Shape,
}

impl Fill {
    pub fn picture(&self) -> Option<&Picture> {
        match self {
            Self::Tiles(picture, _) | Self::Canvas(picture, _) | Self::Sprite(picture) => {
                Some(picture)
            }
            Self::Shape => None,
        }
    }

    /// Whether it shows the texture `render:TARGET`. Nothing can be drawn into a texture it shows.
    pub fn shows(&self, target: &str) -> bool {
        let shown = self.picture().and_then(Picture::target);
        shown.is_some_and(|shown| shown == target_name(target))
    }

    /// Its order among those of one layer and depth.
    fn precedence(&self) -> (u8, &str) {
        match self {
            Self::Tiles(..) => (0, ""),
            Self::Canvas(..) => (1, ""),
            Self::Sprite(picture) => (2, &picture.asset.0),
            Self::Shape => (3, ""),
        }
    }
}

/// Whose a quad is, and where it goes.
#[derive(Clone, Copy)]
pub struct Owner {
    pub entity: Entity,
    pub position: Vec3,
    pub layer: i32,
    pub canvas: Option<Entity>,
}

/// A quad's place in the order, which is that of these fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mark {
    sheet: Sheet,
    layer: i32,
    nearness: i32,
    precedence: u32,
    entity: Entity,
    quad: u32,
    fill: u32,
}

/// Quads that one call draws.
pub struct Run<'a> {
    pub fill: &'a Fill,
    /// The fill's position in [`Collage::fills`].
    pub number: usize,
    pub quads: Range<u32>,
    collage: &'a Collage,
}

impl Run<'_> {
    /// Whether each quad shows all of a picture, once and smoothly, as a sampler does by itself.
    pub fn is_whole(&self) -> bool {
        let mut quads = self.quads.clone().map(|at| self.collage.quad(at).1);
        quads.all(|quad| quad.form == EVERY_MIPMAP | SMOOTH && quad.extent == [1.0; 2])
    }

    /// Whether any of it needs mipmaps. See [`Quad::is_shrunk`].
    pub fn is_shrunk(&self, to_pixels: &Mat3) -> bool {
        let mut quads = self.quads.clone().map(|at| self.collage.quad(at).1);
        quads.any(|quad| match (self.fill, quad.region) {
            (Fill::Shape, _) => false,
            (Fill::Tiles(..), [width, height, ..]) | (_, [.., width, height]) => {
                quad.is_shrunk(Vec2::new(width, height), to_pixels)
            }
        })
    }
}

#[derive(Default)]
pub struct Collage {
    pub fills: Vec<Fill>,
    /// From the world to each canvas's clip space.
    pub canvases: BTreeMap<Entity, Affine3A>,
    /// Toward the primary camera.
    backward: Vec3,
    quads: Vec<Quad>,
    marks: Vec<Mark>,
    runs: Vec<Range<u32>>,
}

impl Collage {
    pub fn clear(&mut self, frame: &Frame) {
        let primary = (frame.views.iter()).find(|view| view.camera.target.is_empty());
        self.backward = primary.map_or(Vec3::Z, |view| -view.forward());
        self.fills.clear();
        self.canvases.clear();
        self.quads.clear();
        self.marks.clear();
        self.runs.clear();
    }

    pub fn add_fill(&mut self, fill: Fill) -> u32 {
        self.fills.push(fill);
        self.fills.len() as u32 - 1
    }

    /// Adds a quad of the world, unless it is for a canvas that is not there.
    pub fn add(&mut self, owner: &Owner, fill: u32, quad: Quad) {
        let Some(canvas) = owner.canvas else {
            let nearness = owner.position.dot(self.backward);
            return self.mark(Sheet::World, owner, nearness, fill, quad);
        };
        let canvas = match canvas {
            Entity::NONE => owner.entity,
            other => other,
        };
        if let Some(space) = self.canvases.get(&canvas) {
            let quad = quad.moved(space);
            self.mark(Sheet::Canvas(canvas), owner, owner.position.z, fill, quad);
        }
    }

    pub fn add_to_hud(&mut self, owner: &Owner, fill: u32, quad: Quad) {
        self.mark(Sheet::Hud, owner, 0.0, fill, quad);
    }

    fn mark(&mut self, sheet: Sheet, owner: &Owner, nearness: f32, fill: u32, quad: Quad) {
        if self.quads.len() == MAX_QUADS || quad.color[3] == 0 {
            return;
        }
        // Adding zero turns -0 into 0, and the shifts make the bits sort as the numbers do.
        let bits = (nearness + 0.0).to_bits().cast_signed();
        self.marks.push(Mark {
            sheet,
            layer: owner.layer,
            nearness: bits ^ ((bits >> 31) & i32::MAX),
            precedence: 0,
            entity: owner.entity,
            quad: self.quads.len() as u32,
            fill,
        });
        self.quads.push(quad);
    }

    pub fn sort(&mut self) {
        let mut order: Vec<_> = self.fills.iter().map(Fill::precedence).collect();
        order.sort_unstable();
        let rank = |fill: &Fill| order.partition_point(|other| *other < fill.precedence()) as u32;
        let ranks: Vec<u32> = self.fills.iter().map(rank).collect();
        for mark in &mut self.marks {
            mark.precedence = ranks[mark.fill as usize];
        }
        self.marks.sort();
        let mut end = 0;
        let runs = (self.marks).chunk_by(|a, b| a.fill == b.fill && a.sheet == b.sheet);
        self.runs.extend(runs.map(|run| {
            let start = end;
            end += run.len() as u32;
            start..end
        }));
    }

    /// From the bottom up.
    pub fn quads(&self) -> impl ExactSizeIterator<Item = &Quad> {
        (self.marks.iter()).map(|mark| &self.quads[mark.quad as usize])
    }

    /// The quad at a position of a [`Run`], and whose it is.
    pub fn quad(&self, position: u32) -> (Entity, &Quad) {
        let mark = &self.marks[position as usize];
        (mark.entity, &self.quads[mark.quad as usize])
    }

    /// From the bottom up.
    pub fn runs(&self, sheet: Sheet) -> impl DoubleEndedIterator<Item = Run<'_>> {
        let first = |quads: &Range<u32>| &self.marks[quads.start as usize];
        let start = self.runs.partition_point(|run| first(run).sheet < sheet);
        let end = self.runs.partition_point(|run| first(run).sheet <= sheet);
        self.runs[start..end].iter().map(move |quads| {
            let number = first(quads).fill as usize;
            Run {
                fill: &self.fills[number],
                number,
                quads: quads.clone(),
                collage: self,
            }
        })
    }
}
