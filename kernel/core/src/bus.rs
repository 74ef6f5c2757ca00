//! Messages: queued as they are sent, and delivered in that order at the next phase boundary.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use keel_abi::kernel::Batch;
use keel_abi::manifest::{Phase, Topic};
use keel_abi::{Data, Error, Message, Result, Type, Value, schema};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::kernel::Kernel;

/// The most that may wait for delivery. A paused game can otherwise gather input without end.
const MAX_QUEUED_BYTES: usize = 1 << 30;
/// The most that `bus.watch` holds for one topic. Older messages make way.
const MAX_TAPPED_BYTES: usize = 64 << 20;

/// A run of messages on one topic, packed as a list.
#[derive(Clone)]
pub struct Parcel {
    topic: Arc<Topic>,
    list: Vec<u8>,
}

impl Parcel {
    pub fn new(topic: &Arc<Topic>, count: u32, messages: &[u8]) -> Self {
        Self {
            topic: Arc::clone(topic),
            list: [&count.to_le_bytes(), messages].concat(),
        }
    }

    /// One of the kernel's own messages.
    pub fn of<T: Message>(message: &T) -> Self {
        let topic = Topic {
            doc: String::new(),
            name: T::TOPIC.to_owned(),
            presentation: T::PRESENTATION,
            ty: T::ty(),
            handlers: Vec::new(),
        };
        Self::new(&Arc::new(topic), 1, &message.to_bytes())
    }

    pub fn from_batch(batch: &Batch) -> Self {
        let topic = Topic {
            name: batch.topic.clone(),
            ty: batch.ty.clone(),
            ..Topic::default()
        };
        Self {
            topic: Arc::new(topic),
            list: batch.list.clone(),
        }
    }

    pub fn to_batch(&self) -> Batch {
        Batch {
            topic: self.topic.name.clone(),
            ty: self.topic.ty.clone(),
            list: self.list.clone(),
            ..Default::default()
        }
    }

    /// The messages as a receiver with another shape of them reads them. One that holds an enum's
    /// value which the receiver is too old to know is not for it, and is left out.
    fn converted(&self, to: &Type) -> Result<Vec<u8>> {
        schema::check(&self.topic.ty, to)?;
        let (from, mut list) = (&self.topic.ty, &self.list[..]);
        let (mut out, mut kept) = (0_u32.to_bytes(), 0_u32);
        for _ in 0..u32::unpack(&mut list)? {
            let (mut message, start) = (from.split(&mut list)?, out.len());
            match schema::convert(from, to, &mut message, None, &mut out) {
                Ok(()) => kept += 1,
                Err(_) => out.truncate(start),
            }
        }
        out[..size_of::<u32>()].copy_from_slice(&kept.to_le_bytes());
        Ok(out)
    }
}

fn list_of(item: &Type) -> Type {
    Type::List(Box::new(item.clone()))
}

#[derive(Default)]
pub struct Queue {
    pub parcels: VecDeque<Parcel>,
    bytes: usize,
}

impl Queue {
    pub fn push(&mut self, parcel: Parcel) {
        self.bytes += parcel.list.len() + size_of::<Parcel>();
        self.parcels.push_back(parcel);
    }

    pub fn hash(&self) -> u64 {
        (self.parcels.iter()).fold(0, |hash, parcel| xxh3_64_with_seed(&parcel.list, hash))
    }

    fn pop(&mut self) {
        let oldest = self.parcels.pop_front();
        self.bytes -= oldest.map_or(0, |parcel| parcel.list.len() + size_of::<Parcel>());
    }
}

/// Simulation messages wait for a boundary inside a step, so the frame rate cannot move them.
#[derive(Default)]
pub struct Bus {
    pub simulation: Queue,
    pub presentation: Queue,
    /// By topic, and then by reader.
    taps: BTreeMap<String, BTreeMap<String, Queue>>,
}

