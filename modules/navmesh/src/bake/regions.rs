//! Stretches of ground that are of one area, and that never lie above themselves.

use super::voxels::{STEPS, Span, Voxels};
use super::{NONE, TILE};

pub struct Regions {
    /// The region of each span, or `NONE`.
    pub of: Vec<u32>,
    /// The spans of each region in turn.
    members: Vec<u32>,
    /// Where each region starts in `members`, and where the last ends.
    starts: Vec<usize>,
}

/// For each cell of the tile and one more round it, the last region to cover it, and its span.
struct Claims(Vec<(u32, u32)>);

impl Claims {
    fn index(cell: keel::glam::IVec2) -> usize {
        ((cell.y + 1) * (TILE + 2) + cell.x + 1) as usize
    }

    /// Whether a region that took a span would still be a plain shape when seen from above.
    fn fits(&self, region: u32, span: &Span) -> bool {
        let joins = |way: usize| {
            let (owner, neighbour) = self.0[Self::index(span.cell + STEPS[way])];
            owner != region || neighbour == span.links[way]
        };
        self.0[Self::index(span.cell)].0 != region && (0..4).all(joins)
    }
}

impl Regions {
    pub fn new(voxels: &Voxels) -> Self {
        let mut regions = Self {
            of: vec![NONE; voxels.spans.len()],
            members: Vec::new(),
            starts: vec![0],
        };
        let mut claims = Claims(vec![(NONE, NONE); ((TILE + 2) * (TILE + 2)) as usize]);
        for (seed, span) in (0..).zip(&voxels.spans) {
            if regions.of[seed as usize] == NONE && span.open && span.in_tile() {
                regions.flood(seed, &voxels.spans, &mut claims);
            }
        }
        regions
    }

    fn flood(&mut self, seed: u32, spans: &[Span], claims: &mut Claims) {
        let (region, volume, mut done) = (
            self.count(),
            spans[seed as usize].volume,
            self.members.len(),
        );
        let mut candidates = [seed, NONE, NONE, NONE];
        loop {
            for index in candidates {
                if self.of.get(index as usize) != Some(&NONE) {
                    continue;
                }
                let span = &spans[index as usize];
                if span.open && span.volume == volume && span.in_tile() && claims.fits(region, span)
                {
                    claims.0[Claims::index(span.cell)] = (region, index);
                    self.of[index as usize] = region;
                    self.members.push(index);
                }
            }
            let Some(&next) = self.members.get(done) else {
                break;
            };
            (candidates, done) = (spans[next as usize].links, done + 1);
        }
        self.starts.push(self.members.len());
    }

    pub fn count(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    pub fn spans(&self, region: u32) -> &[u32] {
        &self.members[self.starts[region as usize]..self.starts[region as usize + 1]]
    }
}
