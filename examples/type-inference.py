# Inferring types
#
# Question: What is the type of function composition?
#
# Three rules give the types of variables, functions and applications. Unification does the rest,
# and the variables left in an answer stand for any type. The proof is the typing derivation that a
# textbook would draw.
#
# Try:
# - `has_type([], fun('x', fun('y', name('x'))), Type)` ignores its second argument.
# - `has_type([], fun('x', apply(name('x'), name('x'))), Type)` has no answer, because no type can
#   contain itself.
#
# Goal: type_of('compose', Type)
# Tags: unification, programming languages, occurs check
# Also: type inference, type checker, lambda calculus, Hindley-Milner

fact(defined(
  'compose',
  fun('f', fun('g', fun('x',
    apply(name('f'), apply(name('g'), name('x')))))),
))

implied_by(
  type_of(Name, Type),
  [defined(Name, Term), has_type([], Term, Type)],
)

# has_type(Scope, Term, Type)
implied_by(
  has_type(Scope, name(X), Type),
  [bound(X, Scope, Declared), unify(Type, Declared)],
)
implied_by(
  has_type(Scope, fun(X, Body), arrow(From, To)),
  has_type([typed(X, From), *Scope], Body, To),
)
implied_by(
  has_type(Scope, apply(Function, Argument), To),
  [
    has_type(Scope, Function, arrow(From, To)),
    has_type(Scope, Argument, From),
  ],
)

# The innermost binding of a name hides the others.
fact(bound(X, [typed(X, Type), *_], Type))
implied_by(
  bound(X, [typed(Y, _), *Outer], Type),
  [not_identical(X, Y), bound(X, Outer, Type)],
)

query(type_of('compose', Type))
