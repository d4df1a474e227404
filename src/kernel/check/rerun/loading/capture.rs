//! `with_output_to/2`. The goals that wrote are taken back from the effects, and run as one `format/3`.

use super::super::heap::Value;
use super::super::hints::Lead;
use super::super::machine::Machine;
use super::super::{Outcome, Unsettled};
use crate::atom;
use crate::check::builtins;
use crate::library;
use crate::program::evaluator::Obstacle;
use crate::term::Term;

/// The template and the arguments of the `format/2` that writes the same.
fn as_format(goal: &Term) -> Option<(String, Vec<Term>)> {
    let text = |template: &Term| match template {
        Term::Str(text) => Some(text.to_string()),
        _ => template.as_atom().map(|name| name.name().to_owned()),
    };
    let directive = match goal.parts()? {
        ("format", [template]) => return Some((text(template)?, Vec::new())),
        ("format", [template, values]) => {
            let values = values.as_list().unwrap_or_else(|| vec![values]);
            return Some((text(template)?, values.into_iter().cloned().collect()));
        }
        ("tab", [count @ Term::Int(0..)]) => {
            return Some(("~*c".to_owned(), vec![count.clone(), Term::Int(32)]));
        }
        ("write" | "put_char", [_]) => "~w",
        ("writeln", [_]) => "~w~n",
        ("writeq", [_]) => "~q",
        ("print", [_]) => "~p",
        ("write_canonical", [_]) => "~k",
        ("write_term", [_, _]) => "~W",
        ("nl", []) => "~n",
        _ => return None,
    };
    Some((directive.to_owned(), goal.args().to_vec()))
}

impl Machine {
    /// `'$capture'(Sink, Start, _)`.
    pub(super) fn begin_capture(&mut self, goal: &Value) -> Outcome {
        self.unify(&goal.argument(1), &Value::absolute(Term::Int(self.loading.effects.len() as i64)))
    }

    /// `'$release'(Sink, Start, _)`.
    pub(super) fn end_capture(&mut self, goal: &Value) -> Outcome {
        let start =
            self.heap.root(&goal.argument(1)).term.as_int().and_then(|start| usize::try_from(start).ok());
        let start =
            start.filter(|start| *start <= self.loading.effects.len()).ok_or(Unsettled::Unsupported)?;
        let (mut template, mut values) = (String::new(), Vec::new());
        for effect in self.loading.effects.split_off(start) {
            let plain = crate::check::goals::unqualified(&self.code.theory, &effect);
            let writes = |(name, arguments): (_, &[Term])| {
                name == atom!("format")
                    || library::public(name, arguments.len() as u32).is_some_and(builtins::only_writes)
            };
            if !plain.callable().is_some_and(writes) {
                self.loading.effects.push(effect);
            } else if let Some((its_template, its_values)) = as_format(plain).filter(|_| plain.is_ground()) {
                template += &its_template;
                values.extend(its_values);
            } else {
                return self.stop(Obstacle::Unsupported(plain.clone()));
            }
        }
        let format = Term::compound(
            "format",
            [self.heap.refer(goal.argument(0)), Term::string(template), Term::list(values)],
        );
        self.call_goal(&Value::absolute(Term::compound(":", [Term::atom("system"), format])), &[], Lead::None)
    }
}
