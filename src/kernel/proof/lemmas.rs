//! Nogoods that a search has learned. The checker takes each as a thing to prove, never as a fact.

/// What a condition is about. The items of a labeling count from 0, known ones too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Item(u32),
    /// The first item less the second.
    Gap(u32, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    AtMost,
    AtLeast,
    Equal,
    NotEqual,
}

impl Comparison {
    /// The one that holds when both sides are negated.
    pub fn mirrored(self) -> Comparison {
        match self {
            Comparison::AtMost => Comparison::AtLeast,
            Comparison::AtLeast => Comparison::AtMost,
            Comparison::Equal | Comparison::NotEqual => self,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub subject: Subject,
    pub comparison: Comparison,
    pub value: i64,
}

/// The nogoods of one stage on the way to a labeling's first answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lemmas {
    /// How many items the labeling has.
    pub items: usize,
    /// So many objectives are at their best values. The next, if there is one, is better than its best.
    pub held: usize,
    /// No solution at that stage meets all the conditions of one. Each follows by narrowing from those before it.
    pub nogoods: Vec<Vec<Condition>>,
}
