% Changing and inspecting clauses. A call sees the clauses as they were when it started.

%! asserta(::Clause) is assumed iso
%  Adds Clause before the others of its predicate.

%! assertz(::Clause) is assumed iso
%! assert(::Clause) is assumed
%  Adds Clause after the others of its predicate.

%! retract(::Clause) is assumed iso
%  Removes a clause that unifies with Clause, and the next one on backtracking.

%! retractall(::Head) is assumed
%  Removes every clause whose head unifies with Head.

%! abolish(::Indicator) is assumed iso
%! abolish(::Name, +Arity) is assumed
%  Removes the dynamic predicate `Name/Arity` altogether.

%! clause(::Head, ?Body) is timed iso
%  `Head :- Body` is a clause. The body of a fact is `true`.

%! dynamic(::Indicators) is assumed
%  Declares predicates whose clauses may change.

%! current_predicate(::Indicator) is assumed iso
%! current_predicate(?Name, ::Head) is assumed
%  The program defines the predicate `Name/Arity`.

%! predicate_property(::Head, ?Property) is assumed
%  The predicate of Head is `defined`, `visible`, `built_in`, `dynamic`, `static` or `tabled`, is
%  `imported_from(Module)`, or has `number_of_clauses(Count)`.

%! strip_module(?Term, -Module, -Plain) is clauses
%  Term is `Module:Plain`, or Plain in the module `user`.

%! recorda(+Key, ?Term) is assumed
%! recorda(+Key, ?Term, -Reference) is assumed
%! recordz(+Key, ?Term) is assumed
%! recordz(+Key, ?Term, -Reference) is assumed
%  Records a copy of Term first or last under Key.

%! recorded(?Key, ?Term) is assumed
%! recorded(?Key, ?Term, ?Reference) is assumed
%  Term is recorded under Key.

%! erase(+Reference) is assumed
%  Removes a record.
