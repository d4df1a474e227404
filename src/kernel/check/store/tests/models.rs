//! Random models, and their solutions by brute force.

use crate::check::builtins::constraints::holds;
use crate::program::{Files, Theory};
use crate::syntax::{FileId, Source};
use crate::term::Term;

pub const UNKNOWNS: usize = 4;

struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &str, _: &str) -> Result<Source, String> {
        Err(String::new())
    }
}

/// `A` to `D` are unknowns 0 to 3.
pub fn read(text: &str) -> Term {
    thread_local! {
        static THEORY: Theory = {
            let source = Source::new("program", ":- use_module(library(clpfd)).");
            Theory::load(vec![source], crate::Notation::Prolog, &NoFiles, &mut |_| {}).ok().unwrap()
        };
    }
    let goal = format!("model(A, B, C, D, ({text}))");
    THEORY.with(|theory| theory.read_goal(&goal, FileId::Goal(0)).expect(text).term.args()[UNKNOWNS].clone())
}

pub fn with_values(term: &Term, values: &[i64]) -> Term {
    term.substitute(|unknown| Term::Int(values[unknown as usize]))
}

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1)
    }

    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        low + (self.0 >> 8) as i64 % (high - low + 1)
    }

    /// One of the choices, which ` § ` separates, with each `$x` in it replaced by a random part of that kind.
    pub fn text(&mut self, choices: &str) -> String {
        let choices: Vec<&str> = choices.split('§').map(str::trim).collect();
        let mut pieces = choices[self.between(0, choices.len() as i64 - 1) as usize].split('$');
        let mut text = pieces.next().unwrap().to_string();
        for piece in pieces {
            text += &self.part(&piece[..1]);
            text += &piece[1..];
        }
        text
    }

    fn part(&mut self, kind: &str) -> String {
        self.text(match kind {
            "n" => "0 § 1 § 1 § 2 § 2 § 3 § 4 § (-1) § (-2)",
            "v" => "A § B § C § D",
            "o" => "$v § $v § $v § $n",
            "e" => "$o § $o § $o § $o § $o § $o § ($e + $e) § ($e - $o) § ($n * $e) § $f § $f § $f § (70 * $v)",
            "f" => {
                r"($e * $e) § ($e // $o) § ($e div $o) § ($e mod $o) § ($o mod $e) § ($e rem $o) § ($e rdiv $o)
                § ($o ^ min($o, 5)) § ($e ^ $n) § abs($e) § sign($e) § min($e, $e) § max($e, $e) § -($e) § ($o xor $o)"
            }
            "r" => r"#= § #\= § #< § #=< § #> § #>=",
            "s" => r"$n..$n § $n..sup § $n \/ $n..4 § \ ($n..$n) § inf..$n \/ 3..200",
            "t" => "[[$n, $n], [$n, $n], [1, 2], [$n, $n], [$n, $n], [$n]]",
            "p" => {
                r"($e $r $e) § ($o $r $o) § ($o $r $o) § ($o in $s) § tuples_in([[$o, $o]], $t) § ($p $c $p) § (#\ $p)"
            }
            "c" => r"#/\ § #\/ § #\ § #==> § #<== § #<==>",
            "k" => "task($v, $o, $o, $o, t) § task($v, 1, $v, $n, t)",
            _ => unreachable!("{kind}"),
        })
    }

    pub fn constraint(&mut self) -> String {
        self.text(
            r"$e $r $e § $e $r $e § $f #= $v § $f $r $e § $v #\= $v + $n § abs($v - $v) #\= $n § $v #= $v § $p $c $p
            § $v #<==> $p § $v $c $v § $o in $s § all_different([$o, $o, $o]) § all_distinct([A, B, C, D])
            § all_different([A, B, C, D]) § all_distinct([A, $n, C, D]) § sum([$o, $o, $e], $r, $e)
            § scalar_product([$n, $n, 3], [$o, $o, $o], $r, $o) § element($o, [$o, $o, $o, $n], $o)
            § tuples_in([[$o, $o]], $t) § global_cardinality([$o, $o, $o], [2-$o, 0-$o, 1-$o])
            § global_cardinality([A, B], [3-$o, 1-1], [cost($v, [[$n, $n], [$n, $n]])])
            § circuit([A, B, C, D]) § circuit([$o, $o, $o]) § cumulative([$k], [limit($o)])
            § cumulative([task(A, $n, B, $o, t), task(C, 2, D, 1, t), task(1, 1, 2, $o, t)], [limit($o)])",
        )
    }

    /// Few values, sometimes too far apart for a bit set.
    fn domain(&mut self) -> String {
        self.text(
            r"0..4 § 1..4 § 1..4 § -2..3 § 0..1 § 1..2 § $n..4 § -1 \/ 1..2 \/ 4 § -300 \/ 0..2 \/ 150..151",
        )
    }
}

pub struct Model {
    pub text: String,
    pub goals: Vec<Term>,
    /// In lexicographic order.
    pub solutions: Vec<Vec<i64>>,
}

impl Model {
    pub fn new(random: &mut Random, constraints: i64) -> Model {
        let domains = [(); UNKNOWNS].map(|()| random.domain());
        Model::with_domains(domains, (0..constraints).map(|_| random.constraint()).collect())
    }

    pub fn with_domains(domains: [String; UNKNOWNS], constraints: Vec<String>) -> Model {
        let named = ["A", "B", "C", "D"].into_iter().zip(domains);
        let texts: Vec<String> =
            named.map(|(name, domain)| format!("{name} in {domain}")).chain(constraints).collect();
        let goals: Vec<Term> = texts.iter().map(|text| read(text)).collect();
        let is_true = |goal: &Term, values: &[i64]| {
            let goal = with_values(goal, values);
            holds(goal.parts().unwrap().0, goal.args()).unwrap_or_else(|doubt| panic!("{goal:?}: {doubt:?}"))
        };
        let mut solutions = vec![Vec::new()];
        for domain in &goals[..UNKNOWNS] {
            let values = (-2..=4).chain([150, 151]);
            let values: Vec<i64> = [-300]
                .into_iter()
                .chain(values)
                .filter(|&value| is_true(domain, &[value; UNKNOWNS]))
                .collect();
            solutions = solutions
                .iter()
                .flat_map(|start| values.iter().map(|&value| [&start[..], &[value]].concat()))
                .collect();
        }
        solutions.retain(|values| goals[UNKNOWNS..].iter().all(|goal| is_true(goal, values)));
        Model { text: texts.join(", "), goals, solutions }
    }
}
