//! Which items of one version of a list are which in the next.

/// Beyond this many pairs of items, those that differ are matched by their position.
const MAX_PAIRS: usize = 1_000_000;

/// How good a match two items are. One match of a better kind outweighs a thousand of the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    Unlike = 1,
    Alike = 1 << 10,
    Same = 1 << 20,
}

/// The positions of all items in order, each with that of its match, less those that are the same at either end.
pub fn align<T>(old: &[T], new: &[T], likeness: impl Fn(&T, &T) -> Likeness) -> Vec<(Option<usize>, Option<usize>)> {
    let is_same = |(before, after): &(&T, &T)| likeness(before, after) == Likeness::Same;
    let head = old.iter().zip(new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
    let (old, new) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
    if old.len() * new.len() > MAX_PAIRS {
        let position = |list: &[T], at: usize| (at < list.len()).then_some(head + at);
        return (0..old.len().max(new.len())).map(|at| (position(old, at), position(new, at))).collect();
    }

    // The best total for what follows each pair of positions.
    let mut best = vec![vec![0_u32; new.len() + 1]; old.len() + 1];
    let matched = |best: &[Vec<u32>], i: usize, j: usize| best[i + 1][j + 1] + likeness(&old[i], &new[j]) as u32;
    for i in (0..old.len()).rev() {
        for j in (0..new.len()).rev() {
            best[i][j] = matched(&best, i, j).max(best[i + 1][j]).max(best[i][j + 1]);
        }
    }
    let (mut i, mut j, mut pairs) = (0, 0, Vec::new());
    while i < old.len() || j < new.len() {
        let is_match = i < old.len() && j < new.len() && best[i][j] == matched(&best, i, j);
        let is_removal = !is_match && i < old.len() && best[i][j] == best[i + 1][j];
        let (takes_old, takes_new) = (is_match || is_removal, !is_removal);
        pairs.push((takes_old.then_some(head + i), takes_new.then_some(head + j)));
        (i, j) = (i + usize::from(takes_old), j + usize::from(takes_new));
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A capital is like its small letter.
    fn changes(old: &str, new: &str) -> String {
        let likeness = |before: &u8, after: &u8| match before.eq_ignore_ascii_case(after) {
            _ if before == after => Likeness::Same,
            true => Likeness::Alike,
            false => Likeness::Unlike,
        };
        let letter = |text: &str, at: Option<usize>| at.map_or('_', |at| char::from(text.as_bytes()[at]));
        let pairs = align(old.as_bytes(), new.as_bytes(), likeness).into_iter();
        let pairs = pairs.map(|(i, j)| (letter(old, i), letter(new, j))).filter(|(before, after)| before != after);
        pairs.map(|(before, after)| format!("{before}{after}")).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn what_stayed_is_matched_first_and_then_what_is_alike() {
        for (old, new, expected) in [
            ("abc", "xabc", "_x"),
            ("abc", "ac", "b_"),
            ("aaa", "aaaa", "_a"),
            ("abc", "axc", "bx"),
            ("abcd", "xabcy", "_x dy"),
            ("abc", "axBc", "_x bB"),
            ("abcd", "bcda", "a_ _a"),
            ("", "ab", "_a _b"),
        ] {
            assert_eq!(changes(old, new), expected, "{old} to {new}");
        }
    }

    #[test]
    fn long_lists_keep_one_insertion_one_change_and_lose_no_item() {
        let long = "ab".repeat(2_000);
        assert_eq!(changes(&format!("{long}{long}"), &format!("{long}x{long}")), "_x");
        assert_eq!(changes(&long, &"c".repeat(4_001)).split(' ').count(), 4_001);
    }
}
