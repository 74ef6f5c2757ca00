//! Wavefront OBJ. tobj reads a plain dialect and names no lines, so the file is first checked and
//! rewritten in that dialect.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use keel::glam::{DMat4, Vec2, Vec3};
use keel::standard::assets::{Import, Model};
use keel::{Color, Error, Result};

use super::assembly::{Assembly, Piece, Vertex, check_triangles};
use super::mtl::{Surface, Surfaces};
use super::polygon::{MAX_CORNERS, triangulate};
use super::statement::{Statement, decode, number, statements};

/// What a face's corner names, in the order of `1/2/3`.
const LISTS: [&str; 3] = ["vertex", "texture coordinate", "normal"];

pub fn import(import: &Import) -> Result<Model> {
    let text = decode(import.bytes());
    let (libraries, totals) = survey(&text);
    let surfaces = Surfaces::read(import, &libraries)?;
    let mut plain = Plain {
        totals,
        ..Plain::default()
    };
    for statement in statements(&text) {
        (plain.add(&statement)).map_err(|cause| statement.fault(import.path(), cause))?;
    }
    let options = tobj::LoadOptions {
        single_index: true,
        ..tobj::LoadOptions::default()
    };
    let (vertices, faces) = (plain.vertices.as_bytes(), plain.faces.as_bytes());
    let mut reader = std::io::Read::chain(vertices, faces);
    let (groups, _) = tobj::load_obj_buf(&mut reader, &options, |_| Ok(Default::default()))?;
    let slots = plain.slots.iter();
    let used: BTreeMap<usize, Surface> = slots
        .map(|(name, slot)| (*slot, surfaces.get(import, name)))
        .collect();
    // Scanners write colours up to 255.
    let white = if plain.brightest > 2.0 { 255.0 } else { 1.0 };
    let mut assembly = Assembly::new();
    for (group, slot) in groups.iter().zip(plain.groups) {
        let piece = piece(&group.mesh, &used[&slot], white);
        assembly.add(piece, DMat4::IDENTITY, slot)?;
    }
    assembly.finish(|slot| Ok(used[&slot].clone().into_material()))
}

/// What a face may use before the file has given it: the material libraries, and the length of
/// each of the [`LISTS`].
fn survey(text: &str) -> (Vec<String>, [i64; 3]) {
    let (mut libraries, mut totals) = (Vec::new(), [0; 3]);
    let mut seen = BTreeSet::from([String::new()]);
    for statement in statements(text) {
        match &*statement.keyword() {
            "v" => totals[0] += 1,
            "vt" => totals[1] += 1,
            "vn" => totals[2] += 1,
            "mtllib" if seen.insert(statement.name().to_owned()) => {
                libraries.push(statement.name().to_owned());
            }
            _ => {}
        }
    }
    (libraries, totals)
}

/// The file as tobj reads it. Each group has one material, and corners of one form.
#[derive(Default)]
struct Plain {
    vertices: String,
    faces: String,
    /// How long each of the [`LISTS`] is so far, and in the end.
    counts: [i64; 3],
    totals: [i64; 3],
    triangles: usize,
    /// The brightest channel of any vertex's colour.
    brightest: f32,
    /// The materials that faces use, each with its number.
    slots: BTreeMap<String, usize>,
    material: String,
    /// Each group's slot.
    groups: Vec<usize>,
    /// Which lists the corners of the open group name.
    form: Option<[bool; 3]>,
}

impl Plain {
    fn add(&mut self, statement: &Statement) -> Result<()> {
        match &*statement.keyword() {
            "v" => self.position(statement)?,
            "vt" => self.attribute(statement, 1, "vt", 1)?,
            "vn" => self.attribute(statement, 2, "vn", 3)?,
            "f" => self.face(statement)?,
            "usemtl" if statement.name() != self.material => {
                (self.material, self.form) = (statement.name().to_owned(), None);
            }
            _ => {}
        }
        Ok(())
    }

    fn position(&mut self, statement: &Statement) -> Result<()> {
        let words: Vec<&str> = statement.words().take(6).collect();
        let numbers = words.iter().map(|word| number(word));
        let numbers = numbers.collect::<Result<Vec<f32>>>()?;
        if words.len() < 3 {
            let found = words.len();
            return Err(Error::invalid(format_args!(
                "`v` takes 3 numbers, found {found}"
            )));
        }
        // tobj needs a colour on every vertex or on none, so -1 stands for none.
        let mut color = &["-1"; 3][..];
        if let [_, _, _, red, green, blue] = numbers[..] {
            self.brightest = self.brightest.max(red).max(green).max(blue);
            color = &words[3..];
        }
        write_line(
            &mut self.vertices,
            "v",
            words[..3].iter().chain(color).copied(),
        );
        self.counts[0] += 1;
        Ok(())
    }

