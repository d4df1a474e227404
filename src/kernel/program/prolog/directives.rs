//! Directives: the declarations that loading deals with, and the goals that it leaves to a run.

use super::clause::goal_clause;
use super::expansion::home_of;
use super::specifications::{indicators, members, members_with_options, meta_argument, tabled};
use super::{Item, Loader, conjoin};
use crate::program::{Clause, ClauseKind, PredicateKey, Reading};
use crate::syntax::prolog::{DoubleQuotes, Places};
use crate::syntax::{Diagnostic, Parsed, Span};
use crate::term::{Atom, Term};

/// Advice to other systems, which changes nothing here.
const IGNORED: &[&str] = &[
    "mode",
    "public",
    "encoding",
    "license",
    "module_transparent",
    "volatile",
    "set_test_options",
    "expects_dialect",
    "use_rendering",
    "require",
    "set_stream",
];

/// Whether a goal after `?-` is meant as a directive, which older programs write that way.
pub(super) fn is_declaration(goal: &Term) -> bool {
    let first = if let Some((",", [first, _])) = goal.parts() { first } else { goal };
    matches!(
        first.parts(),
        Some(
            ("dynamic" | "discontiguous" | "multifile" | "table" | "meta_predicate" | "initialization", [_])
                | ("use_module" | "ensure_loaded" | "consult" | "include" | "style_check", [_])
                | ("facts_from", [_] | [_, _])
                | ("begin_tests" | "end_tests", [_, ..])
                | ("module" | "use_module" | "set_prolog_flag" | ".", [_, _])
                | ("op", [Term::Int(_), _, _])
        )
    )
}

