//! One entry for each of a run of steps, compressed a chapter at a time.

use keel::prelude::*;

const CHAPTER_STEPS: usize = 60;

#[derive(Data, Clone, Default)]
pub struct Log {
    chapters: Vec<Chapter>,
    /// The entries after the last chapter.
    open: Vec<Vec<u8>>,
    /// The step of the last entry, or of the one before the first.
    pub last: u64,
    /// The entries of the chapter that was last read, and its first step.
    read: Vec<Vec<u8>>,
    read_first: Option<u64>,
}

#[derive(Data, Clone, Default)]
struct Chapter {
    first: u64,
    count: u64,
    packed: Vec<u8>,
    abridged: bool,
}

impl Chapter {
    fn new(first: u64, entries: &[Vec<u8>]) -> Self {
        let mut bytes =
            Vec::with_capacity(entries.iter().map(|entry| entry.len() + 4).sum::<usize>() + 4);
        (entries.len() as u32).pack(&mut bytes);
        entries.iter().for_each(|entry| entry.pack(&mut bytes));
        Self {
            first,
            count: entries.len() as u64,
            packed: compress(&bytes),
            abridged: false,
        }
    }

    fn entries(&self) -> Result<Vec<Vec<u8>>> {
        Vec::from_bytes(&lz4_flex::decompress_size_prepended(&self.packed)?)
    }
}

/// Compresses into a buffer with no room to spare, since it is kept.
pub fn compress(bytes: &[u8]) -> Vec<u8> {
    lz4_flex::compress_prepend_size(bytes).as_slice().to_vec()
}

impl Log {
    /// An empty log whose first entry will be for the step after this one.
    pub fn after(last: u64) -> Self {
        Self {
            last,
            ..Self::default()
        }
    }

    pub fn push(&mut self, entry: &impl Data) {
        self.open.push(entry.to_bytes());
        self.last += 1;
        if self.open.len() == CHAPTER_STEPS {
            self.seal();
        }
    }

    fn first_open(&self) -> u64 {
        self.last + 1 - self.open.len() as u64
    }

    fn seal(&mut self) {
        if !self.open.is_empty() {
            self.chapters
                .push(Chapter::new(self.first_open(), &self.open));
            self.open.clear();
        }
    }

    pub fn get<T: Data>(&mut self, step: u64) -> Result<Option<T>> {
        let entry = match step.checked_sub(self.first_open()) {
            Some(position) => self.open.get(position as usize),
            None => {
                let after = self
                    .chapters
                    .partition_point(|chapter| chapter.first <= step);
                let Some(chapter) = self.chapters[..after].last() else {
                    return Ok(None);
                };
                if self.read_first != Some(chapter.first) {
                    (self.read, self.read_first) = (chapter.entries()?, Some(chapter.first));
                }
                self.read.get((step - chapter.first) as usize)
            }
        };
        entry.map(|entry| T::from_bytes(entry)).transpose()
    }

    /// Takes the entries after a step.
    pub fn split_off(&mut self, step: u64) -> Result<Self> {
        if step >= self.last {
            return Ok(Self::after(step));
        }
        self.seal();
        self.read_first = None;
        let mut tail = Self::after(std::mem::replace(&mut self.last, step));
        let after = self
            .chapters
            .partition_point(|chapter| chapter.first <= step);
        tail.chapters = self.chapters.split_off(after);
        if let Some(cut) = self
            .chapters
            .pop_if(|last| last.first + last.count > step + 1)
        {
            let entries = cut.entries()?;
            let (before, after) = entries.split_at((step + 1 - cut.first) as usize);
            self.chapters.push(Chapter::new(cut.first, before));
            tail.chapters.insert(0, Chapter::new(step + 1, after));
        }
        Ok(tail)
    }

    /// Adds a log that goes on where this one ends.
    pub fn append(&mut self, mut tail: Self) {
        self.seal();
        self.chapters.append(&mut tail.chapters);
        (self.open, self.last) = (tail.open, tail.last);
    }

    /// Gives a step that has an entry another.
    pub fn replace(&mut self, step: u64, entry: &impl Data) -> Result<()> {
        let tail = self.split_off(step)?;
        self.split_off(step - 1)?;
        self.push(entry);
        self.append(tail);
        Ok(())
    }

    /// Shortens each entry of the oldest chapter that is still whole, if there is one.
    pub fn abridge<T: Data>(&mut self, shorten: fn(&mut T)) -> Result<bool> {
        let Some(chapter) = self.chapters.iter_mut().find(|chapter| !chapter.abridged) else {
            return Ok(false);
        };
        let entries = chapter.entries()?.into_iter().map(|entry| {
            let mut entry = T::from_bytes(&entry)?;
            shorten(&mut entry);
            Ok(entry.to_bytes())
        });
        *chapter = Chapter::new(chapter.first, &entries.collect::<Result<Vec<_>>>()?);
        (chapter.abridged, self.read_first) = (true, None);
        Ok(true)
    }

    pub fn bytes(&self) -> usize {
        let loose = self.open.iter().chain(&self.read).map(Vec::len);
        let packed =
            (self.chapters.iter()).map(|chapter| chapter.packed.len() + size_of::<Chapter>());
        loose.chain(packed).sum()
    }
}
