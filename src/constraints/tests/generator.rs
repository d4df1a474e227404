//! Seeded random models.

use kernel::term::{IBig, Term};

use super::random::Random;

pub struct Model {
    /// The values of each variable, increasing.
    pub domains: Vec<Vec<IBig>>,
    /// Includes a goal for each domain.
    pub goals: Vec<Term>,
}

pub struct Generator {
    random: Random,
    /// Added to some constants.
    centres: Vec<IBig>,
}

const RELATIONS: &[&str] = &["#=", "#=", "#\\=", "#<", "#=<", "#>", "#>="];
const BINARY: &[&str] =
    &["+", "-", "*", "*", "//", "div", "mod", "rem", "min", "max", "rdiv", "/\\", "\\/", "xor"];

impl Generator {
    pub fn new(seed: u64) -> Generator {
        Generator { random: Random(seed), centres: Vec::new() }
    }

    fn between(&mut self, low: i64, high: i64) -> i64 {
        low + self.random.below((high - low + 1) as usize) as i64
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        self.random.pick(choices)
    }

    fn several<T>(&mut self, low: i64, high: i64, mut make: impl FnMut(&mut Generator) -> T) -> Vec<T> {
        (0..self.between(low, high)).map(|_| make(self)).collect()
    }

    fn variable(&mut self, count: usize) -> Term {
        Term::Var(self.between(0, count as i64 - 1) as u32)
    }

    fn constant(&mut self) -> IBig {
        let centres = [&self.centres[..], &[IBig::ZERO]].concat();
        self.pick(&centres) + self.between(-3, 4)
    }

    fn operand(&mut self, count: usize) -> Term {
        if self.between(0, 3) == 0 { self.constant().into() } else { self.variable(count) }
    }

    fn operands(&mut self, count: usize, low: i64, high: i64) -> Term {
        Term::list(self.several(low, high, |generator| generator.operand(count)))
    }

    pub fn linear(&mut self, count: usize) -> Term {
        let multiple = Term::compound("*", [self.between(-3, 3).into(), self.variable(count)]);
        Term::compound("+", [multiple, self.variable(count)])
    }

    fn expression(&mut self, count: usize, depth: u32) -> Term {
        if depth == 0 {
            return self.operand(count);
        }
        let inner = self.expression(count, depth - 1);
        match self.between(0, 11) {
            0 | 1 => inner,
            2 => Term::compound(self.pick(&["abs", "abs", "-", "sign", "\\", "msb", "popcount"]), [inner]),
            3 => {
                let exponent =
                    if self.centres.is_empty() { self.operand(count) } else { self.between(-1, 3).into() };
                Term::compound(self.pick(&["^", "^", "^", "<<", ">>"]), [inner, exponent])
            }
            4..=6 => Term::compound(self.pick(&["+", "-"]), [inner, self.expression(count, depth - 1)]),
            _ => Term::compound(self.pick(BINARY), [inner, self.expression(count, depth - 1)]),
        }
    }

    fn relation(&mut self, count: usize) -> Term {
        let depths = self.pick(&[[0, 0], [0, 1], [0, 1], [1, 1], [2, 0]]);
        Term::compound(self.pick(RELATIONS), depths.map(|depth| self.expression(count, depth)))
    }

    fn set(&mut self) -> Term {
        match self.between(0, 6) {
            0 => Term::compound("\\", [self.set()]),
            1 | 2 => Term::compound("\\/", [self.set(), self.set()]),
            3 => self.constant().into(),
            4 => Term::compound("..", [Term::atom("inf"), self.constant().into()]),
            _ => Term::compound("..", [self.constant().into(), self.constant().into()]),
        }
    }

    fn formula(&mut self, count: usize, depth: u32) -> Term {
        match self.between(0, if depth == 0 { 3 } else { 9 }) {
            0 => Term::compound("in", [self.operand(count), self.set()]),
            1..=3 => self.relation(count),
            4 => Term::compound("#\\", [self.formula(count, depth - 1)]),
            _ => {
                let connective = self.pick(&["#\\/", "#/\\", "#==>", "#<==", "#<==>", "#\\"]);
                Term::compound(connective, [0, 1].map(|_| self.formula(count, depth - 1)))
            }
        }
    }

    fn lists(&mut self, count: usize) -> Term {
        let relation = Term::atom(self.pick(RELATIONS));
        match self.between(0, 4) {
            0 => Term::compound(self.pick(&["all_different", "all_distinct"]), [self.operands(count, 1, 4)]),
            1 => Term::compound("sum", [self.operands(count, 0, 4), relation, self.expression(count, 1)]),
            2 => {
                let factors = Term::list(self.several(4, 4, |generator| generator.constant().into()));
                Term::compound(
                    "scalar_product",
                    [factors, self.operands(count, 4, 4), relation, self.operand(count)],
                )
            }
            3 => Term::compound(
                "element",
                [self.operand(count), self.operands(count, 2, 5), self.operand(count)],
            ),
            _ => {
                let row = |generator: &mut Generator| Term::list([0, 1].map(|_| generator.constant().into()));
                let rows = Term::list(self.several(5, 25, row));
                Term::compound(
                    "tuples_in",
                    [Term::list(self.several(1, 2, |own| own.operands(count, 2, 2))), rows],
                )
            }
        }
    }

    fn global(&mut self, count: usize) -> Term {
        let all = || Term::list((0..count as u32).map(Term::Var));
        match self.between(0, 5) {
            0 => Term::compound("circuit", [all()]),
            1 => {
                let pairs = (0..4)
                    .map(|key| Term::compound("-", [key.into(), self.operand(count)]))
                    .collect::<Vec<_>>();
                let options = self
                    .pick(&[Term::NIL, Term::list([Term::compound("consistency", [Term::atom("value")])])]);
                Term::compound("global_cardinality", [self.operands(count, 3, 5), Term::list(pairs), options])
            }
            _ => self.lists(count),
        }
    }

