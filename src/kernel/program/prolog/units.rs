//! Units of tests: what stands between `begin_tests` and `end_tests` is a module inside the current one.

use super::Loader;
use super::clause::{check_body, locate_goals};
use crate::atom;
use crate::program::{Clause, ClauseKind, Goal, PredicateKey, TestUnit, Theory};
use crate::syntax::prolog::{DoubleQuotes, Operators, Places};
use crate::syntax::{FileId, Parsed, Span};
use crate::term::{Atom, Term};

/// A unit that is being read, and what its end brings back.
pub(super) struct OpenUnit {
    /// In `Theory::units`.
    index: usize,
    outer: Atom,
    operators: Operators,
    double_quotes: DoubleQuotes,
    flags: usize,
}

/// One option may stand without a list.
fn option_list(options: Option<&Term>) -> Term {
    match options {
        Some(list) if list.as_list().is_some() => list.clone(),
        _ => Term::list(options.cloned()),
    }
}

impl Theory {
    /// The same program without its `main`, and without the directives that only run its tests.
    pub fn for_testing(&self) -> Theory {
        let mut startup = self.startup.clone();
        startup.truncate(startup.len() - usize::from(self.has_main));
        startup.retain(|directive| {
            !matches!(self.view(&directive.body), Goal::Predicate { key, .. } if key.module == atom!("plunit"))
        });
        let rest = self.with_definitions(Vec::new(), self.strata.clone());
        Theory { startup, has_main: false, names: self.names.clone(), own: self.own.clone(), ..rest }
    }
}

impl Loader<'_> {
    /// Carries out `goal` if it begins or ends a unit.
    pub(super) fn unit_bracket(&mut self, goal: &Term, span: Span) -> bool {
        match goal.parts() {
            Some(("begin_tests", [name, options @ ..])) if options.len() <= 1 => {
                self.begin_unit(name, options.first(), span)
            }
            Some(("end_tests", [name])) => self.end_unit(name, span),
            _ => return false,
        }
        true
    }

    fn begin_unit(&mut self, name: &Term, options: Option<&Term>, span: Span) {
        let name = name.as_atom().unwrap_or_else(|| Atom::new(&self.theory.show(name)));
        let module = Atom::new(&format!("plunit_{name}"));
        let theory = &mut *self.theory;
        self.open_units.push(OpenUnit {
            index: theory.units.len(),
            outer: self.module,
            operators: theory.operators.clone(),
            double_quotes: std::mem::take(&mut theory.double_quotes),
            flags: theory.flags.len(),
        });
        theory.units.push(TestUnit { name, module, options: option_list(options), span, tests: Vec::new() });
        theory.names.enclosing.entry(module).or_insert(self.module);
        self.module = module;
    }

    fn end_unit(&mut self, name: &Term, span: Span) {
        let Some(open) = self.current_unit().map(|index| self.theory.units[index].name) else {
            return self.warn("there is no unit of tests to end here", span);
        };
        if name.as_atom().is_some_and(|name| name != open) {
            self.warn(format!("the unit that ends here is called {}", self.theory.show(&open.into())), span);
        }
        self.close_units(self.open_units.len() - 1);
    }

    /// Ends all but the outermost `kept` units. The end of a file does so for those that it began.
    pub(super) fn close_units(&mut self, kept: usize) {
        let Some(unit) = self.open_units.drain(kept.min(self.open_units.len())..).next() else { return };
        self.module = unit.outer;
        self.theory.operators = unit.operators;
        self.restore_quotes(unit.double_quotes, unit.flags);
    }

    /// A module file that a unit loads is no part of it.
    fn current_unit(&self) -> Option<usize> {
        let index = self.open_units.last()?.index;
        (self.theory.units[index].module == self.module).then_some(index)
    }

    pub(super) fn is_test(&self, key: PredicateKey) -> bool {
        key.module == self.module
            && matches!((key.name.name(), key.arity), ("test", 1 | 2))
            && self.current_unit().is_some()
    }

    /// A test written with `=>` is the same with `:-`. One whose body is no goal must fail, and not be skipped.
    pub(super) fn as_plain_test(&self, parsed: &Parsed) -> Option<Parsed> {
        let (neck @ (":-" | "=>"), [head, body]) = parsed.term.parts()? else { return None };
        if !self.is_test(PredicateKey::of(self.module, head)?) {
            return None;
        }
        let body = match check_body(body) {
            Ok(()) if neck == ":-" => return None,
            Ok(()) => body.clone(),
            Err(_) => Term::compound("call", [body.clone()]),
        };
        Some(Parsed { term: Term::compound(":-", [head.clone(), body]), ..parsed.clone() })
    }

    /// A test defines no predicate, so it hides no `test/1` of the program.
    pub(super) fn add_test(&mut self, mut clause: Clause, places: &Places) {
        let (name, options) = (clause.head.args()[0].clone(), option_list(clause.head.args().get(1)));
        for option in options.items() {
            if let Some(("setup" | "cleanup" | "condition" | "forall" | "true", [goal])) = option.parts() {
                locate_goals(
                    goal,
                    places.argument(option, 0).or(clause.span),
                    places,
                    &mut clause.goal_spans,
                );
            }
        }
        let head = Term::compound("test", [name, options]);
        self.number(Clause { kind: ClauseKind::Test, head, ..clause }, None);
        if let Some(index) = self.current_unit() {
            self.theory.units[index].tests.push(self.items.len() as u32);
        }
    }

    /// The module of `name.pl`, if this is `name.plt`, whose tests then see its private predicates.
    pub(super) fn module_under_test(&self, file: u32) -> Option<Atom> {
        let sources = &self.theory.sources;
        let name = FileId::Source(file).among(sources)?.name.strip_suffix('t')?;
        let tested = sources.iter().position(|source| source.name == name && name.ends_with(".pl"))?;
        self.module_of(tested as u32)
    }
}
