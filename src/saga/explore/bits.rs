//! Sets of small numbers.

#[derive(Clone, Debug, Default)]
pub struct Bits(Vec<u64>);

impl Bits {
    pub fn contains(&self, number: usize) -> bool {
        self.0.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    pub fn insert(&mut self, number: usize) {
        self.0.resize(self.0.len().max(number / 64 + 1), 0);
        self.0[number / 64] |= 1 << (number % 64);
    }

    /// Adds what is in `other` and not in `except`, and gives whether any of it was new.
    pub fn add(&mut self, other: &Bits, except: &Bits) -> bool {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        let mut has_grown = false;
        for (at, (own, word)) in self.0.iter_mut().zip(&other.0).enumerate() {
            let new = word & !except.0.get(at).unwrap_or(&0) & !*own;
            has_grown |= new != 0;
            *own |= new;
        }
        has_grown
    }

    pub fn intersect(&mut self, other: &Bits) {
        self.0.truncate(other.0.len());
        for (own, word) in self.0.iter_mut().zip(&other.0) {
            *own &= word;
        }
    }
}

impl Extend<usize> for Bits {
    fn extend<I: IntoIterator<Item = usize>>(&mut self, numbers: I) {
        for number in numbers {
            self.insert(number);
        }
    }
}
