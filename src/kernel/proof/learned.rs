//! The `learned` and `nogood` records, with which a document for a complete check may end.
//!
//! Their names are not reserved. They are records only if nothing else follows them and the first has no step,
//! as every claim of a valid proof has.

use super::{Comparison, Condition, Lemmas, Subject};
use crate::term::Term;

/// A record has at most so many conditions and nogoods together.
pub const MAX_LEARNED_SIZE: usize = 1 << 22;

const COMPARISONS: [(&str, Comparison); 4] = [
    ("le", Comparison::AtMost),
    ("ge", Comparison::AtLeast),
    ("eq", Comparison::Equal),
    ("ne", Comparison::NotEqual),
];

/// One `learned` record, and the nogoods after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Learned {
    /// The labeling's first solution, or nothing if it has none. The best values are those that it gives.
    pub solution: Vec<i64>,
    pub lemmas: Lemmas,
}

impl Learned {
    pub fn heading(&self) -> Term {
        let solution = Term::list(self.solution.iter().map(|&value| Term::Int(value)));
        let [items, held] = [self.lemmas.items, self.lemmas.held].map(|count| Term::Int(count as i64));
        Term::compound("learned", [items, held, solution])
    }

    pub fn nogood_records(&self) -> impl Iterator<Item = Term> {
        let record =
            |nogood: &Vec<Condition>| Term::compound("nogood", [Term::list(nogood.iter().map(show))]);
        self.lemmas.nogoods.iter().map(record)
    }

    pub fn size(&self) -> usize {
        self.lemmas.nogoods.iter().map(|nogood| 1 + nogood.len()).sum()
    }
}

fn show(condition: &Condition) -> Term {
    let name = COMPARISONS.iter().find(|entry| entry.1 == condition.comparison).map_or("", |entry| entry.0);
    let (item, value) = (|place: u32| Term::Int(i64::from(place) + 1), Term::Int(condition.value));
    match condition.subject {
        Subject::Item(place) => Term::compound(name, [item(place), value]),
        Subject::Gap(one, other) => Term::compound(name, [item(one), item(other), value]),
    }
}

/// Terms that will be records if the document ends with them.
pub(super) struct Appendix {
    first: Term,
    pub records: Vec<Learned>,
    /// Of the last record.
    size: usize,
}

impl Appendix {
    pub fn begun_by(term: &Term) -> Option<Appendix> {
        matches!(term.parts(), Some(("learned", [_, _, _]))).then(|| Appendix {
            first: term.clone(),
            records: Vec::new(),
            size: 0,
        })
    }

    /// The variables of a term are not yet those of the document, so any will do.
    pub fn may_begin_with(&self, goal: &Term) -> bool {
        *goal == self.first || (!self.first.is_ground() && Appendix::begun_by(goal).is_some())
    }

    /// `None` for a term that has no place in it.
    pub fn add(&mut self, term: &Term) -> Option<Result<(), &'static str>> {
        match term.parts()? {
            ("learned", [items, held, solution]) => Some(self.add_heading(items, held, solution).ok_or(
                "a learned record has a count of items, a count of objectives, and an integer for each item or none",
            )),
            ("nogood", [conditions]) => Some(self.add_nogood(conditions)),
            _ => None,
        }
    }

    fn add_heading(&mut self, items: &Term, held: &Term, solution: &Term) -> Option<()> {
        let count = |term: &Term| u32::try_from(term.as_int()?).ok().map(|count| count as usize);
        let lemmas = Lemmas { items: count(items)?, held: count(held)?, nogoods: Vec::new() };
        let solution = solution.as_list()?.into_iter().map(Term::as_int).collect::<Option<Vec<_>>>()?;
        if !solution.is_empty() && solution.len() != lemmas.items {
            return None;
        }
        self.records.push(Learned { solution, lemmas });
        self.size = 0;
        Some(())
    }

    fn add_nogood(&mut self, conditions: &Term) -> Result<(), &'static str> {
        const MALFORMED: &str = "a nogood is a list of conditions such as le(Item, Value) or ge(Item, Other, Value), \
                                 on items that its learned record counts";
        let lemmas = &mut self.records.last_mut().ok_or(MALFORMED)?.lemmas;
        let conditions = conditions.as_list().ok_or(MALFORMED)?;
        self.size = self.size.saturating_add(1 + conditions.len());
        if self.size > MAX_LEARNED_SIZE {
            return Err("the nogoods of a learned record have too many conditions");
        }
        let mut nogood = Vec::with_capacity(conditions.len());
        for condition in conditions {
            nogood.push(read_condition(condition, lemmas.items).ok_or(MALFORMED)?);
        }
        lemmas.nogoods.push(nogood);
        Ok(())
    }
}

fn read_condition(term: &Term, items: usize) -> Option<Condition> {
    let (name, arguments) = term.parts()?;
    let item =
        |term: &Term| u32::try_from(term.as_int()?).ok()?.checked_sub(1).filter(|&it| (it as usize) < items);
    let (subject, value) = match arguments {
        [place, value] => (Subject::Item(item(place)?), value),
        [one, other, value] => (Subject::Gap(item(one)?, item(other)?), value),
        _ => return None,
    };
    let comparison = COMPARISONS.iter().find(|entry| entry.0 == name)?.1;
    Some(Condition { subject, comparison, value: value.as_int()? })
}
