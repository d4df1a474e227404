//! Properties of the reader and the writer.

use kernel::syntax::rules::{Document, read_goal, write, write_letter};
use kernel::syntax::{FileId, TooLong};
use kernel::term::{IBig, Term};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{seeded, try_load};

fn name() -> impl Strategy<Value = String> {
    let special = [
        "and", "or", "and_", "is_", "is", "not", "struct", ".", "[]", "{}", "X", "_", "", "for", "f", "é",
        "É",
    ];
    prop_oneof![3 => select(special.to_vec()).prop_map(String::from), 1 => vec(any::<char>(), 0..4).prop_map(String::from_iter)]
}

fn term() -> impl Strategy<Value = Term> {
    let leaf = prop_oneof![
        (0..60_u32).prop_map(Term::Var),
        name().prop_map(|name| Term::atom(&name)),
        name().prop_map(Term::string),
        any::<i64>().prop_map(Term::Int),
        any::<i128>().prop_map(|value| Term::from(IBig::from(value))),
        any::<f64>().prop_filter("finite", |value| value.is_finite()).prop_map(Term::Float),
    ];
    leaf.prop_recursive(5, 40, 4, |inner| {
        prop_oneof![
            3 => (name(), vec(inner.clone(), 1..4)).prop_map(|(name, arguments)| Term::compound(name.as_str(), arguments)),
            1 => vec(inner, 0..4).prop_map(Term::list),
        ]
    })
}

fn text_of(term: &Term, limit: usize) -> (String, Result<(), TooLong>) {
    let mut text = String::new();
    let outcome = write(&mut text, term, limit, &mut write_letter);
    (text, outcome)
}

const PIECES: &str = "fact(~implies(~query(~facts_from(~text=~for ~ in ~range(~:~\n~\n  ~\r~\t~(~)~)~[~]~{~}~,~,~*~...~'~\"~'''~f'~f\"{~\\~\\x~x~X~_~1~0x~1e~.~-~**~<~&~|~=~;~#~//~é~‘~\u{a0}~\u{feff}~\0~not ~struct(~from ~import ~:03d";

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn reading_the_text_of_a_term_gives_it_back(term in term()) {
        let (text, _) = text_of(&term, usize::MAX);
        let read: Vec<_> = Document::new(&text, FileId::Input).map(|item| item.unwrap().0).collect();
        prop_assert_eq!(&read, &[term.renumbered().0], "{}", &text);
        prop_assert_eq!(&read_goal(&text, FileId::Input).unwrap().term, &read[0], "{}", &text);
    }

    #[test]
    fn the_writer_keeps_to_its_limit(term in term(), limit in 0..60_usize) {
        let ((whole, _), (part, outcome)) = (text_of(&term, usize::MAX), text_of(&term, limit));
        prop_assert!(part.len() <= limit && whole.starts_with(&part));
        prop_assert_eq!(outcome.is_ok(), whole.len() <= limit);
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_place_in_it(pieces in vec(select(PIECES.split('~').collect::<Vec<_>>()), 0..14)) {
        let text = pieces.concat();
        for text in [format!("fact(p({text}))"), text] {
            drop(try_load(&text));
            let errors = kernel::syntax::rules::read_program(&text, FileId::Input, &mut |_| Ok(()));
            let others = Document::new(&text, FileId::Input).filter_map(Result::err).chain(read_goal(&text, FileId::Input).err());
            for error in errors.into_iter().chain(others) {
                for span in [error.span.unwrap()].into_iter().chain(error.fix.map(|fix| fix.span)) {
                    prop_assert!(text.get(span.start as usize..span.end as usize).is_some(), "{:?}", &text);
                }
            }
        }
    }
}

#[test]
fn a_term_that_prints_as_two_to_the_hundred_is_cut_short() {
    let shared = (0..100).fold(Term::TRUE, |term, _| Term::compound("f", [term.clone(), term]));
    assert_eq!(text_of(&shared, 6), ("f(f(f(".to_owned(), Err(TooLong)));
}
