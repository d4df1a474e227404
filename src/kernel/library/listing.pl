% Writing clauses as source text.

%! portray_clause(?Clause) is trivial
%! portray_clause(+Stream, ?Clause) is trivial
%  Writes Clause with lettered variables and one goal to a line.

%! listing is trivial
%! listing(::Indicator) is trivial
%  Writes the clauses of the program, or those of `Name` or `Name/Arity`.
listing :- '$listing'(_/_).
listing(Qualified) :-
    strip_module(Qualified, _, Indicator),
    (   is_list(Indicator) -> forall(member(One, Indicator), listing(One))
    ;   atom(Indicator) -> '$listing'(Indicator/_)
    ;   '$listing'(Indicator)
    ).
