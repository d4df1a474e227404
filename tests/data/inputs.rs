//! The digests that a proof carries.

use hornbook::{Program, Source};

use crate::load;

const PROGRAM: &str = ":- facts_from('t.csv').\nbig(X) :- t(X), X > 1.";

#[test]
fn a_failed_check_first_names_the_input_that_has_changed() {
    let document = load(PROGRAM, &[("t.csv", "n\n1\n2\n")]).prove("big(X)").unwrap().document;
    let longer = load(PROGRAM, &[("t.csv", "n\n0\n1\n2\n")]);
    let report = longer.check(&document, "big(X)").unwrap();
    assert_eq!(report.changed_inputs(), ["t.csv"]);
    assert_eq!(report.to_string().lines().nth(1), Some("changed_input('t.csv')."));

    let digests =
        |text: &str| text.lines().filter(|line| line.contains("sha256")).collect::<Vec<_>>().join("\n");
    let forged = document.replace(&digests(&document), &digests(&longer.prove("big(X)").unwrap().document));
    let report = longer.check(forged, "big(X)").unwrap();
    assert!(!report.is_valid() && report.changed_inputs().is_empty());

    let respelt = load(PROGRAM, &[("t.csv", "N\n1\n2.0\n")]).check(&document, "big(X)").unwrap();
    assert!(respelt.is_valid() && respelt.changed_inputs().is_empty());
}

#[test]
fn a_digest_is_that_of_the_stored_bytes() {
    let files = vec![Source::decode("t.csv", b"\xef\xbb\xbfn\r2\r").unwrap()];
    let program = Program::from_sources(vec![Source::new("a\nbig(7).\n.pl", PROGRAM)], None, &files).unwrap();
    let proof = program.prove("big(X)").unwrap();
    assert!(
        proof
            .document
            .ends_with("% sha256 b0af44db51851c3dc314cbf643dc68530b1c3556b1a72407b3b6fb62362ceba3 t.csv\n"),
        "{}",
        proof.document
    );
    assert_eq!(proof.report.claims(), 1);
}

#[test]
fn a_file_that_now_equals_another_has_changed() {
    let program = ":- facts_from('a.csv').\n:- facts_from('b.csv').";
    let proof = load(program, &[("a.csv", "n\n1\n"), ("b.csv", "n\n2\n")]).prove("b(X)").unwrap();
    let changed = |a, b| {
        let report = load(program, &[("a.csv", a), ("b.csv", b)]).check(&proof.document, "b(X)").unwrap();
        report.changed_inputs().to_vec()
    };
    assert_eq!(changed("n\n1\n", "n\n1\n"), ["b.csv"]);
    assert_eq!(changed("n\n2\n", "n\n1\n"), ["a.csv", "b.csv"]);
}
