//! Each program in `programs/` prints what SWI-Prolog printed for it, and has a proof that checks.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use hornbook::{Host, Request};

use crate::load;

#[derive(Clone, Default)]
struct Screen(Rc<RefCell<String>>);

impl Host for Screen {
    fn output(&mut self, text: &str) {
        self.0.borrow_mut().push_str(text);
    }
}

/// An answer without its spaces, which the two writers place differently around operators.
fn comparable(line: &str) -> String {
    if line.ends_with(").") { line.replace(' ', "") } else { line.to_owned() }
}

/// Runs and proves a program, and returns how many obligations its proof has.
fn obligations(name: &str) -> usize {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/prolog/programs").join(name);
    let read = |extension| std::fs::read_to_string(path.with_extension(extension)).unwrap();
    let program = load(&read("pl"));
    assert_eq!(program.warnings().iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
    let mut screen = Screen::default();
    for answer in program.query(Request::new().host(screen.clone())).unwrap() {
        screen.output(&format!("{}.\n", answer.unwrap().text()));
    }
    let (printed, expected) = (screen.0.take(), read("out"));
    for (printed, expected) in printed.lines().zip(expected.lines()) {
        assert_eq!(comparable(printed), comparable(expected));
    }
    assert_eq!(printed.lines().count(), expected.lines().count());
    let report = program.prove(Request::new()).unwrap().report;
    assert!(report.is_valid(), "{:?}", report.failures().collect::<Vec<_>>());
    report.obligations()
}

macro_rules! programs {
    ($conditional:literal: $($name:ident)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(obligations(stringify!($name)) > 0, $conditional);
        }
    )*};
}

// These are checked outright.
programs! { false:
    blocks colouring compiler cryptarithm edit_distance english family hanoi houses huffman json
    macros missionaries own_lists peano roman run_length semantics sorting tabled_grammar trees turing types
    while_language
}

// These lean on negation, cut, collected solutions or changing state.
programs! { true:
    adventure automata bank calculator ciphers derivative eight_puzzle expert generators grades jugs
    knight library_grammars library_lists library_structures life lisp memo meta_interpreter noughts
    numbers propositions random_control records river routes stateful_macros streams
}
