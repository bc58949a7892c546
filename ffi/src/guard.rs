//! The one wrapper round every export: it checks the owner, and turns failures and panics into statuses.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::arguments::null;
use crate::status::{CFY_ERROR_PANIC, CFY_OK, Failure, Outcome, cfy_status};

/// What the host holds a pointer to.
pub trait Owner {
    /// The name of its parameter, for messages.
    const NAME: &'static str;

    fn poisoned(&self) -> &AtomicBool;
}

/// Makes a struct with a field `poisoned` an [`Owner`].
macro_rules! owner {
    ($owner:ty, $name:literal) => {
        impl $crate::guard::Owner for $owner {
            const NAME: &'static str = $name;

            fn poisoned(&self) -> &std::sync::atomic::AtomicBool {
                &self.poisoned
            }
        }
    };
}
pub(crate) use owner;

#[inline]
pub fn guard(work: impl FnOnce() -> Outcome) -> cfy_status {
    let mut work = Some(work);
    catch(&mut || work.take().map_or(Ok(()), |work| work()))
}

/// Not generic, so that all the exports share one copy.
#[inline(never)]
fn catch(work: &mut dyn FnMut() -> Outcome) -> cfy_status {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => CFY_OK,
        Ok(Err(failure)) => failure.report(),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Failure::new(CFY_ERROR_PANIC, format_args!("internal error: {}", text.unwrap_or("no message"))).report()
        }
    }
}

/// An owner that a call only reads.
#[inline]
pub unsafe fn borrow<'a, T: Owner>(owner: *const T) -> Outcome<&'a T> {
    let owner = unsafe { owner.as_ref() }.ok_or_else(|| null(T::NAME))?;
    if owner.poisoned().load(Ordering::Relaxed) {
        return Err(poisoned(T::NAME));
    }
    Ok(owner)
}

#[cold]
#[inline(never)]
fn poisoned(name: &str) -> Failure {
    Failure::new(CFY_ERROR_PANIC, format_args!("the {name} was poisoned by an earlier internal error"))
}

#[inline]
unsafe fn guard_owner<T: Owner>(owner: *const T, work: impl FnOnce() -> Outcome) -> cfy_status {
    let unwound = Cell::new(false);
    let status = guard(|| {
        unsafe { borrow(owner) }?;
        unwound.set(true);
        let outcome = work();
        unwound.set(false);
        outcome
    });
    if unwound.get() {
        unsafe { &*owner }.poisoned().store(true, Ordering::Relaxed);
    }
    status
}

#[inline]
pub unsafe fn with<T: Owner>(owner: *const T, work: impl FnOnce(&T) -> Outcome) -> cfy_status {
    unsafe { guard_owner(owner, || work(&*owner)) }
}

#[inline]
pub unsafe fn with_mut<T: Owner>(owner: *mut T, work: impl FnOnce(&mut T) -> Outcome) -> cfy_status {
    unsafe { guard_owner(owner, || work(&mut *owner)) }
}

pub fn give<T>(owner: T) -> *mut T {
    Box::into_raw(Box::new(owner))
}

pub unsafe fn destroy<T>(owner: *mut T) {
    if !owner.is_null() {
        guard(|| {
            drop(unsafe { Box::from_raw(owner) });
            Ok(())
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Thing {
        poisoned: AtomicBool,
    }
    owner!(Thing, "thing");

    fn last_error() -> String {
        unsafe { std::ffi::CStr::from_ptr(crate::status::cfy_last_error()) }.to_string_lossy().into()
    }

    #[test]
    fn a_panic_becomes_a_status_and_poisons_only_its_owner() {
        let mut broken = Thing::default();
        let sound = Thing::default();
        assert_eq!(unsafe { with_mut(&mut broken, |_| panic!("boom {}", 7)) }, CFY_ERROR_PANIC);
        assert_eq!(last_error(), "internal error: boom 7");
        assert_eq!(unsafe { [with(&broken, |_| Ok(())), with(&sound, |_| Ok(()))] }, [CFY_ERROR_PANIC, CFY_OK]);
        assert_eq!(last_error(), "the thing was poisoned by an earlier internal error");
    }
}
