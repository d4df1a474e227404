% Unifying, comparing, testing and taking apart terms.

%! =(?Left, ?Right) is recomputed iso
%  Left and Right unify.

%! \=(?Left, ?Right) is timed iso
%  Left and Right do not unify.

%! unify_with_occurs_check(?Left, ?Right) is recomputed iso
%  Left and Right unify without making a cyclic term.

%! ==(?Left, ?Right) is recomputed iso
%  Left and Right are identical.

%! \==(?Left, ?Right) is timed iso
%  Left and Right are not identical.

%! @<(?Left, ?Right) is timed iso
%! @=<(?Left, ?Right) is timed iso
%! @>(?Left, ?Right) is timed iso
%! @>=(?Left, ?Right) is timed iso
%  Compares in the standard order: variables, numbers, atoms, strings, compounds.

%! compare(?Order, ?Left, ?Right) is timed
%  Order is `<`, `=` or `>`, by the standard order.

%! =@=(?Left, ?Right) is timed
%  Left and Right are equal up to the names of their variables.

%! \=@=(?Left, ?Right) is timed
%  Left and Right differ in more than the names of their variables.

%! ?=(?Left, ?Right) is timed
%  Left and Right are identical, or do not unify.

%! subsumes_term(?General, ?Specific) is timed
%  Specific is an instance of General. Binds nothing.

%! subsumes_chk(?General, ?Specific) is clauses
%! variant(?Left, ?Right) is clauses
%  The older names of `subsumes_term/2` and `=@=/2`.
subsumes_chk(General, Specific) :- subsumes_term(General, Specific).
variant(Left, Right) :- Left =@= Right.

%! unifiable(?Left, ?Right, -Bindings) is assumed
%  Bindings lists the `Variable = Value` that unifying Left and Right would make.

%! var(?Term) is timed iso
%  Term is an unbound variable.

%! nonvar(?Term) is recomputed iso
%  Term is not an unbound variable.

%! atom(?Term) is recomputed iso
%! number(?Term) is recomputed iso
%! integer(?Term) is recomputed iso
%! float(?Term) is recomputed iso
%! string(?Term) is recomputed
%! compound(?Term) is recomputed iso
%  Term is of the type that the predicate names.

%! atomic(?Term) is recomputed iso
%  Term is an atom, a number or a string.

%! callable(?Term) is recomputed
%  Term is an atom or a compound.

%! is_list(?Term) is recomputed
%  Term is a list that ends in `[]`.

%! ground(?Term) is recomputed
%  Term holds no unbound variable.

%! acyclic_term(?Term) is timed
%  Term is finite.

%! cyclic_term(?Term) is assumed
%  Term contains itself, or a term that does.

%! functor(?Term, ?Name, ?Arity) is recomputed iso
%  Term has this name and number of arguments.

%! arg(?Index, +Term, ?Argument) is recomputed iso
%  Argument is the argument of Term at Index, from 1.

%! =..(?Term, ?List) is recomputed iso
%  List is the name of Term followed by its arguments.

%! compound_name_arity(?Compound, ?Name, ?Arity) is recomputed
%  As `functor/3`, for compounds only.

%! compound_name_arguments(?Compound, ?Name, ?Arguments) is recomputed
%  Compound has this name and list of arguments.

%! copy_term(?Term, -Copy) is timed iso
%! duplicate_term(?Term, -Copy) is timed
%  Copy is Term with fresh variables, which have the same constraints and waiting goals.

%! term_variables(?Term, -Variables) is timed
%  Variables lists the variables of Term, in order of first appearance.

%! term_variables(?Term, -Variables, ?Tail) is clauses
%  As `term_variables/2`, with a list that ends in Tail.
term_variables(Term, Variables, Tail) :- term_variables(Term, Found), append(Found, Tail, Variables).

%! numbervars(?Term, +Start, -End) is assumed
%! numbervars(?Term) is assumed
%  Binds the variables of Term to `'$VAR'(Start)` and onward, which print as `A`, `B`, ...
numbervars(Term) :- numbervars(Term, 0, _).

%! term_hash(?Term, -Hash) is assumed
%  Hash is an integer below 2^24, the same for identical terms. It stays unbound unless Term is ground.
term_hash(Term, Hash) :-
    ( ground(Term) -> format(codes(Codes), '~k', [Term]), hashed(Codes, 0, Mixed), Hash is Mixed >> 7 ; true ).

hashed([], Hash, Hash).
hashed([Code|Codes], Before, Hash) :- After is (Before + Code) * 48828125 mod 2147483647, hashed(Codes, After, Hash).
