% Primitives of the rule language.

% Those without clauses are compiled by the machine itself.

%! and(0:First, 0:Second) is control
%  Both goals hold. Also written `First & Second`.

%! '.'(0:First, 0:Rest) is control
%  The list `[First, *Rest]` as a goal: each of its goals holds, in order.

%! or(0:First, 0:Second) is control
%  One of the goals holds. Also written `First | Second`.

%! not(0:Goal) is control
%  Goal has no solution. Its named variables must have values; `_` means any value.

%! call(0:Goal) is control
%  Goal holds.

%! once(0:Goal) is control
%  The first solution of Goal, and no other.

%! findall(?Template, 0:Goal, -List) is collected
%  List has an instance of Template for each solution of Goal, in order.

%! true is recomputed
%  Always holds.

%! fail is recomputed
%! false is recomputed
%  Never holds.

%! unify(?Left, ?Right) is recomputed
%  Makes the two terms equal, by giving values to their variables.

%! not_unify(?Left, ?Right) is timed
%  The two terms cannot be made equal.

%! identical(?Left, ?Right) is recomputed
%  The two terms are equal already.

%! not_identical(?Left, ?Right) is timed
%  The two terms are not equal now.

%! compare(?Order, ?Left, ?Right) is timed
%  Order is '<', '=' or '>', by the standard order of terms.

compare(Order, Left, Right) :- system:compare(Order, Left, Right).

%! functor(?Term, ?Name, ?Arity) is recomputed
%  Term has this name and number of arguments. A new term can have up to 1024.

functor(Term, Name, Arity) :-
    (   var(Term), integer(Arity), Arity > 1024
    ->  throw(error(representation_error(max_arity), _))
    ;   system:functor(Term, Name, Arity)
    ).

%! arg(+Index, +Term, ?Argument) is recomputed
%  Argument stands at Index in Term, counting from 1.

arg(Index, Term, Argument) :-
    ( integer(Index), Index > 0 -> true ; must_be(integer, Index), must_be(positive_integer, Index) ),
    system:arg(Index, Term, Argument).

%! univ(?Term, ?List) is recomputed
%  List is the name of Term followed by its arguments.

univ(Term, List) :- Term =.. List.

%! is(?Value, +Expression) is recomputed
%  Value is the number that Expression works out to.

%! eq(+Left, +Right) is recomputed
%  The two expressions have the same value.

%! ne(+Left, +Right) is recomputed
%  The two expressions have different values.

%! lt(+Left, +Right) is recomputed
%  Left is less than Right. Also written `Left < Right`.

%! le(+Left, +Right) is recomputed
%  Left is at most Right. Also written `Left <= Right`.

%! gt(+Left, +Right) is recomputed
%  Left is greater than Right. Also written `Left > Right`.

%! ge(+Left, +Right) is recomputed
%  Left is at least Right. Also written `Left >= Right`.

%! is_var(?Term) is timed
%  Term is a variable with no value yet.

%! is_nonvar(?Term) is recomputed
%  Term has a value.

%! is_ground(?Term) is recomputed
%  Every variable in Term has a value.

is_ground(Term) :- ground(Term).

%! is_atom(?Term) is recomputed
%  Term is an atom.

%! is_number(?Term) is recomputed
%  Term is an integer or a float.

%! is_int(?Term) is recomputed
%  Term is an integer.

%! is_float(?Term) is recomputed
%  Term is a float.

%! is_compound(?Term) is recomputed
%  Term has arguments. A list with items does.

%! atom_chars(?Atom, ?Characters) is recomputed
%  Characters lists the characters of Atom, each as an atom.

atom_chars(Atom, Characters) :-
    atom_or_unbound(Atom),
    ( var(Atom) -> must_be(list, Characters), maplist(must_be(atom), Characters) ; true ),
    system:atom_chars(Atom, Characters).

