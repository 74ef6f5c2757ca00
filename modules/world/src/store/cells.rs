//! One field's packed values, by row.

use keel::{Error, Result, Type};

#[derive(Clone)]
pub enum Cells {
    /// Values of one size, side by side, which a join reads and writes in place.
    Fixed {
        size: usize,
        bytes: Vec<u8>,
    },
    Varied(Vec<Box<[u8]>>),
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

    pub fn get(&self, row: usize) -> &[u8] {
        match self {
            Self::Fixed { size, bytes } => &bytes[row * size..][..*size],
            Self::Varied(values) => &values[row],
        }
    }

    /// Writes a value, and says whether it differs from the last.
    pub fn set(&mut self, row: usize, value: &[u8]) -> bool {
        let differs = self.get(row) != value;
        match self {
            Self::Fixed { size, bytes } => bytes[row * *size..][..*size].copy_from_slice(value),
            Self::Varied(values) if differs => values[row] = value.into(),
            Self::Varied(_) => {}
        }
        differs
    }

    pub fn push(&mut self, value: &[u8]) {
        match self {
            Self::Fixed { bytes, .. } => bytes.extend_from_slice(value),
            Self::Varied(values) => values.push(value.into()),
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

    /// All the values, one after another.
    pub fn concatenated(&self) -> Vec<u8> {
        match self {
            Self::Fixed { bytes, .. } => bytes.clone(),
            Self::Varied(values) => values.concat(),
        }
    }

    pub fn from_concatenated(ty: &Type, rows: usize, bytes: Vec<u8>) -> Result<Self> {
        let mut rest = &bytes[..];
        match ty.size() {
            Some(size) if bytes.len() == size * rows => Ok(Self::Fixed { size, bytes }),
            Some(_) => Err(Error::invalid("a column has the wrong length")),
            None => {
                let values = (0..rows).map(|_| Ok(ty.split(&mut rest)?.into()));
                values.collect::<Result<_>>().map(Self::Varied)
            }
        }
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
