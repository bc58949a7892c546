//! The memory that a load may still take. Patterns and nesting could otherwise multiply a small file without bound.

use super::error::{Error, Result};
use crate::limits;

#[derive(Debug)]
pub(crate) struct Budget {
    bytes_left: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { bytes_left: limits::LOAD_BYTES }
    }
}

impl Budget {
    /// Call it before making `count` things of `size` bytes each.
    pub fn spend(&mut self, count: usize, size: usize) -> Result<()> {
        let left = count.checked_mul(size).and_then(|bytes| self.bytes_left.checked_sub(bytes));
        self.bytes_left = left.unwrap_or(0);
        left.map(drop).ok_or_else(|| {
            let limit = limits::LOAD_BYTES >> 20;
            Error::malformed(format_args!("with the files that it is loaded with, it would take more than {limit} MiB"))
        })
    }

    pub fn is_spent(&self) -> bool {
        self.bytes_left == 0
    }
}