%! atom_codes(?Atom, ?Codes) is recomputed
%  Codes lists the code points of Atom.

atom_codes(Atom, Codes) :-
    atom_or_unbound(Atom),
    ( var(Atom) -> must_be(list, Codes), maplist(must_be(integer), Codes) ; true ),
    system:atom_codes(Atom, Codes).

%! atom_length(+Atom, ?Length) is recomputed
%  Atom has Length code points.

atom_length(Atom, Length) :-
    atom_or_unbound(Atom),
    system:atom_length(Atom, Length).

%! atom_concat(?Front, ?Back, ?Whole) is recomputed
%  Whole is Front followed by Back. Given only Whole, each way to split it, shortest Front first.

atom_concat(Front, Back, Whole) :-
    atom_or_unbound(Front),
    atom_or_unbound(Back),
    atom_or_unbound(Whole),
    system:atom_concat(Front, Back, Whole).

atom_or_unbound(Term) :-
    (   var(Term) -> true
    ;   atom(Term) -> true
    ;   throw(error(type_error(atom, Term), _))
    ).

%! fd_in(?Variables, +Low, +High) is recomputed constraint
%  Constrains a variable, or each in a list, to the integers from Low to High ('inf' and 'sup' for no bound).

fd_in(Variables, Low, High) :-
    (   nonvar(Variables), ( Variables = [] ; Variables = [_|_] )
    ->  Variables ins Low..High
    ;   Variables in Low..High
    ).

%! fd_eq(?Left, ?Right) is recomputed constraint
%  Constrains two integer expressions to be equal.

fd_eq(Left, Right) :- constraint_sides(Left, Right, A, B), A #= B.

%! fd_ne(?Left, ?Right) is recomputed constraint
%  Constrains two integer expressions to differ.

fd_ne(Left, Right) :- constraint_sides(Left, Right, A, B), A #\= B.

%! fd_lt(?Left, ?Right) is recomputed constraint
%  Constrains Left to be less than Right.

fd_lt(Left, Right) :- constraint_sides(Left, Right, A, B), A #< B.

%! fd_le(?Left, ?Right) is recomputed constraint
%  Constrains Left to be at most Right.

fd_le(Left, Right) :- constraint_sides(Left, Right, A, B), A #=< B.

%! fd_gt(?Left, ?Right) is recomputed constraint
%  Constrains Left to be greater than Right.

fd_gt(Left, Right) :- constraint_sides(Left, Right, A, B), A #> B.

%! fd_ge(?Left, ?Right) is recomputed constraint
%  Constrains Left to be at least Right.

fd_ge(Left, Right) :- constraint_sides(Left, Right, A, B), A #>= B.

constraint_sides(Left, Right, A, B) :-
    solver_expression(Left, A),
    solver_expression(Right, B).

solver_expression(Expression, Translated) :-
    (   var(Expression) -> Translated = Expression
    ;   integer(Expression) -> Translated = Expression
    ;   binary_form(Expression, Left, Right, Translated, A, B) -> constraint_sides(Left, Right, A, B)
    ;   unary_form(Expression, Inner, Translated, A) -> solver_expression(Inner, A)
    ;   throw(error(domain_error(clpfd_expression, Expression), _))
    ).

binary_form(add(X, Y), X, Y, A + B, A, B).
binary_form(sub(X, Y), X, Y, A - B, A, B).
binary_form(mul(X, Y), X, Y, A * B, A, B).
binary_form(floordiv(X, Y), X, Y, floordiv(A, B), A, B).
binary_form(mod(X, Y), X, Y, A mod B, A, B).
binary_form(pow(X, Y), X, Y, A ^ B, A, B).
binary_form(min(X, Y), X, Y, min(A, B), A, B).
binary_form(max(X, Y), X, Y, max(A, B), A, B).

unary_form(neg(X), X, -A, A).
unary_form(pos(X), X, A, A).
unary_form(abs(X), X, abs(A), A).
