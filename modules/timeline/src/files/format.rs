//! A replay file is a line that names the format, and then records: a length, a checksum and
//! compressed bytes. The first record holds the schemas, the second an [`Opening`], and each of the
//! others a [`Passage`]. So a file is good up to its first damaged record, and can be appended to.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use keel::prelude::*;
use keel::timeline::{Input, Snapshot};
use keel::{Type, schema};
use xxhash_rust::xxh3::xxh3_64;

use crate::log::Log;
use crate::recording::step_of;
use crate::sources::Makings;
use crate::take::Trace;

const HEADING: &str = "keel replay, format: ";
const FORMAT: u32 = 1;
const MAX_FILE_BYTES: u64 = 1 << 30;
const MAX_SCHEMA_BYTES: usize = 1 << 20;
const MAX_SNAPSHOT_BYTES: usize = 1 << 30;
const MAX_PASSAGE_BYTES: usize = 128 << 20;
const MAX_INPUT_BYTES: usize = 1 << 30;
/// Over three days of play.
const MAX_STEPS: u64 = 1 << 24;
/// Steps stay within what every JSON reader holds exactly.
const MAX_FIRST_STEP: u64 = 1 << 52;

#[derive(Data, Clone, Default)]
pub struct Opening {
    pub makings: Makings,
    pub snapshot: Snapshot,
    /// The last step, unless the file was written as the game went.
    pub last: Option<u64>,
}

/// The steps since the passage before.
#[derive(Data, Clone, Default)]
pub struct Passage {
    pub last: u64,
    pub inputs: Vec<Input>,
    /// One for each step, or none at all.
    pub traces: Vec<Trace>,
}

/// A file's content, as far as it is whole.
pub struct Reel {
    pub opening: Opening,
    pub last: u64,
    pub inputs: Vec<Input>,
    pub traces: Log,
    /// What is wrong after `last`.
    pub damage: Option<String>,
    input_bytes: usize,
}

impl Opening {
    /// The start of a file.
    pub fn encode(&self) -> Vec<u8> {
        let mut out = format!("{HEADING}{FORMAT}\n").into_bytes();
        append(&vec![Self::ty(), Passage::ty()], &mut out);
        append(self, &mut out);
        out
    }
}

pub fn append(record: &impl Data, out: &mut Vec<u8>) {
    let packed = lz4_flex::compress_prepend_size(&record.to_bytes());
    (packed.len() as u32).pack(out);
    xxh3_64(&packed).pack(out);
    out.extend_from_slice(&packed);
}

/// The next record's bytes, or none at the end of the file.
fn next_record(file: &mut impl BufRead, limit: usize) -> Result<Option<Vec<u8>>> {
    if file.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut read = |count: u32| {
        let mut bytes = Vec::new();
        let whole = file.by_ref().take(count.into()).read_to_end(&mut bytes)? == count as usize;
        whole
            .then_some(bytes)
            .ok_or_else(|| Error::invalid("it is cut short"))
    };
    let (length, checksum) = (u32::from_bytes(&read(4)?)?, u64::from_bytes(&read(8)?)?);
    let packed = read(length)?;
    if xxh3_64(&packed) != checksum {
        return Err(Error::invalid("a checksum is wrong"));
    }
    if lz4_flex::block::uncompressed_size(&packed)?.0 > limit {
        return Err(Error::invalid(format_args!(
            "a record is past the limit of {} MB",
            limit >> 20
        )));
    }
    Ok(Some(lz4_flex::decompress_size_prepended(&packed)?))
}

/// A list of things with no size could be made to stand for billions of them.
fn is_bounded(ty: &Type) -> bool {
    match ty {
        Type::List(item) => item.size() != Some(0) && is_bounded(item),
        Type::Map(item) | Type::Optional(item) => is_bounded(item),
        _ => ty.fields().iter().all(|field| is_bounded(&field.ty)),
    }
}

