//! Checked ways across the boundary: strings, slices, outputs, and structs that may grow.

use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr;

use crate::status::{CFY_ERROR_NULL, Failure, Outcome};

/// A list that the library lends. Take its elements with CFY_AT: they may be larger than this header knows.
#[repr(C)]
pub struct cfy_array {
    pub data: *const c_void,
    pub count: usize,
    /// Bytes from one element to the next.
    pub stride: usize,
}

impl cfy_array {
    pub fn of<T>(items: &[T]) -> Self {
        Self { data: items.as_ptr().cast(), count: items.len(), stride: size_of::<T>() }
    }

    /// Fills `store` with `items` and lends it.
    pub fn refill<T>(store: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        store.clear();
        store.extend(items);
        Self::of(store)
    }
}

/// A point or a size. y is up, except in textures.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct cfy_vec2 {
    pub x: f32,
    pub y: f32,
}

#[cold]
pub fn null(name: &str) -> Failure {
    Failure::new(CFY_ERROR_NULL, format_args!("`{name}` is null"))
}

/// An output. Take it before changing anything, so that a null one fails the call cleanly.
#[inline]
pub unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut MaybeUninit<T>> {
    unsafe { pointer.cast::<MaybeUninit<T>>().as_mut() }.ok_or_else(|| null(name))
}

/// Writes a result that needed no change to make.
#[inline]
pub unsafe fn answer<T>(pointer: *mut T, name: &str, value: T) -> Outcome {
    unsafe { output(pointer, name) }?.write(value);
    Ok(())
}

/// Writes an output that the host may leave null.
pub unsafe fn offer<T>(pointer: *mut T, make: impl FnOnce() -> T) {
    if !pointer.is_null() {
        unsafe { pointer.write(make()) };
    }
}

#[inline]
pub unsafe fn bytes_of<'a>(text: *const c_char, name: &str) -> Outcome<&'a [u8]> {
    if text.is_null() { Err(null(name)) } else { Ok(unsafe { CStr::from_ptr(text) }.to_bytes()) }
}

pub unsafe fn text<'a>(text: *const c_char, name: &str) -> Outcome<&'a str> {
    let bytes = unsafe { bytes_of(text, name) }?;
    str::from_utf8(bytes)
        .map_err(|_| Failure::argument(format_args!("`{name}` is not UTF-8: {}", bytes.escape_ascii())))
}

pub unsafe fn optional_text<'a>(pointer: *const c_char, name: &str) -> Outcome<Option<&'a str>> {
    (!pointer.is_null()).then(|| unsafe { text(pointer, name) }).transpose()
}

#[inline]
pub unsafe fn slice<'a, T>(data: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if data.is_null() => Err(null(name)),
        _ if count > isize::MAX as usize / size_of::<T>() => {
            Err(Failure::argument(format_args!("`{name}` cannot have {count} items")))
        }
        _ => Ok(unsafe { std::slice::from_raw_parts(data, count) }),
    }
}

/// The value that a constant stands for, where constants count from 0.
pub fn numbered<T: Copy>(all: &[T], number: impl Into<i64>, name: &str) -> Outcome<T> {
    let number = number.into();
    let found = usize::try_from(number).ok().and_then(|index| all.get(index));
    found.copied().ok_or_else(|| Failure::argument(format_args!("`{name}` has the unknown value {number}")))
}

/// No struct here comes near this, so a larger size was never set by an `_init` function.
const LARGEST_STRUCT: usize = 4096;

/// A struct that the library fills, as large as the host's header says it is.
pub struct Filled<T> {
    pointer: *mut T,
    size: usize,
}

impl<T> Filled<T> {
    #[inline]
    pub fn new(pointer: *mut T, size: usize, name: &str) -> Outcome<Self> {
        if pointer.is_null() {
            return Err(null(name));
        }
        // A pointer's size is the usual slip: `sizeof out` for `sizeof *out`.
        if size <= size_of::<usize>().min(size_of::<T>() - 1) || size > LARGEST_STRUCT {
            return Err(Failure::argument(format_args!("{size} is not the size of `{name}`")));
        }
        Ok(Self { pointer, size })
    }

    /// Writes as much as the host has room for, and zeroes any fields newer than this library.
    #[inline]
    pub unsafe fn write(self, value: T) -> Outcome {
        let bytes = self.pointer.cast::<u8>();
        let known = self.size.min(size_of::<T>());
        unsafe {
            ptr::copy_nonoverlapping(ptr::from_ref(&value).cast(), bytes, known);
            bytes.add(known).write_bytes(0, self.size - known);
        }
        Ok(())
    }
}

/// Fills a struct with a result that needed no change to make.
#[inline]
pub unsafe fn fill<T>(pointer: *mut T, size: usize, name: &str, value: T) -> Outcome {
    unsafe { Filled::new(pointer, size, name)?.write(value) }
}

/// A struct that the host fills. Its first field is `size: u32`, and any bytes make a valid value.
pub unsafe trait Options: Sized {
    /// Its defaults, stamped with `size`.
    fn defaults(size: u32) -> Self;
}

pub unsafe fn init<T: Options>(options: *mut T, size: usize) -> crate::status::cfy_status {
    crate::guard::guard(|| unsafe { fill(options, size, "options", T::defaults(size as u32)) })
}

/// Reads the host's struct. Fields newer than the host's header keep their defaults.
#[inline]
pub unsafe fn read_options<T: Options>(options: *const T, name: &str) -> Outcome<T> {
    let size = *unsafe { options.cast::<u32>().as_ref() }.ok_or_else(|| null(name))? as usize;
    if size == size_of::<T>() {
        return Ok(unsafe { options.read() });
    }
    if size <= size_of::<usize>() || size > LARGEST_STRUCT || !size.is_multiple_of(align_of::<T>()) {
        return Err(Failure::argument(format_args!("`{name}` was not set up by its _init function")));
    }
    let mut value = T::defaults(0);
    unsafe {
        ptr::copy_nonoverlapping(options.cast::<u8>(), ptr::from_mut(&mut value).cast(), size.min(size_of::<T>()))
    };
    Ok(value)
}

/// As [`read_options`], where null stands for the defaults.
pub unsafe fn read_options_or_defaults<T: Options>(options: *const T, name: &str) -> Outcome<T> {
    if options.is_null() { Ok(T::defaults(0)) } else { unsafe { read_options(options, name) } }
}
