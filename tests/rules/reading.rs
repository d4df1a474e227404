//! Syntax: terms, operators, generated data, and what is said about mistakes.

use kernel::syntax::FileId;
use kernel::syntax::rules::{Document, MAX_NESTING, bindings, read_goal, read_program, show};
use kernel::term::Term;

use crate::{assert_refused, refusal};

fn stated(text: &str) -> String {
    let mut shown = Vec::new();
    let errors = read_program(text, FileId::Input, &mut |statement| {
        shown.extend(statement.arguments.iter().map(|argument| show(argument.value.term)));
        Ok(())
    });
    assert_eq!(errors, [], "{text}");
    shown.join(" ")
}

#[test]
fn terms_and_operators() {
    for (text, expected) in [
        ("p(a, 'b c', \"d\", _, _, X, X)", "p('a', 'b c', 'd', A, B, C, C)"),
        (
            "[H, *T], [H, ...T], [], [*[1, 2], 3], (1, 2), (1), ()",
            "and([A, ...B], [A, ...B], [], [1, 2, 3], [1, 2], 1, [])",
        ),
        ("struct('any name', 1), struct('f', 1), f()", "and(struct('any name', 1), f(1), 'f')"),
        (
            "f(is_(1, 2), is(1, 2), not_(a), or_(a, b, c))",
            "f(is(1, 2), is(1, 2), not('a'), or('a', 'b', 'c'))",
        ),
        ("a & b & (c & d) | ~e", "or(and('a', 'b', and('c', 'd')), not('e'))"),
        ("X + Y * Z - -X ** -Y ** Z", "sub(add(A, mul(B, C)), neg(pow(A, neg(pow(B, C)))))"),
        ("X / 2 // 3 % 4 << 1 >> 2 ^ +X", "xor(shr(shl(mod(floordiv(div(A, 2), 3), 4), 1), 2), pos(A))"),
        (
            "f(3 + 4, -2 ** 2, 7 / 2, ~5, 6 & 3, add(3, 4), 1 < 2)",
            "f(7, -4, 3.5, -6, 2, add(3, 4), lt(1, 2))",
        ),
        ("(X <= 1) & (X >= 2) & (X > 3)", "and(le(A, 1), ge(A, 2), gt(A, 3))"),
        (
            "[0x1F, 0b11, 0o17, 1_000, .5, 2., 1e22, 1E-5, -0.0]",
            "[31, 3, 15, 1000, 0.5, 2.0, 1e+22, 1e-05, -0.0]",
        ),
        ("[-9223372036854775808, 2 ** 64]", "[-9223372036854775808, 18446744073709551616]"),
        (r"['\x41\u00e9\101\n\q', r'\n', 'a' 'b', '''it's''']", r"['AéA\n\\q', '\\n', 'ab', 'it\'s']"),
        ("étoile(Été, 星)", "étoile(A, '星')"),
        ("?- p(X).", "p(A)"),
    ] {
        assert_eq!(show(&read_goal(text, FileId::Input).unwrap().term), expected);
    }
}

#[test]
fn anonymous_variables_avoid_names_that_are_taken() {
    let goal = read_goal("p(_, _0, _Named, _)", FileId::Input).unwrap();
    let names: Vec<_> =
        goal.variables.iter().map(|variable| (variable.name.name(), variable.anonymous)).collect();
    assert_eq!(names, [("_1", true), ("_0", false), ("_Named", false), ("_2", true)]);
}

