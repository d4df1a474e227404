//! Terms as a reader sees them, with letters for their variables.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Notation;
use crate::program::{Theory, is_library_module};
use crate::syntax::prolog::write_letters;
use crate::syntax::{Parsed, Variable};
use crate::term::{Atom, Rewrite, Term};

/// A subterm that is left out becomes a variable with a number from here up. Like any variable it
/// could match anything, so what is concluded from a sketch also holds for the whole.
pub const FIRST_OMITTED: u32 = 1 << 30;
/// The bytes of a term that fit a row or a sentence.
pub const BRIEF: usize = 240;
/// The bytes of a term that is shown on its own.
pub const FULL: usize = 4000;
/// Larger expressions are left as written. This also bounds the recursion in `formula`.
const LARGEST_FORMULA: u32 = 40;
/// Past so many goals of one answer, each line letters its own variables.
const LETTERED_GOALS: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Binding {
    pub name: String,
    pub value: String,
}

/// The names of an answer's unbound variables, which every line about that answer uses.
#[derive(Clone, Default)]
pub struct Lettering {
    names: Rc<FxHashMap<u32, String>>,
    letters: u64,
}

impl Lettering {
    /// As the question names them, or else by letters in their order in the claims and the `assumed` goals.
    pub fn of<'t>(
        theory: &Theory,
        asked: &[Parsed],
        claims: &'t [Term],
        assumed: impl Iterator<Item = &'t Term>,
    ) -> Lettering {
        let mut speaker = Speaker::new(theory);
        if let [claim] = claims
            && let Some(asked) = asked.iter().find(|asked| super::may_match(&asked.term, claim))
        {
            speaker.borrow_names(&asked.term, &asked.variables, claim);
        }
        for goal in claims.iter().chain(assumed).filter(|goal| !goal.is_ground()).take(LETTERED_GOALS) {
            speaker.text(goal, FULL);
        }
        Lettering { names: Rc::new(speaker.names), letters: speaker.letters.unwrap_or(0) }
    }
}

/// Writes terms that share variables. A variable with no name gets a letter when it is first met.
pub struct Speaker<'a> {
    pub theory: &'a Theory,
    shared: Rc<FxHashMap<u32, String>>,
    names: FxHashMap<u32, String>,
    /// How many letters have been given out. `None` gives each variable the letter of its number.
    letters: Option<u64>,
}

