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

/// The output and the answers, without spaces after closing brackets, where the two writers differ.
fn comparable(text: &str) -> String {
    text.replace(") ", ")").replace("] ", "]").replace(" [", "[").replace(" (", "(")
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
programs!(false: colouring compiler cryptarithm edit_distance english family hanoi houses huffman own_lists peano
    semantics tabled_grammar trees turing types);

// These lean on negation, cut, collected solutions or changing state.
programs!(true: adventure automata bank blocks calculator ciphers derivative eight_puzzle expert generators grades
    json jugs knight library_grammars library_lists library_structures life lisp memo meta_interpreter missionaries
    noughts numbers propositions random_control river roman routes run_length sorting streams while_language);
