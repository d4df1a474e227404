% Sets as sorted lists without duplicates.

%! list_to_ord_set(+List, -Set) is clauses
%  Set is the ordered set of the items of List.
list_to_ord_set(List, Set) :- sort(List, Set).

%! is_ordset(?Term) is clauses
%  Term is an ordered set.
is_ordset(Term) :- is_list(Term), sort(Term, Sorted), Sorted == Term.

%! ord_empty(?Set) is clauses
%  Set is empty.
ord_empty([]).

%! ord_memberchk(+Item, +Set) is clauses
%  Item is in Set.
:- guard(ord_memberchk(_, Set), ( Set \== [], must_be(list, Set) )).
ord_memberchk(Item, [First|Items]) :- ( Item @> First -> ord_memberchk(Item, Items) ; Item == First ).

%! ord_add_element(+Set, +Item, -Larger) is clauses
%! ord_insert(+Set, +Item, -Larger) is clauses
%  Larger is Set with Item.
ord_add_element(Set, Item, Larger) :- ord_union(Set, [Item], Larger).
ord_insert(Set, Item, Larger) :- ord_union(Set, [Item], Larger).

%! ord_del_element(+Set, +Item, -Smaller) is clauses
%  Smaller is Set without Item.
ord_del_element(Set, Item, Smaller) :- ord_subtract(Set, [Item], Smaller).

%! ord_selectchk(+Item, +Set, -Smaller) is clauses
%  Item is in Set, and Smaller is Set without it.
ord_selectchk(Item, Set, Smaller) :- ord_memberchk(Item, Set), ord_subtract(Set, [Item], Smaller).

%! ord_union(+Left, +Right, -Union) is clauses
%! ord_union(+Left, +Right, -Union, -New) is clauses
%  Union has what is in either set. New has what is only in Right.
:- guard(ord_union(Left, _, _), must_be(list, Left)).
ord_union([], Right, Right).
ord_union([Item|Items], Right, Union) :- union_with(Right, Item, Items, Union).

:- guard(union_with(Right, _, _, _), must_be(list, Right)).
union_with([], Item, Items, [Item|Items]).
union_with([Other|Others], Item, Items, Union) :-
    (   Item @< Other -> Union = [Item|Rest], union_with(Items, Other, Others, Rest)
    ;   Item == Other -> Union = [Item|Rest], ord_union(Items, Others, Rest)
    ;   Union = [Other|Rest], union_with(Others, Item, Items, Rest)
    ).

ord_union(Left, Right, Union, New) :- ord_union(Left, Right, Union), ord_subtract(Right, Left, New).

%! ord_union(+Sets, -Union) is clauses
%  Union has what is in any of Sets.
:- guard(ord_union(Sets, _), must_be(list(list), Sets)).
ord_union(Sets, Union) :- append(Sets, Items), sort(Items, Union).

%! ord_intersection(+Left, +Right, -Common) is clauses
%! ord_intersect(+Left, +Right, -Common) is clauses
%! ord_intersection(+Left, +Right, -Common, -New) is clauses
%  Common has what is in both sets. New has what is only in Right.
ord_intersection(Left, Right, Common) :- split(Left, Right, Common, _).
ord_intersect(Left, Right, Common) :- split(Left, Right, Common, _).
ord_intersection(Left, Right, Common, New) :- split(Right, Left, Common, New).

%! ord_intersection(+Sets, -Common) is clauses
%  Common has what is in all of Sets.
:- guard(ord_intersection(Sets, Common), ( must_be(list(list), Sets), '$partial_list'(Common) )).
ord_intersection([], []).
ord_intersection([Set|Sets], Common) :- foldl(ord_intersection, Sets, Set, Common).

%! ord_subtract(+Set, +Unwanted, -Rest) is clauses
%  Rest has what is in Set and not in Unwanted.
ord_subtract(Set, Unwanted, Rest) :- split(Set, Unwanted, _, Rest).

% The items of the first set that are in the second, and those that are not.
:- guard(split(Set, _, _, _), must_be(list, Set)).
split([], _, [], []).
split([Item|Items], Set, In, Out) :- split_at(Set, Item, Items, In, Out).

:- guard(split_at(Set, _, _, _, _), must_be(list, Set)).
split_at([], Item, Items, [], [Item|Items]).
split_at([Other|Others], Item, Items, In, Out) :-
    (   Item @< Other -> Out = [Item|Outs], split(Items, [Other|Others], In, Outs)
    ;   Item == Other -> In = [Item|Ins], split(Items, Others, Ins, Out)
    ;   split_at(Others, Item, Items, In, Out)
    ).

%! ord_symdiff(+Left, +Right, -Difference) is clauses
%  Difference has what is in exactly one of the sets.
ord_symdiff(Left, Right, Difference) :-
    split(Left, Right, _, OnlyLeft), split(Right, Left, _, OnlyRight),
    ord_union(OnlyLeft, OnlyRight, Difference).

%! ord_subset(+Part, +Whole) is clauses
%  Each item of Part is in Whole.
ord_subset(Part, Whole) :- split(Part, Whole, _, []).

%! ord_disjoint(+Left, +Right) is clauses
%! ord_intersect(+Left, +Right) is clauses
%  The sets have nothing in common, or have something.
ord_disjoint(Left, Right) :- split(Left, Right, [], _).
ord_intersect(Left, Right) :- split(Left, Right, [_|_], _).

%! ord_seteq(+Left, +Right) is clauses
%  The sets are the same.
ord_seteq(Left, Right) :- Left == Right.
