//! One field's packed values, by row.

use keel::{Error, Result, Type};
use smallvec::SmallVec;

#[derive(Clone)]
pub enum Cells {
    /// Values of one size, side by side, which a join reads and writes in place.
    Fixed { size: usize, bytes: Vec<u8> },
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
            None => Self::Varied(Vec::new()),
        }
    }

    #[inline]
    pub fn get(&self, row: usize) -> &[u8] {
        match self {
            Self::Fixed { size, bytes } => &bytes[row * size..][..*size],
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
            Self::Varied(values) if *values[row] == *value => false,
            Self::Varied(values) => {
                values[row] = SmallVec::from_slice(value);
                true
            }
        }
    }

    pub fn push(&mut self, value: &[u8]) {
        match self {
            Self::Fixed { bytes, .. } => with_room(bytes, value.len()).extend_from_slice(value),
            Self::Varied(values) => with_room(values, 1).push(SmallVec::from_slice(value)),
        }
    }

    /// Adds blank rows, which nobody may read, until there are this many.
    pub fn pad_to(&mut self, rows: usize) {
        match self {
            Self::Fixed { size, bytes } => bytes.resize(rows * *size, 0),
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
            Self::Varied(values) => rearrange(values, start, order),
        }
    }

    /// Appends all the values, one after another.
    pub fn save(&self, out: &mut Vec<u8>) {
        match self {
            Self::Fixed { bytes, .. } => out.extend_from_slice(bytes),
            Self::Varied(values) => values.iter().for_each(|value| out.extend_from_slice(value)),
        }
    }

    /// About how much that is.
    pub fn saved_size(&self) -> usize {
        match self {
            Self::Fixed { bytes, .. } => bytes.len(),
            Self::Varied(values) => values.len() * values.last().map_or(0, |last| last.len()),
        }
    }

    /// Takes what [`Cells::save`] wrote off the front of `input`.
    pub fn restore(ty: &Type, rows: usize, input: &mut &[u8]) -> Result<Self> {
        let Some(size) = ty.size() else {
            let values = (0..rows).map(|_| Ok(SmallVec::from_slice(ty.split(input)?)));
            return values.collect::<Result<_>>().map(Self::Varied);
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

/// Replaces the items from `start` on with those that `order` lists.
pub fn rearrange<T: Default>(items: &mut Vec<T>, start: usize, order: &[u32]) {
    let taken = order
        .iter()
        .map(|row| std::mem::take(&mut items[*row as usize]));
    let mut tail: Vec<T> = taken.collect();
    items.truncate(start);
    items.append(&mut tail);
}
