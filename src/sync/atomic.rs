//! Atomics without an `Ordering` parameter: all are `SeqCst`, like Java's volatile fields.
//!
//! Chapter: book/src/primer.md

use std::sync::atomic::{self, Ordering::SeqCst};

use super::runtime::{self, Mode, Tag};

macro_rules! atomic {
    ($name:ident, $value:ty) => {
        pub(crate) struct $name {
            real: atomic::$name,
            tag: Tag,
        }

        #[allow(dead_code, reason = "every atomic offers the same operations")]
        impl $name {
            pub(crate) fn new(value: $value) -> Self {
                Self { real: value.into(), tag: Tag::new(Some(value as u64)) }
            }

            #[inline]
            pub(crate) fn load(&self) -> $value {
                self.apply(|real| real.load(SeqCst))
            }

            #[inline]
            pub(crate) fn store(&self, value: $value) {
                self.apply(|real| real.store(value, SeqCst));
            }

            #[inline]
            pub(crate) fn swap(&self, value: $value) -> $value {
                self.apply(|real| real.swap(value, SeqCst))
            }

            // ANCHOR: compare_and_set
            /// Writes `new` if the value is still `seen`, as one step. Says whether it did.
            #[inline]
            pub(crate) fn compare_and_set(&self, seen: $value, new: $value) -> bool {
                self.apply(|real| real.compare_exchange(seen, new, SeqCst, SeqCst).is_ok())
            }
            // ANCHOR_END: compare_and_set

            #[inline]
            fn apply<R>(&self, operation: impl Fn(&atomic::$name) -> R) -> R {
                if runtime::mode() == Mode::Simulated {
                    return self.apply_in_turn(operation);
                }
                operation(&self.real)
            }

            #[cold]
            fn apply_in_turn<R>(&self, operation: impl Fn(&atomic::$name) -> R) -> R {
                let mut result = None;
                runtime::simulated(|runtime| {
                    runtime.access(self.tag, &mut || {
                        result = Some(operation(&self.real));
                        self.real.load(SeqCst) as u64
                    });
                });
                result.expect("the runtime ran the operation")
            }
        }

        impl Drop for $name {
            fn drop(&mut self) {
                self.tag.release();
            }
        }
    };
    ($name:ident, $value:ty, counts) => {
        atomic!($name, $value);

        #[allow(dead_code, reason = "every atomic offers the same operations")]
        impl $name {
            #[inline]
            pub(crate) fn fetch_add(&self, amount: $value) -> $value {
                self.apply(|real| real.fetch_add(amount, SeqCst))
            }

            #[inline]
            pub(crate) fn fetch_sub(&self, amount: $value) -> $value {
                self.apply(|real| real.fetch_sub(amount, SeqCst))
            }
        }
    };
}

atomic!(AtomicBool, bool);
atomic!(AtomicI32, i32, counts);
atomic!(AtomicU64, u64, counts);