fn check_heading(file: &mut impl BufRead) -> Result<()> {
    let mut line = Vec::new();
    file.take(64).read_until(b'\n', &mut line)?;
    let format = String::from_utf8_lossy(&line)
        .strip_prefix(HEADING)
        .and_then(|rest| rest.trim().parse::<u32>().ok());
    match format {
        Some(FORMAT) => Ok(()),
        Some(newer @ 2..) => Err(Error::invalid(format_args!(
            "format {newer} is newer than this Keel reads ({FORMAT}); upgrade Keel"
        ))),
        _ => Err(Error::invalid("this is not a replay file")),
    }
}

impl Reel {
    pub fn read(path: &Path) -> Result<Self> {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file());
        if metadata
            .ok_or_else(|| Error::invalid("there is no such file"))?
            .len()
            > MAX_FILE_BYTES
        {
            return Err(Error::invalid("the file is past the limit of 1 GB"));
        }
        let mut file = BufReader::new(File::open(path)?);
        check_heading(&mut file)?;
        let opened = Self::open(&mut file);
        let (mut reel, passages) =
            opened.map_err(|error| error.at("it is damaged before its first step"))?;
        let mut read_on = || {
            while let Some(bytes) = next_record(&mut file, MAX_PASSAGE_BYTES)? {
                reel.add(schema::read_as(&passages, &bytes)?)?;
            }
            match reel.opening.last.is_some_and(|last| reel.last < last) {
                true => Err(Error::invalid("it is cut short")),
                false => Ok(()),
            }
        };
        reel.damage = read_on().err().map(|error| error.to_string());
        Ok(reel)
    }

    /// A reel with no steps, and the schema of its passages.
    fn open(file: &mut impl BufRead) -> Result<(Self, Type)> {
        let mut next =
            |limit| next_record(file, limit)?.ok_or_else(|| Error::invalid("it is cut short"));
        let schemas = Vec::<Type>::from_bytes(&next(MAX_SCHEMA_BYTES)?)?;
        let schemas = <[Type; 2]>::try_from(schemas)
            .ok()
            .filter(|both| both.iter().all(is_bounded));
        let [opening, passages] = schemas.ok_or_else(|| Error::invalid("its schemas are wrong"))?;
        let opening: Opening = schema::read_as(&opening, &next(MAX_SNAPSHOT_BYTES)?)?;
        let (last, mut pending) = (opening.snapshot.at.step, opening.snapshot.pending.iter());
        if last > MAX_FIRST_STEP || !pending.all(|batch| is_bounded(&batch.ty)) {
            return Err(Error::invalid("its snapshot is of no possible game"));
        }
        let traces = Log::after(last);
        Ok((
            Self {
                opening,
                last,
                inputs: Vec::new(),
                traces,
                damage: None,
                input_bytes: 0,
            },
            passages,
        ))
    }

    fn add(&mut self, mut passage: Passage) -> Result<()> {
        let (first, steps) = (self.opening.snapshot.at.step, self.last..=passage.last);
        let inputs = || self.inputs.last().into_iter().chain(&passage.inputs);
        let in_order = !steps.is_empty()
            && passage
                .inputs
                .iter()
                .all(|input| steps.contains(&input.at.step))
            && inputs().is_sorted_by_key(|input| (input.at.step, step_of(input)));
        let traced = passage.traces.is_empty()
            || (self.traces.last == self.last
                && self.last + passage.traces.len() as u64 == passage.last);
        if !in_order
            || !traced
            || !inputs()
                .flat_map(|input| &input.messages)
                .all(|batch| is_bounded(&batch.ty))
        {
            return Err(Error::invalid("its steps do not follow one another"));
        }
        self.input_bytes +=
            passage.inputs.to_bytes().len() + passage.inputs.len() * size_of::<Input>();
        if passage.last - first > MAX_STEPS || self.input_bytes > MAX_INPUT_BYTES {
            return Err(Error::invalid(format_args!(
                "it is past the limit of {MAX_STEPS} steps or 1 GB of inputs"
            )));
        }
        self.last = passage.last;
        self.inputs.append(&mut passage.inputs);
        passage
            .traces
            .iter()
            .for_each(|trace| self.traces.push(trace));
        Ok(())
    }
}
