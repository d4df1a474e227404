% A set is nb_set(Size, Tree). Its nodes change in place, so adding to it copies only the new member.
% The path to a member is spelled by the bits of its hash, which keeps the tree shallow.

%! empty_nb_set(-Set) is assumed
%  Set is a new, empty set.
empty_nb_set(Set) :- duplicate_term(nb_set(0, leaf), Set).

%! add_nb_set(+Term, +Set) is assumed
%! add_nb_set(+Term, +Set, ?New) is assumed
%  Adds Term, unless New is `false`. New is `true` if Set held no variant of it.
add_nb_set(Term, Set) :- add_nb_set(Term, Set, _).
add_nb_set(Term, Set, New) :-
    contents(Set, _, _),
    duplicate_term(Term, Numbered),
    numbervars(Numbered),
    term_hash(Numbered, Hash),
    add_below(Set, 2, Hash, Term, Set, New).

add_below(Parent, Side, Hash, Term, Set, New) :-
    arg(Side, Parent, Node),
    (   Node = node(_, _, Member)
    ->  (   Member =@= Term -> New = false
        ;   Next is Hash /\ 1 + 1, Rest is Hash >> 1, add_below(Node, Next, Rest, Term, Set, New)
        )
    ;   New = true,
        nb_setarg(Side, Parent, node(leaf, leaf, Term)),
        arg(1, Set, Size),
        Larger is Size + 1,
        nb_setarg(1, Set, Larger)
    ).

%! size_nb_set(+Set, -Size) is assumed
%! nb_set_to_list(+Set, -Members) is assumed
%! gen_nb_set(+Set, -Member) is assumed
%  The number of members, their ordered set, or each in that order.
size_nb_set(Set, Size) :- contents(Set, Found, _), Size = Found.
nb_set_to_list(Set, Members) :- contents(Set, _, Tree), members(Tree, Found, []), sort(Found, Members).
gen_nb_set(Set, Member) :- nb_set_to_list(Set, Members), member(Member, Members).

contents(Set, Size, Tree) :-
    ( var(Set) -> instantiation_error(Set) ; Set = nb_set(Size, Tree) -> true ; type_error(nb_set, Set) ).

members(leaf, Members, Members).
members(node(Left, Right, Member), [Member|Members], Tail) :-
    members(Left, Members, Middle), members(Right, Middle, Tail).
