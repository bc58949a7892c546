//! "Did you mean" for names that were not found.

/// Comparing is quadratic in a name's length, and real names differ well before this.
const COMPARED_CHARACTERS: usize = 96;

/// The candidate that takes the fewest edits to reach from `wanted`; the first of equals.
pub fn nearest<'c>(wanted: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let comparable = |name: &str| name.chars().take(COMPARED_CHARACTERS).collect::<String>().to_lowercase();
    let wanted = comparable(wanted);
    candidates.into_iter().min_by_key(|candidate| strsim::osa_distance(&wanted, &comparable(candidate)))
}

/// The tail of a not-found message, "; the nearest is `x`", or nothing without candidates.
pub fn suggestion<'c>(wanted: &str, candidates: impl IntoIterator<Item = &'c str>) -> String {
    nearest(wanted, candidates).map(|name| format!("; the nearest is `{name}`")).unwrap_or_default()
}
