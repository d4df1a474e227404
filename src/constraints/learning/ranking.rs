//! A binary heap of numbered things by a score that can rise.

const ABSENT: u32 = u32::MAX;

#[derive(Default)]
pub struct Ranking {
    scores: Vec<f64>,
    places: Vec<u32>,
    heap: Vec<u32>,
}

impl Ranking {
    pub fn make_room(&mut self, count: usize) {
        self.scores.resize(count, 0.0);
        self.places.resize(count, ABSENT);
    }

    pub fn first(&self) -> Option<usize> {
        self.heap.first().map(|&item| item as usize)
    }

    /// Adds to the item's score, and puts it in the heap if it is not there.
    #[inline]
    pub fn raise(&mut self, item: usize, amount: f64) {
        self.scores[item] += amount;
        let mut place = self.places[item] as usize;
        if self.places[item] == ABSENT {
            place = self.heap.len();
            self.heap.push(item as u32);
        }
        while place > 0 && self.scores[self.heap[(place - 1) / 2] as usize] < self.scores[item] {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, item as u32);
    }

    pub fn remove_first(&mut self) {
        self.places[self.heap.swap_remove(0) as usize] = ABSENT;
        let Some(&item) = self.heap.first() else { return };
        let mut place = 0;
        loop {
            let score = |place: usize| self.heap.get(place).map_or(-1.0, |&it| self.scores[it as usize]);
            let left = 2 * place + 1;
            let child = left + usize::from(score(left + 1) > score(left));
            if score(child) <= self.scores[item as usize] {
                return self.put(place, item);
            }
            self.put(place, self.heap[child]);
            place = child;
        }
    }

    pub fn scale(&mut self, factor: f64) {
        self.scores.iter_mut().for_each(|score| *score *= factor);
    }

    #[inline]
    fn put(&mut self, place: usize, item: u32) {
        self.heap[place] = item;
        self.places[item as usize] = place as u32;
    }
}