#[test]
fn generated_data() {
    for (text, expected) in [
        ("n = 2\nfor i in range(n + 1):\n    fact(p(i))\nfact(q(i))", "p(0) p(1) p(2) q(2)"),
        ("for i in range(6, 0, -3): fact(p(i)); fact(q)", "p(6) 'q' p(3) 'q'"),
        ("fact(p([*range(3)], [*range(5, 0, -2), 9], [*range(2, 1)]))", "p([0, 1, 2], [5, 3, 1, 9], [])"),
        ("for i in range(0):\n  fact(p)\nfact(q)", "'q'"),
        (
            "for i in range(2):\n\tfor j in range(i, 2):\n\n\t\tfact(e(i, j))\n # note\n\tfact(n(i))",
            "e(0, 0) e(0, 1) n(0) e(1, 1) n(1)",
        ),
        ("for a, (b, c) in [(1, (2, 3)), [4, [5, 6]]]:\n  fact(t(a, b, c))", "t(1, 2, 3) t(4, 5, 6)"),
        ("a, b = 1, 2\na, b = b, a\nfact(p(a, b))", "p(2, 1)"),
        ("for _ in range(2):\n  fact(p(_))", "p(A) p(A)"),
        ("i = 7\nfact(p(f'n{i + 1}', f'{i:03d}{{{\"x\"}}}', f'{i / 2}'))", "p('n8', '007{x}', '3.5')"),
        ("items = [p(1), p(2)]\nfact(*items)\nfact(struct('f', *items))", "p(1) p(2) f(p(1), p(2))"),
        (
            "\u{feff}\"\"\"About.\r\n\"\"\"\r\nfrom a.b import *\r\nfrom c import (d,\r\n e)\r\nfact(\r\n\tp, # why\r\n)",
            "'p'",
        ),
    ] {
        assert_eq!(stated(text), expected);
    }
}

#[test]
fn mistakes_are_named() {
    assert_refused(&[
        ("fact(p(1)\nfact(q(2))", "1:5 this `(` is never closed"),
        ("fact(p([1, 2))", "1:13 expected `,` or `]`, found `)`"),
        ("fact(p(1 2))", "1:10 expected `,` or `)`, found `2` | a comma may be missing"),
        ("fact(p('a))", "1:8 this quoted text is never closed"),
        ("fact(p(‘a’))", "1:8 ‘ is a typographic quote"),
        ("fact(p(1,\u{a0}2))", "1:10 this is a no-break space"),
        ("fact(p(12abc))", "1:8 this is not a number"),
        ("fact(p(1e999))", "too large for a float"),
        (r"fact(p('\ud800'))", "1:9 this escape does not name a character"),
        ("fact(p(1 / 0))", "1:8 division by zero"),
        ("fact(p(9 ** 9 ** 12))", "2^26 bits"),
        ("fact(Likes(a))", "1:6 `Likes` is a variable"),
        ("fact(struct(X, 1))", "must be a name in quotes"),
        ("fact(p([*X, 1]))", "only a list whose items are known"),
        ("query(X > 1 & Y < 2)", "parentheses: (X > 1) & (Y < 2)"),
        ("query(0 < X <= 5)", "parentheses: (0 < X) & (X <= 5)"),
        ("fact(p).", "statements do not end with a dot"),
        ("p(X) :- q(X).", "looks like Prolog"),
        ("  fact(p)", "1:3 this line is indented wrongly"),
        ("for i in range(3):\nfact(p)", "1:1 this loop has no body"),
        ("for a, b in [[1]]: fact(p)", "[1] cannot be unpacked into 2 values"),
        ("for i in range(1, 2, 0): fact(p)", "its step is not 0"),
        ("fact(f'{missing}')", "1:9 `missing` has no value here"),
        ("raining", "a term on its own states nothing"),
    ]);
}

#[test]
fn other_python_is_not_supported() {
    for text in [
        "import os",
        "def f(x):\n    return x",
        "if (a):\n    fact(p)",
        "while True:\n    pass",
        "print(1)",
        "n += 1",
        "fact(p(True))",
        "fact(p({'a': 1}))",
        "fact(p(xs[0]))",
        "fact(p(math.pi))",
        "fact(p([i for i in range(3)]))",
        "fact(p(1 if a else 2))",
        "fact(p(lambda x: x))",
        "fact(p(b'a'))",
        "fact(f'{1:>4}')",
        "query(a and b)",
        "query(not a)",
        "query(X == 1)",
        "for x in zip([1], [2]): fact(p)",
    ] {
        assert_refused(&[(text, "is not supported here")]);
    }
}

#[test]
fn every_error_is_reported() {
    let lines: Vec<_> = refusal("fact(p(1 2))\nfact(q)\nfact(,)\nfcat(r)\n")
        .iter()
        .map(|reason| reason[..2].to_owned())
        .collect();
    assert_eq!(lines, ["1:", "3:", "4:"]);
}

