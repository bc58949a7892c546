//! "Did you mean" for names that were not found.

/// Comparing is quadratic in a name's length, and real names differ well before this.
const COMPARED_CHARACTERS: usize = 96;
/// After this many full comparisons, only names that may be a slip of the hand away are compared.
const MOST_COMPARISONS: usize = 200;
const TYPO_EDITS: usize = 2;

fn comparable(name: &str) -> Vec<char> {
    name.chars().take(COMPARED_CHARACTERS).flat_map(char::to_lowercase).collect()
}

/// How often each character comes. Those that are not ASCII share places with others.
fn tally(name: &[char]) -> [i16; 128] {
    let mut counts = [0; 128];
    name.iter().for_each(|&character| counts[character as usize % 128] += 1);
    counts
}

/// The candidate that takes the fewest edits to reach from `wanted`; the first of equals. Among very many that are
/// all alike, it is the best of those that it had time to compare.
pub fn nearest<'c>(wanted: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let wanted = comparable(wanted);
    let wanted_tally = tally(&wanted);
    let wanted = String::from_iter(wanted);
    let mut best: Option<(usize, &str)> = None;
    let mut comparisons_left = MOST_COMPARISONS;
    for candidate in candidates {
        let letters = comparable(candidate);
        // One edit mends at most two of these differences.
        let differences: usize =
            tally(&letters).iter().zip(&wanted_tally).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
        let least = differences.div_ceil(2);
        if best.is_some_and(|(edits, _)| least >= edits || (comparisons_left == 0 && least > TYPO_EDITS)) {
            continue;
        }
        comparisons_left = comparisons_left.saturating_sub(1);
        let edits = strsim::osa_distance(&wanted, &String::from_iter(letters));
        if best.is_none_or(|(fewest, _)| edits < fewest) {
            best = Some((edits, candidate));
        }
    }
    best.map(|(_, name)| name)
}

/// Whether `written` is so near to `name` that it was probably meant for it.
pub fn is_misspelling(written: &str, name: &str) -> bool {
    let most = if name.len() <= 6 { usize::from(name.len() > 2) } else { TYPO_EDITS };
    strsim::osa_distance(&String::from_iter(comparable(written)), name) <= most
}

/// The tail of a not-found message, "; the nearest is `x`", or nothing without candidates.
pub fn suggestion<'c>(wanted: &str, candidates: impl IntoIterator<Item = &'c str>) -> String {
    nearest(wanted, candidates).map(|name| format!("; the nearest is `{name}`")).unwrap_or_default()
}
