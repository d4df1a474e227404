//! Programs of several files: including, loading, exporting and importing.

use rustc_hash::FxHashMap;

use super::Loader;
use super::specifications::{indicator, members};
use crate::library;
use crate::program::{PredicateKey, bundled};
use crate::syntax::prolog::{DoubleQuotes, Specifier};
use crate::syntax::{self, FileId, Span};
use crate::term::{Atom, Term};

const MAX_FILE_DEPTH: usize = 64;
/// Files that include one another twice over would otherwise take exponential time.
const MAX_INCLUSIONS: usize = 10_000;

/// Libraries of other systems whose usual predicates are bundled under another name.
const ALIASES: &str = "clpz clp/clpb clp/clpfd clp/bounds bounds dcgs dcg/basics dcg/high_order dif freeze when format \
    between debug readutil codesio pure_input filesex terms apply_macros iso_ext statistics main pio readln writef ctypes sort time cont lambda record \
    strings utf8";

#[derive(Default)]
pub(super) struct Modules {
    /// For each file that has been loaded, the module that it declares.
    loaded: FxHashMap<u32, Option<Atom>>,
    /// The files being read, outermost first.
    open: Vec<u32>,
    /// The innermost of them that is not merely included.
    pub loading: u32,
    inclusions: usize,
    /// Each import: the name that it gives, the predicate that it names, and its directive.
    pub imported: Vec<(PredicateKey, PredicateKey, Span)>,
}

/// The text of `dcg/basics` or `'lib/util'`.
fn path(term: &Term) -> Option<String> {
    let mut segments = Vec::new();
    let mut rest = term;
    while let Some(("/", [folder, Term::Atom(last)])) = rest.parts() {
        segments.push(last.name());
        rest = folder;
    }
    segments.push(if let Term::Str(text) = rest { text } else { rest.as_atom()?.name() });
    segments.reverse();
    Some(segments.join("/"))
}

/// Whether `library(Name)` is bundled.
pub fn has_library(library: &Term) -> bool {
    path(library).is_some_and(|name| {
        bundled::is_module(Atom::new(&name)) || ALIASES.split_whitespace().any(|alias| alias == name)
    })
}

