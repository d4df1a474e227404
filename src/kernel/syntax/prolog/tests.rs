use super::*;
use crate::syntax::FileId;
use crate::term::Term;

fn read(text: &str) -> Term {
    read_term(text, &Operators::default().with_constraints(), DoubleQuotes::String).expect(text).term
}

fn written(term: &Term, options: WriteOptions) -> String {
    let mut out = String::new();
    let operators = Operators::default().with_constraints();
    let name = &mut |out: &mut String, number| write_letters(out, u64::from(number));
    write_term(&mut out, term, &operators, options, usize::MAX, name).unwrap();
    out
}

fn errors(text: &str) -> Vec<crate::syntax::Diagnostic> {
    let mut reader = Reader::new(text, FileId::Input);
    std::iter::from_fn(|| reader.read(&Operators::default())).filter_map(Result::err).collect()
}

#[test]
fn reads_the_structure() {
    for (text, canonical) in [
        ("a :- b, c ; d -> e", ":-(a,;(','(b,c),->(d,e)))"),
        ("1 - 2 - 3 * -4", "-(-(1,2),*(3,-4))"),
        ("- 1 + -(2) + a-1", "-(+(+(-(1),-(2)),a),1)"),
        ("f(a :- b, -, [- | -])", "f(:-(a,b),-,[-|-])"),
        ("X = \\+ a, b", "','(=(A,\\+(a)),b)"),
        ("- = table-1", "=(-,-(table,1))"),
        ("dynamic mod/2, a/1", "dynamic(','(/(mod,2),/(a,1)))"),
        ("\\+ (a, b)", "\\+(','(a,b))"),
        ("{a, b}", "{}(','(a,b))"),
        (
            "[0'a, 0''', 0' , 0'\\n, 0xff, 0b11, 0o7, 36'z, 1_000, 20 000]",
            "[97,39,32,10,255,3,7,35,1000,20000]",
        ),
        ("[1.5, 1e3, 2.5E-7, -9223372036854775808]", "[1.5,1000.0,2.5e-7,-9223372036854775808]"),
        ("'a''b\\x41\\\\101\\\\u00e9\\\nc'", "'a\\'bAAéc'"),
        ("f(`ab`, \"ab\", _, _, X, X)", "f([97,98],\"ab\",A,B,C,C)"),
        ("\u{feff}/** a **/ p % b\r\n.", "p"),
        ("X in 1..2", "in(A,..(1,2))"),
    ] {
        assert_eq!(written(&read(text), WriteOptions::CANONICAL), canonical, "{text}");
    }
}

#[test]
fn writes_what_it_read() {
    for text in [
        "-8- -3",
        "5-(4- -7)",
        "- 1",
        "- -1",
        "-a",
        "- -a",
        "(- 2)^2",
        "-2^2",
        "- 2^2",
        "\\+ (a,b)",
        "(-)-(-)",
        "f((a,b),(a:-b))",
        "a:-b,c;d",
        "1 rem 2",
        "[a,b|A]",
        "'hello world'(x)",
        "f(',','|',[],{},;)",
        "a= \\b",
    ] {
        assert_eq!(written(&read(text), WriteOptions::WRITEQ), text);
    }
    for text in ["1 #\\= 5 + 1", "[1, 2] ins 1..8", "['X' = a-1]", "\\+ a ; b"] {
        assert_eq!(written(&read(text), WriteOptions::PROOF), text);
    }
    let shallow = WriteOptions { max_depth: 3, ..WriteOptions::WRITE };
    assert_eq!(written(&read("[1,2,3,4]"), shallow), "[1,2|...]");
    assert_eq!(written(&read("f(g(h(i)),[a,b])"), shallow), "f(g(h(...)),[a|...])");
}

#[test]
fn reports_every_error_at_its_place() {
    let text = "p(1).\np(2 3).\np('it's').\np(5,).\nq :- a = b = c.\nr\ns(.\n /* open";
    let found = errors(text);
    let lines: Vec<_> =
        found.iter().map(|error| text[..error.span.unwrap().start as usize].lines().count()).collect();
    assert_eq!(lines, [2, 3, 4, 5, 6, 7, 8], "{found:#?}");
}

#[test]
fn names_pasted_characters_and_offers_a_fix() {
    for (text, cause, replacement) in
        [("p(‘a’).", "curly quote", "'a'"), ("p(a,\u{a0}b).", "no-break space", " ")]
    {
        let found = errors(text);
        assert!(found.len() == 1 && found[0].message.contains(cause), "{found:?}");
        assert_eq!(found[0].fix.as_ref().unwrap().replacement, replacement);
    }
}

#[test]
fn deep_terms_need_no_stack_and_have_a_limit() {
    let nested = |depth| format!("{}x{}", "f(".repeat(depth), ")".repeat(depth));
    assert_eq!(written(&read(&nested(200_000)), WriteOptions::WRITEQ), nested(200_000));
    assert!(errors(&"(".repeat(MAX_NESTING + 1))[0].message.contains("nested too deep"));
}

#[test]
fn a_shared_term_stops_at_the_byte_limit() {
    let huge = (0..100).fold(Term::NIL, |half, _| Term::compound("f", [half.clone(), half]));
    let mut out = String::new();
    let result =
        write_term(&mut out, &huge, &Operators::default(), WriteOptions::WRITE, 1000, &mut |_, _| {});
    assert_eq!((result, out.len()), (Err(crate::syntax::TooLong), 1000));
}
