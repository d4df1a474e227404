//! Declaring, abolishing and inspecting whole predicates.

use indexmap::IndexSet;
use kernel::atom;
use kernel::library;
pub(super) use kernel::program::is_built_in as is_builtin;
use kernel::program::{Definition, PredicateKey, Theory, has_library};
use kernel::term::{Atom, Term};
use rustc_hash::FxHashMap;

use super::database::{may_change, open_relation};
use super::{as_binary, expect_arity, table};
use crate::engine::{Cell, Machine, Native, Outcome, Raise, Solutions};

pub const NATIVES: &[Native] = &[
    Native::test("dynamic", 1, dynamic),
    Native::test("abolish", 1, abolish),
    Native::search("current_predicate", 1, current_predicate),
    Native::search("$predicate_property", 2, predicate_property),
    Native::search("$module_property", 2, module_property),
    Native::test("$has_library", 1, |machine, name| Ok(has_library(&machine.heap.export(name[0])))),
];

pub(super) fn is_defined(machine: &Machine, key: PredicateKey) -> bool {
    machine.is_dynamic(key)
        || library::entry(key.module, key.name, key.arity).is_some()
        || machine.theory.predicate(key).is_some_and(|predicate| !predicate.dynamic)
}

pub(super) fn refusal(machine: &mut Machine, action: &str, kind: &str, key: PredicateKey) -> Raise {
    let indicator = machine.heap.indicator(key.name, key.arity as usize);
    machine.heap.permission_error(action, kind, indicator)
}

/// The predicates of a program's text, by name.
struct Namesakes(FxHashMap<Atom, Vec<PredicateKey>>);

impl Namesakes {
    fn of(theory: &Theory) -> Namesakes {
        let mut keys: FxHashMap<Atom, Vec<PredicateKey>> = FxHashMap::default();
        for predicate in theory.predicates() {
            keys.entry(predicate.key.name).or_default().push(predicate.key);
        }
        Namesakes(keys)
    }
}

/// The predicates that the program has now, or those of one name: first those of its text, then those that it has made.
pub(super) fn program_predicates(machine: &mut Machine, name: Option<Atom>) -> Vec<PredicateKey> {
    let theory = &machine.theory;
    let (loaded, made) = match name {
        Some(name) => (
            theory.memo.get(|| Namesakes::of(theory)).0.get(&name).cloned().unwrap_or_default(),
            machine.dynamic_predicates_named(name),
        ),
        None => (theory.predicates().iter().map(|it| it.key).collect(), machine.dynamic_predicates()),
    };
    let (loaded, made) =
        (loaded.into_iter(), made.into_iter().filter(|key| !key.name.name().starts_with('$')));
    let keys: IndexSet<PredicateKey, rustc_hash::FxBuildHasher> = loaded.chain(made).collect();
    machine.heap.note_work(keys.len() * 64);
    keys.into_iter().filter(|key| is_defined(machine, *key)).collect()
}

/// `Name/Arity` or `Name//Arity`, taken apart but not yet checked.
pub(super) struct Indicator {
    pub module: Atom,
    pub name: Cell,
    pub arity: Cell,
    /// The two arguments that a grammar rule adds.
    pub hidden: usize,
}

impl Indicator {
    pub(super) fn read(machine: &mut Machine, term: Cell) -> Result<Indicator, Raise> {
        let (mut module, plain) = machine.strip_module(term)?;
        let heap = &mut machine.heap;
        let ((mut name, arity), hidden) = as_binary(heap, plain, atom!("/"))
            .zip(Some(0))
            .or_else(|| as_binary(heap, plain, atom!("//")).zip(Some(2)))
            .ok_or_else(|| heap.type_error("predicate_indicator", plain))?;
        if let Some((qualifier, inner)) = as_binary(heap, name, Atom::COLON) {
            (module, name) = (heap.expect_atom(qualifier)?, inner);
        }
        Ok(Indicator { module, name, arity, hidden })
    }

    pub(super) fn key(&self, machine: &mut Machine) -> Result<PredicateKey, Raise> {
        if self.name.is_var() || self.arity.is_var() {
            return Err(Raise::Instantiation);
        }
        let name = machine.heap.expect_atom(self.name)?;
        let arity = expect_arity(&mut machine.heap, self.arity)? + self.hidden;
        Ok(machine.theory.resolve(self.module, name, arity as u32))
    }
}

fn dynamic(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    if !machine.heap.is_acyclic(arguments[0]) {
        return Err(machine.heap.type_error("predicate_indicator", arguments[0]));
    }
    let mut pending = vec![(arguments[0], false)];
    while let Some((next, is_incremental)) = pending.pop() {
        let (module, plain) = machine.strip_module(next)?;
        let heap = &mut machine.heap;
        heap.reserve(6)?;
        if let Some((first, rest)) = as_binary(heap, plain, Atom::DOT).or(as_binary(heap, plain, Atom::COMMA))
        {
            pending.extend(
                [rest, first]
                    .map(|part| (heap.compound(Atom::COLON, &[module.into(), part]), is_incremental)),
            );
        } else if let Some((inner, option)) = as_binary(heap, plain, atom!("as")) {
            if heap.expect_atom(option)? != atom!("incremental") {
                return Err(heap.domain_error("dynamic_option", option));
            }
            pending.push((heap.compound(Atom::COLON, &[module.into(), inner]), true));
        } else if plain != Cell::NIL {
            let key = Indicator::read(machine, next)?.key(machine)?;
            let relation = open_relation(machine, key)?;
            if is_incremental {
                machine.database.set_incremental(relation);
            }
        }
    }
    Ok(true)
}