impl Bus {
    pub fn tap(&mut self, topic: String, reader: String) {
        self.taps
            .entry(topic)
            .or_default()
            .entry(reader)
            .or_default();
    }

    pub fn untap(&mut self, topic: &str, reader: &str) {
        self.taps.get_mut(topic).map(|taps| taps.remove(reader));
    }

    pub fn take_tapped(&mut self, topic: &str, reader: &str) -> Result<Value> {
        let unwatched = || Error::invalid(format_args!("`{topic}` is not watched; call bus.watch"));
        let tap = self
            .taps
            .get_mut(topic)
            .and_then(|taps| taps.get_mut(reader));
        let tap = std::mem::take(tap.ok_or_else(unwatched)?);
        let mut messages = Vec::new();
        for Parcel { topic, list } in tap.parcels {
            messages.extend_from_slice(schema::to_value(&list_of(&topic.ty), &list)?.items());
        }
        Ok(Value::List(messages))
    }
}

impl Kernel {
    /// Queues a module's messages. Simulation messages from outside a step are journaled.
    pub fn send_parcel(&self, parcel: Parcel) -> Result<()> {
        let bus = self.bus.borrow();
        if bus.simulation.bytes + bus.presentation.bytes + parcel.list.len() > MAX_QUEUED_BYTES {
            let cause = "over 1 GB of messages is waiting for delivery, so these were dropped";
            return Err(Error::new(cause).at(&parcel.topic.name));
        }
        drop(bus);
        if !parcel.topic.presentation && !self.simulating.get() {
            if self.replaying() {
                return Ok(());
            }
            self.journal_input(|input| input.messages = Some(parcel.to_batch()));
        }
        self.enqueue(parcel);
        Ok(())
    }

    pub fn enqueue(&self, parcel: Parcel) {
        let (bus, muted) = (&mut *self.bus.borrow_mut(), self.muted.get());
        let taps = bus.taps.get_mut(&parcel.topic.name).filter(|_| !muted);
        for tap in taps.into_iter().flat_map(BTreeMap::values_mut) {
            tap.push(parcel.clone());
            while tap.bytes > MAX_TAPPED_BYTES {
                tap.pop();
            }
        }
        match parcel.topic.presentation {
            false => bus.simulation.push(parcel),
            true if muted => {}
            true => bus.presentation.push(parcel),
        }
    }

    /// Delivers what has been sent so far. What the receivers send waits for the next boundary.
    pub fn deliver(&self, phase: Phase, queue: fn(&mut Bus) -> &mut Queue) {
        let parcels = std::mem::take(queue(&mut self.bus.borrow_mut())).parcels;
        (parcels.iter()).for_each(|parcel| self.hand_out(phase, parcel));
    }

    /// Delivers one of the kernel's own messages at once. Its handlers' time counts under `phase`.
    pub fn tell<T: Message>(&self, phase: Phase, message: impl FnOnce() -> T) {
        if self.cast().lineup.topics.contains_key(T::TOPIC) {
            self.hand_out(phase, &Parcel::of(&message()));
        }
    }

    fn hand_out(&self, phase: Phase, parcel: &Parcel) {
        let cast = self.cast();
        let users = cast.lineup.topics.get(&parcel.topic.name);
        // A batch from a file can name any topic, and only the simulation's may be reached.
        let users = users.into_iter().flatten();
        for (position, topic) in users.filter(|(_, t)| t.presentation == parcel.topic.presentation)
        {
            let seat = &cast.seats[*position];
            for entry in &topic.handlers {
                if schema::same_layout(&parcel.topic.ty, &topic.ty) {
                    self.run_entry(seat, phase, *entry, &parcel.list);
                    continue;
                }
                match parcel.converted(&topic.ty) {
                    Ok(list) => self.run_entry(seat, phase, *entry, &list),
                    Err(error) => self.report(seat, *entry, error.at(&topic.name)),
                }
            }
        }
    }
}
