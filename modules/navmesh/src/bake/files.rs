//! Tiles on disk: the `.navmesh` asset, and the cache of the project. Neither changes a result, as a
//! tile is only ever looked up by the hash of what it was baked from.

use std::fs;
use std::path::{Path, PathBuf};

use keel::prelude::*;
use keel::standard::assets::AssetData;
use xxhash_rust::xxh3::xxh3_64;

use super::Tile;

pub const EXTENSION: &str = "navmesh";
const HEADING: &str = "keel navmesh\nformat: ";
/// The layout of the file. Tiles of an earlier baker keep it: their keys match no order.
const FORMAT: u32 = 1;
/// The oldest files of the cache are removed beyond this many bytes.
const CACHE_BYTES: u64 = 512 << 20;
const BLOCK: u64 = 4096;

#[derive(Data, Clone, Default)]
pub struct BakedTiles {
    pub tiles: Vec<BakedTile>,
}

#[derive(Data, Clone, Default)]
pub struct BakedTile {
    pub key: u64,
    pub tile: Tile,
}

impl AssetData for BakedTiles {
    const KIND: &'static str = "navmesh";
}

impl BakedTiles {
    fn encode(&self) -> Vec<u8> {
        let body = self.to_bytes();
        [
            format!("{HEADING}{FORMAT}\n").as_bytes(),
            &xxh3_64(&body).to_le_bytes(),
            &body,
        ]
        .concat()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let refuse =
            |cause: &str| Error::invalid(format_args!("{cause}; write it again with `nav.save`"));
        let foreign = || refuse("this is not a navigation mesh");
        let rest = bytes.strip_prefix(HEADING.as_bytes()).ok_or_else(foreign)?;
        let line = rest.iter().position(|byte| *byte == b'\n');
        let (format, rest) = rest.split_at(line.ok_or_else(foreign)? + 1);
        let format = String::from_utf8_lossy(format).trim().parse::<u32>();
        let format = format.map_err(|_| foreign())?;
        if format > FORMAT {
            return Err(Error::invalid(format_args!(
                "format {format} is newer than this Keel reads ({FORMAT}); upgrade Keel"
            )));
        }
        (rest.split_first_chunk())
            .filter(|(sum, body)| u64::from_le_bytes(**sum) == xxh3_64(body))
            .and_then(|(_, body)| Self::from_bytes(body).ok())
            .filter(|file| file.tiles.iter().all(|baked| baked.tile.is_sound()))
            .ok_or_else(|| refuse("the file is damaged"))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        keel::replace_file(path, |file| Ok(file.write_all(&self.encode())?))
    }
}

/// A folder with a file for each tile. Any of it may be missing, damaged or impossible to write.
#[derive(Clone)]
pub struct Cache(PathBuf);

impl Cache {
    pub fn new(project: &Path) -> Self {
        Self(project.join(".keel/navmesh"))
    }

    fn path(&self, key: u64) -> PathBuf {
        self.0.join(format!("{key:016x}.{EXTENSION}"))
    }

    pub fn read(&self, key: u64) -> Option<Tile> {
        let mut file = BakedTiles::decode(&fs::read(self.path(key)).ok()?).ok()?;
        file.tiles
            .pop()
            .filter(|baked| baked.key == key)
            .map(|baked| baked.tile)
    }

    /// It doesn't wait for the disk: a torn file fails its checksum.
    pub fn write(&self, key: u64, tile: &Tile) {
        let (path, file) = (
            self.path(key),
            BakedTiles {
                tiles: vec![BakedTile {
                    key,
                    tile: tile.clone(),
                }],
            },
        );
        let draft = path.with_extension(std::process::id().to_string());
        _ = fs::create_dir_all(&self.0)
            .and_then(|()| fs::write(&draft, file.encode()))
            .and_then(|()| fs::rename(draft, path));
    }

    pub fn trim(&self) {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let files = entries.filter_map(|entry| {
            let facts = entry.metadata().ok()?;
            Some((facts.modified().ok()?, facts.len().max(BLOCK), entry.path()))
        });
        let (mut files, mut bytes) = (files.collect::<Vec<_>>(), 0);
        files.sort_unstable();
        for (_, size, path) in files.into_iter().rev() {
            bytes += size;
            if bytes > CACHE_BYTES {
                _ = fs::remove_file(path);
            }
        }
    }
}
