//! Joining tiles into one surface, in which their borders are edges like any other.

use std::sync::Arc;

use keel::glam::{DVec2, IVec2};
use keel::prelude::*;

use super::surface::{Edge, NONE, Polygon, Surface, Zone};
use crate::bake::{Recipe, Side, Tile};

/// An edge on a tile's border.
#[derive(Clone, Copy)]
struct Border {
    /// The axis along which it runs, and where it is on the other.
    line: (usize, i32),
    span: [i32; 2],
    rising: bool,
    edge: u32,
}

/// A stretch that an edge on a border shares with one of the next tile.
struct Seam {
    edge: u32,
    /// How far along the edge it starts, which puts an edge's seams in order.
    offset: i32,
    ends: [DVec2; 2],
    /// The same in both halves of the seam.
    id: usize,
}

impl Surface {
    /// Each tile comes with the cell at which it starts.
    pub fn stitch(recipe: Recipe, tiles: Vec<(IVec2, Arc<Tile>)>) -> Self {
        let polygons = tiles.iter().flat_map(|(_, tile)| &tile.polygons);
        let mut volumes: Vec<_> = polygons
            .map(|polygon| polygon.volume)
            .filter(|volume| *volume != Entity::NONE)
            .collect();
        volumes.sort_unstable();
        volumes.dedup();
        let mut surface = Self {
            recipe,
            volumes,
            ..Self::default()
        };
        let sides = tiles.iter().map(|(_, tile)| tile.sides.len());
        surface.edges.reserve(sides.sum());
        let mut borders = Vec::new();
        for (origin, tile) in tiles {
            surface.add_tile(origin, tile, &mut borders);
        }
        let seams = surface.find_seams(borders);
        surface.sew(seams);
        surface.find_corners();
        surface.find_zones();
        surface.plant();
        surface
    }

    fn add_tile(&mut self, origin: IVec2, tile: Arc<Tile>, borders: &mut Vec<Border>) {
        let (base, mut rest) = (self.edges.len() as u32, &tile.sides[..]);
        let vertex = |side: &Side| origin + side.start();
        for source in &tile.polygons {
            let sides;
            (sides, rest) = rest.split_at(source.sides.into());
            let (first, polygon) = (self.edges.len() as u32, self.polygons.len() as u32);
            for (index, side) in sides.iter().enumerate() {
                let next = (index + 1) % sides.len();
                let (start, end) = (vertex(side), vertex(&sides[next]));
                if side.twin == Side::BORDER {
                    let axis = usize::from(start.x == end.x);
                    borders.push(Border {
                        line: (axis, start[1 - axis]),
                        span: [start.min(end)[axis], start.max(end)[axis]],
                        rising: start[axis] < end[axis],
                        edge: self.edges.len() as u32,
                    });
                }
                let twin = if side.twin < Side::BORDER {
                    base + side.twin
                } else {
                    NONE
                };
                let (start, next) = (start.as_dvec2(), first + next as u32);
                self.edges.push(Edge {
                    start,
                    polygon,
                    next,
                    twin,
                    corner: NONE,
                });
            }
            self.polygons.push(Polygon {
                edges: first..self.edges.len() as u32,
                area: self
                    .volumes
                    .binary_search(&source.volume)
                    .map_or(0, |index| index as u32 + 1),
                zone: NONE,
                tile: self.tiles.len() as u32,
                ground: source.ground,
                dead_end: false,
                low: source.low,
                high: source.high,
            });
        }
        self.tiles.push((origin, tile));
    }

