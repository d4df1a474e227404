% Checking types, and raising the standard errors.

%! must_be(+Type, ?Term) is clauses
%  Raises an error unless Term has Type: a type test's name, `nonneg`, `positive_integer`, `boolean`,
%  `between(Low, High)`, `oneof(List)`, `list`, `list(Type)`, `list_or_partial_list`, `pair`, `text` and others.
must_be(Type, Term) :- ( is_of_type(Type, Term) -> true ; refuse(Type, Term) ).

refuse(Type, Term) :-
    (   \+ clause(of_type(Type, _), _) -> existence_error(type, Type)
    ;   Type == var -> uninstantiation_error(Term)
    ;   ( var(Term) ; Type == ground ) -> instantiation_error(Term)
    ;   list_type(Type, ItemType) -> refuse_list(ItemType, Term)
    ;   Type == list_or_partial_list -> type_error(list, Term)
    ;   type_error(Type, Term)
    ).

refuse_list(ItemType, List) :-
    (   is_list(List) -> forall(member(Item, List), must_be(ItemType, Item))
    ;   must_be(list_or_partial_list, List), instantiation_error(List)
    ),
    fail.

list_type(list, any).
list_type(proper_list, any).
list_type(list(Type), Type).
list_type(chars, char).
list_type(codes, code).

%! is_of_type(+Type, ?Term) is clauses
%  Term has Type, as for `must_be/2`.
is_of_type(Type, Term) :- ( nonvar(Type) -> once(of_type(Type, Term)) ; instantiation_error(Type) ).

of_type(any, _).
of_type(var, Term) :- var(Term).
of_type(nonvar, Term) :- nonvar(Term).
of_type(atom, Term) :- atom(Term).
of_type(atomic, Term) :- atomic(Term).
of_type(callable, Term) :- callable(Term).
of_type(compound, Term) :- compound(Term).
of_type(float, Term) :- float(Term).
of_type(ground, Term) :- ground(Term).
of_type(acyclic, Term) :- acyclic_term(Term).
of_type(integer, Term) :- integer(Term).
of_type(number, Term) :- number(Term).
of_type(string, Term) :- string(Term).
of_type(nonneg, Term) :- integer(Term), Term >= 0.
of_type(positive_integer, Term) :- integer(Term), Term > 0.
of_type(negative_integer, Term) :- integer(Term), Term < 0.
of_type(boolean, Term) :- ( Term == true ; Term == false ).
of_type(bool, Term) :- of_type(boolean, Term).
of_type(char, Term) :- atom(Term), atom_length(Term, 1).
of_type(code, Term) :- of_type(between(0, 0x10FFFF), Term).
of_type(pair, Term) :- nonvar(Term), Term = _-_.
of_type(oneof(Items), Term) :- nonvar(Term), memberchk(Term, Items).
of_type(between(Low, High), Term) :-
    ( integer(Low) -> integer(Term) ; number(Term) ),
    Term >= Low,
    ( High == inf ; High == infinite ; Term =< High ).
of_type(list, Term) :- is_list(Term).
of_type(proper_list, Term) :- is_list(Term).
of_type(list(Type), Term) :- is_list(Term), all_of_type(Term, Type).
of_type(list_or_partial_list, Term) :-
    ( is_list(Term) ; '$is_partial_list'(Term) ).
of_type(chars, Term) :- of_type(list(char), Term).
of_type(codes, Term) :- of_type(list(code), Term).
of_type(text, Term) :- ( atom(Term) ; string(Term) ; of_type(chars, Term) ; of_type(codes, Term) ).
of_type(assoc, Term) :- is_assoc(Term).
of_type(heap, Term) :- nonvar(Term), Term = heap(_, _).
of_type(rational, Term) :- rational(Term).
of_type(constant, Term) :- atomic(Term).
of_type(symbol, Term) :- atom(Term).
of_type(cyclic, Term) :- cyclic_term(Term).
of_type(stream, Term) :- is_stream(Term).

all_of_type([], _).
all_of_type([Item|Items], Type) :- is_of_type(Type, Item), all_of_type(Items, Type).

%! '$is_partial_list'(?Term) is assumed
%  Term is a list or ends in a variable, as far as it is bound now.
'$is_partial_list'(Term) :- catch('$partial_list'(Term), error(type_error(_, _), _), fail).

%! instantiation_error(?Term) is clauses
%! uninstantiation_error(+Term) is clauses
%! type_error(+Type, ?Term) is clauses
%! domain_error(+Domain, ?Term) is clauses
%! existence_error(+Kind, ?Term) is clauses
%! existence_error(+Kind, ?Term, ?Place) is clauses
%! permission_error(+Action, +Kind, ?Term) is clauses
%! representation_error(+Limit) is clauses
%! resource_error(+Resource) is clauses
%! syntax_error(+Reason) is clauses
%  Throws `error(Formal, _)` with the formal term of the same name.
instantiation_error(_) :- throw(error(instantiation_error, _)).
uninstantiation_error(Term) :- throw(error(uninstantiation_error(Term), _)).
type_error(Type, Term) :- throw(error(type_error(Type, Term), _)).
domain_error(Domain, Term) :- throw(error(domain_error(Domain, Term), _)).
existence_error(Kind, Term) :- throw(error(existence_error(Kind, Term), _)).
existence_error(Kind, Term, Place) :- throw(error(existence_error(Kind, Term, Place), _)).
permission_error(Action, Kind, Term) :- throw(error(permission_error(Action, Kind, Term), _)).
representation_error(Limit) :- throw(error(representation_error(Limit), _)).
resource_error(Resource) :- throw(error(resource_error(Resource), _)).
syntax_error(Reason) :- throw(error(syntax_error(Reason), _)).