#[test]
fn fixes_repair_the_text() {
    for (text, repaired) in [
        ("p(“a b”)", "p(\"a b\")"),
        ("p(1,\u{a0}2)", "p(1, 2)"),
        ("p(X) & X > 1 & Y < 2", "p(X) & (X > 1) & (Y < 2)"),
    ] {
        let fix = read_goal(text, FileId::Input).unwrap_err().fix.unwrap();
        let mut text = text.to_owned();
        text.replace_range(fix.span.start as usize..fix.span.end as usize, &fix.replacement);
        assert_eq!(
            show(&read_goal(&text, FileId::Input).unwrap().term),
            show(&read_goal(repaired, FileId::Input).unwrap().term)
        );
    }
}

#[test]
fn generated_data_is_bounded() {
    let doubling = |first: &str, step: &str, last: &str| {
        format!("x = {first}\nfor i in range(100):\n  x = {step}\n{last}")
    };
    assert_refused(&[
        ("for i in range(10 ** 12): fact(p(i))", "generates too much data"),
        ("for i in range(2000):\n  for j in range(2000): pass", "generates too much data"),
        (&doubling("p", "x & x", "query(x)"), "generates too much data"),
        (
            "ys = [*range(50000)]\nfor i in range(1000):\n  xs = ys\n  xs = [*xs, i]",
            "generates too much data",
        ),
    ]);
    crate::load(&doubling("X", "f(x, x)", "fact(big(x))"));
}

#[test]
fn a_loop_appends_to_a_list_without_copying_it() {
    for (statement, expected) in [
        ("xs = [*xs, i]", "[0, 1, 2]"),
        ("xs = [*xs, i, *range(i), *[7]]", "[0, 1, 0, 7, 2, 0, 1, 7]"),
        ("xs = [*xs, f(*xs)]", "[0, f(0), f(0, f(0))]"),
        ("xs = [f(*xs), i]", "[f(f(0), 1), 2]"),
        ("xs = [[*xs], i]", "[[[0], 1], 2]"),
        ("xs = [*xs, *xs]", "[0, 0, 0, 0]"),
        ("ys = [*xs, i]", "[0]"),
        ("ys = xs\n  xs = [*xs, i]\n  xs = [*xs, ys]", "[0, 1, [0], 2, [0, 1, [0]]]"),
    ] {
        assert_eq!(
            stated(&format!("xs = [0]\nfor i in [1, 2]:\n  {statement}\nfact(p(xs))")),
            format!("p({expected})")
        );
    }
    // Copies would pass the limit on generated terms.
    crate::load("xs = []\nfor i in range(20000): xs = [*xs, i]\nfact(p(xs))");
}

#[test]
fn nesting_is_bounded_but_takes_no_stack() {
    let nested = |depth: usize| format!("{}1{}", "f(".repeat(depth), ")".repeat(depth));
    let (deep, too_deep) = (nested(200_000), "[".repeat(MAX_NESTING + 1));
    let term = read_goal(&deep, FileId::Input).unwrap().term;
    assert!(term.size() == 200_001 && Document::new(&deep, FileId::Input).next().unwrap().unwrap().0 == term);
    assert!(read_goal(&too_deep, FileId::Input).unwrap_err().message.contains("nested too deep"));
    assert!(
        Document::new(&too_deep, FileId::Input)
            .next()
            .unwrap()
            .unwrap_err()
            .message
            .contains("nested too deep")
    );
}

#[test]
fn documents_have_any_layout_and_one_set_of_variables() {
    let text = "// note\n'false' p(A,\n -1, -2.5,) step([B, ...A], {X: A, _0: []}) // end";
    let terms: Vec<Term> = Document::new(text, FileId::Input).map(|item| item.unwrap().0).collect();
    assert_eq!(show(&Term::list(terms[..2].to_vec())), "['false', p(A, -1, -2.5)]");
    assert_eq!(
        bindings(&terms[2].args()[1]),
        Some(vec![("X".into(), Term::Var(0)), ("_0".into(), Term::NIL)])
    );
}

#[test]
fn documents_are_never_computed() {
    for (text, expected) in [
        ("p(1 + 2)", "expected `,` or `)`, found `+`"),
        ("p(f'{1}')", "a document cannot hold an f-string"),
        ("[...A, 1]", "expected `]` after the tail of the list, found `1`"),
        ("{'X': 1}", "expected the name of a variable, found `'X'`"),
        ("p([1", "this `[` is never closed"),
    ] {
        let items: Vec<_> =
            Document::new(text, FileId::Input).map(|item| item.unwrap_err().message).collect();
        assert_eq!(items, [expected]);
    }
}