    fn find_seams(&self, mut borders: Vec<Border>) -> Vec<Seam> {
        borders.sort_unstable_by_key(|border| (border.line, border.span, border.edge));
        let mut seams = Vec::new();
        for (index, one) in borders.iter().enumerate() {
            let later = borders[index + 1..].iter();
            let overlapping =
                later.take_while(|other| other.line == one.line && other.span[0] < one.span[1]);
            for other in overlapping.filter(|other| other.rising != one.rising) {
                let span = [other.span[0], other.span[1].min(one.span[1])];
                let (axis, position) = one.line;
                let ends = span.map(|along| {
                    IVec2::from(if axis == 0 {
                        [along, position]
                    } else {
                        [position, along]
                    })
                    .as_dvec2()
                });
                let height = |border: &Border| {
                    self.height(self.edge(border.edge).polygon, ends[0].midpoint(ends[1]))
                };
                if (height(one) - height(other)).abs() > self.recipe.seam_height() {
                    continue;
                }
                let id = seams.len() / 2;
                seams.extend(
                    [one, other].map(|&Border { edge, rising, .. }| match rising {
                        true => Seam {
                            edge,
                            offset: span[0],
                            ends,
                            id,
                        },
                        false => Seam {
                            edge,
                            offset: -span[1],
                            ends: [ends[1], ends[0]],
                            id,
                        },
                    }),
                );
            }
        }
        seams.sort_unstable_by_key(|seam| (seam.edge, seam.offset, seam.id));
        seams
    }

    /// Cuts each edge on a border into its seams, and walls for what is left.
    fn sew(&mut self, seams: Vec<Seam>) {
        let room = Vec::with_capacity(self.edges.len() + 2 * seams.len());
        let old = std::mem::replace(&mut self.edges, room);
        let (mut moved, mut halves) = (Vec::with_capacity(old.len()), Vec::new());
        let mut seams = seams.iter().peekable();
        for (polygon, shape) in (0..).zip(&mut self.polygons) {
            let first = self.edges.len() as u32;
            let mut push = |start, twin| {
                let next = self.edges.len() as u32 + 1;
                self.edges.push(Edge {
                    start,
                    polygon,
                    next,
                    twin,
                    corner: NONE,
                });
                next - 1
            };
            for index in shape.edges.clone() {
                let edge = &old[index as usize];
                let (mut reached, end) = (edge.start, old[edge.next as usize].start);
                while let Some(seam) = seams.next_if(|seam| seam.edge == index) {
                    let gap = (seam.ends[0] - reached).dot(end - edge.start);
                    if gap > 0.0 {
                        push(reached, NONE);
                    }
                    if gap >= 0.0 {
                        halves.push((seam.id, push(seam.ends[0], NONE)));
                        reached = seam.ends[1];
                    }
                }
                moved.push(if reached == end {
                    NONE
                } else {
                    push(reached, edge.twin)
                });
            }
            shape.edges = first..self.edges.len() as u32;
            self.edges[shape.edges.end as usize - 1].next = first;
        }
        for edge in self.edges.iter_mut().filter(|edge| edge.twin != NONE) {
            edge.twin = moved[edge.twin as usize];
        }
        halves.sort_unstable();
        for pair in halves.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            self.edges[pair[0].1 as usize].twin = pair[1].1;
            self.edges[pair[1].1 as usize].twin = pair[0].1;
        }
    }

    fn find_zones(&mut self) {
        for seed in 0..self.polygons.len() as u32 {
            if self.polygon(seed).zone == NONE {
                self.flood_zone(seed);
                self.zones.push(Zone {
                    area: self.polygon(seed).area,
                    root: NONE,
                    neighbours: Vec::new(),
                });
            }
        }
        for edge in &self.edges {
            let zone = self.polygon(edge.polygon).zone;
            let other = self
                .across(edge)
                .map_or(zone, |other| self.polygon(other).zone);
            let neighbours = &mut self.zones[zone as usize].neighbours;
            if other != zone && !neighbours.contains(&other) {
                neighbours.push(other);
            }
        }
    }

    fn flood_zone(&mut self, seed: u32) {
        let (zone, area) = (self.zones.len() as u32, self.polygon(seed).area);
        let (mut members, mut done) = (vec![seed], 0);
        self.polygons[seed as usize].zone = zone;
        while let Some(&polygon) = members.get(done) {
            done += 1;
            let mut ways = 0;
            for edge in self.polygon(polygon).edges.clone() {
                let Some(other) = self.across(self.edge(edge)) else {
                    continue;
                };
                ways += 1;
                let shape = &mut self.polygons[other as usize];
                if shape.zone == NONE && shape.area == area {
                    shape.zone = zone;
                    members.push(other);
                }
            }
            self.polygons[polygon as usize].dead_end = ways == 1;
        }
    }
}
