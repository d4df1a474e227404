% Global variables, counters and terms that change.

%! nb_setval(+Name, ?Value) is assumed
%  Sets a global variable to a copy of Value, which backtracking keeps.

%! b_setval(+Name, ?Value) is assumed
%  Sets a global variable until backtracking undoes it.

%! nb_getval(+Name, ?Value) is assumed
%! b_getval(+Name, ?Value) is assumed
%  Value is the value of a global variable. It is an error if there is none.

%! nb_current(?Name, ?Value) is assumed
%  Name is a global variable with this value.

%! flag(+Key, -Old, +New) is assumed
%  Old is the value of a counter, at first 0, and the expression New becomes its value.

%! setarg(+Index, +Term, ?Value) is assumed
%  Replaces an argument of Term until backtracking undoes it.

%! nb_setarg(+Index, +Term, ?Value) is assumed
%  Replaces an argument of Term by a copy of Value, which backtracking keeps.
