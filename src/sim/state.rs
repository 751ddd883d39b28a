//! What the simulator knows: each thread's need and past, each shared object's value, the time.
//!
//! Chapter: book/src/explorer.md

use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::sync::Arc;

use super::memo::Moment;
use super::past::Past;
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
    pub(super) past: Past,
    pub(super) has_ended: bool,
    objects_made: u64,
    /// For a worker, the objects that were made for it.
    dowry: Option<Range<usize>>,
    /// Operations in a row during which nothing shared changed, and the change count then.
    fruitless: (u32, u64),
}

/// An atomic, a mutex's contents, or a parker's wake-up.
pub(super) struct Object {
    /// The same under every schedule, which its index is not.
    identity: u64,
    pub(super) value: u64,
    is_held: bool,
    /// False once it is gone, or nobody will read it again.
    matters: bool,
}

impl Object {
    fn digest(&self) -> u64 {
        if self.matters { mix(self.identity ^ u64::from(self.is_held), self.value) } else { 0 }
    }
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
    /// The first object made since the last operation.
    first_new_object: usize,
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
        let past = self.threads.get(self.current).map_or_else(Past::default, |parent| parent.past);
        let (need, fruitless) = (Need::Nothing, (0, 0));
        self.threads.push(Thread {
            name,
            need,
            past,
            has_ended: false,
            objects_made: 0,
            dowry: None,
            fruitless,
        });
        self.live.push(id);
        id
    }

    pub(super) fn switch_to(&mut self, thread: ThreadId) {
        (self.current, self.first_new_object) = (thread, self.objects.len());
    }

    pub(super) fn me(&mut self) -> &mut Thread {
        &mut self.threads[self.current]
    }

    pub(super) fn see(&mut self, what: u64) {
        self.me().past.see(what);
    }

    /// With no `value`, the object holds whatever its maker may have put there.
    pub(super) fn create(&mut self, value: Option<u64>) -> Tag {
        self.me().objects_made += 1;
        let identity = mix(self.current as u64, self.me().objects_made);
        let value = value.unwrap_or_else(|| digest(self.me().past));
        let object = Object { identity, value, is_held: false, matters: true };
        self.shared ^= object.digest();
        self.objects.push(object);
        Tag { simulation: self.simulation, index: self.objects.len() as u32 - 1 }
    }

    /// Names the objects just made after the worker that they are for, so that it makes no
    /// difference which thread started it.
    pub(super) fn endow(&mut self, worker: ThreadId) {
        let dowry = self.first_new_object..self.objects.len();
        for (index, place) in dowry.clone().zip(1..) {
            self.edit(index, |object| object.identity = mix(!(worker as u64), place));
        }
        self.me().objects_made -= dowry.len() as u64;
        self.first_new_object = dowry.end;
        self.threads[worker].dowry = Some(dowry);
        // Another worker may wait for it to end.
        self.shared ^= digest(worker);
    }

    pub(super) fn forget_my_objects(&mut self) {
        for index in self.me().dowry.clone().unwrap_or_default() {
            self.edit(index, |object| object.matters = false);
        }
    }

    pub(super) fn end_thread(&mut self) {
        let me = self.current;
        self.me().has_ended = true;
        self.live.retain(|thread| *thread != me);
        if self.me().dowry.is_some() {
            self.shared ^= digest(me);
        }
    }

    pub(super) fn destroy(&mut self, tag: Tag) {
        self.edit(tag.index as usize, |object| object.matters = false);
    }

    fn edit(&mut self, index: usize, change: impl FnOnce(&mut Object)) {
        let object = &mut self.objects[index];
        self.shared ^= object.digest();
        change(object);
        self.shared ^= object.digest();
    }

    pub(super) fn object(&mut self, tag: Tag) -> &mut Object {
        &mut self.objects[tag.index as usize]
    }

    pub(super) fn read(&mut self, tag: Tag) {
        let value = self.object(tag).value;
        self.see(value);
    }

    pub(super) fn write(&mut self, tag: Tag, new: u64) {
        if self.object(tag).value != new {
            self.edit(tag.index as usize, |object| object.value = new);
            self.changes += 1;
        }
    }

    pub(super) fn set_held(&mut self, mutex: Tag, is_held: bool) {
        self.edit(mutex.index as usize, |object| object.is_held = is_held);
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
        self.first_new_object = self.objects.len();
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

    /// `watched` is a digest of what the simulator's watchers remember.
    pub(super) fn moment(&self, watched: u64) -> Moment {
        let time = (self.clock, self.next_deadline());
        let shared = digest((self.shared, watched, self.threads.len(), time, self.numbers_drawn));
        Moment { shared, stacks: self.live.iter().map(|id| (*id, self.stack(*id))).collect() }
    }

    fn stack(&self, id: ThreadId) -> u64 {
        let Thread { need, past, objects_made, .. } = self.threads[id];
        let identity = |tag: Tag| self.objects[tag.index as usize].identity;
        let need = match need {
            Need::Nothing => (0, 0, None),
            Need::Mutex(mutex) => (1, identity(mutex), None),
            Need::WakeUp(parker, deadline) => (2, identity(parker), deadline),
            Need::EndOf(thread) => (3, thread as u64, None),
            Need::Rest => (4, 0, None),
        };
        digest((id, need, past, objects_made))
    }
}

/// Folds `b` into the digest `a`. Called for every operation, where a full hasher would show.
pub(crate) fn mix(a: u64, b: u64) -> u64 {
    let scramble = |x: u64| (x ^ x >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    scramble(scramble(scramble(a.wrapping_add(1)).rotate_left(23) ^ b))
}

pub(crate) fn digest(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}
