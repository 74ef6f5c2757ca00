//! Works out which entry of a scene's new text is which of its old, since ids are optional.

use std::collections::VecDeque;
use std::hash::Hash;

use keel::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::file::Entry;

/// For each new entry, the old one that it continues. The surest signs are tried first.
pub fn pair(old: &[Entry], new: &[Entry]) -> Vec<Option<usize>> {
    let mut pairing = Pairing {
        texts: [old, new],
        partners: [vec![None; old.len()], vec![None; new.len()]],
    };
    pairing.by(|_, _| true, |entry, _| entry.id);
    pairing.by_looks(|entry, _| Some((&entry.patch.name, content(entry))));
    pairing.by_looks(|entry, _| entry.patch.name.as_ref());
    // Renamed.
    pairing.by_looks(|entry, _| Some(content(entry)));
    // Nameless and edited, but in the same place.
    pairing.by_looks(|entry, above| entry.patch.name.is_none().then_some(above));
    let [_, partners] = pairing.partners;
    partners
}

/// Of each pair, the first is the old text's and the second the new one's.
struct Pairing<'a> {
    texts: [&'a [Entry]; 2],
    partners: [Vec<Option<usize>>; 2],
}

impl<'a> Pairing<'a> {
    /// Two entries with different ids are different entities, however alike they look.
    fn by_looks<K: Hash + Eq>(&mut self, key: impl Fn(&'a Entry, Option<usize>) -> Option<K>) {
        for without_id in [0, 1] {
            self.by(|side, entry| side != without_id || entry.id.is_none(), &key);
        }
    }

    /// Pairs the unpaired entries that have equal keys, in order. `key` also gets the nearest
    /// paired entry above, as a position in the old text.
    fn by<K: Hash + Eq>(
        &mut self,
        eligible: impl Fn(usize, &Entry) -> bool,
        key: impl Fn(&'a Entry, Option<usize>) -> Option<K>,
    ) {
        let [old, new] = [0, 1].map(|side| {
            let (mut above, mut keys) = (None, Vec::new());
            for (at, entry) in self.texts[side].iter().enumerate() {
                match self.partners[side][at] {
                    Some(partner) => above = Some([at, partner][side]),
                    None if eligible(side, entry) => {
                        keys.extend(key(entry, above).map(|key| (key, at)))
                    }
                    None => {}
                }
            }
            keys
        });
        let mut waiting = FxHashMap::<K, VecDeque<usize>>::default();
        (old.into_iter()).for_each(|(key, at)| waiting.entry(key).or_default().push_back(at));
        for (key, at) in new {
            if let Some(old) = waiting.get_mut(&key).and_then(VecDeque::pop_front) {
                (self.partners[0][old], self.partners[1][at]) = (Some(at), Some(old));
            }
        }
    }
}

/// A digest of an entry's tags, parent, prefab and components.
fn content(entry: &Entry) -> u128 {
    let mut bytes = entry.patch.tags.to_bytes();
    entry.patch.parent.pack(&mut bytes);
    (entry.instance.iter()).for_each(|instance| instance.prefab.pack(&mut bytes));
    for (name, fields) in &entry.patch.components {
        name.pack(&mut bytes);
        fields.pack(&mut bytes);
    }
    xxh3_128(&bytes)
}
