//! The layers of docs/architecture.md. Cargo keeps the kernel from the rest; this keeps the order within each crate.

#![cfg(not(target_arch = "wasm32"))]

use std::path::{Path, PathBuf};

const KERNEL: &[&str] = &[
    "term",
    "arithmetic",
    "calendar",
    "syntax",
    "data",
    "library",
    "program",
    "given",
    "words",
    "proof",
    "check",
    "verdict",
];
const PRODUCT: &[&str] =
    &["lint", "constraints", "engine", "session", "explain", "api", "playground", "wasm"];

fn source(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)
}

/// Each Rust file below a folder, with its depth there and its text without comments or spaces.
fn files(folder: &Path, depth: usize) -> Vec<(PathBuf, usize, String)> {
    let mut found = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path, depth + 1));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            let depth = depth - usize::from(path.ends_with("mod.rs"));
            found.push((path, depth, code.flat_map(str::split_whitespace).collect()));
        }
    }
    found
}

/// Whether the code names something directly below `root`, alone or in a group.
fn imports(code: &str, root: &str, name: &str) -> bool {
    let is_name =
        |text: &str| text.split(|next: char| !next.is_alphanumeric() && next != '_').next() == Some(name);
    code.split(root).skip(1).any(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').any(is_name),
        None => is_name(rest),
    })
}

fn offenders(folder: &str, is_wrong: impl Fn(&str, usize) -> bool) -> Vec<PathBuf> {
    let wrong = files(&source(folder), 2).into_iter().filter(|(_, depth, code)| is_wrong(code, *depth));
    wrong.map(|(path, ..)| path).collect()
}

#[test]
fn no_folder_imports_from_one_above_it() {
    for (within, layers) in [("kernel/", KERNEL), ("", PRODUCT)] {
        for (level, layer) in layers.iter().enumerate() {
            for above in &layers[level + 1..] {
                let names_it = |code: &str, depth| {
                    imports(code, "crate::", above) || imports(code, &"super::".repeat(depth), above)
                };
                assert_eq!(
                    offenders(&format!("{within}{layer}"), names_it),
                    [""; 0].map(PathBuf::from),
                    "{above}"
                );
            }
        }
    }
}

#[test]
fn the_engine_knows_nothing_of_the_checker() {
    let names_checker = |code: &str, _| imports(code, "kernel::", "check");
    assert_eq!(offenders("engine", names_checker), [""; 0].map(PathBuf::from));
    assert_ne!(offenders("session", names_checker), [""; 0].map(PathBuf::from));
}

#[test]
fn only_the_session_drives_a_run() {
    let drives = |code: &str, _| imports(code, "engine::", "Run");
    let drivers: Vec<_> = PRODUCT.iter().filter(|layer| !offenders(layer, drives).is_empty()).collect();
    assert_eq!(drivers, [&"session"]);
}

/// The packages of this project that one of them depends on, for any target.
fn own_dependencies(package: &str) -> Vec<String> {
    let lock = std::fs::read_to_string(source("../Cargo.lock")).unwrap();
    let entry =
        |name: &str| lock.split("[[package]]").find(|it| it.contains(&format!("name = \"{name}\"\n")));
    let listed =
        entry(package).unwrap().lines().filter_map(|line| line.strip_prefix(" \"")?.split([' ', '"']).next());
    listed.filter(|name| !entry(name).unwrap().contains("\nsource = ")).map(str::to_owned).collect()
}

#[test]
fn the_checkers_module_is_built_from_the_kernel_alone() {
    assert_eq!(own_dependencies("hornbook-checker"), ["hornbook-kernel"]);
    assert_eq!(own_dependencies("hornbook-kernel"), [""; 0]);
    for folder in ["checker", "kernel"] {
        let borrows_code = |code: &str, _| code.contains("#[path=") || code.contains("include!(");
        assert_eq!(offenders(folder, borrows_code), [""; 0].map(PathBuf::from));
    }
}
