% Writing clauses as source text.

%! portray_clause(?Clause) is trivial
%! portray_clause(+Stream, ?Clause) is trivial
%  Writes Clause with lettered variables and one goal to a line.

%! listing is trivial
%! listing(::Indicator) is trivial
%  Writes the clauses of the program, or those of `Name` or `Name/Arity`.
