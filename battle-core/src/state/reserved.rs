//! A list that allocates once.

/// A list whose copies keep its capacity, so that a copied battle does not allocate either.
#[derive(Debug)]
pub(crate) struct Reserved<T>(pub Vec<T>);

impl<T: Clone> Clone for Reserved<T> {
    fn clone(&self) -> Self {
        let mut copy = Vec::with_capacity(self.0.capacity());
        copy.extend_from_slice(&self.0);
        Self(copy)
    }
}

impl<T> Default for Reserved<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
