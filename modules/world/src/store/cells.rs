//! One field's packed values, by row.

use keel::{Error, Result, Type};
use smallvec::SmallVec;

#[derive(Clone)]
pub enum Cells {
    /// Values of one size, side by side, which a join reads and writes in place.
    Fixed { size: usize, bytes: Vec<u8> },
    /// Of no fixed size, and so far the same in every row, as most lists and optional values are.
    Uniform { value: Vec<u8>, rows: usize },
    /// Most are short, and keeping those in place spares a snapshot a cache miss for each.
    Varied(Vec<SmallVec<[u8; 24]>>),
}

impl Cells {
    pub fn new(ty: &Type) -> Self {
        match ty.size() {
            Some(size) => Self::Fixed {
                size,
                bytes: Vec::new(),
            },
            None => Self::Uniform {
                value: Vec::new(),
                rows: 0,
            },
        }
    }

    #[inline]
    pub fn get(&self, row: usize) -> &[u8] {
        match self {
            Self::Fixed { size, bytes } => &bytes[row * size..][..*size],
            Self::Uniform { value, .. } => value,
            Self::Varied(values) => &values[row],
        }
    }

    /// Writes a value, and says whether it differs from the last.
    #[inline]
    pub fn set(&mut self, row: usize, value: &[u8]) -> bool {
        match self {
            Self::Fixed { size, bytes } => {
                let cell = &mut bytes[row * *size..][..*size];
                // With the size known, neither the comparison nor the copy is a call.
                match *size {
                    4 => overwrite(&mut cell[..4], &value[..4]),
                    8 => overwrite(&mut cell[..8], &value[..8]),
                    12 => overwrite(&mut cell[..12], &value[..12]),
                    16 => overwrite(&mut cell[..16], &value[..16]),
                    _ => overwrite(cell, value),
                }
            }
            Self::Uniform { value: all, .. } if **all == *value => false,
            Self::Uniform { .. } => self.diversify().set(row, value),
            Self::Varied(values) if *values[row] == *value => false,
            Self::Varied(values) => {
                values[row] = SmallVec::from_slice(value);
                true
            }
        }
    }

    /// Writes a value to each of some rows, and sets `bit` in the mask of those that it changes.
    #[inline]
    pub fn set_all<'a>(
        &mut self,
        writes: impl Iterator<Item = (usize, &'a [u8], &'a mut u64)>,
        bit: u64,
    ) {
        match self {
            Self::Fixed { size: 1, bytes } => overwrite_all::<1>(bytes, writes, bit),
            Self::Fixed { size: 4, bytes } => overwrite_all::<4>(bytes, writes, bit),
            Self::Fixed { size: 8, bytes } => overwrite_all::<8>(bytes, writes, bit),
            Self::Fixed { size: 12, bytes } => overwrite_all::<12>(bytes, writes, bit),
            Self::Fixed { size: 16, bytes } => overwrite_all::<16>(bytes, writes, bit),
            _ => {
                writes.for_each(|(row, value, mask)| *mask |= bit * u64::from(self.set(row, value)))
            }
        }
    }

    /// Gives each row a value of its own.
    #[cold]
    fn diversify(&mut self) -> &mut Self {
        if let Self::Uniform { value, rows } = self {
            *self = Self::Varied(vec![SmallVec::from_slice(value); *rows]);
        }
        self
    }

    pub fn push(&mut self, value: &[u8]) {
        match self {
            Self::Uniform { value: all, rows } if *rows == 0 || **all == *value => {
                value.clone_into(all);
                *rows += 1;
            }
            Self::Uniform { .. } => self.diversify().push(value),
            Self::Fixed { bytes, .. } => with_room(bytes, value.len()).extend_from_slice(value),
            Self::Varied(values) => with_room(values, 1).push(SmallVec::from_slice(value)),
        }
    }

    /// Adds blank rows, which nobody may read, until there are this many.
    pub fn pad_to(&mut self, rows: usize) {
        match self {
            Self::Fixed { size, bytes } => bytes.resize(rows * *size, 0),
            Self::Uniform { rows: count, .. } => *count = rows,
            Self::Varied(values) => values.resize_with(rows, SmallVec::new),
        }
    }

    /// Replaces the rows from `start` on with those that `order` lists.
    pub fn rearrange(&mut self, start: usize, order: &[u32]) {
        match self {
            Self::Fixed { size, bytes } => {
                let mut tail = Vec::with_capacity(order.len() * *size);
                for row in order {
                    tail.extend_from_slice(&bytes[*row as usize * *size..][..*size]);
                }
                bytes.truncate(start * *size);
                bytes.append(&mut tail);
            }
            Self::Uniform { rows, .. } => *rows = start + order.len(),
            Self::Varied(values) => rearrange(values, start, order),
        }
    }

    /// Appends all the values, one after another.
    pub fn save(&self, out: &mut Vec<u8>) {
        match self {
            Self::Fixed { bytes, .. } => out.extend_from_slice(bytes),
            Self::Uniform { value, rows } => (0..*rows).for_each(|_| out.extend_from_slice(value)),
            Self::Varied(values) => values.iter().for_each(|value| out.extend_from_slice(value)),
        }
    }

    /// About how much that is.
    pub fn saved_size(&self) -> usize {
        match self {
            Self::Fixed { bytes, .. } => bytes.len(),
            Self::Uniform { value, rows } => value.len() * rows,
            Self::Varied(values) => values.len() * values.last().map_or(0, |last| last.len()),
        }
    }

    /// Takes what [`Cells::save`] wrote off the front of `input`.
    pub fn restore(ty: &Type, rows: usize, input: &mut &[u8]) -> Result<Self> {
        let Some(size) = ty.size() else {
            let mut cells = Self::new(ty);
            for _ in 0..rows {
                cells.push(ty.split(input)?);
            }
            return Ok(cells);
        };
        let bytes = input.split_off(..size * rows).map(<[u8]>::to_vec);
        let bytes = bytes.ok_or_else(|| Error::invalid("a column is cut short"))?;
        Ok(Self::Fixed { size, bytes })
    }
}

/// Grows by an eighth and not by double: a column is large, and there is one for every field.
pub fn with_room<T>(items: &mut Vec<T>, more: usize) -> &mut Vec<T> {
    if items.capacity() - items.len() < more {
        items.reserve_exact(items.len() / 8 + more * 16);
    }
    items
}

#[inline(always)]
fn overwrite(cell: &mut [u8], value: &[u8]) -> bool {
    let differs = cell != value;
    cell.copy_from_slice(value);
    differs
}

#[inline(always)]
fn overwrite_all<'a, const SIZE: usize>(
    bytes: &mut [u8],
    writes: impl Iterator<Item = (usize, &'a [u8], &'a mut u64)>,
    bit: u64,
) {
    let (cells, _) = bytes.as_chunks_mut::<SIZE>();
    for (row, value, mask) in writes {
        *mask |= bit * u64::from(overwrite(&mut cells[row], &value[..SIZE]));
    }
}

/// Replaces the items from `start` on with those that `order` lists.
pub fn rearrange<T: Default>(items: &mut Vec<T>, start: usize, order: &[u32]) {
    let taken = order
        .iter()
        .map(|row| std::mem::take(&mut items[*row as usize]));
    let mut tail: Vec<T> = taken.collect();
    items.truncate(start);
    items.append(&mut tail);
}
