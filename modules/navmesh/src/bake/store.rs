//! Tiles by the hash of their orders, so that neither a rewind nor a swap bakes one twice.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use keel::schema::{Malformed, Sink};
use keel::{Data, Type};

use super::Tile;
use super::files::{BakedTile, BakedTiles, Cache};
use super::tile::Order;

/// How much memory goes to tiles that no mesh has now.
const SPARE_BYTES: usize = 64 << 20;

/// A tile that is baked by the first thread to want it.
pub struct Slot {
    pub key: u64,
    order: Option<(Order, Option<Cache>)>,
    tile: OnceLock<Result<Arc<Tile>, String>>,
}

impl Slot {
    pub fn is_done(&self) -> bool {
        self.tile.get().is_some()
    }

    pub fn tile(&self) -> Result<Arc<Tile>, String> {
        self.tile.get_or_init(|| self.bake().map(Arc::new)).clone()
    }

    fn bake(&self) -> Result<Tile, String> {
        let (order, cache) = self.order.as_ref().ok_or("it has no order")?;
        if let Some(tile) = cache.as_ref().and_then(|cache| cache.read(self.key)) {
            return Ok(tile);
        }
        let baked = catch_unwind(AssertUnwindSafe(|| order.bake()));
        let tile = baked.map_err(|panic| {
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            format!(
                "the baker panicked ({}); try another `cell_size`",
                cause.unwrap_or("no message")
            )
        })??;
        cache.iter().for_each(|cache| cache.write(self.key, &tile));
        Ok(tile)
    }

    pub fn baked(&self) -> Option<BakedTile> {
        let tile = self.tile.get()?.as_deref().ok()?;
        Some(BakedTile {
            key: self.key,
            tile: tile.clone(),
        })
    }
}

/// Each slot, and the round in which it was last asked for.
#[derive(Clone, Default)]
pub struct Store(RefCell<BTreeMap<u64, (Arc<Slot>, u64)>>);

impl Store {
    pub fn has(&self, key: u64) -> bool {
        self.0.borrow().contains_key(&key)
    }

    pub fn slot(&self, key: u64, order: Order, cache: Option<&Cache>, round: u64) -> Arc<Slot> {
        let mut slots = self.0.borrow_mut();
        let new = || {
            (
                Arc::new(Slot {
                    key,
                    order: Some((order, cache.cloned())),
                    tile: OnceLock::new(),
                }),
                round,
            )
        };
        let entry = slots.entry(key).or_insert_with(new);
        entry.1 = round;
        Arc::clone(&entry.0)
    }

    pub fn add(&self, baked: BakedTiles) {
        for BakedTile { key, tile } in baked.tiles {
            let slot = || {
                (
                    Arc::new(Slot {
                        key,
                        order: None,
                        tile: Ok(Arc::new(tile)).into(),
                    }),
                    0,
                )
            };
            self.0.borrow_mut().entry(key).or_insert_with(slot);
        }
    }

    /// Forgets the orders that nobody waits for, and the oldest of too many spare tiles.
    pub fn trim(&self) {
        let mut slots = self.0.borrow_mut();
        let spare = slots
            .values()
            .filter(|(slot, _)| Arc::strong_count(slot) == 1);
        let size = |slot: &Slot| {
            slot.tile
                .get()
                .and_then(|tile| tile.as_ref().ok())
                .map(|tile| tile.bytes())
        };
        let (mut spare, mut bytes): (Vec<_>, _) = (
            spare
                .map(|(slot, round)| (*round, slot.key, size(slot)))
                .collect(),
            0,
        );
        spare.sort_unstable();
        for (_, key, size) in spare.into_iter().rev() {
            bytes += size.unwrap_or(0);
            if size.is_none() || bytes > SPARE_BYTES {
                slots.remove(&key);
            } else if let Some(slot) = slots.get_mut(&key).and_then(|(slot, _)| Arc::get_mut(slot))
            {
                slot.order = None;
            }
        }
    }
}

impl Data for Store {
    const SIZE: Option<usize> = None;

    fn ty() -> Type {
        BakedTiles::ty()
    }

    fn pack(&self, out: &mut impl Sink) {
        let tiles = self
            .0
            .borrow()
            .values()
            .filter_map(|(slot, _)| slot.baked())
            .collect();
        BakedTiles { tiles }.pack(out);
    }

    fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
        let store = Self::default();
        store.add(BakedTiles::unpack(input)?);
        Ok(store)
    }
}
