//! What one or two passes over a diagram tell of its solutions. `levels` is how many variables there are.

use kernel::term::IBig;

use super::diagram::{Diagram, FALSE, Id, Level};

const PRIME: u64 = (1 << 31) - 1;

impl Diagram {
    fn level(&self, id: Id, levels: usize) -> usize {
        id.checked_sub(2).map_or(levels, |index| self.nodes[index as usize].level as usize)
    }

    /// The number of solutions.
    pub fn count(&self, levels: usize) -> IBig {
        let mut counts = vec![IBig::ZERO, IBig::ONE];
        for node in &self.nodes {
            let below = |id: Id| &counts[id as usize] << (self.level(id, levels) - node.level as usize - 1);
            counts.push(below(node.low) + below(node.high));
        }
        &counts[self.root as usize] << self.level(self.root, levels)
    }

    /// The greatest sum of the weights, one for each level, of the variables that are 1 in a solution.
    pub fn maximum(&self, weights: &[IBig]) -> Option<IBig> {
        let gain = |weight: &IBig| weight.max(&IBig::ZERO).clone();
        // A variable that a path skips takes its better value, so only those on it can lose anything.
        let mut least_loss = vec![None, Some(IBig::ZERO)];
        for node in &self.nodes {
            let weight = &weights[node.level as usize];
            let losses = [(node.low, gain(weight)), (node.high, gain(&-weight))];
            let total = |(id, loss): (Id, IBig)| Some(least_loss[id as usize].as_ref()? + loss);
            least_loss.push(losses.into_iter().filter_map(total).min());
        }
        Some(weights.iter().map(gain).sum::<IBig>() - least_loss[self.root as usize].as_ref()?)
    }

    /// For each level, the value that its variable has in all solutions, if it has only one.
    pub fn forced(&self, levels: usize) -> Vec<Option<bool>> {
        let mut is_possible = vec![[false; 2]; levels];
        // By the first level that an edge skips, the furthest that one leads to.
        let mut skipped_to = vec![0; levels + 1];
        skipped_to[0] = self.level(self.root, levels);
        for node in &self.nodes {
            let level = node.level as usize;
            for (value, child) in [node.low, node.high].into_iter().enumerate().filter(|it| it.1 != FALSE) {
                is_possible[level][value] = true;
                skipped_to[level + 1] = skipped_to[level + 1].max(self.level(child, levels));
            }
        }
        let mut free_before = 0;
        let only_value = |(level, [zero, one]): (usize, [bool; 2])| {
            free_before = free_before.max(skipped_to[level]);
            (level >= free_before && zero != one).then_some(one)
        };
        is_possible.into_iter().enumerate().map(only_value).collect()
    }

    /// For each level, a number that is the same for variables that are equal in all solutions, and seldom
    /// for others. It is the chance of a solution with that variable 1, in arithmetic modulo a prime, when
    /// each variable is 1 with some arbitrary chance.
    pub fn signatures(&self, levels: usize) -> Vec<u64> {
        let mut downward = vec![0, 1];
        for node in &self.nodes {
            let [zero, one] = chances(node.level);
            downward.push((zero * downward[node.low as usize] + one * downward[node.high as usize]) % PRIME);
        }
        let mut upward = vec![0; downward.len()];
        upward[self.root as usize] = 1;
        let mut given_one = vec![downward[self.root as usize]; levels];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let reach = upward[index + 2];
            for (child, chance) in [node.low, node.high].into_iter().zip(chances(node.level)) {
                upward[child as usize] = (upward[child as usize] + reach * chance) % PRIME;
            }
            let change = downward[node.high as usize] + PRIME - downward[index + 2];
            let sum = &mut given_one[node.level as usize];
            *sum = (*sum + reach * change) % PRIME;
        }
        (0..).zip(given_one).map(|(level, chance)| chance * chances(level)[1] % PRIME).collect()
    }
}

/// Those of 0 and of 1, which add up to 1.
fn chances(level: Level) -> [u64; 2] {
    let mixed = u64::from(level + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let one = 2 + ((mixed ^ (mixed >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 34);
    [PRIME + 1 - one, one]
}
