//! The edges of regions: traced along the voxels, then straightened without changing what they enclose.

use keel::glam::IVec2;

use super::regions::Regions;
use super::voxels::Voxels;
use super::{NONE, TILE};

/// What lies beyond an edge is a region, a wall, or this plus the direction of the next tile.
const BORDER: u32 = NONE - 4;
const WALL: u32 = NONE;
/// The corner of a cell at which its side in each direction starts, with the cell on the left.
const STARTS: [IVec2; 4] = [IVec2::Y, IVec2::ONE, IVec2::X, IVec2::ZERO];
/// Straying towards a wall counts this many times, as it takes from an agent's clearance.
const CAUTION: f32 = 1.7;
/// An island of fewer cells is noise.
const SPECK: usize = 9;

pub fn is_border(beyond: u32) -> bool {
    (BORDER..WALL).contains(&beyond)
}

pub struct Outline {
    pub region: u32,
    /// Its spans that are on an edge.
    pub rim: Vec<u32>,
    /// Round the region and round each hole: each corner, and what lies beyond the side that starts there.
    loops: Vec<Vec<(IVec2, u32)>>,
}

/// A straight edge, with its region on the left.
#[derive(Clone, Copy)]
pub struct Segment {
    pub from: IVec2,
    pub to: IVec2,
    pub beyond: u32,
}

pub fn trace(voxels: &Voxels, regions: &Regions) -> Vec<Outline> {
    let beyond = |span: u32, way: usize| {
        let next = voxels.spans[span as usize].links[way] as usize;
        match regions.of.get(next) {
            Some(&NONE) if voxels.spans[next].open => BORDER + way as u32,
            Some(&region) => region,
            None => WALL,
        }
    };
    let mut walked = vec![[false; 4]; voxels.spans.len()];
    let outline = |region: u32| {
        let (mut rim, mut loops) = (Vec::new(), Vec::new());
        for &first in regions.spans(region) {
            for first_way in (0..4).filter(|way| beyond(first, *way) != region) {
                let (mut span, mut way, mut corners) = (first, first_way, Vec::new());
                while !std::mem::replace(&mut walked[span as usize][way], true) {
                    if beyond(span, way) == region {
                        (span, way) = (voxels.spans[span as usize].links[way], (way + 1) % 4);
                    } else {
                        corners.push((
                            voxels.spans[span as usize].cell + STARTS[way],
                            beyond(span, way),
                        ));
                        rim.push(span);
                        way = (way + 3) % 4;
                    }
                }
                loops.extend((!corners.is_empty()).then_some(corners));
            }
        }
        let alone = || loops.iter().flatten().all(|(_, beyond)| *beyond == WALL);
        (regions.spans(region).len() >= SPECK || !alone()).then_some(Outline { region, rim, loops })
    };
    (0..regions.count()).filter_map(outline).collect()
}

/// The corners that stay. One that stays in one outline stays in all, so neighbours agree.
struct Kept {
    corners: Vec<bool>,
    grew: bool,
}

impl Kept {
    fn has(&self, at: IVec2) -> bool {
        self.corners[(at.y * (TILE + 1) + at.x) as usize]
    }

    fn add(&mut self, at: IVec2) {
        self.grew |=
            !std::mem::replace(&mut self.corners[(at.y * (TILE + 1) + at.x) as usize], true);
    }
}

/// The corners of a loop from one that stays to the next, which may be past the loop's end.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    corners: &'a [(IVec2, u32)],
    first: usize,
    last: usize,
}