    fn attribute(
        &mut self,
        statement: &Statement,
        list: usize,
        keyword: &str,
        least: usize,
    ) -> Result<()> {
        let found = statement.words().count();
        if found < least {
            let cause = format!("`{keyword}` takes {least} or more numbers, found {found}");
            return Err(Error::invalid(cause));
        }
        // Exporters write `nan` for faces without area, and such values are replaced later.
        for word in statement.words().filter(|w| w.parse::<f32>().is_err()) {
            number(word)?;
        }
        write_line(
            &mut self.vertices,
            keyword,
            statement.words().chain(["0"]).take(3),
        );
        self.counts[list] += 1;
        Ok(())
    }

    fn face(&mut self, statement: &Statement) -> Result<()> {
        let corners = statement.words().take(MAX_CORNERS + 1);
        let corners = (corners.map(|word| self.corner(word))).collect::<Result<Vec<_>>>()?;
        if corners.len() > MAX_CORNERS {
            let cause = format!("a face is past the limit of {MAX_CORNERS} corners");
            return Err(Error::invalid(cause));
        }
        if corners.len() < 3 {
            let found = corners.len();
            return Err(Error::invalid(format_args!(
                "a face takes 3 or more corners, found {found}"
            )));
        }
        self.triangles += corners.len() - 2;
        check_triangles(self.triangles)?;
        let form = [0, 1, 2].map(|list| corners.iter().all(|corner| corner[list] != 0));
        if self.form.replace(form) != Some(form) {
            let next = self.slots.len();
            let slot = *self.slots.entry(self.material.clone()).or_insert(next);
            self.groups.push(slot);
            self.faces.push_str("g\n");
        }
        self.faces.push('f');
        for corner in corners {
            for (list, separator) in [' ', '/', '/'].into_iter().enumerate() {
                self.faces.push(separator);
                if form[list] {
                    write!(self.faces, "{}", corner[list])?;
                }
            }
        }
        self.faces.push('\n');
        Ok(())
    }

    /// A corner's position in each list, from one; zero for none.
    fn corner(&self, word: &str) -> Result<[i64; 3]> {
        let malformed = || format!("expected a corner such as 1 or 1/2/3, found `{word:.40}`");
        let mut corner = [0; 3];
        for (list, text) in word.splitn(3, '/').enumerate() {
            let (count, total) = (self.counts[list], self.totals[list]);
            if list > 0 && (total == 0 || text.is_empty() || text == "0") {
                continue;
            }
            let index: i64 = text.parse().map_err(|_| Error::invalid(malformed()))?;
            corner[list] = if index < 0 { count + 1 + index } else { index };
            if !(1..=total).contains(&corner[list]) {
                let what = LISTS[list];
                let cause = format!("the face uses {what} {index}, and there are {total}");
                return Err(Error::invalid(cause));
            }
        }
        Ok(corner)
    }
}

fn write_line<'a>(text: &mut String, keyword: &str, words: impl Iterator<Item = &'a str>) {
    text.push_str(keyword);
    text.extend(words.flat_map(|word| [" ", word]));
    text.push('\n');
}

/// `white` is the number that stands for a full channel of a vertex's colour.
fn piece(mesh: &tobj::Mesh, surface: &Surface, white: f32) -> Piece {
    let triple = |list: &[f32], at: usize| list.get(3 * at..3 * at + 3).map(Vec3::from_slice);
    let vertices = (0..mesh.positions.len() / 3).map(|at| {
        let uv = mesh.texcoords.get(2 * at..2 * at + 2).map(Vec2::from_slice);
        let color = triple(&mesh.vertex_color, at).filter(|color| color.min_element() >= 0.0);
        Vertex {
            position: triple(&mesh.positions, at).unwrap_or_default(),
            normal: triple(&mesh.normals, at).unwrap_or_default(),
            uv: uv.map(|uv| surface.place(uv)).unwrap_or_default(),
            color: color.map_or(Color::WHITE, |c| Color((c / white).extend(1.0).into())),
            ..Vertex::default()
        }
    });
    let vertices: Vec<Vertex> = vertices.collect();
    let (mut indices, mut rest) = (Vec::new(), &mesh.indices[..]);
    for arity in &mesh.face_arities {
        let face;
        (face, rest) = rest.split_at(*arity as usize);
        let corners = face
            .iter()
            .map(|i| vertices[*i as usize].position.as_dvec3());
        let triangles = triangulate(&corners.collect::<Vec<_>>());
        indices.extend(triangles.into_iter().flatten().map(|corner| face[corner]));
    }
    // tobj gives no arities where all faces are triangles.
    indices.extend(rest);
    Piece { vertices, indices }
}
