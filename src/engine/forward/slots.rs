//! A hash table of numbers, by linear probing. What the numbers stand for is kept by its user.

/// A number's share of a table at the worst time: three quarters full, and being copied to one twice as large.
pub(super) const BYTES_PER_SLOT: usize = 32;

const EMPTY: u64 = 0;

#[derive(Default)]
pub(super) struct Slots {
    /// A hash above its number plus one. With the hash at hand, few probes read anything else.
    slots: Vec<u64>,
    count: usize,
}

#[inline(always)]
pub(super) fn hash_of(words: impl Iterator<Item = u32>) -> u32 {
    let mix = |hash: u64, word| (hash.rotate_left(29) ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (words.fold(0, mix) >> 32) as u32
}

fn slot(hash: u32, number: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(number + 1)
}

impl Slots {
    /// By the high bits, so that growing reads and writes in order.
    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, place: usize) -> usize {
        (place + 1) & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn find(&self, hash: u32, mut is_wanted: impl FnMut(u32) -> bool) -> Option<u32> {
        let mut place = self.home(hash);
        loop {
            let slot = *self.slots.get(place).filter(|slot| **slot != EMPTY)?;
            if (slot >> 32) as u32 == hash && is_wanted(slot as u32 - 1) {
                return Some(slot as u32 - 1);
            }
            place = self.after(place);
        }
    }

    /// Reads where a search for the hash begins, only to bring that into the cache.
    #[inline(always)]
    pub fn touch(&self, hash: u32) -> u32 {
        self.slots.get(self.home(hash)).map_or(0, |slot| *slot as u32)
    }

    /// The first place, from the home of the hash on, that holds `wanted`.
    #[inline(always)]
    fn place_of(&self, hash: u32, wanted: u64) -> usize {
        let mut place = self.home(hash);
        while self.slots[place] != wanted {
            place = self.after(place);
        }
        place
    }

    #[inline(always)]
    pub fn insert(&mut self, hash: u32, number: u32) {
        self.count += 1;
        if self.count > self.slots.len() / 4 * 3 {
            self.grow();
        }
        let place = self.place_of(hash, EMPTY);
        self.slots[place] = slot(hash, number);
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![EMPTY; (2 * self.slots.len()).max(4)];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot != EMPTY {
                let place = self.place_of((slot >> 32) as u32, EMPTY);
                self.slots[place] = slot;
            }
        }
    }

    pub fn replace(&mut self, hash: u32, old: u32, new: u32) {
        let place = self.place_of(hash, slot(hash, old));
        self.slots[place] = slot(hash, new);
    }

    /// Moves back each later slot that the gap would hide.
    pub fn remove(&mut self, hash: u32, number: u32) {
        let (mut gap, mask) = (self.place_of(hash, slot(hash, number)), self.slots.len() - 1);
        let mut place = self.after(gap);
        while self.slots[place] != EMPTY {
            let home = self.home((self.slots[place] >> 32) as u32);
            if place.wrapping_sub(home) & mask >= place.wrapping_sub(gap) & mask {
                self.slots[gap] = self.slots[place];
                gap = place;
            }
            place = self.after(place);
        }
        self.slots[gap] = EMPTY;
        self.count -= 1;
    }

    /// Takes time in proportion to what it held, and not to the most that it ever held.
    pub fn clear(&mut self) {
        if self.count > 0 {
            self.slots.truncate((2 * self.count).next_power_of_two().max(4));
            self.slots.fill(EMPTY);
            self.count = 0;
        }
    }
}
