//! Random Prolog programs whose answers depend on the order of a run, and what SWI-Prolog answers to them.
//!
//! A predicate calls only those before it, so every program ends. The answers are recorded, one line for each
//! seed. After a change to the programs, record them again:
//!
//!     cargo test --test checker record_the_answers -- --ignored

use std::path::PathBuf;
use std::process::Command;

use kernel::term::Term;

use super::scaled;
use crate::common::random::Random;
use crate::support::{Subject, prolog};

const PROGRAMS: u64 = 1000;
const LEVELS: usize = 3;

/// `@` is a goal, `&` a variable, `$` a variable or a constant, and `~` makes a name local to this use.
const CONTROLS: [&str; 28] = [
    "@, @",
    "@, @",
    "@, @",
    "@, !, @",
    "(@ ; @)",
    "(@ ; @)",
    "(@ ; @)",
    "(@, ! ; @)",
    "(@ -> @ ; @)",
    "(@ -> @ ; @)",
    "(@ *-> @ ; @)",
    "(@ -> @)",
    "\\+ (@)",
    "\\+ \\+ (@)",
    "once((@))",
    "ignore((@))",
    "G~ = (@), G~",
    "catch((@), ball, fail)",
    "forall((@), (@))",
    "findall($, (@), L~), & = L~",
    "findall($, (@), L~), member($, L~)",
    "findall($, (@), L~), length(L~, N~), & = N~",
    "bagof(&, (@), L~), last(L~, &)",
    "bagof(&, &^(@), L~), & = L~",
    "setof(&, (@), [&|_])",
    "aggregate_all(count, (@), N~), & = N~",
    "aggregate_all(max(N~), (member(N~, [2, 1, 3]), & = N~, @), M~), & = M~",
    "aggregate_all(set(&), (@), L~), & = L~",
];

const LEAVES: [&str; 30] = [
    "member(&, [1, 2, 3])",
    "member(&, [2, 1])",
    "member(&, [$, $])",
    "member(&-&, [1-2, 2-2, 3-1])",
    "between(1, 2, N~), & = N~",
    "& = $",
    "& = $",
    "& = f($)",
    "$ \\= $",
    "& == $",
    "& \\== $",
    "!",
    "!",
    "fail",
    "var(&)",
    "nonvar(&)",
    "ground($)",
    "dif(&, $), member(&, [1, 2])",
    "N~ = &, dif(N~, $), member(N~, [3, 1])",
    "N~ = &, integer(N~), & is N~ mod 3 + 1",
    "copy_term($, &)",
    "memberchk(&, [$, 2, $])",
    "select(&, [1, $, 3], [&|_])",
    "append(_, [&|_], [$, 2])",
    "nth1(N~, [3, $], &), & = N~",
    "delete([1, $, 2], $, [&|_])",
    "subtract([$, 2, 3], [$], [&|_])",
    "exclude(==($), [$, 1], [&|_])",
    "msort([3, $, 1], [_, &, _])",
    "maplist(=(&), [$, $])",
];

struct Writer<'a> {
    /// Goals to use as often as `LEAVES`.
    others: &'a [&'a str],
    random: Random,
    text: String,
    uses: usize,
}

impl Writer<'_> {
    fn fill(&mut self, template: &str, level: usize, depth: usize) {
        self.uses += 1;
        let suffix = self.uses.to_string();
        for character in template.chars() {
            match character {
                '@' => self.goal(level, depth),
                '~' => self.text += &suffix,
                '$' if self.random.below(3) == 0 => self.text += self.random.pick(&["1", "2", "3", "f(1)"]),
                '$' | '&' => self.text += self.random.pick(&["A", "B", "A", "B", "C"]),
                _ => self.text.push(character),
            }
        }
    }

    fn goal(&mut self, level: usize, depth: usize) {
        let template = if depth > 0 && self.random.below(4) > 0 {
            self.random.pick(&CONTROLS).into()
        } else if level > 0 && self.random.below(5) < 2 {
            format!("p{}($, $)", self.random.below(level))
        } else if !self.others.is_empty() && self.random.below(2) == 0 {
            self.random.pick(self.others).into()
        } else {
            self.random.pick(&LEAVES).into()
        };
        self.fill(&template, level, depth.saturating_sub(1));
    }
}

/// One clause to a line.
pub fn program(seed: u64, others: &[&str]) -> String {
    let mut writer = Writer { others, random: Random(seed), text: String::new(), uses: 0 };
    for level in 0..LEVELS {
        for _ in 0..2 + writer.random.below(2) {
            let body = writer.random.pick(&["@", "@", "@, member(A, [1, 2])", "member(B, [2, 3]), @"]);
            let head = writer.random.pick(&["A, B", "A, B", "$, $"]);
            let depth = 1 + writer.random.below(2);
            writer.fill(&format!("p{level}({head}) :- {body}.\n"), level, depth);
        }
    }
    writer.text
}

pub enum Truth {
    Answers(Vec<Term>),
    Error,
    /// The run makes an infinite term, or has too many answers to record.
    Unknown,
}

fn beside_this_file(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/checker/rerun").join(name)
}

fn ask_swi_prolog(programs: u64, name: &str) -> String {
    let input = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&input, (0..programs).map(|seed| program(seed, &[]) + "ask.\n").collect::<String>())
        .unwrap();
    let output = Command::new("swipl").arg(beside_this_file("oracle.pl")).arg("--").arg(input).output();
    let output = output.expect("swipl is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs swipl, and rewrites oracle.out"]
fn record_the_answers() {
    let answers = ask_swi_prolog(PROGRAMS, "recorded.pl");
    assert_eq!(answers.lines().count() as u64, PROGRAMS);
    std::fs::write(beside_this_file("oracle.out"), answers).unwrap();
}

/// Each program with its question. At a larger scale than is recorded, `swipl` is asked.
pub fn cases(programs: u64) -> impl Iterator<Item = (Subject, Truth)> {
    let programs = scaled(programs);
    let answers = if programs <= PROGRAMS {
        std::fs::read_to_string(beside_this_file("oracle.out")).unwrap()
    } else {
        ask_swi_prolog(programs, &format!("{programs}.pl"))
    };
    let lines: Vec<String> = answers.lines().map(String::from).collect();
    (0..programs).map(move |seed| {
        let subject = prolog(&program(seed, &[])).asked("p2(X, Y)").within(1_000_000);
        let truth = match lines[seed as usize].as_str() {
            "error" => Truth::Error,
            "unknown" => Truth::Unknown,
            list => {
                let answers = subject.term(&format!("answers({list})"));
                Truth::Answers(answers.args()[0].items().map(|answer| answer.renumbered().0).collect())
            }
        };
        (subject, truth)
    })
}
