% Global variables, counters and terms that change.

%! nb_setval(+Name, ?Value) is assumed
%  Sets a global variable to a copy of Value, which backtracking keeps.

%! b_setval(+Name, ?Value) is assumed
%  Sets a global variable until backtracking undoes it.

%! nb_getval(+Name, ?Value) is assumed
%! b_getval(+Name, ?Value) is assumed
%  Value is the value of a global variable. It is an error if there is none.

%! nb_current(+Name, ?Value) is assumed
%  Name is a global variable with this value.

%! flag(+Key, -Old, +New) is assumed
%  Old is the value of a counter, at first 0, and the expression New becomes its value.
flag(Key, Old, New) :-
    must_be(nonvar, Key),
    ( ( string(Key) ; float(Key) ) -> type_error(key, Key) ; functor(Key, Name, _) ),
    atom_concat('$flag ', Name, Variable),
    ( nb_current(Variable, Value) -> Old = Value ; Old = 0 ),
    ( atom(New) -> Next = New ; Next is +New ),
    nb_setval(Variable, Next).

%! setarg(+Index, +Term, ?Value) is assumed
%  Replaces an argument of Term until backtracking undoes it.

%! nb_setarg(+Index, +Term, ?Value) is assumed
%  Replaces an argument of Term by a copy of Value, which backtracking keeps.

%! same_term(?Left, ?Right) is assumed
%  Left and Right are one term, so that `setarg/3` of either changes both.

%! get_flag(+Key, -Value) is assumed
%! set_flag(+Key, +Value) is assumed
%  Gets or sets a counter of `flag/3`.
get_flag(Key, Value) :- flag(Key, Old, Old), Value = Old.
set_flag(Key, Value) :- flag(Key, _, Value).