    /// The goals, and one for each domain, in random order unless the domains must come first.
    fn model(&mut self, domains: Vec<Vec<IBig>>, mut goals: Vec<Term>, domains_first: bool) -> Model {
        for (variable, domain) in (0..).zip(&domains) {
            let values = domain.iter().cloned().map(Term::from);
            let set = values.reduce(|left, right| Term::compound("\\/", [left, right])).unwrap();
            let place = if domains_first { 0 } else { self.between(0, goals.len() as i64) };
            goals.insert(place as usize, Term::compound("in", [Term::Var(variable), set]));
        }
        if self.between(0, 5) == 0 {
            let place = self.between(0, goals.len() as i64) as usize;
            goals.insert(place, Term::compound("=", [0, 1].map(|_| self.variable(domains.len()))));
        }
        Model { domains, goals }
    }

    fn domains(
        &mut self,
        count: usize,
        size: i64,
        mut value: impl FnMut(&mut Generator) -> IBig,
    ) -> Vec<Vec<IBig>> {
        let mut domain = |_| {
            let mut values = self.several(2, size, &mut value);
            values.sort();
            values.dedup();
            values
        };
        (0..count).map(&mut domain).collect()
    }

    pub fn arithmetic_model(&mut self) -> Model {
        let spread = self.pick(&[4, 4, 9, 40, 100]);
        let domains = self.domains(3, 9, |generator| generator.between(-spread, spread).into());
        let goals = self.several(1, 2, |generator| generator.relation(3));
        let domains_first = self.pick(&[true, false]);
        self.model(domains, goals, domains_first)
    }

    pub fn formula_model(&mut self) -> Model {
        let domains = self.domains(3, 8, Generator::constant);
        let goals = self.several(1, 2, |generator| generator.formula(3, 2));
        let domains_first = self.pick(&[true, false]);
        self.model(domains, goals, domains_first)
    }

    pub fn global_model(&mut self) -> Model {
        if self.between(0, 5) == 0 {
            return self.schedule_model();
        }
        let domains = self.domains(4, 9, |generator| generator.between(0, 4).into());
        let goals = self.several(1, 2, |generator| generator.global(4));
        let domains_first = self.pick(&[true, false]);
        self.model(domains, goals, domains_first)
    }

    /// Three tasks, each with a start and an end, and a seventh variable for durations and demands.
    fn schedule_model(&mut self) -> Model {
        let task = |generator: &mut Generator, start: u32| {
            let [duration, demand] =
                [0, 1].map(|_| generator.pick(&[Term::Var(6), 1.into(), 2.into(), 1.into()]));
            Term::compound("task", [Term::Var(start), duration, Term::Var(start + 1), demand, 0.into()])
        };
        let tasks = Term::list([0, 2, 4].map(|start| task(self, start)));
        let limit = Term::list([Term::compound("limit", [self.pick(&[Term::Var(6), 2.into(), 3.into()])])]);
        let span = |low: i64| (low..low + 3).map(IBig::from).collect::<Vec<_>>();
        let starts = [0, 1, 2].map(|_| self.between(0, 2));
        let domains =
            starts.iter().flat_map(|&start| [span(start), span(start + 2)]).chain([span(1)]).collect();
        self.model(domains, vec![Term::compound("cumulative", [tasks, limit])], true)
    }

    /// Mostly a start for each of four variables, and a fifth for durations.
    pub fn serialized_model(&mut self) -> Model {
        let base = self.pick(&[IBig::ZERO, IBig::ZERO, IBig::ZERO, (-5).into(), IBig::ONE << 60]);
        let mut domains = self.domains(4, 6, |generator| &base + generator.between(0, 9));
        domains.extend(self.domains(1, 4, |generator| generator.between(-1, 3).into()));
        let mut starts: Vec<Term> = (0..4).map(Term::Var).collect();
        starts.extend(self.several(0, 1, |generator| generator.operand(5)));
        let duration = |_| match self.between(0, 24) {
            0 => self.variable(5),
            1..=4 => Term::Var(4),
            _ => self.between(0, 3).into(),
        };
        let durations: Vec<Term> = starts.iter().map(duration).collect();
        let goal = Term::compound("serialized", [Term::list(starts), Term::list(durations)]);
        let domains_first = self.between(0, 5) > 0;
        self.model(domains, vec![goal], domains_first)
    }

    /// Each variable's values lie together, so that labeling need not cross the wide gaps between them.
    pub fn extreme_model(&mut self) -> Model {
        let power = IBig::ONE << self.pick(&[7, 30, 31, 59, 60, 60, 60, 61, 62, 63, 64, 100]);
        self.centres = vec![power.clone(), -power];
        let domain = |generator: &mut Generator| {
            let centre = generator.constant();
            generator.domains(1, 6, |own| &centre + own.between(-2, 2)).remove(0)
        };
        let domains = self.several(3, 3, domain);
        let goals =
            self.several(1, 2, |own| if own.between(0, 3) == 0 { own.lists(3) } else { own.formula(3, 1) });
        let domains_first = self.pick(&[true, true, false]);
        self.model(domains, goals, domains_first)
    }

    pub fn distinct_model(&mut self) -> Model {
        let step = self.pick(&[1, 20, 1000]);
        let domains = self.domains(5, 6, |generator| (step * generator.between(0, 5)).into());
        let mut model = self.model(domains, Vec::new(), true);
        model.goals.retain(|goal| goal.parts().is_some_and(|(name, _)| name == "in"));
        model.goals.push(Term::compound("all_distinct", [Term::list((0..5).map(Term::Var))]));
        model
    }
}