impl Loader<'_> {
    pub(super) fn directive(&mut self, parsed: &Parsed, places: &Places) {
        let body = &parsed.term.args()[0];
        let clause = goal_clause(ClauseKind::Directive, body.clone(), parsed, places);
        if !matches!(body.parts(), Some(("module" | "use_module", _))) {
            self.number(Clause { goal_spans: Vec::new(), ..clause.clone() }, None);
        }
        let number = self.items.len() as u32;
        let item = |clause, module| Item { clause: Clause { number, ..clause }, module, predicate: None };
        let mut goals = Vec::new();
        let mut rest = Some(body);
        while let Some(conjunction) = rest.take() {
            let goal = match conjunction.parts() {
                Some((",", [first, second])) => {
                    rest = Some(second);
                    first
                }
                _ => conjunction,
            };
            if let Some(("initialization", [goal, when @ ..])) = goal.parts()
                && when.len() <= 1
            {
                let later =
                    item(goal_clause(ClauseKind::Directive, goal.clone(), parsed, places), self.module);
                match when.first().and_then(Term::as_atom).map(|when| when.name()) {
                    Some("now") => goals.push(goal.clone()),
                    Some("main") => self.main = Some(later),
                    _ => self.initializations.push(later),
                }
            } else if !(goals.is_empty() && self.declaration(goal, parsed.span)) {
                // A declaration after a goal may depend on it, so it too is left to the run.
                goals.push(self.in_load_context(goal, parsed));
            }
        }
        if !goals.is_empty() {
            let body = goals.into_iter().rfold(Term::TRUE, |rest, goal| conjoin(goal, rest));
            self.directives.push(item(goal_clause(ClauseKind::Directive, body, parsed, places), self.module));
            self.note_directive();
        }
    }

    /// A goal of a directive that asks where it stands is answered now, since the run cannot tell.
    fn in_load_context(&self, goal: &Term, parsed: &Parsed) -> Term {
        let (wanted, known) = match goal.parts() {
            Some(("prolog_load_context", [key, value])) => ([key, value], self.context(parsed).pairs()),
            Some(("source_location", [file, line])) => {
                let here = [self.file_name(parsed.span).into(), Term::Int(self.running.line.into())];
                ([file, line], vec![Term::compound("-", here)])
            }
            _ => return goal.clone(),
        };
        // Its own text has the variable that is to be bound to it.
        let known = known.into_iter().filter(Term::is_ground).collect::<Vec<_>>();
        let member =
            Term::compound("member", [Term::compound("-", wanted.map(Term::clone)), Term::list(known)]);
        Term::compound(Atom::COLON, [Term::atom("lists"), member])
    }

    /// Carries out `goal` if it is a declaration.
    fn declaration(&mut self, goal: &Term, span: Span) -> bool {
        let Some(parts) = goal.parts() else { return false };
        match parts {
            ("op", [priority, specifier, names]) => self.operator(priority, specifier, names, span),
            ("dynamic" | "thread_local", [list]) => self.dynamic(list, None, span),
            ("dynamic", [list, options]) => self.dynamic(list, Some(options), span),
            ("det", [list]) => {
                for key in self.declared(self.module, list, span) {
                    self.declare(key).promises.deterministic = true;
                }
            }
            (kind @ ("discontiguous" | "multifile"), [list]) => {
                for key in self.declared(self.module, list, span) {
                    self.declare(key);
                    (self.observe)(Reading::Discontiguous(key));
                    if kind == "discontiguous" {
                        self.theory.names.discontiguous.insert(key);
                    } else {
                        self.theory.names.multifile.insert(key);
                        (self.observe)(Reading::Multifile(key));
                    }
                }
            }
            ("facts_from", [file, options @ ..]) if options.len() <= 1 => {
                self.facts_from(file, options.first(), span);
            }
            ("table", [list]) => self.table(list, span),
            ("meta_predicate", [list]) => {
                self.running.has_new_names = true;
                for (module, head) in members(self.module, list) {
                    let roles = head.args().iter().map(meta_argument).collect();
                    self.theory.names.declared_meta.extend(PredicateKey::of(module, head).zip(Some(roles)));
                }
            }
            ("set_prolog_flag", [Term::Atom(flag), Term::Atom(value)]) => return self.flag(*flag, *value),
            ("style_check", [option]) => {
                if let Some((sign, [Term::Atom(check)])) = option.parts()
                    && check.name() == "singleton"
                {
                    (self.observe)(Reading::ChecksSingletons(sign == "+"));
                }
            }
            (name, [_, ..]) if IGNORED.contains(&name) => {}
            _ => return self.unit_bracket(goal, span) || self.loading(goal, span),
        }
        true
    }

    pub(super) fn operator(&mut self, priority: &Term, specifier: &Term, names: &Term, span: Span) {
        if let Err(formal) = self.theory.operators.declare(priority, specifier, names) {
            self.warn(format!("this operator cannot be declared: {}", self.theory.show(&formal)), span);
        }
    }

    /// Sets a flag that bears on reading or on the meaning of the program.
    pub(super) fn flag(&mut self, flag: Atom, value: Atom) -> bool {
        match (flag.name(), value.name()) {
            ("double_quotes", name) if let Some(meaning) = DoubleQuotes::named(name) => {
                self.theory.double_quotes = meaning;
            }
            ("occurs_check", "true" | "false" | "error") | ("unknown", "error" | "fail" | "warning") => {}
            _ => return false,
        }
        self.theory.flags.push((flag, value.into()));
        true
    }

    /// The predicates that a declaration names and may change.
    fn declared(&mut self, module: Atom, list: &Term, span: Span) -> Vec<PredicateKey> {
        let mut keys = Vec::new();
        for found in indicators(module, list) {
            let found =
                found.map_err(|term| format!("{} is not of the form Name/Arity", self.theory.show(term)));
            match found.map(home_of).and_then(|key| self.check_definable(key).map(|()| key)) {
                Ok(key) => keys.push(key),
                Err(reason) => self.warn(format!("this declaration is skipped: {reason}"), span),
            }
        }
        keys
    }

    fn dynamic(&mut self, list: &Term, options_of_all: Option<&Term>, span: Span) {
        for (module, term, options) in members_with_options(self.module, list) {
            for key in self.declared(module, term, span) {
                self.declare(key).dynamic = true;
                self.apply_options(key, options.or(options_of_all), span);
            }
        }
    }

    fn apply_options(&mut self, key: PredicateKey, options: Option<&Term>, span: Span) {
        for (_, option) in options.map(|options| members(Atom::USER, options)).unwrap_or_default() {
            let name = match option.parts() {
                Some((_, [value])) if *value == Term::atom("false") => continue,
                Some((name, _)) => name,
                None => "",
            };
            match name {
                // A monotonic table has the answers of an incremental one.
                "incremental" | "monotonic" => self.declare(key).promises.incremental = true,
                "dynamic" => self.declare(key).dynamic = true,
                "variant" | "subsumptive" | "shared" | "private" | "local" | "lazy" | "opaque"
                | "abstract" | "volatile" | "thread" | "multifile" | "discontiguous" => {}
                _ => {
                    let message = format!("the option {} is not supported", self.theory.show(option));
                    let help = "the options are incremental and dynamic, and those that change no answer";
                    self.errors.push(Diagnostic::error(message, span).with_help(help));
                }
            }
        }
    }

    fn table(&mut self, list: &Term, span: Span) {
        for (module, term, options) in members_with_options(self.module, list) {
            let found = tabled(module, term).ok_or_else(|| {
                format!("{} is neither Name/Arity nor a head with modes", self.theory.show(term))
            });
            match found.and_then(|(key, modes)| self.check_definable(key).map(|()| (key, modes))) {
                Ok((key, modes)) => {
                    self.declare(key).tabling = Some(modes);
                    self.apply_options(key, options, span);
                }
                Err(reason) => self.warn(format!("this declaration is skipped: {reason}"), span),
            }
        }
    }
}