fn abolish(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let key = Indicator::read(machine, arguments[0])?.key(machine)?;
    if may_change(machine, key)? {
        let relation = machine.set_dynamic(key, false);
        let mut cursor = machine.database.search(&machine.heap, relation, &[]);
        while let Some(record) = cursor.advance(&machine.heap, &[]) {
            machine.database.erase(&record);
        }
    }
    Ok(true)
}

/// The goal that answers `current_predicate(Module:Name/Arity)` for an unbound Module.
fn in_any_module(machine: &mut Machine, indicator: Cell) -> Result<Option<Cell>, Raise> {
    let heap = &mut machine.heap;
    let indicator = match as_binary(heap, indicator, Atom::COLON) {
        Some((_, inner)) if as_binary(heap, inner, Atom::COLON).is_some() => inner,
        _ => indicator,
    };
    let Some((module, plain)) = as_binary(heap, indicator, Atom::COLON).filter(|it| it.0.is_var()) else {
        return Ok(None);
    };
    heap.reserve(6)?;
    let goal = heap.compound(atom!("$predicate_of_module"), &[module, plain]);
    Ok(Some(heap.compound(Atom::COLON, &[Atom::SYSTEM.into(), goal])))
}

fn current_predicate(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    if let Some(goal) = in_any_module(machine, arguments[0])? {
        return Ok(Solutions::Call(goal));
    }
    let (module, plain) = machine.strip_module(arguments[0])?;
    if plain.is_var() {
        let (name, arity) = (machine.heap.new_var(), machine.heap.new_var());
        let general = machine.heap.compound(atom!("/"), &[name, arity]);
        machine.heap.bind(plain, general);
    }
    let indicator = Indicator::read(machine, arguments[0])?;
    let Indicator { name, arity, hidden, .. } = indicator;
    if !(name.is_var() || name.as_atom().is_some()) || !(arity.is_var() || arity.as_small() >= Some(0)) {
        return Err(machine.heap.type_error("predicate_indicator", plain));
    }
    if !name.is_var() && !arity.is_var() {
        let key = indicator.key(machine)?;
        let is_bundled = library::entry(key.module, key.name, key.arity).is_some();
        return Ok((!is_bundled && is_defined(machine, key)).into());
    }
    let module = if plain.is_var() { module } else { indicator.module };
    let mut keys = program_predicates(machine, name.as_atom());
    keys.retain(|key| key.arity as usize >= hidden && machine.theory.is_named_in(module, *key));
    let heap = &mut machine.heap;
    let candidates: Vec<Cell> =
        keys.iter().map(|key| heap.indicator(key.name, key.arity as usize - hidden)).collect();
    let (wanted, candidates) = (heap.compound(atom!("/"), &[name, arity]), heap.list(&candidates));
    let goal = heap.compound(atom!("member"), &[wanted, candidates]);
    Ok(Solutions::Call(heap.compound(Atom::COLON, &[atom!("lists").into(), goal])))
}

/// `'$predicate_property'(Head, Property)`, for a bound Head.
fn predicate_property(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let (asking, key) = (machine.strip_module(arguments[0])?.0, machine.resolve_goal(arguments[0])?.0);
    if !is_defined(machine, key) {
        return Ok(Solutions::None);
    }
    let (source, is_dynamic) = (machine.theory.predicate(key), machine.is_dynamic(key));
    let clauses = match &source {
        _ if is_dynamic => Some(machine.relation(key)).map(|relation| machine.database.count(relation)),
        source => source.as_ref().map(|source| source.clauses.len()),
    };
    let is_tabled = source.as_ref().is_some_and(|source| source.tabling.is_some());
    let mut properties =
        machine.theory.predicate_properties(asking, key, Definition { is_dynamic, is_tabled, clauses });
    let wanted = machine.heap.callable(arguments[1]).map(|(name, _)| name);
    let wants = |name: Atom| wanted.is_none_or(|wanted| wanted == name);
    if let Some(source) = source.filter(|source| !source.bundled) {
        let promises = [
            (atom!("det"), source.promises.deterministic),
            (atom!("incremental"), source.promises.incremental),
        ];
        properties.extend(promises.iter().filter(|mark| mark.1).map(|mark| Term::from(mark.0)));
        if wants(atom!("number_of_rules")) && !is_dynamic {
            machine.heap.note_work(source.clauses.len());
            let rules = source.clauses.iter().filter(|clause| clause.body != Term::TRUE).count();
            properties.push(Term::compound("number_of_rules", [Term::Int(rules as i64)]));
        }
        if (wants(atom!("file")) || wants(atom!("line_count")))
            && let Some(span) = source.clauses.first().and_then(|clause| clause.span)
            && let Some(file) = span.file.among(&machine.theory.sources)
        {
            properties.push(Term::compound("file", [Term::atom(file.base_name())]));
            properties.push(Term::compound("line_count", [Term::Int(file.position(span.start).line.into())]));
        }
    }
    properties.retain(|property| property.callable().is_some_and(|(name, _)| wants(name)));
    if let [property] = &properties[..] {
        let property = machine.heap.instantiate(property);
        return Ok(machine.heap.unify(arguments[1], property).into());
    }
    let rows = properties.into_iter().map(|property| vec![Term::Var(0), property]);
    Ok(table(&mut machine.heap, arguments, rows))
}

/// `'$module_property'(Module, Property)`. A module also comes to be when a clause is asserted in it.
fn module_property(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let wanted = arguments[0].as_atom();
    let made = machine.dynamic_predicates().into_iter().map(|key| key.module);
    let rows = machine.theory.module_properties(wanted, made);
    machine.heap.note_work(rows.len() * 64);
    Ok(table(&mut machine.heap, arguments, rows.into_iter().map(Vec::from)))
}
