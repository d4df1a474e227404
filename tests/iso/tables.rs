//! Runs the tables in `cases`. A line is `Goal  ==>  Result`, where the result is `yes`, `no`,
//! `writes "text"`, the answers as `X = 1, Y = 2 ; X = 2`, or the first argument of an error, in which
//! `_` stands for anything. Variables that start with `_` are not part of an answer.

use hornbook::{Error, Limits, Program, Request};
use kernel::syntax::Parsed;
use kernel::syntax::prolog::{DoubleQuotes, Operators, read_term};
use kernel::term::Term;

use crate::{fixture, run};

fn read(text: &str) -> Result<Parsed, String> {
    read_term(text, &Operators::default(), DoubleQuotes::String)
        .map_err(|fault| format!("{text}: {}", fault.message))
}

fn operands<'a>(term: &'a Term, operator: &str) -> Vec<&'a Term> {
    match term.parts() {
        Some((name, [first, rest])) if name == operator => [vec![first], operands(rest, operator)].concat(),
        _ => vec![term],
    }
}

fn is_instance(term: &Term, pattern: &Term) -> bool {
    match (term.callable(), pattern.callable()) {
        (Some((name, arguments)), Some((wanted, patterns))) => {
            (name, arguments.len()) == (wanted, patterns.len())
                && arguments.iter().zip(patterns).all(|(argument, pattern)| is_instance(argument, pattern))
        }
        _ => pattern.is_var() || term == pattern,
    }
}

/// The list of variables, with the equations of one answer applied to it.
fn solved(variables: &Term, answer: &Term) -> Term {
    let equations: Vec<&[Term]> = operands(answer, ",").into_iter().map(Term::args).collect();
    let value = |number| match equations.iter().find(|sides| sides.first() == Some(&Term::Var(number))) {
        Some(sides) => sides[1].clone(),
        None => Term::Var(number),
    };
    equations.iter().fold(variables.clone(), |term, _| term.substitute(value)).renumbered().0
}

fn check(program: &Program, goal: &str, result: &str) -> Result<(), String> {
    let names = read(goal)?.variables.into_iter().map(|variable| variable.name.name());
    let names = names.filter(|name| !name.starts_with('_')).collect::<Vec<_>>().join(", ");
    let question = format!(
        "findall(Formal-[{names}], catch(({goal}), error(Formal, _), true), All), member(Shown, All)"
    );
    let (answers, output) =
        run(program, &question, Limits::default(), &[]).map_err(|error| error.to_string())?;
    let shown: Vec<String> =
        answers.iter().filter_map(|answer| Some(answer.get("Shown")?.to_string())).collect();
    let found = shown.iter().map(|text| Ok(read(text)?.term)).collect::<Result<Vec<Term>, String>>()?;
    let error = found.last().map(|term| &term.args()[0]).filter(|formal| !formal.is_var());
    let holds = if let Some(text) = result.strip_prefix("writes ") {
        error.is_none() && found.len() == 1 && read(text)?.term == Term::string(&output)
    } else {
        let expected = read(&format!("[{names}]-({result})"))?.term;
        let (variables, result) = (&expected.args()[0], &expected.args()[1]);
        match result.parts() {
            Some(("no", [])) => found.is_empty(),
            Some(("yes" | "=" | "," | ";", _)) => {
                let wanted = operands(result, ";").into_iter().map(|answer| solved(variables, answer));
                error.is_none() && wanted.eq(found.iter().map(|term| term.args()[1].renumbered().0))
            }
            _ => found.len() == 1 && error.is_some_and(|formal| is_instance(formal, result)),
        }
    };
    if holds { Ok(()) } else { Err(format!("gave {} and wrote {output:?}", shown.join(" ; "))) }
}

/// The checker recomputes builtins with code of its own, so this compares the two.
fn check_proof(program: &Program, goal: &str) -> Result<(), String> {
    match program.prove(Request::new().goal(goal).max_answers(10)) {
        Ok(proof) if !proof.report.is_valid() => {
            Err(format!("{:?}", Vec::from_iter(proof.report.failures())))
        }
        Ok(_) | Err(Error::Uncaught { .. }) => Ok(()),
        Err(other) => Err(other.to_string()),
    }
}

fn check_table(table: &str, with_proofs: bool) {
    let program = fixture();
    let cases = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let failures: Vec<String> = cases
        .filter_map(|line| {
            let (goal, result) = line.split_once("  ==>  ").expect(line);
            let proved = |()| if with_proofs { check_proof(&program, goal) } else { Ok(()) };
            check(&program, goal, result).and_then(proved).err().map(|reason| format!("{line}\n    {reason}"))
        })
        .collect();
    assert!(failures.is_empty(), "{} cases failed:\n{}", failures.len(), failures.join("\n"));
}

macro_rules! tables {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            check_table(include_str!(concat!("cases/", stringify!($name), ".txt")), true);
        }
    )*};
}

tables!(aggregates arguments atoms bounds conveniences control database format library lists streams strings terms);
tables!(dates files quoting rationals);

#[test]
fn sizes() {
    check_table(include_str!("cases/sizes.txt"), false);
}

#[test]
fn a_wrong_result_is_noticed() {
    let program = fixture();
    let wrong = [
        ("X = 1", "X = 2"),
        ("X = 1", "yes"),
        ("true", "no"),
        ("fail", "yes"),
        ("( X = 1 ; X = 2 )", "X = 1"),
        ("X = f(_, _)", "X = f(_A, _A)"),
        ("atom_length(_, _)", "yes"),
        ("atom_length(f(x), _)", "type_error(integer, _)"),
        ("write(a)", "writes \"b\""),
    ];
    for (goal, result) in wrong {
        assert!(check(&program, goal, result).is_err_and(|reason| reason.starts_with("gave")), "{goal}");
    }
}