impl Stretch<'_> {
    fn at(&self, index: usize) -> IVec2 {
        self.corners[if index < self.corners.len() {
            index
        } else {
            index - self.corners.len()
        }]
        .0
    }

    fn segment(&self) -> Segment {
        Segment {
            from: self.at(self.first),
            to: self.at(self.last),
            beyond: self.corners[self.first % self.corners.len()].1,
        }
    }

    /// The corner that is furthest from the segment, if any is off it, and its distance.
    fn furthest(&self) -> Option<(f32, usize)> {
        let (from, along) = (
            self.at(self.first).as_vec2(),
            (self.at(self.last) - self.at(self.first)).as_vec2(),
        );
        let is_wall = self.segment().beyond == WALL;
        let mut furthest = (1e-6, None);
        for index in self.first + 1..self.last {
            let offset = self.at(index).as_vec2() - from;
            let share = (offset.dot(along) / along.length_squared().max(1.0)).clamp(0.0, 1.0);
            let cuts_in = is_wall && along.perp_dot(offset) > 0.0;
            let distance = (offset - along * share).length_squared()
                * if cuts_in { CAUTION * CAUTION } else { 1.0 };
            if distance > furthest.0 {
                furthest = (distance, Some(index));
            }
        }
        furthest.1.map(|index| (furthest.0.sqrt(), index))
    }

    /// Keeps corners until none strays too far, as Douglas and Peucker do.
    fn refine(self, stray: f32, kept: &mut Kept) {
        if let Some((_, middle)) = self.furthest().filter(|(distance, _)| *distance > stray) {
            kept.add(self.at(middle));
            Self {
                last: middle,
                ..self
            }
            .refine(stray, kept);
            Self {
                first: middle,
                ..self
            }
            .refine(stray, kept);
        }
    }

    /// Whether straightening the stretch would touch a point, or move past it.
    fn sweeps(&self, point: IVec2, stray: f32) -> bool {
        let Segment { from, to, .. } = self.segment();
        let (side, reach) = ((to - from).perp_dot(point - from), stray.ceil() as i32);
        let near =
            point.cmpge(from.min(to) - reach).all() && point.cmple(from.max(to) + reach).all();
        if !near || point == from || point == to {
            return false;
        }
        let passes = |a: IVec2, b: IVec2| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0) == (b.y > a.y)
        };
        let crossings = (self.first..self.last)
            .filter(|index| passes(self.at(*index), self.at(index + 1)))
            .count();
        side == 0 && (point - from).dot(point - to) < 0 || (crossings % 2 == 1) != passes(to, from)
    }
}

impl Outline {
    fn stretches(&self, kept: &Kept) -> Vec<Stretch<'_>> {
        let mut stretches = Vec::new();
        for corners in &self.loops {
            let staying: Vec<_> = (0..corners.len())
                .filter(|index| kept.has(corners[*index].0))
                .collect();
            let lasts = staying[1..]
                .iter()
                .copied()
                .chain([staying[0] + corners.len()]);
            stretches.extend(staying.iter().zip(lasts).map(|(&first, last)| Stretch {
                corners,
                first,
                last,
            }));
        }
        stretches
    }

    /// Keeps the corners at which what lies beyond changes, or else two far ends of the loop.
    fn anchor(&self, kept: &mut Kept) {
        for corners in &self.loops {
            let pairs = corners.iter().zip(corners.iter().cycle().skip(1));
            let changes: Vec<_> = pairs
                .filter(|(before, after)| before.1 != after.1)
                .map(|(_, after)| after.0)
                .collect();
            let points = || {
                corners
                    .iter()
                    .map(|(at, _)| at.to_array())
                    .filter(|_| changes.is_empty())
            };
            let ends = points()
                .min()
                .into_iter()
                .chain(points().max())
                .map(IVec2::from);
            changes
                .iter()
                .copied()
                .chain(ends)
                .for_each(|at| kept.add(at));
        }
    }

    /// Keeps more corners where segments would cross, coincide or cut a hole out of the region.
    fn untangle(&self, stray: f32, kept: &mut Kept) {
        let stretches = self.stretches(kept);
        let segments: Vec<_> = stretches.iter().map(Stretch::segment).collect();
        for (stretch, own) in stretches.iter().zip(&segments) {
            let clashes = |other: &Segment| {
                (other.from, other.to) == (own.to, own.from) || stretch.sweeps(other.from, stray)
            };
            if let Some((_, middle)) = stretch.furthest().filter(|_| segments.iter().any(clashes)) {
                kept.add(stretch.at(middle));
            }
        }
    }
}

/// The segments of each outline, which stray no further than this many cells from it.
pub fn simplify(outlines: &[Outline], stray: f32) -> Vec<Vec<Segment>> {
    let mut kept = Kept {
        corners: vec![false; ((TILE + 1) * (TILE + 1)) as usize],
        grew: false,
    };
    outlines
        .iter()
        .for_each(|outline| outline.anchor(&mut kept));
    while std::mem::take(&mut kept.grew) {
        for outline in outlines {
            outline
                .stretches(&kept)
                .into_iter()
                .for_each(|stretch| stretch.refine(stray, &mut kept));
        }
        if !kept.grew {
            outlines
                .iter()
                .for_each(|outline| outline.untangle(stray, &mut kept));
        }
    }
    outlines
        .iter()
        .map(|outline| {
            outline
                .stretches(&kept)
                .iter()
                .map(Stretch::segment)
                .collect()
        })
        .collect()
}