impl Loader<'_> {
    /// Loads a file that the program was given as. Its operators and flags hold for the goals too.
    pub(super) fn load_given(&mut self, file: u32) {
        if !self.modules.loaded.contains_key(&file) {
            self.module = self.module_under_test(file).unwrap_or(Atom::USER);
            self.load_file(file);
            self.module = Atom::USER;
        }
        self.import(file, None, false, Span { file: FileId::Source(file), start: 0, end: 0 });
    }

    /// The module that a file declares, once it is loaded.
    pub(super) fn module_of(&self, file: u32) -> Option<Atom> {
        *self.modules.loaded.get(&file)?
    }

    /// Carries out `goal` if it declares a module or names files.
    pub(super) fn loading(&mut self, goal: &Term, span: Span) -> bool {
        match goal.parts() {
            Some(("module", [Term::Atom(name), exports, ..])) => self.begin_module(*name, exports, span),
            Some(("include", [name])) => self.include(name, span),
            Some(("load_test_files", [_])) => self.load_test_file(span),
            Some((".", [_, _])) => self.use_files(goal, None, false, span),
            Some((
                verb @ ("use_module" | "ensure_loaded" | "consult" | "reexport" | "autoload"),
                [names, selection @ ..],
            )) => self.use_files(names, selection.first(), verb == "reexport", span),
            _ => return false,
        }
        true
    }

    fn begin_module(&mut self, name: Atom, exports: &Term, span: Span) {
        self.module = if bundled::is_module(name) { bundled::renamed(name) } else { name };
        if let FileId::Source(file) = span.file {
            self.modules.loaded.insert(file, Some(self.module));
        }
        let file = self.file_name(span);
        self.theory.names.modules.entry(self.module).or_default().file = Some(file);
        for (_, export) in members(name, exports) {
            if let Some(("op", [priority, specifier, names])) = export.parts() {
                self.operator(priority, specifier, names, span);
            } else if indicator(name, export).is_none() {
                self.warn(format!("{} cannot be exported", self.theory.show(export)), span);
            }
            self.theory.names.modules.entry(self.module).or_default().exports.push(export.clone());
        }
    }

    fn include(&mut self, name: &Term, span: Span) {
        let Some(file) = self.find(name, span) else { return };
        self.modules.inclusions += 1;
        if self.modules.open.contains(&file) {
            self.warn("this file includes itself", span);
        } else if self.modules.inclusions > MAX_INCLUSIONS {
            self.errors
                .push(syntax::Diagnostic::error(format!("more than {MAX_INCLUSIONS} inclusions"), span));
        } else {
            self.read_open(file);
        }
    }

    fn use_files(&mut self, names: &Term, selection: Option<&Term>, reexport: bool, span: Span) {
        for (_, name) in members(self.module, names) {
            if let Some(("library", [library])) = name.parts() {
                self.use_library(library, span);
                if let Some(selection) = selection {
                    self.define_aliases(selection, span);
                }
            } else if let Some(file) = self.find(name, span) {
                if !self.modules.loaded.contains_key(&file) {
                    self.load_nested(file);
                }
                self.import(file, selection, reexport, span);
            }
        }
    }

    /// Loads `name.plt` from `name.pl`, if there is one.
    fn load_test_file(&mut self, span: Span) {
        let Some(from) = span.file.among(&self.theory.sources).map(|source| &source.name) else { return };
        let name = format!("{}t", from.rsplit(['/', '\\']).next().unwrap_or(from));
        if self.files.forbids(&name, from).is_none() && self.files.read(&name, from).is_ok() {
            self.use_files(&Term::atom(&name), None, false, span);
        }
    }

    fn use_library(&mut self, library: &Term, span: Span) {
        let name = path(library).unwrap_or_else(|| self.theory.show(library));
        if !has_library(library) {
            return self.note_missing_library(name, span);
        }
        if name.ends_with("clpfd") || name.ends_with("bounds") || name == "clpz" {
            self.theory.operators = self.theory.operators.with_constraints();
            self.borrowed_operators = true;
        }
        if name == "record" {
            self.expansion.has_records = true;
            _ = self.theory.operators.define(1150, Specifier::Fx, "record".into());
        }
        if name.ends_with("clpb") {
            self.theory.operators = self.theory.operators.with_booleans();
        }
        if name == "clpz" || name == "dcgs" {
            self.flag("double_quotes".into(), "chars".into());
        }
    }

    /// Each `Name/Arity as Alias` of a library's predicate becomes a clause that calls it. With an import, the
    /// checker and the engine would miss what they look for by name.
    fn define_aliases(&mut self, selection: &Term, span: Span) {
        for item in listed_imports(selection).1.items() {
            if let Some(("as", [named, Term::Atom(alias)])) = item.parts()
                && let Some(key) = indicator(self.module, named)
                && let Some(entry) = library::public(key.name, key.arity)
                && *alias != key.name
                && !self.predicates.contains_key(&PredicateKey { name: *alias, ..key })
            {
                let goal = |name| Term::compound(name, (0..key.arity).map(Term::Var));
                let body = Term::compound(Atom::COLON, [entry.module.into(), goal(key.name)]);
                self.add_auxiliary(&Term::compound(":-", [goal(*alias), body]), span);
            }
        }
    }

    /// The source that a directive names, which is read if it is new.
    fn find(&mut self, name: &Term, span: Span) -> Option<u32> {
        let name = path(name).unwrap_or_else(|| self.theory.show(name));
        let sources = &mut self.theory.sources;
        let from = &span.file.among(sources)?.name;
        let found = if self.modules.open.len() >= MAX_FILE_DEPTH {
            Err(format!("files are nested more than {MAX_FILE_DEPTH} deep"))
        } else {
            let (mut found, mut refusal) = (Err(String::new()), None);
            for candidate in [&format!("{name}.pl"), &name] {
                if let Some(reason) = self.files.forbids(candidate, from) {
                    refusal = Some(reason);
                    continue;
                }
                found = self.files.read(candidate, from);
                if found.is_ok() {
                    break;
                }
            }
            if let (Err(_), Some(reason)) = (&found, refusal) {
                self.errors.push(syntax::Diagnostic::error(format!("cannot read `{name}`: {reason}"), span));
                return None;
            }
            found
        };
        let oversized = |source: &syntax::Source| syntax::oversized(&source.name, source.text.len());
        match found.and_then(|source| oversized(&source).map_or(Ok(source), |error| Err(error.message))) {
            Ok(source) => {
                Some(sources.iter().position(|known| known.name == source.name).unwrap_or_else(|| {
                    sources.push(source);
                    sources.len() - 1
                }) as u32)
            }
            Err(reason) => {
                self.warn(format!("`{name}` is not loaded: {reason}"), span);
                self.theory.names.missing_file.get_or_insert(name);
                None
            }
        }
    }

    /// A file's flags end with it, and so do a module's operators.
    fn load_nested(&mut self, file: u32) {
        let (operators, double_quotes) = (self.theory.operators.clone(), self.theory.double_quotes);
        let flags = self.theory.flags.len();
        self.load_file(file);
        if self.modules.loaded[&file].is_some() {
            self.theory.operators = operators;
        }
        self.restore_quotes(double_quotes, flags);
    }

    /// Undoes what the flags after the first `flags` have done to `double_quotes`.
    pub(super) fn restore_quotes(&mut self, double_quotes: DoubleQuotes, flags: usize) {
        self.theory.double_quotes = double_quotes;
        let added = self.theory.flags.split_off(flags.min(self.theory.flags.len()));
        self.theory.flags.extend(added.into_iter().filter(|(flag, _)| flag.name() != "double_quotes"));
    }

    fn load_file(&mut self, file: u32) {
        let outer = (self.module, std::mem::replace(&mut self.modules.loading, file));
        self.modules.loaded.insert(file, None);
        let units = self.open_units.len();
        self.mark_of_file("begin_of_file", Span { file: FileId::Source(file), start: 0, end: 0 }, 1);
        self.read_open(file);
        self.close_units(units);
        (self.module, self.modules.loading) = outer;
    }

    fn read_open(&mut self, file: u32) {
        self.modules.open.push(file);
        self.read_file(file);
        self.modules.open.pop();
    }

    /// Brings what a module file exports into the current module. `selection` is as in `use_module/2`.
    fn import(&mut self, file: u32, selection: Option<&Term>, reexport: bool, span: Span) {
        let Some(Some(from)) = self.modules.loaded.get(&file).copied() else { return };
        for export in self.theory.names.modules.get(&from).cloned().unwrap_or_default().exports {
            if let Some(("op", [priority, specifier, names])) = export.parts() {
                _ = self.theory.operators.declare(priority, specifier, names);
            } else if let Some(key) = indicator(from, &export)
                && let Some(name) = selection.map_or(Some(key.name), |selection| imported_as(key, selection))
            {
                let local = PredicateKey { module: self.module, name, ..key };
                self.theory.names.imports.entry(local).or_insert(key);
                self.modules.imported.push((local, key, span));
            } else {
                continue;
            }
            if reexport {
                self.theory.names.modules.entry(self.module).or_default().exports.push(export);
            }
        }
    }
}

/// Whether the list is of exceptions, and the list.
fn listed_imports(selection: &Term) -> (bool, &Term) {
    match selection.parts() {
        Some(("except", [list])) => (true, list),
        _ => (false, selection),
    }
}

/// The name under which a list of imports, or `except(List)`, brings in `key`.
fn imported_as(key: PredicateKey, selection: &Term) -> Option<Atom> {
    let (excluding, list) = listed_imports(selection);
    for item in list.items() {
        match item.parts() {
            Some(("as", [named, alias])) if indicator(key.module, named) == Some(key) => {
                return alias.as_atom();
            }
            _ if indicator(key.module, item) == Some(key) => return (!excluding).then_some(key.name),
            _ => {}
        }
    }
    excluding.then_some(key.name)
}
