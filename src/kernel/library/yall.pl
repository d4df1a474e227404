% Lambda expressions.

%! >>(?Parameters, ::Body) is clauses
%! >>(?Parameters, ::Body, ?A1) is clauses
%! >>(?Parameters, ::Body, ?A1, ?A2) is clauses
%! >>(?Parameters, ::Body, ?A1, ?A2, ?A3) is clauses
%! >>(?Parameters, ::Body, ?A1, ?A2, ?A3, ?A4) is clauses
%! >>(?Parameters, ::Body, ?A1, ?A2, ?A3, ?A4, ?A5) is clauses
%! >>(?Parameters, ::Body, ?A1, ?A2, ?A3, ?A4, ?A5, ?A6) is clauses
%  `[X, Y]>>Body` is a closure that binds its parameters to its arguments, and calls Body with any
%  that are left. Each call has fresh variables, but for those of Free in `Free/[X, Y]>>Body`.
'>>'(Parameters, Body) :- applied(Parameters, Body, []).
'>>'(Parameters, Body, A1) :- applied(Parameters, Body, [A1]).
'>>'(Parameters, Body, A1, A2) :- applied(Parameters, Body, [A1, A2]).
'>>'(Parameters, Body, A1, A2, A3) :- applied(Parameters, Body, [A1, A2, A3]).
'>>'(Parameters, Body, A1, A2, A3, A4) :- applied(Parameters, Body, [A1, A2, A3, A4]).
'>>'(Parameters, Body, A1, A2, A3, A4, A5) :- applied(Parameters, Body, [A1, A2, A3, A4, A5]).
'>>'(Parameters, Body, A1, A2, A3, A4, A5, A6) :- applied(Parameters, Body, [A1, A2, A3, A4, A5, A6]).

applied(Parameters, Body, Arguments) :-
    '$expect'(nonvar, Parameters),
    parameters(Parameters, Free, Names),
    duplicate_term(Free-Names-Body, Free-Copies-Goal),
    bound(Copies, Arguments, Left),
    called(Left, Goal).

:- guard(parameters(Parameters, _, _), type_error(lambda_free, Parameters)).
parameters(Free/Names, Free, Names).
parameters([], [], []).
parameters([Name|Names], [], [Name|Names]).

:- guard(bound(Names, _, _), must_be(list, Names)).
bound([], Arguments, Arguments).
bound([Name|Names], Arguments, Left) :-
    (   Arguments = [Argument|Others] -> Name = Argument, bound(Names, Others, Left)
    ;   domain_error(lambda_parameters, [Name|Names])
    ).

called([], Goal) :- call(Goal).
called([Argument|Arguments], Closure) :- apply(Closure, [Argument|Arguments]).

%! \(::Lambda, ?A1) is clauses
%! \(::Lambda, ?A1, ?A2) is clauses
%! \(::Lambda, ?A1, ?A2, ?A3) is clauses
%! \(::Lambda, ?A1, ?A2, ?A3, ?A4) is clauses
%! ^(?Parameter, 0:Body, ?A1) is clauses
%! ^(?Parameter, 1:Body, ?A1, ?A2) is clauses
%! ^(?Parameter, 2:Body, ?A1, ?A2, ?A3) is clauses
%! ^(?Parameter, 3:Body, ?A1, ?A2, ?A3, ?A4) is clauses
%  `\X^Y^Body` is the same closure as `[X, Y]>>Body`.
\(Lambda, A1) :- duplicate_term(Lambda, Copy), call(Copy, A1).
\(Lambda, A1, A2) :- duplicate_term(Lambda, Copy), call(Copy, A1, A2).
\(Lambda, A1, A2, A3) :- duplicate_term(Lambda, Copy), call(Copy, A1, A2, A3).
\(Lambda, A1, A2, A3, A4) :- duplicate_term(Lambda, Copy), call(Copy, A1, A2, A3, A4).

^(A1, Body, A1) :- call(Body).
^(A1, Body, A1, A2) :- call(Body, A2).
^(A1, Body, A1, A2, A3) :- call(Body, A2, A3).
^(A1, Body, A1, A2, A3, A4) :- call(Body, A2, A3, A4).
