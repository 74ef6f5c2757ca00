//! Tells whether an update has changed a public field, so that a class in which none has is not read.

use keel_abi::Sink;

use super::Class;

/// The most words of public fields that are compared. More, and those of no fixed size, count as
/// changed.
const WORDS: usize = 16;

/// An instance's public fields, packed. Once inlined, it is a few loads.
pub struct Image {
    bytes: [u8; 8 * WORDS],
    length: usize,
}

impl Sink for Image {
    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) {
        self.bytes[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }
}

impl Image {
    const EMPTY: Self = Self {
        bytes: [0; 8 * WORDS],
        length: 0,
    };

    /// How many words they take, if they fit.
    #[inline(always)]
    fn words<S: Class>() -> Option<usize> {
        S::PUBLIC_SIZE
            .map(|size| size.div_ceil(8))
            .filter(|words| *words <= WORDS)
    }

    #[inline(always)]
    pub fn of<S: Class>(script: &S) -> Self {
        let mut image = Self::EMPTY;
        if Self::words::<S>().is_some() {
            script.pack_part(true, &mut image);
        }
        image
    }

    /// Zero if the script's public fields are still as in this image.
    #[inline(always)]
    pub fn difference<S: Class>(&self, script: &S) -> u64 {
        let Some(words) = Self::words::<S>() else {
            return 1;
        };
        let now = Self::of(script);
        (0..words).fold(0, |bits, at| bits | (self.word(at) ^ now.word(at)))
    }

    #[inline(always)]
    fn word(&self, at: usize) -> u64 {
        u64::from_ne_bytes(self.bytes.as_chunks().0[at])
    }
}