impl<'a> Speaker<'a> {
    pub fn new(theory: &'a Theory) -> Speaker<'a> {
        Speaker { theory, shared: Rc::default(), names: FxHashMap::default(), letters: Some(0) }
    }

    pub fn with_lettering(theory: &'a Theory, lettering: &Lettering) -> Speaker<'a> {
        Speaker { shared: lettering.names.clone(), letters: Some(lettering.letters), ..Speaker::new(theory) }
    }

    /// Keeps a variable's letter the same from one moment of a search to the next, where its number is.
    pub fn by_number(theory: &'a Theory) -> Speaker<'a> {
        Speaker { letters: None, ..Speaker::new(theory) }
    }

    /// Names the variables that are still unbound in `instance` as `written` names them.
    pub fn borrow_names(&mut self, written: &Term, variables: &[Variable], instance: &Term) {
        let mut pending = vec![(written, instance)];
        for _ in 0..1000 {
            match pending.pop() {
                None => return,
                Some((Term::Var(from), Term::Var(to))) => {
                    if let Some(variable) = variables.get(*from as usize).filter(|it| !it.anonymous)
                        && !self.is_taken(variable.name.name())
                    {
                        self.names.entry(*to).or_insert_with(|| variable.name.to_string());
                    }
                }
                Some((written, instance)) => pending.extend(written.args().iter().zip(instance.args()).rev()),
            }
        }
    }

    /// Calls `_` each variable that has no name yet and occurs just once in a term small enough to read.
    pub fn blank_singletons(&mut self, term: &Term) {
        let mut counts: FxHashMap<u32, u32> = FxHashMap::default();
        let mut pending = Vec::from_iter(Some(term).filter(|term| term.size() as usize <= BRIEF));
        while let Some(part) = pending.pop() {
            match part {
                Term::Var(number) => *counts.entry(*number).or_default() += 1,
                _ => pending.extend(part.args()),
            }
        }
        for (number, _) in counts.into_iter().filter(|(_, count)| *count == 1) {
            self.names.entry(number).or_insert_with(|| "_".to_owned());
        }
    }

    /// A term that is written as this text.
    pub fn verbatim(&mut self, text: String) -> Term {
        let number = FIRST_OMITTED - 1 - self.names.len() as u32;
        self.names.insert(number, text);
        Term::Var(number)
    }

    fn is_taken(&self, name: &str) -> bool {
        self.names.values().any(|taken| taken == name)
    }

    /// The term as answers show it, cut short with `...` after `limit` bytes.
    pub fn text(&mut self, term: &Term, limit: usize) -> String {
        let text = self.whole_text(term, limit);
        if !text.contains("$frame") {
            return text;
        }
        // The frames of a continuation are addresses in the machine.
        let is_frame = |term: &Term| matches!(term.parts(), Some(("$frame", [_, ..])));
        let without_frames = term.rewrite(|part| match part.parts() {
            Some((".", [first, _])) if is_frame(first) => Rewrite::Replace(Term::Var(FIRST_OMITTED)),
            _ => Rewrite::Descend,
        });
        self.whole_text(&without_frames, limit)
    }

    fn whole_text(&mut self, term: &Term, limit: usize) -> String {
        let mut out = String::new();
        let Speaker { theory, shared, names, letters } = self;
        let written = theory.write(&mut out, term, limit, &mut |out, number| {
            if number >= FIRST_OMITTED {
                return out.push_str("...");
            }
            if let Some(name) = shared.get(&number) {
                return out.push_str(name);
            }
            *out += names.entry(number).or_insert_with(|| {
                let mut name = "_".to_owned();
                write_letters(&mut name, letters.unwrap_or(u64::from(number)));
                *letters = letters.map(|given| given + 1);
                name
            });
        });
        if written.is_err() {
            out.truncate(out.floor_char_boundary(limit));
            out += "...";
        }
        out
    }

    pub fn brief(&mut self, term: &Term) -> String {
        self.text(term, BRIEF)
    }

    /// A comparison or calculation in the signs of mathematics: `8 ≠ 5 + 1`.
    pub fn relation(&mut self, goal: &Term) -> Option<String> {
        let (name, [left, right]) = goal.parts().filter(|_| goal.size() <= LARGEST_FORMULA)? else {
            return None;
        };
        // A program may have an `lt/2` of its own.
        super::called(self.theory, goal).filter(|(key, _)| is_library_module(key.module))?;
        let sign = match name {
            "is" => return Some(format!("{} = {}", self.formula(right, 0), self.formula(left, 0))),
            "eq" | "=:=" | "#=" | "fd_eq" => "=",
            "ne" | "=\\=" | "#\\=" | "fd_ne" => "≠",
            "lt" | "<" | "#<" | "fd_lt" => "<",
            "le" | "=<" | "#=<" | "fd_le" => "≤",
            "gt" | ">" | "#>" | "fd_gt" => ">",
            "ge" | ">=" | "#>=" | "fd_ge" => "≥",
            _ => return None,
        };
        Some(format!("{} {sign} {}", self.formula(left, 0), self.formula(right, 0)))
    }

    /// A calculation in the signs of mathematics, unless it is large.
    pub fn expression(&mut self, term: &Term) -> String {
        if term.size() <= LARGEST_FORMULA { self.formula(term, 0) } else { self.brief(term) }
    }

    fn formula(&mut self, term: &Term, outer: u8) -> String {
        // Prolog has no `add`, and its `div` rounds down.
        let by_name = self.theory.notation == Notation::Rules;
        let (sign, strength, left, right) = match term.parts() {
            Some((name, [left, right])) if name == "+" || (by_name && name == "add") => ("+", 1, left, right),
            Some((name, [left, right])) if name == "-" || (by_name && name == "sub") => ("−", 1, left, right),
            Some((name, [left, right])) if name == "*" || (by_name && name == "mul") => ("×", 2, left, right),
            Some((name, [left, right])) if name == "/" || (by_name && name == "div") => ("/", 2, left, right),
            Some(("abs", [inner])) => return format!("|{}|", self.formula(inner, 0)),
            Some((_, [_, _])) if outer > 0 => return format!("({})", self.brief(term)),
            _ => return self.brief(term),
        };
        let text = format!("{} {sign} {}", self.formula(left, strength), self.formula(right, strength + 1));
        if strength < outer { format!("({text})") } else { text }
    }

    /// A goal as part of a sentence.
    pub fn phrase(&mut self, goal: &Term) -> String {
        self.relation(goal).unwrap_or_else(|| self.brief(goal))
    }

    pub fn binding(&mut self, name: Atom, value: &Term, limit: usize) -> Binding {
        Binding { name: name.to_string(), value: self.text(value, limit) }
    }
}

/// A term of a clause, with the clause's names for its variables.
pub fn show_with_names(theory: &Theory, term: &Term, variables: &[Variable]) -> String {
    let mut speaker = Speaker::new(theory);
    speaker.borrow_names(term, variables, term);
    let anonymous = (0..).zip(variables).filter(|(_, variable)| variable.anonymous);
    speaker.names.extend(anonymous.map(|(number, _)| (number, "_".to_owned())));
    speaker.brief(term)
}
