//! What the simulator knows: each thread's need and past, each shared object's value, the time.
//!
//! Chapter: book/src/explorer.md

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use crate::sync::Instant;
use crate::sync::runtime::Tag;

/// A thread's place in the order of spawning. `main` is 0.
pub(crate) type ThreadId = usize;

// ANCHOR: need
/// What must be so before a paused thread can take its next step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Nothing,
    Mutex(Tag),
    WakeUp(Tag, Option<Instant>),
    EndOf(ThreadId),
    /// That no other thread can move.
    Rest,
}
// ANCHOR_END: need

pub(super) struct Thread {
    pub(super) name: Arc<str>,
    pub(super) need: Need,
    /// A digest of all that it has seen. Code is deterministic, so this stands for its stack.
    pub(super) past: u64,
    pub(super) has_ended: bool,
    objects_made: u64,
    /// Operations in a row during which nothing shared changed, and the change count then.
    fruitless: (u32, u64),
}

/// An atomic, a mutex's contents, or a parker's wake-up.
pub(super) struct Object {
    /// The same under every schedule, which its index is not.
    identity: u64,
    pub(super) value: u64,
    pub(super) is_held: bool,
}

#[derive(Default)]
pub(super) struct State {
    pub(super) simulation: u32,
    pub(super) threads: Vec<Thread>,
    pub(super) live: Vec<ThreadId>,
    pub(super) current: ThreadId,
    pub(super) clock: Instant,
    pub(super) numbers_drawn: u64,
    objects: Vec<Object>,
    /// All live objects' digests, XORed, so that a change updates it in constant time.
    pub(super) shared: u64,
    changes: u64,
}

/// After this many fruitless operations a thread is taken to be spinning, and gives way.
const SPIN_LIMIT: u32 = 200;

impl State {
    pub(super) fn add_thread(&mut self, name: Arc<str>) -> ThreadId {
        let id = self.threads.len();
        // Its closure may hold anything that its parent knows.
        let past = mix(self.threads.get(self.current).map_or(0, |parent| parent.past), id as u64);
        let (need, fruitless) = (Need::Nothing, (0, 0));
        self.threads.push(Thread {
            name,
            need,
            past,
            has_ended: false,
            objects_made: 0,
            fruitless,
        });
        self.live.push(id);
        id
    }

    pub(super) fn me(&mut self) -> &mut Thread {
        &mut self.threads[self.current]
    }

    pub(super) fn see(&mut self, what: u64) {
        self.me().past = mix(self.me().past, what);
    }

    /// With no `value`, the object holds whatever its maker may have put there.
    pub(super) fn create(&mut self, value: Option<u64>) -> Tag {
        self.me().objects_made += 1;
        let identity = mix(self.current as u64, self.me().objects_made);
        let value = value.unwrap_or(self.me().past);
        self.shared ^= mix(identity, value);
        self.objects.push(Object { identity, value, is_held: false });
        Tag { simulation: self.simulation, index: self.objects.len() as u32 - 1 }
    }

    pub(super) fn destroy(&mut self, tag: Tag) {
        let Object { identity, value, .. } = *self.object(tag);
        self.shared ^= mix(identity, value);
    }

    pub(super) fn object(&mut self, tag: Tag) -> &mut Object {
        &mut self.objects[tag.index as usize]
    }

    pub(super) fn read(&mut self, tag: Tag) {
        let value = self.object(tag).value;
        self.see(value);
    }

    pub(super) fn write(&mut self, tag: Tag, new: u64) {
        let object = self.object(tag);
        let (identity, old) = (object.identity, std::mem::replace(&mut object.value, new));
        if old != new {
            self.shared ^= mix(identity, old) ^ mix(identity, new);
            self.changes += 1;
        }
    }

    // ANCHOR: can_move
    pub(super) fn is_met(&self, need: Need) -> bool {
        match need {
            Need::Nothing => true,
            Need::Mutex(mutex) => !self.objects[mutex.index as usize].is_held,
            Need::WakeUp(parker, deadline) => {
                self.objects[parker.index as usize].value == 1
                    || deadline.is_some_and(|deadline| deadline <= self.clock)
            }
            Need::EndOf(thread) => self.threads[thread].has_ended,
            Need::Rest => false,
        }
    }
    // ANCHOR_END: can_move

    pub(super) fn count_operation(&mut self) {
        let changes = self.changes;
        let (run, since) = self.me().fruitless;
        self.me().fruitless = (if since == changes { run + 1 } else { 0 }, changes);
    }

    pub(super) fn is_spinning(&self, thread: ThreadId) -> bool {
        let (run, since) = self.threads[thread].fruitless;
        run >= SPIN_LIMIT && since == self.changes
    }

    pub(super) fn forgive_spinning(&mut self) {
        self.changes += 1;
    }

    /// The earliest time-out that has not yet come.
    pub(super) fn next_deadline(&self) -> Option<Instant> {
        let deadlines = self.live.iter().filter_map(|thread| match self.threads[*thread].need {
            Need::WakeUp(_, deadline) => deadline,
            _ => None,
        });
        deadlines.filter(|deadline| *deadline > self.clock).min()
    }

    // ANCHOR: fingerprint
    /// Two moments with the same fingerprint have the same futures.
    pub(super) fn fingerprint(&self) -> u64 {
        let world = digest((self.shared, self.clock, self.threads.len(), self.numbers_drawn));
        let pasts = self.live.iter().map(|id| mix(*id as u64, self.threads[*id].past));
        pasts.fold(world, mix)
    }
    // ANCHOR_END: fingerprint
}

/// Folds `b` into the digest `a`. Called for every operation, where a full hasher would show.
pub(crate) fn mix(a: u64, b: u64) -> u64 {
    let scramble = |x: u64| (x ^ x >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    scramble(scramble(scramble(a.wrapping_add(1)).rotate_left(23) ^ b))
}

pub(crate) fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
