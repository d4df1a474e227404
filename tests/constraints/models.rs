//! Each file in `models` defines `run/1`. Beside it is the result that SWI-Prolog 9 prints.

use std::fs;
use std::path::Path;

use hornbook::Program;

use super::{results, squeezed};

#[test]
fn models_give_the_results_of_swi_prolog() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/constraints/models");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|kind| kind == "pl")).collect();
    assert!(paths.len() > 30);
    let mut faults = Vec::new();
    for path in paths {
        let program = Program::load(&fs::read_to_string(&path).unwrap()).unwrap();
        let expected = squeezed(&fs::read_to_string(path.with_extension("out")).unwrap());
        match results(&program, "once(run(R))") {
            Ok(found) if found == [expected] => {}
            found => faults.push(format!("{}: {found:?}", path.display())),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
